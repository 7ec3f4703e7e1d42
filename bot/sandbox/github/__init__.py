"""The GitHub side of the sandbox."""
