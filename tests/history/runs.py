"""Short ways to write a history of main."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

from bot.features.issues.verdict.case import Case
from bot.features.issues.verdict.judge import judge
from bot.history.model.places import function_of
from bot.model import (
    Build,
    BuildRef,
    Counts,
    Definition,
    Execution,
    History,
    Job,
    JobKey,
    JobState,
    Layout,
    LogState,
    Outcome,
    Place,
    Result,
    Run,
    Step,
    Targets,
    TestId,
    Trigger,
)
from bot.rules import default_rules

START = datetime(2026, 3, 2, tzinfo=UTC)
TEST = TestId("tests/test_cart.py::test_total", "tests/test_cart.py", "test_total")
UNIT = JobKey("ci.yml", "unit")
RULES = default_rules().close
_numbers = count(1)


def at(position):
    return START + timedelta(minutes=10 * position)


def case_of(test, parameter):
    return replace(test, id=f"{test.id}[{parameter}]", case=parameter)


def run(position, outcome=None, *, cause="v1:a", test=TEST, job=UNIT, **changes):
    """A job's run in a build of its own; `outcome` is the test's, or a mapping of several."""
    outcomes = outcome if isinstance(outcome, dict) else {test: outcome} if outcome else {}
    bad = (Outcome.FAILED, Outcome.UNCOLLECTED)
    infrastructure = changes.get("infrastructure", False)
    results = tuple(
        Result(
            name,
            value,
            frozenset({cause} if value in bad else ()),
            infrastructure,
            (Execution(0, value),),
        )
        for name, value in outcomes.items()
    )
    failed = any(value in bad for value in outcomes.values())
    number = next(_numbers)
    finished = changes.pop("finished", at(position) + timedelta(minutes=5))
    build = changes.pop("build", None) or Build(
        BuildRef("actions", job.pipeline, number),
        f"{position:040x}",
        "main",
        changes.pop("trigger", Trigger.PUSH),
        f"http://127.0.0.1/runs/{number}",
        at(position),
        finished=True,
    )
    attempt = Job(
        str(number),
        job,
        changes.pop("state", JobState.FAILED if failed else JobState.PASSED),
        f"http://127.0.0.1/jobs/{number}",
        changes.pop("attempt", 1),
        changes.pop("shard", 0),
        changes.pop("shards", 1),
        finished,
    )
    facts = {
        "log": LogState.READ,
        "results": results,
        "counts": Counts(passed=9 if failed else 10, failed=int(failed)),
        "names_passes": True,
        "signatures": frozenset({cause} if failed else ()),
    }
    facts |= changes
    groups = tuple((each.test, each.executions[0]) for each in results if each.test.name is None)
    place = Place(counts=facts["counts"], lists_files=bool(groups), failed=failed)
    source = {
        "layout": Layout((Step(),), (place,)),
        "groups": groups,
        "definitions": ((function_of(test), Definition(found=True)),),
    }
    return Run(build, attempt, position, at(position), **source | facts)


def retry(first, outcome, **changes):
    later = first.job.finished_at + timedelta(minutes=1)
    facts = {"attempt": first.job.attempt + 1, "finished": later, "job": first.job.key}
    return run(first.position, outcome, build=first.build, **facts | changes)


def streak(letters, start=1, **changes):
    """One commit a letter: F failed, P passed, S skipped."""
    outcomes = {"F": Outcome.FAILED, "P": Outcome.PASSED, "S": Outcome.SKIPPED}
    return [run(start + i, outcomes[letter], **changes) for i, letter in enumerate(letters)]


def case(runs, *, tests=(TEST,), jobs=(), history=None, **changes):
    facts = {"reported_at": at(1) + timedelta(minutes=6), "signatures": frozenset({"v1:a"})}
    return Case(Targets(tests, jobs), History(tuple(runs), **history or {}), **facts | changes)


def verdict(runs, *, now=None, **changes):
    newest = max((each.job.finished_at for each in runs), default=START)
    return judge(case(runs, **changes), RULES, now or newest)
