"""What becomes of the tests that a report names only in its prose or in a form's field."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.features.commands.overrides import Overrides, stands_for
from bot.history.model.names import Fit, Knowledge, Known, Resolution, fitting, resolve, short_name
from bot.model import Report, TestId
from bot.model.source import Source

MAX_CHECKED = 20  # each costs queries at every look; the rest stay as written


def proposed(reports: Iterable[Report], said: Overrides) -> list[TestId]:
    """A name that a person has untracked stays as it is, so that the command goes on fitting."""
    weak = (test for report in reports for test in report.tests if test.source < Source.OUTPUT)
    kept = (t for t in weak if not any(stands_for(s.value, t) for s in said.untracked_tests))
    return list(dict.fromkeys(kept))[:MAX_CHECKED]


def settle(
    written: TestId, knowledge: Knowledge, shown: Sequence[TestId], withheld: Sequence[TestId]
) -> Resolution:
    """`shown` failed in a linked log or in pasted output, and `withheld` in a private log."""
    private = (Known(test, disclosable=False) for test in withheld)
    found = resolve(written, replace(knowledge, main=(*knowledge.main, *private)))
    for fit in Fit:
        if not (failing := fitting(written, shown, fit)):
            continue
        # A real test is not swapped for one whose name only starts like it.
        is_meant = fit is Fit.EXACT or found.unknown or any(map(failing[0].overlaps, found.fits))
        return Resolution(written, failing) if is_meant else found
    return replace(found, unknown=False) if written.source is Source.FIELD else found


def as_resolved(report: Report, names: Mapping[TestId, Resolution]) -> Report:
    """Each proposal in full, and without those that name no one test."""

    def real(tests: Iterable[TestId]) -> tuple[TestId, ...]:
        found = (names[test].test if _is_in(test, names) else test for test in tests)
        return tuple(dict.fromkeys(filter(None, found)))

    if not any(_is_in(test, names) for test in report.tests):
        return report
    causes = tuple(replace(cause, tests=real(cause.tests)) for cause in report.causes)
    title, description = report.title, report.description
    for test in report.tests:
        if _is_in(test, names) and names[test].unknown:  # its words would count for suspects
            title, description = (x.replace(short_name(test), "") for x in (title, description))
    return replace(
        report, title=title, description=description, tests=real(report.tests), causes=causes
    )


def open_questions(names: Iterable[Resolution], said: Overrides) -> tuple[Resolution, ...]:
    """The ambiguous names, but for those that a person has settled with `track`."""

    def is_settled(name: Resolution) -> bool:
        tracked = [each.value for each in said.tracked_tests if each.value != name.written]
        return any(fitting(name.written, tracked, fit) for fit in Fit) or any(
            stands_for(test, fit) for test in tracked for fit in name.fits
        )

    return tuple(name for name in names if name.ambiguous and not is_settled(name))


def _is_in(test: TestId, names: Mapping[TestId, Resolution]) -> bool:
    return test.source < Source.OUTPUT and test in names
