"""Seeded random histories, composed from recordings of real runners."""

from dataclasses import replace
from functools import cache
from random import Random

from . import endings, oracle
from .model import History
from .plots import PLOTS, Plot
from .recordings import Suite, suites
from .timeline import Timeline
from .wiring import Arrangement, Wiring


def modes() -> list[str]:
    return list(suites())


def compose(seed: int, mode: str | None = None) -> History:
    """The same seed gives the same history, for as long as the recordings stay the same."""
    rng = Random(seed)
    drawn = rng.choice(modes())
    plots = _plots(mode or drawn)
    plot, weights = rng.choices(plots, [plot.weight for plot, _ in plots])[0]
    suite = rng.choices(suites()[mode or drawn], weights)[0]
    timeline = Timeline(rng, suite, _wiring(rng, plot, suite), plot.about)
    plot.play(timeline)
    kind = plot.name
    if rng.random() < plot.fixed:
        kind += ", then fixed"
        endings.fix(timeline, oracle.passes_needed(_history(seed, kind, timeline)))
        # After two causes, a report that shows no error could be about either.
        if endings.can_relapse(timeline) and plot.name != "second assertion" and rng.random() < 0.3:
            kind += ", then broken"
            endings.relapse(timeline)
    timeline.wait(1)
    return _history(seed, kind, timeline)


@cache
def _plots(mode: str) -> list[tuple[Plot, list[int]]]:
    """Those that its recordings can tell, each with a weight for every setting."""
    weighed = ((plot, [plot.suits(suite) for suite in suites()[mode]]) for plot in PLOTS)
    return [(plot, weights) for plot, weights in weighed if any(weights)]


def _wiring(rng: Random, plot: Plot, suite: Suite) -> Wiring:
    arrangement: Arrangement = "shards" if suite.layout == "shards" else "single"
    if suite.layout == "pair":
        arrangement = rng.choice(plot.pairs)
    wiring = Wiring(
        arrangement,
        job=rng.choice(list(endings.NEW_NAMES)),
        step=rng.choice((None, "Run the tests")),
        queue=rng.random() < plot.queue,
        extras=rng.random() < 0.5,
        old_first=arrangement in ("steps", "lines") and rng.random() < 0.5,
        shard=rng.choice(("{}", "shard {}/2")) if arrangement == "shards" else "{}",
    )
    if plot.nights and not wiring.fails_at_night and rng.random() < 0.1:
        return replace(wiring, scheduled=True)
    return wiring


def _history(seed: int, kind: str, timeline: Timeline) -> History:
    assert timeline.report
    suite, wiring = timeline.suite, timeline.wiring
    flags = {"merge queue": wiring.queue, "scheduled": wiring.scheduled}
    details = (
        f"setting:{suite.setting}",
        f"arrangement:{wiring.arrangement}",
        *(name for name, on in flags.items() if on),
        *timeline.details,
    )
    commits, builds = tuple(timeline.commits), tuple(timeline.builds)
    return History(seed, suite.mode, kind, details, commits, builds, timeline.report, timeline.now)
