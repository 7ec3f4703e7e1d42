module Shop
  class EmptyCart < StandardError; end

  def self.first(items)
    raise EmptyCart, "the cart has no items" if items.empty?
    items[0]
  end

  def self.checkout(items)
    first(items)
  rescue EmptyCart
    raise ArgumentError, "checkout failed"
  end
end
