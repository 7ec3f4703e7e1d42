"""Reads source code, roughly, whatever its language."""
