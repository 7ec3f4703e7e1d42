"""Tells which step of a later run is the one that failed."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from bot.model import FAILING_STATES, JobState, Run, Step
from bot.parsing.options import telling_words

ALIKE = 0.5  # the share of words at which two commands are taken for one, edited


def similarity(a: Step, b: Step) -> float:
    """The share of words that their commands have in common. Variables only break ties."""
    return _overlap(_words(a.command), _words(b.command)) + _overlap(a.variables, b.variables) / 100


def is_same(a: Step, b: Step) -> bool:
    return (a.command, a.variables) == (b.command, b.variables)


def failed_names(run: Run) -> list[str]:
    return [name for name, state in run.job.steps if state in FAILING_STATES]


def was_skipped(failed: Run, later: Run) -> bool:
    """By the service's list of steps. Of steps with one name, as many must run as had to then."""
    for name in failed_names(failed):
        then = [state for each, state in failed.job.steps if each == name]
        now = [state for each, state in later.job.steps if each == name]
        if any(
            a in FAILING_STATES and b is JobState.NOT_RUN for a, b in zip(then, now, strict=False)
        ):
            return True
    return False


def was_removed(failed: Run, later: Run) -> bool:
    """Its name is gone from that list, and no new one has come, as with a rename."""
    then, now = (Counter(name for name, _ in run.job.steps) for run in (failed, later))
    return bool(now) and now < then and any(now[name] < then[name] for name in failed_names(failed))


@lru_cache(maxsize=1024)
def _words(command: str) -> frozenset[str]:
    return frozenset(telling_words(command))


def _overlap(a: Iterable[str], b: Iterable[str]) -> float:
    ours, theirs = set(a), set(b)
    return len(ours & theirs) / len(ours | theirs) if ours or theirs else 1
