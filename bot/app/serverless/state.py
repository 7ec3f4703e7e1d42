"""A pass's database: opening it, whatever became of it, and carrying it between runs."""

import asyncio
import sqlite3
import zlib
from base64 import urlsafe_b64encode
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from cryptography.fernet import Fernet, InvalidToken
from sqlalchemy import func, make_url, select

from bot.db.database import Database
from bot.db.migrations import newest_revision
from bot.db.tables import repositories
from bot.errors import InputError
from bot.github import RepoApi, TooLarge, WorkflowRun
from bot.model import Repository
from bot.settings import Settings

ARTIFACT, FILE = "ci-sheriff-state", "ci-sheriff.state"
MAX_BYTES = 1 << 30
# These run main's own copy of the workflow. A pull request's events may run any code.
TRUSTED_EVENTS = frozenset(
    {"issues", "issue_comment", "workflow_run", "status", "workflow_dispatch", "schedule", "push"}
)
MOST_LISTED, MOST_TRIED = 300, 5  # runs; most are skipped, and leave nothing
LOCK_SECONDS = 5
PASS_LOCK = 0x5348_4552_5255_4E  # any number that other users of the database do not pick
OF_A_SERVER = "DATABASE_URL is the database of a GitHub App. Give `run` one of its own."
IN_USE = "another `ci-sheriff run` is using the database in DATABASE_URL"


async def restore(
    api: RepoApi, repository: Repository, workflow: str, settings: Settings, to: Path
) -> str | None:
    """Put the last pass's database there, or say why there is none."""
    runs = [run async for run in _own_runs(api, repository, workflow)]
    # One that was started earlier may have waited, or have been run again.
    runs.sort(key=lambda run: (run.conclusion is None, run.updated_at or 0), reverse=True)
    for run in runs[:MOST_TRIED]:
        named = [each for each in await api.artifacts(run.id) if each.name == ARTIFACT]
        if not named:
            continue
        try:
            if not await api.download_artifact(max(each.id for each in named), to):
                return "The saved state has expired"
            await asyncio.to_thread(_unpack, to, _cipher(settings))
        except (TooLarge, BadZipFile, KeyError, EOFError, zlib.error, InvalidToken):
            await asyncio.to_thread(to.unlink, missing_ok=True)
            return "The saved state is damaged, or was sealed with another Buildkite token"
        return None
    return "No earlier run of this workflow has saved a state"


async def _own_runs(api: RepoApi, repository: Repository, path: str) -> AsyncIterator[WorkflowRun]:
    """Never by an artifact's name, which a fork's run can give to anything."""
    listed, found, own = 0, 0, (path, repository.id, repository.default_branch)
    async for run in api.runs(path.rpartition("/")[2]):
        has_run = run.status == "in_progress" or run.conclusion in ("success", "failure")
        is_own = (run.workflow, run.head_repository_id, run.head_branch) == own
        if has_run and is_own and run.event in TRUSTED_EVENTS:
            found += 1
            yield run
        if (listed := listed + 1) == MOST_LISTED or (listed % 100 == 0 and found > 1):
            return


def _unpack(path: Path, cipher: Fernet | None) -> None:
    with ZipFile(path) as archive:
        if archive.getinfo(FILE).file_size > MAX_BYTES:
            raise TooLarge(MAX_BYTES)
        content = archive.read(FILE)
    path.write_bytes(zlib.decompress(cipher.decrypt(content)) if cipher else content)


def pack(database: Path, settings: Settings, folder: Path) -> None:
    """A fresh copy has no free pages, in which deleted text would linger."""
    copy, cipher = database.with_suffix(".copy"), _cipher(settings)
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM INTO ?", [str(copy)])
    content = copy.read_bytes()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / FILE).write_bytes(cipher.encrypt(zlib.compress(content)) if cipher else content)


def _cipher(settings: Settings) -> Fernet | None:
    """Only with Buildkite's token can it hold more than the repository's readers may see."""
    if settings.buildkite_api_token is None:
        return None
    secret = f"{ARTIFACT} {settings.buildkite_api_token.get_secret_value()}"
    return Fernet(urlsafe_b64encode(sha256(secret.encode()).digest()))


def sqlite_file(database_url: str) -> Path | None:
    return (
        Path(make_url(database_url).database or "") if database_url.startswith("sqlite") else None
    )


def set_aside_if_unusable(path: Path) -> str | None:
    """Why the file cannot be used, if so. It is kept under another name."""
    if not path.is_file() or (problem := _problem(path)) is None:
        return None
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{path}{suffix}")).exists():
            part.replace(f"{path}.unusable{suffix}")
    return problem


def _problem(path: Path) -> str | None:
    try:
        with closing(sqlite3.connect(path)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if "owner" in tables and connection.execute("SELECT 1 FROM owner").fetchone():
                raise InputError(OF_A_SERVER)
            if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                return "The saved state is damaged"
            if "alembic_version" not in tables:
                return None
            query = "SELECT max(version_num) FROM alembic_version"
            is_newer = str(connection.execute(query).fetchone()[0]) > newest_revision()
    except sqlite3.OperationalError as error:  # the file is not at fault
        raise InputError(f"DATABASE_URL: cannot use {path}: {error}") from None
    except sqlite3.DatabaseError:
        return "The saved state is damaged"
    return "The saved state is from a newer ci-sheriff" if is_newer else None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Two passes at once would answer everything twice."""
    try:
        lock = sqlite3.connect(f"{path}.lock", timeout=LOCK_SECONDS)
    except sqlite3.OperationalError as error:
        raise InputError(f"DATABASE_URL: cannot use {path}: {error}") from None
    with closing(lock):
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise InputError(IN_USE) from None
        yield


@asynccontextmanager
async def claimed(db: Database) -> AsyncIterator[None]:
    """Refuses a server's database, and does for PostgreSQL what `locked` does for a file."""
    installed = select(repositories.c.id).where(repositories.c.installation_id != 0).limit(1)
    if await db.read(lambda connection: connection.scalar(installed)):
        raise InputError(OF_A_SERVER)
    with db.engine.connect() as connection:
        if not (db.is_sqlite or connection.scalar(select(func.pg_try_advisory_lock(PASS_LOCK)))):
            raise InputError(IN_USE)
        connection.commit()
        yield
