"""Which cause explains which of a run's failed tests."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from bot.model import Cause, TestId

MAX_UNCLAIMED = 200  # tests that no cause names exactly; each is compared with all that they name


class _Cause(Protocol):
    @property
    def tests(self) -> tuple[TestId, ...]: ...
    @property
    def wrapper(self) -> bool: ...
    @property
    def infrastructure(self) -> bool: ...


C = TypeVar("C", bound=_Cause)
Explained = tuple[Cause | None, list[TestId]]


def causes_of_test(test: TestId, causes: Sequence[C]) -> list[C]:
    """The root cause first. A crash in another process is printed apart from its victims."""
    own = [cause for cause in causes if any(map(test.overlaps, cause.tests))]
    if all(cause.wrapper for cause in own):
        own += [cause for cause in causes if not cause.tests]
    return sorted(own, key=lambda cause: cause.wrapper)


def only_infrastructure(causes: Sequence[_Cause]) -> bool:
    informative = [cause for cause in causes if cause.infrastructure or not cause.wrapper]
    return bool(informative) and all(cause.infrastructure for cause in informative)


def by_cause(tests: Sequence[TestId], causes: Sequence[Cause]) -> list[Explained]:
    """Each test under its root cause. Without tests, the job's causes, or else its last words."""
    if not tests:
        own: list[Cause | None] = [cause for cause in causes if not cause.wrapper]
        return [(cause, []) for cause in own or [next(iter(causes), None)]]
    claims = {
        test: place
        for place, cause in reversed(list(enumerate(causes)))
        if not cause.wrapper
        for test in cause.tests
    }
    places = {id(cause): place for place, cause in enumerate(causes)}
    for test in [test for test in tests if test not in claims][:MAX_UNCLAIMED]:
        for cause in causes_of_test(test, causes)[:1]:
            claims[test] = places[id(cause)]
    found: dict[int | None, list[TestId]] = {}
    for test in tests:
        found.setdefault(claims.get(test), []).append(test)
    return [(None if place is None else causes[place], its) for place, its in found.items()]
