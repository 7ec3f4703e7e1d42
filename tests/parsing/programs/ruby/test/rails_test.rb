require "rails"
require "rails/test_unit/reporter"
require "active_support/testing/autorun"

class OrderTest < ActiveSupport::TestCase
  test("has a number") { assert true }
  test("is paid once") { assert_equal 1, 2 }
  test("ships") { {}.fetch(:address) }
end
