"""What a pass costs, and how it stops when something runs short."""

import json
from datetime import timedelta

import pytest

from bot.app.serverless.single_pass import Shortage
from bot.app.serverless.workflow_run import Event
from bot.rules import REPOSITORY_FILE
from bot.sandbox import Result, passed
from tests.shop import OTHER, OTHER_ERROR, TEST, green, job, red, report
from tests.stories.acting import FILING, NOTES, filed
from tests.stories.serverless.passes import marked
from tests.stories.serverless.test_duties import name_pipeline
from tests.stories.steering import reactions
from tests.stories.story import Buildkite, on_both_services, said


def small_project(story, second=None, greens=10):
    """Commits with two jobs, the last two red; two issues and a pull request, before any pass."""
    story.repo.commit("Turn it on", {REPOSITORY_FILE: FILING + NOTES})
    for result in (*[green()] * greens, red(), red()):
        commit = story.repo.merge("Change", None).merge_commit
        story.ci.run({"tests": result, "lint": passed()}, commit=commit)
    pull = story.repo.open_pull("Reword", {"README.md": "Shop\n"})
    story.ci.run({"tests": red(), "lint": passed()}, pull=pull)
    bodies = report(), second or report("tests/test_tax.py::test_rate", OTHER_ERROR)
    return [story.repo.open_issue("Red", body, labels=["ci-failure"]) for body in bodies]


@pytest.mark.parametrize("greens", [10, 120])
async def test_a_cold_start_on_a_small_repository(story, passes, greens):
    issues = small_project(story, second=report(), greens=greens)

    await passes.run()

    assert [len(marked(issue, "triage")) for issue in issues] == [1, 1]
    assert len(passes.counted) <= 60, "\n".join(passes.counted)


async def test_a_cold_start_files_two_failures_whose_tests_pass_in_the_other_job(story, passes):
    story.repo.commit("Turn it on", {REPOSITORY_FILE: FILING + NOTES})
    other = job({TEST: "PASSED", OTHER: "FAILED"}, OTHER_ERROR)
    for tests, api in [(green(), green())] * 10 + [(red(), other)] * 2:
        commit = story.repo.merge("Change", None).merge_commit
        story.ci.run({"tests": tests, "api": api}, commit=commit)

    await passes.run()

    assert ["Failing since" in said(issue) for issue in filed(story)] == [True, True]
    assert len(passes.counted) <= 60, "\n".join(passes.counted)


async def test_a_breakage_costs_no_logs_from_before_its_last_pass(story, passes):
    await story.land(*[green()] * 6, red())
    issue = await story.report()
    await story.land(green(), green())

    logs = [call for call in story.sandbox.calls(story.repo) if call.path.endswith("/logs")]
    assert (issue.state, len(logs)) == ("closed", 4)


async def test_a_reported_flake_waits_as_long_as_its_whole_history_asks(story, passes):
    land(story, *[green()] * 5, red())
    issue = story.repo.open_issue("Red", report(), labels=["ci-failure", "flaky"])
    await passes.run()
    land(story, *[green()] * 10)

    await passes.run()

    assert (issue.state, "Closes after 26 passes" in said(issue)) == ("open", True), said(issue)


def land(story, *results):
    for result in results:
        story.ci.run({"tests": result}, commit=story.repo.merge("Change", None).merge_commit)


async def test_a_cold_start_counts_every_pass_once_the_test_is_green(story, passes):
    land(story, green(), red(), *[green()] * 20, red(), *[green()] * 20, red())
    issue = story.repo.open_issue("Red", report(), labels=["ci-failure"])
    await passes.run()
    assert "It counts as flaky" in said(issue)
    land(story, *[green()] * 12)

    passes.lose_state()
    await passes.run()

    assert (issue.state, "12 so far" in said(issue)) == ("open", True)


async def test_a_cold_start_finds_the_last_pass_of_a_job_that_builds_skip(story, passes):
    land(story, *[green()] * 4, *[Result("skipped")] * 3, red())
    issue = story.repo.open_issue("Red", report(), labels=["ci-failure"])

    await passes.run()

    assert "4 commits between the last pass and first failure" in said(issue)


@on_both_services
@pytest.mark.parametrize("person", [None, "maintainer"])
async def test_an_idle_pass_makes_five_requests(story, passes, sandbox, person):
    passes.person = person
    small_project(story)
    await name_pipeline(story, FILING + NOTES)
    story.repo.open_issue("A question", "How?")
    story.repo.run({"triage": passed()}, workflow="ci-sheriff", event="schedule")

    for hours in (0, 2, 2):
        sandbox.advance(hours=hours)
        await passes.run()
        assert len([c for c in passes.calls if c.service == "github"]) == 5, passes.counted


async def noted_pulls(story, passes, count):
    story.repo.commit("Turn it on", {REPOSITORY_FILE: NOTES})
    land(story, green(), red())
    pulls = [story.repo.open_pull("Reword", {"README.md": str(n)}) for n in range(count)]
    for pull in pulls:
        story.ci.run({"tests": red()}, pull=pull)
    await passes.run()
    return pulls


async def test_a_pass_after_a_note_is_idle(story, passes):
    (pull,) = await noted_pulls(story, passes, 1)
    story.ci.run({"tests": red()}, pull=story.repo.open_pull("Reword", {"README.md": "Shop"}))
    await passes.run()

    await passes.run()

    assert (len(pull.comments), len(passes.counted)) == (1, 5), passes.counted


async def test_main_breaking_in_another_way_costs_its_notes_one_request(story, passes):
    pulls = await noted_pulls(story, passes, 4)
    await story.land(green())
    assert all("update your branch" in pull.comments[0].body for pull in pulls)

    await story.land(job({TEST: "PASSED", OTHER: "FAILED"}, OTHER_ERROR))

    about_pulls = ("/pulls", *(f"/{pull.number}/comments" for pull in pulls))
    assert sum(call.endswith(about_pulls) for call in passes.counted if "commits" not in call) == 1


async def test_a_woken_note_heeds_a_push_and_a_close_that_no_event_told_of(story, passes):
    pushed, closed = await noted_pulls(story, passes, 2)
    pushed.commit("Again", {"README.md": "Shop"})
    closed.close()

    await story.land(green())

    assert f"No CI run of `{pushed.head.sha[:7]}`" in pushed.comments[0].body
    assert closed.comments[0].earlier_bodies == []


async def test_short_of_quota_people_come_first_and_the_next_pass_goes_on(story, passes):
    issue = await story.broken()
    command = issue.comment("/sheriff status")
    for _ in range(2):
        story.ci.run({"tests": green()}, commit=story.repo.commit())
    passes.refill, quota = False, story.repo.workflow_quota
    quota.used = quota.limit - 60

    outcome = await passes.run()
    assert (outcome.short_of, outcome.errors) == (Shortage.QUOTA, {})
    assert (reactions(command), issue.state) == (["+1"], "open")
    quota.used = 0
    outcome = await passes.run()

    assert (issue.state, outcome.short_of, len(marked(issue, "reply"))) == ("closed", None, 1)


@pytest.mark.parametrize("left", [2, 12, 20, 104, 112, 120])
async def test_wherever_the_quota_ends_nothing_is_lost_or_refused(story, passes, left):
    issues = small_project(story)
    story.repo.commit("Break more", {"a": ""})
    passes.refill, quota = False, story.repo.workflow_quota
    quota.used = quota.limit - left

    first = await passes.run()
    refused = [call for call in passes.calls if call.status == 403 and call.path != "/user"]
    quota.used = 0
    second = await passes.run()

    assert (first.short_of, second.short_of, refused) == (Shortage.QUOTA, None, [])
    assert [len(issue.comments) for issue in issues] == [1, 1]
    assert "Failing since" in said(issues[0]) and filed(story) == []
    assert [
        len(pull.comments) for pull in story.repo.issues.values() if pull.title == "Reword"
    ] == [1]


async def test_when_time_is_up_the_next_pass_goes_on(story, passes):
    issues = small_project(story)

    assert (await passes.run(seconds=1e-6)).short_of is Shortage.TIME
    await passes.run()

    assert [len(issue.comments) for issue in issues] == [1, 1]


@pytest.mark.parametrize("route", ["POST */comments", "POST */issues"])
async def test_a_lost_reply_doubles_nothing(story, passes, sandbox, route):
    story.repo.commit("Turn it on", {REPOSITORY_FILE: FILING})
    await story.land(green(), red())
    sandbox.fail(route, "lost_reply", repo=story.repo)

    await story.land(red())
    passes.lose_state()
    await story.settle()

    assert [len(issue.comments) for issue in filed(story)] == [1]


async def test_an_event_finds_an_issue_that_no_list_shows_yet(story, passes):
    await story.land(red())
    story.repo.issue_list_lag = timedelta(minutes=1)
    issue = story.repo.open_issue("Red", report(), labels=["ci-failure"])
    payload = {
        "action": "opened",
        "issue": {"number": issue.number, "labels": [{"name": "ci-failure"}]},
        "repository": {"id": story.repo.id, "full_name": story.repo.full_name},
    }

    await passes.run(event=Event("issues", json.dumps(payload).encode()))

    assert len(marked(issue, "triage")) == 1


@pytest.mark.parametrize("story", [Buildkite], indirect=True)
async def test_a_status_names_a_pipeline_that_the_rules_do_not(story, passes):
    story.repo.commit("Turn it on", {REPOSITORY_FILE: FILING})
    build = await story.land(green(), red(), red())
    assert filed(story) == []

    await passes.run(event=Event("status", json.dumps({"target_url": build.url}).encode()))

    assert len(filed(story)) == 1
