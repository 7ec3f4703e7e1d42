"""GoogleTest's and Catch2's tests in a repository."""

from bot.parsing.syntax.braces import BraceSources
from bot.parsing.syntax.sources import quote


class NativeSources(BraceSources):
    test = r"^\w*TEST\w*\s*\("
    group = r"^namespace\b"
    skip = r"\b\w*SKIP\b|^#\s*if"
    multiplies = r"TEST_P\b|TYPED_TEST"

    def named(self, name: str) -> str:
        return rf"\b\w*TEST\w*\s*\(\s*(?:\w+\s*,\s*{quote(name)}\s*\)|\"{quote(name)}\")"
