"""The storm guard and dry runs."""

import pytest

from bot.rules import REPOSITORY_FILE
from tests.failures import FILES, break_main, is_triaged, pass_on_main, report

NAMES = ("first", "second", "third")


@pytest.fixture
def cap(bot, tmp_path):
    async def cap(name):
        path = tmp_path / "rules.yml"
        path.write_text(f"operator: {{storm_guard: {{{name}_per_hour: 2}}}}")
        await bot.restart(rules_path=path)

    return cap


@pytest.fixture
def an_hour_passes(sandbox, bot, settle):
    async def an_hour_passes():
        sandbox.advance(minutes=61)
        await bot.sweep()
        await bot.hurry()
        await settle()

    return an_hour_passes


async def test_comments_past_the_cap_wait_for_the_next_hour(
    sandbox, bot, repo, settle, cap, an_hour_passes
):
    await cap("comments")
    issues, elsewhere = [report(repo, name) for name in NAMES], report(sandbox.repo())
    await settle()
    await bot.hurry()
    assert sorted(map(is_triaged, issues)) == [False, True, True]
    assert is_triaged(elsewhere)
    await an_hour_passes()
    assert all(map(is_triaged, issues))


async def test_replies_to_commands_count_and_wait_too(repo, settle, cap, an_hour_passes):
    await cap("comments")
    issue = report(repo)
    asked = [issue.comment("/sheriff help", by="maintainer") for _ in range(2)]
    await settle()
    assert len(issue.bot_comments) == 2
    await an_hour_passes()
    assert len(issue.bot_comments) == 3
    assert [list(comment.reactions) for comment in asked] == [["+1"], ["+1"]]


async def test_closes_past_the_cap_wait_for_the_next_hour(repo, settle, cap, an_hour_passes):
    await cap("closes")
    break_main(repo, *NAMES)
    issues = [report(repo, name) for name in NAMES]
    await settle()
    pass_on_main(repo, *NAMES)
    await settle()
    outcomes = sorted((issue.state, len(issue.bot_comments)) for issue in issues)
    assert outcomes == [("closed", 2), ("closed", 2), ("open", 1)]
    await an_hour_passes()
    assert {(issue.state, len(issue.bot_comments)) for issue in issues} == {("closed", 2)}


async def test_reopenings_past_the_cap_wait_for_the_next_hour(repo, settle, cap, an_hour_passes):
    await cap("reopenings")
    break_main(repo, *NAMES)
    issues = [report(repo, name) for name in NAMES]
    await settle()
    pass_on_main(repo, *NAMES)
    await settle()
    assert {issue.state for issue in issues} == {"closed"}
    break_main(repo, *NAMES)
    await settle()
    assert sorted(issue.state for issue in issues) == ["closed", "open", "open"]
    await an_hour_passes()
    assert {issue.state for issue in issues} == {"open"}


@pytest.mark.parametrize("by_rules", [False, True])
async def test_a_dry_run_writes_nothing_and_its_end_catches_up(sandbox, bot, settle, by_rules):
    await bot.restart(dry_run=not by_rules)
    repo = sandbox.repo(files=FILES | {REPOSITORY_FILE: f"dry_run: {by_rules}"})
    job = break_main(repo)
    first, second = report(repo, link=job.url), report(repo)
    for command in ("help", "rerun", "flaky", "nonsense"):
        second.comment(f"/sheriff {command}")
    await settle()
    pass_on_main(repo)
    await settle()
    await bot.sweep()
    assert any(call.path.endswith("/issues/1") for call in sandbox.calls(repo))
    assert sandbox.writes(repo) == []
    if by_rules:
        repo.commit("Go live", {REPOSITORY_FILE: None})
    else:
        await bot.restart()
        await bot.sweep()
    await settle()
    assert (is_triaged(first), is_triaged(second)) == (True, True)
