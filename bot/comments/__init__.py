"""Plans as Markdown. No I/O."""
