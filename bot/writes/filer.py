"""Carries out the writes that make or rewrite whole issues."""

from collections.abc import Callable, Iterable
from datetime import datetime

import structlog
from sqlalchemy import Connection

from bot.context.repo import RepoContext
from bot.errors import ServiceError, may_pass
from bot.queue import tasks
from bot.writes.executor import CHANGES, Outdated, Writer
from bot.writes.labels import add_labels, create_missing
from bot.writes.plan import EditIssue, FileIssue, FinishIssue, Record, Save

# Takes the repository's id and the time. False: the plan is out of date.
Store = Callable[[Connection, int, Record, datetime], bool]

log = structlog.get_logger()


class Filer(Writer):
    def __init__(self, repo: RepoContext, store: Store) -> None:
        super().__init__(repo)
        self._store = store

    async def execute(self, writes: Iterable[FileIssue | FinishIssue | EditIssue | Save]) -> None:
        """After an issue that GitHub refuses, the rest is left undone."""
        for write in writes:
            match write:
                case FileIssue() if self._allows(f"file the issue {write.title}", text=write.body):
                    if not await self._file(write):
                        return
                case FinishIssue():
                    await self._finish(write)
                case EditIssue():
                    await self._edit(write)
                case Save(record):
                    await self._save(record)

    async def _file(self, write: FileIssue) -> bool:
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
            return False
        missing = None if issue.has_label(label) else label
        await self._finish(FinishIssue(issue.number, missing, write.record(issue.number)))
        log.info("filed an issue", issue=issue.number)
        return True

    async def _finish(self, write: FinishIssue) -> None:
        repo, label = self._repo, write.missing_label
        if label and self._allows(f"add the label {label} to #{write.number}"):
            await add_labels(repo, write.number, [label])
        await repo.queue.put(tasks.reconcile_issue(repo.ref, write.number))  # no webhook will
        await self._save(write.record)

    async def _edit(self, write: EditIssue) -> None:
        api, transition = self._repo.api, write.transition
        if self._allows(f"edit #{write.number}", text=write.body):
            await api.edit_issue(write.number, write.body)
        if transition and self._allows(CHANGES[transition]):
            await api.set_state(write.number, transition.reason)

    async def _save(self, record: Record) -> None:
        if not await self._repo.db.run(self._store, self._repo.ref.id, record, self._repo.now()):
            raise Outdated
