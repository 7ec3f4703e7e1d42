"""Asks GitHub who may give a command, and whether what it names exists."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

import structlog

from bot.context.repo import RepoContext
from bot.errors import MissingPermission, ServiceError
from bot.features.commands import issue_links
from bot.features.commands.batch import DuplicateMark
from bot.features.commands.definitions import Access, Verb, usage
from bot.features.commands.parser import Command, Mistake
from bot.github import Role
from bot.github.threads import Comment, Issue

log = structlog.get_logger()

# GitHub ignores a reason that comes without a change of state.
_ALREADY_CLOSED = (
    "This issue was already closed, so the reason that GitHub shows stays as it is. "
    "To change that too, reopen the issue and repeat the command."
)


@dataclass(slots=True)
class Checked:
    """A new comment, with the commands in it that its author may give."""

    comment: Comment
    access: Access = Access.NONE
    steps: list[Command | Mistake] = field(default_factory=list)
    denied: bool = False
    issue_ids: dict[int, int] = field(default_factory=dict)  # by number, for `duplicate`
    reopened: list[DuplicateMark] = field(default_factory=list)  # other issues' marks
    replayed: bool = False
    last_event: int | None = None  # the last before it, if it is replayed
    listed_as: str | None = None  # its line, if it comes from the bot's list of overrides
    started: tuple[Command | Mistake, ...] = ()  # a replayed comment's bisect or series of runs
    resumed: tuple[Command, ...] = ()  # of those, what is to go on


class Checker:
    """For one look at one issue. Access is asked afresh each time, so a change counts at once."""

    def __init__(self, repo: RepoContext, issue: Issue) -> None:
        self._repo = repo
        self._issue = issue
        self._access: dict[str, Access] = {}

    async def check(
        self, comment: Comment, steps: Sequence[Command | Mistake], *, replayed: bool = False
    ) -> Checked:
        repo, checked = self._repo, Checked(comment, replayed=replayed)
        if not steps or comment.author is None:
            return checked
        checked.access = await self._access_of(comment.author)
        for step in steps:
            if step.access > checked.access:
                checked.denied = True
            elif isinstance(step, Command) and (fault := await self._fault(step, checked)):
                lead = usage(step.verb, repo.rules.commands.prefix)
                checked.steps.append(Mistake(f"{lead}: {fault}"))
            else:
                checked.steps.append(step)
                if isinstance(step, Command) and self._is_too_late(step):
                    checked.steps.append(Mistake(_ALREADY_CLOSED))
        return checked

    async def accept(self, comment: Comment, steps: Sequence[Command | Mistake]) -> Checked:
        """Replay what is known to have run."""
        checked = Checked(comment, replayed=True)
        for step in steps:
            if isinstance(step, Command) and (
                step.verb is not Verb.DUPLICATE or not await self._issue_fault(step, checked)
            ):
                checked.steps.append(step)
        return checked

    def _is_too_late(self, command: Command) -> bool:
        return command.verb is Verb.DUPLICATE and not self._issue.is_open

    async def _access_of(self, login: str) -> Access:
        if login not in self._access:
            role = await self._role(login)
            is_author = login.casefold() == (self._issue.author or "").casefold()
            if role >= Role.TRIAGE:
                self._access[login] = Access.WRITE if role >= Role.WRITE else Access.TRIAGE
            else:
                self._access[login] = Access.AUTHOR if is_author else Access.NONE
        return self._access[login]

    async def _role(self, login: str) -> Role:
        try:
            return await self._repo.api.role(login)
        except ServiceError as error:
            if error.status not in (403, 422):
                raise
            log.warning("cannot read a commenter's role", login=login, error=str(error))
            return Role.NONE

    async def _fault(self, command: Command, checked: Checked) -> str | None:
        match command.verb:
            case Verb.DUPLICATE | Verb.NOT_DUPLICATE:
                return await self._issue_fault(command, checked)
            case Verb.SUSPECT | Verb.FIXED_BY:
                return await self._pull_fault(command)
        return None

    async def _issue_fault(self, command: Command, checked: Checked) -> str | None:
        name = f"`#{command.number}`"  # in code, so that no backlink lands there
        if command.number == self._issue.number:
            return f"{name} is this issue. Name the other one."
        other = await self._repo.api.issue(command.number)
        if other is None:
            return f"there is no issue {name} in this repository."
        if other.is_pull:
            return f"{name} is a pull request, not an issue."
        if command.verb is Verb.NOT_DUPLICATE:
            return None
        checked.issue_ids[other.number] = other.id
        marks = await self._repo.db.read(issue_links.chain, self._repo.ref.id, other.number)
        is_duplicate = not other.is_open and other.state_reason == "duplicate"
        if is_duplicate and not (marks or checked.replayed):
            return f"{name} is itself closed as a duplicate. Name its original."
        # The webhook for a reopening may still be on its way.
        for mark in marks:
            if await self._is_undone(mark):
                checked.reopened.append(mark)
        if checked.replayed or not self._issue.is_open:
            return None
        onward = takewhile(lambda mark: mark not in checked.reopened, marks)
        return await self._closed_fault([other.number, *(mark.original for mark in onward)])

    async def _closed_fault(self, chain: Sequence[int]) -> str | None:
        """The last of a chain of duplicates must be open, or nothing tracks the failure."""
        last = None if self._issue.number in chain else await self._repo.api.issue(chain[-1])
        if last is None or last.is_open:
            return None
        via = f"`#{chain[0]}` is a duplicate of `#{last.number}`, and " if len(chain) > 1 else ""
        return (
            f"{via}`#{last.number}` is closed, so no open issue would track this failure. "
            "Reopen it first, or keep this one open."
        )

    async def _is_undone(self, mark: DuplicateMark) -> bool:
        if mark.number == self._issue.number:
            return False
        if await self._repo.api.issue(mark.number) is None:
            return True
        return mark.given.reopened_since(await self._repo.api.events(mark.number))

    async def _pull_fault(self, command: Command) -> str | None:
        name = f"`#{command.number}`"
        try:
            pull = await self._repo.api.pull(command.number)
        except MissingPermission as error:
            return f"the App needs the `{error.permission}` permission to look up {name}."
        if pull is None:
            return f"{name} is not a pull request in this repository."
        if command.verb is Verb.FIXED_BY and pull.state == "closed" and not pull.merged:
            return f"{name} was closed without being merged, so no commit will contain it."
        return None
