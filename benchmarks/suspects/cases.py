"""Reads cases, and cuts from each the windows that the ranking is fitted to and scored on."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from bot.cli.suspects import commits_in, read_window
from bot.features.suspects.changes import Change
from bot.features.suspects.clues import gather, shows_failure
from bot.features.suspects.decide import is_infrastructure
from bot.features.suspects.footprint import footprint
from bot.features.suspects.ranking import Findings, examine, sift
from bot.git import Clone
from bot.model import Project, Report
from bot.parsing.files import parse_file
from bot.rules import default_rules

DEFAULT_REPOSITORY = "wzhao18/vllm"
SHORT = (2, 3, 5, 10)  # commits in the short windows


class Cut(Enum):
    WHOLE = "as given"
    BLAMELESS = "as given, no culprit"
    REMOVED = "culprit taken out"
    SHORT = "short"
    SHORT_BLAMELESS = "short, no culprit"


@dataclass(frozen=True)
class Case:
    name: str
    folder: str
    project: str
    culprit: str | None
    report: Report
    commits: Sequence[Change]  # oldest first
    sources: dict[str, str]


@dataclass(frozen=True, eq=False)
class Window:
    case: Case
    cut: Cut
    culprit: str | None
    changes: Sequence[Change]  # those that are not ruled out
    findings: Sequence[Findings]

    @property
    def may_name(self) -> bool:
        return shows_failure(self.case.report) and not is_infrastructure(self.case.report)


def load(clones: Path, folder: Path) -> Iterator[Case]:
    for path in sorted(folder.glob("*.md")):
        label = json.loads(path.with_suffix(".json").read_text())
        project = label.get("repository", DEFAULT_REPOSITORY)
        clone = Clone(clones / project.replace("/", "+"))
        report = parse_file(str(path), default_rules(), Project())
        commits = commits_in(clone, f"{label['good']}..{label['bad']}")
        changes, sources = read_window(clone, commits, report)
        yield Case(path.stem, str(folder), project, label["culprit"], report, changes, sources)


def windows(case: Case) -> Iterator[Window]:
    clues = gather(case.report, case.sources, ())
    footprints = {}
    for cut, commits in _cuts(case):
        standing, _ = sift(commits)
        keys = [(change.candidate.sha, len(change.files)) for change in standing]
        for key, change in zip(keys, standing, strict=True):
            if key not in footprints:
                footprints[key] = footprint(change)
        findings = examine(clues, [footprints[key] for key in keys])
        culprit = case.culprit if cut in (Cut.WHOLE, Cut.SHORT) else None
        yield Window(case, cut, culprit, standing, findings)


def _cuts(case: Case) -> Iterator[tuple[Cut, Sequence[Change]]]:
    dice = random.Random(case.name)
    shas = [change.candidate.sha for change in case.commits]
    others = [change for change in case.commits if change.candidate.sha != case.culprit]
    yield (Cut.WHOLE if case.culprit else Cut.BLAMELESS), case.commits
    if case.culprit:
        yield Cut.REMOVED, others
    for size in SHORT:
        if case.culprit in shas and size < len(shas):
            place = shas.index(case.culprit)
            start = dice.randint(max(0, place - size + 1), min(place, len(shas) - size))
            yield Cut.SHORT, case.commits[start : start + size]
        if size < len(others):
            start = dice.randint(0, len(others) - size)
            yield Cut.SHORT_BLAMELESS, others[start : start + size]
