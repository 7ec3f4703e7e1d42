"""A matrix takes one row, until the reader asks for its legs."""

import pytest

from bot.sandbox import Result, failed
from tests.shop import FILE, TEST, green, job, red
from tests.web.pages.matrix import LEGS, matrix, on_windows


@pytest.mark.parametrize(
    ("jobs", "named"),
    [
        (matrix(red()), "12 jobs are failing on main: test (all 12 legs)"),
        (on_windows(red()), "4 jobs are failing on main: test (only Windows, 4 of 12)"),
        (on_windows(red(), Result("canceled", "")), "main: test (Windows, 4 of 12)"),
        (matrix(green()) | {"lint": failed("untidy\n")}, "1 job is failing on main: lint"),
        (dict.fromkeys("abcdefg", red()), "main: a, b, c, d, e and 2 more"),
    ],
)
async def test_the_headline_names_the_failing_jobs(table, visitor, jobs, named):
    table.land(matrix(green()) | {"test (ubuntu-latest, 2.7)": green()}, jobs)

    assert named in await visitor.text(visitor.board)


async def test_the_headline_names_no_private_job(table, visitor):
    table.land(matrix(red()), public=False)

    board = await visitor.get(visitor.board)

    assert "12 jobs are failing on main: 12 private jobs" in board.document.text
    assert "legs" not in board.body


async def test_an_issue_has_one_row_for_each_test(table, visitor):
    tests = [f"{FILE}::test_{name}" for name in ("a", "b", "c")]
    table.land(matrix(job(dict.fromkeys(tests, "FAILED"))))
    issue = table.report("\n".join(f"FAILED {test}" for test in tests))

    board = await visitor.text(visitor.board)
    assert ("in test (12 legs)" in board, "2 more tracked" in board) == (True, True)
    folded = await visitor.text(visitor.issue(issue))
    assert (folded.count("in test (12 legs)"), folded.count("0 of 2 passes")) == (3, 3)
    assert (await visitor.text(visitor.issue(issue), legs="all")).count("0 of 2 passes") == 36


async def test_a_tests_row_shows_the_worst_leg(table, visitor):
    table.land(matrix(green()), on_windows(red()))

    page = await visitor.json(visitor.history)

    assert [row["job"] for row in page["jobs"]] == sorted(LEGS)
    (row,) = page["folded"]
    assert [(cell["result"], cell["legs"]) for cell in row["results"]] == [
        ("passed", 12),
        ("failed", 4),
    ]
    assert "in test (only Windows, 4 of 12)" in await visitor.text(visitor.history)


async def test_a_pass_does_not_stand_for_a_leg_whose_log_is_unread(table, visitor):
    table.land(matrix(green()))
    table.land({LEGS[0]: green()})
    table.build({LEGS[1]: red()}, read=False)

    (row,) = (await visitor.json(visitor.history))["folded"]

    assert [cell["result"] for cell in row["results"]] == ["passed", "unread"]


async def test_a_test_that_is_flaky_on_every_leg_leaves_room_for_others(table, visitor):
    rare = f"{FILE}::test_rare"
    table.land(*[matrix(red()), matrix(green())] * 3)
    table.retry(table.land({"docs": job({rare: "FAILED"})}), job({rare: "PASSED"}), "docs")

    board = await visitor.json(visitor.board)

    assert [(row["test"]["id"], row["job"]) for row in board["flaky_tests"]] == [
        (TEST, "test (12 legs)"),
        (rare, "docs"),
    ]
    assert "failed in 3 of 6" in await visitor.text(visitor.board, job=LEGS[0])
    assert "2 Flaky tests" in await visitor.text(visitor.board)
