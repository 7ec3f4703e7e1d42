package panics

import (
	"testing"

	"example.com/shop/cart"
)

func TestBefore(t *testing.T) {}

func TestFirst(t *testing.T) { new(cart.Cart).First() }
