"""The board's list of flaky tests."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.history.model.summary import FlakyTest
from bot.markdown.words import listing
from bot.model import TestId
from bot.web.pages.matrices import fold
from bot.web.pages.views import Site, TestView, line

LISTED = 3  # jobs of one test


@dataclass(frozen=True, slots=True)
class FlakeView:
    test: TestView
    job: str
    flakes: int
    retries: int
    failures: int
    builds: int
    issue: int | None
    category: str | None


def by_test(flakes: Iterable[FlakyTest]) -> list[list[FlakyTest]]:
    found: dict[TestId, list[FlakyTest]] = defaultdict(list)
    for flake in flakes:
        found[flake.test].append(flake)
    return list(found.values())


def flake_view(site: Site, flakes: Sequence[FlakyTest], issue: int | None = None) -> FlakeView:
    """Of one test, summed over the jobs that are given."""
    jobs = [name for name, _ in fold(flakes, lambda flake: line(flake.job.name)) if name]
    return FlakeView(
        site.test(flakes[0].test),
        listing(jobs, LISTED),
        sum(flake.flakes for flake in flakes),
        sum(flake.retries for flake in flakes),
        sum(flake.failures for flake in flakes),
        sum(flake.builds for flake in flakes),
        issue,
        flakes[0].category,
    )
