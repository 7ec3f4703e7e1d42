"""Tells a pull request which of its failures main has too."""
