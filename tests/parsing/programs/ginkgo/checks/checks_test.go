package checks

import (
	"testing"

	. "gopkg.in/check.v1"
)

func Test(t *testing.T) { TestingT(t) }

type CartSuite struct{}

var _ = Suite(&CartSuite{})

func (s *CartSuite) TestEmpty(c *C) {}

func (s *CartSuite) TestTotal(c *C) {
	c.Assert(1+2, Equals, 4)
}
