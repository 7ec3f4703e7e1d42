import re

import pytest

from bot.demo.project import load_project
from bot.demo.record import run_pytest


def outcomes(result):
    return re.findall(r"^(\S+::\S+) (PASSED|FAILED)", result.log, re.MULTILINE), result.state


@pytest.mark.parametrize(
    ("job", "version"), [("api", "iso-codes"), ("api", "strip"), ("nightly", "refunds")]
)
def test_the_recorded_logs_are_what_pytest_says_of_the_project(job, version):
    project = load_project()
    fresh = run_pytest(project.versions[version], project.jobs[job], hash_seed=1)
    assert outcomes(fresh)[0]
    assert outcomes(fresh) == outcomes(project.result(job, version))
