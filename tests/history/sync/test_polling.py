import pytest

from bot.history.sync import listing, logs
from bot.sandbox import Result, failed, passed
from tests.history.sync.harness import (
    GREEN,
    GREEN_DOTS,
    OTHER,
    RED,
    TAX,
    TOTAL,
    junit,
    only_actions,
    only_buildkite,
    outcomes,
)


@pytest.fixture
def few_latest(monkeypatch):
    monkeypatch.setattr(listing, "LATEST_BUILDS", 4)


async def test_after_downtime_every_missed_build_is_found(ci, main, few_latest):
    ci.land({"unit": RED})
    await main.poll()
    for unit in (GREEN, RED, *[GREEN] * 5):
        ci.land({"unit": unit})
    await main.poll()
    assert outcomes(await main.load(TOTAL)) == ["failed", "passed", "failed", *["passed"] * 5]


@only_actions
@pytest.mark.parametrize("linked", [True, False])
async def test_a_busy_workflow_does_not_hide_a_nightly_one(ci, main, few_latest, linked):
    nights = [ci.build({"unit": RED}, workflow="Nightly", event="schedule") for _ in range(3)]
    for _ in range(5):
        ci.land({"users": OTHER})
    await main.poll()
    history = await main.load(TOTAL, link=nights[-1].url if linked else "")
    assert outcomes(history) == ["failed"] * 3


@pytest.mark.parametrize("status", [403, 404])
async def test_a_listed_build_that_is_refused_is_waited_for_and_hides_no_other(
    ci, main, sandbox, status
):
    ci.land({"unit": RED})
    build = ci.land({"unit": GREEN})
    route = f"GET */{ci.ref(build).number}"
    with sandbox.fail(route, status, times=None), sandbox.fail(f"{route}/jobs", status, times=None):
        history = await main.load(TOTAL)
    assert (history.complete, outcomes(history)) == (False, ["failed"])
    assert (await main.load(TOTAL)).complete


@only_buildkite
async def test_a_refusal_by_a_service_that_the_test_does_not_run_on_is_no_obstacle(
    ci, main, sandbox
):
    ci.land({"unit": RED})
    with sandbox.fail("GET */actions/runs", 403, times=None):
        assert (await main.load(TOTAL)).complete


@only_buildkite
async def test_a_pipeline_out_of_sight_is_given_up_once_others_have_gone_on(
    ci, main, sandbox, repo
):
    ci.land({"unit": GREEN})
    await main.load(TOTAL)
    with sandbox.fail("GET */builds", 403, times=None):
        for days, complete in ((1, False), (3, True)):
            sandbox.advance(days=days)
            repo.run({"unit": RED}, commit=repo.commit())
            assert (await main.load(TOTAL, confirm=True)).complete == complete


@only_buildkite
async def test_a_large_build_is_not_read_for_each_job_that_ends(ci, main, sandbox):
    build = ci.land({"unit": [Result("running")] * 12})
    await main.ingest(build)
    calls = len(ci.calls())
    build.job("unit").finish(RED)
    await main.ingest(build)
    ((_, delay),) = main.queued("ingest")
    assert len(ci.calls()) == calls
    sandbox.advance(seconds=delay)
    await main.ingest(build)
    assert len(ci.logs_read()) == 1


@only_buildkite
async def test_another_branchs_build_is_asked_for_once(ci, main, repo):
    build = ci.build({"unit": RED}, commit=repo.commit(branch="next"), branch="next")
    await main.ingest(build)
    calls = len(ci.calls())
    await main.ingest(build)
    assert (len(ci.calls()), ci.logs_read()) == (calls, [])


async def test_a_log_that_kills_its_parser_holds_up_no_other(ci, main, monkeypatch):
    fetch_job = logs.fetch_job

    async def fetch_or_die(scope, stored):
        if stored.job.key.name == "huge":
            raise ChildProcessError("the parsing process died")
        return await fetch_job(scope, stored)

    monkeypatch.setattr(logs, "fetch_job", fetch_or_die)
    await main.ingest(ci.land({"huge": failed("..."), "unit": RED}))
    history = await main.load(TOTAL)
    assert (outcomes(history), history.complete) == (["failed"], False)


@only_actions
async def test_an_artifact_is_the_jobs_whose_log_says_that_it_uploaded_it(ci, main):
    ci.land({"unit": RED, "gpu": RED})
    run = ci.land({"unit": Result("running"), "gpu": GREEN_DOTS})
    artifact = run.upload("junit", {"junit.xml": junit([TOTAL, TAX])})
    uploaded = f"Final size is 9 bytes. Artifact ID is {artifact.id}\n"
    run.job("unit").finish(passed(GREEN_DOTS.log + uploaded))
    history = await main.load(TOTAL)
    assert [outcomes(history, job)[-1] for job in ("unit", "gpu")] == ["passed", "(read)"]


async def test_a_quiet_log_waits_for_its_junit_files(ci, main, sandbox):
    ci.land({"unit": passed(GREEN_DOTS.log, {"junit.xml": junit([TOTAL, TAX])})})
    with sandbox.fail("GET */artifacts", times=None):
        assert not (await main.load(TOTAL, seen_in=["unit"])).complete
    assert outcomes(await main.load(TOTAL, seen_in=["unit"])) == ["passed"]
    assert len(ci.logs_read()) == 1
