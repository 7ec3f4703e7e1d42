"""Find the JUnit files in a downloaded artifact."""

import asyncio
import re
import shutil
import zipfile
import zlib
from pathlib import Path

import structlog

from bot.github.http import MIB, TooLarge

MAX_ZIP_ENTRIES = 20_000
MAX_UNPACKED_BYTES = 512 * MIB

_HEAD_BYTES = 8192  # room for a declaration, a stylesheet and a licence comment
_HINT = re.compile(r"junit|xunit|test|result|report|surefire|spec|\.xml$", re.IGNORECASE)
# Other methods are unpacked without a bound on memory.
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

log = structlog.get_logger()


def may_hold_junit(name: str) -> bool:
    return _HINT.search(name) is not None


async def unpack_junit(artifact: Path) -> list[Path]:
    """Replace a download by the JUnit files in it: all of them or, if it is damaged, none."""
    return await asyncio.to_thread(_unpack, artifact)


def _unpack(artifact: Path) -> list[Path]:
    with artifact.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    written: list[Path] = []
    try:
        if head.startswith(b"PK"):
            _unzip(artifact, written)
        elif _is_junit(head):
            written.append(artifact.replace(artifact.with_name(f"{artifact.name}.xml")))
    except (TooLarge, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        log.warning("artifact not read", problem=str(error))
        for path in written:
            path.unlink(missing_ok=True)
        return []
    finally:
        artifact.unlink(missing_ok=True)
    return written


def _unzip(artifact: Path, written: list[Path]) -> None:
    with zipfile.ZipFile(artifact) as archive:
        if len(archive.infolist()) > MAX_ZIP_ENTRIES:
            raise zipfile.BadZipFile(f"more than {MAX_ZIP_ENTRIES:,} entries")
        entries = [each for each in archive.infolist() if each.filename.lower().endswith(".xml")]
        # zipfile reads no more than an entry's stated size, so the sum is a real bound.
        if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
            raise TooLarge(MAX_UNPACKED_BYTES)
        for index, entry in enumerate(entries):
            if entry.compress_type not in _SAFE_METHODS:
                raise zipfile.BadZipFile("an entry is neither stored nor deflated")
            with archive.open(entry) as source:
                head = source.read(_HEAD_BYTES)
                if _is_junit(head):
                    # The entry's own name never reaches the file system.
                    written.append(artifact.with_name(f"{artifact.name}-{index}.xml"))
                    with written[-1].open("wb") as target:
                        target.write(head)
                        shutil.copyfileobj(source, target)


def _is_junit(head: bytes) -> bool:
    return b"<testsuite" in head.replace(b"\0", b"")  # also in UTF-16
