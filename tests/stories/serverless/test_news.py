"""A pass asks GitHub for little, and yet misses nothing and leaves no note stale."""

import json

import pytest

from bot.app.serverless.workflow_run import Event
from bot.sandbox import Result, passed
from bot.sandbox.github.payloads import actions as payloads
from tests.shop import green, red
from tests.stories.acting import NOTES, headings, note_of, turn_on
from tests.stories.serverless.test_log_archives import OTHER_RED
from tests.stories.test_notes import NEW, ON_MAIN, ask, fails, main_is, open_pull


def ended(run):
    repo = {"id": run.repo.id, "full_name": run.repo.full_name, "default_branch": "main"}
    whole = {"workflow_run": payloads.run(run, run.attempts[-1]), "repository": repo}
    return Event("workflow_run", json.dumps(whole | {"action": "completed"}).encode())


async def noted(story):
    await main_is(story, green(), red())
    run = await story.build(red(), pull=(pull := open_pull(story)))
    assert headings(pull) == [ON_MAIN]
    return pull, run


@pytest.mark.parametrize("when", ["in one pass", "in turn", "unheard, behind 100 runs"])
async def test_a_change_of_main_brings_back_no_excuse_from_before_a_rerun(story, passes, when):
    pull, run = await noted(story)
    if when.startswith("unheard"):
        for _ in range(105):
            story.repo.run({"greet": passed()}, workflow="Greet", event="issue_comment")
        await passes.run()
    run.rerun({"tests": OTHER_RED})
    if when == "in turn":
        await passes.run()
        assert headings(pull) == [NEW]

    await story.land(green())

    assert headings(pull) == [NEW]


async def test_a_woken_note_says_that_another_workflow_is_running(story):
    pull, _ = await noted(story)
    story.ci.run({"api": Result("running")}, pull=pull, workflow="API")

    await story.land(green())

    assert "Some jobs are still running" in note_of(pull)


@pytest.mark.parametrize("pass_between", [True, False])
async def test_status_with_no_event_brings_back_a_deleted_note(story, passes, pass_between):
    pull, _ = await noted(story)
    pull.comments[0].delete()
    if pass_between:
        await passes.run()

    await ask(story, pull)

    assert len(pull.bot_comments) == 1


async def test_a_run_is_not_forgotten_when_its_second_listing_fails(story, passes, sandbox):
    await main_is(story, green(), red())
    run = story.ci.run({"tests": red()}, pull=(pull := open_pull(story)))
    with sandbox.fail("GET */actions/runs", 502, repo=story.repo, skip=1, times=None):
        await passes.run(event=ended(run))

    sandbox.advance(hours=3)
    await passes.run()

    assert len(pull.bot_comments) == 1


@pytest.mark.parametrize("how", ["deleted", "transferred"])
async def test_a_new_note_links_no_issue_that_went_hours_ago(story, passes, sandbox, how):
    await turn_on(story, NOTES)
    issue = await story.broken()
    if how == "deleted":
        issue.delete()
    else:
        issue.transfer(sandbox.repo(install=False))
    sandbox.advance(hours=3)
    await passes.run()

    pull = await fails(story)

    assert f"#{issue.number}" not in note_of(pull)


async def test_a_title_that_claims_the_fix_takes_the_excuse_back(story, passes, sandbox):
    pull, _ = await noted(story)
    await story.report()
    pull.edit(title="Fix test_total")

    sandbox.advance(hours=3)
    await passes.run()

    assert headings(pull) == [NEW]


async def test_an_edited_note_is_followed_by_one_new_one(story):
    pull, _ = await noted(story)
    pull.comments[0].edit(f"{note_of(pull)}\nThanks", by="maintainer")

    await story.land(green())
    assert ["update your branch" in comment.body for comment in pull.comments] == [False, True]

    pull.comments[1].delete()
    await story.land(red())
    assert len(pull.comments) == 1
