"""What commands call for besides a change of state: jobs, labels, reactions and replies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.errors import RetryLater
from bot.features.commands.answers import Answer, Given, may_react, may_reply, reactions
from bot.features.commands.batch import CommandBatch
from bot.features.commands.definitions import Verb
from bot.features.commands.overrides import Overrides, job_key, stands_for
from bot.features.commands.rerun import UNSURE, rerun_reply, runs_to_repeat
from bot.features.commands.rerun_series import RerunState
from bot.github.threads import Thread
from bot.history.model.job_names import matching_jobs
from bot.markdown import escape
from bot.model import History, JobState, Targets, TestId
from bot.rules import Rules
from bot.writes.markers import reply_marker
from bot.writes.plan import (
    CommandReply,
    Ingest,
    LabelChange,
    Plan,
    Save,
    StartJob,
    StartResult,
    Wake,
    Write,
)

MAX_ADVICE = 5  # lines in one reply


@dataclass(frozen=True, slots=True)
class Answered:
    comment_id: int
    at: datetime | None = None  # None: the bot wrote nothing
    replied: bool = False


@dataclass(frozen=True, slots=True)
class Woken:
    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Idle:
    """`untrack`s that free nothing. They are mistakes, and show once the issue has been read."""

    tests: Mapping[TestId, str] = field(default_factory=dict)  # each with its advice
    jobs: tuple[str, ...] = ()

    def withdrawn_from(self, said: Overrides) -> Overrides:
        return replace(
            said,
            untracked_tests=tuple(s for s in said.untracked_tests if s.value not in self.tests),
            untracked_jobs=tuple(s for s in said.untracked_jobs if s.value not in self.jobs),
        )


# `Targets` are what a duplicate hands over.
CommandRecord = Answer | Answered | Woken | Idle | RerunState | Targets


def find_idle(batch: CommandBatch, reported: Targets, history: History) -> Idle:
    """`reported` is what the issue itself names."""
    if not (batch.owed and history.complete):  # a log that is yet to be read may name them
        return Idle()
    known = replace(batch.overrides, untracked_tests=(), untracked_jobs=()).targets(reported)
    left = batch.overrides.targets(reported)
    tests = (test for answer in batch.owed for test in answer.untracked_tests)
    jobs = (job for answer in batch.owed for job in answer.untracked_jobs)
    return Idle(
        {test: why for test in tests if (why := _test_advice(test, known, left))},
        tuple(job for job in jobs if not _is_waited_for(job, known, history)),
    )


def plan_reruns(
    batch: CommandBatch,
    history: History,
    started: Mapping[str, StartResult],
    rules: Rules,
    now: datetime,
) -> tuple[Plan, CommandBatch]:
    """The batch that comes back has the replies, and lacks the answers that must wait."""
    asking = [a for a in batch.owed if Verb.RERUN in a.accepted and not a.rerun_begun]
    runs = runs_to_repeat(history) if asking else []
    idle = [run for run in runs if run.job.state is not JobState.RUNNING]
    if starts := [StartJob(run.build, run.job) for run in idle if run.job.id not in started]:
        # A CI job costs money, so after a crash it is better to ask than to start it twice.
        return Plan((*(Save(replace(a, rerun_begun=True)) for a in asking), *starts)), batch
    waits = [result for run in idle if isinstance(result := started[run.job.id], RetryLater)]
    if waits and len(waits) == len(runs):
        plan = Plan(tuple(map(Save, asking)), now + timedelta(seconds=waits[0].seconds))
        return plan, replace(batch, owed=tuple(a for a in batch.owed if a not in asking))
    done = {
        answer: replace(
            answer,
            rerun_begun=True,
            rerun_result=rerun_reply(runs, started, rules.commands.prefix, again=place > 0),
        )
        for place, answer in enumerate(asking)
    }
    running = {run.build.ref: None for run in idle if isinstance(started[run.job.id], str)}
    plan = Plan((*map(Save, done.values()), *map(Ingest, running)))
    return plan, replace(batch, owed=tuple(done.get(answer, answer) for answer in batch.owed))


def tell_other_issues(batch: CommandBatch, reported: Targets) -> Iterator[Write]:
    to_wake, own = batch.to_wake, batch.own_targets(reported)
    if batch.marks and batch.marks[0].targets != own:
        yield Save(own, observed=True)
        to_wake = tuple(sorted({*to_wake, *(mark.original for mark in batch.marks)}))
    if to_wake:
        yield from (Wake(to_wake), Save(Woken(to_wake), observed=True))


def plan_answers(
    batch: CommandBatch,
    thread: Thread,
    idle: Idle,
    texts: Mapping[Verb, str],
    taken_up: Sequence[Mapping[int, tuple[bool, str]]],
    now: datetime,
) -> Iterator[Write]:
    """Other features say by comment whether they took its request up, and what to reply."""
    number, recent = thread.issue.number, list(batch.recent)
    if batch.labels != LabelChange():
        yield batch.labels
    if idle != Idle():
        yield Save(idle)
    for answer in batch.owed:
        if answer.silent:
            yield Save(Answered(answer.comment_id))
            continue
        others = [each[answer.comment_id] for each in taken_up if answer.comment_id in each]
        succeeded, text = _response(answer, idle, texts, others)
        replied = bool(thread.marked(reply_marker(answer.comment_id))) or (
            bool(text) and may_reply(answer, number, recent)
        )
        due = reactions(
            succeeded=succeeded, denied=answer.denied, unexplained=bool(text) and not replied
        )
        reacting = may_react(answer, number, recent)
        if reacting or replied:
            recent.append(Given(number, answer.author, answer.access, replied))
        record = Answered(answer.comment_id, now if reacting or replied else None, replied)
        yield CommandReply(
            answer.comment_id, text if replied else "", tuple(due) if reacting else (), record
        )


def _response(
    answer: Answer, idle: Idle, texts: Mapping[Verb, str], others: Sequence[tuple[bool, str]]
) -> tuple[bool, str]:
    """Whether any of its commands succeeded, and the reply."""
    tests = [idle.tests[test] for test in answer.untracked_tests if test in idle.tests]
    jobs = [job for job in answer.untracked_jobs if job in idle.jobs]
    parts = [(False, advice) for advice in tests[:1]]
    parts += [
        (False, f"{escape.code(job, 200)} is not among the tracked jobs.") for job in jobs[:1]
    ]
    if Verb.RERUN in answer.accepted:
        parts.append(answer.rerun_result or (False, UNSURE))
    parts += others
    parts += [(True, text) for verb, text in texts.items() if verb in answer.accepted]
    failures = [text for succeeded, text in parts if not succeeded]
    advice = list(dict.fromkeys((*answer.advice, *failures)))[:MAX_ADVICE]
    reply = "\n\n".join(filter(None, (*advice, *(text for succeeded, text in parts if succeeded))))
    return len(set(answer.accepted)) > len(failures), reply


def _test_advice(test: TestId, known: Targets, left: Targets) -> str | None:
    if wider := next((t for t in left.tests if t.covers(test) and not test.covers(t)), None):
        return f"{escape.code(wider.id, 200)} is tracked as a whole. Untrack that instead."
    if not any(stands_for(test, each) for each in known.tests):
        return f"{escape.code(test.id, 200)} is not among the tracked tests."
    return None


def _is_waited_for(job: str, known: Targets, history: History) -> bool:
    names = (*known.jobs, *known.seen_in, *(name for _, name in known.needed_in))
    named = job_key(job) in map(job_key, names)
    running = {run.job.key for run in history.runs} | history.home_jobs
    return named or bool(matching_jobs(job, running))
