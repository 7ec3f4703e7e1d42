"""Bazel, whose tests are targets in any language."""

from bot.parsing.languages.bazel import names
from bot.parsing.languages.language import Language

LANGUAGE = Language(
    "bazel",
    (),
    "(?!)",
    read_word=names.in_prose,
)
