"""The command, on clones that real git has made."""

import json
import os
import subprocess

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.git import Clone
from bot.model import FileChange
from tests.shop import FILES, report

BROKEN = FILES["shop/cart.py"].replace("sum", "max")


class Work:
    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.git("init", "-b", "main")
        self.good = self.commit("Start", FILES)

    def git(self, *arguments):
        identity = ("-c", "user.name=CI", "-c", "user.email=ci@example.org")
        env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", *identity, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.path, env=env, check=True, capture_output=True)
        return done.stdout.decode().strip()

    def commit(self, message, files):
        for name, text in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(text)
        self.git("add", "-A")
        self.git("commit", "-m", message)
        return self.git("rev-parse", "HEAD")

    def run(self, *options, span=None, repo=None, text=None):
        where = ["--repo", str(repo or self.path), "--range", span or f"{self.good}..main"]
        return CliRunner().invoke(main, ["suspects", *where, *options, "-"], input=text or report())


@pytest.fixture
def work(tmp_path):
    return Work(tmp_path / "work")


@pytest.mark.parametrize("bare", [False, True])
def test_every_candidate_is_listed_best_first(work, tmp_path, bare):
    docs = work.commit("Explain the cart (#6)", {"README.md": "total\n"})
    work.git("switch", "-c", "side")
    work.commit("Try", {"shop/cart.py": BROKEN})
    work.commit("Try more", {"shop/extra.py": "A = 1\n"})
    work.git("switch", "main")
    work.git(
        "merge", "--no-ff", "side", "-m", "Merge pull request #7 from a/side\n\nTake the dearest"
    )
    merge, pushed = work.git("rev-parse", "HEAD"), work.commit("Tidy", {"shop/b.py": "B = 1\n"})
    if bare:
        work.git("clone", "--bare", ".", tmp_path / "bare")
    found = json.loads(work.run("--json", repo=bare and tmp_path / "bare").stdout)["suspects"]
    assert [(each["sha"], each["pull"], each["title"], each["confidence"]) for each in found] == [
        (merge, 7, "Take the dearest", "likely"),
        (pushed, None, "Tidy", "weak"),
        (docs, 6, "Explain the cart (#6)", "weak"),
    ]
    assert found[0]["reasons"][0] == "changes total in shop/cart.py, which is in the trace"


def test_a_title_cannot_steer_the_terminal_or_leak_a_token(work):
    token = "ghp_" + "a1B2" * 9
    sha = work.commit(f"Clear \x1b[2J {token} (#7)", {"shop/cart.py": BROKEN})
    shown = work.run().stdout
    assert shown.startswith(f"1. likely   {sha[:7]} #7 Clear ")
    assert "\x1b" not in shown
    assert token not in shown + work.run("--json").stdout


def test_an_infrastructure_failure_makes_nothing_likely(work):
    work.commit("Take the dearest", {"shop/cart.py": BROKEN})
    shown = work.run(text=report(error="OSError: No space left on device")).stdout
    assert "infrastructure failure" in shown
    assert "1. weak" in shown


@pytest.mark.parametrize("log", ["", "```\n##[error]Process completed with exit code 1.\n```"])
def test_a_report_with_no_error_and_no_test_names_nobody(work, log):
    work.commit("Take the dearest for the total", {"shop/cart.py": BROKEN})
    shown = work.run(text=f"# The total is the dearest\n\nSee shop/cart.py.\n{log}").stdout
    assert shown.startswith("The report shows no error and no failing test")
    assert "1. weak" in shown


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"span": "main"}, "must look like GOOD..BAD"),
        ({"span": "main~1...main"}, "must look like GOOD..BAD"),
        ({"span": "main..main"}, "holds no commit"),
        ({"span": "main..main~1"}, "swap them"),
        ({"span": "nothing..main"}, "'nothing' is not a commit"),
        ({"span": "--all..main"}, "'--all' is not a commit"),
        ({"repo": "no-such-folder"}, "is not a folder"),
        ({"text": "\n"}, "shows no failing test"),
    ],
)
def test_bad_input_is_named(work, options, complaint):
    work.commit("Take the dearest", {"shop/cart.py": BROKEN})
    result = work.run(**options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_each_file_of_a_commit_gets_its_own_patch(work):
    work.commit("More", {"link": "text\n", "run.sh": "true\n"})
    (work.path / "link").unlink()
    (work.path / "link").symlink_to("run.sh")
    (work.path / "run.sh").chmod(0o755)
    work.git("mv", "shop/cart.py", "shop/basket.py")
    sha = work.commit("Odd", {"a.bin": "\0\0\1", "z ü.py": "diff --git a/x b/x\n"})
    clone = Clone(work.path)
    changes = {f.path: f for f in clone.changes(clone.first_parents(work.good, sha)[-1])}
    assert list(changes) == ["a.bin", "link", "run.sh", "shop/basket.py", "z ü.py"]
    assert changes["a.bin"] == FileChange("a.bin", "added")
    assert changes["shop/basket.py"].previous_path == "shop/cart.py"
    assert changes["z ü.py"].patch == "@@ -0,0 +1 @@\n+diff --git a/x b/x"
