"""The closing benchmark's histories are repeatable, and ones that a real project could have."""

import re
from itertools import pairwise

import pytest
import yaml

from benchmarks.closing import oracle
from benchmarks.closing.histories import compose, modes
from benchmarks.closing.model import JOB_URL
from benchmarks.closing.plots import PLOTS
from benchmarks.closing.projects import RUNNERS
from benchmarks.closing.projects.edits import Draft
from benchmarks.closing.projects.recipes import recipes
from benchmarks.closing.record import commands
from benchmarks.closing.recordings import FOLDER, suites


@pytest.fixture(scope="module")
def histories():
    return [compose(seed) for seed in range(1500)]


def test_a_seed_gives_one_history(histories):
    assert [compose(seed) for seed in reversed(range(100))] == histories[99::-1]


def test_every_mode_and_plot_is_drawn(histories):
    assert {history.mode for history in histories} == set(modes())
    drawn = {history.kind.partition(",")[0] for history in histories}
    assert drawn == {plot.name for plot in PLOTS}


def test_a_close_falls_due_just_for_the_half_that_were_truly_fixed(histories):
    fixed = 0
    for history in histories:
        due = oracle.due(history)
        assert bool(due) == bool(re.search("then fixed|after fix", history.kind)), history.seed
        if due:
            fixed += 1
            assert oracle.wrong_close(history, due.time) is None, history.seed
        else:
            assert oracle.wrong_close(history, history.end), history.seed
    assert 0.45 < fixed / len(histories) < 0.55


def test_main_is_a_chain_of_changes(histories):
    for history in histories:
        for parent, commit in pairwise(history.commits):
            assert commit.parent == parent.sha
            assert commit.time > parent.time
            assert commit.files != parent.files
            for old, new in commit.renames:
                assert old in parent.files.keys() - commit.files.keys()
                assert new in commit.files.keys() - parent.files.keys()


def test_a_report_links_a_job_that_has_failed(histories):
    for history in histories:
        report = history.report
        assert (JOB_URL in report.body) == bool(report.link)
        if report.link:
            build = history.builds[report.link[0]]
            assert build.finished <= report.time
            assert build.jobs[report.link[1]].conclusion == "failure"


def test_a_build_has_the_trigger_and_the_jobs_of_its_workflow_file(histories):
    for history in histories[:200]:
        for build in history.builds[-2:]:
            workflow = yaml.safe_load(build.commit.files[build.workflow_path])
            assert build.trigger in workflow[True]  # YAML reads `on` so
            names = [name for item in workflow["jobs"].items() for name in job_names(*item)]
            assert [job.name for job in build.jobs] == names


def job_names(key, job):
    matrix = job.get("strategy", {}).get("matrix", {})
    legs = matrix.get("backend") or [leg["shard"] for leg in matrix.get("include", ())] or [""]
    return [re.sub(r"\$\{\{.*?}}", str(leg), job.get("name", key)) for leg in legs]


@pytest.mark.parametrize("runner", RUNNERS.values(), ids=list(RUNNERS))
def test_the_recordings_are_of_the_projects_as_they_are_now(runner):
    for name, mode in runner.modes.items():
        for suite, (key, setting) in zip(suites()[name], mode.settings.items(), strict=True):
            for recipe in recipes(runner, key, setting):
                draft = Draft(dict(runner.files), mode.command)
                for change in setting.edit + recipe.edit:
                    change(draft)
                take = suite.takes[recipe.name]
                ran = [(run.command, dict(run.env)) for run in take.runs]
                assert ran == commands(runner, setting, draft)
                assert take.files == draft.files


def test_the_recordings_name_no_folder_of_the_machine_that_made_them():
    for path in FOLDER.glob("*.json"):
        assert not re.findall(r"/tmp/|/root/|/home/(?!runner)", path.read_text("utf-8")), path.name
