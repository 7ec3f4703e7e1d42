"""A build that cannot be read holds up only its own pipeline, and not for ever."""

import pytest

from bot.history.sync.fetching import MAX_FAILURES
from tests.history.sync.harness import GREEN, OTHER, RED, only_actions
from tests.history.sync.verdicts import RUNNING, marks, passes, requests


def break_down(ci, build):
    ref = ci.ref(build)
    path = f"*/{ci.pipeline.slug}/builds/{ref.number}" if ci.pipeline else f"*/{ref.number}/jobs"
    return ci.sandbox.fail(f"GET {path}", 502, times=None)


@only_actions
@pytest.mark.parametrize("largest_page", [30, 10])
async def test_a_job_list_that_fails_in_large_pages_is_read_in_small_ones(ci, main, largest_page):
    others = {f"job {a}{b}": OTHER for a in "abcdef" for b in "abcdef"}
    ci.land(others | {"unit": RED}).largest_page = largest_page
    verdict = await main.verdict()
    assert (marks(verdict), verdict.obstacles) == (["failed"], ())


@only_actions
async def test_the_page_that_failed_is_not_asked_for_again(ci, main, monkeypatch):
    monkeypatch.setattr("bot.github.retries.PAUSES", (0, 0))
    ci.land({"unit": RED}).largest_page = 30
    await main.poll()
    assert [call.status for call in requests(ci, "/jobs")] == [502, 200]


async def test_another_workflows_builds_hold_up_nothing(ci, main, repo):
    for result in (RED, GREEN, GREEN):
        ci.land({"unit": result})
    for _ in range(2 * MAX_FAILURES + 1):
        repo.run({"unit": RED}, workflow="Huge").largest_page = 0
    await main.verdict()
    await main.verdict()
    assert (await main.verdict()).close


async def test_its_own_pipeline_waits_until_it_is_read(ci, main):
    *_, hidden = [ci.land({"unit": result}) for result in (RED, GREEN, GREEN, RED)]
    with break_down(ci, hidden):
        verdict = await main.verdict()
        assert (verdict.close, passes(verdict)) == (False, 2)
    assert marks(await main.verdict(confirm=False))[-1] == "failed"


async def test_after_a_day_it_only_restarts_the_count(ci, main, sandbox):
    *_, hidden, _ = [ci.land({"unit": result}) for result in (RED, GREEN, RED, GREEN)]
    with break_down(ci, hidden):
        await main.verdict()
        sandbox.advance(days=1)
        assert marks(await main.verdict()) == ["failed", "passed", "doubtful", "passed"]
        ci.land({"unit": GREEN})
        assert (await main.verdict()).close


async def test_one_from_before_the_failure_holds_up_nothing(ci, main):
    hidden, *_ = [ci.land({"unit": result}) for result in (GREEN, RED, GREEN, GREEN)]
    with break_down(ci, hidden):
        assert (await main.verdict()).close


async def test_an_unreadable_retry_is_not_taken_for_the_pass_before_it(ci, main, sandbox):
    *_, last = [ci.land({"unit": result}) for result in (RED, GREEN, RUNNING)]
    sandbox.advance(minutes=10)
    last.job("unit").finish(GREEN)
    await main.verdict()
    sandbox.advance(days=1)
    ci.retry(last, "unit", RED)
    with break_down(ci, last):
        assert passes(await main.verdict()) == 0


@only_actions
async def test_an_outage_is_not_met_with_a_request_for_every_build(ci, main, sandbox):
    for _ in range(3 * MAX_FAILURES):
        ci.land({"unit": RED})
    with sandbox.fail("GET */jobs", 500, times=None):
        await main.hear_of(ci.land({"unit": RED}))
        assert not (await main.load("tests/test_a.py::test_a")).complete
    assert len({call.path for call in requests(ci, "/jobs")}) <= MAX_FAILURES + 1
