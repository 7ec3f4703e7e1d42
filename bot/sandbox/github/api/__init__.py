"""GitHub's REST API. Importing a module of routes registers them."""

from bot.sandbox.github.api import actions, apps, code, issues, labels, people, pulls, workflows
from bot.sandbox.github.api.dispatch import add_routes

__all__ = [
    "actions",
    "add_routes",
    "apps",
    "code",
    "issues",
    "labels",
    "people",
    "pulls",
    "workflows",
]
