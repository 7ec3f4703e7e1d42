"""One run of a job at an earlier commit of main, which a bisect asks for."""

import re
from dataclasses import dataclass
from hashlib import sha256

from bot.model.builds import BuildRef, JobKey

_ID = re.compile(r"\bsheriff-(\d{1,9})-[0-9a-f]{12}\b")


@dataclass(frozen=True, slots=True)
class Probe:
    id: str
    sha: str
    job: JobKey
    test: str = ""  # empty for the job as a whole
    build: BuildRef | None = None  # in which it runs, or could, if that is known
    earlier: tuple[str, ...] = ()  # the ids of that build's attempts that had ended before
    sent: bool = False  # it may have been asked for already


def probe_id(issue: int, *parts: object) -> str:
    """Not random, so that a bisect which the database has lost finds its runs again."""
    return f"sheriff-{issue}-{sha256(ascii(parts).encode()).hexdigest()[:12]}"


def probed_issue(title: str) -> int | None:
    """The issue whose probe a run's title names."""
    found = _ID.search(title)
    return int(found[1]) if found else None
