"""Jobs that fail only because others have, such as the one that branch protection waits for."""

import re
from collections.abc import Sequence

from bot.model import Cause

_ABOUT_JOBS = re.compile(
    r"(?i)\b(?:jobs?|needs|dependen(?:cy|cies|t)|upstream)\b.{0,80}\b(?:failed|cancell?ed|succe)"
    r"|\b(?:failed|failing|required) (?:jobs?|checks)\b"
)


def may_be_an_echo(causes: Sequence[Cause]) -> bool:
    """Of a job in which no test failed. It is one if another job of its build has failed too."""
    return all(
        cause.wrapper or (cause.step is not None and _ABOUT_JOBS.search(cause.message[:500]))
        for cause in causes
    )
