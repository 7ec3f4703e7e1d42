"""What changed around the code between the last pass and the first failure."""
