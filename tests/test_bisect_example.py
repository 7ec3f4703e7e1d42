"""Plays the example's steps with bash and git. Its actions and `pip` have stand-ins."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest
import yaml

from bot.sandbox.github.workflow_file import WorkflowFile

EXAMPLE = Path(__file__).parents[1] / "examples/pytest-actions"
TEXT = (EXAMPLE / "bisect.yml").read_text()
WORKFLOW = yaml.safe_load(TEXT)
(JOB,) = WORKFLOW["jobs"].values()
CART = """\
import pytest
def test_total(): assert {total} == 3
def test_empty(): pass
@pytest.mark.parametrize("text", ['a "b" $(touch ran) *'])
def test_name(text): pass
"""
SHELL_CODE = ["$(touch ran)", "`touch ran`", '"; touch ran; "', "'; touch ran; '", "x\ntouch ran"]


@dataclass
class Played:
    status: int = 0
    output: str = ""
    checkouts: list = field(default_factory=list)
    python: str | None = None


class Runner:
    def __init__(self, home):
        self.home, self.origin, self.work = home, home / "origin", home / "work"
        self.env = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(home),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GITHUB_OUTPUT": str(home / "output"),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        (self.origin / "tests").mkdir(parents=True)
        (self.origin / "options").write_text("--version\n")
        self.git("init", "-b", "trunk")
        self.good = self.commit(total=3)
        self.git("tag", "-a", "v1", "-m", "Release")
        self.git("checkout", "-b", "side")
        self.commit(total=5)
        self.git("checkout", "trunk")
        self.bad = self.commit(total=4)

    def git(self, *arguments, cwd=None):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *arguments]
        where = {"cwd": cwd or self.origin, "env": self.env}
        return subprocess.check_output(command, text=True, **where).strip()

    def commit(self, total):
        (self.origin / "tests/test_cart.py").write_text(CART.format(total=total))
        self.git("add", ".")
        self.git("commit", "-m", "Change the total")
        return self.git("rev-parse", "HEAD")

    def play(self, sha, job="tests", test=""):
        self.values = {"inputs.sha": sha, "inputs.job": job, "inputs.test": test}
        self.values["github.event.repository.default_branch"] = "trunk"
        for name, value in JOB["env"].items():
            self.env[name] = self.values[f"env.{name}"] = self.fill(value)
        self.work.mkdir()
        played = Played()
        for step in JOB["steps"]:
            (self.script if "run" in step else self.action)(step, played)
            if played.status:
                break
        assert not list(self.home.rglob("ran"))
        return played

    def fill(self, text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: self.values[match[1]], str(text))

    def action(self, step, played):
        given = {name: self.fill(value) for name, value in step["with"].items()}
        if step["uses"].startswith("actions/setup-python@"):
            played.python = given["python-version"]
            return
        if not played.checkouts:
            depth = [] if given.get("fetch-depth") == "0" else ["--depth=1"]
            self.git("clone", *depth, self.origin.as_uri(), ".", cwd=self.work)
        self.git("checkout", "--force", given.get("ref", "trunk"), cwd=self.work)
        played.checkouts.append(self.git("rev-parse", "HEAD", cwd=self.work))

    def script(self, step, played):
        (output := Path(self.env["GITHUB_OUTPUT"])).write_text("")
        command = ["bash", "-e", "-c", "pip() { :; }\n" + self.fill(step["run"])]
        done = subprocess.run(command, cwd=self.work, env=self.env, capture_output=True, text=True)
        played.status = done.returncode
        played.output += done.stdout + done.stderr
        for name, value in re.findall(r"(\w+)=(.*)", output.read_text()):
            self.values[f"steps.{step['id']}.outputs.{name}"] = value


@pytest.fixture
def runner(tmp_path):
    return Runner(tmp_path)


def test_the_whole_job_runs_at_an_old_commit_as_tests_yml_sets_it_up(runner):
    ((name, job),) = yaml.safe_load((EXAMPLE / "tests.yml").read_text())["jobs"].items()
    played = runner.play(runner.good, name)
    assert (played.status, played.checkouts[-1]) == (0, runner.good)
    assert "3 passed" in played.output
    assert played.python == job["steps"][1]["with"]["python-version"]
    assert job["steps"][2] in JOB["steps"]
    assert job["runs-on"] == JOB["runs-on"]


def test_one_test_runs_alone_and_is_named_by_its_id(runner):
    played = runner.play(runner.bad, test="tests/test_cart.py::test_total")
    assert played.status == 1
    assert "\ntests/test_cart.py::test_total FAILED" in played.output
    assert "test_empty" not in played.output


def test_an_id_with_quotes_and_spaces_reaches_pytest_whole(runner):
    test = 'tests/test_cart.py::test_name[a "b" $(touch ran) *]'
    assert f"\n{test} PASSED" in runner.play(runner.good, test=test).output


@pytest.mark.parametrize("test", ["--version", "@options", *SHELL_CODE])
def test_a_test_is_only_ever_a_path(runner, test):
    played = runner.play(runner.good, test=test)
    assert played.status == pytest.ExitCode.USAGE_ERROR
    assert f"not found: ./{test}" in played.output


def assert_refused(runner, sha):
    played = runner.play(sha)
    assert (played.status, played.checkouts, played.python) == (1, [runner.bad], None)
    assert "::error::sha is not" in played.output


@pytest.mark.parametrize("sha", ["trunk", "HEAD", "", "--help", "0" * 40, *SHELL_CODE])
def test_what_is_no_commits_hash_is_refused(runner, sha):
    assert_refused(runner, sha)


@pytest.mark.parametrize("name", ["side", "v1"])
def test_the_hash_of_a_side_branch_or_a_tag_is_refused(runner, name):
    assert_refused(runner, runner.git("rev-parse", name))


@pytest.mark.parametrize("form", ["{:.12}", "{}^0", "{}\n"])
def test_only_the_bare_full_hash_will_do(runner, form):
    assert_refused(runner, form.format(runner.good))


@pytest.mark.parametrize("job", ["lint", "tests (3.13)", "*", "", *SHELL_CODE])
def test_an_unknown_job_fails_before_any_checkout(runner, job):
    played = runner.play(runner.bad, job)
    assert (played.status, played.checkouts) == (1, [])
    assert "does not know this job" in played.output


def test_it_takes_what_the_bot_sends():
    file = WorkflowFile(TEXT)
    required = {name: each.required for name, each in file.inputs.items()}
    assert required == {"sha": True, "job": True, "test": False, "probe": True}
    assert "p-17" in file.run_name({"probe": "p-17"}).split()


def test_old_code_gets_nothing_to_misuse():
    assert (WORKFLOW["permissions"], WORKFLOW["cache-mode"]) == ({"contents": "read"}, "read")
    assert not {"concurrency", "environment"} & {*WORKFLOW, *JOB}
    assert JOB["timeout-minutes"]
    assert "secrets." not in TEXT
    for step in JOB["steps"]:
        assert "${{" not in step.get("run", "")
        if step.get("uses", "").startswith("actions/checkout@"):
            assert step["with"]["persist-credentials"] is False
