"""History is read as far back as a tracked job needs, and kept while an issue needs it."""

from datetime import timedelta

import pytest

from bot.history.store import last_failures, retention, runs, watches
from bot.history.sync import commits, depth, listing, loading
from bot.history.sync.selection import select_runs
from bot.model import Targets
from bot.sandbox import Result, failed, passed
from tests.history.sync.harness import GREEN, OTHER, RED, TOTAL, only_actions, outcomes
from tests.history.sync.verdicts import chatter, job_verdict, marks

SKIPPED = Result("skipped")


@pytest.fixture(autouse=True)
def short_steps(monkeypatch):
    monkeypatch.setattr(listing, "LATEST_BUILDS", 3)
    monkeypatch.setattr(listing, "LISTED_LATE", timedelta())
    monkeypatch.setattr(depth, "STEP", 3)


@pytest.fixture
def few_loaded(monkeypatch):
    for module in (runs, last_failures):
        monkeypatch.setattr(module, "MAX_COMMITS", 2)


def land(ci, *results):
    return [ci.land({"unit": result}) for result in results]


@pytest.mark.parametrize("between", [RED, SKIPPED])
async def test_it_goes_back_to_the_last_pass_and_no_further(ci, main, between):
    land(ci, *[GREEN] * 5, *[between] * 7, RED)
    seen = marks(await main.verdict())
    assert (seen[0], seen.count("passed")) == ("passed", 1)


async def test_so_it_does_for_a_whole_job(ci, main):
    land(ci, passed(), *[failed()] * 7)
    assert marks(await job_verdict(main))[0] == "passed"


async def test_a_pass_by_name_in_a_red_job_is_far_enough(ci, main):
    land(ci, *[failed(GREEN.log)] * 8, RED)
    assert len(marks(await main.verdict())) == 3


async def test_a_job_that_has_not_run_lately_is_looked_for(ci, main):
    land(ci, RED, *[SKIPPED] * 7)
    assert outcomes(await main.load(TOTAL, seen_in=["unit"]))[0] == "failed"


async def test_a_look_that_has_not_come_far_enough_says_so(ci, main, monkeypatch):
    monkeypatch.setattr(loading, "STEPS_BACK", 2)
    land(ci, GREEN, *[RED] * 7)
    assert [(await main.load(TOTAL)).complete for _ in range(2)] == [False, True]


async def test_there_is_a_limit(ci, main, monkeypatch):
    monkeypatch.setattr(depth, "MOST", 6)
    land(ci, *[RED] * 9)
    history = await main.load(TOTAL)
    assert (history.complete, len(history.runs)) == (True, 6)


async def test_other_jobs_old_logs_are_left_alone(ci, main):
    old = ci.land({"unit": GREEN, "users": failed("boom")})
    land(ci, *[RED] * 4)
    await main.load(TOTAL)
    await main.poll()
    assert str(old.job("users").id) not in ci.logs_read()


async def test_nothing_between_a_linked_failure_and_the_latest_builds_is_left_out(ci, main):
    _, linked, *_ = land(ci, GREEN, RED, *[GREEN] * 7)
    assert len(outcomes(await main.load(TOTAL, link=linked.url))) == 9


async def test_an_old_pass_that_is_stored_does_not_stand_for_the_builds_after_it(ci, main):
    linked, *_ = land(ci, GREEN, GREEN, *[RED] * 7)
    assert outcomes(await main.load(TOTAL, link=linked.url))[:3] == ["passed", "passed", "failed"]


async def test_no_more_is_read_than_would_be_loaded(ci, main, monkeypatch):
    monkeypatch.setattr(depth, "MAX_COMMITS", 3)
    land(ci, *[RED] * 9)
    assert len((await main.load(TOTAL)).runs) == 3


async def test_a_nightly_job_is_found_among_many_pushes(ci, main):
    nightly = {"source": "schedule"} if ci.pipeline else {"event": "schedule"}
    for result in (GREEN, RED, RED, RED, RED):
        ci.build({"unit": result}, **nightly)
        for _ in range(25 if ci.pipeline else 3):
            ci.build({"users": OTHER, "unit": SKIPPED})
    assert marks(await main.verdict()) == ["passed", *["failed"] * 4]
    pushes = [run for run in (await main.load(TOTAL)).runs if run.build.trigger == "push"]
    assert len(pushes) <= 6


@only_actions
async def test_over_1000_runs_that_comments_started_hide_none_of_mains(ci, main, repo):
    land(ci, GREEN, *[RED] * 4)
    chatter(repo, 1010)
    ci.build({"docs": passed()}, workflow="Docs")
    assert marks(await main.verdict()) == ["passed", *["failed"] * 4]


@only_actions
async def test_a_workflow_with_no_list_of_its_own_is_read_from_the_repositorys(ci, main, sandbox):
    land(ci, GREEN, *[RED] * 4)
    with sandbox.fail("GET */workflows/*/runs", 404, times=None):
        verdict = await main.verdict()
    assert (marks(verdict)[0], verdict.obstacles) == ("passed", ())


@only_actions
@pytest.mark.parametrize("followed", [False, True])
async def test_a_pass_over_2000_commits_ago_is_known(ci, main, repo, sandbox, followed):
    land(ci, GREEN)
    if followed:
        await main.poll()
    before = await commits.position_of(await main.scope(), repo.head.sha) if followed else None
    first = tip = repo.head
    for _ in range(2150):
        tip = repo.write_commit("Change", tip.files, (tip,), "author")
    repo.push(tip)
    ci.build({"unit": RED})
    assert marks(await main.verdict()) == ["passed", "failed"]
    assert before in (None, await commits.position_of(await main.scope(), first.sha))


@only_actions
async def test_the_last_failure_is_loaded_however_many_runs_followed(ci, main, few_loaded):
    for result in (RED, GREEN, OTHER, OTHER, OTHER):
        await main.ingest(ci.land({"unit": result}))
        await main.load(TOTAL)
    assert outcomes(await main.load(TOTAL)) == ["failed", "passed", "(read)", "(read)"]
    assert outcomes(await main.load(jobs=["unit"], number=2)) == ["(read)"] * 3


@only_actions
async def test_it_is_not_pruned_until_its_issue_is_done(ci, main, sandbox, monkeypatch):
    monkeypatch.setattr(retention, "KEEP_BUILDS", 1)
    monkeypatch.setattr(retention, "KEEP_COMMITS", 1)
    land(ci, RED, RED, OTHER, OTHER)
    await main.load(TOTAL)
    db, later = main.services.db, sandbox.now() + timedelta(days=91)

    async def left():
        while await db.run(retention.prune, later):
            pass
        found = await db.read(select_runs, ci.repo.id, Targets(jobs=("unit",)), (), ())
        return [run.job.state for run in found.runs.values()]

    assert await left() == ["failed", "passed"]
    await db.run(watches.close, ci.repo.id, 1, None)
    assert await left() == ["passed"]
