"""Failures that are not tests: of a compiler, an installer, the machine or the network."""
