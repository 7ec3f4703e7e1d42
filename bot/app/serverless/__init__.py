"""The bot with no server: one pass over one repository, with a token."""
