"""Fits all that the ranking leaves to data: weights, "none of these", and the labels' shares."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import log

from benchmarks.suspects.cases import Cut, Window
from benchmarks.suspects.model import Choice, fit
from bot.features.suspects import signals
from bot.features.suspects.blame import Confidence, Suspect
from bot.features.suspects.ranking import CALIBRATION, Calibration, judge

FITTED = [signal for signal in CALIBRATION.weights if signal is not signals.path_hints]
# How often each kind of window is taken to occur. Three in ten have no culprit.
MIX = {
    Cut.WHOLE: 0.35,
    Cut.SHORT: 0.35,
    Cut.BLAMELESS: 0.05,
    Cut.REMOVED: 0.1,
    Cut.SHORT_BLAMELESS: 0.15,
}
# Few cases cannot tell similar signals apart, so all weights are drawn towards one value.
PRIOR, PULL = 2.0, 3.0
FREE = 0.01  # the pull on "none of these"
SHARES = [step / 20 for step in range(6, 20)]  # tried as thresholds
RIGHT, BLAMELESS_NAMED = 0.85, 0.1  # what `possible` must reach, in long and in short windows
MARGIN = 0.05  # added to that share, since new failures are harder than those it was fitted to
LIKELY_RIGHT = 0.85  # among all windows, with a culprit or not


def ranked(window: Window, calibration: Calibration) -> list[Suspect]:
    return judge(window.changes, window.findings, calibration, may_name=window.may_name)


def importance(windows: Sequence[Window]) -> dict[Window, float]:
    """Within each kind of window, every project weighs the same. A case weighs 1 on average."""
    sizes = Counter((window.cut, window.case.project) for window in windows)
    projects = Counter(cut for cut, _ in sizes)
    cases = sum(window.cut in (Cut.WHOLE, Cut.BLAMELESS) for window in windows)
    return {w: cases * MIX[w.cut] / projects[w.cut] / sizes[w.cut, w.case.project] for w in windows}


def calibrate(windows: Sequence[Window]) -> Calibration:
    weighed = importance(windows)
    choices = [Choice(rows, weight) for w, weight in weighed.items() if (rows := _rows(w))]
    prior, pull = [PRIOR] * len(FITTED) + [4, 0.5], [PULL] * len(FITTED) + [FREE] * 2
    *weights, nobody, crowd = (round(each, 1) for each in fit(choices, prior, pull))
    fitted = {**CALIBRATION.weights, **dict(zip(FITTED, weights, strict=True))}
    return _with_thresholds(Calibration(fitted, nobody, crowd, 0, 0), weighed)


def _rows(window: Window) -> list[list[float]]:
    """Empty when there is nothing to choose from, or the culprit was ruled out."""
    rows = {
        change.candidate.sha: [*(found[signal].strength for signal in FITTED), 0, 0]
        for change, found in zip(window.changes, window.findings, strict=True)
    }
    rows[None] = [0] * len(FITTED) + [1, log(len(rows) or 1)]
    return [rows.pop(window.culprit), *rows.values()] if window.culprit in rows else []


def _with_thresholds(calibration: Calibration, weighed: dict[Window, float]) -> Calibration:
    """The lowest shares at which the labels are right often enough."""
    firsts = {w: first for w in weighed for first in ranked(w, calibration)[:1]}
    nameable = {w: it for w, it in firsts.items() if it.confidence is not Confidence.WEAK}

    def named(share: float, *cuts: Cut) -> list[Window]:
        return [w for w, it in nameable.items() if it.share >= share and w.cut in cuts]

    def weight(windows: Sequence[Window]) -> float:
        return sum(weighed[window] for window in windows)

    def is_right(windows: Sequence[Window], often: float) -> bool:
        right = [window for window in windows if nameable[window].sha == window.culprit]
        return weight(right) >= often * weight(windows)

    def is_quiet(share: float, *cuts: Cut) -> bool:
        every = [window for window in weighed if window.cut in cuts]
        return weight(named(share, *cuts)) <= BLAMELESS_NAMED * weight(every)

    def is_possible(share: float) -> bool:
        right = all(is_right(named(share, cut), RIGHT) for cut in (Cut.WHOLE, Cut.SHORT))
        quiet = is_quiet(share, Cut.BLAMELESS, Cut.REMOVED) and is_quiet(share, Cut.SHORT_BLAMELESS)
        return right and quiet

    possible = round(next(filter(is_possible, SHARES), SHARES[-2]) + MARGIN, 2)
    higher = (s for s in SHARES if s > possible and is_right(named(s, *Cut), LIKELY_RIGHT))
    return replace(calibration, possible=possible, likely=next(higher, 1.0))
