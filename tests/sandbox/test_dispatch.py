"""Dispatching a workflow, as GitHub answers it."""

import pytest

from bot.sandbox import checkout, failed
from tests.parsing.logs import read

PATH = ".github/workflows/find.yaml"
WORKFLOWS = "/repos/acme/shop/actions/workflows"
FILE = """\
name: Bisect
run-name: Probe ${{ inputs.probe }} of ${{inputs.sha}}
on:
  workflow_dispatch:
    inputs:
      sha: {required: true}
      probe:
      python: {type: choice, options: [3.9, 3.10], default: 3.10, required: true}
"""
NO_TRIGGER = "Workflow does not have 'workflow_dispatch' trigger"


@pytest.fixture
def dispatch(repo, ask, token):
    repo.commit("Add a workflow", {PATH: FILE})

    def dispatch(file="find.yaml", token=token, **body):
        body = {"ref": "main", "inputs": {"sha": "abc"}} | body
        return ask("POST", f"{WORKFLOWS}/{file}/dispatches", token, body)

    return dispatch


async def refusal(reply):
    return reply.status, (await reply.json())["message"]


async def test_a_run_starts_at_the_tip_and_is_named_by_its_inputs(
    sandbox, repo, ask, token, dispatch
):
    async def listed():
        reply = await ask("GET", f"{WORKFLOWS}/find.yaml/runs", token)
        return (await reply.json())["workflow_runs"]

    assert await listed() == []
    sandbox.webhooks.hold()
    reply = await dispatch(inputs={"sha": "abc", "probe": r"\1 ${{ inputs.sha }}"})
    assert (reply.status, reply.data) == (204, b"")
    expected = {
        "name": "Bisect",
        "display_title": r"Probe \1 ${{ inputs.sha }} of abc",
        "event": "workflow_dispatch",
        "head_branch": "main",
        "head_sha": repo.head.sha,
        "path": PATH,
        "status": "in_progress",
    }
    for run in (*await listed(), sandbox.webhooks.held[-1].payload["workflow_run"]):
        assert {key: run[key] for key in expected} == expected
        assert run["actor"]["login"] == "ci-sheriff[bot]"
    (run,) = repo.runs.values()
    assert [job.name for job in run.jobs] == ["probe"]


async def test_a_test_says_what_the_run_does(repo, dispatch):
    repo.on_dispatch = lambda run: {"tests": failed(checkout(run.inputs["sha"]) + "Red")}
    details = await (await dispatch(return_run_details=True)).json()
    run = repo.runs[details["workflow_run_id"]]
    assert details["html_url"] == run.url
    assert details["run_url"] == f"{repo.api_url}/actions/runs/{run.id}"
    assert run.inputs == {"sha": "abc", "probe": "", "python": "3.10"}
    assert run.conclusion == "failure"
    assert b"Z abc\n" in run.job("tests").log


def test_a_checkout_is_not_taken_for_the_jobs_error(repo):
    logs = ("make: *** [all] Error 2", checkout(repo.head.sha) + "make: *** [all] Error 2")
    plain, checked_out = (read(repo.run({"a": failed(log)}).job("a").log) for log in logs)
    assert checked_out.causes == plain.causes


@pytest.mark.parametrize("events", ["workflow_dispatch", "[push, workflow_dispatch]"])
async def test_the_file_is_read_at_the_ref(repo, dispatch, events):
    tip = repo.commit("Simplify", {PATH: f"on: {events}"}, branch="side")
    assert (await dispatch(ref="refs/heads/side")).status == 422
    assert (await dispatch(ref="refs/heads/side", inputs={})).status == 204
    (run,) = repo.runs.values()
    assert (run.commit, run.branch, run.title) == (tip, "side", PATH)


async def test_an_unknown_workflow_is_not_found(repo, ask, token, dispatch):
    repo.commit("Not merged", {".github/workflows/new.yml": FILE}, branch="side")
    assert (await dispatch("new.yml", ref="side")).status == 404
    assert (await ask("GET", f"{WORKFLOWS}/new.yml/runs", token)).status == 404


async def test_a_commit_is_no_ref(repo, dispatch):
    for ref in (repo.head.sha, "HEAD", "gone"):
        assert await refusal(await dispatch(ref=ref)) == (422, f"No ref found for: {ref}")


@pytest.mark.parametrize("text", ["on: push", "on: {push: {}}", "on: [", ""])
async def test_the_workflow_must_declare_the_trigger(repo, dispatch, text):
    repo.commit("Edit", {PATH: text})
    assert await refusal(await dispatch()) == (422, NO_TRIGGER)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"sha": "a", "job": "b"}, 'Unexpected inputs provided: ["job"]'),
        ({}, "Required input 'sha' not provided"),
        ({"sha": ""}, "Required input 'sha' not provided"),
        ({"sha": "a", "python": "2"}, "not in the list of allowed values"),
        ({"sha": None}, "Invalid value for input 'sha'"),
        ({"sha": "a" * 65_536}, "too large"),
        (dict.fromkeys("abcdefghijklmnopqrstuvwxyz", "a"), "No more than 25"),
        (["sha"], "not an object"),
    ],
)
async def test_wrong_inputs_start_nothing(repo, dispatch, inputs, message):
    status, said = await refusal(await dispatch(inputs=inputs))
    assert (status, repo.runs) == (422, {})
    assert message in said


async def test_it_takes_write_access(sandbox, repo, dispatch):
    repo.installation.set_permissions(actions="read")
    repo.grant("reader", "read")
    assert (await dispatch()).status == 403
    assert (await dispatch(token=sandbox.github.user_token("reader"))).status == 403
    assert repo.runs == {}
