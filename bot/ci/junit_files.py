"""Downloads a job's artifacts and finds the JUnit files in them."""

import re
import shutil
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.ci.provider import JUnitFiles
from bot.errors import InputError
from bot.github.actions import MAX_ARTIFACT_BYTES
from bot.github.http import MIB, TooLarge
from bot.parsing.archives import ending, is_zip, zip_entries
from bot.shares import in_thread

MAX_ARTIFACTS = 20  # per job; each costs a request
MAX_UNPACKED_BYTES = 512 * MIB  # per job

_HEAD_BYTES = 8192  # room for a declaration, a stylesheet and a licence comment
_HINT = re.compile(r"junit|xunit|test|result|report|surefire|spec|\.xml$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    size: int
    download: Callable[[Path], Awaitable[bool]]  # False: it has expired


def may_hold_junit(name: str) -> bool:
    return _HINT.search(name) is not None


async def collect_junit(uploads: Sequence[Upload], into: Path) -> JUnitFiles:
    """An artifact gives all its JUnit files or none. A service's trouble raises."""
    paths: list[Path] = []
    problem = None
    if len(uploads) > MAX_ARTIFACTS:
        problem = f"the job has more than {MAX_ARTIFACTS} artifacts"
    for index, upload in enumerate(uploads[:MAX_ARTIFACTS]):
        path = into / f"artifact-{index}"
        try:
            if upload.size > MAX_ARTIFACT_BYTES:
                raise TooLarge(MAX_ARTIFACT_BYTES)
            if not await upload.download(path):
                raise InputError("it has expired")
            paths += await in_thread(_unpack, path, paths)
        except (TooLarge, InputError) as error:
            problem = f"the artifact {upload.name!r}: {error}"
    return JUnitFiles(paths, problem)


def _unpack(artifact: Path, earlier: Sequence[Path]) -> list[Path]:
    room = MAX_UNPACKED_BYTES - sum(path.stat().st_size for path in earlier)
    try:
        if is_zip(artifact):
            return _unzip(artifact, room)
        with artifact.open("rb") as file:
            if not _is_junit(file.read(_HEAD_BYTES)):
                return []
        if artifact.stat().st_size > room:
            raise TooLarge(MAX_UNPACKED_BYTES)
        return [artifact.replace(artifact.with_suffix(".xml"))]
    finally:
        artifact.unlink(missing_ok=True)


def _unzip(artifact: Path, room: int) -> list[Path]:
    written: list[Path] = []
    try:
        with zip_entries(artifact, ending(".xml"), room) as entries:
            for entry in entries:
                if _is_junit(head := entry.read(_HEAD_BYTES)):
                    # The entry's own name never reaches the file system.
                    written.append(artifact.with_name(f"{artifact.name}-{len(written)}.xml"))
                    with written[-1].open("wb") as target:
                        target.write(head)
                        shutil.copyfileobj(entry, target)
    except InputError:
        for path in written:
            path.unlink(missing_ok=True)
        raise
    return written


def _is_junit(head: bytes) -> bool:
    return b"<testsuite" in head.replace(b"\0", b"")  # also in UTF-16
