"""Swift."""

from bot.parsing.languages.language import Language

LANGUAGE = Language(
    "swift",
    (".swift",),
    r"\w+Tests?\.swift",
)
