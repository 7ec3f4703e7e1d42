"""Bazel, whose tests are targets in any language."""

from bot.parsing.languages.bazel import names
from bot.parsing.languages.bazel.summary import Bazel, command
from bot.parsing.languages.language import Language, Runner

LANGUAGE = Language(
    "bazel",
    (),
    "(?!)",
    runners=(
        Runner("bazel", Bazel, command, to_run_afresh="Add `--nocache_test_results` to Bazel"),
    ),
    read_word=names.in_prose,
)
