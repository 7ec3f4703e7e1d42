"""A test's results by commit and job."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.history.model.observations import Mark, Observation
from bot.history.model.signature import signature
from bot.history.model.visibility import private_jobs, quotable, visible_mark
from bot.history.store.by_test import TestRuns
from bot.model import Cause, JobKey
from bot.web.pages.matrices import fold
from bot.web.pages.views import line, result_name, web_address

# Of the runs on one commit, the first of these stands for all.
RANKED = (
    "failed",
    "crashed",
    "flaky",
    "passed",
    "skipped",
    "running",
    "unread",
    "unknown",
    "job-passed",
    "unnamed",
    "absent",
)
_TROUBLE = ("failed", "crashed", "flaky", "unread")


@dataclass(frozen=True, slots=True)
class RunView:
    result: str
    url: str | None


@dataclass(frozen=True, slots=True)
class Cell:
    result: str
    url: str | None
    signature: str | None
    runs: list[RunView]  # oldest first
    legs: int = 1  # that have this result


@dataclass(frozen=True, slots=True)
class JobRow:
    job: str | None  # None: of a private pipeline
    results: list[Cell | None]  # one for each commit; None where the job did not run
    legs: int = 1


def job_rows(results: Mapping[JobKey, Sequence[Observation]], found: TestRuns) -> list[JobRow]:
    private, rows = private_jobs(found.history.runs), []
    names = Counter(job.name for job in results if job not in private)
    for job, its in results.items():
        on_commit, label = defaultdict(list), None
        for seen in its:
            on_commit[seen.position].append(seen)
        if job not in private:
            label = line(job.name if names[job.name] == 1 else f"{job.name} ({job.pipeline})")
        cells = [_cell(on_commit[each.position], found.history.causes) for each in found.commits]
        rows.append(JobRow(label, cells))
    return sorted(rows, key=lambda row: (row.job is None, row.job or ""))


def folded_rows(rows: Sequence[JobRow]) -> list[JobRow]:
    folded = []
    for name, legs in fold(rows, lambda row: row.job):
        columns = zip(*(leg.results for leg in legs), strict=True)
        folded.append(JobRow(name, [_worst(column) for column in columns], len(legs)))
    return folded


def result_of(seen: Observation) -> str:
    if seen.passed_on_retry:
        return "flaky"
    if seen.mark is Mark.UNKNOWN and seen.unconfirmed:
        return "job-passed"
    return result_name(visible_mark(seen))


def cause_of(seen: Observation, known: Mapping[str, Cause]) -> Cause | None:
    its = (cause for name, cause in known.items() if name in seen.signatures)
    return min(its, key=lambda c: c.wrapper, default=None) if quotable([seen.run]) else None


def _cell(results: Sequence[Observation], known: Mapping[str, Cause]) -> Cell | None:
    """One job on one commit, whose runs are oldest first."""
    if not results:
        return None
    runs = [RunView(result_of(seen), web_address(seen.run.job.url)) for seen in results]
    seen, run = min(zip(results[::-1], runs[::-1], strict=True), key=lambda it: _rank(it[1]))
    healed = seen.own and runs[-1].result == "passed"
    cause = cause_of(seen, known)
    return Cell(
        "flaky" if healed else run.result, run.url, signature(cause) if cause else None, runs
    )


def _worst(column: Sequence[Cell | None]) -> Cell | None:
    cells = list(filter(None, column))
    # One leg's pass says nothing of another, whose unread log may show a failure.
    worst = min(cells, key=lambda cell: (cell.result not in _TROUBLE, _rank(cell)), default=None)
    return worst and replace(worst, legs=sum(cell.result == worst.result for cell in cells))


def _rank(shown: RunView | Cell) -> int:
    return RANKED.index(shown.result)
