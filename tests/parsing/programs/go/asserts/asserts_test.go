package asserts

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEqual(t *testing.T) { assert.Equal(t, 4, 3, "items in the cart") }

func TestNoError(t *testing.T) { require.NoError(t, errors.New("ledger is locked")) }
