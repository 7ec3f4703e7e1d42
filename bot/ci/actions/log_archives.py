"""A run's logs in one request, where its legs would cost one each.

The archive has no manifest, and its names may be changed, cut or numbered. So a job's log is taken
from it only when nothing else could be meant. Any other is left to the job's own address.
"""

import asyncio
import re
import shutil
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from cachetools import LRUCache

from bot.ci.actions.jobs import RunJob
from bot.errors import InputError, ServiceError
from bot.github import RepoApi
from bot.github.http import MAX_LOG_BYTES, MIB
from bot.model import COMPLETED_STATES, Job
from bot.parsing.archives import zip_entries
from bot.shares import in_thread

FEWEST_JOBS, LEAST_SHARE = 3, 0.25  # of the run's
MAX_BYTES = 32 * MIB
UNCUT = 80  # characters of a name; GitHub keeps 90

_LEFT_OUT = re.compile(r'[\s_/\\:*?"<>|]')
_WHOLE_LOG = re.compile(r"-?\d+_([^/]+)\.txt")  # a folder holds single steps


class LogArchives:
    def __init__(self, api: RepoApi) -> None:
        self._api, self._lock = api, asyncio.Lock()
        self._fetched: LRUCache[int, bytes] = LRUCache(4)  # by run; empty if it cannot be had

    async def extract(self, run_id: int, jobs: Sequence[RunJob], job: Job, to: Path) -> bool:
        """`jobs` are those of a run that has finished."""
        if (name := _name_in_archive(jobs, job)) is None:
            return False
        async with self._lock:
            if (archive := self._fetched.get(run_id)) is None:
                archive = self._fetched[run_id] = await self._download(run_id, to)
        try:
            return await in_thread(_extract, archive, name, to)
        except InputError:
            return False

    async def _download(self, run_id: int, to: Path) -> bytes:
        try:
            found = await self._api.download_first_logs(run_id, to, limit=MAX_BYTES)
        except ServiceError:
            return b""
        return await in_thread(to.read_bytes) if found else b""


def _name_in_archive(jobs: Sequence[RunJob], job: Job) -> str | None:
    """None too unless enough jobs ended like it, whose logs will be wanted next."""
    first = [each for each in jobs if each.job.attempt == 1]
    alike = sum(each.job.state is job.state for each in first)
    pays = job.state in COMPLETED_STATES and alike >= max(FEWEST_JOBS, LEAST_SHARE * len(first))
    if not pays or len({_plain(each.source.name[:UNCUT]) for each in first}) < len(first):
        return None
    return next((_plain(each.source.name) for each in first if each.job.id == job.id), None)


def _extract(archive: bytes, name: str, to: Path) -> bool:
    def is_its(entry: str) -> bool:
        whole = _WHOLE_LOG.fullmatch(entry)
        return whole is not None and _plain(whole[1]) == name

    found = 0
    with zip_entries(BytesIO(archive), is_its, MAX_LOG_BYTES) as logs, to.open("wb") as target:
        for log in logs:
            shutil.copyfileobj(log, target)
            found += 1
        return found == 1 and target.tell() > 0


def _plain(name: str) -> str:
    return _LEFT_OUT.sub("", name).casefold()
