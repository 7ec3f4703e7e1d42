"""Ranks the changes of a window against a report.

A change's score is a weighted sum of signals, and its share of the blame is the softmax of the
scores. docs/measurements.md says how the weights were fitted.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import exp, log

from bot.features.suspects import edited_tests, overlap, signals
from bot.features.suspects.blame import Confidence, Reason, Suspect, put_first
from bot.features.suspects.changes import Change, by_pull, undone
from bot.features.suspects.clues import Clues, gather, shows_failure
from bot.features.suspects.documents import broken_documents
from bot.features.suspects.evidence import Score, Signal, Tie
from bot.features.suspects.footprint import Footprint, footprint
from bot.features.suspects.paths import is_documentation
from bot.model import Report

VERSION = 4  # raise it when the ranking changes, so that stored ones are made afresh

Findings = Mapping[Signal, Score]


@dataclass(frozen=True, slots=True)
class Calibration:
    weights: Mapping[Signal, float]
    # The score of "none of these" is `nobody + crowd * log(changes)`. Without it, the best of a
    # few unrelated changes would look guilty.
    nobody: float
    crowd: float
    possible: float  # shares of the blame
    likely: float


# As `python -m benchmarks.suspects` fits it. Equally close reasons are shown in this order.
CALIBRATION = Calibration(
    weights={
        signals.trace: 2.2,
        edited_tests.failing_test: 2.2,
        signals.error_names: 2.2,
        signals.definitions: 1.1,
        signals.dependencies: 2.0,
        signals.path_hints: 4.0,  # the user's own knowledge, which no data set can weigh
        signals.tested_file: 1.9,
        edited_tests.guarded_code: 2.1,
        signals.imports: 1.7,
        signals.size: 2.2,
        overlap.title_words: 1.9,
        overlap.patch_words: 2.1,
        overlap.area: 1.2,
    },
    nobody=2.4,
    crowd=0.7,
    possible=0.65,
    likely=0.8,
)


def rank(
    report: Report,
    commits: Sequence[Change],
    sources: Mapping[str, str],
    hints: Sequence[str] = (),
    cleared: Collection[int] = (),
) -> tuple[Suspect, ...]:
    """Every pull request and direct push among `commits` (oldest first), best first.

    `sources` holds the failing tests' files, and `hints` the paths that their jobs depend on.
    Pull requests that people have `cleared` are left out.
    """
    standing, excused = sift(commits)
    standing = [change for change in standing if change.candidate.pull not in cleared]
    findings = examine(gather(report, sources, hints), list(map(footprint, standing)))
    ranked = (*judge(standing, findings, CALIBRATION, may_name=shows_failure(report)), *excused)
    listed = {each.sha for each in ranked if each.pull not in cleared}
    found = [each for each in broken_documents(report, commits) if each[0] in listed]
    return put_first(ranked, *found[0]) if len(found) == 1 else ranked


def sift(commits: Sequence[Change]) -> tuple[list[Change], list[Suspect]]:
    """The changes that may be at fault, and those that cannot be; both newest first."""
    changes = by_pull(commits)
    pairs, standing, excused = undone(changes), [], []
    for change in reversed(changes):
        it = change.candidate
        if reason := _excuse(change, pairs.get(it.sha)):
            excused.append(Suspect(it.sha, it.pull, it.title, reasons=(reason,), ruled_out=True))
        else:
            standing.append(change)
    return standing, excused


def examine(clues: Clues, changes: Sequence[Footprint]) -> list[Findings]:
    if not changes:
        return []
    columns = [signal(clues, changes) for signal in CALIBRATION.weights]
    return [dict(zip(CALIBRATION.weights, row, strict=True)) for row in zip(*columns, strict=True)]


def judge(
    changes: Sequence[Change],
    findings: Sequence[Findings],
    calibration: Calibration,
    *,
    may_name: bool,
) -> list[Suspect]:
    suspects = []
    for change, found, share in zip(changes, findings, _shares(findings, calibration), strict=True):
        it, scores = change.candidate, sorted(found.values(), key=lambda score: -score.tie)
        reasons, tie = tuple(score.reason for score in scores if score.reason), scores[0].tie
        label = _confidence(share, tie, calibration) if may_name else Confidence.WEAK
        suspects.append(
            Suspect(
                it.sha, it.pull, it.title, label, reasons, share=share, direct=tie is Tie.DIRECT
            )
        )
    return sorted(suspects, key=lambda suspect: -suspect.share)


def _shares(findings: Sequence[Findings], calibration: Calibration) -> list[float]:
    weights = calibration.weights.items()
    scores = [sum(w * found[signal].strength for signal, w in weights) for found in findings]
    nobody = calibration.nobody + calibration.crowd * log(len(scores) or 1)
    top = max((nobody, *scores))
    total = sum(exp(score - top) for score in (nobody, *scores))
    return [exp(score - top) / total for score in scores]


def _confidence(share: float, tie: Tie, calibration: Calibration) -> Confidence:
    if tie is Tie.LOOSE or share < calibration.possible:
        return Confidence.WEAK
    return Confidence.LIKELY if share >= calibration.likely else Confidence.POSSIBLE


def _excuse(change: Change, other_half: Change | None) -> Reason | None:
    if other_half:
        return Reason("it and {} cancel each other out", (other_half.candidate.sha[:7],))
    if change.is_root:
        return Reason("it is the repository's first commit")
    if change.whole and not change.files:
        return Reason("it changes no file")
    if change.whole and all(is_documentation(file.path) for file in change.files):
        return Reason("it changes only documentation")
    return None
