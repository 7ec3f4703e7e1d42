int first(List<int> prices) => throw ArgumentError("the cart has no items");

void main() => first([]);
