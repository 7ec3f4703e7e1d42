"""Ruby."""

from bot.parsing.languages.language import Language

LANGUAGE = Language(
    "ruby",
    (".rb",),
    r"\w+_(?:spec|test)\.rb|test_\w+\.rb",
)
