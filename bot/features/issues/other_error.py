"""Notices that a tracked test has stopped failing as reported, and fails in another way."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.issues.verdict.case import Case
from bot.history.model.fingerprint import Error, error_of
from bot.history.model.observations import Observation
from bot.history.model.same_error import compare_errors, is_other_error
from bot.history.model.series import Series
from bot.history.model.signature import signature
from bot.history.model.visibility import quotable
from bot.model import Cause


@dataclass(frozen=True, slots=True)
class OtherError:
    series: Series
    first: Observation
    causes: tuple[Cause, ...]
    after_a_pass: bool  # otherwise the reported error may have hidden it all along


@dataclass(frozen=True, slots=True)
class OtherErrors:
    found: tuple[OtherError, ...] = ()
    everywhere: bool = False  # no test's latest failure is the reported one
    new: frozenset[str] = frozenset()  # their signatures, and those that whole jobs have gained

    @property
    def traceable(self) -> OtherError | None:
        """The one to find suspects for, in place of the reported error."""
        known = (each for each in self.found if each.after_a_pass)
        return next(known, None) if self.everywhere else None


def find_other_errors(case: Case, all_series: Sequence[Series]) -> OtherErrors:
    found, as_reported = [], False
    for series in all_series:
        # A machine's failure or a bare "exit code 1" says nothing of how the test fails.
        failures = [s for s in series.failures if s.own and s.root_causes and not s.infrastructure]
        reported = case.signatures or _at_the_report(case, failures)
        old = [seen for seen in failures if seen.root_causes & reported]
        if not old:
            continue
        later = [seen for seen in failures if seen.order > old[-1].order]
        causes = _other_causes(case, old[-1], later[-1]) if later else ()
        if causes:
            first = next(seen for seen in later if seen.root_causes & later[-1].root_causes)
            passed = any(
                seen.clears and old[-1].order < seen.order < first.order
                for seen in series.observations
            )
            found.append(OtherError(series, first, causes, passed))
        as_reported |= not causes
    new = {signature(cause) for each in found if each.series.test for cause in each.causes}
    new = new.union(*(_gained(case, series) for series in all_series if series.test is None))
    return OtherErrors(tuple(found), bool(found) and not as_reported, frozenset(new))


def _gained(case: Case, job: Series) -> set[str]:
    """An issue about a job speaks for all that failed in it then; one about an outage, for that."""
    known, failures = case.history.causes, [seen for seen in job.failures if seen.own]
    reported = [known[key] for key in case.signatures & known.keys()]
    then = case.signatures
    if not (reported and all(cause.infrastructure for cause in reported)):
        then |= _at_the_report(case, [seen for seen in failures if seen.root_causes])
    before = [error_of(known[key]) for key in then & known.keys()]
    later = failures[-1].root_causes - then if failures else frozenset()
    return {
        key
        for key in later & known.keys()
        if not known[key].infrastructure
        and not any(_is_much_the_same(error, known[key]) for error in before)
    }


def _is_much_the_same(old: Error, new: Cause) -> bool:
    """A linter's findings move with every edit."""
    match = compare_errors(old, error_of(new), same_test=False)
    return bool(match and (match.same or old.step))


def _at_the_report(case: Case, failures: Sequence[Observation]) -> frozenset[str]:
    earlier = [seen for seen in failures if seen.at <= case.reported_at] or failures[:1]
    return earlier[-1].root_causes if earlier else frozenset()


def _other_causes(case: Case, old: Observation, new: Observation) -> tuple[Cause, ...]:
    """Empty unless both are known, and no error of the new failure may be the old one."""
    known = case.history.causes
    if not (quotable([new.run]) and known.keys() >= old.root_causes | new.root_causes):
        return ()
    causes = sorted((known[key] for key in sorted(new.root_causes)), key=lambda c: c.generic)
    before = [error_of(known[key]) for key in old.root_causes]
    differ = all(is_other_error(x, y) for x in before for y in map(error_of, causes))
    return tuple(causes) if differ else ()
