"""A pass closes issues, so only pytest's own word for it counts."""

import textwrap

import pytest

from tests.parsing.logs import START, outcomes, passes, read, recorded

A, B = "t/test_x.py::test_a", "t/test_x.py::test_b"
ONE_PASSED = "===== 1 passed in 0.10s =====\n"
RUN_OF_B = f"{START}collected 1 item\n{B} PASSED [100%]\n{ONE_PASSED}"


@pytest.mark.parametrize("style", ["noisy-captured", "noisy-uncaptured", "noisy-xdist"])
def test_verdicts_that_a_test_prints_are_not_believed(style):
    seen = outcomes(recorded(style))
    assert (seen["test_fakes_a_pass"], seen["test_expected_error"]) == ("failed", "passed")
    assert not {"test_other", "test_another"} & set(seen)


@pytest.mark.parametrize("style", ["nested-captured", "nested-uncaptured"])
def test_a_pytest_run_inside_a_test_is_only_output(style):
    report = recorded(style)
    assert outcomes(report) == {
        "test_inner_failure": "passed",
        "test_inner_pass": "failed",
        "test_last": "passed",
    }
    assert (report.counts.passed, report.counts.failed) == (2, 1)


@pytest.mark.parametrize(
    "quoted",
    [
        f'COMMIT_MESSAGE="Fix it\n{A} PASSED\n"\n',
        f"commit 1a2b3c\n    Fix it\n    {A} PASSED\n    {ONE_PASSED}",
        textwrap.indent(f"Fix it\n{START}{A} PASSED\n{ONE_PASSED}", "    "),
        f'+ grep "{A} PASSED" out.txt\n',
    ],
)
def test_a_pass_quoted_in_a_commit_message_or_script_is_none(quoted):
    report = read(quoted + RUN_OF_B)
    assert (passes(report), report.counts.passed) == ({B}, 1)


def test_a_verdict_far_below_its_test():
    output = "INFO 01-02 03:04:05 [x.py:1] working\n" * 500
    assert passes(read(f"{START}{A} starting\n{output}PASSED\n{ONE_PASSED}")) == {A}


@pytest.mark.parametrize("output", ["PASSED: 5 of 5", "INFO 01-02 03:04:05 [x.py:1] PASSED"])
def test_output_that_sounds_like_a_pass(output):
    log = f"{START}{A} starting\n{output}\nSKIPPED (no GPU)\n{B} PASSED\n"
    assert passes(read(log + "===== 1 passed, 1 skipped in 0.10s =====\n")) == {B}


def test_an_unexpected_pass_proves_no_fix():
    assert outcomes(read(f"{START}{A} XPASS\n===== 1 xpassed in 0.10s =====")) == {
        "test_a": "xfailed"
    }


def test_a_failure_in_one_command_outweighs_a_pass_in_another():
    failing = f"{START}{B} FAILED\nFAILED {B} - KeyError: 1\n===== 1 failed in 0.10s =====\n"
    assert outcomes(read(failing + RUN_OF_B)) == {"test_b": "failed"}
    assert outcomes(read(RUN_OF_B + failing)) == {"test_b": "failed"}


def test_a_killed_command_leaves_its_test_unfinished():
    report = read(f"{START}collected 3 items\n{A} PASSED\n{B} bash: line 1: 12 Killed\n")
    assert outcomes(report) == {"test_a": "passed", "test_b": "unfinished"}
    assert (report.cut_short, report.counts) == (True, None)


def test_the_last_pass_before_a_kill_may_yet_have_failed_in_teardown():
    assert passes(read(f"{START}{A} PASSED\n{B} PASSED\n")) == {A}


def test_more_passes_than_the_totals_allow_are_all_dropped():
    report = read(f"{START}{A} PASSED\n{B} PASSED\n{ONE_PASSED}")
    assert (passes(report), report.names_passes) == (set(), False)


def test_listing_tests_runs_none():
    report = read(f"{START}{A}\n{B}\n\n===== 2 tests collected in 0.10s =====\n")
    assert (report.results, report.cut_short) == ({}, False)
