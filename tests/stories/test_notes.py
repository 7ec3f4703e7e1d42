"""A pull request's note, from the webhook to the comment."""

import re

import aiohttp
import pytest

from bot.sandbox import Result
from tests.features.commands.backups import load
from tests.shop import FILE, FILES, OTHER, OTHER_ERROR, TEST, green, job, red
from tests.stories.acting import LEGS, NOTES, headings, note_of, turn_on
from tests.stories.story import Buildkite, on_both_services, said
from tests.tokens import random_word
from tests.web.pages.visitor import Visitor

NEW, UNCLEAR = "New in this pull request", "Cannot tell"
ON_MAIN, FLAKY = "Failing on main", "Known flaky"


async def main_is(story, *builds, rules=NOTES):
    await turn_on(story, rules)
    await story.land(*builds)


def open_pull(story, title="Add coupons", files=None, **options):
    return story.repo.open_pull(title, files or {"shop/coupon.py": "x = 1\n"}, **options)


async def fails(story, result=None, **options):
    pull = open_pull(story, **options)
    await story.build(result or red(), pull=pull)
    return pull


async def ask(story, pull):
    comment = pull.comment("/sheriff status", by="author")
    await story.settle()
    return comment


def is_one_line(pull):
    return len(note_of(pull).splitlines()) == 2


class Meter:
    """The requests since it was made."""

    def __init__(self, story):
        self._story, self._before = story, len(story.sandbox.calls(story.repo))

    @property
    def routes(self):
        calls = self._story.sandbox.calls(self._story.repo)[self._before :]
        return [call.route for call in calls if call.service != "storage"]


@on_both_services
async def test_one_note_follows_a_forks_newest_commit(story):
    await main_is(story, green(), red())
    issue = await story.report()
    pull = await fails(story, job({TEST: "FAILED", OTHER: "FAILED"}), fork=True, by="ada")
    assert (headings(pull), f"#{issue.number}" in note_of(pull)) == ([NEW, ON_MAIN], True)

    pull.commit("Mend the empty cart", {"shop/coupon.py": "x = 2\n"})
    await story.build(red(), pull=pull)
    assert (headings(pull), pull.head.sha[:7] in note_of(pull)) == ([ON_MAIN], True)

    await story.land(green())
    assert "update your branch" in note_of(pull)
    pull.update_branch()
    await story.build(green(), pull=pull)
    assert is_one_line(pull)
    assert story.repo.mentions == []
    versions = [*pull.bot_comments[0].earlier_bodies, note_of(pull)]
    assert not re.search(r"(?i)safe|merge", "".join(versions))


@on_both_services
async def test_a_new_failure_gets_a_note_only_when_asked(story):
    await main_is(story, green())
    pull = await fails(story)
    assert pull.bot_comments == []
    command = await ask(story, pull)
    assert (headings(pull), len(command.reactions)) == ([NEW], 1)


async def test_status_before_any_run_and_then_a_green_one(story):
    await main_is(story, green())
    await ask(story, pull := open_pull(story))
    assert "No CI run" in note_of(pull)
    await story.build(green(), pull=pull)
    assert "No job has failed" in note_of(pull)


@on_both_services
async def test_main_fails_after_the_pull_request_did(story):
    await main_is(story, green())
    story.repo.commit("Break the cart", {"shop/cart.py": "def total(): ...\n"})
    pull = await fails(story)
    assert pull.bot_comments == []
    await story.build(red())
    assert headings(pull) == [ON_MAIN]
    issue = await story.report()
    assert f"#{issue.number}" in note_of(pull)


@on_both_services
async def test_a_forks_main_is_not_main(story):
    await main_is(story, green(), red())
    issue = await story.report()
    pull = await fails(story, fork=True, branch="main", by="ada")
    assert headings(pull) == [ON_MAIN]
    for text in "ab":
        pull.commit("Try again", {"shop/coupon.py": text})
        await story.build(green(), pull=pull)
    assert (is_one_line(pull), issue.state) == (True, "open")


@pytest.mark.parametrize("story", [Buildkite], indirect=True)
async def test_buildkite_may_put_the_owner_before_a_forks_branch(story):
    story.ci.pipeline.prefixes_forks = True
    await main_is(story, red())
    pull = await fails(story, fork=True, branch="main", by="ada")
    assert headings(pull) == [ON_MAIN]


async def test_two_forks_with_one_branch_name(story):
    await main_is(story, red())
    quiet = await fails(story, green(), fork=True, branch="patch-1", by="ada")
    noted = await fails(story, fork=True, branch="patch-1", by="bob")
    noted.commit("Mend it", {"shop/coupon.py": ""})
    await story.build(green(), pull=noted)
    assert (quiet.bot_comments, is_one_line(noted)) == ([], True)


async def test_several_workflows_make_one_note(story):
    await main_is(story, red())
    await story.build({"api": green()}, workflow="api.yml")
    pull = await fails(story)
    await story.build({"docs": green()}, workflow="docs.yml", pull=pull)
    assert headings(pull) == [ON_MAIN]
    await story.build({"api": red()}, workflow="api.yml", pull=pull)
    assert headings(pull) == [NEW, ON_MAIN]


async def test_a_job_of_the_same_name_in_another_workflow_is_another_job(story):
    await main_is(story, red())
    await story.build({"build": green()}, workflow="api.yml")
    pull = open_pull(story)
    await story.build(red(), workflow="api.yml", pull=pull)
    assert pull.bot_comments == []


@on_both_services
async def test_an_old_commits_run_ends_after_a_new_push(story):
    await main_is(story, red())
    pull = open_pull(story)
    old = await story.build(Result("running"), pull=pull)
    pull.commit("Go on", {"shop/coupon.py": ""})
    await story.build(job({TEST: "FAILED", OTHER: "FAILED"}), pull=pull)
    before = note_of(pull)
    old.job("tests").finish(red())
    await story.settle()
    assert (note_of(pull), headings(pull)) == (before, [NEW, ON_MAIN])


@on_both_services
async def test_what_is_never_excused(story):
    await main_is(story, green())
    story.repo.merge("Read the currency", {"shop/currency.py": "x\n"})
    await story.build({"tests": red(), "slow": red("TimeoutError")})
    issue = await story.report()
    named = open_pull(story)
    issue.comment(f"/sheriff fixed-by #{named.number}")
    await story.settle()
    await story.build(red(), pull=named)
    pulls = [
        named,
        await fails(story, body=f"Fixes #{issue.number}"),
        await fails(story, title='Reland "Read the currency"'),
        await fails(story, files={FILE: FILES[FILE] + "\n"}),
        await fails(story, {"slow": red("TimeoutError")}),
        await fails(story, {"gpu": red()}),
    ]
    assert [pull.bot_comments for pull in pulls] == [[]] * len(pulls)
    for pull in pulls:
        await ask(story, pull)
    assert [headings(pull) for pull in pulls] == [[NEW]] * 4 + [[UNCLEAR]] * 2


@on_both_services
@pytest.mark.parametrize("how", ["body", "title", "command", "commit", "unheard"])
async def test_a_later_claim_takes_the_excuse_back(story, bot, how):
    await main_is(story, red())
    issue, pull = await story.report(), await fails(story)
    claim = f"Fixes #{issue.number}"
    await bot.sweep()
    if how == "body":
        pull.edit(claim)
    elif how == "title":
        pull.edit(title="Fix test_total")
    elif how == "command":
        issue.comment(f"/sheriff fixed-by #{pull.number}")
    elif how == "commit":
        pull.commit(f"Mend the total\n\n{claim}", {"shop/coupon.py": ""})
        await story.build(red(), pull=pull)
    else:
        with story.sandbox.webhooks.lost(story.repo, listed=False):
            pull.edit(claim)
        await bot.sweep()
    await story.settle()
    assert headings(pull) == [NEW]


@on_both_services
async def test_a_silent_reland_is_not_excused(story):
    await main_is(story, green())
    culprit = story.repo.merge("Read the currency", {"shop/currency.py": "x\n"})
    await story.build(red())
    story.repo.merge('Revert "Read the currency"', {"shop/currency.py": None})
    await story.build(green())
    pull = await fails(story, title="Prices", files={"shop/currency.py": "x\n"})
    await ask(story, pull)
    assert (culprit.state, headings(pull)) == ("closed", [NEW])


@on_both_services
async def test_main_has_not_run_the_job_lately(story):
    await main_is(story, red())
    story.sandbox.advance(days=5)
    await story.land({"lint": green()})
    await ask(story, pull := await fails(story))
    assert headings(pull) == [UNCLEAR]
    await story.land(red())
    assert "lately" not in note_of(pull)


@on_both_services
@pytest.mark.parametrize("fork", [False, True])
async def test_a_retry_shows_a_flake_unless_it_is_a_forks(story, bot, fork):
    await main_is(story, green())
    first, second = open_pull(story, fork=fork), await fails(story)
    story.ci.retry(await story.build(red(), pull=first), "tests", green())
    await story.settle()
    async with aiohttp.ClientSession() as http:
        visitor = Visitor(http, bot, story.repo)
        board = await visitor.json(visitor.board)
    assert (len(board["flaky"]), len(second.bot_comments)) == (not fork, not fork)
    assert fork or headings(second) == [FLAKY]


@on_both_services
@pytest.mark.parametrize("fork", [False, True])
async def test_a_retry_never_counts_towards_a_close(story, fork):
    await main_is(story, green(), red())
    issue, pull = await story.report(), open_pull(story, fork=fork)
    story.ci.retry(await story.build(red(), pull=pull), "tests", green())
    await story.settle()
    assert (issue.state, is_one_line(pull)) == ("open", True)
    await story.land(green(), green())
    assert issue.state == ("closed" if fork else "open")
    assert fork or "flaky" in said(issue)


@pytest.mark.parametrize("story", [Buildkite], indirect=True)
async def test_a_private_pipeline_is_not_quoted(story):
    story.ci.pipeline.public = False
    await main_is(story, {"secret job": red()})
    pull = await fails(story, {"secret job": red()})
    assert pull.bot_comments == []
    await ask(story, pull)
    assert headings(pull) == [UNCLEAR]
    assert not any(word in note_of(pull) for word in ("test_total", "currency", "secret job"))


@on_both_services
async def test_a_strangers_log_and_marker(story):
    await main_is(story, red())
    pull, secret = open_pull(story, fork=True, by="eve"), random_word(seed="note")
    copy = pull.comment("<!-- ci-sheriff:pull -->\nAll is well.", by="eve")
    error = f"OSError: `@maintainer` fixes #1 <img src=x> refused ['--api-key', '{secret}']"
    await story.build({"tests": red(), "api": job({OTHER: "FAILED"}, error)}, pull=pull)
    page = pull.bot_comments[0].rendered
    assert not (copy.earlier_bodies or story.repo.mentions or page.images or page.references)
    assert (headings(pull), secret in note_of(pull)) == ([UNCLEAR, ON_MAIN], False)


async def test_a_note_that_a_person_deleted_comes_back_only_when_asked(story):
    await main_is(story, red())
    pull = await fails(story)
    pull.bot_comments[0].delete()
    pull.commit("Go on", {"shop/coupon.py": ""})
    await story.build(red(), pull=pull)
    assert pull.bot_comments == []
    await ask(story, pull)
    assert headings(pull) == [ON_MAIN]


async def test_closed_and_locked_pull_requests_are_left_alone(story):
    await main_is(story, red())
    closed, locked = open_pull(story), open_pull(story)
    runs = [await story.build(Result("running"), pull=pull) for pull in (closed, locked)]
    closed.close()
    locked.lock()
    for run in runs:
        run.job("tests").finish(red())
    await story.settle()
    assert closed.bot_comments == locked.bot_comments == []


async def test_it_waits_for_the_permission(story, bot):
    story.repo.installation.set_permissions(pull_requests="read")
    await main_is(story, red())
    await ask(story, pull := await fails(story))
    issue = await story.report()
    assert [call for call in story.sandbox.writes(story.repo) if call.status >= 400] == []
    assert (len(pull.bot_comments), len(issue.bot_comments)) == (0, 1)
    await bot.sweep()
    story.repo.installation.set_permissions(pull_requests="write")
    await story.settle()
    await bot.sweep()
    assert headings(pull) == [ON_MAIN]


async def test_a_dry_run_writes_nothing_until_it_ends(story, bot):
    await main_is(story, red(), rules=NOTES + "dry_run: true\n")
    before = story.sandbox.writes(story.repo)
    await ask(story, pull := await fails(story))
    await bot.sweep()
    assert story.sandbox.writes(story.repo) == before
    await turn_on(story, NOTES)
    await bot.sweep()
    assert headings(pull) == [ON_MAIN]


@on_both_services
async def test_with_notes_off_pull_requests_cost_nothing(story):
    await story.broken()
    meter = Meter(story)
    await ask(story, await fails(story))
    assert meter.routes == []


@on_both_services
async def test_what_a_run_costs(story, bot):
    await main_is(story, dict.fromkeys(LEGS, green()))
    await bot.hurry()  # the catch-up that follows a change of rules
    costs = []
    for result in (green(), red()):
        meter = Meter(story)
        await fails(story, dict.fromkeys(LEGS, result))
        costs.append(meter.routes)
    await story.land(dict.fromkeys(LEGS[:2], red()))
    meter = Meter(story)
    await fails(story, dict.fromkeys(LEGS[:2], red()))
    costs.append(meter.routes)
    budgets = (8, 8, 13) if isinstance(story.ci, Buildkite) else (5, 7, 12)
    assert all(len(each) <= most for each, most in zip(costs, budgets, strict=True)), costs


@on_both_services
@pytest.mark.parametrize("fault", ["lost_reply", "lost_reply_502"])
async def test_a_lost_reply_leaves_one_note(story, bot, fault):
    await main_is(story, red())
    story.sandbox.fail("POST */comments", fault, repo=story.repo)
    pull = await fails(story)
    await bot.hurry()
    assert headings(pull) == [ON_MAIN]


@on_both_services
@pytest.mark.parametrize("fault", ["lost_reply", "disconnect"])
async def test_an_excuse_is_taken_back_though_the_edit_goes_wrong(story, bot, fault):
    await main_is(story, red())
    pull = await fails(story)
    trouble = story.sandbox.fail("PATCH */comments/*", fault, repo=story.repo)
    pull.commit("Change the test", {FILE: FILES[FILE] + "\n"})
    await story.build(red(), pull=pull)
    await bot.hurry()
    assert (headings(pull), trouble.hits) == ([NEW], 1)


@on_both_services
async def test_the_sweep_finds_what_lost_webhooks_told(story, bot):
    await main_is(story, red())
    await bot.sweep()
    with story.sandbox.webhooks.lost(story.repo, listed=False):
        known = await fails(story, fork=True, by="ada")
        await ask(story, asked := open_pull(story))
    assert known.bot_comments == asked.bot_comments == []
    await bot.sweep()
    assert (headings(known), is_one_line(asked)) == ([ON_MAIN], True)


@on_both_services
async def test_a_lost_database_neither_doubles_a_note_nor_excuses_a_fix(story, bot):
    await main_is(story, green(), red())
    issue, noted, named = await story.report(), await fails(story), open_pull(story)
    issue.comment(f"/sheriff fixed-by #{named.number}")
    await story.settle()
    await story.build(red(), pull=named)
    before = note_of(noted)
    await bot.restart()
    await bot.services.db.run(load, {})
    await bot.sweep()
    await story.settle()
    await bot.hurry()
    assert (note_of(noted), named.bot_comments) == (before, [])
    noted.commit("Go on", {"shop/coupon.py": ""})
    await story.build(green(), pull=noted)
    assert is_one_line(noted)


async def test_a_change_of_main_brings_back_no_excuse_from_before_a_rerun(story):
    await main_is(story, green(), red())
    run = await story.build(red(), pull=(pull := open_pull(story)))
    run.rerun({"tests": job({TEST: "PASSED", OTHER: "FAILED"}, OTHER_ERROR)})
    await story.settle()
    assert headings(pull) == [NEW]

    await story.land(green())

    assert headings(pull) == [NEW]


async def test_a_woken_note_says_that_a_rerun_is_under_way(story):
    await main_is(story, green(), red())
    run = await story.build(red(), pull=(pull := open_pull(story)))
    run.rerun({"tests": Result("running")})

    await story.land(green())

    assert "Some jobs are still running" in note_of(pull)


async def test_the_sweep_finds_a_status_that_follows_a_deleted_note(story, bot):
    await main_is(story, green(), red())
    pull = await fails(story)
    await bot.sweep()
    pull.comments[0].delete()
    await bot.sweep()
    with story.sandbox.webhooks.lost(story.repo, listed=False):
        pull.comment("/sheriff status")

    await bot.sweep()

    assert len(pull.bot_comments) == 1
