"""Carries out the writes that make or rewrite whole issues."""

from collections.abc import Callable, Iterable

import structlog
from sqlalchemy import Connection

from bot.context.repo import RepoContext
from bot.errors import ServiceError, may_pass
from bot.queue import tasks
from bot.writes.executor import CHANGES, Outdated, Writer
from bot.writes.labels import add_labels, create_missing
from bot.writes.plan import EditIssue, FileIssue, Record, Save

# Takes the repository's id. False: the plan is out of date.
Store = Callable[[Connection, int, Record], bool]

log = structlog.get_logger()


class Filer(Writer):
    def __init__(self, repo: RepoContext, store: Store) -> None:
        super().__init__(repo)
        self._store = store

    async def execute(self, writes: Iterable[FileIssue | EditIssue | Save]) -> None:
        for write in writes:
            match write:
                case FileIssue() if self._allows(f"file the issue {write.title}", text=write.body):
                    await self._file(write)
                case EditIssue():
                    await self._edit(write)
                case Save(record):
                    await self._save(record)

    async def _file(self, write: FileIssue) -> None:
        repo = self._repo
        (label,) = await create_missing(repo, [write.label])
        await repo.services.pacer.require_room(repo.ref.installation_id, 1)
        await self._save(write.intent)
        try:
            issue = await repo.api.create_issue(write.title, write.body, label)
        except ServiceError as error:
            if may_pass(error):
                raise
            log.warning("GitHub refused an issue; are issues turned off?", error=str(error))
            await self._save(write.record(None))
            return
        if not issue.has_label(label):
            await add_labels(repo, issue.number, [label])
        await repo.queue.put(tasks.reconcile_issue(repo.ref, issue.number))  # no webhook will
        await self._save(write.record(issue.number))
        log.info("filed an issue", issue=issue.number)

    async def _edit(self, write: EditIssue) -> None:
        api, transition = self._repo.api, write.transition
        if self._allows(f"edit #{write.number}", text=write.body):
            await api.edit_issue(write.number, write.body)
        if transition and self._allows(CHANGES[transition]):
            await api.set_state(write.number, transition.reason)

    async def _save(self, record: Record) -> None:
        if not await self._repo.db.run(self._store, self._repo.ref.id, record):
            raise Outdated
