require "minitest/autorun"
require "cart"

if ENV["REPORTER"]
  require "minitest/reporters"
  Minitest::Reporters.use! Minitest::Reporters.const_get(ENV["REPORTER"]).new
end

class CartTest < Minitest::Test
  def test_empty = assert_empty([])
  def test_total = assert_equal(4, 1 + 2)
  def test_first = Shop.first([])
  def test_coupon = skip("no coupons yet")
end

describe "Stock" do
  it("is counted") { _(1).must_equal 1 }
  it("is never negative") { _(-1).must_be :>=, 0 }
end
