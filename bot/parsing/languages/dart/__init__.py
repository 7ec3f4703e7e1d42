"""Dart and Flutter."""

from bot.parsing.languages.language import Language

LANGUAGE = Language(
    "dart",
    (".dart",),
    r"\w+_test\.dart",
)
