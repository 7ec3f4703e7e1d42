"""Dispatching a workflow."""

import json
from collections.abc import Mapping

from aiohttp import web

from bot.sandbox.github.api import access
from bot.sandbox.github.api.routing import REPO, Request, no_content, route
from bot.sandbox.github.workflow_file import Input
from bot.sandbox.wire import Refusal, found, reply

MOST_INPUTS, MOST_CHARACTERS = 25, 65_535


@route("POST", f"{REPO}/actions/workflows/{{workflow_id}}/dispatches", "actions")
def dispatch_workflow(request: Request) -> web.Response:
    repo, body = request.repo, request.json
    access.require_role(request.token, repo, "write")
    workflow = found(repo.find_workflow(request.path["workflow_id"]))
    if not isinstance(ref := body.get("ref"), str):
        raise Refusal(422, 'Invalid request.\n\n"ref" wasn\'t supplied.')
    if (branch := ref.removeprefix("refs/heads/")) not in repo.branches:
        raise Refusal(422, f"No ref found for: {ref}")
    file = workflow.at(repo.branches[branch])
    if not file.dispatchable or workflow.path not in repo.head.files:
        raise Refusal(422, "Workflow does not have 'workflow_dispatch' trigger")
    inputs = _with_defaults(_as_text(body.get("inputs", {})), file.inputs)
    run = repo.dispatch(workflow, branch, inputs, request.actor)
    if not body.get("return_run_details"):
        return no_content()
    url = f"{repo.api_url}/actions/runs/{run.id}"
    return reply({"workflow_run_id": run.id, "run_url": url, "html_url": run.url})


def _as_text(given: object) -> dict[str, str]:
    if not isinstance(given, dict):
        raise Refusal(422, "Invalid request.\n\nFor 'properties/inputs', it is not an object.")
    if len(given) > MOST_INPUTS:
        limit = f"No more than {MOST_INPUTS} properties are allowed; {len(given)} were supplied."
        raise Refusal(422, f"Invalid request.\n\n{limit}")
    if len(json.dumps(given, ensure_ascii=False)) > MOST_CHARACTERS:
        raise Refusal(422, "inputs are too large.")
    for name, value in given.items():
        if not isinstance(value, str | bool):
            raise Refusal(422, f"Invalid value for input '{name}'")
    return {name: json.dumps(it) if isinstance(it, bool) else it for name, it in given.items()}


def _with_defaults(given: Mapping[str, str], declared: Mapping[str, Input]) -> dict[str, str]:
    if unexpected := [name for name in given if name not in declared]:
        raise Refusal(422, f"Unexpected inputs provided: {json.dumps(unexpected)}")
    inputs = {}
    for name, wanted in declared.items():
        value = inputs[name] = given.get(name) or wanted.default  # an empty one counts as missing
        if wanted.required and not value:
            raise Refusal(422, f"Required input '{name}' not provided")
        if value and wanted.choices is not None and value not in wanted.choices:
            provided = f"Provided value '{value}' for input '{name}'"
            raise Refusal(422, f"{provided} not in the list of allowed values")
    return inputs
