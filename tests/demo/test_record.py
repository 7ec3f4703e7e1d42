import re

import pytest

from bot.demo.project import LOGS, load_project
from bot.demo.record import WORKSPACE, run_job


def outcomes(result):
    lines = r"^(?:\S+::\S+ (?:PASSED|FAILED)|Successfully installed .*)"
    return re.findall(lines, result.log, re.MULTILINE), result.state


def foreign_paths(log):
    return [path for path in re.findall(r"(?<![\w.])/\w+/[\w/]+", log) if WORKSPACE not in path]


@pytest.mark.parametrize(
    ("job", "version", "release"),
    [
        ("api", "iso-codes", "1.4"),
        ("api", "toaster", "1.4"),  # the contributor's pull request fails as main does
        ("unit", "fix", "1.4"),
        ("ledger", "refunds", "1.4"),
        ("exports", "commas", "1.4"),
        ("shipping", "german", "1.4"),  # the translation is harmless
        ("shipping", "commas", "2.0"),
    ],
)
def test_the_recorded_logs_are_what_the_tools_say_of_the_project(job, version, release):
    project = load_project()
    fresh = run_job(project, job, version, release, hash_seed=1)
    assert outcomes(fresh)[0]
    assert outcomes(fresh) == outcomes(project.result(job, version, release))
    assert foreign_paths(fresh.log) == []


def test_no_recording_names_a_path_of_the_machine_that_made_it():
    paths = {path for log in LOGS.iterdir() for path in foreign_paths(log.read_text())}
    assert paths == set()
