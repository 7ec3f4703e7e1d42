"""Finds the changes that may have broken an issue's tests."""

from bot.work.suspects.finding import find_suspects

__all__ = ["find_suspects"]
