"""Every write that one pull request calls for. No I/O."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from bot.features.pulls.gates import is_gate, may_be_a_gate
from bot.features.pulls.judge import Judge
from bot.features.pulls.render import note
from bot.features.pulls.snapshot import PullState, Snapshot
from bot.features.pulls.verdicts import EXCUSES, Verdict, Why
from bot.github.threads import Thread
from bot.history.model.findings import causes_of_test
from bot.history.model.pull_flakes import PullFlake, flakes_of, is_telling_retry
from bot.history.model.pull_jobs import MAX_TESTS, PullJob, failed_tests
from bot.history.model.series import by_job
from bot.history.model.signature import digest
from bot.model import QUIET_OUTCOMES, Job, JobState, LogState, Report, Run
from bot.writes.markers import PULL_MARKER, text_of
from bot.writes.plan import CommandReply, Plan, PutComment, Write

ASK_AGAIN = timedelta(minutes=2)  # for a log that is not ready


@dataclass(frozen=True, slots=True)
class PullPlan(Plan):
    verdicts: tuple[Verdict, ...] = field(kw_only=True)


def decide(snapshot: Snapshot) -> PullPlan:
    verdicts = tuple(_judge_jobs(snapshot))
    new = [each for each in snapshot.asked if each not in snapshot.acknowledged]
    is_due = snapshot.asked or any(each.why in EXCUSES for each in verdicts)
    wanted = new or snapshot.thread.marked(PULL_MARKER) or (is_due and not snapshot.had_note)
    writes: list[Write] = [PutComment(note(snapshot, verdicts))] if wanted else []
    writes += [CommandReply(comment_id, "", ("+1",), None) for comment_id in new]
    wake_at = snapshot.now + ASK_AGAIN if LogState.UNREAD in snapshot.logs.values() else None
    return PullPlan(tuple(writes), wake_at, bool(new), verdicts=verdicts)


def flakes_in(snapshot: Snapshot) -> Iterator[PullFlake]:
    for job in snapshot.jobs:
        if is_telling_retry(job, snapshot.pull, snapshot.repository):
            yield from flakes_of(job, snapshot.pull.number, snapshot.logs, snapshot.paths)


def is_outdated(state: PullState, snapshot: Snapshot, plan: PullPlan) -> bool:
    """Whether the note, as it was last seen, would read differently now."""
    return state.note not in (None, digest(note(snapshot, plan.verdicts).strip()))


def as_shown(state: PullState, thread: Thread) -> PullState:
    text = next((digest(text_of(each)) for each in thread.marked(PULL_MARKER)), None)
    has_note = state.has_note or text is not None
    last = max((each.updated_at or each.created_at for each in thread.comments), default=None)
    state = replace(state, comments=len(thread.comments), commented_at=last)
    return replace(state, has_note=has_note, note=text)


def _judge_jobs(snapshot: Snapshot) -> Iterator[Verdict]:
    # A build that someone started by hand may have had other inputs.
    on_main = by_job(run for run in snapshot.main.history.runs if run.build.automatic)
    failed = [each for each in snapshot.jobs if each.failed]
    gates = [each for each in failed if is_gate(each, snapshot.logs.get(each.job.url))]
    explained = {each.build.ref for each in failed if each not in gates}
    for job in failed:
        report = snapshot.logs.get(job.job.url)
        if not job.build.disclosable:
            yield Verdict(job, Why.PRIVATE)
        elif not isinstance(report, Report):
            yield Verdict(job, Why.UNREAD)
        elif job not in gates or job.build.ref not in explained:
            found = _judge(Judge(snapshot, job, on_main), job, report)
            if job in gates or (may_be_a_gate(job, report) and found[0].why not in EXCUSES):
                found = [Verdict(job, Why.ECHO, None, report.causes)]
            yield from found


def _judge(judge: Judge, job: PullJob, report: Report) -> list[Verdict]:
    tests = failed_tests(report)
    found = [judge.verdict(test, causes_of_test(test, report.causes)) for test in tests[:MAX_TESTS]]
    found += [Verdict(job, Why.UNREAD, test) for test in tests[MAX_TESTS:]]
    found = found or [judge.verdict(None, report.causes)]
    if any(each.why not in EXCUSES for each in found):
        return found
    # Main's failures must not hide another step's, or a crash after them.
    used = {id(cause) for each in found for cause in each.causes}
    others = (c for c in report.causes if not (c.tests or c.wrapper or id(c) in used))
    if beside := tuple(cause for cause in others if not judge.is_on_main_too(cause)):
        found.append(Verdict(job, Why.BESIDE, None, beside))
    elif _more_went_wrong(job.job, report, [each.like for each in found if each.like]):
        found.append(Verdict(job, Why.UNEXPLAINED))
    return found


def _more_went_wrong(job: Job, report: Report, alike: Sequence[Run]) -> bool:
    """Than the log names, and than in main's runs with those failures."""
    named = sum(outcome not in QUIET_OUTCOMES for outcome in report.results.values())
    counted = report.counts.failed - report.counts.repeated if report.counts else 0
    on_main = (run.counts.failed for run in alike if run.counts)
    return (
        counted > max((named, *on_main))
        or (report.cut_short and not any(run.cut_short for run in alike))
        or _failed_steps(job) > max((1, *(_failed_steps(run.job) for run in alike)))
    )


def _failed_steps(job: Job) -> int:
    return sum(state is JobState.FAILED for _, state in job.steps)
