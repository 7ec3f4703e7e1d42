from dataclasses import replace

import pytest

from bot.features.issues.snapshot import Leads
from bot.features.suspects.blame import Blame, Confidence, NoSuspect, Suspect
from bot.features.suspects.differences import Difference, Drift
from bot.history.model.summary import FlakyTest
from bot.history.store import summaries
from bot.model import JobKey, TestId
from bot.model.environment import Kind
from tests.shop import FILE, OTHER, OTHER_ERROR, TEST, green, job, red, report
from tests.web.pages.visitor import numbers

NUMPY = Difference(Kind.PYTHON, "numpy", "1.26.4", "2.0.0", named=True, known=True)


def blame(issue, **fields):
    issue.extra["leads"] = Leads(Blame(**fields))
    issue.look()


async def test_a_number_finds_only_that_issue(table, visitor):
    table.only_woken = True
    table.report("It is red.", "Like #2, since build #4512")
    for _ in range(20):
        table.report("It is red.")

    assert numbers(await visitor.json(visitor.board, q="#2")) == [[2]]
    assert numbers(await visitor.json(visitor.board, q="#2 red")) == [[2]]
    assert numbers(await visitor.json(visitor.board, q="build #4512")) == [[1]]
    assert numbers(await visitor.json(visitor.board, q="build #45")) == []


async def test_a_search_finds_what_an_issues_row_shows(table, visitor):
    issue = table.broken()
    table.report("Something is off.", "Is it just me?")
    issue.say("/sheriff hold")
    blame(issue, suspects=(Suspect("c0ffee12" * 5, 481, "Drop the euro", Confidence.LIKELY),))
    since, text = table.main.commits[-1].sha, await visitor.text(visitor.board)

    for shown in (
        "Likely suspect: PR 481 Drop the euro",
        "Failing since",
        f"when CI ran on {since[:7]}",
        "shop/cart.py:2",
        "On hold",
        "0 of 2 passes",
        f"{TEST} in tests",
    ):
        assert shown in text
        assert numbers(await visitor.json(visitor.board, q=shown)) == [[1]], shown
    for pasted in (since, "C0FFEE1", "#481"):
        assert numbers(await visitor.json(visitor.board, q=pasted)) == [[1]], pasted
    assert numbers(await visitor.json(visitor.board, q="needs a log")) == [[2]]
    assert numbers(await visitor.json(visitor.board, q="ffee")) == []


async def test_a_search_finds_what_the_other_rows_show(table, visitor):
    table.land(red(), green(), red())
    sha = table.main.commits[-1].sha

    for shown in ("shop/cart.py:2", sha[:7], "failing"):
        assert (await visitor.json(visitor.board, q=shown))["unreported_count"] == 1, shown
    assert (await visitor.json(visitor.board, q="no open issue"))["flaky_count"] == 1
    table.report()
    for shown, count in (("#1", 1), ("#11", 0), ("2 flakes", 1)):
        assert (await visitor.json(visitor.board, q=shown))["flaky_count"] == count, shown


async def test_a_job_filter_shows_that_jobs_results(table, visitor):
    table.land({"linux": red(), "mac": red()})
    table.report()
    table.land({"linux": red(), "mac": green()})

    for name, results in (("linux", ["failed", "failed"]), ("mac", ["failed", "passed"])):
        (group,) = (await visitor.json(visitor.board, job=name))["groups"]
        (track,) = group["issues"][0]["tracks"]
        assert (track["job"], [seen["result"] for seen in track["results"]]) == (name, results)


async def test_a_job_filter_reaches_past_the_tests_that_a_card_lists(table, visitor):
    tests = [f"{FILE}::test_{letter}" for letter in "abcdefghijklmnopqrstuv"]
    table.land({"linux": job(dict.fromkeys(tests, "FAILED")), "mac": red()})
    table.report("\n".join(f"FAILED {test}" for test in (TEST, *tests)))
    table.land({"mac": green()})

    (group,) = (await visitor.json(visitor.board, job="mac"))["groups"]

    assert [track["job"] for track in group["issues"][0]["tracks"]] == ["mac"]


async def test_a_job_filter_links_that_jobs_log_of_a_failure_without_an_issue(table, visitor):
    table.land(dict.fromkeys("abcdefg", red()))

    (failure,) = (await visitor.json(visitor.board, job="g"))["unreported"]

    assert failure["jobs"][0]["name"] == "g"


async def test_a_category_filters_flaky_tests(table, visitor, monkeypatch):
    flakes = [
        FlakyTest(TestId(name, name=name), JobKey("acme/ci", "tests"), 2, 0, 2, 9, category=kind)
        for name, kind in (("test_big", "oom"), ("test_slow", "timeout"), ("test_odd", None))
    ]
    load = summaries.load
    monkeypatch.setattr(summaries, "load", lambda *given: load(*given)._replace(flaky=flakes))

    for query in ({"category": "oom"}, {"q": "oom"}):
        board = await visitor.json(visitor.board, **query)
        assert [flake["test"]["id"] for flake in board["flaky"]] == ["test_big"]
    assert board["categories"] == ["oom", "timeout"]


@pytest.mark.parametrize(
    ("change", "is_cause"),
    [({}, True), ({"doubtful": True}, False), ({"named": False}, False), ({"known": False}, False)],
)
async def test_a_release_that_explains_the_failure_is_shown(table, visitor, change, is_cause):
    issue = table.broken()
    table.report(report(OTHER, OTHER_ERROR))
    blame(issue, drift=Drift((replace(NUMPY, **change),)), no_suspect=NoSuspect.OUTSIDE)

    for path in (visitor.board, visitor.issue(issue), visitor.history):
        said = "Cause outside the repository: numpy 1.26.4 → 2.0.0"
        assert (said in await visitor.text(path)) is is_cause
    assert numbers(await visitor.json(visitor.board, q="numpy")) == [[1]] * is_cause
