"""A merge queue's build counts once its commit is on main."""

import pytest

from bot.sandbox import Result
from tests.history.sync.harness import GREEN, RED, TOTAL, only_actions, only_buildkite, outcomes
from tests.history.sync.verdicts import RUNNING, chatter, marks, passes, requests


def enqueue(ci, result, behind=None):
    pull = ci.repo.open_pull("Change").enqueue(behind)
    return pull, ci.build({"unit": result}, queued=pull)


def merge(ci, queued, pushed=None):
    pull, build = enqueue(ci, queued)
    pull.merge()
    if pushed:
        ci.build({"unit": pushed})
    return build


async def test_a_project_that_tests_only_in_the_queue_closes(ci, main):
    for result in (RED, GREEN, GREEN):
        merge(ci, result)
    verdict = await main.verdict()
    assert (marks(verdict), verdict.close) == (["failed", "passed", "passed"], True)


@pytest.mark.parametrize("heard", [False, True])
async def test_a_build_counts_when_its_commit_lands_however_much_later(ci, main, repo, heard):
    merge(ci, RED)
    await main.verdict()
    with repo.stale_lists():
        pull, build = enqueue(ci, GREEN)
        await (main.ingest(build) if heard else main.poll())
        chatter(repo)
        assert marks(await main.verdict()) == ["failed"]
        main.woken()
        pull.merge()
        await main.poll()
        assert main.woken() == [1]
        assert marks(await main.verdict(confirm=False)) == ["failed", "passed"]


@pytest.mark.parametrize("result", [RED, GREEN])
async def test_one_that_never_lands_counts_for_nothing_and_is_not_read(ci, main, result):
    merge(ci, RED)
    _, dropped = enqueue(ci, result)
    merge(ci, GREEN)
    assert marks(await main.verdict()) == ["failed", "passed"]
    number = ci.ref(dropped).number
    assert not requests(ci, (f"/builds/{number}", f"/runs/{number}"))
    await main.ingest(dropped)
    assert str(dropped.job("unit").id) not in ci.logs_read()


async def test_it_is_not_read_again_for_each_webhook_while_it_waits(ci, main):
    pull, build = enqueue(ci, RUNNING)
    number = ci.ref(build).number
    for _ in range(3):
        await main.ingest(build)
    assert len(requests(ci, (f"/builds/{number}", f"/runs/{number}"))) == 1
    pull.merge()
    build.job("unit").finish(RED)
    await main.ingest(build)
    assert ci.logs_read() == [str(build.job("unit").id)]


async def test_a_failure_that_was_linked_before_it_landed_is_not_lost(ci, main):
    pull, build = enqueue(ci, RED)
    assert outcomes(await main.load(TOTAL, link=build.url)) == []
    pull.merge()
    assert marks(await main.verdict()) == ["failed"]


async def test_a_force_push_does_not_make_it_new(ci, main, repo):
    build = merge(ci, RED)
    await main.verdict()
    landed = repo.head
    repo.push(landed.parents[0])
    await main.poll()
    await main.ingest(build)
    repo.push(landed)
    assert marks(await main.verdict()) == ["failed"]
    assert len(ci.logs_read()) == 1


async def test_a_branch_that_is_only_named_like_the_queues_is_not_it(ci, main, repo):
    ci.land({"unit": RED})
    pull = repo.open_pull("Fix", fork=True, branch="gh-readonly-queue/main/pr-1-abc")
    await main.ingest(ci.build({"unit": GREEN}, pull=pull, commit=repo.commit()))
    by_hand = {"source": "ui"} if ci.pipeline else {"event": "workflow_dispatch"}
    await main.ingest(ci.build({"unit": GREEN}, branch=pull.branch, **by_hand))
    assert marks(await main.verdict()) == ["failed"]


@only_buildkite
async def test_builds_that_never_land_crowd_out_none_of_mains(ci, main, monkeypatch):
    monkeypatch.setattr("bot.history.sync.listing.LATEST_BUILDS", 2)
    failure = ci.land({"unit": RED})
    for _ in range(3):
        enqueue(ci, GREEN)
    await main.poll()
    assert ci.logs_read() == [failure.job("unit").id]


@only_actions
async def test_a_new_install_finds_them_behind_other_runs(ci, main, repo):
    for result in (RED, GREEN, GREEN):
        merge(ci, result)
    chatter(repo, 210)
    ci.build({"docs": GREEN}, workflow="Docs")
    assert (await main.verdict()).close


@pytest.mark.parametrize(
    ("queued", "pushed", "seen"),
    [
        (GREEN, GREEN, ["passed"]),
        (GREEN, RED, ["failed"]),
        (RED, GREEN, ["failed"]),
        (RED, RED, ["failed", "failed"]),
        (GREEN, RUNNING, ["running"]),
        (GREEN, Result("skipped"), ["passed"]),
        (Result("canceled", RED.log), GREEN, ["failed"]),
    ],
)
async def test_a_commit_that_is_tested_twice(ci, main, queued, pushed, seen):
    ci.land({"unit": RED})
    merge(ci, queued, pushed)
    assert marks(await main.verdict()) == ["failed", *seen]


async def test_the_queues_passes_do_not_clear_a_test_that_fails_after_each_push(ci, main, sandbox):
    merge(ci, GREEN, RED)
    await main.verdict()
    first, _ = enqueue(ci, GREEN)
    sandbox.advance(hours=1)
    second, _ = enqueue(ci, GREEN, behind=first)
    third, _ = enqueue(ci, GREEN, behind=second)
    await main.poll()
    third.merge()
    assert passes(await main.verdict()) == 0
    ci.build({"unit": RUNNING})
    assert passes(await main.verdict()) == 0


async def test_they_do_once_the_job_no_longer_runs_on_pushes(ci, main, sandbox):
    merge(ci, RED, RED)
    for _ in range(2):
        sandbox.advance(hours=1)
        merge(ci, GREEN)
    assert (await main.verdict()).close


async def test_a_push_past_the_queue_takes_nothing_from_its_passes(ci, main):
    merge(ci, RED, RED)
    merge(ci, GREEN)
    ci.land({"unit": GREEN})
    merge(ci, GREEN)
    assert marks(await main.verdict()).count("passed") == 3
