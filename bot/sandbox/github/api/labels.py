"""A repository's labels, and those on an issue."""

import re
from functools import partial

from aiohttp import web

from bot.sandbox.github.api import access
from bot.sandbox.github.api.fields import label_name, label_names
from bot.sandbox.github.api.issues import ISSUE, issue_in
from bot.sandbox.github.api.routing import REPO, Request, invalid, route
from bot.sandbox.github.issues import Issue
from bot.sandbox.github.payloads import issues as payloads
from bot.sandbox.wire import Refusal, json_body, reply

LONGEST_DESCRIPTION = 100


@route("GET", f"{REPO}/labels", "issues")
def list_labels(request: Request) -> web.Response:
    return request.paged(list(request.repo.labels.values()), partial(payloads.label, request.repo))


@route("POST", f"{REPO}/labels", "issues")
def create_label(request: Request) -> web.Response:
    repo, given = request.repo, request.json
    access.require_role(request.token, repo, "write")
    name, color = label_name(given.get("name")), str(given.get("color", "ededed"))
    if name.lower() in repo.labels:
        raise invalid("Label", "name", "already_exists")
    if not re.fullmatch(r"[0-9a-fA-F]{6}", color):
        raise invalid("Label", "color", "invalid")
    if len(given.get("description") or "") > LONGEST_DESCRIPTION:
        raise invalid("Label", "description", "custom", "description is too long")
    return reply(payloads.label(repo, repo.label(name, color, given.get("description"))), 201)


def _labels_on(issue: Issue) -> web.Response:
    return reply([payloads.label(issue.repo, label) for label in issue.label_objects])


@route("POST", f"{ISSUE}/labels", "issues")
def add_labels(request: Request) -> web.Response:
    issue, given = issue_in(request), json_body(request.call)
    access.require_role(request.token, request.repo, "triage")
    names = label_names(given.get("labels") if isinstance(given, dict) else given)
    issue.label(*names, by=request.actor)
    return _labels_on(issue)


@route("DELETE", f"{ISSUE}/labels/{{name}}", "issues")
def remove_label(request: Request) -> web.Response:
    issue, name = issue_in(request), request.path["name"]
    access.require_role(request.token, request.repo, "triage")
    if name.lower() not in map(str.lower, issue.labels):
        raise Refusal(404, "Label does not exist")
    issue.unlabel(name, by=request.actor)
    return _labels_on(issue)
