"""GitHub Actions as a CI provider."""

from bot.ci.actions.provider import ActionsProvider

__all__ = ["ActionsProvider"]
