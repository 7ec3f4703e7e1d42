"""Losing the database, or going back to a backup, causes no wrong write."""

import pytest

from tests.features.commands.backups import dump, load, overrides_in
from tests.shop import OTHER, OTHER_ERROR, TEST, green, job, red, report
from tests.stories.steering import reactions, replies, say
from tests.stories.story import comment_of, said

OTHER_FAILS = {TEST: "PASSED", OTHER: "FAILED"}


@pytest.fixture
def backup(story, bot):
    """`await backup()` returns what restores it; `empty=True` stands for a new database."""

    async def backup(*, empty=False):
        rows = {} if empty else await bot.services.db.read(dump)

        async def restore():
            """Returns the writes that follow."""
            story.sandbox.advance(hours=1)
            before = len(story.sandbox.writes(story.repo))
            await bot.restart()
            await bot.services.db.run(load, rows)
            await bot.sweep()
            await story.settle()
            return [f"{w.method} {w.path}" for w in story.sandbox.writes(story.repo)[before:]]

        return restore

    return backup


async def two_failures(story):
    await story.land(green(), job({TEST: "FAILED", OTHER: "FAILED"}))
    return await story.report(), await story.report(report(OTHER, OTHER_ERROR))


def unheard(story):
    return story.sandbox.webhooks.lost(story.repo, listed=False)


def overrides(issue):
    return overrides_in(comment_of(issue).body)


async def test_a_test_that_was_tracked_while_the_bot_was_down_is_waited_for(story, backup):
    issue = await story.broken()
    restore = await backup(empty=True)
    with unheard(story):
        asked = issue.comment(f"/sheriff track {OTHER}")
        await story.land(job(OTHER_FAILS), job(OTHER_FAILS))
    await restore()
    assert (issue.state, reactions(asked)) == ("open", ["+1"])
    assert overrides(issue) == f"- `maintainer` added `{OTHER}`."
    await story.land(green(), green())
    assert issue.state == "closed"


async def test_the_state_comes_back_from_a_backup_and_nothing_is_done_twice(story, backup):
    repo, issue = story.repo, await story.broken()
    first, second = repo.merge("One", {"a": "1"}), repo.merge("Two", {"b": "2"})
    await story.land(job({TEST: "FAILED"}))
    restore = await backup()
    repo.grant("leaver", "triage")
    for body, by in [
        (f"/sheriff track {OTHER}\n/sheriff track job lint\n/sheriff help", "maintainer"),
        (f"/sheriff untrack {OTHER}\n/sheriff flaky\n/sheriff hold", "maintainer"),
        (f"/sheriff suspect #{first.number}\n/sheriff not-suspect #{second.number}", "leaver"),
        (f"/sheriff fixed-by #{second.number}\n/sheriff untrack job nope", "maintainer"),
        (f"/sheriff untrack {TEST}", "joiner"),
        ("/sheriff track job docs\n/sheriff not-flaky", "reporter"),
        ("/sheriff rerun\n/sheriff bisect", "maintainer"),
    ]:
        await say(story, issue, body, by)
    issue.unlabel("keep-open")
    await story.settle()
    repo.grant("leaver", "read"), repo.grant("joiner", "write"), repo.grant("reporter", "write")
    before = overrides(issue), issue.labels, replies(issue)
    writes = await restore()
    assert (overrides(issue), issue.labels, replies(issue)) == before
    assert set(writes) <= {
        f"PATCH /api/v3/repos/{repo.full_name}/issues/comments/{comment_of(issue).id}"
    }


async def test_it_waits_for_a_test_that_only_an_expired_log_named(story, backup):
    build = await story.land(job({TEST: "FAILED", OTHER: "FAILED"}))
    issue = await story.report(build.job("tests").url)
    build.expire()
    await (await backup(empty=True))()
    await story.land(*[job({TEST: "PASSED", OTHER: "SKIPPED"})] * 2)
    assert (issue.state, OTHER in said(issue)) == ("open", True)
    await story.land(green(), green())
    assert issue.state == "closed"


async def test_it_waits_for_every_leg_of_a_folded_row_whose_logs_expired(story, backup):
    legs = ("test (linux)", "test (macos)", "test (windows)")
    build = await story.land(dict.fromkeys(legs, red()))
    issue = await story.report()
    assert "all 3 legs" in said(issue)
    build.expire()
    await (await backup(empty=True))()
    await story.land(*[dict.fromkeys(legs[:2], green())] * 2)
    assert (issue.state, legs[2] in said(issue)) == ("open", True)
    await story.land(*[dict.fromkeys(legs, green())] * 2)
    assert issue.state == "closed"


async def test_what_never_ran_does_not_run_now(sandbox, story, backup):
    story.repo.installation.remove(story.repo)
    issue = await story.report()
    issue.comment("/sheriff hold")
    sandbox.advance(seconds=5)
    await story.settle()
    await (await backup(empty=True))()
    story.repo.install()
    await story.settle()
    (await say(story, issue, "Hm.")).edit(f"/sheriff untrack {TEST}")
    await story.settle()
    assert await (await backup(empty=True))() == []
    assert overrides(issue) == ""


async def test_the_original_waits_for_the_tests_of_its_duplicate(story, backup):
    original, copy = await two_failures(story)
    restore = await backup(empty=True)
    await say(story, copy, f"/sheriff duplicate {original.number}")
    with unheard(story):
        await story.land(job(OTHER_FAILS), job(OTHER_FAILS))
    await restore()
    assert (original.state, copy.state) == ("open", "closed")
    assert f"closed #{copy.number} as a duplicate" in said(original)
    await story.land(green(), green())
    assert original.state == "closed"
