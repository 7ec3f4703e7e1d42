"""The made-up project: its files at each change, and what pytest really printed there."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from bot.sandbox import Result, failed, passed

LOGS = Path(__file__).with_name("logs")
START = "start"
FLAKY, UNLUCKY = "search", "unlucky"  # a job, and its log under a hash seed that makes it fail


@dataclass(frozen=True, slots=True)
class Version:
    title: str
    files: dict[str, str]
    parent: str | None = None


@dataclass(frozen=True, slots=True)
class Library:
    name: str
    job: str  # the only one that installs it
    releases: dict[str, str]  # each one's code, oldest first


@dataclass(frozen=True, slots=True)
class Project:
    jobs: dict[str, str]
    library: Library
    versions: dict[str, Version]  # oldest first

    def series(self, job: str, release: str) -> str:
        """Names a job's logs. The library is unpinned, so its release changes old commits' too."""
        return f"{job}-{release}" if job == self.library.job else job

    def result(self, job: str, version: str, release: str) -> Result:
        """A log is kept only for the versions at which it changed."""
        if result := recorded(self.series(job, release), version):
            return result
        parent = self.versions[version].parent
        assert parent, f"{job} has no recording"
        return self.result(job, parent, release)


def load_project() -> Project:
    data = yaml.safe_load(Path(__file__).with_name("project.yml").read_bytes())
    versions, main = {START: Version("Initial commit", data["files"])}, START
    for name, change in data["changes"].items():
        files = versions[main].files
        for path, old, new in change["edits"]:
            if files[path].count(old) != 1:
                raise ValueError(f"{name}: {old!r} is not in {path} exactly once")
            files = files | {path: files[path].replace(old, new)}
        versions[name] = Version(change["title"], files, main)
        if change.get("merged", True):
            main = name
    return Project(data["jobs"], Library(**data["library"]), versions)


def log_path(series: str, version: str, state: str) -> Path:
    return LOGS / f"{series}.{version}.{state}.log"


def recorded(series: str, version: str) -> Result | None:
    for state, result in (("passed", passed), ("failed", failed)):
        if (path := log_path(series, version, state)).exists():
            return result(path.read_text(encoding="utf-8"))
    return None
