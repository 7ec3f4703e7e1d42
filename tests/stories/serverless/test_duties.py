"""A pass does what a server would, whether or not its state has lasted."""

import pytest

from bot.rules import REPOSITORY_FILE
from bot.sandbox import Result, failed
from tests.shop import OTHER, TEST, green, red, report
from tests.stories.acting import FILING, NOTES, filed, headings, note_of, turn_on
from tests.stories.serverless.passes import always_lost, kept_or_lost, marked
from tests.stories.steering import reactions, replies, say
from tests.stories.story import Buildkite, comment_of, on_both_services, said
from tests.stories.test_bisect_on_actions import Probed

OWN = ".github/workflows/ci-sheriff.yml"
FOLLOWER = "on: {workflow_run: {workflows: [CI]}}\njobs: {triage: {runs-on: ubuntu-latest}}\n"


async def name_pipeline(story, rules=""):
    """No webhook tells a pass of it."""
    if isinstance(story.ci, Buildkite):
        rules += f"buildkite: {{pipelines: [{story.ci.pipeline.org}/{story.ci.pipeline.slug}]}}\n"
    await turn_on(story, rules)


@kept_or_lost
@on_both_services
async def test_it_comments_closes_and_reopens(story, passes):
    await name_pipeline(story)
    issue = await story.broken()
    assert "the price list has no currency" in said(issue)

    await story.land(green())
    assert (issue.state, "verifying" in " ".join(issue.labels)) == ("open", True)
    await story.land(green())
    assert (issue.state, "verifying" in " ".join(issue.labels)) == ("closed", False)
    await story.land(red())
    await story.settle()

    assert issue.state == "open"
    assert [len(marked(issue, kind)) for kind in ("triage", "close", "reopen")] == [1, 1, 1]
    assert passes.writes == []


@kept_or_lost
@on_both_services
async def test_what_it_files_is_triaged_in_the_same_pass_and_filed_once(story, passes):
    await name_pipeline(story, FILING)
    await story.land(green(), red(), red())
    (issue,) = filed(story)
    assert TEST in said(issue)

    issue.close(reason="not_planned")
    await story.land(red(), red())

    assert (filed(story), issue.state) == ([issue], "closed")


@kept_or_lost
@on_both_services
async def test_a_pull_request_gets_one_note(story, passes):
    await name_pipeline(story, NOTES)
    await story.broken()
    pull = story.repo.open_pull("Reword", {"README.md": "Shop\n"}, fork=True)

    await story.build(red(), pull=pull)
    assert headings(pull) == ["Failing on main"]
    pull.commit("Again", {"README.md": "Shop!\n"})
    await story.build(green(), pull=pull)

    assert headings(pull) == [] and note_of(pull)


@kept_or_lost
async def test_duplicates_are_linked_both_ways(story, passes):
    await story.land(green(), red())
    first, second = (story.repo.open_issue("Red", report(), labels=["ci-failure"]) for _ in "ab")

    await story.settle()
    assert f"#{second.number}" in said(first) and f"#{first.number}" in said(second)
    await say(story, second, f"/sheriff duplicate #{first.number}")
    await story.settle()

    assert (second.state_reason, passes.writes) == ("duplicate", [])


@kept_or_lost
async def test_commands_from_before_the_first_pass_count_and_none_is_answered_twice(story, passes):
    issue = story.repo.open_issue("Red", report(), labels=["ci-failure"])
    said_first = [
        issue.comment(f"/sheriff {what}") for what in ("hold", f"track {OTHER}", "status")
    ]
    stranger = issue.comment("/sheriff unhold", by="stranger")

    await story.land(red(), green(), green(), green())

    assert [reactions(each) for each in (*said_first, stranger)] == [["+1"]] * 3 + [["-1"]]
    assert (issue.state, len(replies(issue)), OTHER in said(issue)) == ("open", 1, True)
    await say(story, issue, "/sheriff unhold")
    assert issue.state == "closed"


@kept_or_lost
async def test_a_bisect_goes_on_from_pass_to_pass(sandbox, repo, settle, passes):
    repo.commit("Run the bot", {OWN: FOLLOWER.replace("[CI]", "['*']")})
    main = Probed(sandbox, repo, settle)
    main.automatic = False
    issue = await main.break_at(4, of=6)

    await say(main, issue, "/sheriff bisect")
    while "Bisecting" in said(issue) and len(main.probes) < 9:
        started = len(main.probes)
        await settle()
        assert len(main.probes) == started
        await main.finish()
    started = len(main.probes)
    await settle()

    assert f"Bisected to {main.pulls[4].merge_commit.sha[:7]}" in said(issue)
    assert len({run.inputs["probe"] for run in main.probes}) == len(main.probes) == started


@always_lost
async def test_a_cancelled_bisect_stays_cancelled(sandbox, repo, settle, passes):
    main = Probed(sandbox, repo, settle)
    main.automatic = False
    issue = await main.break_at(4, of=6)
    await say(main, issue, "/sheriff bisect")
    await say(main, issue, "/sheriff bisect cancel")

    await main.finish()
    await settle()

    assert len(main.probes) == 1


@kept_or_lost
async def test_a_series_of_reruns_ends_at_its_number(story, passes):
    issue = await story.broken()
    await say(story, issue, "/sheriff flaky")
    build = await story.land(green())
    story.repo.on_rerun = lambda job: Result("running")

    await say(story, issue, "/sheriff rerun 3")
    for _ in range(5):
        await story.settle()
        if build.conclusion is None:
            build.job("tests").finish(green())
            await story.settle()

    assert len(build.attempts) == 4


async def test_its_own_workflow_is_no_ci_and_holds_up_no_rerun(story, passes):
    story.repo.commit("Run the bot", {OWN: FOLLOWER, REPOSITORY_FILE: FILING})
    issue = await story.broken()
    for _ in range(3):
        await story.build(failed("Error: the bot failed"), workflow="ci-sheriff", kind="schedule")

    await say(story, issue, "/sheriff rerun")

    assert filed(story) == []
    assert any(call.endswith("/rerun") for call in passes.writes)


@pytest.mark.parametrize(("jobs", "count"), [("{bot: {}}", 0), ("{bot: {}, tests: {}}", 1)])
async def test_under_another_name_it_is_its_own_only_with_one_job(story, passes, jobs, count):
    path = ".github/workflows/nightly.yml"
    story.repo.commit("Run the bot", {path: f"on: schedule\njobs: {jobs}", REPOSITORY_FILE: FILING})
    for _ in range(2):
        story.ci.run({"tests": red()}, workflow="nightly", kind="schedule")
        await passes.run(workflow=path)

    assert len(filed(story)) == count


async def test_the_history_is_in_a_fold_and_no_page_of_a_server_is_linked(story, passes):
    builds = [await story.land(result) for result in (green(), red())]
    issue = await story.report()
    builds += [await story.land(red()) for _ in range(9)]
    builds.append(story.ci.run({"tests": green()}, commit=story.repo.commit()))

    await passes.run(settings={"public_url": "http://localhost:1"})

    body = comment_of(issue).body
    fold = body.partition("<summary>History on main")[2].partition("</details>")[0]
    assert all(build.job("tests").url in fold for build in builds)
    assert "localhost" not in body
