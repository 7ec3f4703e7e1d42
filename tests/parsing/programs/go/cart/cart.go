package cart

type Cart struct{ Prices []int }

func (c *Cart) First() int { return c.Prices[0] }
