"""Carries a pass's database from one run of its workflow to the next."""

import asyncio
import sqlite3
import zlib
from base64 import urlsafe_b64encode
from collections.abc import AsyncIterator
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from cryptography.fernet import Fernet, InvalidToken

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


async def restore(
    api: RepoApi, repository: Repository, workflow: str, run_id: int, settings: Settings, to: Path
) -> str | None:
    """Put the last pass's database there, or say why there is none."""
    listed = _own_runs(api, repository, workflow)
    runs = [run async for run in listed if run.id != run_id or run.run_attempt != 1]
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
