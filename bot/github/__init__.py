"""GitHub's REST API as typed reads and writes."""
