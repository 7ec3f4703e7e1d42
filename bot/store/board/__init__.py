"""What the pages read. Each function takes a fixed number of queries."""
