"""Whether two errors are one, and say enough to excuse a pull request. No I/O."""

from collections import Counter
from collections.abc import Sequence

from bot.history.model.fingerprint import MAX_ERRORS
from bot.history.model.sameness import is_same_failure, may_share_an_error, print_of
from bot.history.model.signature import signature
from bot.model import Cause, TestId
from bot.parsing.assertions import is_assertion
from bot.parsing.step_output.remarks import is_finding

# Time and memory run out wherever the program happens to be, whatever used them up.
_STRIKE_ANYWHERE = ("timeout", "oom")


def is_shared(test: TestId | None, ours: Sequence[Cause], theirs: Sequence[Cause]) -> bool:
    """They would be duplicates, and each of our errors is one of theirs and tells something."""
    own = [cause for cause in ours if not cause.wrapper]
    if len(own) > MAX_ERRORS or not all(_tells(test, cause, theirs) for cause in own):
        return False
    # A duplicate may go on to further errors, but here those may be the pull request's.
    found = (any(is_same_failure(test, [cause], [other]) for other in theirs) for cause in own)
    return is_same_failure(test, ours, theirs) and (len(own) == 1 or all(found))


def differs(test: TestId | None, ours: Sequence[Cause], theirs: Sequence[Cause]) -> bool:
    """Both logs show an error, and none is the other's."""
    a, b = print_of(test, ours), print_of(test, theirs)
    shown = all(any(not error.wrapper for error in side.errors) for side in (a, b))
    if any(_has_no_other_finding(cause, theirs) for cause in ours):
        return False  # the same findings, of which another came first
    return shown and set(a.signatures).isdisjoint(b.signatures) and not may_share_an_error(a, b)


def may_have_more_findings(ours: Sequence[Cause], theirs: Sequence[Cause]) -> bool:
    """Besides a first one that both have."""
    shared = (c for c in ours if is_finding(c) and signature(c) in map(signature, theirs))
    return any(not _has_no_other_finding(cause, theirs) for cause in shared)


def _has_no_other_finding(cause: Cause, theirs: Sequence[Cause]) -> bool:
    """A cause is only the first of a compiler's or linter's findings, and the next may be new."""
    own = Counter(cause.remarks)
    return bool(own) and any(own <= Counter(other.remarks) for other in theirs)


def _tells(test: TestId | None, cause: Cause, theirs: Sequence[Cause]) -> bool:
    if is_finding(cause) and not (test and test.name):
        return cause.distinctive and _has_no_other_finding(cause, theirs)
    if test is None:
        return cause.distinctive
    if cause.distinctive or is_assertion(cause):
        return True
    placed = cause.site is not None and cause.category not in _STRIKE_ANYWHERE
    return placed and signature(cause) in map(signature, theirs)
