"""From a labelled issue to one comment."""

import pytest

from bot.sandbox import passed
from tests.shop import ERROR, TEST, TRIGGER, green, red, report
from tests.stories.story import comment_of, said


async def test_a_break_is_reported_explained_fixed_and_closed(story):
    repo = story.repo
    await story.land(green())
    repo.merge("Reword the welcome", {"README.md": "Welcome.\n"})
    source = "def total(items):\n    raise ValueError('the price list has no currency')\n"
    culprit = repo.merge("Demand a currency in the price list", {"shop/cart.py": source})
    failure = await story.build(red())
    issue = await story.report()

    assert said(issue).startswith(f"{ERROR} in total, shop/cart.py:2")
    assert f"1. PR {culprit.number}" in comment_of(issue).body.replace("[", "")
    assert "Closes after 2 passes on main: none so far" in said(issue)
    assert f"pytest {TEST}" in said(issue)
    links = comment_of(issue).rendered.links
    assert failure.job("tests").url in links
    assert f"{repo.url}/blob/{repo.head.sha}/shop/cart.py#L2" in links
    assert (repo.mentions, culprit.backlinks) == ([], [])

    first = await story.land(green())
    assert (issue.state, "1 so far" in said(issue)) == ("open", True)
    assert "sheriff:verifying" in issue.labels

    second = await story.land(green())
    assert (issue.state, issue.state_reason, issue.labels) == ("closed", "completed", {*TRIGGER})
    _, note = issue.bot_comments
    assert {first.job("tests").url, second.job("tests").url} <= set(note.rendered.links)
    assert "Passed on main" in said(issue)


async def test_the_label_counts_in_any_case_later_and_from_bots(story):
    by = "nightly[bot]"
    issue = await story.report(labels=[], by=by)
    assert issue.comments == []
    story.repo.labels["ci-failure"].name = "CI-Failure"
    issue.label("CI-Failure", by=by)
    await story.settle()
    assert ERROR in said(issue)


async def test_taking_the_label_off_stops_everything(story, sandbox):
    issue = await story.broken()
    issue.unlabel("ci-failure")
    await story.settle()
    before = len(sandbox.writes(story.repo))
    await story.land(green(), green())
    assert (issue.state, sandbox.writes(story.repo)[before:]) == ("open", [])

    issue.label("ci-failure")
    await story.settle()
    assert issue.state == "closed"


async def test_repeated_and_shuffled_webhooks_give_one_comment_and_no_edit(story, sandbox):
    await story.settle()
    sandbox.webhooks.hold(story.repo)
    issue = story.repo.open_issue("CI is red", report(), labels=[*TRIGGER, "bug"])
    issue.comment("Me too.", by="passer-by")
    sandbox.webhooks.release(story.repo, repeat=3, shuffle=1, at_once=8)
    await story.settle()
    issue.comment("Still broken.", by="passer-by")
    await story.settle()
    assert comment_of(issue).earlier_bodies == []


@pytest.mark.parametrize("fault", ["lost_reply", "lost_reply_502", 502])
async def test_a_comment_whose_reply_was_lost_is_not_posted_twice(story, sandbox, fault):
    sandbox.fail("POST */comments", fault, repo=story.repo)
    issue = await story.report()
    assert len(issue.comments) == 1


async def test_a_report_without_a_body_gets_a_comment(story):
    issue = story.repo.open_issue("Red", None, labels=["CI-Failure"])
    await story.settle()
    assert "No error found" in said(issue)


async def test_a_build_that_changes_nothing_costs_no_write(story, sandbox, bot):
    await story.broken()
    before = len(sandbox.writes(story.repo))
    await story.land({"lint": passed("All checks passed.")})
    await bot.sweep()
    assert sandbox.writes(story.repo)[before:] == []
