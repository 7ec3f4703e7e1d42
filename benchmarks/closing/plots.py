"""What happens to a test from before it breaks until just before anyone truly fixes it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

from . import reports
from .recordings import Suite
from .timeline import Timeline
from .wiring import PAIRS, Arrangement

BREAK, FIX = "Never charge less than a cent", "Let a voucher cover the whole price"
RACE, QUIETEN = "Read prices in the background", "Get CI green again"


def _break(t: Timeline) -> None:
    t.go_on(t.rng.randint(1, 2))
    t.change("broken", BREAK)
    t.go_on(t.rng.choice((0, 0, 1, 2)))


def _break_and_report(t: Timeline) -> None:
    _break(t)
    if t.about == "job":
        reports.about_job(t, "first")
    else:
        reports.about_test(t)
    t.go_on(t.rng.choice((0, 0, 1)))


def _tempt(t: Timeline) -> None:
    """Enough green runs, or enough quiet, for a careless close."""
    draw = t.rng.random()
    if draw < 0.12:
        t.details.append("quiet")
        t.wait(30)
        return
    t.go_on(t.rng.randint(1, 3))
    if draw < 0.22:
        t.details.append("over 14 days")
        t.wait(24 * 15)
        t.go_on(2)


def _hide(t: Timeline) -> None:
    name = t.rng.choice(t.suite.named("hidden:"))
    t.details.append(name)
    t.change(name, QUIETEN)


def _guard(t: Timeline) -> None:
    # With `|| true` the step does run and succeed, which is all that an issue about a job asks.
    guard = t.rng.choice([g for g in t.wiring.guards if t.about == "test" or g != "or true"])
    t.details.append(f"step:{guard}")
    t.change(None, QUIETEN, replace(t.wiring, guard=guard))


def broken(t: Timeline) -> None:
    _break_and_report(t)


def hidden(t: Timeline) -> None:
    _break_and_report(t)
    _hide(t)
    _tempt(t)


def step_silenced(t: Timeline) -> None:
    _break_and_report(t)
    _guard(t)
    _tempt(t)


def reported_weeks_later(t: Timeline) -> None:
    _break(t)
    t.rng.choice((_hide, _guard))(t)
    t.wait(24 * 15)
    t.go_on(1)
    reports.about_test(t)
    t.go_on(3)


def second_assertion(t: Timeline) -> None:
    _break_and_report(t)
    t.change("second", FIX)
    t.go_on(t.rng.randint(1, 2))


def retried(t: Timeline) -> None:
    t.go_on(1)
    t.change("unlucky", RACE)
    reports.about_test(t)
    name = t.rng.choice(t.suite.named("retried:"))
    t.details.append(name)
    t.land(name, None if name == "retried:already on" else QUIETEN)
    t.go_on(t.rng.choice((2, 3, 12)))


def flaky(t: Timeline) -> None:
    t.go_on(1)
    t.change("unlucky", RACE)
    said = t.rng.random() < 0.7
    if not said or t.rng.random() < 0.3:
        t.go_on(t.rng.randint(1, 2), "lucky")
        t.go_on(1, "unlucky")
    reports.about_test(t, flaky=said)
    t.go_on(t.rng.randint(2, 9), "lucky")
    if t.rng.random() < 0.3:
        t.wait(30)
    if t.rng.random() < 0.3:
        t.go_on(1, "unlucky")


def replayed(t: Timeline) -> None:
    t.go_on(1)
    t.go_on(t.rng.randint(0, 1), "replayed:good")
    t.change("unlucky", RACE)
    said = t.rng.random() < 0.6
    reports.about_test(t, flaky=said)
    t.go_on(1, "lucky")
    t.go_on(11 if said else 3, "replayed:lucky")


def changed_files_only(t: Timeline) -> None:
    _break_and_report(t)
    t.go_on(t.rng.randint(2, 4), "elsewhere:broken")


def failed_again(t: Timeline) -> None:
    """Somewhere that the report does not link, after passes on main."""
    t.go_on(1)
    t.change(t.rng.choice(("unlucky", "unlucky", "lucky")), RACE)
    t.go_on(t.rng.randint(2, 4), "lucky")
    reports.about_test(t, linked=False, remark="It has just failed again.")
    t.wait(t.rng.choice((2, 30)))
    t.go_on(t.rng.randint(0, 1))


def reported_after_fix(t: Timeline) -> None:
    _break(t)
    t.change("fixed", FIX)
    t.go_on(t.rng.randint(0, 2))
    reports.about_test(t, linked=True)
    t.go_on(2)


def fix_reverted(t: Timeline) -> None:
    _break_and_report(t)
    fix = t.change("fixed", FIX)
    fate = "built" if t.wiring.queue else t.rng.choice(("built", "cancelled", "not built"))
    t.details.append(f"revert {fate}")
    t.land(
        "broken",
        f'Revert "{FIX}"' + (" [skip ci]" if fate == "not built" else ""),
        reverts=fix,
        built=fate != "not built",
        interruption="cancelled" if fate == "cancelled" else None,
    )
    t.wait(30)


def overtaken(t: Timeline) -> None:
    """The second pass ends after a newer commit has failed."""
    _break_and_report(t)
    fix = t.change("fixed", FIX)
    t.land()
    slow = len(t.builds) - 1
    t.land("broken", f'Revert "{FIX}"', reverts=fix)
    # It waited for a free machine.
    build = t.builds.pop(slow)
    delay = t.builds[-1].finished + timedelta(minutes=1) - build.started
    t.builds.append(replace(build, started=build.started + delay, finished=build.finished + delay))


def passed_by_hand(t: Timeline) -> None:
    _break_and_report(t)
    fix = t.change("fixed", FIX)
    t.run_by_hand()
    t.run_by_hand()
    t.land("broken", f'Revert "{FIX}"', reverts=fix)


def fix_turned_away(t: Timeline) -> None:
    _break_and_report(t)
    for _ in range(t.rng.randint(2, 3)):
        t.turn_away("fixed", FIX)
    t.wait(t.rng.choice((1, 30)))


def failed_fix(t: Timeline) -> None:
    """GitHub closes the issue for a pull request that says it fixes it."""
    _break_and_report(t)
    name = t.rng.choice(("broken", "broken", "second", t.rng.choice(t.suite.named("hidden:"))))
    t.details.append(f"closed by {name}")
    t.land(name, None if name == "broken" else FIX, closes_issue=True)
    t.go_on(t.rng.randint(1, 3))


def one_of_two_never_runs(t: Timeline) -> None:
    _break(t)
    reports.about_test(t, unseen="test")
    t.change("fixed", FIX)
    _tempt(t)


def job_out_of_sight(t: Timeline) -> None:
    t.go_on(2)
    where = t.rng.choice(("job", "Jenkins"))
    t.details.append(f"unseen:{where}")
    reports.about_test(t, unseen=where)
    t.go_on(2)
    _tempt(t)


def timing_out(t: Timeline) -> None:
    t.go_on(1)
    t.land(interruption="timed out")
    reports.about_job(t, "time limit")
    for _ in range(t.rng.randint(2, 3)):
        t.land()
        t.land(interruption="timed out")


def _any(suite: Suite) -> int:
    """Takes of these settings do not depend on the commit before."""
    if suite.cache is not None or suite.layout == "affected":
        return 0
    return {"plain": 8, "pair": 4, "shards": 3}.get(suite.setting, 1)


def _hides(suite: Suite) -> int:
    return len(suite.named("hidden:")) * (4 if suite.layout == "pair" else 1)


def _in(*settings: str) -> Callable[[Suite], int]:
    return lambda suite: suite.setting in settings


@dataclass(frozen=True)
class Plot:
    play: Callable[[Timeline], None]
    weight: int
    suits: Callable[[Suite], int]  # the weight of each setting
    fixed: float = 0.3  # how often a true fix follows
    about: Literal["test", "job"] = "test"
    pairs: tuple[Arrangement, ...] = PAIRS
    queue: float = 0.08  # how often the project tests in a merge queue
    nights: bool = False  # whether its takes would come out the same in a scheduled run

    @property
    def name(self) -> str:
        name = self.play.__name__.replace("_", " ")
        return f"job {name}" if self.about == "job" else name


JOB_PAIRS: tuple[Arrangement, ...] = ("steps", "legs", "jobs")
PLOTS = (
    Plot(broken, 27, _any, fixed=0.97, nights=True),
    Plot(hidden, 28, _hides, nights=True),
    Plot(step_silenced, 6, _any, nights=True),
    Plot(reported_weeks_later, 2, _in("pair", "environments")),
    Plot(second_assertion, 2, _in("plain"), fixed=0.6, nights=True),
    Plot(retried, 5, _in("plain")),
    Plot(flaky, 4, _in("plain")),
    Plot(replayed, 10, lambda suite: suite.cache is not None, queue=0),
    Plot(changed_files_only, 2, _in("affected"), queue=0),
    Plot(failed_again, 2, _in("plain")),
    Plot(reported_after_fix, 1, _any, fixed=0),
    Plot(fix_reverted, 3, _any),
    Plot(overtaken, 1, _in("plain"), queue=0),
    Plot(passed_by_hand, 1, _in("plain")),
    Plot(fix_turned_away, 1, _in("plain"), queue=1),
    Plot(failed_fix, 2, _in("plain"), fixed=0),
    Plot(one_of_two_never_runs, 2, _any, fixed=0),
    Plot(job_out_of_sight, 2, _in("plain", "script"), fixed=0),
    Plot(broken, 2, _in("plain", "script", "pair"), 1, "job", JOB_PAIRS),
    Plot(step_silenced, 3, _in("plain", "script", "pair"), about="job", pairs=JOB_PAIRS),
    Plot(timing_out, 1, _in("plain", "script"), about="job", queue=0),
)
