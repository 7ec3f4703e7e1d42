"""The made-up project: its files at each change, and what pytest really printed there."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from bot.sandbox import Result, failed, passed

LOGS = Path(__file__).with_name("logs")
START = "start"
UNLUCKY = "unlucky"  # the unit tests under a hash seed that makes the flaky one fail


@dataclass(frozen=True, slots=True)
class Version:
    title: str
    files: dict[str, str]


@dataclass(frozen=True, slots=True)
class Project:
    jobs: dict[str, str]
    versions: dict[str, Version]  # oldest first

    def result(self, job: str, version: str) -> Result:
        """A log is kept only for the versions at which it changed."""
        names = list(self.versions)
        earlier = (recorded(job, name) for name in names[names.index(version) :: -1])
        return next(filter(None, earlier))


def load_project() -> Project:
    data = yaml.safe_load(Path(__file__).with_name("project.yml").read_bytes())
    files = data["files"]
    versions = {START: Version("Initial commit", files)}
    for name, change in data["changes"].items():
        for path, old, new in change["edits"]:
            if files[path].count(old) != 1:
                raise ValueError(f"{name}: {old!r} is not in {path} exactly once")
            files = files | {path: files[path].replace(old, new)}
        versions[name] = Version(change["title"], files)
    return Project(data["jobs"], versions)


def log_path(job: str, version: str, state: str) -> Path:
    return LOGS / f"{job}.{version}.{state}.log"


def recorded(job: str, version: str) -> Result | None:
    for state, result in (("passed", passed), ("failed", failed)):
        if (path := log_path(job, version, state)).exists():
            return result(path.read_text(encoding="utf-8"))
    return None
