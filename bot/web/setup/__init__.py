"""Registering the GitHub App, and checking that a deployment has what it needs."""
