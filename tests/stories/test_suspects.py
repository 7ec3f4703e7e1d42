"""From builds and comments to the suspects that an issue names."""

from tests.features.suspects.harness import COMMIT_READ, break_the_cart, commits_read, merge_others
from tests.shop import TRIGGER, green, red, report
from tests.stories.story import Buildkite, Story, comment_of, said


async def regress(story, change=break_the_cart):
    """Green, then one telling change between two others, then red."""
    await story.land(green())
    merge_others(story.repo, 1)
    result = change(story.repo)
    merge_others(story.repo, 1)
    await story.build(red())
    return result


async def test_what_people_blame_is_shown_as_theirs_and_moves_nothing(story):
    await story.land(green())
    culprit = break_the_cart(story.repo)
    innocent = story.repo.merge("Tidy up", {"shop/far_away.py": "A = 1\n"})
    await story.build(red())
    issue = await story.report()
    issue.comment(f"This was caused by #{innocent.number}.")
    await story.settle()
    assert f"PR {culprit.number} Check each item: likely." in said(issue)
    assert f"Blamed in this thread, without proof: PR {innocent.number}." in said(issue)
    assert "Tidy up" not in said(issue)


async def test_a_cleared_pull_request_is_named_no_more(story):
    pull = await regress(story)
    issue = await story.report()
    issue.comment(f"/sheriff not-suspect #{pull.number}")
    await story.settle()
    assert "Check each item" not in said(issue)
    assert f"Cleared by people: PR {pull.number}." in said(issue)


async def test_a_commit_is_read_once_for_all_issues_and_a_second_look_reads_no_code(story, sandbox):
    await regress(story)
    issues = [story.repo.open_issue(f"Red {n}", report(), labels=TRIGGER) for n in range(3)]
    await story.settle()
    assert all(": likely." in said(issue) for issue in issues)
    read = commits_read(sandbox, story.repo)
    assert len(read) == len(set(read)) == 3

    before = len(sandbox.calls(story.repo))
    issues[0].comment("Still red.")
    await story.settle()
    later = [call.path for call in sandbox.calls(story.repo)[before:]]
    assert later
    assert not [path for path in later if "/commits/" in path or "/git/" in path]


async def test_the_comment_does_not_wait_for_commits_that_cannot_be_read(story, sandbox, bot):
    with sandbox.fail(f"GET *{COMMIT_READ}", 502, times=None, repo=story.repo):
        pull = await regress(story)
        issue = await story.report()
        assert "the price list has no currency" in said(issue)
        assert "Their changes have not all been read yet." in said(issue)
    await bot.hurry()
    assert f"PR {pull.number} Check each item: likely." in said(issue)


def links_range(issue, good, bad):
    return f"{issue.repo.url}/compare/{good.sha}...{bad.sha}" in comment_of(issue).rendered.links


async def test_from_the_last_pass_to_the_first_failure(sandbox, repo, settle):
    story = Story(sandbox, repo, settle, Buildkite)
    await story.land(green(), green())
    good, pull = repo.head, break_the_cart(repo)
    await story.land(red())
    bad = repo.head
    await story.land(red(), files={"shop/cart.py": "def total(items):\n    return 0\n"})
    issue = await story.report()
    assert f"2 commits between the last pass and first failure: PR {pull.number}" in said(issue)
    assert links_range(issue, good, bad)


async def test_with_nothing_else_it_is_the_commits_before_the_report(story, repo, sandbox):
    pull = break_the_cart(repo)
    issue = await story.report()
    sandbox.advance(minutes=5)
    repo.merge("Too late", {"shop/cart.py": "def total(items):\n    return 1\n"})
    issue.comment("/sheriff retriage")
    await story.settle()
    assert "of 3 commits that landed before the report" in said(issue)
    assert f"PR {pull.number} Check each item" in said(issue)
    assert "Too late" not in said(issue)
    assert "Initial commit" not in said(issue)


async def test_a_job_that_is_newer_than_the_test_does_not_blame_who_added_the_test(story):
    await story.land({"old": green()}, {"old": green(), "new": red()})
    text = said(await story.report())
    assert ("Add the cart" in text, "No suspect" in text) == (False, True)
