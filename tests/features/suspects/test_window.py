import pytest

from bot.features.suspects.blame import NoSuspect, WindowKind
from bot.features.suspects.window import DEPTH, FLAKY_DEPTH, span_of_results, span_up_to
from bot.model import Cause, JobKey, JobState, LogState, Outcome, Report, Trigger
from tests.history.runs import at, case, retry, run, streak, verdict

PASSED, FAILED = Outcome.PASSED, Outcome.FAILED
NIGHTLY = JobKey("nightly.yml", "all")
REPORT = Report(causes=(Cause("ValueError", "no currency"),))


RESULTS = WindowKind.RESULTS


def ends(found):
    return found.kind, found.start, found.end


def span(runs, **changes):
    facts = case(runs, **changes)
    judged = verdict(runs, **changes)
    return span_of_results(
        REPORT, facts.history, judged.results, facts.signatures, facts.reported_at
    )


@pytest.mark.parametrize(
    ("runs", "start", "end", "bounded"),
    [
        pytest.param(streak("PPFF"), 2, 3, True, id="neighbours"),
        pytest.param(streak("PFFPP"), 1, 2, True, id="fixed since"),
        pytest.param(streak("PSSF"), 1, 4, True, id="skipped between"),
        pytest.param(
            [*streak("PF", cause="v1:other"), *streak("PF", 3)], 3, 4, True, id="another streak"
        ),
        pytest.param(
            [*streak("PF"), run(3, FAILED, cause="v1:other"), run(4, FAILED)],
            *(1, 2, True),
            id="hidden for a while",
        ),
        pytest.param(
            [run(1, PASSED), run(2, state=JobState.FAILED, log=LogState.EXPIRED), run(3, FAILED)],
            *(1, 3, True),
            id="a failure of unknown cause",
        ),
        pytest.param(
            [run(1, log=LogState.EXPIRED), run(2, FAILED)], 1, 2, False, id="green without a log"
        ),
        pytest.param(
            [run(1, PASSED), run(2, PASSED, trigger=Trigger.MANUAL), run(3, FAILED)],
            *(1, 3, True),
            id="a pass started by hand",
        ),
        pytest.param(
            [run(1, PASSED), run(2, FAILED, trigger=Trigger.MANUAL)],
            *(1, 2, False),
            id="a failure started by hand",
        ),
        pytest.param(
            [run(1, PASSED, job=NIGHTLY), run(9, FAILED, job=NIGHTLY), *streak("PF", 4)],
            *(4, 5, True),
            id="the narrower of two jobs",
        ),
        pytest.param(
            [run(1, PASSED, job=NIGHTLY), run(3, FAILED, job=NIGHTLY), *streak("PF", 4)],
            *(1, 3, True),
            id="a job that failed only later",
        ),
    ],
)
def test_from_the_last_pass_to_the_first_failure_with_this_cause(runs, start, end, bounded):
    found = span(runs)
    assert (*ends(found), found.bounded, found.proven) == (RESULTS, start, end, bounded, False)


@pytest.mark.parametrize(("letters", "repeated"), [("PF", False), ("PFF", True), ("PFP", False)])
def test_a_failure_repeats_from_its_second_time(letters, repeated):
    assert span(streak(letters)).repeated is repeated


def test_passes_of_pushes_do_not_bound_a_failure_that_only_nights_have():
    night = {"trigger": Trigger.SCHEDULE}
    runs = [run(1, PASSED, **night), *streak("PPP", 2), run(5, FAILED, **night), run(6, PASSED)]
    assert ends(span(runs)) == (RESULTS, 1, 5)


@pytest.mark.parametrize("letters", ["PF", "PFFF"])
def test_a_later_pass_on_a_commit_that_failed_blames_no_commit(letters):
    again = run(len(letters), PASSED, finished=at(9))
    found = span([*streak(letters), again])
    assert (found.no_suspect, found.proven) == (NoSuspect.SAME_COMMIT, False)


def test_a_green_job_that_fails_when_it_is_run_again_blames_no_commit():
    runs = streak("PP")
    assert span([*runs, retry(runs[1], FAILED)]).no_suspect is NoSuspect.SAME_COMMIT


def test_another_error_of_the_same_type_that_healed_before_the_report_opens_no_window():
    history = {"causes": {"v1:log": Cause("ValueError", "no discount")}}
    runs = streak("PFP", cause="v1:log")
    assert span(runs, history=history, reported_at=at(5)) is None
    assert span(runs, history=history, reported_at=at(3)).end == 2


@pytest.mark.parametrize(("kind", "counts"), [("ValueError", True), ("TypeError", False)])
def test_another_wording_of_the_error_counts_but_not_another_type(kind, counts):
    causes = {"v1:log": Cause(kind, "other words")}
    found = span(streak("PF", cause="v1:log"), history={"causes": causes})
    assert (found is not None) is counts


def test_a_flaky_test_reaches_back_over_as_many_passes_as_luck_explains():
    # It fails in 10 of the last 50 runs, so 21 passes in a row have a chance below 1%.
    found = span(streak("P" * 40 + "FP" * 9 + "F"))
    assert (*ends(found), found.uncertain) == (RESULTS, 41 - 21, 41, True)
    assert span(streak("PF", 500), flaky=True).start == 501 - DEPTH
    rare = [run(n * 50, PASSED) for n in range(1, 12)]
    assert span([*rare, run(600, FAILED)], flaky=True).start >= 600 - FLAKY_DEPTH


def test_with_no_pass_before_the_failure():
    assert span(streak("FF")).no_suspect is NoSuspect.NEVER_PASSED
    assert ends(span(streak("FFP"))) == (WindowKind.FIRST_FAILURE, 1 - DEPTH, 1)


def test_a_pass_narrows_the_commits_before_a_report():
    judged = verdict(streak("PP"))
    assert ends(span_up_to(5, WindowKind.RECENT, judged.results)) == (WindowKind.RECENT, 2, 5)
    assert span_up_to(2, WindowKind.RECENT, judged.results) is None
    assert span_up_to(500, WindowKind.RECENT, judged.results).start == 500 - DEPTH
