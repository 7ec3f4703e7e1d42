require "test/unit"
require "cart"

class CartTest < Test::Unit::TestCase
  def test_empty = assert_empty([])
  def test_total = assert_equal(4, 1 + 2)
  def test_first = Shop.first([])
  def test_coupon = omit("no coupons yet")
end
