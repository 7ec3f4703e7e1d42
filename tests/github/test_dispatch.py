import json

import pytest

from bot.errors import MissingPermission, ServiceError, UncertainWrite

FILE = "run-name: Probe ${{ inputs.probe }}\non: {workflow_dispatch: {inputs: {probe: {}}}}"


@pytest.fixture(autouse=True)
def workflow(repo):
    repo.commit("Add a workflow", {".github/workflows/bisect.yml": FILE})


async def titles(api):
    return [run.title async for run in api.runs("bisect.yml")]


async def test_a_dispatched_run_is_found_by_its_title(sandbox, repo, api):
    assert await titles(api) == []
    await api.dispatch("bisect.yml", "main", {"probe": "7"})
    assert await titles(api) == ["Probe 7"]
    (call,) = sandbox.writes(repo)
    assert json.loads(call.body) == {"ref": "main", "inputs": {"probe": "7"}}


@pytest.mark.parametrize(
    ("failure", "runs"), [("lost_reply", 1), ("lost_reply_502", 1), ("disconnect", 0), (500, 0)]
)
async def test_a_dispatch_is_never_sent_twice(sandbox, repo, api, failure, runs):
    sandbox.fail("POST */dispatches", failure)
    with pytest.raises(UncertainWrite):
        await api.dispatch("bisect.yml", "main", {"probe": "7"})
    assert (len(sandbox.writes(repo)), len(await titles(api))) == (1, runs)


async def test_the_missing_permission_is_named(repo, api):
    repo.installation.set_permissions(actions="read")
    with pytest.raises(MissingPermission, match="actions: write"):
        await api.dispatch("bisect.yml", "main", {})


async def test_a_refusal_keeps_githubs_words(api):
    with pytest.raises(ServiceError, match="Unexpected inputs provided") as raised:
        await api.dispatch("bisect.yml", "main", {"sha": "abc"})
    assert raised.value.status == 422
