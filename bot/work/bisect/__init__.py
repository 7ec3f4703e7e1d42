"""Bisecting at the edge. Each look at an issue takes its search as far as it can go."""

from bot.work.bisect.advancing import with_bisect

__all__ = ["with_bisect"]
