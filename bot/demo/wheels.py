"""Publishes the made-up library as wheels in a folder, so that pip needs no index."""

from pathlib import Path
from zipfile import ZipFile

from bot.demo.project import Library

_WHEEL = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def publish(library: Library, newest: str, folder: Path) -> None:
    """The older releases too: it is pip that picks one."""
    folder.mkdir()
    releases = list(library.releases)
    for release in releases[: releases.index(newest) + 1]:
        stem = f"{library.name}-{release}"
        info = f"{stem}.dist-info"
        metadata = f"Metadata-Version: 2.1\nName: {library.name}\nVersion: {release}\n"
        files = {
            f"{library.name}.py": library.releases[release],
            f"{info}/METADATA": metadata,
            f"{info}/WHEEL": _WHEEL,
        }
        files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in (*files, f"{info}/RECORD"))
        with ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
            for path, text in files.items():
                wheel.writestr(path, text)
