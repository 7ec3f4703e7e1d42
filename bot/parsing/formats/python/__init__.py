"""Python: tracebacks, crash dumps, pytest and unittest."""
