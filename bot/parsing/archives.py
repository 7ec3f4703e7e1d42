"""Reads archives that anyone may have made, within bounds."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from bot.errors import InputError
from bot.parsing.decoding import unpack

Named = Callable[[str], bool]
MAX_ENTRIES = 20_000

# Other methods are unpacked without a bound on memory.
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def is_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in (b"PK\3\4", b"PK\5\6")


def check_unpacked_size(files: Iterable[IO[bytes]], limit: int) -> None:
    """Count through any gzip first, as that is hundreds of times faster than parsing it."""
    room = limit
    for file in files:
        for chunk in unpack(file):
            if (room := room - len(chunk)) < 0:
                raise InputError(f"the archive unpacks to more than {limit >> 20} MiB")


def ending(*suffixes: str) -> Named:
    return lambda name: name.lower().endswith(suffixes)


@contextmanager
def zip_entries(file: Path | IO[bytes], named: Named, limit: int) -> Iterator[Iterator[IO[bytes]]]:
    """The entries so named, of at most `limit` bytes in all. Damage shows as they are read."""
    try:
        with zipfile.ZipFile(file) as archive:
            yield _opened(archive, _checked(archive.infolist(), named, limit))
    except _DAMAGE:
        raise InputError("the archive is damaged or encrypted") from None


def _checked(entries: list[zipfile.ZipInfo], named: Named, limit: int) -> list[zipfile.ZipInfo]:
    if len(entries) > MAX_ENTRIES:
        raise InputError(f"the archive has more than {MAX_ENTRIES:,} entries")
    entries = [entry for entry in entries if named(entry.filename)]
    # zipfile reads no more than an entry's stated size, so the sum is a real bound.
    if sum(entry.file_size for entry in entries) > limit:
        raise InputError(f"the archive unpacks to more than {limit >> 20} MiB")
    if any(entry.compress_type not in _SAFE_METHODS for entry in entries):
        raise InputError("the archive has an entry that is neither stored nor deflated")
    return entries


def _opened(archive: zipfile.ZipFile, entries: list[zipfile.ZipInfo]) -> Iterator[IO[bytes]]:
    for entry in entries:
        with archive.open(entry) as file:
            yield file
