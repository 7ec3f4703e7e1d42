"""Bisecting at the edge. Each look at an issue takes its search as far as it can go."""

from bot.work.bisect.advancing import advance_bisect

__all__ = ["advance_bisect"]
