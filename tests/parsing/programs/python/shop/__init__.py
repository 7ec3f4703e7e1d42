"""A made-up package that fails in many ways."""
