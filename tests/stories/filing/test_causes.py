"""One issue for each cause, which is then tracked and closed like any other."""

import pytest

from benchmarks.closing.recordings import suites
from bot.sandbox import Result
from tests.features.filing.jobs import (
    OUTAGES,
    WORDS,
    compiler,
    distinct,
    failing,
    lint,
    many,
    passing,
    pytest_job,
    source,
    step,
    types,
)
from tests.shop import ERROR, OTHER, OTHER_ERROR, TEST, green, red
from tests.stories.acting import FILING, LEGS, filed, turn_on
from tests.stories.story import on_both_services, said

OFF = "filing: {enabled: false}"


def on_legs(result):
    return dict.fromkeys(LEGS, result)


@on_both_services
async def test_twelve_red_legs_get_one_issue_that_closes_and_mentions_nobody(story):
    await story.land(on_legs(green()), files={"CODEOWNERS": "* @ada\n"})
    first = await story.land(on_legs(red()))
    assert filed(story) == []
    await story.land(on_legs(red()))
    (issue,) = filed(story)
    assert issue.title == "test_total fails on main with ValueError"
    assert "ci-failure" in issue.labels
    for part in (ERROR, first.commit.sha[:7], f"pytest {TEST}", first.url):
        assert part in issue.body
    assert ERROR in said(issue)
    await story.land(on_legs(green()), on_legs(green()))
    assert (filed(story), issue.state) == ([issue], "closed")
    assert (story.repo.mentions, issue.assignees) == ([], [])


@pytest.mark.parametrize(
    ("count", "error"), [(14, "AssertionError: assert 3 == 4"), (60, ERROR), (300, ERROR)]
)
async def test_many_tests_with_one_cause_are_all_tracked_by_one_issue(story, count, error):
    tests = many(count - 1) + many(1, "tests/test_last.py")
    await story.land(passing(tests), *[failing(tests, error)] * 2, files=source(tests))
    (issue,) = filed(story)
    await story.land(*[failing(tests[-1:], error, passing=tests)] * 2)
    assert (filed(story), issue.state) == ([issue], "open")
    await story.land(passing(tests), passing(tests))
    assert (filed(story), issue.state) == ([issue], "closed")


async def test_the_issues_of_three_causes_are_not_taken_for_duplicates(story):
    await story.land(*[pytest_job(distinct(3))] * 3)
    assert ["possible-duplicate" in issue.labels for issue in filed(story)] == [False] * 3


@on_both_services
async def test_an_error_that_spreads_to_other_tests_and_jobs_is_not_filed_again(story):
    await story.land(red(), red())
    await story.land(*[{"tests": failing([TEST, OTHER]), "gpu": failing(many(2))}] * 2)
    assert len(filed(story)) == 1


async def test_a_tracked_test_that_fails_with_another_error_gets_another_issue(story):
    await story.land(green(), red(), red(), *[red(OTHER_ERROR)] * 3)
    assert [issue.title.split()[-1] for issue in filed(story)] == ["ValueError", "TypeError"]


WITHOUT_TESTS = {
    "more findings": ([lint("os")] * 2 + [lint("re", "os")] * 2, lint()),
    "fewer findings": ([types("a", "b", "c")] * 2 + [types("b", "c")] * 2, types()),
    "a compiler": ([compiler()] * 3, compiler(fails=False)),
    "only an exit code": ([step("make docs")] * 3, step("make docs", fails=False)),
}


@on_both_services
@pytest.mark.parametrize(("reds", "good"), WITHOUT_TESTS.values(), ids=WITHOUT_TESTS)
async def test_a_job_without_tests_gets_one_issue_that_closes(story, reds, good):
    await story.land(*({"check": each} for each in (good, *reds)))
    (issue,) = filed(story)
    await story.land({"check": good}, {"check": good})
    assert (filed(story), issue.state) == ([issue], "closed")


@pytest.mark.parametrize("mode", ["go test", "jest", "maven", "cargo test"])
async def test_the_bot_reads_back_its_own_issue_about_another_runner(story, mode):
    async def land(name, times):
        take = suites()[mode][0].takes[name]
        (run,) = take.runs
        await story.land(*[step(run.command, run.output, run.exit != 0)] * times, files=take.files)

    await land("good", 1)
    await land("broken", 3)
    (issue,) = filed(story)
    assert "Steps to reproduce" in issue.body
    await land("fixed", 2)
    assert (filed(story), issue.state) == ([issue], "closed")


@on_both_services
async def test_a_retry_is_a_second_run_only_of_the_job_that_was_retried(story):
    build = await story.land({"tests": red(), "build": compiler()})
    story.ci.retry(build, "tests", red())
    await story.settle()
    (issue,) = filed(story)
    assert (TEST in issue.body, "in 2 runs" in issue.body) == (True, True)


@on_both_services
async def test_failures_on_another_branch_are_not_filed(story):
    await story.land(green())
    for _ in range(2):
        await story.build(red(), commit=story.repo.commit(branch="try"), branch="try")
    assert filed(story) == []


@on_both_services
async def test_a_flake_is_filed_on_its_second_retry_and_stays_open(story):
    for count in (0, 1):
        await story.land(green())
        story.ci.retry(story.ci.run({"tests": red()}, commit=story.repo.commit()), "tests", green())
        await story.settle()
        assert len(filed(story)) == count
    (issue,) = filed(story)
    await story.land(green(), green(), green())
    assert (issue.state, "flaky" in issue.labels, "flaky" in issue.title) == ("open", True, True)


@on_both_services
@pytest.mark.parametrize(
    ("bad", "good"), [(red(), green()), (compiler(), compiler(fails=False))], ids=["test", "job"]
)
async def test_a_failure_that_comes_back_is_filed_once_as_a_flake(story, bad, good):
    await story.land(good, bad, good)
    assert filed(story) == []
    await story.land(bad, good, good, good, bad, bad)
    (issue,) = filed(story)
    assert (issue.state, "flaky" in issue.labels, "flaky" in issue.title) == ("open", True, True)


async def test_a_failure_whose_fix_was_reverted_is_no_flake(story):
    await story.land(green(), red())
    await story.build(green(), commit=story.repo.commit("Fix the total"))
    await story.build(red(), commit=story.repo.commit('Revert "Fix the total"'))
    assert filed(story) == []
    await story.land(red())
    assert [issue.title for issue in filed(story)] == ["test_total fails on main with ValueError"]


@on_both_services
async def test_a_job_that_keeps_running_out_of_time_is_filed(story):
    await story.land(green(), *[Result("timed_out", "Still waiting for the database\n")] * 3)
    (issue,) = filed(story)
    await story.land(green(), green())
    assert (filed(story), issue.state) == ([issue], "closed")


@on_both_services
async def test_turning_it_on_files_only_what_fails_now(story):
    await turn_on(story, OFF)
    await story.land(green(), red(), red(), green(), red(), green())
    await story.land(*[{"tests": green(), "lint": lint("os")}] * 2)
    assert filed(story) == []
    await turn_on(story, FILING)
    (issue,) = filed(story)
    assert "lint" in issue.title
    await turn_on(story, OFF)
    await turn_on(story, FILING)
    assert filed(story) == [issue]


@on_both_services
async def test_an_outage_stays_one_issue_as_it_spreads_and_hides_no_other_failure(story):
    def jobs(results):
        return dict(zip((f"{word} job" for word in WORDS), results, strict=False))

    await story.land(jobs(OUTAGES[:3]), jobs(OUTAGES[2::-1]))
    (issue,) = filed(story)
    await story.land(*[jobs(OUTAGES * 2)] * 2)
    assert filed(story) == [issue]
    await story.land(*[jobs(OUTAGES * 2) | {"tests": red()}] * 2)
    assert [ERROR in each.body for each in filed(story)] == [False, True]


async def test_an_outage_closes_when_its_jobs_pass(story):
    good = {"a": step("pip install .", fails=False), "b": green()}
    await story.land(good, *[{"a": OUTAGES[0], "b": OUTAGES[-1]}] * 2, good, good)
    assert [issue.state for issue in filed(story)] == ["closed"]


@on_both_services
async def test_past_the_cap_the_rest_wait_in_one_issue(story, sandbox, bot):
    errors = distinct(8)
    await story.land(*[pytest_job(errors)] * 2, files=source(errors))
    *own, waiting = filed(story)
    assert (len(own), waiting.body.count("\n- "), waiting.bot_comments) == (5, 3, [])
    writes = len(sandbox.writes(story.repo))
    await story.land(pytest_job(errors))
    assert len(sandbox.writes(story.repo)) == writes
    await story.land(pytest_job(distinct(7), errors))
    assert waiting.body.count("\n- ") == 2
    sandbox.advance(hours=25)
    await bot.sweep()
    assert (len(filed(story)), waiting.state) == (8, "closed")


@on_both_services
async def test_names_and_messages_from_a_log_stay_text(story):
    other = story.repo.open_issue("Unrelated", "")
    test = f"{TEST}[@ada #1 `$(date)` <!-- ci-sheriff:waiting -->]"
    error = "ValueError: ``` @bob fixes #1 <!-- ci-sheriff:waiting -->\n```\n### Logs\n@eve"
    jobs = {"@acme/team #1 `x`": failing([test], error), "@joe #1 <b>": lint("os")}
    await story.land(jobs, jobs, jobs)
    assert [len(issue.bot_comments) for issue in filed(story)] == [1, 1]
    assert (story.repo.mentions, list(other.backlinks)) == ([], [])


async def test_the_boards_suspects_and_the_issue_share_one_reading_of_each_log(story):
    await story.land(green(), red(), red())
    logs = [call.path for call in story.sandbox.calls(story.repo) if call.path.endswith("/logs")]
    assert (len(filed(story)), len(logs), len(set(logs))) == (1, 3, 3)
