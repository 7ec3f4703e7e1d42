"""Nothing is filed twice, or from a private pipeline, whatever goes wrong."""

from datetime import timedelta

import pytest

from tests.features.filing.jobs import distinct, failing, lint, pytest_job
from tests.shop import ERROR, OTHER, TEST, TRIGGER, green, red
from tests.stories.acting import FILING, filed, turn_on
from tests.stories.story import Buildkite, on_both_services, said

on_buildkite = pytest.mark.parametrize("story", [Buildkite], indirect=True)


async def later(story, bot, **time):
    story.sandbox.advance(**time)
    await bot.hurry()
    await bot.sweep()


@on_both_services
@pytest.mark.parametrize(("fault", "causes"), [("lost_reply", 7), ("lost_reply_502", 1), (502, 1)])
async def test_lost_replies_and_a_lagging_list_file_nothing_twice(story, bot, fault, causes):
    story.repo.issue_list_lag = timedelta(hours=1)
    story.sandbox.fail("POST */issues", fault, times=6 if causes > 1 else 1)
    await story.land(*[pytest_job(distinct(causes))] * 2)
    for _ in range(causes + 1):
        await bot.hurry()
        await later(story, bot, minutes=1)
    await later(story, bot, hours=2)
    assert len({i.body for i in filed(story)}) == len(filed(story)) == min(causes, 6)
    assert filed(story)[0].bot_comments


@on_both_services
async def test_a_persons_issue_that_is_not_listed_yet_counts(story):
    await story.land(red())
    story.repo.issue_list_lag = timedelta(hours=1)
    await story.report(labels=[])
    await story.land(red())
    assert filed(story) == []


@on_both_services
@pytest.mark.parametrize("state", ["open", "lagging", "not_planned", "unlabelled", "fixed"])
async def test_a_lost_database_files_nothing_twice(story, lose_database, state):
    story.repo.issue_list_lag = timedelta(hours=state == "lagging")
    await story.land(green(), red(), red())
    (issue,) = filed(story)
    if state == "not_planned":
        issue.close(state)
    if state == "unlabelled":
        issue.unlabel(*TRIGGER)
    await story.land(*[green() if state == "fixed" else red()] * 2)
    await lose_database()
    await story.land(red(), red())
    assert filed(story) == [issue]


@on_both_services
async def test_a_lost_database_keeps_the_cap(story, lose_database):
    await story.land(*[pytest_job(distinct(7))] * 2)
    await lose_database()
    await story.land(pytest_job(distinct(7)))
    assert [issue.state for issue in filed(story)] == ["open"] * 6


@on_both_services
async def test_not_planned_outlasts_the_history_and_the_database(story, lose_database, sandbox):
    await story.land(green(), red(), red())
    filed(story)[0].close("not_planned")
    for _ in range(3):
        sandbox.advance(days=50)
        await story.land(red())
    await lose_database()
    await story.land(red(), red())
    assert len(filed(story)) == 1


@on_buildkite
async def test_a_private_pipeline_reaches_no_public_issue(story, sandbox):
    secret = sandbox.buildkite.pipeline(story.repo, "secret", public=False)
    for _ in range(2):
        secret.build(
            {"Secret job": failing([TEST, OTHER]), "Secret lint": lint("os")},
            commit=story.repo.commit(),
        )
        await story.settle()
    assert filed(story) == []
    await story.land(red(), red())
    (issue,) = filed(story)
    assert [word for word in ("Secret", "test_empty") if word in issue.body + said(issue)] == []


@on_buildkite
async def test_a_pipeline_that_turns_private_is_not_filed(story):
    await story.land(red())
    story.ci.pipeline.public = False
    await story.land(red(), red())
    assert filed(story) == []


@on_buildkite
async def test_a_pipeline_that_turns_private_leaves_the_list(story, bot):
    await story.land(*[pytest_job(distinct(7))] * 2)
    story.ci.pipeline.public = False
    await later(story, bot, hours=25)
    assert len(filed(story)) == 6
    assert "ValueError" not in filed(story)[-1].body


@on_buildkite
async def test_privacy_is_asked_afresh_before_stored_failures_are_filed(story):
    await turn_on(story, "filing: {enabled: false}")
    await story.land(red(), red())
    story.ci.pipeline.public = False
    await turn_on(story, FILING)
    assert filed(story) == []


@on_buildkite
async def test_a_private_repository_hears_of_its_private_pipeline(story):
    story.ci.pipeline.public = False
    story.repo.set_private()
    await story.land(red(), red())
    assert len(filed(story)) == 1


async def test_a_dry_run_files_nothing(story, sandbox, bot):
    await bot.restart(dry_run=True)
    writes = len(sandbox.writes(story.repo))
    await story.land(*[pytest_job(distinct(7))] * 2)
    assert len(sandbox.writes(story.repo)) == writes
    await bot.restart()
    await bot.sweep()
    assert len(filed(story)) == 6


async def test_with_issues_turned_off_it_asks_once(story, sandbox, bot):
    story.repo.has_issues = False
    await story.land(*[pytest_job(distinct(3))] * 4)
    await later(story, bot, minutes=10)
    assert len([c for c in sandbox.writes(story.repo) if c.path.endswith("/issues")]) == 1
    story.repo.has_issues = True
    await later(story, bot, hours=7)
    assert len(filed(story)) == 3


@pytest.mark.parametrize("lost", [False, True], ids=["answered", "lost reply"])
async def test_a_dropped_label_is_put_back(story, bot, lost):
    story.repo.app_has_push_access = False
    if lost:
        story.sandbox.fail("POST */issues", "lost_reply")
    await story.land(red(), red(), red())
    await later(story, bot, minutes=10)
    (issue,) = filed(story)
    assert ERROR in said(issue)


@pytest.mark.parametrize("state", ["green", "filed", "unlabelled", "not_planned", "waiting"])
async def test_while_nothing_changes_no_quota_is_spent_on_issues(story, sandbox, bot, state):
    def asked_since(count):
        return [call for call in sandbox.calls(story.repo)[count:] if "/issues" in call.path]

    result = {"green": green(), "waiting": pytest_job(distinct(7))}.get(state, red())
    await story.land(green(), result)
    if state == "unlabelled":
        await story.report(labels=[])
    await story.land(result)
    if state == "not_planned":
        filed(story)[0].close(state)
    await story.land(result)
    await bot.hurry()
    for _ in range(5):  # the first sweeps take in the bot's own writes
        made = len(sandbox.calls(story.repo))
        await bot.sweep()
        if {call.status for call in asked_since(made)} == {304}:
            break
    # The sweep's own two lists, and the list of those that wait, which has the trigger label.
    assert [call.status for call in asked_since(made)] == [304] * (2 + (state == "waiting"))
    made = len(sandbox.calls(story.repo))
    await story.land(result, result)
    assert asked_since(made) == []
