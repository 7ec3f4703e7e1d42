"""All that a compiler or linter objected to, as digests. A cause quotes only its first finding."""

import re
from collections.abc import Sequence
from hashlib import blake2b

from bot.model import Cause
from bot.parsing.findings import FailedStep
from bot.parsing.formats.job.complaints import alarm, is_exit
from bot.parsing.prefixes import text_of

MAX_REMARKS, MAX_WIDTH = 200, 1000
_LEAST_ALARM = 1.5  # a line that gives a place in a file, and some words
_END_OF_ECHO = b"##[endgroup]"
_FILE = re.compile(r"(?<![\w.@-])([\w.@-]+\.[A-Za-z]\w{0,5})(?=:\d|\(\d|:\[\d|$)")
_FOLDERS = re.compile(r"(?<![\w./-])(?:[A-Za-z]:)?/(?:[^\s/:]+/)+(?=[^\s/]+/)")  # of a checkout
_VOLATILE = re.compile(r"\b[0-9a-f]{7,}\b|(?<![A-Za-z\d])\d+")
_COUNT = re.compile(r"(?<![\w:.])(\d{1,9}) (?:\w+ )?(?:error|problem|issue|offen|violation)")
_LEFT_OUT = re.compile(
    r"(?i)too many errors|only showing|more errors|maximum number|max-same-issues|error.limit"
    r"|\b(?:not shown|omitted|truncated)\b"
)


def is_finding(cause: Cause) -> bool:
    """It has a place in a file, but no trace, and no test that ran."""
    if cause.site is None or cause.site.function:
        return False
    is_unbuilt = cause.category == "compile" and not cause.type
    return not cause.tests or (is_unbuilt and not any(test.name for test in cause.tests))


def remarks_of(steps: Sequence[FailedStep]) -> tuple[str, ...]:
    """One for each line that sounds like a complaint, and for each error that a total counts.

    Empty unless they are sure to be all.
    """
    found: list[str] = []
    for step in steps:
        count, heading = step.last_line - step.first_line, ""
        raws = step.output.removesuffix(b"\n").split(b"\n")
        if len(raws) < count:
            return ()
        raws = raws[len(raws) - count :]
        if step.script and _END_OF_ECHO in raws:
            raws = raws[raws.index(_END_OF_ECHO) :]
        for raw in raws:
            words = " ".join(text_of(raw)[:MAX_WIDTH].replace("\\", "/").split())
            named = _FILE.search(words)
            if named and " " not in words:  # ESLint names a file once, above its findings
                heading = named[1]
            if not named and (counts := _COUNT.findall(words)):
                found += [_digest("") * 2] * min(sum(map(int, counts)), MAX_REMARKS + 1)
            elif alarm(words, known=False) >= _LEAST_ALARM and not is_exit(words):
                lasting = _VOLATILE.sub("#", _FOLDERS.sub("", words))
                found.append(_digest(named[1] if named else heading) + _digest(lasting))
            if _LEFT_OUT.search(words) or len(found) > MAX_REMARKS:
                return ()
    return tuple(sorted(found))


def is_remarked_on(path: str, cause: Cause) -> bool:
    """Or another file of that name is."""
    name = _digest(path.rpartition("/")[2])
    return any(remark.startswith(name) for remark in cause.remarks)


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=4).hexdigest()
