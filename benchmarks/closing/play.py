"""Plays a history to the bot's pure core: parsing, the model of main, and `assess`."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from benchmarks.in_memory import Commit, JobRun, history_of
from bot.ci.actions.shards import find_shards
from bot.features.commands.batch import CommandBatch, with_labels
from bot.features.issues.assess import assess
from bot.features.issues.decide import decide
from bot.features.issues.evidence import weigh
from bot.features.issues.lifecycle import observe
from bot.features.issues.snapshot import Facts, Reported, Snapshot
from bot.github.threads import Issue, IssueEvent, Thread
from bot.history.sync.assertions import locate_assertions
from bot.model import (
    ActionsLink,
    Build,
    BuildRef,
    Job,
    JobKey,
    JobState,
    LinkedLog,
    LogState,
    Project,
    Repository,
    Trigger,
)
from bot.parsing.issue import parse_issue
from bot.parsing.job_files import add_junit
from bot.parsing.logs import parse_utf8
from bot.rules import default_rules
from bot.writes.plan import PutComment, Transition

from .model import JOB_URL, REPOSITORY

SERVER = "http://127.0.0.1"
LINK = f"{SERVER}/{REPOSITORY}/actions/runs/1/job/1"
RULES = default_rules()
PROJECT = Project(frozenset({"shop"}), REPOSITORY, SERVER)
HOME = Repository(1, REPOSITORY, "main", False, f"{SERVER}/{REPOSITORY}")
STATES = {
    "success": JobState.PASSED,
    "failure": JobState.FAILED,
    "cancelled": JobState.CANCELLED,
    "skipped": JobState.NOT_RUN,
}
TRIGGERS = {"schedule": Trigger.SCHEDULE, "workflow_dispatch": Trigger.MANUAL}


@dataclass
class Played:
    """What became of the issue."""

    closes: list[datetime] = field(default_factory=list)  # by the bot
    closed_by_fix: datetime | None = None  # by GitHub, for "Fixes #N"
    reopenings: list[datetime] = field(default_factory=list)
    comment: str = ""  # at the moment that was asked for, if it was still open


def timed_out(job):
    return any("exceeded the maximum execution time" in each for each in job.annotations)


def timeline(history):
    """Each commit, build and the report, at the time that the bot can know of it."""
    on_main = {commit.sha for commit in history.commits}
    events = [(commit.time, 0, commit) for commit in history.commits]
    events += [
        (max(build.finished, build.commit.time), 1, build)
        for build in history.builds
        if build.commit.sha in on_main
    ]
    return sorted([*events, (history.report.time, 2, history.report)], key=lambda each: each[:2])


def play(history, comment_at=None):
    player = _Player(history)
    moments = [(history.end, 4, None)] + [(comment_at, 3, None)] * bool(comment_at)
    for now, kind, event in sorted(timeline(history) + moments, key=lambda each: each[:2]):
        while player.wake_at and player.wake_at < now:
            player.look(player.wake_at)
        if kind == 0:
            player.land(event)
        elif kind == 1:
            player.build(event)
        elif kind == 2:
            player.report(event)
        if player.thread and kind in (1, 2):
            player.look(now)
        elif player.thread and kind == 3 and player.thread.issue.is_open:
            plan = decide(Snapshot(player.facts(now)))
            player.played.comment = next(w.text for w in plan.writes if isinstance(w, PutComment))
    return player.played


class _Player:
    def __init__(self, history):
        self.history, self.played = history, Played()
        self.commits, self.runs = {}, {}
        self.thread = self.reading = self.stored = self.wake_at = None

    @property
    def head(self):
        return next(reversed(self.commits.values()))

    def land(self, commit):
        tree = frozenset(commit.files.items())
        own = Commit(len(self.commits) + 1, commit.time, tree, commit.title, commit.renames)
        self.commits[commit.sha] = own
        if commit.closes_issue and self.thread and self.thread.issue.is_open:
            self.played.closed_by_fix = at = commit.time
            event = IssueEvent(event="closed", created_at=at, actor="author", commit_id=own.sha)
            closed = self.thread.changed(state="closed", state_reason="completed", closed_at=at)
            self.thread = replace(closed, events=(*closed.events, event))
            self.look(at)

    def build(self, build):
        number, commit = self.history.builds.index(build), self.commits[build.commit.sha]
        branch = "gh-readonly-queue/main/pr-1" if build.trigger == "merge_group" else "main"
        ref, trigger = (
            BuildRef("actions", build.workflow_path, number),
            TRIGGERS.get(build.trigger, Trigger.PUSH),
        )
        own = Build(ref, commit.sha, branch, trigger, SERVER, build.started, True)
        shards = _shards(tuple(job.name for job in build.jobs))
        for index, job in enumerate(build.jobs):
            shard, state = shards[job.name], STATES[job.conclusion]
            steps = tuple((step.name, STATES[step.conclusion]) for step in job.steps)
            key, ident = JobKey(build.workflow_path, shard.name), f"{number}.{index}"
            ran = Job(
                ident,
                key,
                state,
                f"{SERVER}/{ident}",
                1,
                shard.index,
                shard.total,
                build.finished,
                steps=steps,
            )
            ran = ran.ended_as(JobState.FAILED) if timed_out(job) else ran
            report = None
            if job.log:
                report = _read(job.log, job.junit, state is JobState.PASSED)
                if report.causes:
                    report = replace(report, causes=_locate(report.causes, commit.tree, True))
            self.runs[number, index] = JobRun(commit, own, ran, report)

    def report(self, report):
        body = report.body.replace(JOB_URL, LINK)
        issue = Issue(
            id=1,
            number=1,
            title=report.title,
            body=body,
            labels=list(report.labels),
            created_at=report.time,
        )
        self.thread, linked = Thread(issue, login="ci-sheriff[bot]"), ()
        text = _parse(report.title, body)
        if run := self.runs.get(report.link):
            link = next(each for each in text.links if isinstance(each, ActionsLink))
            linked = (LinkedLog(link, LogState.READ, run.report, run.build, run.job),)
        evidence = weigh(text, text, linked)
        causes = _locate(evidence.report.causes, self.head.tree, False)
        evidence = replace(evidence, report=replace(evidence.report, causes=causes))
        self.reading = Reported(evidence, linked)

    def facts(self, now):
        thread, reading, commits = self.thread, self.reading, list(self.commits.values())
        return Facts(
            now,
            HOME,
            RULES,
            thread,
            reading,
            observe(thread, self.stored, reading.evidence.report, now, self.head.sha),
            with_labels(CommandBatch(), None, None, thread, RULES.labels),
            history_of(commits, self.runs.values(), reading.evidence.targets, reading.linked),
            self.stored,
            {commit.sha: commit.position for commit in commits},
            self.head.sha,
        )

    def look(self, now):
        facts = self.facts(now)
        triage = assess(Snapshot(facts))
        if triage.transition:
            closing = triage.transition is Transition.CLOSE
            (self.played.closes if closing else self.played.reopenings).append(now)
            facts = facts.after(triage.transition, triage.verdict.closing_commit)
        self.thread, self.stored = facts.thread, facts.record
        quiet = (row.quiet_at for row in triage.verdict.progress if row.quiet_at)
        self.wake_at = min((at for at in quiet if at > now), default=None)


_shards = lru_cache(find_shards)


@lru_cache(maxsize=20_000)
def _parse(title, body):
    return replace(parse_issue(title, body, RULES, PROJECT), results={})


@lru_cache(maxsize=20_000)
def _read(log, junit, green):
    """As `history/sync/logs.py` does, which turns to JUnit files only when the log falls short."""
    report = parse_utf8(["".join(log).encode()], RULES, PROJECT)
    enough = report.names_passes and report.results and (green or (report.tests and report.causes))
    if enough or not junit:
        return report
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.xml") for number in range(len(junit))]
        for path, (_, text) in zip(paths, junit, strict=True):
            path.write_text(text)
        return add_junit(report, paths, RULES, PROJECT, green=green, whole=True)


@lru_cache(maxsize=20_000)
def _locate(causes, tree, ran_there):
    """The bot's own look-up, on a repository that answers at once."""
    files = dict(tree)

    async def nothing(*_):
        return None

    async def paths(_):
        return files

    async def file(path, _):
        return files[path].encode() if path in files else None

    repo = SimpleNamespace(
        cached=nothing, cache=nothing, api=SimpleNamespace(tree=paths, file=file)
    )
    try:
        locate_assertions(repo, causes, "", ran_there=ran_there).send(None)
    except StopIteration as done:
        return done.value
    raise AssertionError("it waited for something")
