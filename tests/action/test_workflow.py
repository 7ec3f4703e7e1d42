"""The Action and its workflow, as text."""

import pytest
import yaml

from bot.cli.scaffold import PLACEHOLDER
from bot.sandbox import Result, Sandbox, passed
from tests.action.project import project_files
from tests.action.runner import ACTION, ROOT, WORKFLOW, Runner

LABELLED = ["ci-failure"]
EVENTS = {
    "a labelled issue": (True, lambda repo: repo.open_issue("Red", "", labels=LABELLED)),
    "a comment on it": (True, lambda repo: repo.issues[1].comment("Me too")),
    "its label is taken off": (True, lambda repo: repo.issues[1].unlabel("ci-failure")),
    "it is closed": (True, lambda repo: repo.issues[1].close()),
    "a command on a pull request": (True, lambda repo: repo.issues[2].comment("/sheriff status")),
    "main's run": (True, lambda repo: repo.run({"a": passed()})),
    "a fork's run": (True, lambda repo: repo.run({"a": passed()}, pull=repo.issues[2])),
    "it is assigned": (False, lambda repo: repo.issues[1].assign("maintainer")),
    "another issue": (False, lambda repo: repo.open_issue("Why?", "", labels=["question"])),
    "a review's comment": (False, lambda repo: repo.issues[2].comment("Nice")),
    "a run that goes on": (False, lambda repo: repo.run({"a": Result("running")})),
    "a skipped run": (False, lambda repo: repo.run({"a": Result("skipped")})),
    "a comment's run": (False, lambda repo: repo.run({"a": passed()}, event="issue_comment")),
    "another workflow": (False, lambda repo: repo.run({"a": passed()}, workflow="Release")),
}


@pytest.fixture
def runner(tmp_path):
    sandbox = Sandbox()
    repo = sandbox.repo(files=project_files(buildkite=True), install=False)
    repo.open_issue("Red", "", labels=LABELLED)
    repo.open_pull("Change", fork=True)
    return Runner(sandbox, repo, tmp_path)


@pytest.mark.parametrize(("wakes", "happen"), EVENTS.values(), ids=EVENTS)
def test_what_starts_a_runner(runner, wakes, happen):
    happen(runner.repo)

    assert runner.events
    assert any(runner.wakes(*event) for event in runner.events) == wakes


@pytest.mark.parametrize(
    ("context", "state", "wakes"),
    [
        ("buildkite/ci", "failure", True),
        ("buildkite/ci", "pending", False),
        ("cov", "error", False),
    ],
)
def test_only_buildkites_results_among_statuses(runner, context, state, wakes):
    assert runner.wakes("status", {"context": context, "state": state}) == wakes


def test_no_expression_is_in_a_shell_line_and_nothing_is_checked_out():
    steps = [*ACTION["runs"]["steps"]]
    steps += yaml.safe_load(project_files()[WORKFLOW])["jobs"]["triage"]["steps"]

    assert [step for step in steps if "${{" in step.get("run", "")] == []
    assert [step for step in steps if "checkout" in step.get("uses", "")] == []


@pytest.mark.parametrize("name", ["actions", "buildkite"])
def test_the_examples_that_actionlint_checks_are_what_init_writes(name):
    written = project_files(buildkite=name == "buildkite")[WORKFLOW]

    example = (ROOT / f"examples/serverless/{name}.yml").read_text()

    assert example == written.replace("acme/ci-sheriff@main", PLACEHOLDER)
