"""What a comment with commands is owed, and how much of it a flood leaves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from bot.features.commands.definitions import Access, Verb
from bot.features.commands.overrides import Overrides, job_key, stands_for
from bot.features.commands.parser import Command
from bot.github.threads import Reaction
from bot.model import TestId

ALLOWANCE_PERIOD = timedelta(hours=1)
# GitHub allows an installation 500 writes in that time, and triage needs most of them.
REPLIES_PER_PERSON = 5  # on one issue
REPLIES_PER_ISSUE = 10
REACTIONS_PER_ISSUE = 60
OUTSIDERS_PER_ISSUE = 20  # comments answered in any way, of people without triage access
OUTSIDERS_PER_REPOSITORY = 60


@dataclass(frozen=True, slots=True)
class Answer:
    """Stored as JSON until it is given, so fields may be added but not changed."""

    comment_id: int
    author: str
    access: Access
    accepted: tuple[Verb, ...] = ()
    advice: tuple[str, ...] = ()  # Markdown, one for each command that failed
    denied: bool = False
    # Nobody had tracked these by hand, so they are mistakes unless the report names them.
    untracked_tests: tuple[TestId, ...] = ()
    untracked_jobs: tuple[str, ...] = ()
    rerun_begun: bool = False
    rerun_result: tuple[bool, str] | None = None  # whether it started, and what to reply
    rerun_times: int = 0  # the N of `rerun N`, unless a `rerun cancel` follows it
    silent: bool = False  # it was answered before the database lost it

    def accepting(self, command: Command, before: Overrides) -> Self:
        tests, jobs = self.untracked_tests, self.untracked_jobs
        if command.verb is Verb.UNTRACK:
            by_hand = [said.value for said in before.tracked_tests]
            tests += tuple(t for t in command.tests if not any(stands_for(t, h) for h in by_hand))
        jobs_by_hand = [job_key(said.value) for said in before.tracked_jobs]
        if command.verb is Verb.UNTRACK_JOB and job_key(command.job) not in jobs_by_hand:
            jobs += (command.job,)
        of_series = command.verb in (Verb.RERUN_TIMES, Verb.RERUN_CANCEL)
        return replace(
            self,
            accepted=(*self.accepted, command.verb),
            untracked_tests=tests,
            untracked_jobs=jobs,
            rerun_times=command.number if of_series else self.rerun_times,
        )


@dataclass(frozen=True, slots=True)
class Given:
    """An answer of the last hour."""

    number: int
    author: str
    access: Access
    replied: bool


def may_react(answer: Answer, number: int, recent: Sequence[Given]) -> bool:
    """Outsiders have an allowance of their own, so they cannot use up the maintainers'."""
    peers = _peers(answer, recent)
    here = sum(given.number == number for given in peers)
    if answer.access >= Access.TRIAGE:
        return here < REACTIONS_PER_ISSUE
    return here < OUTSIDERS_PER_ISSUE and len(peers) < OUTSIDERS_PER_REPOSITORY


def may_run(answer: Answer, number: int, recent: Sequence[Given]) -> bool:
    """A command that runs may cost an edit, so outsiders' stop with their allowance."""
    return answer.access >= Access.TRIAGE or may_react(answer, number, recent)


def may_reply(answer: Answer, number: int, recent: Sequence[Given]) -> bool:
    here = [given for given in recent if given.number == number and given.replied]
    own = sum(given.author == answer.author for given in here)
    return may_react(answer, number, recent) and (
        own < REPLIES_PER_PERSON and len(here) < REPLIES_PER_ISSUE
    )


def reactions(*, succeeded: bool, denied: bool, unexplained: bool) -> list[Reaction]:
    """`unexplained`: a command failed, and the reply that would say why is over the cap."""
    due: dict[Reaction, bool] = {"+1": succeeded, "-1": denied, "confused": unexplained}
    return [reaction for reaction, applies in due.items() if applies]


def _peers(answer: Answer, recent: Sequence[Given]) -> list[Given]:
    insider = answer.access >= Access.TRIAGE
    return [given for given in recent if (given.access >= Access.TRIAGE) == insider]
