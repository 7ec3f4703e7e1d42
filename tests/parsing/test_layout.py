"""Where in a job a log says that each test ran."""

import pytest

from bot.model import Outcome, Tally, TestId
from bot.parsing import layout
from bot.parsing.scripts import as_script, with_script
from tests.features.jobs import Step, dots, job, pytest_step
from tests.features.main_branch import read_log
from tests.shop import FILE, TEST
from tests.tokens import random_word

GITHUB_TOKEN = f"ghp_{random_word(36)}"


def commands(log):
    return [step.command for step in read_log(log).layout.steps if step.command]


def test_a_group_that_a_program_opens_is_no_step():
    log = job(Step("make", "##[group]Run the migrations\nmigrating\n##[endgroup]\n")).log
    assert commands(log) == ["make"]


def test_a_command_is_kept_without_secrets_or_what_changes_with_every_build():
    (command,) = commands(job(Step(f"deploy --token {GITHUB_TOKEN} --commit {'ab12' * 10}")).log)
    assert (GITHUB_TOKEN in command, command.endswith("--commit 0")) == (False, True)


def test_options_in_a_variable_belong_to_the_command():
    log = job(Step("pytest", env="PYTEST_ADDOPTS: -k fast")).log
    assert commands(log) == ["pytest\nPYTEST_ADDOPTS=-k fast"]


def test_buildkites_echo_is_completed_from_the_steps_script():
    script = as_script("cd tests\necho starting\npytest -k fast\n")
    echoed = read_log("$ cd tests\necho starting\npytest -k fast\n").layout
    assert with_script(echoed, script).steps[-1].command == "cd tests\npytest -k fast"
    traced = read_log("$ cd tests\n$ pytest -k fast\n").layout
    assert with_script(traced, script) == traced


def tallies(log):
    return {test.id: its[0].tally for test, its in read_log(log).executions.items() if its[0].tally}


def test_dots_are_counted_across_wrapped_lines():
    log = dots("pytest", "..s..").output.replace("..s.. [ 50%]", "..s [ 30%]\n.. [ 50%]")
    assert tallies(log)[FILE] == Tally(passed=4, skipped=1)


def test_dots_that_do_not_add_up_to_the_totals_are_not_believed():
    assert tallies(dots("pytest", "..").output.replace(f"{FILE} ..", f"{FILE} ...")) == {}


@pytest.mark.parametrize(
    ("line", "tally"),
    [
        (" ✓ src/cart.test.ts (3 tests | 1 skipped) 4ms", Tally(2, 0, 1)),
        (" ❯ src/cart.test.ts (3 tests | 1 failed) 4ms", Tally(2, 1, 0)),
        (
            "Tests run: 3, Failures: 0, Errors: 0, Skipped: 1, Time elapsed: 1 s -- in a.CartTest",
            Tally(2, 0, 1),
        ),
    ],
)
def test_vitest_and_maven_count_each_file(line, tally):
    assert list(tallies(f"{line}\n").values()) == [tally]


def test_past_the_limit_of_steps_no_pass_is_recorded(monkeypatch):
    monkeypatch.setattr(layout, "MAX_STEPS", 2)
    report = read_log.__wrapped__(job(Step("a"), Step("b"), pytest_step("pytest -v")).log)
    assert (report.layout.limit, report.names_passes) == ("2 steps", False)
    assert report.results.get(TestId(TEST, FILE, "test_total")) is not Outcome.PASSED
