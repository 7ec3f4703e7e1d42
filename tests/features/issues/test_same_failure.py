"""Reopening, and the comment, tell one failure of a test from another."""

from dataclasses import replace

import pytest

from bot.features.bisect.search import Bisection, Ending, Search
from bot.features.issues.render.comment import sections
from bot.features.issues.snapshot import Leads
from bot.features.suspects.blame import (
    Blame,
    Confidence,
    Pin,
    Suspect,
    Window,
    WindowCommit,
    WindowKind,
)
from bot.features.suspects.trials import Subject
from bot.model import JobKey
from bot.sandbox import failed, passed
from bot.writes.markers import SKIPPED_MARKER
from tests.assertions import (
    GO,
    ITEMS,
    TOTAL,
    fails,
    fenced,
    passes,
    pytest_log,
    pytest_summary,
    pytest_trace,
)
from tests.shop import FILE, FILES, OTHER, OTHER_ERROR, TEST, green, job, red, report

FIRST, SECOND = fails(), fails(ITEMS, 7, "3 == 2")
REPORTS = {
    "a trace": fenced(pytest_trace()),
    "a summary": fenced(pytest_summary()),
    "other values": fenced(pytest_summary("11 == 10")),
    "a name": f"`{TEST}` fails.",
}
CHANGED = "It now fails with another error"


def fixed(repo, body, broken=FIRST, mended=None):
    mended = mended or passes()
    repo.land(mended, broken)
    issue = repo.report(body)
    repo.land(mended, mended)
    assert issue.state == "closed"
    return issue


@pytest.mark.parametrize("body", REPORTS)
def test_only_the_assertion_that_it_was_about_reopens_it(repo, body):
    issue = fixed(repo, REPORTS[body])
    repo.land(SECOND, fails(ITEMS, 6, "12 == 10"))
    assert issue.state == "closed"
    repo.land(fails(TOTAL, 40, "13 == 10"))
    assert issue.state == "open"


def test_a_summary_means_the_failure_with_its_values(repo):
    repo.land(FIRST)
    issue = fixed(repo, fenced(pytest_summary()), SECOND)
    repo.land(SECOND)
    assert issue.state == "closed"
    repo.land(FIRST)
    assert issue.state == "open"


def test_a_trace_without_code_means_the_failure_on_its_line(repo):
    bare = f"E   assert 11 == 10\n{FILE}:6: AssertionError\n{pytest_summary('11 == 10')}"
    service = {"folder": "services/api"}
    repo.land(fails(**service))
    issue = fixed(repo, fenced(bare), fails(ITEMS, 7, **service))
    repo.land(fails(**service))
    assert issue.state == "open"


def test_a_report_that_names_a_job_means_that_jobs_failure(repo):
    api, tax = fails(folder="services/api"), fails(folder="services/tax")
    mended = {"api": passes(), "tax": passes()}
    body = f"### Name of failing job\n\napi\n\n### Description\n\n{REPORTS['a summary']}"
    issue = fixed(repo, body, {"api": api, "tax": tax}, mended)
    repo.land(mended | {"tax": tax})
    assert issue.state == "closed"


def test_otherwise_it_means_the_last_failure_before_it(repo):
    repo.land(SECOND)
    issue = fixed(repo, REPORTS["other values"])
    repo.land(SECOND)
    assert issue.state == "closed"


@pytest.mark.parametrize(("body", "state"), [("a trace", "open"), ("a summary", "closed")])
def test_a_report_of_a_failure_that_main_never_showed(repo, body, state):
    issue = fixed(repo, REPORTS[body], passes())
    repo.land(FIRST)
    assert issue.state == state


def test_logs_that_show_no_statement_reopen_nothing(repo):
    terse = failed(pytest_log(f"====== short test summary info ======\n{pytest_summary()}"))
    issue = fixed(repo, REPORTS["a summary"], terse)
    repo.land(terse)
    assert issue.state == "closed"


def test_a_line_stands_for_a_statement_that_is_not_known(repo):
    issue = fixed(repo, fenced(GO.fails(5).log), GO.fails(5), passed(GO.green))
    repo.land(GO.fails(8))
    assert issue.state == "closed"
    repo.land(GO.fails(5))
    assert issue.state == "open"


@pytest.mark.parametrize("body", REPORTS)
def test_a_namesake_in_another_service_does_not_reopen_it(repo, body):
    api, tax = {"folder": "services/api"}, {"folder": "services/tax"}
    mended = {"api": passes(**api), "tax": passes(**tax)}
    issue = fixed(repo, REPORTS[body], mended | {"api": fails(**api)}, mended)
    repo.land(mended | {"tax": fails(**tax)})
    assert issue.state == "closed"
    repo.land(mended | {"api": fails(**api)})
    assert issue.state == "open"


@pytest.mark.parametrize(
    ("body", "state"),
    [
        pytest.param(fenced(pytest_trace(ITEMS, 7)), "open", id="another assertion"),
        pytest.param(REPORTS["a summary"], "closed", id="perhaps this one"),
    ],
)
def test_another_open_issue_stands_in_the_way_if_it_may_be_the_same(repo, body, state):
    issue = fixed(repo, REPORTS["a trace"])
    repo.report(body, labels=["ci-failure", "keep-open"])
    repo.land(FIRST)
    assert issue.state == state


def test_failures_from_before_and_after_a_renaming_are_one_history(repo):
    moved = failed(FIRST.log.replace("test_cart.py:6", "test_basket.py:6"))
    repo.land(passes(), FIRST, passes(), moved)
    assert "flaky" in repo.report(REPORTS["a trace"]).labels


def test_an_issue_about_a_job_stands_in_the_way_of_its_twin(repo):
    broken = {"lint": failed("Error: the lock file is out of date\n")}
    repo.land(broken)
    issues = [repo.report("### Name of failing job\n\nlint") for _ in range(2)]
    repo.land({"lint": passed()}, {"lint": passed()}, broken)
    assert sorted(issue.state for issue in issues) == ["closed", "open"]


def test_a_linked_log_completes_an_assertion_that_shows_too_little(repo):
    link = repo.main.run_of(repo.land(fails(folder="services/api")))
    repo.report(REPORTS["a summary"], links=[link])
    assert "possible-duplicate" in repo.report(REPORTS["a trace"], links=[link]).labels


def test_an_assertion_in_a_private_log_reopens_it_too(repo):
    repo.land(passes(), FIRST, public=False)
    issue = repo.report(REPORTS["a summary"])
    repo.land(passes(), passes(), SECOND, public=False)
    assert issue.state == "closed"
    repo.land(FIRST, public=False)
    assert issue.state == "open"


def test_a_failed_fix_is_called_that_and_is_no_flake(repo):
    issue = repo.broken()
    issue.close(commit=(fix := repo.commit()))
    repo.build(red(), fix)
    assert (issue.state, "flaky" in issue.labels) == ("open", False)
    assert "contains the fix still fails" in issue.notes[-1]


@pytest.mark.parametrize(
    ("outcomes", "notes"),
    [(["SKIPPED", "SKIPPED"], 1), (["XFAIL"], 1), (["PASSED", "SKIPPED"], 0)],
)
def test_a_fix_that_only_skips_the_test_is_pointed_out_once(repo, outcomes, notes):
    issue = repo.broken()
    issue.close(commit=repo.commit())
    assert issue.wake_at
    repo.land(*(job({TEST: outcome, OTHER: "PASSED"}) for outcome in outcomes))
    assert (issue.state, len(issue.thread.marked(SKIPPED_MARKER))) == ("closed", notes)
    assert len([w for w in issue.log if getattr(w, "marker", None) == SKIPPED_MARKER]) == notes


@pytest.mark.parametrize(("skipped", "notes"), [(TEST, 1), (OTHER, 0)])
def test_among_dots_the_source_tells_which_test_was_skipped(repo, skipped, notes):
    issue = repo.broken(verbose=False)
    name = f"def {skipped.partition('::')[2]}"
    repo.main.files[FILE] = FILES[FILE].replace(name, f"@pytest.mark.skip\n{name}")
    issue.close(commit=repo.commit())
    repo.land(job({TEST: "PASSED", OTHER: "PASSED", skipped: "SKIPPED"}, verbose=False))
    assert len(issue.thread.marked(SKIPPED_MARKER)) == notes


def suspected(repo, body, broken):
    repo.land(passes(), broken)
    issue = repo.report(body)
    suspect = Suspect("a" * 40, 7, "Round prices", Confidence.LIKELY)
    window = Window(WindowKind.RESULTS, "b" * 40, "a" * 40)
    issue.extra["leads"] = Leads(Blame(window, (), (suspect,), (Pin(9, "ann"),), (8,)))
    repo.look()
    assert "PR 7" in issue.said
    return issue


@pytest.mark.parametrize(
    ("body", "before", "after"),
    [
        pytest.param(report(), red(), red(OTHER_ERROR), id="an error"),
        pytest.param(REPORTS["a trace"], FIRST, SECOND, id="an assertion"),
        pytest.param(REPORTS["a summary"], FIRST, SECOND, id="a summary"),
        pytest.param(REPORTS["a name"], FIRST, SECOND, id="a name"),
    ],
)
def test_another_error_is_told_and_drops_the_suspect(repo, body, before, after):
    issue = suspected(repo, body, before)
    repo.land(after)
    assert [word in issue.said for word in (CHANGED, "PR 7", "PR 8", "PR 9")] == [1, 0, 0, 1]
    assert issue.card.detail.suspect.pull == 9
    repo.land(before)
    assert (CHANGED in issue.said, "PR 7" in issue.said) == (False, True)


@pytest.mark.parametrize(
    "after",
    [
        pytest.param(fails(TOTAL, 9, "None == 10"), id="other values"),
        pytest.param(red("OSError: [Errno 28] No space left on device"), id="the machine"),
        pytest.param(
            failed(pytest_log(f"=== short test summary info ===\n{pytest_summary()}")), id="less"
        ),
    ],
)
def test_what_is_not_another_error(repo, after):
    issue = suspected(repo, REPORTS["a trace"], FIRST)
    repo.land(after)
    assert (CHANGED in issue.said, "PR 7" in issue.said) == (False, True)


def test_the_suspect_stays_while_some_job_fails_as_reported(repo):
    issue = suspected(repo, report(), {"a": red(), "b": red()})
    repo.land({"a": red(), "b": red(OTHER_ERROR)})
    assert (CHANGED in issue.said, "PR 7" in issue.said) == (True, True)


def test_the_earlier_errors_bisect_is_no_longer_shown(repo):
    issue = suspected(repo, report(), red())
    subject = Subject(
        "buildkite", JobKey("acme/ci", "tests"), None, signatures=issue.plan.triage.signatures
    )
    commits = tuple(WindowCommit(letter * 40, None, "A change") for letter in "ba")
    search = Search("ann", subject, commits, ending=Ending.CANCELLED)
    shown = sections(replace(issue.plan.triage, bisection=Bisection(search)))["bisect"]
    repo.land(red(OTHER_ERROR))
    assert shown and not sections(replace(issue.plan.triage, bisection=Bisection(search)))["bisect"]


def test_another_error_in_a_private_log_is_not_quoted(repo):
    issue = repo.broken()
    repo.land({"other": job({OTHER: "FAILED", TEST: "PASSED"}, OTHER_ERROR)})
    repo.land(red(OTHER_ERROR), public=False)
    assert "discount" not in issue.said


def test_the_board_knows_the_failure_by_its_signature_on_main(repo):
    repo.land(green(), red())
    issue = repo.report(fenced(f"FAILED {TEST} - ValueError: the price list has no currency"))
    (run,) = [run for run in repo.main.history(issue.plan.triage.targets).runs if run.signatures]
    assert run.signatures <= set(issue.card.summary.signatures)
