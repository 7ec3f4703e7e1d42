"""CI services behind one protocol."""
