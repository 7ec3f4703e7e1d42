"""Whether two errors are one, and say enough to excuse a pull request. No I/O."""

from collections.abc import Sequence

from bot.history.model.fingerprint import MAX_ERRORS
from bot.history.model.sameness import is_same_failure, may_share_an_error, print_of
from bot.history.model.signature import signature
from bot.model import Cause, TestId
from bot.parsing.assertions import is_assertion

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
    return shown and set(a.signatures).isdisjoint(b.signatures) and not may_share_an_error(a, b)


def _tells(test: TestId | None, cause: Cause, theirs: Sequence[Cause]) -> bool:
    if test is None:
        # Of a compiler's or linter's findings only the first is read, and the second may be new.
        is_finding = cause.site is not None and not cause.site.function
        return cause.distinctive and not is_finding
    if cause.distinctive or is_assertion(cause):
        return True
    placed = cause.site is not None and cause.category not in _STRIKE_ANYWHERE
    return placed and signature(cause) in map(signature, theirs)
