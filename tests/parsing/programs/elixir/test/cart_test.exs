defmodule Shop.CartTest do
  use ExUnit.Case
  doctest Shop.Cart

  test "starts empty", do: assert(Enum.empty?([]))

  describe "with items" do
    test "counts them", do: assert(length([1]) == 1)
    test "adds prices", do: assert(Enum.sum([1, 2]) == 4)

    test "has a first item" do
      assert Shop.Cart.first([])
    end
  end

  @tag :skip
  test "applies coupons", do: :ok
end

defmodule Shop.StockTest do
  use ExUnit.Case
  setup_all do: raise("the warehouse is shut")
  test "is counted", do: :ok
end
