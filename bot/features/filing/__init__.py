"""Files an issue for each failure on main that has none."""
