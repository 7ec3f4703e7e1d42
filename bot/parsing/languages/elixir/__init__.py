"""Elixir."""

from bot.parsing.languages.language import Language

LANGUAGE = Language(
    "elixir",
    (".ex", ".exs"),
    r"[\w.]+_test\.exs",
)
