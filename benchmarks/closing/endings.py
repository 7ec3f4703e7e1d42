"""A true fix, the runs that prove it, and what may come after."""

from dataclasses import replace

from .plots import BREAK, FIX
from .timeline import Timeline

NEW_NAMES = {"test": "unit", "Unit Tests": "Tests on Linux"}


def fix(t: Timeline, needed: int) -> None:
    """Fix it, and go on until there has been a run to spare after the `needed` passes."""
    if t.suite.cache is not None:
        t.change("fixed", FIX)
        t.go_on(t.rng.randint(0, 2), "replayed:fixed")
        t.change("fixed:uncached", "Always run the tests")
        t.go_on(needed)
        return
    _land_fix(t)
    if needed == 2 and t.rng.random() < 0.12:
        t.details.append("quiet after the fix")
        t.wait(80 if t.wiring.runs_at_night else 30)
        return
    if t.suite.layout == "affected":
        t.go_on(t.rng.randint(0, 2), "elsewhere:fixed")
        t.go_on(needed, "fixed")
        return
    if not t.wiring.queue and t.rng.random() < 0.05:
        t.details.append("a run cancelled")
        t.land(interruption="cancelled")
    t.go_on(needed)
    if t.wiring.scheduled:  # it may have failed in those runs too
        t.wait(72)


def _land_fix(t: Timeline) -> None:
    name, wiring = "fixed", replace(t.wiring, guard=None)
    noise = t.suite.named("fixed:") if t.about == "test" else []
    if noise and t.rng.random() < (0.6 if t.suite.layout == "shards" else 0.35):
        name = t.rng.choice(noise)
        t.details.append(name)
    if t.rng.random() < 0.06:
        wiring = replace(wiring, job=NEW_NAMES[wiring.job])
        t.details.append("job renamed")
    t.change(name, FIX, wiring)


def can_relapse(t: Timeline) -> bool:
    return t.about == "test" and t.suite.setting == "plain" and t.take.name in RELAPSES


RELAPSES = {
    "fixed": ("broken", "second", "second", "broken:renamed"),
    "fixed:renamed": ("broken:renamed",),
}


def relapse(t: Timeline) -> None:
    name = t.rng.choice([name for name in RELAPSES[t.take.name] if name in t.suite.takes])
    t.details.append(f"relapse:{name}")
    if t.rng.random() < 0.15:
        t.details.append("relapse after 14 days")
        t.wait(24 * 16)
    if name == "broken:renamed" and t.take.name == "fixed":
        t.change("fixed:renamed", "Call the cart a basket in the tests")
    t.change(name, "Charge for every parcel" if name == "second" else BREAK)
    t.go_on(t.rng.randint(0, 2))
