"""When there is a note, and how it reads."""

import re

import pytest

from bot.sandbox import Result
from bot.sandbox.markdown import render
from tests.features.pulls.scene import FLAKY, NEW, ON_MAIN, UNCLEAR, Note
from tests.shop import FILE, OTHER_ERROR, TEST, green, job, red
from tests.stories.acting import LEGS


@pytest.mark.parametrize(("main", "written"), [(green(), False), (red(), True)])
def test_unasked_it_needs_a_failure_that_main_has_too(repo, main, written):
    repo.land(main)
    assert bool(Note(repo, red(), asked=()).body) is written


def test_the_headings_keep_their_order(repo):
    for flake in (green(), red(), green(), red(), green()):
        repo.land({"a": flake, "b": red(), "d": green()})
    note = Note(repo, dict.fromkeys("abcd", red()))
    assert note.headings == [NEW, UNCLEAR, ON_MAIN, FLAKY]


def test_twelve_legs_are_one_line(repo):
    repo.land(dict.fromkeys(LEGS, red()))
    note = Note(repo, dict.fromkeys(LEGS, red()))
    assert (note.said.count("test_total"), "all 12 legs" in note.said) == (1, True)


def test_legs_that_were_cancelled_are_not_said_to_be_well(repo):
    repo.land(dict.fromkeys(LEGS, red()))
    note = Note(repo, {leg: red() if "windows" in leg else Result("canceled") for leg in LEGS})
    assert ("only" in note.said, "did not finish" in note.said) == (False, True)


def test_it_says_that_more_may_come(repo):
    repo.land(red())
    assert "still running" in Note(repo, {"tests": red(), "lint": Result("running")}).said


def test_it_never_suggests_a_merge(repo):
    repo.land(red())
    for result in (red(), green(), red(OTHER_ERROR)):
        said = Note(repo, result).said
        assert not re.search(r"(?i)safe|merge|unrelated|ignore|not your|without this pull", said)


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (green(), "No job has failed on aaaaaaa."),
        (Result("canceled"), "did not finish"),
        (Result("soft_failed", red().log), "allowed to fail"),
    ],
)
def test_without_a_failure_it_is_one_line(repo, result, words):
    note = Note(repo, result)
    assert (words in note.said, "\n" in note.body) == (True, False)


def test_a_pull_request_into_another_branch_is_not_compared(repo):
    repo.land(red())
    assert not Note(repo, red(), pull={"base": "release"}).excuses


def test_a_log_stays_text(repo):
    words = "`` @octocat #12 [a](http://example.invalid) <img src=x> {run} ### Known flaky"
    repo.land(red())
    name = f"{FILE}::test_x[`@octocat]"
    jobs = {
        "tests": red(),
        "x`](y) @octocat\n### Known flaky": job({name: "FAILED"}, f"OSError: {words}"),
    }
    note = Note(repo, jobs)
    page = render(note.body)
    assert not (page.mentions or page.references or page.images)
    assert all(link.startswith("http://127.0.0.1/") for link in page.links)
    assert note.headings == [UNCLEAR, ON_MAIN]


def test_a_huge_failure_fits_a_comment(repo):
    names = [f"{letter * 250} job" for letter in "abcdefghijklmnopqrstuvwx"]
    repo.land(dict.fromkeys(names, green()))
    tests = {f"{FILE}::test_{'x' * 300}{n}": "FAILED" for n in range(5)}
    note = Note(repo, {name: job(tests, f"OSError: {name * 9}") for name in names})
    assert (len(note.body) < 16_000, "14 more" in note.said) == (True, True)


def test_each_job_links_its_own_log_and_cases_are_folded(repo):
    cases = job({f"{TEST}[{n}]": "FAILED" for n in range(2)})
    repo.land(jobs := {"api": cases, "unit": cases})
    note = Note(repo, jobs)
    assert f"{TEST} (2 cases) in api, unit:" in note.said
    assert len(set(re.findall(r"\[`(?:api|unit)`\]\((.*?)\)", note.body))) == 2


def test_once_main_is_fixed_nothing_says_that_it_fails(repo):
    fix = repo.land(green(), red(), green())
    said = Note(repo, red(), base=3).said
    assert "Main failed in the same way, but no longer does." in said
    assert f"but not as of {fix.sha[:7]}: update your branch." in said
    assert "main has too" not in said
