exports.first = function first(cart) {
  return cart.prices[0];
};
