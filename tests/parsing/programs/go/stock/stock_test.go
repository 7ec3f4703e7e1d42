package stock

import "testing"

func TestTotal(t *testing.T) {}
