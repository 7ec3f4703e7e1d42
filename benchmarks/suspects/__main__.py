"""Calibrates the ranking of suspects, and scores it on projects that were left out of the fit.

    python -m benchmarks.suspects CLONES CASES [CASES...]

CLONES holds a clone of each project, named OWNER+NAME. A folder of cases holds NAME.md, a report,
and NAME.json, with the `repository` and the commits `good`, `bad` and `culprit`, which may be null.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean

from benchmarks.suspects.calibrate import calibrate, ranked
from benchmarks.suspects.cases import Cut, Window, load, windows
from bot.errors import InputError
from bot.features.suspects.blame import Confidence, Suspect
from bot.features.suspects.ranking import CALIBRATION, Calibration

HEADINGS = ("first", "top three", "names one", "named right", "likely right")
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 1.01)  # of the share

Rankings = Mapping[Window, Sequence[Suspect]]


def left_out(every: Sequence[Window]) -> Iterator[tuple[str, Calibration]]:
    """For each project, a calibration that never saw it."""
    for project in sorted({window.case.project for window in every}):
        yield project, calibrate([window for window in every if window.case.project != project])


def row(label: str, rankings: Rankings) -> str:
    hits = {w: [each.sha == w.culprit for each in found] for w, found in rankings.items()}
    labels = {w: found[0].confidence if found else Confidence.WEAK for w, found in rankings.items()}
    guilty = [window for window in rankings if window.culprit]
    columns = (
        [any(hits[w][:1]) for w in guilty],
        [any(hits[w][:3]) for w in guilty],
        [labels[w] is not Confidence.WEAK for w in rankings],
        [hits[w][0] for w in rankings if labels[w] is not Confidence.WEAK],
        [hits[w][0] for w in rankings if labels[w] is Confidence.LIKELY],
    )
    cells = (f"{sum(each)}/{len(each)}" if each else "-" for each in columns)
    return f"  {label[-44:]:44}" + "".join(f"{cell:>13}" for cell in cells)


def table(title: str, rankings: Rankings) -> Iterator[str]:
    yield f"{title:46}" + "".join(f"{heading:>13}" for heading in HEADINGS)
    for cut in Cut:
        yield row(cut.value, {w: found for w, found in rankings.items() if w.cut is cut})
    for group in ("folder", "project"):
        for name in sorted({getattr(window.case, group) for window in rankings}):
            for cut, note in ((Cut.WHOLE, ""), (Cut.BLAMELESS, ", no culprit")):
                own = [w for w in rankings if w.cut is cut and getattr(w.case, group) == name]
                if own:
                    yield row(name + note, {window: rankings[window] for window in own})


def reliability(rankings: Rankings) -> Iterator[str]:
    """Whether a change with some share of the blame is the culprit that often."""
    pairs = [(it.share, it.sha == w.culprit) for w, found in rankings.items() for it in found]
    for low, high in pairwise(BANDS):
        if band := [pair for pair in pairs if low <= pair[0] < high]:
            shares, hits = zip(*band, strict=True)
            yield f"  from {low:.0%}: mean {mean(shares):.0%}, culprit in {sum(hits)}/{len(hits)}"


def describe(it: Calibration) -> str:
    return f"nobody {it.nobody}, crowd {it.crowd}, possible {it.possible}, likely {it.likely}"


def report(every: Sequence[Window]) -> Iterator[str]:
    folds = dict(left_out(every))
    unseen = {window: ranked(window, folds[window.case.project]) for window in every}
    yield from table("Each project left out of the fit", unseen)
    yield "Shares, left out"
    yield from reliability(unseen)
    yield from table("As shipped", {window: ranked(window, CALIBRATION) for window in every})
    yield from (f"Without {project}: {describe(fold)}" for project, fold in folds.items())
    fitted = calibrate(every)
    yield f"Fitted to all: {describe(fitted)}"
    yield from (f"  {signal.__name__} {weight}" for signal, weight in fitted.weights.items())


def main(clones: Path, folders: Sequence[Path]) -> None:
    try:
        cases = [case for folder in folders for case in load(clones, folder)]
    except InputError as error:
        sys.exit(str(error))
    if len({case.project for case in cases}) < 2:
        sys.exit("leaving one project out takes cases from at least two")
    print(*report([window for case in cases for window in windows(case)]), sep="\n")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), list(map(Path, sys.argv[2:])))
