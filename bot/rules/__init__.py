"""The rules: their schema, and how files are laid over one another."""

from bot.rules.layering import lay_over
from bot.rules.loading import REPOSITORY_FILE, default_rules, load_rules
from bot.rules.patterns import first_match, search
from bot.rules.problems import RulesError
from bot.rules.schema import Category, Errors, Rules

__all__ = [
    "REPOSITORY_FILE",
    "Category",
    "Errors",
    "Rules",
    "RulesError",
    "default_rules",
    "first_match",
    "lay_over",
    "load_rules",
    "search",
]
