import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.rules import REPOSITORY_FILE
from bot.rules.json_schema import json_schema

OPERATORS = "operator: {buildkite_organizations: [acme]}\n"


@pytest.fixture(autouse=True)
def _in_a_checkout(tmp_path, monkeypatch):
    (tmp_path / ".github").mkdir()
    monkeypatch.chdir(tmp_path)


def check(*arguments, **options):
    result = CliRunner().invoke(main, ["check-rules", *arguments], **options)
    return result.exit_code, result.stdout, result.stderr


def test_a_valid_file():
    Path("a.yml").write_text("close: {passes: 3}\n")
    assert check("a.yml") == (0, "a.yml is valid.\n", "")


def test_problems_go_to_standard_error_as_file_and_line():
    Path(REPOSITORY_FILE).write_text("close:\n  pases: 3\n")
    problem = f'{REPOSITORY_FILE}:2: unknown key "close.pases". Did you mean "passes"?\n'
    assert check() == (2, "", problem)


def test_without_a_file_it_falls_back_to_the_operators_and_then_the_packaged():
    assert "The packaged rules are valid" in check()[1]
    Path("ops.yml").write_text(OPERATORS)
    assert check(env={"RULES_PATH": "ops.yml"})[:2] == (0, "ops.yml is valid.\n")


def test_the_name_says_whose_file_it_is_unless_a_flag_does():
    for name in (REPOSITORY_FILE, "ops.yml"):
        Path(name).write_text(OPERATORS)
    assert (check(REPOSITORY_FILE)[0], check("--operator", REPOSITORY_FILE)[0]) == (2, 0)
    assert (check("ops.yml")[0], check("--repository", "ops.yml")[0]) == (0, 2)


def test_a_repositorys_file_may_use_the_operators_categories():
    Path("ops.yml").write_text("errors: {categories: [{name: tpu, patterns: [TPU]}]}")
    Path(REPOSITORY_FILE).write_text("workflows: [{when: {category: tpu}, then: {hold: true}}]")
    assert (check()[0], check(env={"RULES_PATH": "ops.yml"})[0]) == (2, 0)


def test_standard_input():
    code, _, problem = check("-", input="dry_run: 1")
    assert (code, "dry_run must be true or false" in problem) == (2, True)


@pytest.mark.parametrize("name", ["missing.yml", ".github"])
def test_a_file_that_cannot_be_read_is_bad_input(name):
    code, _, problem = check(name)
    assert (code, f"cannot read the rules file '{name}'" in problem) == (2, True)


def test_the_schema_is_printed():
    assert json.loads(check("--schema")[1]) == json_schema()


def test_the_file_is_found_from_anywhere_in_the_checkout(monkeypatch):
    Path(REPOSITORY_FILE).write_text("dry_run: 1")
    for name in (".git", "src"):
        Path(name).mkdir()
    monkeypatch.chdir("src")
    assert check()[2].startswith(f"../{REPOSITORY_FILE}:1: ")


@pytest.mark.parametrize("name", [".github/ci-sheriff.yaml", ".github/ci_sheriff.yml"])
def test_a_file_that_the_bot_would_not_read_is_not_called_valid(name):
    Path(name).write_text("dry_run: true")
    for code, _, problem in (check(), check(name)):
        assert (code, f"Name it {REPOSITORY_FILE}" in problem) == (2, True)
