from datetime import UTC, datetime, timedelta

import pytest

from bot.ci.actions.artifacts import possible_uploaders, uploads_in_log
from bot.ci.actions.jobs import read_jobs
from bot.github import Artifact, WorkflowJob, WorkflowRun
from bot.model import Build, BuildRef, JobState, Trigger

NOON = datetime(2026, 7, 1, 12, tzinfo=UTC)
BUILD = Build(BuildRef("actions", "ci.yml", 1), "a" * 40, "main", Trigger.PUSH, "url", NOON, True)


def minute(number):
    return (NOON + timedelta(minutes=number)).isoformat()


def listed(number, name, conclusion="success", attempt=1, start=0, end=5):
    data = {"id": number, "name": name, "conclusion": conclusion, "run_attempt": attempt}
    return WorkflowJob.read(data | {"started_at": minute(start), "completed_at": minute(end)})


def jobs_named(*names):
    return read_jobs(BUILD, [listed(number, name) for number, name in enumerate(names)])


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["test (shard 1/2)", "test (shard 2/2)"], [("test", 0, 2), ("test", 1, 2)]),
        (["test (shard 2/4)"], [("test", 1, 4)]),
        (["e2e-shard-0", "e2e-shard-1"], [("e2e", 0, 2), ("e2e", 1, 2)]),
        (["t (3.11, 1, 2)", "t (3.11, 2, 2)"], [("t (3.11)", 0, 2), ("t (3.11)", 1, 2)]),
        (["t (1)", "t (2)"], [("t (1)", 0, 1), ("t (2)", 0, 1)]),
        (["t (3.11)", "t (3.12)"], [("t (3.11)", 0, 1), ("t (3.12)", 0, 1)]),
        (["t (1, 3)", "t (2, 3)"], [("t (1, 3)", 0, 1), ("t (2, 3)", 0, 1)]),
        (["t (a, shard 1)", "t (b, shard 1)"], [("t (a)", 0, 1), ("t (b)", 0, 1)]),
        (["test", "test"], [("test", 0, 2), ("test", 1, 2)]),
    ],
)
def test_shards_are_one_job_and_matrix_legs_are_not(names, expected):
    jobs = [each.job for each in jobs_named(*names)]
    assert [(job.key.name, job.shard, job.shards) for job in jobs] == expected


@pytest.mark.parametrize(
    ("conclusion", "state"),
    [
        ("success", JobState.PASSED),
        ("failure", JobState.FAILED),
        ("timed_out", JobState.FAILED),
        ("cancelled", JobState.CANCELLED),
        ("skipped", JobState.NOT_RUN),
        ("neutral", JobState.NOT_RUN),
        ("something new", JobState.NOT_RUN),
        (None, JobState.RUNNING),
    ],
)
def test_only_success_is_a_pass(conclusion, state):
    assert [each.job.state for each in read_jobs(BUILD, [listed(1, "t", conclusion)])] == [state]


def test_a_partial_rerun_adds_only_the_jobs_that_ran_again():
    first = [listed(1, "lint"), listed(2, "test", "failure")]
    second = [listed(3, "lint", attempt=2), listed(4, "test", attempt=2, start=9, end=12)]
    jobs = [each.job for each in read_jobs(BUILD, [*second, *first])]
    assert [(job.id, job.attempt) for job in jobs] == [("1", 1), ("2", 1), ("4", 2)]


@pytest.mark.parametrize(
    ("change", "trigger"),
    [
        ({}, Trigger.PUSH),
        ({"event": "schedule"}, Trigger.SCHEDULE),
        ({"event": "workflow_dispatch"}, Trigger.MANUAL),
        ({"event": "pull_request_target"}, Trigger.ELSEWHERE),
        ({"event": "workflow_run"}, Trigger.ELSEWHERE),
        ({"head_branch": None}, Trigger.ELSEWHERE),
        ({"head_repository": {"id": 8}}, Trigger.ELSEWHERE),
        ({"head_repository": None}, Trigger.ELSEWHERE),
    ],
)
def test_a_run_is_mains_by_event_repository_and_branch(change, trigger):
    run = {"id": 1, "head_sha": "a", "event": "push", "head_branch": "main"}
    assert (
        WorkflowRun.read(run | {"head_repository": {"id": 7}} | change).trigger(7, "main")
        == trigger
    )


@pytest.mark.parametrize(
    ("artifact", "names", "expected"),
    [
        ("junit", ["test", "lint"], ["test"]),
        ("junit-py311", ["test (3.11)", "test (3.12)"], ["test (3.11)"]),
        ("junit", ["test (3.11)", "test (3.12)"], ["test (3.11)", "test (3.12)"]),
        ("junit-3.11-2", ["t (3.11, 1, 2)", "t (3.11, 2, 2)"], ["t (3.11, 2, 2)"]),
        ("results-unit", ["unit", "unit nightly"], ["unit", "unit nightly"]),
    ],
)
def test_an_artifacts_name_may_tell_its_job(artifact, names, expected):
    found = possible_uploaders(Artifact.read({"id": 1, "name": artifact}), jobs_named(*names))
    assert [each.source.name for each in found] == expected


def test_an_artifact_belongs_to_the_attempt_that_was_running():
    jobs = read_jobs(BUILD, [listed(1, "t", "failure"), listed(2, "t", attempt=2, start=9, end=12)])
    artifact = Artifact.read({"id": 1, "name": "junit", "created_at": minute(11)})
    assert [each.job.id for each in possible_uploaders(artifact, jobs)] == ["2"]


@pytest.mark.parametrize("before", [0, 2**20 - 75, 2**20 - 90])
def test_a_log_names_its_uploads_wherever_its_chunks_end(tmp_path, before):
    line = (
        "Artifact junit has been successfully uploaded! Final size is 9 bytes. Artifact ID is 4321"
    )
    (tmp_path / "log").write_text(f"{'.' * before}{line}\n")
    assert uploads_in_log(tmp_path / "log") == {4321}
