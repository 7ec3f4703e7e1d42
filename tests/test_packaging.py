"""Installed outside the checkout, the package has all that it needs."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.sandbox import Sandbox
from tests.shop import report
from tests.stories.serverless.passes import Passes

pytestmark = pytest.mark.packaging

ROOT = Path(__file__).parents[1]
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet")


def run(*command, cwd):
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree as a commit, so that a file that git ignores is missed here too."""
    folder = tmp_path_factory.mktemp("clone")
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in (name for name in names.split("\0") if (ROOT / name).is_file()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.com")
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *arguments, cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git URL"])
def installed(request, clone, tmp_path_factory):
    """A new environment with the package and what it declares, and nothing else."""
    folder, source = tmp_path_factory.mktemp("installed"), f"git+{clone.as_uri()}"
    if request.param == "wheel":  # by way of the source archive
        run(sys.executable, "-m", "build", "--outdir", folder, clone, cwd=folder)
        (source,) = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    pins = ("--constraint", clone / "requirements.txt")
    run(*PIP, "--python", "venv/bin/python", "install", "--no-compile", *pins, source, cwd=folder)
    return folder / "venv"


def test_the_demo_runs_and_leaves_nothing_behind(installed, tmp_path):
    output = run(installed / "bin/ci-sheriff", "demo", "--exit", cwd=tmp_path)
    for words in ("ci-sheriff files", "Failing on main", "Bisected", "Verified on main"):
        assert words in output
    assert list(tmp_path.iterdir()) == []


def test_analyze_finds_the_root_cause(installed, tmp_path):
    log = ROOT / "bot/demo/logs/api.iso-codes.failed.log"
    output = run(installed / "bin/python", "-m", "bot", "analyze", "--json", log, cwd=tmp_path)
    (report,) = json.loads(output)["reports"]
    assert (report["tests"][0]["name"], report["causes"][0]["type"]) == (
        "test_post_order",
        "KeyError",
    )


def test_init_writes_the_workflow(installed, tmp_path):
    run("git", "init", cwd=tmp_path)
    assert "Wrote .github/workflows/ci-sheriff.yml" in run(
        installed / "bin/ci-sheriff", "init", cwd=tmp_path
    )
    assert "is valid" in run(installed / "bin/ci-sheriff", "check-rules", cwd=tmp_path)


async def test_run_comments(installed, tmp_path, monkeypatch):
    async with Sandbox() as sandbox:
        repo = sandbox.repo(install=False)
        issue = repo.open_issue("Red", report(), labels=["ci-failure"])
        for name, value in Passes(sandbox, repo, tmp_path).environment().items():
            monkeypatch.setenv(name, value)
        await asyncio.to_thread(
            run, installed / "bin/ci-sheriff", "run", repo.full_name, cwd=tmp_path
        )
    assert "the price list has no currency" in issue.comments[0].body


def test_every_command_loads(installed, tmp_path):
    assert "doctor" in run(installed / "bin/ci-sheriff", "--help", cwd=tmp_path)


def test_every_file_of_the_package_ships(installed, clone):
    (packages,) = installed.glob("lib/python*/site-packages")
    names = run("git", "ls-files", "bot", cwd=clone).splitlines()
    assert [
        name for name in [*names, "bot/rules/rules.yml"] if not (packages / name).exists()
    ] == []
