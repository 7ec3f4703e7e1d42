"""The path of every API request: find the caller and repository, check, count, answer."""

import hashlib
import math
import re
import time
from datetime import timedelta
from functools import partial

from aiohttp import web

from bot.sandbox.faults import Failure, Fault
from bot.sandbox.github.accounts import Quota
from bot.sandbox.github.api import access
from bot.sandbox.github.api.routing import REPO, ROUTES, Request, Route
from bot.sandbox.github.hub import API_PREFIX
from bot.sandbox.github.repo import Repo
from bot.sandbox.github.service import GitHub
from bot.sandbox.wire import Refusal, Wire, not_found, reply

API_VERSION = "2022-11-28"
# These parameters may hold slashes, and a path may be empty.
_GREEDY = re.compile(r"\{(path|ref|basehead|tree_sha|branch|name)\}$")


def add_routes(application: web.Application, hub: GitHub, wire: Wire) -> None:
    # Longest first, so that `/commits/{ref}` does not swallow `/commits/{sha}/pulls`.
    for each in sorted(ROUTES, key=lambda route: -route.template.count("/")):
        pattern = _GREEDY.sub(r"{\1:.*}", each.template)
        for path in dict.fromkeys((pattern, pattern.replace(REPO, "/repositories/{repo_id}"))):
            handler = partial(_serve, hub, wire, each)
            application.router.add_route(each.method, API_PREFIX + path, handler)
    viewer = Route("POST", "/graphql", _viewer, "metadata", "none")
    application.router.add_post("/api/graphql", partial(_serve, hub, wire, viewer))
    unknown = partial(_serve, hub, wire, Route("*", "unknown", _unknown, "metadata", "none"))
    application.router.add_route("*", API_PREFIX + "/{rest:.*}", unknown)


def _viewer(request: Request) -> web.Response:
    """All of GraphQL that the sandbox knows. Its quota is not the REST API's."""
    token = access.token_of(request.hub, request.call.headers.get("authorization", ""))
    if token is None:
        raise Refusal(401, "This endpoint requires you to be authenticated.")
    if "".join(str(request.json.get("query")).split()) != "query{viewer{login}}":
        return reply({"errors": [{"message": "The sandbox answers only `viewer { login }`."}]})
    return reply({"data": {"viewer": {"login": token.user.login}}})


def _unknown(_: Request) -> web.Response:
    raise not_found()


async def _serve(hub: GitHub, wire: Wire, route: Route, raw: web.Request) -> web.StreamResponse:
    call = await wire.log(raw, "github", route.template, raw.path.removeprefix(API_PREFIX))
    request = Request(hub, call, raw.url, raw.match_info, found_repo=_repo_in(hub, raw))
    call.repo_id = request.found_repo.id if request.found_repo else None
    call.is_write = raw.method not in ("GET", "HEAD") and route.template.startswith(REPO)
    return await wire.answer(raw, call, partial(_carry_out, route, request), _rate_limited)


def _repo_in(hub: GitHub, raw: web.Request) -> Repo | None:
    path = raw.match_info
    if path.get("repo_id", "").isdecimal():
        return hub.repos.get(int(path["repo_id"]))
    repo = hub.repo_names.get(f"{path.get('owner')}/{path.get('repo')}".lower())
    return hub.repos.get(repo.id) if repo else None


def _carry_out(route: Route, request: Request) -> web.Response:
    try:
        _identify(route, request)
        response = _moved(route, request) or _unless_unchanged(request, route.handler(request))
    except Refusal as refusal:
        body = {"message": refusal.message, "documentation_url": f"{request.hub.url}/docs"}
        response = reply(body | {"status": str(refusal.status)} | refusal.extra, refusal.status)
        if refusal.status == 301:
            response.headers["Location"] = refusal.extra["url"]
    if request.token:
        quota = request.token.quota
        quota.used = min(quota.limit, quota.used + (response.status != 304))
        left = (quota.resets_at or request.hub.clock.now()) - request.hub.clock.now()
        response.headers.update(_quota_headers(quota, left.total_seconds()))
    return response


def _identify(route: Route, request: Request) -> None:
    hub, headers = request.hub, request.call.headers
    if headers.get("x-github-api-version", API_VERSION) != API_VERSION:
        raise Refusal(400, f"The sandbox speaks only API version {API_VERSION}.")
    if route.auth == "jwt":
        access.check_jwt(hub.app, headers.get("authorization", ""))
    elif route.auth == "token":
        request.token = access.token_of(hub, headers.get("authorization", ""))
        if request.token:
            _check_quota(hub, request.token.quota)
        if route.template.startswith(REPO):
            access.check_repo(request.token, request.repo, route.permission, request.call.is_write)


def _check_quota(hub: GitHub, quota: Quota) -> None:
    now = hub.clock.now()
    if quota.resets_at and quota.resets_at <= now:
        quota.used, quota.resets_at = 0, None
    quota.resets_at = quota.resets_at or now + timedelta(hours=1)
    if quota.used >= quota.limit:
        raise Refusal(403, "API rate limit exceeded for installation.")


def _moved(route: Route, request: Request) -> web.Response | None:
    path = request.path
    if "owner" not in path:
        return None
    if f"{path['owner']}/{path['repo']}".lower() == request.repo.full_name.lower():
        return None
    status = 301 if route.method == "GET" else request.hub.moved_write_status
    url = str(request.stable_url)
    return reply({"message": "Moved Permanently", "url": url}, status, {"Location": url})


def _unless_unchanged(request: Request, response: web.Response) -> web.Response:
    if request.call.method != "GET" or response.status != 200:
        return response
    # The tag covers the body alone: a full first page keeps it when a second page appears.
    body = response.body if isinstance(response.body, bytes) else b""
    tag = f'W/"{hashlib.sha256(body).hexdigest()}"'
    if request.call.headers.get("if-none-match") == tag:
        response = web.Response(status=304)
    response.headers["ETag"] = tag
    return response


def _quota_headers(quota: Quota, seconds_left: float) -> dict[str, str]:
    return {
        "X-RateLimit-Limit": str(quota.limit),
        "X-RateLimit-Remaining": str(quota.limit - quota.used),
        "X-RateLimit-Used": str(quota.used),
        "X-RateLimit-Reset": str(math.ceil(time.time() + seconds_left)),
        "X-RateLimit-Resource": "core",
    }


def _rate_limited(failure: Failure, fault: Fault) -> web.Response:
    if failure == "rate_limit":
        message = "API rate limit exceeded for installation."
        headers = _quota_headers(Quota(used=Quota.limit), fault.seconds)
    else:
        message = "You have exceeded a secondary rate limit. Please wait before you try again."
        headers = _quota_headers(Quota(used=1), 3600)
        if fault.seconds:
            headers["Retry-After"] = str(math.ceil(fault.seconds))
    return reply({"message": message}, fault.status or 403, headers)
