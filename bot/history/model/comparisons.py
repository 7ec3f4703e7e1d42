"""At which commits a test's source is needed, to compare its passes with its failures."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.history.model.observations import finish_time, is_failure, results_for
from bot.history.model.places import SCRIPTS, function_of, groups_of
from bot.model import (
    COMPLETED_STATES,
    FAILING_STATES,
    QUIET_OUTCOMES,
    History,
    JobKey,
    LogState,
    Run,
    TestId,
)
from bot.parsing.definitions.configuration import named_files

MAX_FUNCTIONS = 50  # that failed, of one file or folder
AFTER_LAST, AFTER_EARLIER, WITHOUT_FAILURE = 110, 3, 15  # commits
EARLIER_FAILURES = 5


class Comparison(NamedTuple):
    function: TestId
    commands: tuple[str, ...]  # of the steps in which it last failed
    commits: tuple[str, ...]


def _of_test(
    test: TestId, runs: Iterable[Run], heirs: Mapping[JobKey, frozenset[JobKey]]
) -> Iterator[Comparison]:
    """None while it only fails: that costs no request."""
    read = (run for run in runs if run.log is LogState.READ and run.job.state in COMPLETED_STATES)
    ordered = sorted(read, key=lambda run: (run.position, finish_time(run)))
    failures: dict[TestId, list[Run]] = {}
    for run in ordered:
        for result in results_for(test, run):
            if is_failure(result, run):
                case = result.test if test.covers(result.test) else test
                failures.setdefault(function_of(case), []).append(run)
    if not failures:
        seen = (run.build.sha for run in reversed(ordered) if _may_pass(test, run, blind=False))
        yield Comparison(function_of(test), (), tuple(dict.fromkeys(seen))[:WITHOUT_FAILURE])
    for function, failed in failures.items() if len(failures) <= MAX_FUNCTIONS else ():
        commits = [
            sha
            for key in dict.fromkeys(run.job.key for run in failed)
            for sha in _around_failures(function, failed, ordered, {key, *heirs.get(key, ())})
        ]
        steps = failed[-1].layout.steps
        commands = tuple(
            steps[each.step].command for each in failed[-1].layout.places if each.failed
        )
        yield Comparison(function, commands, tuple(dict.fromkeys(commits)))


def _of_jobs(runs: Sequence[Run], jobs: Collection[JobKey]) -> Iterator[Comparison]:
    """For jobs that must pass as a whole: the scripts that the failed step names."""
    for key in sorted(jobs):
        own = sorted((run for run in runs if run.job.key == key), key=lambda run: run.position)
        failed = next((run for run in own[::-1] if run.job.state in FAILING_STATES), None)
        commands = tuple(s.command for s in failed.layout.steps if s.failed) if failed else ()
        later = [r.build.sha for r in own if failed and r.position > failed.position]
        if failed and later and named_files(None, commands, {}):
            yield Comparison(SCRIPTS, commands, (failed.build.sha, *later[-AFTER_LAST:]))


def comparisons(tests: Iterable[TestId], history: History) -> Iterator[tuple[TestId, Comparison]]:
    for test in tests:
        yield from ((test, each) for each in _of_test(test, history.runs, history.heirs))
    jobs = frozenset().union(*history.whole_jobs.values())
    yield from ((SCRIPTS, each) for each in _of_jobs(history.runs, jobs))


def _around_failures(
    function: TestId, failed: Sequence[Run], runs: Sequence[Run], jobs: set[JobKey]
) -> list[str]:
    red = {run.job.id for run in failed}
    stretches: list[list[str]] = []  # each is a failure, and the commits that may be passes
    last = None
    for run in (run for run in runs if run.job.key in jobs):
        if run.job.id in red:
            last = run
            stretches.append([run.build.sha])
        elif last and (last.build.ref != run.build.ref or last.job.attempt < run.job.attempt):
            stretches[-1] += [run.build.sha] * _may_pass(function, run, blind=True)
    kept = [list(dict.fromkeys(each)) for each in stretches if len(each) > 1][-EARLIER_FAILURES:]
    current = kept.pop() if kept and len(stretches[-1]) > 1 else []
    earlier = [sha for each in kept for sha in each[: AFTER_EARLIER + 1]]
    return [*current[:1], *current[1:][-AFTER_LAST:], *earlier]


def _may_pass(test: TestId, run: Run, *, blind: bool) -> bool:
    """Go has no way to invert a test or to hide a retry, so its named passes need no source."""
    named = [r for r in results_for(test, run) if r.outcome in QUIET_OUTCOMES]
    if named and run.names_passes:
        return named[0].test.runner != "go"
    return bool(named or groups_of(test, run)) or (blind and not run.names_passes)
