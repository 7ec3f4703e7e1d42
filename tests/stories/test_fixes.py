"""An issue's comment follows the pull requests that say they fix it."""

from unittest.mock import patch

import pytest

from bot.sandbox import Result
from tests.shop import FILE, FILES, OTHER, TEST, green, job, red
from tests.stories.story import Buildkite, comment_of, on_both_services

MENDED = {"shop/cart.py": "def total(items):\n    return 0\n"}


def fixes_of(issue):
    text = comment_of(issue).rendered.text
    return " ".join(line for line in text.splitlines() if "Fix:" in line)


async def propose(story, issue, files=MENDED, body="Fixes #{}", **options):
    pull = story.repo.open_pull("Mend it", files, body=body.format(issue.number), **options)
    await story.settle()
    return pull


def marked(decorator):
    return {FILE: FILES[FILE].replace("def test_total", f"{decorator}\ndef test_total")}


@on_both_services
@pytest.mark.parametrize("fork", [False, True])
async def test_from_an_open_fix_to_a_verified_one(story, fork):
    issue = await story.broken()
    pull = await propose(story, issue, fork=fork)
    assert f"#{pull.number} is open" in fixes_of(issue)
    await story.build(red(), pull=pull)
    assert "still fails" in fixes_of(issue)
    pull.commit("Try again", {"shop/cart.py": ""})
    await story.settle()
    assert "still fails" not in fixes_of(issue)
    await story.build(green(), pull=pull)
    await story.build(green(), pull=pull)
    assert ("passes there" in fixes_of(issue), issue.state) == (True, "open")

    pull.merge()
    await story.settle()
    assert f"#{pull.number} is merged. The test has yet to pass" in fixes_of(issue)
    await story.build(green())
    assert "Verified on main" in fixes_of(issue)


@on_both_services
async def test_the_closing_note_names_the_fix(story):
    issue = await story.broken()
    pull = await propose(story, issue, body="")
    issue.comment(f"/sheriff fixed-by #{pull.number}")
    await story.build(green(), pull=pull)
    assert f"#{pull.number} is open. The test passes" in fixes_of(issue)
    pull.merge()
    await story.land(green(), green())
    assert (issue.state, f"Fixed by #{pull.number}" in issue.bot_comments[-1].body) == (
        "closed",
        True,
    )


async def test_a_merged_fix_that_did_not_help_is_not_named_as_the_fix(story):
    issue = await story.broken()
    pull = await propose(story, issue, body="")
    pull.merge()
    pull.edit(f"Fixes #{issue.number}")
    await story.build(red())
    await story.land(green(), green())
    assert (issue.state, "Fixed by" in issue.bot_comments[-1].body) == ("closed", False)


async def test_a_fix_that_closed_the_issue_and_did_not_help(story):
    issue = await story.broken()
    (await propose(story, issue)).merge()
    await story.settle()
    await story.build(red())
    assert (issue.state, "Verified" in fixes_of(issue)) == ("open", False)


async def test_a_merge_that_only_skipped_the_test(story):
    issue = await story.broken()
    (await propose(story, issue, marked("@pytest.mark.skip"))).merge()
    await story.settle()
    await story.build(job({TEST: "SKIPPED", OTHER: "PASSED"}))
    assert "only skipped the test" in fixes_of(issue)


@pytest.mark.parametrize("how", ["abandoned", "edited"])
async def test_a_claim_that_is_given_up_is_no_longer_shown(story, how):
    issue = await story.broken()
    pull = await propose(story, issue)
    pull.close() if how == "abandoned" else pull.edit("Only a clean-up.")
    await story.settle()
    assert fixes_of(issue) == ""
    pull.reopen() if how == "abandoned" else pull.edit(f"Closes #{issue.number}")
    await story.settle()
    assert "is open" in fixes_of(issue)


WITHOUT_IT = {FILE: "def test_empty():\n    pass\n"}
EDITS = {
    "skip": (marked("@pytest.mark.skip"), {TEST: "SKIPPED"}, "skips the test"),
    "xfail": (marked("@pytest.mark.xfail"), {TEST: "XFAIL"}, "skips the test"),
    "deleted": (WITHOUT_IT, {}, "deletes"),
    "file deleted": ({FILE: None}, {}, "deletes"),
}


@pytest.mark.parametrize("verbose", [True, False])
@pytest.mark.parametrize(("files", "outcome", "words"), EDITS.values(), ids=EDITS)
async def test_it_warns_of_a_fix_that_only_hides_the_test(story, files, outcome, words, verbose):
    issue = await story.broken(verbose=verbose)
    pull = await propose(story, issue, files)
    assert words in fixes_of(issue)
    await story.build(job(outcome | {OTHER: "PASSED"}, verbose=verbose), pull=pull)
    assert words in fixes_of(issue)


async def test_a_terse_log_shows_only_a_green_job(story):
    issue = await story.broken(verbose=False)
    await story.build(green(verbose=False), pull=await propose(story, issue))
    assert "does not name the test" in fixes_of(issue)


async def test_a_result_is_not_kept_when_the_run_is_cancelled(story):
    issue = await story.broken()
    await story.build(Result("canceled", green().log), pull=await propose(story, issue))
    assert "no result" in fixes_of(issue)


@on_both_services
async def test_without_the_pull_request_event_the_sweep_finds_it(story, bot):
    issue, app = await story.broken(), story.sandbox.github.app
    await bot.sweep()
    with patch.object(app, "events", [name for name in app.events if name != "pull_request"]):
        pull = await propose(story, issue, fork=True)
        await story.build(green(), pull=pull)
        await bot.sweep()
        assert "passes there" in fixes_of(issue)
        pull.commit("Go on", {"shop/cart.py": ""})
        await story.build(red(), pull=pull)
        assert "still fails" in fixes_of(issue)
        pull.close()
        await bot.sweep()
    assert fixes_of(issue) == ""


@pytest.mark.parametrize("story", [Buildkite], indirect=True)
async def test_a_private_pipeline_does_not_tell_of_a_skip(story):
    story.ci.pipeline.public = False
    issue = await story.broken()
    await story.build(job({TEST: "SKIPPED"}), pull=await propose(story, issue))
    assert "no result" in fixes_of(issue)


async def test_strangers_cannot_crowd_the_named_fix_out(story):
    issue = await story.broken()
    pull = await propose(story, issue, body="")
    issue.comment(f"/sheriff fixed-by #{pull.number}")
    for _ in range(4):
        await propose(story, issue, fork=True, by="eve")
    assert fixes_of(issue).startswith(f"Fix: #{pull.number} ")
    assert fixes_of(issue).count("Fix:") == 3
