"""The rules: their schema, and how files are laid over one another."""

from bot.rules.loading import default_rules
from bot.rules.patterns import search
from bot.rules.schema import Rules

__all__ = ["Rules", "default_rules", "search"]
