"""What a log says about some tests, for a run that the history does not store."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.history.model.findings import causes_of_test, only_infrastructure
from bot.history.model.signature import signature
from bot.model import (
    FAILING_STATES,
    QUIET_OUTCOMES,
    Cause,
    JobState,
    LogState,
    Report,
    Result,
    Run,
    TestId,
)


def with_report(run: Run, report: Report, names: Mapping[TestId, TestId]) -> Run:
    """`names` has the report's tests that matter, each with the name that it is tracked by."""
    causes = own_causes(report, run.job.state)
    return replace(
        run,
        log=LogState.READ,
        results=tuple(
            replace(_result(test, report, causes), test=name)
            for test, name in names.items()
            if test in report.results
        ),
        counts=report.counts,
        names_passes=report.names_passes,
        cut_short=report.cut_short,
        signatures=frozenset(map(signature, causes)),
        wrappers=frozenset(signature(cause) for cause in causes if cause.wrapper),
        infrastructure=run.job.state in FAILING_STATES and only_infrastructure(causes),
        layout=report.layout,
        groups=tuple(
            (name, execution)
            for test, name in names.items()
            if test.name is None
            for execution in report.executions.get(test, ())
        ),
    )


def own_causes(report: Report, state: JobState) -> tuple[Cause, ...]:
    """A green job's log is full of errors that its tests expected."""
    return () if state is JobState.PASSED and not report.tests else report.causes


def _result(test: TestId, report: Report, causes: Sequence[Cause]) -> Result:
    outcome = report.results[test]
    own = [] if outcome in QUIET_OUTCOMES else causes_of_test(test, causes)
    signatures = frozenset(map(signature, own))
    executions = report.executions.get(test, ())
    return Result(test, outcome, signatures, only_infrastructure(own), executions)
