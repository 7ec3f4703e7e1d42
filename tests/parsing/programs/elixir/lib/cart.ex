defmodule Shop.Cart do
  @doc """
      iex> Shop.Cart.first([1])
      2
  """
  def first([]), do: raise(ArgumentError, "the cart has no items")
  def first([item | _]), do: item
end
