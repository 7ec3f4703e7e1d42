"""PHP."""

from bot.parsing.languages.language import Language

LANGUAGE = Language(
    "php",
    (".php",),
    r"\w+Test\.php",
)
