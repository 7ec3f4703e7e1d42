"""What real runners printed, as `record` stored it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .model import Fact
from .witness import facts

FOLDER = Path(__file__).parent / "recorded"


@dataclass(frozen=True, eq=False)
class Run:
    command: str
    env: tuple[tuple[str, str], ...]
    exit: int
    output: str
    error: str  # the part that a reporter would paste
    junit: tuple[tuple[str, str], ...]
    facts: tuple[Fact, ...]


@dataclass(frozen=True, eq=False)
class Take:
    """One version of a project, run once."""

    name: str
    files: Mapping[str, str]
    renames: tuple[tuple[str, str], ...]
    runs: tuple[Run, ...]  # one, or each shard, or the new backend and the old


@dataclass(frozen=True, eq=False)
class Suite:
    """The takes of one output mode in one setting."""

    mode: str
    setting: str
    language: str
    layout: str
    test: str
    unrun_test: str
    cache: str | None
    junit: str | None
    takes: Mapping[str, Take]

    def named(self, prefix: str) -> list[str]:
        return [name for name in self.takes if name.startswith(prefix)]


@cache
def suites() -> dict[str, list[Suite]]:
    """By output mode."""
    found = {}
    for path in sorted(FOLDER.glob("*.json")):
        stored = json.loads(path.read_text(encoding="utf-8"))
        lines = stored["lines"]
        stored["texts"] = ["\n".join(lines[number] for number in text) for text in stored["texts"]]
        for mode, settings in stored["modes"].items():
            found[mode] = [
                Suite(
                    mode=mode,
                    setting=name,
                    language=stored["language"],
                    layout=setting["layout"],
                    test=setting["test"],
                    unrun_test=stored["unrun_test"],
                    cache=setting["cache"],
                    junit=setting["junit"],
                    takes={key: _take(key, take, stored) for key, take in setting["takes"].items()},
                )
                for name, setting in settings.items()
            ]
    return found


def _take(name: str, take: dict[str, Any], stored: dict[str, Any]) -> Take:
    texts = stored["texts"]
    numbers = stored["files"] | take["files"]
    runs = (
        Run(
            command=texts[run["command"]],
            env=tuple(run.get("env", {}).items()),
            exit=run["exit"],
            output=texts[run["output"]],
            error=texts[run["error"]] if "error" in run else "",
            junit=tuple((path, texts[number]) for path, number in run.get("junit", {}).items()),
            facts=facts(texts[run["notes"]], not run["exit"]),
        )
        for run in take["runs"]
    )
    files = {path: texts[number] for path, number in numbers.items() if number is not None}
    return Take(name, files, tuple((old, new) for old, new in take.get("renames", ())), tuple(runs))
