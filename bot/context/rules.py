"""The rules in force for a repository."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta

from cachetools import LRUCache
from sqlalchemy import Connection, update

from bot.context.services import Services
from bot.db.schema import insert_new, lookup
from bot.db.tables import rules_files
from bot.errors import MissingPermission, RetryLater, ServiceError
from bot.github import RepoApi
from bot.model import RepoRef
from bot.queue import tasks
from bot.rules import REPOSITORY_FILE, Rules, RulesError, lay_over
from bot.rules.document import MAX_BYTES, TOO_LARGE
from bot.shares import in_thread

# A push is noticed at once. This is for the push whose webhook never came.
_RECHECK_AFTER = timedelta(minutes=10)

# By the base's identity and the file. An entry holds its base, so the identity is not used again.
_laid: LRUCache[tuple[int, bytes], tuple[Rules, Rules | tuple[str, ...]]] = LRUCache(256)


@dataclass(frozen=True, slots=True)
class RulesFile:
    version: int = 0  # rises with every change to the row; 0 when there is none
    content: bytes | None = None  # None: there is no file, or it is unreadable
    unreadable: str | None = None  # why
    last_good: bytes | None = None
    checked_at: datetime | None = None  # None: a push may have changed it
    announced: bool = True  # the open issues have been woken since it changed


@dataclass(frozen=True, slots=True)
class RepositoryRules:
    rules: Rules
    problems: tuple[str, ...] = ()  # plain text: "file:line: what is wrong. The likely fix."
    trusted: bool = True  # False: the file is broken and never was good, so close nothing


async def rules_for(services: Services, ref: RepoRef, api: RepoApi) -> RepositoryRules:
    file, changed = await current_file(services, ref, api)
    if changed:
        await services.queue.put(tasks.reload_rules(ref))
    return await in_force(services.rules, file)


async def current_file(services: Services, ref: RepoRef, api: RepoApi) -> tuple[RulesFile, bool]:
    """The stored file, read anew if it is due, and whether that read found a change."""
    for _ in range(5):
        old = await services.db.read(load, ref.id)
        if old.checked_at and services.now() - old.checked_at < _RECHECK_AFTER:
            return old, False
        try:
            new = await _read(services, api, old)
        except ServiceError:
            if old.checked_at is None:  # nothing is known, or what is known is out of date
                raise
            return old, False
        changed = (old.content, old.unreadable) != (new.content, new.unreadable) and old.version > 0
        new = replace(new, announced=old.announced and not changed)
        if await services.db.run(save, ref.id, new):
            return replace(new, version=new.version + 1), changed
    raise RetryLater("the rules file keeps changing", 1)


async def _read(services: Services, api: RepoApi, old: RulesFile) -> RulesFile:
    read = replace(old, checked_at=services.now(), content=None, unreadable=None)
    try:
        content = await api.file(REPOSITORY_FILE, limit=MAX_BYTES)
    except MissingPermission as error:
        reason = f"cannot be read. Grant the App or token the {error.permission} permission."
        return replace(read, unreadable=reason)
    except ServiceError as error:
        if error.status == 413:
            return replace(read, unreadable=TOO_LARGE)
        if error.status == 403:
            return replace(read, unreadable="GitHub refuses to show it. Check the App's access.")
        raise
    if content is None or isinstance(await _lay(services.rules, content), Rules):
        return replace(read, content=content, last_good=content)
    return replace(read, content=content)


async def in_force(base: Rules, file: RulesFile) -> RepositoryRules:
    problems: tuple[str, ...] = (f"{REPOSITORY_FILE}: {file.unreadable}",)
    if file.unreadable is None:
        laid = base if file.content is None else await _lay(base, file.content)
        if isinstance(laid, Rules):
            return RepositoryRules(laid)
        problems = laid
    # What was good once may no longer fit the operator's rules, or this version.
    good = None if file.last_good is None else await _lay(base, file.last_good)
    if isinstance(good, Rules):
        return RepositoryRules(good, problems)
    return RepositoryRules(base, problems, trusted=False)


async def _lay(base: Rules, content: bytes) -> Rules | tuple[str, ...]:
    key = (id(base), content)
    if key not in _laid:
        try:
            rules = await in_thread(lay_over, base, content, REPOSITORY_FILE, operator=False)
            _laid[key] = base, rules
        except RulesError as error:
            _laid[key] = base, error.lines
    return _laid[key][1]


def load(connection: Connection, repo_id: int) -> RulesFile:
    row = lookup(connection, rules_files, repo_id=repo_id).first()
    return RulesFile(*row[1:]) if row else RulesFile()


def save(connection: Connection, repo_id: int, file: RulesFile) -> bool:
    """False if the row changed since `file.version` was loaded, so that a slow read cannot win."""
    values = asdict(file) | {"version": file.version + 1}
    if file.version == 0:
        return insert_new(connection, rules_files, values | {"repo_id": repo_id})
    row = update(rules_files).filter_by(repo_id=repo_id, version=file.version)
    return connection.execute(row.values(values)).rowcount > 0


def expire(connection: Connection, repo_id: int) -> None:
    """Make every process read the file again before it next uses the rules."""
    row = update(rules_files).filter_by(repo_id=repo_id)
    connection.execute(row.values(checked_at=None, version=rules_files.c.version + 1))


def confirm(connection: Connection, repo_id: int, now: datetime) -> None:
    """Main has not moved since the file was read."""
    row = update(rules_files).filter_by(repo_id=repo_id).where(rules_files.c.unreadable.is_(None))
    connection.execute(row.where(rules_files.c.checked_at.is_not(None)).values(checked_at=now))
