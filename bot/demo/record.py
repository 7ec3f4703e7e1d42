"""`python -m bot.demo.record` runs each job on each version of the project, and keeps the logs."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bot.demo.project import FLAKY, LOGS, START, UNLUCKY, Library, Project, load_project, log_path
from bot.demo.wheels import publish
from bot.sandbox import Result, failed, passed

WORKSPACE = "/home/runner/work/shop/shop"
WHEELS, PACKAGES = "wheels", "site-packages"  # in the workspace
SEEDS = range(1, 30)


def run_job(project: Project, job: str, version: str, release: str, hash_seed: int) -> Result:
    """`release` is the library's newest at the time."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        for path, text in project.versions[version].files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
        log = install(project.library, release, folder) if job == project.library.job else ""
        env = {
            "PYTHONHASHSEED": str(hash_seed),
            "PYTHONPATH": PACKAGES,
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        tests = run(f"pytest -v --tb=short {project.jobs[job]}", folder, env, may_fail=True)
    return replace(tests, log=log + str(tests.log))


def install(library: Library, release: str, folder: Path) -> str:
    publish(library, release, folder / WHEELS)
    env = {
        "PIP_CONFIG_FILE": os.devnull,  # a machine's own may name an index or other folders
        "PIP_NO_INDEX": "1",
        "PIP_NO_CACHE_DIR": "1",
        "PIP_FIND_LINKS": WHEELS,
        "PIP_TARGET": PACKAGES,
    }
    return str(run("pip install -r requirements.txt", folder, env).log)


def run(command: str, folder: Path, env: dict[str, str], *, may_fail: bool = False) -> Result:
    arguments = [sys.executable, "-m", *command.split()]
    done = subprocess.run(arguments, cwd=folder, env=env, capture_output=True, text=True)
    if done.returncode not in ((0, 1) if may_fail else (0,)) or not done.stdout:
        raise RuntimeError(f"{command} did not run:\n{done.stdout}{done.stderr}")
    log = done.stdout.replace(sys.executable, "python").replace(str(folder), WORKSPACE)
    return (failed if done.returncode else passed)(f"$ {command}\n{log}")


def gist(result: Result) -> str:
    """Without what differs from run to run."""
    return re.sub(r"=* (.*) in [\d.]+s =*", r"\1", str(result.log))


def recordings(project: Project) -> Iterator[tuple[str, str, Result]]:
    releases = list(project.library.releases)

    def flaky_job(seed: int) -> Result:
        return run_job(project, FLAKY, START, releases[0], seed)

    lucky = next(seed for seed in SEEDS if flaky_job(seed).state == "passed")
    yield FLAKY, UNLUCKY, next(each for each in map(flaky_job, SEEDS) if each.state == "failed")
    every = {project.series(job, each): (job, each) for job in project.jobs for each in releases}
    for series, (job, release) in every.items():
        gists: dict[str | None, str] = {}
        for name, version in project.versions.items():
            gists[name] = gist(result := run_job(project, job, name, release, lucky))
            if gists[name] != gists.get(version.parent):
                yield series, name, result


def main() -> None:
    logs = list(recordings(load_project()))
    for old in LOGS.glob("*.log"):
        old.unlink()
    for series, version, result in logs:
        log_path(series, version, result.state).write_text(str(result.log), encoding="utf-8")


if __name__ == "__main__":
    main()
