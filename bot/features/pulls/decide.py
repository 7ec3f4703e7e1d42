"""Every write that one pull request calls for. No I/O."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from bot.features.pulls.render import note
from bot.features.pulls.snapshot import Snapshot
from bot.features.pulls.verdicts import EXCUSES, Judge, Verdict, Why
from bot.history.model.echoes import may_be_an_echo
from bot.history.model.findings import causes_of_test
from bot.history.model.pull_jobs import PullJob
from bot.model import LogState, Outcome, Report, TestId
from bot.writes.markers import PULL_MARKER
from bot.writes.plan import CommandReply, Plan, PutComment, Write

MAX_TESTS = 50  # of one job, that are compared with main
ASK_AGAIN = timedelta(minutes=2)  # for a log that is not ready


@dataclass(frozen=True, slots=True)
class PullPlan(Plan):
    verdicts: tuple[Verdict, ...] = field(kw_only=True)
    has_note: bool = field(kw_only=True)


def decide(snapshot: Snapshot) -> PullPlan:
    verdicts = tuple(judge_jobs(snapshot))
    excused = any(each.why in EXCUSES for each in verdicts)
    wanted = bool(excused or snapshot.asked or snapshot.thread.marked(PULL_MARKER))
    new = [each for each in snapshot.asked if each not in snapshot.acknowledged]
    writes: list[Write] = [PutComment(note(snapshot, verdicts))] if wanted else []
    writes += [CommandReply(comment_id, "", ("+1",), None) for comment_id in new]
    wake_at = snapshot.now + ASK_AGAIN if LogState.UNREAD in snapshot.logs.values() else None
    return PullPlan(tuple(writes), wake_at, bool(new), verdicts=verdicts, has_note=wanted)


def failed_tests(report: Report) -> list[TestId]:
    return [test for test in report.tests if report.results.get(test) is not Outcome.FLAKY]


def judge_jobs(snapshot: Snapshot) -> Iterator[Verdict]:
    failed = [each for each in snapshot.jobs if each.failed]
    echoes = [each for each in failed if _may_be_an_echo(snapshot.logs.get(each.job.url))]
    explained = {each.build.ref for each in failed if each not in echoes}
    for job in failed:
        report = snapshot.logs.get(job.job.url)
        if not job.build.disclosable:
            yield Verdict(job, Why.PRIVATE)
        elif not isinstance(report, Report):
            yield Verdict(job, Why.UNREAD)
        elif job not in echoes or job.build.ref not in explained:
            yield from _judge(Judge(snapshot, job), job, report)


def _may_be_an_echo(log: Report | LogState | None) -> bool:
    return isinstance(log, Report) and not log.tests and may_be_an_echo(log.causes)


def _judge(judge: Judge, job: PullJob, report: Report) -> Sequence[Verdict]:
    tests = failed_tests(report)
    if not tests:
        return [judge.verdict(None, report.causes)]
    found = [judge.verdict(test, causes_of_test(test, report.causes)) for test in tests[:MAX_TESTS]]
    found += [Verdict(job, Why.UNREAD, test) for test in tests[MAX_TESTS:]]
    if any(each.why not in EXCUSES for each in found):
        return found
    # Main's failures must not hide another step's, or a crash after them.
    used = {id(cause) for each in found for cause in each.causes}
    others = (c for c in report.causes if not (c.tests or c.wrapper or id(c) in used))
    beside = tuple(cause for cause in others if not judge.is_on_main_too(cause))
    return [*found, Verdict(job, Why.BESIDE, None, beside)] if beside else found
