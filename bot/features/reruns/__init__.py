"""`rerun N`: runs an issue's jobs again and again, one at a time, on the bisect's budgets."""
