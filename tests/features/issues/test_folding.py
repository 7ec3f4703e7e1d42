"""Matrix legs and tests with one story are one row, and can still be read back."""

import pytest

from bot.features.issues.recalled import read_waiting
from bot.model import Trigger
from bot.sandbox import Result
from bot.writes.plan import PutComment
from tests.features.table import text_of
from tests.shop import FILE, OTHER, OTHER_ERROR, TEST, green, job, red

LEGS = [
    f"test ({system}, 3.{minor})"
    for system in ("ubuntu-latest", "macos-14", "windows-latest")
    for minor in range(10, 14)
]
LINUX, MAC, WINDOWS = LEGS[:4], LEGS[4:8], LEGS[8:]
SKIPPED, CANCELLED = job({TEST: "SKIPPED", OTHER: "PASSED"}), Result("canceled")


def matrix(failing=(), rest=None):
    return {leg: red() if leg in failing else rest or green() for leg in LEGS}


def table(issue):
    """Each row's cells, as text."""
    top = issue.comment.partition("<details>")[0]
    rows = [line[2:-2].split(" | ") for line in top.split("\n") if line.startswith("| ")]
    return [[text_of(cell) for cell in row] for row in rows[2:]]


def waited_for(issue):
    return {pair for pair in read_waiting(issue.comment).rows if pair[1]}


@pytest.mark.parametrize(
    ("failing", "rest", "expected"),
    [
        (LEGS, None, "test (all 12 legs)"),
        (WINDOWS, None, "test (only Windows, 4 of 12)"),
        (LINUX, CANCELLED, "test (Linux, 4 of 12)"),
        (WINDOWS, SKIPPED, "test (all 4 legs)"),
        (LEGS[3:5], None, "test (2 of 12 legs: macos-14 3.10, ubuntu-latest 3.13)"),
        (LEGS[:1], None, LEGS[0]),
    ],
)
def test_legs_with_one_story_are_one_row(repo, failing, rest, expected):
    repo.land(matrix(), matrix(failing, rest), matrix(failing, rest))
    issue = repo.report()
    assert [row[:3] for row in table(issue)] == [[TEST, expected, "✅ ❌ ❌"]]
    assert waited_for(issue) == {(TEST, leg) for leg in failing}


def test_legs_that_cancel_each_other_have_one_story(repo):
    repo.land(matrix(), matrix(LINUX, CANCELLED), matrix(MAC + WINDOWS, CANCELLED))
    assert [row[1:3] for row in table(repo.report())] == [["test (all 12 legs)", "✅ ❌ ❌"]]


def test_legs_that_differ_for_closing_have_their_own_rows(repo):
    repo.land(matrix(), matrix(LEGS))
    issue = repo.report()
    repo.land(matrix(WINDOWS) | dict.fromkeys(MAC, SKIPPED))
    assert [row[1:4] for row in table(issue)] == [
        ["test (macOS, 4 of 12)", "✅ ❌ ⏭️", "0 of 2"],
        ["test (Windows, 4 of 12)", "✅ ❌ ❌", "0 of 2"],
        ["test (Linux, 4 of 12)", "✅ ❌ ✅", "1 of 2"],
    ]
    assert issue.said.count("skipped or xfailed") == 1
    assert waited_for(issue) == {(TEST, leg) for leg in LEGS}


def test_many_tests_with_one_story_are_one_row_and_one_line_of_the_closing_note(repo):
    tests = [f"{FILE}::test_{n}" for n in range(14)]
    good, bad = (job(dict.fromkeys(tests, outcome)) for outcome in ("PASSED", "FAILED"))
    repo.land(dict.fromkeys(LEGS, good), dict.fromkeys(LEGS, bad))
    issue = repo.report(f"```\n{bad.log}```")
    assert [row[:2] for row in table(issue)] == [
        [f"{tests[0]} and 13 more tests", "test (all 12 legs)"]
    ]
    assert waited_for(issue) == {(test, leg) for test in tests for leg in LEGS}
    repo.land(*[dict.fromkeys(LEGS, good)] * 2)
    assert issue.notes[0].count("Passed on") == 1
    assert "and 13 more tests in test (all 12 legs)" in text_of(issue.notes[0])


def test_rows_past_the_end_of_the_table_are_read_back(repo):
    jobs = [f"job {letter}" for letter in "abcdefghijklmnopqr"]
    for broken in range(len(jobs) + 1):
        repo.land({name: red() if n < broken else green() for n, name in enumerate(jobs)})
    issue = repo.report()
    assert (len(table(issue)), "and 3 more" in issue.said) == (15, True)
    assert waited_for(issue) == {(TEST, name) for name in jobs}


def test_names_of_legs_stay_text_and_are_read_back(repo):
    legs = [f"a|b (@octocat `{n}`, #1 </details>)" for n in range(3)]
    repo.land(dict.fromkeys(legs, green()), dict.fromkeys(legs, red()) | {legs[0]: green()})
    issue = repo.report()
    shown = issue.rendered
    assert (shown.mentions, shown.references, shown.html.count("</details>")) == (set(), set(), 1)
    assert waited_for(issue) == {(TEST, leg) for leg in legs[1:]}


def test_private_legs_fold_without_their_names(repo):
    repo.land(matrix(), matrix(WINDOWS), public=False)
    issue = repo.report()
    assert [row[1] for row in table(issue)] == ["4 private jobs"]
    repo.land(matrix(), matrix(), public=False)
    assert issue.state == "closed"
    for text in (issue.comment, *issue.notes):
        assert ("windows" in text.lower(), "of 12" in text) == (False, False)


def test_another_error_in_every_leg_is_one_line(repo):
    repo.land(matrix(), matrix(LEGS))
    issue = repo.report()
    repo.land(dict.fromkeys(LEGS, red(OTHER_ERROR)))
    assert issue.said.count(OTHER_ERROR) == 1
    assert issue.said.count(repo.main.commits[-1].sha[:7]) == 1


@pytest.mark.parametrize(
    ("results", "lead", "first"),
    [
        ([green(), red(), red()], "Failing since", 1),
        ([red(), red()], "Failing since at least", 0),
        ([red(), green(), red(), SKIPPED, red()], "Failing since", 2),
        ([green(), red(OTHER_ERROR), red()], "Failing since", 2),
    ],
)
def test_the_comment_dates_the_present_failure(repo, results, lead, first):
    build = [repo.land(result) for result in results][first]
    issue = repo.report()
    when = f"{build.created_at:%Y-%m-%d %H:%M} UTC"
    assert f"{lead} {when}, when CI ran on {build.sha[:7]}." in issue.said
    assert f"http://127.0.0.1/acme/shop/commit/{build.sha}" in issue.rendered.links
    repo.land(green())
    assert "Failing since" not in issue.said


def test_a_matrix_that_goes_on_failing_causes_no_edit(repo):
    repo.land(matrix(), matrix(WINDOWS))
    issue = repo.report()
    repo.land(matrix(WINDOWS), matrix(WINDOWS, CANCELLED), matrix(WINDOWS[:1], CANCELLED))
    assert len(issue.written(PutComment)) == 1


def test_a_commit_that_passed_on_several_nights_is_cited_once(repo):
    repo.land(green(), red(), trigger=Trigger.SCHEDULE)
    issue, fix = repo.report(), repo.commit()
    for _ in range(2):
        repo.build(green(), trigger=Trigger.SCHEDULE)
    assert f"({fix.sha[:7]} in 2 runs)" in issue.said
    assert text_of(issue.notes[0]).count(fix.sha[:7]) == 1
