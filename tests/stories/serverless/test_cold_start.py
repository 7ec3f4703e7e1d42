"""A pass with no state comes to the same decisions as one that has seen everything."""

import pytest

from bot.sandbox import Result, passed
from tests.action.project import project_files
from tests.action.runner import Runner
from tests.shop import FILE, FILES, OTHER, TEST, green, job, red, report
from tests.stories.acting import FILING, NOTES, RULES, filed, headings
from tests.stories.serverless.passes import WORKFLOWS, always_lost, kept_or_lost
from tests.stories.serverless.test_duties import name_pipeline
from tests.stories.story import on_both_services, said
from tests.stories.test_notes import open_pull


def land(story, *builds):
    """With no pass in between."""
    for jobs in builds:
        story.sandbox.advance(minutes=20)
        story.ci.run(
            jobs if isinstance(jobs, dict) else {"tests": jobs}, commit=story.repo.commit()
        )


@pytest.mark.parametrize("idle", [{}, {"tests": Result("skipped")}], ids=["absent", "skipped"])
async def test_a_fix_between_builds_without_the_job_is_seen(story, passes, idle):
    story.repo.commit("Turn it on", {RULES: FILING + NOTES})
    idle = idle | {"lint": passed()}
    land(story, green(), red(), red(), idle, green(), green(), idle, idle)
    pull = story.repo.open_pull("Reword", {"README.md": "Shop\n"})
    story.ci.run({"tests": red()}, pull=pull)

    await passes.run()

    assert filed(story) == []
    assert not pull.comments or "Failing on main" not in headings(pull)


async def test_the_last_pass_is_found_behind_builds_that_skip_the_test(story, passes):
    land(story, *[green()] * 3, *[job({TEST: "SKIPPED", OTHER: "PASSED"})] * 3, red())
    issue = story.repo.open_issue("Red", report(), labels=["ci-failure"])

    await passes.run()

    assert "4 commits between the last pass and first failure" in said(issue)


async def test_a_flakes_streak_comes_from_every_pass(story, passes):
    land(story, green(), red(), *[green()] * 12, red())
    issue = story.repo.open_issue("Red", report(), labels=["ci-failure"])

    await passes.run()

    assert "Closes after 33 passes" in said(issue)


@always_lost
@pytest.mark.parametrize("deleted", [False, True])
async def test_passes_of_another_leg_close_nothing_however_often_it_starts(story, passes, deleted):
    land(story, {"tests (linux)": green(), "tests (windows)": green()})
    build = await story.land({"tests (linux)": green(), "tests (windows)": red()})
    issue = await story.report()
    land(story, *[{"tests (linux)": green()}] * 52)
    if deleted:
        del story.repo.runs[build.id]

    await passes.run()
    land(story, *[{"tests (linux)": green()}] * 2)
    await passes.run()

    assert (issue.state, "tests (windows)" in said(issue)) == ("open", True)


@always_lost
async def test_a_namesakes_passes_do_not_close_what_failed_in_an_old_nightly(story, passes):
    story.ci.run({"tests": red()}, kind="schedule", workflow="Nightly")
    issue = await story.report()
    story.sandbox.advance(days=15)
    land(story, *[green()] * 52)

    await passes.run()

    assert issue.state == "open"


@always_lost
async def test_a_closed_issues_comment_stops_waiting(story, passes):
    issue = await story.broken()
    issue.close(reason="not_planned")

    await passes.run()

    assert "Closes after" not in said(issue)


async def test_the_summary_gives_no_rate_from_a_few_passes(story, sandbox, tmp_path):
    story.repo.commit("Run the bot", project_files(rules=NOTES))
    land(story, green(), red(), *[green()] * 6, red(), green())

    summary = (await Runner(sandbox, story.repo, tmp_path, install=False).play()).summary

    assert f"| `{TEST}` | `tests` | 2 times |" in summary


async def test_a_dry_run_lists_each_write_once(story, passes):
    story.repo.commit("Turn it on", {RULES: FILING})
    land(story, green(), red(), red())
    issue = story.repo.open_issue("Red", report(), labels=["ci-failure"])

    outcome = await passes.run(settings={"dry_run": True})

    assert (outcome.writes, passes.writes) == ([(issue.number, "post the triage comment")], [])


async def retried_long_ago(story, files=None, **options):
    """Main fails once, two weeks after a pull request did and passed on a retry."""
    await name_pipeline(story, NOTES)
    land(story, green())
    pull = story.repo.open_pull("Add coupons", files or {"shop/coupon.py": "x = 1\n"}, **options)
    story.ci.retry(story.ci.run({"tests": red()}, pull=pull), "tests", green())
    pull.close()
    story.sandbox.advance(days=14)
    land(story, green(), red())
    return await story.report()


@always_lost
@on_both_services
@pytest.mark.parametrize(
    ("options", "state"),
    [({}, "open"), ({"fork": True}, "closed"), ({"files": {FILE: "# half done\n"}}, "closed")],
    ids=["its own", "a fork's", "of a changed test"],
)
async def test_an_old_retry_in_a_pull_request_is_read_before_a_close(story, passes, options, state):
    issue = await retried_long_ago(story, **options)

    await story.land(green(), green())

    assert (issue.state, "flaky" in said(issue)) == (state, state == "open")


async def test_a_close_waits_for_retries_that_cannot_be_read_now(story, passes, sandbox):
    issue = await retried_long_ago(story, {FILE: "# half done\n"})
    (retried,) = (run for run in story.repo.runs.values() if len(run.attempts) > 1)
    land(story, green(), green())
    sandbox.fail(f"GET */runs/{retried.id}/jobs", 502, repo=story.repo, times=100)
    await passes.run()
    assert issue.state == "open"

    sandbox.wire.faults.clear()
    sandbox.advance(hours=1)
    await passes.run()

    assert issue.state == "closed"


@pytest.mark.parametrize("person", [None, "maintainer"])
@pytest.mark.parametrize("then", ["unlabelled", "triaged again", "not planned"])
async def test_a_rewritten_issue_is_not_filed_again(story, passes, person, then):
    passes.person = person
    story.repo.commit("Turn it on", {RULES: FILING})
    await story.land(green(), red(), red())
    (issue,) = (each for each in story.repo.issues.values() if not each.is_pull)
    issue.edit(title="Currency", body="We know.")
    if then == "triaged again":
        await passes.run()
    if then == "not planned":
        issue.close("not_planned")
    issue.unlabel("ci-failure")

    passes.lose_state()
    await story.land(red(), red())

    assert [each for each in story.repo.issues.values() if not each.is_pull] == [issue]


def issues(story):
    return [each for each in story.repo.issues.values() if not (each.is_pull or each.deleted)]


@kept_or_lost
@on_both_services
async def test_a_retry_counts_from_30_days_before_the_report(story, passes, sandbox):
    await name_pipeline(story, NOTES)
    await story.land(green())
    pull = open_pull(story)
    story.ci.retry(story.ci.run({"tests": red()}, pull=pull), "tests", green())
    await passes.run()
    pull.close()
    sandbox.advance(days=28)
    issue = await story.broken()

    sandbox.advance(days=3)
    await story.land(green(), green())

    assert issue.state == "open"


@always_lost
@on_both_services
async def test_an_old_retry_of_a_changed_test_is_no_flake_after_a_merge_commit(story, passes):
    await name_pipeline(story, NOTES)
    land(story, green())
    pull = open_pull(story, files={FILE: FILES[FILE] + "# more\n"})
    story.ci.retry(story.ci.run({"tests": red()}, pull=pull), "tests", green())
    pull.merge("merge")
    story.sandbox.advance(days=10)
    land(story, green(), red())
    issue = await story.report()

    await story.land(green(), green())

    assert issue.state == "closed"


@pytest.mark.parametrize("token", ["workflow", "app", "person"])
async def test_a_rewritten_issue_is_found_behind_others_of_its_login(story, passes, sandbox, token):
    passes.person = "maintainer" if token == "person" else None
    settings, author = {}, passes.person or WORKFLOWS
    if token == "app":
        key = sandbox.github.workflow_token(story.repo, **passes.permissions)
        author = sandbox.github.tokens[key].user = sandbox.github.bot
        settings = {"github_token": key}
    story.repo.commit("Turn it on", {RULES: FILING})
    land(story, green(), red(), red())
    await passes.run(settings=settings)
    (issue,) = issues(story)
    issue.edit(title="Currency", body="We know.")
    for number in range(21):
        story.repo.open_issue(f"Idea {number}", "Later.", by=author).comment("Yes")
    before = issues(story)

    passes.lose_state()
    land(story, red(), red())
    await passes.run(settings=settings)

    assert issues(story) == before
