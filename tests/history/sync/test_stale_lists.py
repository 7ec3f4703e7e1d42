"""Filtered lists of runs may be stale, and comments' runs fill the unfiltered one."""

import pytest

from bot.ci.actions import runs
from bot.errors import ServiceError
from bot.history.sync import fetching
from bot.sandbox import failed
from tests.history.sync.harness import GREEN, OTHER, RED, Ci, Follower
from tests.history.sync.verdicts import RUNNING, chatter, passes, requests


@pytest.fixture
def ci(sandbox, repo):
    return Ci(sandbox, repo, "actions")


@pytest.fixture
async def mended(ci, main, repo):
    """The last build of an issue that may close."""
    chatter(repo)
    *_, last = [ci.land({"unit": result}) for result in (RED, GREEN, GREEN)]
    assert (await main.verdict()).close
    return last


@pytest.fixture
def short_walks(monkeypatch):
    monkeypatch.setattr(runs, "MOST_UNFILTERED", 100)


@pytest.mark.parametrize("crowd", [0, 210])
@pytest.mark.parametrize("event", ["push", "schedule"])
async def test_a_failure_that_no_filtered_list_has_is_found(ci, main, repo, mended, crowd, event):
    with repo.stale_lists():
        ci.build({"unit": RED}, commit=repo.commit(), event=event)
        chatter(repo, crowd)
        await main.poll()
        assert passes(await main.verdict(confirm=False)) == 0


async def test_a_new_install_finds_it_too(ci, main, repo):
    for result in (RED, GREEN, GREEN):
        ci.land({"unit": result})
    with repo.stale_lists():
        ci.land({"unit": RED})
        chatter(repo, 210)
        assert passes(await main.verdict(confirm=False)) == 0


async def test_stale_lists_and_commits_without_runs_hold_up_no_close(ci, main, repo):
    ci.land({"unit": RED})
    await main.verdict()
    with repo.stale_lists():
        ci.land({"unit": GREEN})
        ci.land({"unit": GREEN})
        repo.commit()
        chatter(repo)
        assert (await main.verdict()).close


async def test_a_rerun_far_down_the_list_is_seen_before_a_close(ci, main, repo, mended):
    chatter(repo)
    await main.poll()
    with repo.stale_lists():
        mended.rerun({"unit": RED})
        assert not (await main.verdict()).close


async def test_a_sweep_finds_such_a_rerun_when_the_lists_are_right(ci, main, repo, mended):
    chatter(repo)
    await main.poll()
    mended.rerun({"unit": RED})
    await main.poll()
    assert passes(await main.verdict(confirm=False)) == 0


@pytest.mark.parametrize("provider", ["actions", "buildkite"])
async def test_every_running_build_of_its_pipeline_is_read_before_a_close(
    sandbox, repo, services, monkeypatch, provider
):
    monkeypatch.setattr(fetching, "MAX_RUNNING", 0)
    main = Follower(services, ci := Ci(sandbox, repo, provider))
    for result in (RED, GREEN, GREEN):
        ci.land({"unit": result})
    build = ci.land({"unit": RUNNING, "lint": failed("E501"), "slow": RUNNING})
    await main.verdict(confirm=False)
    build.job("unit").finish(RED)
    assert not (await main.verdict()).close


async def test_runs_too_many_to_read_hold_the_close_until_the_lists_have_caught_up(
    ci, main, repo, mended, short_walks
):
    with repo.stale_lists():
        ci.build({"other": RED}, commit=repo.commit(), workflow="Other")
        chatter(repo)
        ci.sandbox.advance(hours=1)
        for _ in range(2):
            verdict = await main.verdict()
            assert (verdict.close, len(verdict.progress)) == (False, 1)
    assert len((await main.verdict()).progress) == 2


async def test_they_do_not_when_the_lists_are_right(ci, main, repo, mended, short_walks):
    chatter(repo)
    assert (await main.verdict()).close


async def test_a_look_that_was_cut_off_is_made_again(ci, main, repo, sandbox, mended):
    with repo.stale_lists():
        ci.build({"other": RED}, commit=repo.commit(), workflow="Other")
        for _ in range(fetching.MAX_FAILURES):
            ci.build({"users": OTHER}, workflow="Users")
        chatter(repo)
        with sandbox.fail("GET */jobs", 500, times=None), pytest.raises(ServiceError):
            await main.poll()
        assert len((await main.verdict()).progress) == 2


async def test_the_unfiltered_list_is_read_only_as_far_as_the_last_look(ci, main, repo, mended):
    chatter(repo, 210)
    await main.poll()
    before = len(requests(ci, "/actions/runs"))
    await main.ingest(ci.land({"users": OTHER}))
    assert len(requests(ci, "/actions/runs")) == before + 1
