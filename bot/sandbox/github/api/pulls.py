"""Pull requests and their files."""

from functools import partial

from aiohttp import web

from bot.sandbox.github.api.code import MOST_FILES, commit_at
from bot.sandbox.github.api.issues import in_order
from bot.sandbox.github.api.routing import REPO, Request, route
from bot.sandbox.github.payloads import issues as payloads
from bot.sandbox.github.payloads.commits import change
from bot.sandbox.github.pulls import Pull, pulls_of
from bot.sandbox.wire import found, reply

PULL = f"{REPO}/pulls/{{pull_number}}"


def _has_head(pull: Pull, head: str) -> bool:
    """GitHub ignores a filter that is not `owner:branch`."""
    owner, colon, branch = head.partition(":")
    return not colon or (owner.lower(), branch) == (pull.source.owner.login.lower(), pull.branch)


@route("GET", f"{REPO}/pulls", "pull_requests")
def list_pulls(request: Request) -> web.Response:
    query = request.query
    pulls = [
        pull
        for pull in pulls_of(request.repo)
        if query.get("state", "open") in ("all", pull.state)
        and query.get("base") in (None, pull.base_branch)
        and _has_head(pull, query.get("head", ""))
    ]
    direction = "desc" if query.get("sort", "created") == "created" else "asc"
    return request.paged(in_order(request, pulls, direction), payloads.pull)


def _pull_in(request: Request) -> Pull:
    issue = request.repo.issues.get(request.number("pull_number"))
    return found(issue if isinstance(issue, Pull) else None)


@route("GET", PULL, "pull_requests")
def get_pull(request: Request) -> web.Response:
    return reply(payloads.full_pull(_pull_in(request)))


@route("GET", f"{PULL}/files", "pull_requests")
def list_files(request: Request) -> web.Response:
    pull = _pull_in(request)
    return request.paged(pull.changes[:MOST_FILES], partial(change, request.repo, pull.head))


@route("GET", f"{REPO}/commits/{{commit_sha}}/pulls", "pull_requests")
def list_commit_pulls(request: Request) -> web.Response:
    """A fork's pull request is found only once it is merged."""
    repo, commit = request.repo, commit_at(request, request.path["commit_sha"], 422)
    pulls = [
        pull
        for pull in pulls_of(repo)
        if pull.landed or (pull.state == "open" and pull.source is repo)
    ]
    merged = [pull for pull in pulls if commit in pull.landed]
    return request.paged(
        merged or [pull for pull in pulls if commit in pull.commits], payloads.pull
    )
