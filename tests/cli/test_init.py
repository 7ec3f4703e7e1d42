import json
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from click.testing import CliRunner

from bot.cli import main, scaffold
from bot.cli.scaffold import PLACEHOLDER, RULES, WORKFLOW
from bot.rules import default_rules, lay_over

JOBS = "\njobs: {a: {}}\n"


@pytest.fixture(autouse=True)
def clone(tmp_path, monkeypatch):
    for folder in (".git", ".github/workflows", "src"):
        (tmp_path / folder).mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def init(*args):
    return CliRunner().invoke(main, ["init", *args])


def workflow(root=Path()):
    return yaml.load((root / WORKFLOW).read_text(), yaml.BaseLoader)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("name: CI\non: push", ["CI"]),
        ("on: [pull_request]", [".github/workflows/x.yaml"]),
        ("\ufeffname: 'Nightly: \"é\"'\r\non:\r\n  schedule: []", ['Nightly: "é"']),
        ("name: C++\non: {push: {branches: [main], tags: ['v*']}}", [r"C\+\+"]),
        ("name: Release\non: {push: {tags: ['v*']}}", None),
        ("name: Shared\non: workflow_call", None),
        ("name: Greet\non: [issues, pull_request_target]", None),
    ],
)
def test_it_follows_the_workflows_that_are_ci(text, named):
    Path(".github/workflows/x.yaml").write_bytes((text + JOBS).encode())

    assert init().exit_code == 0
    assert workflow()["on"].get("workflow_run", {}).get("workflows") == named


def test_from_a_subfolder_it_says_what_it_wrote_at_the_top(clone, monkeypatch):
    (clone / ".github/workflows/broken.yml").write_text("jobs: [")
    monkeypatch.chdir("src")

    result = init("--action", "acme/ci-sheriff@v1")

    rules = lay_over(default_rules(), (clone / RULES).read_bytes(), RULES, operator=False)
    assert (rules.filing.enabled, rules.pull_requests.notes) == (True, True)
    assert workflow(clone)["jobs"]["triage"]["steps"] == [{"uses": "acme/ci-sheriff@v1"}]
    assert workflow(clone)["permissions"] == {
        "actions": "read",
        "contents": "read",
        "issues": "write",
        "pull-requests": "write",
    }
    for words in (f"Wrote {WORKFLOW}", f"Wrote {RULES}", "broken.yml could not be read"):
        assert words in result.output


def test_it_overwrites_nothing_and_goes_by_the_rules_that_are_there():
    text = 'labels: {trigger: "it\'s red"}\nbisect: {workflow: bisect.yml}\n'
    Path(RULES).write_text(text)
    Path(".github/workflows/bisect.yml").write_text("name: Bisect\non: workflow_dispatch" + JOBS)

    first, written = init(), workflow()
    Path(WORKFLOW).write_text("mine")
    second = init()

    assert "'it''s red'" in written["jobs"]["triage"]["if"]
    assert written["on"]["workflow_run"]["workflows"] == ["Bisect"]
    assert [written["permissions"][name] for name in ("actions", "pull-requests")] == [
        "write",
        "read",
    ]
    assert "add `filing: {enabled: true}`" in first.output
    assert (Path(RULES).read_text(), Path(WORKFLOW).read_text()) == (text, "mine")
    assert (second.exit_code, "Wrote" in second.output) == (0, False)


def test_with_no_ci_yet_naming_a_workflow_later_is_enough():
    assert "name it under `workflow_run`" in init().output
    assert "github.event.workflow_run.event" in workflow()["jobs"]["triage"]["if"]


def test_it_does_not_follow_its_own_name():
    Path(".github/workflows/test.yml").write_text("name: ci-sheriff\non: push" + JOBS)

    init()

    assert workflow()["name"] not in workflow()["on"]["workflow_run"]["workflows"]


def test_a_renamed_workflow_gets_no_twin():
    init("--action", "acme/ci-sheriff@v1")
    Path(WORKFLOW).rename(".github/workflows/triage.yaml")

    assert "Kept .github/workflows/triage.yaml" in init().output
    assert not Path(WORKFLOW).exists()


def test_bad_input_names_the_cause_and_writes_nothing():
    assert "is not OWNER/REPO@REF" in init("--action", "a/b@c\nrun: x").output
    Path(RULES).write_text("filing: {enabld: true}")
    assert (init().exit_code, "enabld" in init().output) == (2, True)
    Path(".git").rmdir()
    assert "in a clone" in init().output
    assert not Path(WORKFLOW).exists()


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("https://github.com/acme/sheriff.git", "acme/sheriff@abc"),
        ("ssh://git@github.com/acme/sheriff", "acme/sheriff@abc"),
        ("https://notgithub.com/acme/sheriff", PLACEHOLDER),
    ],
)
def test_the_action_is_where_this_copy_was_installed_from(monkeypatch, clone, url, address):
    source = json.dumps({"url": url, "vcs_info": {"commit_id": "abc"}})
    installed = SimpleNamespace(read_text=lambda name: source)
    monkeypatch.setattr(scaffold.metadata, "distribution", lambda name: installed)
    monkeypatch.setattr(scaffold, "__file__", str(clone / "bot/cli/scaffold.py"))

    output = init().output

    assert workflow()["jobs"]["triage"]["steps"] == [{"uses": address}]
    assert ("Push ci-sheriff to a repository" in output) == (address == PLACEHOLDER)
