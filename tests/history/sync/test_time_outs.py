"""Actions shows a job that ran out of time as cancelled."""

from collections import Counter
from dataclasses import replace

import pytest

from bot.features.issues.verdict.result import Why
from bot.history.store import builds
from bot.model import JobState
from bot.sandbox import Result, failed, passed
from tests.history.sync.harness import GREEN, RED, Ci, Follower
from tests.history.sync.verdicts import job_verdict, marks, passes, requests

TIMED_OUT, CANCELLED = Result("timed_out", minutes=30), Result("canceled", minutes=12)
EXPRESSION = {"unit": "${{ matrix.minutes }}"}
SAYS_SO = "##[error]The job running on runner big has exceeded the maximum execution time of 9m0s"
CALLER = "jobs: {all: {uses: ./.github/workflows/tests.yml}}"
CALLED = "jobs: {unit: {timeout-minutes: 30, strategy: {matrix: {v: [1]}}}}"


@pytest.fixture
def ci(sandbox, repo):
    return Ci(sandbox, repo, "actions")


@pytest.fixture
def private(repo):
    """Its annotations need a permission that the App does not ask for."""
    repo.set_private()


def land(ci, result, limits=EXPRESSION):
    return ci.build({"unit": result}, commit=ci.repo.commit(), time_limits=limits)


async def read(main, run):
    whole = await (await main.scope()).providers["actions"].get_build(main.ci.ref(run))
    return whole.jobs


@pytest.mark.parametrize(
    ("result", "state"), [(TIMED_OUT, JobState.FAILED), (CANCELLED, JobState.CANCELLED)]
)
async def test_the_annotation_tells(ci, main, result, state):
    (job,) = await read(main, land(ci, result))
    assert (job.state, job.steps) == (state, (("Run unit", state),))


@pytest.mark.parametrize(
    ("result", "limits", "state"),
    [
        (TIMED_OUT, {"unit": 30}, JobState.FAILED),
        (TIMED_OUT, {}, JobState.FAILED),
        (CANCELLED, {"unit": 30}, JobState.CANCELLED),
        (CANCELLED, {}, JobState.CANCELLED),
        (TIMED_OUT, EXPRESSION, JobState.DOUBTFUL),
        (CANCELLED, EXPRESSION, JobState.DOUBTFUL),
        (Result("canceled", minutes=0.5), EXPRESSION, JobState.CANCELLED),
        (Result("canceled", minutes=360), {"unit": 600}, JobState.DOUBTFUL),
    ],
)
async def test_without_annotations_the_jobs_limit_tells(ci, main, private, result, limits, state):
    (job,) = await read(main, land(ci, result, limits))
    assert job.state is state


@pytest.mark.parametrize(("minutes", "state"), [(30, JobState.FAILED), (29, JobState.CANCELLED)])
async def test_a_reusable_workflows_limit_is_found(ci, main, private, minutes, state):
    files = {".github/workflows/ci.yml": CALLER, ".github/workflows/tests.yml": CALLED}
    run = ci.land({"all / unit (1)": Result("canceled", minutes=minutes)}, files)
    assert [job.state for job in await read(main, run)] == [state]


async def test_waiting_for_a_runner_is_no_time_out(ci, main, private):
    run = land(ci, Result("canceled", minutes=45, started=False), {"unit": 30})
    assert [job.state for job in await read(main, run)] == [JobState.CANCELLED]


async def test_a_cancelled_run_costs_one_annotation_and_hides_no_time_out(ci, main):
    jobs = {f"job {letter}": CANCELLED for letter in "abcdefghijklmnop"}
    run = ci.build(jobs | {"unit": Result("timed_out")}, time_limits={"unit": 5})
    states = {job.key.name: job.state for job in await read(main, run)}
    assert states == dict.fromkeys(jobs, JobState.CANCELLED) | {"unit": JobState.FAILED}
    assert len(requests(ci, "/annotations")) == 2


async def test_legs_that_a_failure_cancelled_are_asked_about_within_a_limit(ci, main):
    legs = {f"job {letter}": CANCELLED for letter in "abcdefghijkl"}
    run = ci.build(legs | {"unit": RED}, time_limits=dict.fromkeys(legs, EXPRESSION["unit"]))
    states = Counter(job.state for job in await read(main, run))
    assert states == {"failed": 1, "cancelled": 10, "doubtful": 2}


async def test_a_refused_annotation_is_asked_for_once(ci, main, private):
    await read(main, ci.build({"a": CANCELLED, "b": CANCELLED}))
    assert len(requests(ci, "/annotations")) == 1


async def test_the_log_tells_and_reading_the_run_again_does_not_undo_it(ci, main, private):
    run = land(ci, Result("timed_out", SAYS_SO, minutes=9))
    assert marks(await job_verdict(main)) == ["failed"]
    await main.ingest(run)
    assert marks(await job_verdict(main)) == ["failed"]


@pytest.mark.parametrize("provider", ["actions", "buildkite"])
@pytest.mark.parametrize(("between", "count"), [(TIMED_OUT, 1), (CANCELLED, 2)])
async def test_only_a_time_out_counts(sandbox, repo, services, provider, between, count):
    main = Follower(services, ci := Ci(sandbox, repo, provider))
    for result in (RED, GREEN, between, GREEN):
        ci.land({"unit": result})
    assert passes(await main.verdict()) == passes(await job_verdict(main)) == count


async def test_what_cannot_be_told_restarts_the_count_and_is_no_failure(ci, main, private):
    for result in (failed(), passed(), passed(), TIMED_OUT):
        land(ci, result)
    verdict = await job_verdict(main)
    assert marks(verdict) == ["failed", "passed", "passed", "doubtful"]
    assert [each.why for each in verdict.obstacles] == [Why.DOUBTFUL]
    for closes in (False, True):
        land(ci, passed())
        assert (await job_verdict(main)).close == closes


@pytest.mark.parametrize(("log", "mark"), [(GREEN.log, "passed"), (RED.log, "failed")])
async def test_a_tests_own_verdict_stands_whatever_stopped_the_job(ci, main, private, log, mark):
    for result in (RED, Result("canceled", log, minutes=12)):
        land(ci, result)
    assert marks(await main.verdict()) == ["failed", mark]


async def test_a_time_out_that_an_earlier_release_stored_is_read_again(ci, main):
    run = land(ci, TIMED_OUT)
    scope = await main.scope()
    whole = await scope.providers["actions"].get_build(ci.ref(run))
    updated_at = run.attempts[0].updated_at.replace(microsecond=0)
    build = replace(whole.build, revision=f"1 completed cancelled {updated_at}")
    jobs = [job.ended_as(JobState.CANCELLED) for job in whole.jobs]
    await scope.db.run(builds.save, ci.repo.id, [(build, jobs)], scope.now())
    assert marks(await job_verdict(main)) == ["failed"]
