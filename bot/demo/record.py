"""`python -m bot.demo.record` runs pytest on each version of the project, and keeps the logs."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bot.demo.project import LOGS, START, UNLUCKY, Project, Version, load_project, log_path
from bot.sandbox import Result, failed, passed

WORKSPACE = "/home/runner/work/shop/shop"
SEEDS = range(1, 30)


def run_pytest(version: Version, tests: str, hash_seed: int) -> Result:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        for path, text in version.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
        env = {"PYTHONHASHSEED": str(hash_seed), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        command = [sys.executable, "-m", "pytest", "-v", "--tb=short", tests]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    if done.returncode not in (0, 1) or not done.stdout:
        raise RuntimeError(f"pytest did not run:\n{done.stdout}{done.stderr}")
    log = done.stdout.replace(sys.executable, "python").replace(str(folder), WORKSPACE)
    return (failed if done.returncode else passed)(f"$ pytest {' '.join(command[3:])}\n{log}")


def gist(result: Result) -> str:
    """Without what differs from run to run."""
    return re.sub(r"=* (.*) in [\d.]+s =*", r"\1", str(result.log))


def recordings(project: Project) -> Iterator[tuple[str, str, Result]]:
    def unit_tests(seed: int) -> Result:
        return run_pytest(project.versions[START], project.jobs["unit"], seed)

    lucky = next(seed for seed in SEEDS if unit_tests(seed).state == "passed")
    yield "unit", UNLUCKY, next(each for each in map(unit_tests, SEEDS) if each.state == "failed")
    for job, tests in project.jobs.items():
        last = ""
        for name, version in project.versions.items():
            if gist(result := run_pytest(version, tests, lucky)) != last:
                yield job, name, result
            last = gist(result)


def main() -> None:
    logs = list(recordings(load_project()))
    for old in LOGS.glob("*.log"):
        old.unlink()
    for job, version, result in logs:
        log_path(job, version, result.state).write_text(str(result.log), encoding="utf-8")


if __name__ == "__main__":
    main()
