"""`ci-sheriff triage` on a repository where the App is not installed."""

import json

import pytest

from bot.writes.markers import MARKER
from tests.cli.triaging import no_bot, story, triage
from tests.shop import ERROR, OTHER, OTHER_ERROR, TEST, green, job, red, report
from tests.stories.gated import Gated
from tests.stories.story import Buildkite

__all__ = ["story", "triage"]


async def test_it_prints_the_comment_and_the_actions(story, triage):
    await story.land(green())
    culprit = story.repo.merge("Check the currency", {"shop/cart.py": "def total(items):\n  x\n"})
    await story.build(red())
    first, second = await story.report(), await story.report()
    result = await triage(f"acme/shop#{second.number}")
    assert result.exit_code == 0
    assert result.stdout.startswith(f"{MARKER}\n**`{ERROR}`**")
    assert f"**Same signature:** #{first.number}." in result.stdout
    assert f"1. [PR {culprit.number}]" in result.stdout
    assert "- add the label possible-duplicate" in result.stdout
    assert "close it" not in result.stdout


async def test_it_says_that_it_would_close_and_takes_an_address(story, triage):
    issue = await story.broken()
    await story.land(green(), green())
    result = await triage(issue.url)
    assert "- close it as completed" in result.stdout
    assert "Closing: this passes on main" in result.stdout
    assert issue.state == "open"


async def test_it_reads_buildkite_with_a_token(story, triage):
    story.ci = Buildkite(story.sandbox, story.repo)
    build = await story.land(green(), red())
    await story.report(build.job("tests").url)
    token = story.sandbox.environment()["BUILDKITE_API_TOKEN"]
    assert ERROR in (await triage("acme/shop#1", BUILDKITE_API_TOKEN=token)).stdout
    assert "was not read" in (await triage("acme/shop#1")).stdout


async def test_an_overview_reports_duplicates_closable_and_unreadable_issues(story, triage):
    await story.land(job({TEST: "PASSED", OTHER: "FAILED"}, OTHER_ERROR))
    for body in (report(OTHER, OTHER_ERROR), report(), report(), "It is red again."):
        await story.report(body)
    await story.report(labels=["bug"])
    await story.land(red(), red())

    overview = json.loads((await triage("acme/shop", "--json")).stdout)
    assert [issue["number"] for issue in overview["issues"]] == [1, 2, 3, 4]
    assert (overview["duplicate_groups"], overview["closable"]) == ([[2, 3]], [1])
    assert overview["unreadable"] == [{"number": 4, "reason": "it shows no test, job or error"}]
    text = (await triage("acme/shop")).stdout
    assert "Duplicate groups:\n  #2 #3" in text
    assert "Could close now:\n  #1" in text


async def test_one_issue_that_cannot_be_read_does_not_end_the_overview(story, triage):
    await story.report()
    await story.report()
    story.sandbox.fail("GET */issues/1/comments", 403, times=None)
    overview = json.loads((await triage("acme/shop", "--json")).stdout)
    assert [issue["number"] for issue in overview["unreadable"]] == [1]
    assert [issue["number"] for issue in overview["issues"]] == [2]


async def test_a_repository_without_reports_gets_a_hint(triage):
    assert "ci-sheriff triage acme/shop#N" in (await triage("acme/shop")).stdout


async def test_an_unlabelled_or_closed_issue_still_shows_its_comment(story, triage):
    await story.report(labels=[])
    (await story.report()).close()
    unlabelled, closed = [(await triage(f"acme/shop#{n}")).stdout for n in (1, 2)]
    assert ERROR in unlabelled
    assert "leave this issue alone: it lacks the label ci-failure" in unlabelled
    assert ERROR in closed
    assert "This issue is closed" in closed


async def test_a_title_cannot_drive_the_terminal(story, triage):
    await story.report("Red.", title="\x1b]0;owned\x07\x1b[2J")
    assert "\x1b" not in (await triage("acme/shop")).stdout


@pytest.mark.parametrize(
    ("target", "variables", "words"),
    [
        ("shop", {}, "is not OWNER/REPO"),
        ("acme/shop#x", {}, "is not OWNER/REPO"),
        ("acme/none", {}, "does not exist, or GITHUB_TOKEN cannot read it"),
        ("acme/shop#9", {}, "acme/shop#9 does not exist"),
        ("acme/shop", {"GITHUB_TOKEN": None}, "GITHUB_TOKEN is not set"),
        ("acme/shop", {"GITHUB_TOKEN": "wrong"}, "GitHub refused GITHUB_TOKEN"),
    ],
)
async def test_bad_input_is_named(story, triage, target, variables, words):
    story.repo.open_pull("Fix")
    result = await triage(target, **variables)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


async def test_a_spent_quota_says_when_to_try_again(story, triage):
    story.sandbox.fail("*", "rate_limit", seconds=1800, times=None)
    result = await triage("acme/shop")
    assert result.exit_code == 1
    assert "try again in 30 min" in result.stderr


async def test_a_duplicate_that_holds_only_a_link_is_found(story, triage):
    build = await story.land(green(), red())
    await story.report()
    await story.report(build.job("tests").url)
    first, _ = json.loads((await triage("acme/shop", "--json")).stdout)["issues"]
    assert "**Same signature:** #2" in first["comment"]
    assert "**Same signature:** #2" in (await triage("acme/shop#1")).stdout


async def test_an_issue_whose_events_are_not_listed_is_read(story, triage):
    await story.report()
    story.sandbox.fail("GET */issues/1/events", 404, times=None)
    assert ERROR in (await triage("acme/shop#1")).stdout


async def test_rules_without_a_trigger_label_get_a_hint(story, triage):
    story.repo.commit(files={".github/ci-sheriff.yml": "labels:\n  trigger: null\n"})
    assert "turn the trigger label off" in (await triage("acme/shop")).stdout


async def test_it_says_which_job_a_bisect_would_start(story, triage):
    main = Gated(story.sandbox, story.repo, no_bot)
    issue = await main.break_at(2, of=4)
    issue.comment("/sheriff bisect")
    story.repo.grant("visitor", "write")  # or GitHub does not say who may give commands
    token = story.sandbox.environment()["BUILDKITE_API_TOKEN"]
    issue.edit(f"{issue.body}\n{main.pipeline.builds[6].url}")
    result = await triage(issue.url, BUILDKITE_API_TOKEN=token)
    assert f"- start the job {main.pipeline.url}/builds/" in result.stdout
    assert main.started == []


async def test_it_says_which_close_the_storm_guard_would_put_off(story, triage, tmp_path_factory):
    rules = tmp_path_factory.mktemp("operator") / "rules.yml"
    rules.write_text("operator: {storm_guard: {closes_per_hour: 1}}")
    await story.broken()
    await story.report()
    await story.land(green(), green())
    found = json.loads((await triage("acme/shop", "--json", RULES_PATH=str(rules))).stdout)
    assert found["closable"] == [1]
    assert [each["deferred"] for each in found["issues"]] == [False, True]
