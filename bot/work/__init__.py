"""Durable tasks: gather facts, decide, apply the difference."""
