from datetime import timedelta

import pytest

from bot.history.store import builds as stored_builds
from bot.history.store import watches
from bot.model import JobState, TestId, Trigger
from bot.sandbox import Result, failed, passed
from tests.history.sync.harness import (
    GREEN,
    GREEN_DOTS,
    OTHER,
    RED,
    TAX,
    TOTAL,
    junit,
    outcomes,
    pytest_log,
)

LOG = "GET */log*"


def names(keys):
    return sorted(key.name for key in keys)


async def test_a_new_test_gets_its_history_from_the_job_where_it_failed(ci, main):
    builds = [ci.land({"unit": unit, "users": OTHER}) for unit in (GREEN, RED, GREEN)]
    history = await main.load(TOTAL)
    assert outcomes(history) == ["passed", "failed", "passed"]
    assert history.complete
    assert sorted(ci.logs_read()) == sorted(str(build.job("unit").id) for build in builds)
    assert [cause.type for cause in history.causes.values()] == ["ValueError"]
    assert history.last_build_at == max(run.build.created_at for run in history.runs)


async def test_a_second_look_and_a_second_issue_read_no_log_again(ci, main):
    for unit in (RED, GREEN):
        ci.land({"unit": unit})
    first = await main.load(TOTAL)
    calls = len(ci.calls())
    assert await main.load(TOTAL) == first
    assert len(ci.calls()) == calls
    assert outcomes(await main.load(TAX, number=2)) == ["passed", "passed"]
    assert len(ci.logs_read()) == 2


async def test_a_named_job_is_the_only_one_read(ci, main):
    build = ci.land({"unit": GREEN, "users": OTHER})
    history = await main.load(TOTAL, seen_in=["Unit"])
    assert names(history.home_jobs) == ["unit"]
    assert ci.logs_read() == [str(build.job("unit").id)]


async def test_a_test_with_no_known_job_is_looked_for_in_all_of_the_newest_build(ci, main):
    jobs = {"unit": GREEN, "users": OTHER, "unit Nightly": GREEN}
    old, _ = ci.land(jobs), ci.land(jobs)
    history = await main.load(TOTAL)
    assert outcomes(history) == outcomes(history, "unit Nightly") == ["passed", "passed"]
    assert str(old.job("users").id) not in ci.logs_read()


async def test_a_test_that_was_not_found_is_found_in_a_later_build(ci, main):
    ci.land({"unit": OTHER})
    assert (await main.load(TOTAL)).runs == ()
    await main.ingest(ci.land({"unit": GREEN}))
    assert main.woken() == [1]
    assert outcomes(await main.load(TOTAL)) == ["(read)", "passed"]


async def test_at_most_30_logs_are_read_at_a_time_and_the_rest_follow(ci, main):
    ci.land(
        {f"job {chr(97 + n // 6)}{chr(97 + n % 6)}": OTHER for n in range(34)} | {"unit": GREEN}
    )
    assert not (await main.load(TOTAL)).complete
    assert len(ci.logs_read()) == 30
    assert main.queued("poll")
    await main.poll()
    assert main.woken() == [1]
    history = await main.load(TOTAL)
    assert (history.complete, outcomes(history)) == (True, ["passed"])
    assert len(ci.logs_read()) == len(set(ci.logs_read())) == 35


async def test_a_job_that_must_pass_as_a_whole_needs_no_log_from_before_it_failed(ci, main):
    ci.land({"unit": [GREEN, GREEN]})
    red = ci.land({"unit": [GREEN, RED]})
    later = ci.land({"unit": [GREEN, GREEN], "unit Nightly": GREEN})
    history = await main.load(jobs=["unit"])
    assert names(history.whole_jobs["unit"]) == ["unit"]
    assert sorted((run.job.shard, run.job.shards) for run in history.runs) == [
        *[(0, 2)] * 3,
        *[(1, 2)] * 3,
    ]
    assert sorted(ci.logs_read()) == sorted(str(job.id) for job in (*red.jobs, *later.jobs[:2]))


async def test_every_attempt_is_kept_and_no_copy(ci, main):
    build = ci.land({"unit": RED, "users": GREEN})
    await main.ingest(build)
    ci.retry(build, "unit", GREEN)
    await main.ingest(build)
    history = await main.load(TOTAL, seen_in=["users"])
    assert outcomes(history) == ["failed", "passed"]
    assert outcomes(history, "users") == ["passed"]


async def test_junit_files_name_the_passes_of_a_quiet_log(ci, main):
    ci.land({"unit": RED})
    ci.land({"unit": passed(GREEN_DOTS.log, {"junit.xml": junit([TOTAL, TAX])})})
    history = await main.load(TOTAL)
    assert outcomes(history) == ["failed", "passed"]
    assert all(run.names_passes for run in history.runs)


async def test_junit_files_tell_of_a_failure_whose_log_has_expired(ci, main):
    ci.land({"unit": failed("", {"junit.xml": junit([TAX], [TOTAL])})}).job("unit").expire_log()
    assert outcomes(await main.load(TOTAL)) == ["failed"]


async def test_builds_of_other_branches_and_forks_are_not_history(ci, main, repo):
    ci.land({"unit": RED})
    pull = repo.open_pull("Fix", fork=True, branch="main")
    for build in (
        ci.build({"unit": GREEN}, pull=pull),
        ci.build({"unit": GREEN}, commit=repo.commit(branch="next"), branch="next"),
    ):
        await main.ingest(build)
    assert outcomes(await main.load(TOTAL)) == ["failed"]


async def test_scheduled_and_manual_builds_are_told_apart(ci, main):
    ci.land({"unit": RED})
    kinds = (
        ("source", "schedule", "ui") if ci.pipeline else ("event", "schedule", "workflow_dispatch")
    )
    for kind in kinds[1:]:
        ci.build({"unit": GREEN}, **{kinds[0]: kind})
    runs = sorted((await main.load(TOTAL)).runs, key=lambda run: run.build.created_at)
    assert [run.build.trigger for run in runs] == [Trigger.PUSH, Trigger.SCHEDULE, Trigger.MANUAL]


async def test_runs_are_placed_by_commit_whatever_their_order(ci, main, repo):
    older, newer = repo.commit(), repo.commit()
    await main.ingest(ci.build({"unit": RED}, commit=newer))
    await main.ingest(ci.build({"unit": GREEN}, commit=older))
    assert outcomes(await main.load(TOTAL)) == ["passed", "failed"]


async def test_a_force_push_takes_its_runs_out_of_the_history(ci, main, repo):
    ci.land({"unit": RED})
    kept = repo.head
    ci.land({"unit": GREEN})
    assert outcomes(await main.load(TOTAL)) == ["failed", "passed"]
    main.woken()
    repo.push(kept)
    await main.poll()
    assert main.woken() == [1]
    assert outcomes(await main.load(TOTAL)) == ["failed"]


async def test_a_build_whose_webhook_was_lost_is_stored_with_the_next(ci, main):
    ci.land({"unit": RED})
    await main.load(TOTAL)
    ci.land({"unit": RED})
    await main.ingest(ci.land({"unit": GREEN}))
    assert outcomes(await main.load(TOTAL)) == ["failed", "failed", "passed"]


async def test_only_the_issues_that_a_build_affects_are_woken(ci, main):
    ci.land({"unit": RED, "users": failed("boom")})
    ci.land({"unit": RED, "users": Result("skipped")})
    await main.load(TOTAL)
    await main.load(jobs=["users"], number=2)
    main.woken()
    build = ci.land({"unit": GREEN, "users": Result("skipped")})
    await main.ingest(build)
    assert main.woken() == [1]
    await main.ingest(build)
    assert main.woken() == []


async def test_a_closed_issue_is_woken_only_by_failures_and_not_for_ever(ci, main, sandbox):
    ci.land({"unit": RED})
    await main.load(TOTAL)
    await main.services.db.run(watches.close, ci.repo.id, 1, sandbox.now() + timedelta(days=14))
    main.woken()
    await main.ingest(ci.land({"unit": GREEN}))
    assert (main.woken(), len(ci.logs_read())) == ([], 1)
    await main.ingest(ci.land({"unit": RED}))
    assert main.woken() == [1]
    sandbox.advance(days=15)
    await main.ingest(ci.land({"unit": RED}))
    assert main.woken() == []


async def test_an_issue_that_is_no_longer_watched_costs_nothing(ci, main):
    ci.land({"unit": RED})
    await main.load(TOTAL)
    await main.services.db.run(watches.close, ci.repo.id, 1, None)
    main.woken()
    await main.ingest(ci.land({"unit": GREEN}))
    assert (main.woken(), len(ci.logs_read())) == ([], 1)


@pytest.mark.parametrize("route", [LOG, "GET */commits", "GET */actions/runs"])
@pytest.mark.parametrize("failure", [502, "cut_off"])
async def test_a_failed_read_leaves_the_history_incomplete_until_it_works(
    ci, main, sandbox, route, failure
):
    ci.land({"unit": RED})
    if route == LOG and not ci.pipeline:
        route = "GET /blobs/*"  # where Actions redirects to
    with sandbox.fail(route, failure, times=None):
        assert not (await main.load(TOTAL)).complete
    history = await main.load(TOTAL)
    assert (history.complete, outcomes(history)) == (True, ["failed"])


async def test_an_unread_failure_in_a_job_of_unknown_tests_is_waited_for(ci, main, sandbox):
    ci.land({"unit": RED})
    await main.load(TOTAL)
    with sandbox.fail(LOG, times=None):
        await main.ingest(ci.land({"other": failed(pytest_log([], [TOTAL]))}))
        assert not (await main.load(TOTAL)).complete
    assert outcomes(await main.load(TOTAL), "other") == ["failed"]


async def test_a_job_is_gone_after_two_whole_builds_without_it(ci, main):
    ci.land({"unit": RED, "lint": passed()})
    await main.load(TOTAL)
    for expected in ([], ["unit"]):
        main.woken()
        await main.ingest(ci.land({"lint": passed()}))
        assert main.woken() == [1]
        assert names((await main.load(TOTAL)).gone_jobs) == expected


async def test_a_build_without_the_test_wakes_its_issue_at_first_and_after_two_weeks(
    ci, main, sandbox
):
    idle = {"unit": Result("skipped"), "lint": passed()}
    ci.land({"unit": RED, "lint": passed()})
    await main.load(TOTAL)
    main.woken()
    await main.ingest(ci.land(idle))
    assert main.woken() == [1]
    await main.load(TOTAL)
    await main.ingest(ci.land(idle))
    assert main.woken() == []
    sandbox.advance(days=15)
    await main.ingest(ci.land(idle))
    assert main.woken() == [1]
    assert not (await main.load(TOTAL)).gone_jobs


async def test_runs_that_the_bot_started_to_bisect_are_flagged(ci, main):
    build = ci.land({"unit": RED})
    (run,) = (await main.load(TOTAL)).runs
    await main.services.db.run(stored_builds.mark_bisecting, ci.repo.id, run.build.ref, run.job.key)
    ci.retry(build, "unit", GREEN)
    await main.ingest(build)
    runs = (await main.load(TOTAL)).runs
    assert {run.job.state: run.bisecting for run in runs} == {
        JobState.FAILED: False,
        JobState.PASSED: True,
    }


@pytest.mark.parametrize(
    "target",
    [
        TestId("tests/", "tests/"),
        TestId("tests/test_c*.py", "tests/test_c*.py"),
        TestId("test_cart.py", "test_cart.py"),
        TestId("test_t*", name="test_t*"),
    ],
    ids=lambda target: target.id,
)
async def test_a_folder_glob_or_file_gets_the_results_of_all_its_tests(ci, main, target):
    ci.land({"unit": RED})
    (run,) = (await main.load(target)).runs
    assert sorted(result.test.id for result in run.results) == [TAX, TOTAL]
