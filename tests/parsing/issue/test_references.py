import pytest

from bot.model import Project

PULL = "https://github.com/acme/shop/pull"
SHA = "4f2a9c1e7b"


@pytest.mark.parametrize(
    "body",
    [
        "Caused by #12.",
        "Probably caused by PR 12",
        f"This was introduced in {PULL}/12/files",
        "#12 broke it",
        "#12 broke us",
        "Failing since #12 (the build cache)",
        "Last good: #11. First bad: #12",
        "#12 is the likely culprit",
        "I think #12 (the parser rewrite) caused this",
        "Failing since #12",
        "Since #12, test_total is very unreliable.",
        "It is odd. Ever since PR #12 landed, `test_total` fails",
        "Started failing after PR12 merged",
        "Started failing with #12",
        f"I bisected it to [this change]({PULL}/12).",
        "Regression from acme/shop#12",
        f"Suspects:\n- {PULL}/12",
        "### Suspected PR\n\n#12",
        "**Root cause:** #12",
        "Broken by #12, fixed by #13.",
        "Broken by #12 and #13 fixes it",
        "Fix in #13 for the regression from #12",
        "Caused by #12. A revert is in #13.",
        "Seen on #13, but caused by #12",
        "Not caused by #13. I suspect #12.",
        "Caused by #12, first seen in build #345",
        "Introduced by #12; see also #13",
        f'Caused by <a href="{PULL}/12">the upgrade</a>',
    ],
)
def test_blame(read, body):
    assert read(body).blamed_pulls == (12,)


@pytest.mark.parametrize(
    "body",
    [
        "Fixed by #12",
        "I will pick this up after #12",
        "Let us look again after #12.",
        "Following #12, I renamed the job.",
        "#12 introduced these tests.",
        "Was it caused by #12?",
        "It might be caused by #12.",
        "I thought it was caused by #12.",
        "#12 should fix the regression",
        f"A fix for this regression is up: {PULL}/12",
        "It should be green after #12 lands",
        "Will be fixed after #12",
        "Seen on #12",
        "It still fails after #12, which was meant to help.",
        "I hit this after rebasing #12.",
        "After #12 this should be fixed.",
        "Seen in a job triggered by #12",
        "First bad build: #12",
        "This test comes from #12.",
        "#12 changed only the docs.",
        "#12 bumped the timeout to avoid this.",
        "This failed on my PR #12, which does not touch it.",
        "It fails on #12 and blocks #13",
        "Seen in #12, which caused me to rerun CI.",
        "I hit this in my PR #12, which broke nothing else.",
        "The test has been disabled since #12.",
        "I will pick this up after #12",
        "Since #12, test_total no longer fails.",
        "Since #12, test_total is less flaky.",
        "Since #12, test_total fails less often.",
        "Since #12, failing tests are retried.",
        "Since #12 is open, test_total fails.",
        "Since #12, we can see that test_total is flaky.",
        "Since #12, test_total fails with a clearer message.",
        "Since #12, a job that fails is retried.",
        "Since #12, the build fails fast.",
        "The test was turned off after #12.",
        "It fails with OOM and was disabled after #12.",
        "#12 caused us to rerun CI.",
        "#12 broke none of the tests.",
        "It was skipped on Windows after #12.",
        "Failing since #12 (nightly build).",
        "I do not think #12 is related",
        "It is unrelated to #12",
        "Reverting #12 does not help",
        "Failing since build #12",
        "Failing since nightly #12",
        "Red after builds #11, #12 and #13",
        "Failing since [#12](https://buildkite.com/acme/ci/builds/12)",
        "Failing since #12: https://buildkite.com/acme/ci/builds/12",
        "Caused by https://github.com/other/library/pull/12",
        "Caused by other/library#12",
        "Caused by https://github.com/acme/shop/issues/12",
        "Caused by https://github.com.example.org/acme/shop/pull/12",
        "The last green commit was #12",
        "Duplicate of #12",
        "```\ncaused by #12\n```",
        "<!-- e.g. caused by #12 -->",
        "### Your current environment\n\nmain after #12",
    ],
)
def test_no_blame(read, body):
    assert read(body).blamed_pulls == ()


@pytest.mark.parametrize(
    "body",
    [
        "~~Caused by #12~~",
        "~Caused by #12~",
        "<del>Caused by #12</del>",
        "~~Caused by #12,\nwhich moved the cache~~",
        "Caused by #12.\n\nEdit: not it.",
        "Caused by #12.\n\n**Update:** the runner's disk was full.",
        "Bisected to #12, but that was ruled out.",
        "The culprit is #12.\n\nI was wrong, sorry.",
        "Caused by #12. Reverting it changed nothing.",
        "Caused by #12.\n\nIt also fails without it.",
        "Failing since #12.\n\n### History\n\n#12 is not to blame.",
        f"Caused by #12.\n\nI doubt that {PULL}/12 matters.",
    ],
)
@pytest.mark.parametrize("title", ["", "Checkout is broken by #12"])
def test_blame_that_is_taken_back(read, title, body):
    report = read(body, title)
    assert (report.blamed_pulls, report.failing_since) == ((), None)


def test_blame_after_a_withdrawal_stands(read):
    assert read("Caused by #12.\n\nEdit: not it. Bisected to #14.").blamed_pulls == (14,)


def test_several_suspects(read):
    assert read("Caused by #12 or #14.\nSuspects:\n- #15\n- #16").blamed_pulls == (12, 14, 15, 16)


def test_blame_in_the_title(read):
    assert read(title="Checkout tests fail due to PR 12").blamed_pulls == (12,)


@pytest.mark.parametrize(
    ("body", "commits", "since"),
    [
        (f"Caused by {SHA}", (SHA,), None),
        (f"Bisected to https://github.com/acme/shop/commit/{SHA}", (SHA,), None),
        (f"Failing every time since `{SHA}`.", (), SHA),
        (f"- **First seen:** Build #500 ({SHA})\n- **Last pass:** Build #499 (0a1b2c3d)", (), SHA),
        (f"Still failing on main as of commit {SHA}", (), None),
        ("It first failed in #12", (), 12),
        ("Failing since 20260101", (), None),
    ],
)
def test_commits_and_first_failures(read, body, commits, since):
    report = read(body)
    assert (report.blamed_commits, report.failing_since) == (commits, since)
    assert report.blamed_pulls == ()


def test_offline_the_linked_build_tells_which_repository_is_ours(read):
    body = (
        f"https://buildkite.com/acme/ci/builds/9\n\nCaused by {PULL}/12 "
        "or https://github.com/other/library/pull/77"
    )
    assert read(body, project=Project()).blamed_pulls == (12,)


@pytest.mark.parametrize(
    "body",
    [
        "A recent regression. It is expected to be green in the next nightly run after: #12",
        "This is an upstream regression, see other/library#12.",
    ],
)
def test_a_coming_fix_or_another_projects_number_is_not_blamed_offline(read, body):
    assert read(body, project=Project()).blamed_pulls == ()
