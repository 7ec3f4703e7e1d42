"""`cargo test` and nextest."""
