"""Reads an error with a class where no log parser does: in mid-line, or in a writer's quotes."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.parsing.issue.document import BodyLine
from bot.parsing.languages.python.exceptions import MODULES, announces_more

_TYPE = r"[A-Z]\w{0,60}(?:Error|Exception|Failure|Expired|Interrupt)"
TYPED_ERROR = re.compile(rf"(?<![\w./#])(?:[a-z_]\w{{0,60}}\.){{0,10}}(?P<type>{_TYPE})\b")
_IN_ERROR_MODULE = "|".join(rf"(?<=\.{module}\.)" for module in MODULES)
# These are also words, so they need quotes, or a sentence that leads up to them.
_PLAIN_TYPE = (
    r"(?<=[`\"])(?:Failed|Exception|[A-Z]\w{1,60}Warning)|Failed(?=: (?:Timeout [>(]|DID NOT))"
    r"|(?:(?<= with )|(?<= in )|(?<= get )|(?<= throws ))(?:Error|Exception)(?=: )"
)
_QUOTED_ERROR = re.compile(
    rf"(?<![\w.])(?:\w{{1,60}}\.){{0,10}}"
    rf"(?P<type>{_TYPE}|{_PLAIN_TYPE}|(?:{_IN_ERROR_MODULE})[A-Z]\w{{1,60}})"
    r"(?:(?: \[\w+\]| (?<=Exception ))?: +(?P<rest>\S.*)"
    r"| ?\((?![\d.]+ ?m?s\))(?P<inside>[^()]{4,300}|'')\))"
)
_BARE_ASSERT = re.compile(r"(?:^|[`\"]|(?:[-:]|\bwith|\bon) )(assert [^`]{1,300}?)(?:`|\"?$)")
# Where the reporter's sentence goes on after the error.
_SENTENCE_RESUMES = re.compile(
    r"\. (?:I|We|It|This|These|See|Any|Could|Looks|Seems|Started|Fails|Failing|Probably|Likely)\b"
    r"| https?://"
)
_EARLIER = re.compile(r"(?i)^[^:]*?\b(?:previously|originally|used to|no longer)\b[^.:]{0,80}:")


def typed_errors(lines: list[BodyLine]) -> Iterator[tuple[str, str]]:
    """Each error's class and message."""
    for line, below in pairwise([*lines, BodyLine("")]):
        text = line.text.replace("\uff1a", ": ").replace("`: ", ": ")
        earlier = _EARLIER.search(text)  # in "it used to give A. Now it gives B", it is B
        if error := _QUOTED_ERROR.search(text, earlier.end() if earlier else 0):
            inside = error["inside"] and error["inside"].strip("'\"")
            message = _message(text[: error.start()], error["rest"]) if inside is None else inside
            if line.output == below.output and announces_more(message) and text.endswith(message):
                message = f"{message}\n{below.text}".strip()
            key = error["type"] == "KeyError" and re.match(r"'[^']*'", message)
            yield error["type"], key[0] if key else message
        elif line.output and (named := TYPED_ERROR.fullmatch(text)):
            yield named["type"], ""
        elif (bare := _BARE_ASSERT.search(text)) and re.search(r"[=<>]| in | is |False", bare[1]):
            yield "AssertionError", bare[1].partition(". ")[0]


def _message(before: str, rest: str) -> str:
    """The message ends with the code span, quotes or brackets that the error is in."""
    if before.count("`") % 2:
        return rest.split("`")[0]
    for opening, closing in ('""', "“”", "()"):
        if before.endswith(opening) and closing in rest:
            return rest[: rest.rindex(closing)]
    cell = rest.partition(" | ")[0] if "|" in before or rest.endswith("|") else rest
    return _SENTENCE_RESUMES.split(cell.removesuffix(" |"))[0]
