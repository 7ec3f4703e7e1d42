"""Play a wired take as GitHub Actions would: the jobs that it shows, and what really happened."""

import sys
from functools import lru_cache
from typing import Literal

from . import logs
from .model import Conclusion, Fact, Job, Outcome, Step
from .recordings import Run, Suite, Take
from .setup_steps import AFTER, CHECKOUT, LINT, SYNCING, Action, before_tests, upload
from .wiring import TIME_LIMIT, TestJob, TestStep, Wiring, jobs_of

Interruption = Literal["cancelled", "timed out"]
SECONDS = 150
LINT_JOB = Job(
    "lint",
    "success",
    (
        logs.set_up("lint"),
        logs.routine(Action(CHECKOUT, output=SYNCING)),
        logs.routine(LINT),
        logs.COMPLETE,
    ),
    seconds=12,
)


@lru_cache(maxsize=20_000)
def run_jobs(
    suite: Suite,
    take: Take,
    wiring: Wiring,
    at_night: bool,
    about: str,
    interruption: Interruption | None,
) -> tuple[tuple[Job, ...], tuple[Fact, ...]]:
    """The facts are about the tracked test, or about its step when the issue is `about` a job."""
    usual = not (at_night and wiring.arrangement == "nightly")
    jobs = [LINT_JOB] if wiring.extras and usual else []
    facts: dict[str, Fact] = {}
    for plan in jobs_of(take, wiring, at_night):
        job, ran = _job(suite, wiring, plan, interruption)
        jobs.append(job)
        if suite.layout != "environments":
            for step in plan.steps:
                for place, _ in step.runs:
                    facts.setdefault(place, Fact(place, Outcome.NOT_RUN))
        for place, run in ran:
            seen = _of_test(suite, place, run) if about == "test" else [_of_step(place, run, job)]
            facts.update((fact.place, fact) for fact in seen)
    return tuple(jobs), tuple(facts.values())


def _of_test(suite: Suite, place: str, run: Run) -> list[Fact]:
    if suite.layout == "environments":
        return list(run.facts)
    return [Fact(place, fact.outcome, fact.cause) for fact in run.facts]


def _of_step(place: str, run: Run, job: Job) -> Fact:
    if job.conclusion == "cancelled":
        return Fact(place, Outcome.FAILED, "time limit")
    if run.exit:
        return Fact(place, Outcome.FAILED, run.facts[0].cause)
    return Fact(place, Outcome.PASSED)


def _job(
    suite: Suite, wiring: Wiring, plan: TestJob, interruption: Interruption | None
) -> tuple[Job, list[tuple[str, Run]]]:
    steps = [logs.set_up(plan.name), *map(logs.routine, before_tests(suite))]
    conclusion: Conclusion = "success"
    if interruption == "cancelled":
        conclusion = "cancelled"
        steps[-1] = Step(steps[-1].name, conclusion, sys.intern(steps[-1].log + logs.CANCELLED))
    ran: list[tuple[str, Run]] = []
    for planned in plan.steps:
        name = planned.name or f"Run {planned.script[0]}"
        if conclusion != "success" or planned.guard == "if":
            steps.append(Step(name, "skipped", ""))
            continue
        conclusion, log, runs = _test_step(planned, interruption == "timed out")
        steps.append(Step(name, conclusion, sys.intern(log)))
        ran += runs
    if wiring.extras:
        after = logs.routine(AFTER)
        steps.append(after if conclusion == "success" else Step(after.name, "skipped", ""))
    if action := upload(suite):
        steps.append(logs.routine(action))
    steps.append(logs.COMPLETE)
    # A second run in the same job writes over the first one's files.
    junit = dict(file for _, run in ran if not interruption for file in run.junit)
    seconds, annotations = _ending(interruption)
    job = Job(plan.name, conclusion, tuple(steps), seconds, tuple(junit.items()), annotations)
    return job, ran


def _test_step(step: TestStep, timed_out: bool) -> tuple[Conclusion, str, list[tuple[str, Run]]]:
    log = logs.header(step.script, step.env)
    ran = []
    for place, run in step.runs:
        ran.append((place, run))
        if timed_out:
            lines = logs.shown(run.output).splitlines(keepends=True)
            return "cancelled", log + "".join(lines[: len(lines) // 2]) + logs.CANCELLED, ran
        log += logs.shown(run.output)
        if run.exit and step.guard != "or true":
            tolerated = step.guard == "continue-on-error"
            return "success" if tolerated else "failure", log + logs.exit_line(run.exit), ran
    return "success", log, ran


def _ending(interruption: Interruption | None) -> tuple[int, tuple[str, ...]]:
    if not interruption:
        return SECONDS, ()
    if interruption == "cancelled":
        return 20, ("The run was canceled by @dana.", "The operation was canceled.")
    limit = f"The job has exceeded the maximum execution time of {TIME_LIMIT}m0s"
    return TIME_LIMIT * 60 + 15, (limit, "The operation was canceled.")
