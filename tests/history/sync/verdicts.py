"""Shorthands for the tests of what a close rests on."""

from datetime import timedelta

from bot.features.issues.verdict.case import Case
from bot.features.issues.verdict.judge import judge
from bot.model import Targets
from bot.sandbox import Result, passed

RUNNING = Result("running")


def passes(verdict):
    return min(len(each.passes) for each in verdict.progress)


def marks(verdict):
    (row,) = verdict.progress
    return [seen.mark for seen in row.series.observations]


async def job_verdict(main, job="unit"):
    """As before a close. It was reported as main's first build began."""
    history, now = await main.load(jobs=[job], confirm=True), main.services.now()
    began = min((run.build.created_at for run in history.runs), default=now) - timedelta(seconds=1)
    return judge(Case(Targets(jobs=(job,)), history, began), main.services.rules.close, now)


def chatter(repo, runs=110):
    """Runs that comments start. They carry main's name and its newest commit."""
    for _ in range(runs):
        repo.run({"reply": passed()}, workflow="Bot", event="issue_comment")
    repo.hub.clock.advance(timedelta(minutes=5))
    repo.run({"reply": passed()}, workflow="Bot", event="issue_comment")


def requests(ci, ending):
    return [call for call in ci.calls() if call.path.endswith(ending)]
