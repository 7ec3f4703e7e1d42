"""Bazel, whose tests are targets in any language."""

from bot.parsing.languages.bazel import names
from bot.parsing.languages.bazel.summary import BAZEL, command
from bot.parsing.languages.language import Language, Runner

LANGUAGE = Language(
    "bazel",
    (),
    "(?!)",
    runners=(Runner("bazel", BAZEL.format(), command),),
    read_word=names.in_prose,
)
