package cart

import (
	"testing"
	"time"
)

func TestEmpty(t *testing.T) { t.Log("only a note") }

func TestTotal(t *testing.T) {
	t.Log("adding prices")
	t.Errorf("total = %d, want %d", 3, 4)
}

func TestDiscount(t *testing.T) {
	t.Run("none", func(t *testing.T) {})
	t.Run("half price", func(t *testing.T) { t.Fatal("discount was not applied") })
	t.Run("later", func(t *testing.T) { t.Skip("not yet") })
}

func TestSlowFails(t *testing.T) {
	t.Parallel()
	time.Sleep(20 * time.Millisecond)
	t.Error("stock went negative")
}

func TestSlowPasses(t *testing.T) {
	t.Parallel()
	t.Log("waiting")
	time.Sleep(40 * time.Millisecond)
}

func TestCoupons(t *testing.T) { t.Skip("needs a database") }
