"""Tests that are named without a file, in a shape that only their place in the report gives away.

JavaScript's names are phrases, and Rust's are any identifier. Taken for nothing, they would leave
the issue waiting for the whole job, which turns green when the test is skipped.
"""

import re
from collections.abc import Iterator

from bot.model import TestId
from bot.parsing.issue.document import IssueBody
from bot.parsing.issue.form import Field
from bot.parsing.issue.test_commands import find_commands
from bot.parsing.issue.test_names import find_tests
from bot.parsing.languages import make_test

_MAX_TITLE = 300
_SUITES = re.compile(r" [›>] ")
_PHRASE = re.compile(r"[^\W\d][\w.#()'-]*(?: [\w'()-]+){2,30}")
# People also answer with a sentence about the failure, a command or a job's name.
_NO_TITLE = re.compile(
    r"(?i)^(?:all|see|the|many|most|multiple|several|various|some|not?|none|any|every\w*|i|we|it)\b"
    r"|^(?:np[mx]|pnpm|yarn|docker|make|git|pip|uv|cargo|go|bazel|python\d?|bash|sh|kubectl|helm) "
    r"|\b(?:tests?|jobs?|logs?|builds?|suites?|ci|main|below|above|fail\w*|flak\w*|broken)\b"
    r"|\b(?:was|were|did|got|died|\w+ed (?:the|an?|our))\b"  # a title is in the present tense
)
_SUBJECT = re.compile(
    r"`([^`]{3,300})` (?:still |now )?(?:fails|is failing|is flaky|keeps failing)\b"
)
_IDENTIFIER = re.compile(r"[a-z]\w*_\w+")


def listed_titles(document: IssueBody) -> Iterator[TestId]:
    """The lines of the answer to "which test?" that name no test in any other shape."""
    for line in document.lines:
        if line.field is Field.TESTS and not line.output and "summary" not in line.heading.lower():
            yield from _read(line.text.strip("-*` "))


def failing_subjects(title: str, document: IssueBody) -> Iterator[TestId]:
    """As in "`cart is free with a voucher` fails"."""
    for text in (title, *(line.text for line in document.prose())):
        for name in _SUBJECT.findall(text):
            yield from (
                [make_test(None, None, None, name)] if _IDENTIFIER.fullmatch(name) else _read(name)
            )


def _read(text: str) -> Iterator[TestId]:
    if len(text) > _MAX_TITLE or any(find_tests(text)) or any(find_commands(text)):
        return
    *suites, name = _SUITES.split(text)
    words = name.split()
    if suites and name[:1].islower():
        yield make_test("js", None, " › ".join(suites), name)
    elif (
        _PHRASE.fullmatch(text)
        and not _NO_TITLE.search(text)
        and all(word == word.lower() for word in words[-2:])
    ):
        yield make_test("js", None, None, text)
