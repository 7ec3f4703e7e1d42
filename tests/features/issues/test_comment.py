"""What the triage comment makes of a report."""

from dataclasses import replace

import pytest

from bot.features.issues.snapshot import Leads
from bot.features.suspects.blame import Blame, Confidence, Suspect, Window, WindowCommit, WindowKind
from bot.writes.markers import MARKER
from tests.shop import ERROR, OTHER_ERROR, TEST, TRIGGER, green, red, report, trace


def test_an_edit_of_the_report_edits_the_comment(repo):
    issue = repo.report("It is broken.")
    assert "sheriff:needs-log" in issue.labels
    assert "No failing test or job is named" in issue.said
    issue.edit(body=report())
    assert ERROR in issue.said
    assert "sheriff:needs-log" not in issue.labels


def test_a_report_of_only_a_test_takes_its_error_from_main(repo):
    repo.land(green(), red())
    issue = repo.report(f"{TEST} fails")
    assert issue.said.startswith(ERROR)
    assert "read from the log" in issue.said


def test_credentials_in_a_log_are_not_repeated(repo):
    token = "ghp_" + "a1B2" * 9
    issue = repo.report(report(f"{TEST}[{token}]", f"ValueError: bad token {token}"))
    assert "bad token" in issue.said
    assert token not in issue.comment


def test_a_huge_report_gets_a_comment_that_fits(repo):
    tests = "\n".join(f"FAILED tests/test_{n}.py::test_{'x' * 300}_{n}" for n in range(90))
    frames = '  File "/ci/shop/cart.py", line 2, in total\n    total(items)\n' * 3000
    body = f"```\n{tests}\nTraceback (most recent call last):\n{frames}{ERROR}\n```"
    issue = repo.report(body)
    assert issue.said.startswith(ERROR)
    assert "and 89 more tests" in issue.said
    assert len(issue.comment) <= 65_536


HOSTILE = [
    "@octocat and @acme/team",
    "see #1 and acme/shop#1 and GH-1",
    "``` ![x](https://evil.example/x.png) <img src=https://evil.example/y>",
    "a | b </details> <!-- ci-sheriff:triage -->",
    "\x1b]0;title\x07 \u202e",
    "'; touch owned; '$(id)",
]


@pytest.mark.parametrize("text", HOSTILE)
def test_text_stays_text(repo, text):
    repo.land(green(), {f"tests {text}": red(f"ValueError: no {text}")})
    log = f"FAILED {TEST}[{text}]\nFAILED {TEST}\n{trace(f'ValueError: no {text}')}"
    issue = repo.report(f"````\n{log}/sheriff hold\n````")
    change = repo.main.commits[-1].sha, None, f"Change the total {text}"
    window = Window(WindowKind.RESULTS, None, change[0])
    blame = Blame(window, (WindowCommit(*change),), (Suspect(*change, Confidence.LIKELY),))
    issue.extra["leads"] = Leads(blame)
    repo.look()

    shown = issue.rendered
    assert ("ValueError: no" in shown.text, "Change the total" in shown.text) == (True, True)
    assert (shown.mentions, shown.references, shown.images) == (set(), set(), [])
    assert issue.comment.count(MARKER) == 1
    assert shown.html.count("</details>") == 1
    assert all(character.isprintable() or character in "\n\u2060" for character in issue.comment)
    assert not any("evil.example" in link for link in shown.links)


def test_a_forged_marker_is_not_the_bots_comment(repo):
    issue = repo.report(labels=[])
    issue.say(f"{MARKER}\nAll is well.", by="passer-by")
    issue.label(*TRIGGER)
    forged, own = issue.thread.comments
    assert (forged.body, ERROR in own.body) == (f"{MARKER}\nAll is well.", True)


@pytest.mark.parametrize("by", ["reporter", "nightly[bot]"])
def test_the_label_counts_in_any_case_later_and_from_bots(repo, by):
    issue = repo.report(labels=[])
    assert issue.log == []
    issue.label("CI-Failure", by=by)
    assert ERROR in issue.said


def test_analytics_come_from_the_rules_and_from_the_report(repo):
    repo.set_rules(
        "analytics: [{name: trend, url: 'https://ci.example/{repo}?t={test}&b={branch}'}]"
    )
    page = "https://buildkite.com/organizations/acme/analytics/suites/unit/tests/" + (
        "0190a1b2-c3d4-8e5f-8a7b-0c1d2e3f4a5b"
    )
    issue = repo.report(f"{report(TEST + '[a&b c]')}\n{page}")
    test = "tests%2Ftest_cart.py%3A%3Atest_total%5Ba%26b%20c%5D"
    assert {page, f"https://ci.example/acme/shop?t={test}&b=main"} <= set(issue.rendered.links)


def test_an_error_in_the_text_outranks_the_linked_log(repo):
    run = repo.main.run_of(repo.land(red()))
    assert repo.report(report(error=OTHER_ERROR), links=[run]).said.startswith(OTHER_ERROR)


def test_a_line_that_a_person_adds_above_the_marker_makes_no_second_comment(repo):
    issue = repo.broken()
    (own,) = issue.thread.comments
    edited = own.model_copy(update={"body": f"I am on it.\n{own.body}"})
    issue.thread = replace(issue.thread, comments=(edited,))
    repo.land(green())
    assert [each.body.startswith(MARKER) for each in issue.thread.comments] == [True]


@pytest.mark.parametrize("form", [report, lambda error: f"`{TEST}` fails.\n```\n{error}\n```"])
def test_the_rest_of_a_long_headline_is_in_the_fold_once(repo, form):
    rest = "Set SHOP_CURRENCY, or pass one to the list when you build it from a supplier's file."
    top, _, fold = repo.report(form(error=f"{ERROR}. {rest}")).comment.partition("<details>")
    assert (f"**`{ERROR}.`**" in top, rest in top, fold.count(rest)) == (True, False, 1)


def test_the_reports_pages_are_named_for_where_they_lead(repo):
    suite = "https://buildkite.com/organizations/acme/analytics/suites/unit"
    issue = repo.report(f"{report()}\n{suite}/tests/0190a1b2-c3d4-8e5f-8a7b-0c1d2e3f4a5b\n{suite}")
    assert "Test Engine: test …3f4a5b of suite unit · suite unit" in issue.said


def test_a_change_is_listed_once_whoever_suspects_it(repo):
    issue = repo.broken()
    first, second = (WindowCommit(c * 40, n, "Change") for n, c in ((7, "a"), (8, "b")))
    blame = Blame(
        Window(WindowKind.RESULTS, None, second.sha),
        (first, second),
        (Suspect(first.sha, 7, "Change", Confidence.LIKELY),),
        blamed_pulls=(7, 8),
        blamed_commits=("a" * 7, "b" * 40, "d" * 7, "d" * 40),
    )
    issue.extra["leads"] = Leads(blame)
    repo.look()
    assert "PR 7 Change: likely. Blamed in this thread." in issue.said
    assert "without proof: PR 8, ddddddd." in issue.said
