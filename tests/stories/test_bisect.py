"""`/sheriff bisect`, on a pipeline whose job waits behind a block step on most commits."""

import pytest

from bot.sandbox import failed, passed
from tests.shop import OTHER, OTHER_ERROR, TEST, green, pytest_log, red, report
from tests.stories.gated import Gated
from tests.stories.steering import reactions, replies, say, set_rules
from tests.stories.story import comment_of, said


@pytest.fixture
def main(sandbox, repo, settle):
    return Gated(sandbox, repo, settle)


async def test_a_culprit_ranked_low_among_40_is_found_across_a_restart(main, bot):
    issue = await main.break_at(27, of=40, decoy=9)
    culprit, decoy = main.pulls[27], main.pulls[9]
    assert f"first failure: PR {decoy.number} " in said(issue)
    assert f"PR {culprit.number} " not in said(issue)
    builds = len(main.pipeline.builds)

    main.automatic = False
    asked = await say(main, issue, "/sheriff bisect")
    assert (reactions(asked), replies(issue)) == (["+1"], [])
    assert "Bisecting, asked by maintainer. Left: 40 commits. Running on" in said(issue)
    assert main.jobs[0].url in comment_of(issue).rendered.links
    await main.finish()
    await main.finish()

    await bot.stop()
    main.jobs[-1].finish(main.result_on(main.started[-1]))  # its webhook finds nobody at home
    await main.sandbox.webhooks.delivered()
    main.automatic = True
    await bot.restart()
    await bot.hurry()
    await main.settle()

    assert len(main.started) <= 11
    assert {26, 27} <= set(main.started)
    assert len(main.pipeline.builds) == builds
    assert f"first failure: PR {culprit.number} Change 27: confirmed." in said(issue)
    assert f"Bisected to {culprit.merge_commit.sha[:7]} of PR {culprit.number}" in said(issue)
    assert (issue.state, main.repo.mentions) == ("open", [])
    assert "none so far" in said(issue)


async def test_without_webhooks_it_polls(main, bot):
    issue = await main.break_at(3, of=4, decoy=3)
    main.pipeline.sends_webhooks, main.automatic = False, False
    await say(main, issue, "/sheriff bisect")
    while main.jobs[-1].state == "running":
        await main.finish()
        await bot.hurry()
    assert "confirmed" in said(issue)


async def test_its_passes_never_close_the_issue(main):
    await set_rules(main, "close: {passes: 1}")
    issue = await main.break_at(6, of=6, decoy=2)
    await say(main, issue, "/sheriff bisect")
    assert len(main.started) >= 2
    assert (issue.state, "none so far" in said(issue)) == ("open", True)
    assert "sheriff:verifying" not in issue.labels


async def test_a_lost_confirmation_of_unblocking_starts_the_job_once(main, bot, sandbox):
    issue = await main.break_at(3, of=4, decoy=3)
    with sandbox.fail("PUT */unblock", "lost_reply", times=None):
        await say(main, issue, "/sheriff bisect")
    await bot.hurry()
    await main.settle()
    assert (main.started.count(2), "confirmed" in said(issue)) == (1, True)


async def test_a_lost_confirmation_of_a_retry_starts_the_job_once(main, sandbox):
    issue = await main.break_at(1, of=1)
    main.pipeline.permit_on_passed, main.automatic = True, False
    with sandbox.fail("PUT */retry", "lost_reply", times=None):
        await say(main, issue, "/sheriff bisect")
        assert len(main.started) == 1
        main.automatic = True
        await main.finish()
    assert "Change 1: confirmed" in said(issue)


async def test_a_pass_that_buildkite_will_not_retry_leaves_the_range(main):
    issue = await main.break_at(1, of=2)
    await say(main, issue, "/sheriff bisect")
    assert "the other commits could not be tested. Left: 1 commit." in said(issue)


async def test_a_dry_run_starts_nothing(main, bot, sandbox):
    issue = await main.break_at(2, of=4)
    await bot.restart(dry_run=True)
    before = len(sandbox.writes(main.repo))
    await say(main, issue, "/sheriff bisect")
    assert (main.started, sandbox.writes(main.repo)[before:]) == ([], [])


async def test_on_actions_without_a_workflow_it_answers_with_the_lines_for_git(story):
    await story.land(green())
    good = story.repo.head
    story.repo.commit()
    await story.land(red())
    issue = await story.report()
    asked = await say(story, issue, "/sheriff bisect")
    assert reactions(asked) == ["+1"]
    assert (
        f"git bisect start --first-parent {story.repo.head.sha} {good.sha}\n"
        f"git bisect run pytest {TEST}\n"
    ) in issue.bot_comments[-1].body


async def test_a_whole_job_goes_on_after_a_green_run(main):
    main.passing, main.failing = passed("Built.\n"), failed("error: cannot find symbol Price\n")
    issue = await main.break_at(3, of=4, body="### Failing job\n\ntests")
    await say(main, issue, "/sheriff bisect")
    assert "Change 3: confirmed" in said(issue)


async def test_the_issues_of_one_breakage_take_turns(main, bot, sandbox):
    await set_rules(main, "bisect: {auto: true}")
    other = pytest_log({OTHER: "FAILED"}, OTHER_ERROR)
    main.failing = failed(pytest_log({TEST: "FAILED"}) + other)
    first, second = await main.break_at(3, of=6), await main.report(report(OTHER, OTHER_ERROR))
    main.automatic = False
    await main.land(main.failing)
    assert sorted("Bisecting" in said(each) for each in (first, second)) == [False, True]
    main.automatic = True
    await main.finish()
    runs = len(main.started)
    sandbox.advance(minutes=10)
    await bot.hurry()
    await main.settle()
    assert ["Change 3" in said(each) for each in (first, second)] == [True, True]
    assert len(main.started) == runs
