"""Decides whether two reports show the same failure, by their errors, tests and text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from bot.history.model.fingerprint import Error, Fingerprint, file_name, fingerprint
from bot.history.model.match import Match, Relation, related
from bot.history.model.same_error import Shared, compare_reported, same_error
from bot.model import Cause, Report, TestId

# "The nightly build failed" is about another run when it is written again the next night.
_ONE_OCCASION_SECONDS = 12 * 3600
_SAME_TEXT = Match(Relation.DUPLICATE, "copies of one report")


def compare(a: Fingerprint, b: Fingerprint) -> Match | None:
    """How two reports match; the order of the arguments does not matter."""
    if a.keys().isdisjoint(b.keys()):
        return None
    match = _compare_findings(a, b)
    return _SAME_TEXT if _are_copies(a, b) and not (match and match.same) else match


def is_same_failure(test: TestId | None, ours: Sequence[Cause], theirs: Sequence[Cause]) -> bool:
    """Whether reports of two runs of one test, or of one job, would be duplicates."""
    match = compare(print_of(test, ours), print_of(test, theirs))
    return bool(match and match.same)


def print_of(test: TestId | None, causes: Sequence[Cause]) -> Fingerprint:
    tests = (test,) if test else ()
    return fingerprint(Report(tests=tests, causes=tuple(replace(c, tests=tests) for c in causes)))


def _are_copies(a: Fingerprint, b: Fingerprint) -> bool:
    """Unless comments, commands or main have told of another failure under each."""
    (ours, _, added), (theirs, _, also) = (side.text_digest.partition("/") for side in (a, b))
    if not ours or ours != theirs or (added and also and added != also):
        return False
    if a.filed_at is None or b.filed_at is None or (_is_specific(a) and _is_specific(b)):
        return True
    return abs(a.filed_at - b.filed_at) <= _ONE_OCCASION_SECONDS


def _is_specific(side: Fingerprint) -> bool:
    return bool(side.tests or side.jobs) or any(not error.wrapper for error in side.errors)


def _compare_findings(a: Fingerprint, b: Fingerprint) -> Match | None:
    ours, theirs = ([error for error in side.errors if not error.wrapper] for side in (a, b))
    if not ours or not theirs:
        return _compare_without_error(a, b)
    found = _matching_errors(a, b)
    same = [pair for pair, match in found.items() if match.same]
    if same:
        whole = _all_among(ours, [x for x, _ in same]) and _all_among(theirs, [y for _, y in same])
        longer = _is_a_longer_paste(a, b, same) or _is_a_longer_paste(b, a, [p[::-1] for p in same])
        if whole or longer:
            return _first(found[pair] for pair in same)
        return related("only some of the errors are the same")
    if found:
        return _first(found.values())
    if set(a.jobs) & set(b.jobs) and any(same_error(x, y) for x, y in product(ours, theirs)):
        return related("same error in the same linked job")
    return None


def may_share_an_error(a: Fingerprint, b: Fingerprint) -> bool:
    """Whether some error of one is the other's too, or nothing shows that it is not."""
    return any(match.same or match.undecided for match in _matching_errors(a, b).values())


def match_all(prints: Sequence[Fingerprint]) -> Iterator[tuple[int, int, Match]]:
    """Every matching pair of positions, found through the keys that the bot's index uses."""
    index: dict[str, list[int]] = {}
    for later, current in enumerate(prints):
        keys = current.keys()
        for earlier in sorted({position for key in keys for position in index.get(key, ())}):
            if match := compare(prints[earlier], current):
                yield earlier, later, match
        for key in keys:
            index.setdefault(key, []).append(later)


def _matching_errors(a: Fingerprint, b: Fingerprint) -> dict[tuple[Error, Error], Match]:
    return {
        (x, y): match
        for x, y in product(a.errors, b.errors)
        if not (x.wrapper or y.wrapper)
        if (match := compare_reported(x, y, _shared(_tests(a, x), _tests(b, y))))
    }


def _is_a_longer_paste(a: Fingerprint, b: Fingerprint, same: Sequence[tuple[Error, ...]]) -> bool:
    """One test has one root cause in both, and `a` goes on to errors that followed from it."""
    functions = {(test.file, test.scope, test.name) for test in a.tests}
    is_one_test = len(functions) == 1 and _shared(a.tests, b.tests) is Shared.TEST
    return is_one_test and len(b.errors) == 1 and (a.errors[0], b.errors[0]) in same


def _compare_without_error(a: Fingerprint, b: Fingerprint) -> Match | None:
    shared = _shared(a.tests, b.tests)
    if shared >= Shared.FUNCTION or set(a.pages) & set(b.pages):
        return related("same test, no error to compare")
    if set(a.jobs) & set(b.jobs):
        return related("same linked job, no error to compare")
    if shared:
        return related("same test file, no error to compare")
    if set(a.classes) & set(b.classes) and not (a.tests and b.tests):
        return related("same test class, no error to compare")
    # Most failures of one job are unrelated, so its name counts only for a report with no more.
    if set(a.job_names) & set(b.job_names) and not all(x.tests or x.errors for x in (a, b)):
        return related("same job, no test or error to compare")
    return None


def _all_among(errors: Iterable[Error], matched: Sequence[Error]) -> bool:
    """An error that is quoted a second time without its trace is not another cause."""
    return all(
        error in matched or (not error.file and any(same_error(error, m) for m in matched))
        for error in errors
    )


def _tests(side: Fingerprint, error: Error) -> list[TestId]:
    return [side.tests[position] for position in error.tests]


def _shared(ours: Iterable[TestId], theirs: Iterable[TestId]) -> Shared:
    return max((_overlap(a, b) for a, b in product(ours, theirs)), default=Shared.NOTHING)


def _overlap(a: TestId, b: TestId) -> Shared:
    if a.name and a.name == b.name and "*" not in a.name:
        if a.overlaps(b):
            return Shared.TEST
        whole = TestId("", a.file, a.name, a.scope)
        return Shared.FUNCTION if whole.covers(b) else Shared.NOTHING
    # A folder holds too many tests to say anything about one of them.
    if not file_name(a) or file_name(a) != file_name(b) or not a.overlaps(b):
        return Shared.NOTHING
    is_file = not (a.name or b.name or (a.file or "").endswith("/") or "*" in file_name(a))
    return Shared.WHOLE_FILE if is_file else Shared.FILE


def _first(matches: Iterable[Match]) -> Match:
    """One reason, chosen the same way from either side."""
    return min(matches, key=lambda match: match.reason)
