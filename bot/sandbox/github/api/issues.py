"""Issues, their comments, reactions, assignees and events."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from aiohttp import web

from bot.sandbox.github.accounts import User
from bot.sandbox.github.api import access, fields
from bot.sandbox.github.api.routing import REPO, Request, invalid, no_content, route
from bot.sandbox.github.issues import Comment, Issue
from bot.sandbox.github.payloads import issues as payloads
from bot.sandbox.wire import Refusal, found, moment, not_found, reply

ISSUE = f"{REPO}/issues/{{issue_number}}"
COMMENT = f"{REPO}/issues/comments/{{comment_id}}"
STATE_REASONS = (None, "completed", "not_planned", "duplicate", "reopened")
Dated = TypeVar("Dated", Issue, Comment)
Listed = TypeVar("Listed", bound=Issue)
SORT_KEYS: dict[str, Callable[[Issue], Any]] = {
    "created": lambda issue: issue.created_at,
    "updated": lambda issue: issue.updated_at,
    **dict.fromkeys(("comments", "popularity"), lambda issue: len(issue.comments)),
}


def issue_in(request: Request) -> Issue:
    issue = found(request.repo.issues.get(request.number("issue_number")))
    if issue.deleted:
        raise Refusal(410, "This issue was deleted")
    if moved := issue.moved_to:
        if not access.can_see(request.token, moved.repo):
            raise not_found()
        tail = request.url.raw_path_qs.partition(f"/issues/{issue.number}")[2]
        url = f"{moved.repo.api_url}/issues/{moved.number}{tail}"
        raise Refusal(301, "Moved Permanently", url=url)
    _check_pull_access(request, issue)
    return issue


def _check_pull_access(request: Request, issue: Issue) -> None:
    """GitHub's documentation says that `issues: write` is enough, but its users get 403."""
    if issue.is_pull and request.call.is_write:
        access.check_repo(request.token, request.repo, "pull_requests", writes=True)


def _since(request: Request, items: Iterable[Dated]) -> list[Dated]:
    since = moment(request.query.get("since"))
    return [item for item in items if since is None or item.updated_at >= since]


def in_order(request: Request, issues: Iterable[Listed], direction: str) -> list[Listed]:
    """As the query asks. `direction` is the endpoint's default."""
    key = SORT_KEYS.get(request.query.get("sort", ""), SORT_KEYS["created"])
    ascending = sorted(issues, key=key)
    return ascending if request.query.get("direction", direction) == "asc" else ascending[::-1]


@route("GET", f"{REPO}/issues", "issues")
def list_issues(request: Request) -> web.Response:
    query, lag, now = request.query, request.repo.issue_list_lag, request.hub.clock.now()
    labels = {name.strip().lower() for name in query.get("labels", "").split(",") if name}
    issues = [
        issue
        for issue in _since(request, request.repo.issues.values())
        if not (issue.deleted or issue.moved_to)
        and query.get("state", "open") in ("all", issue.state)
        and labels <= {name.lower() for name in issue.labels}
        and query.get("creator", "").lower() in ("", issue.author.login.lower())
        and not (lag and now - issue.created_at < lag)
    ]
    return request.paged(in_order(request, issues, "desc"), payloads.full_issue)


@route("POST", f"{REPO}/issues", "issues")
def create_issue(request: Request) -> web.Response:
    repo, given, actor = request.repo, request.json, request.actor
    if not repo.has_issues:
        raise Refusal(410, "Issues has been disabled in this repository.")
    title, body = fields.issue_title(given.get("title")), fields.issue_body(given.get("body"))
    can_push = repo.app_has_push_access if actor is request.hub.bot else repo.allows(actor, "write")
    labels = fields.label_names(given.get("labels", [])) if can_push else []
    assignees = _assignees(request) if can_push else []
    issue = repo.open_issue(title, body, labels=labels, by=actor)
    for user in assignees:
        issue.assign(user, by=actor)
    data = payloads.full_issue(issue)
    return reply(data, 201, {"Location": data["url"]})


def _assignable(request: Request, login: object) -> User | None:
    user = request.hub.users.get(str(login).lower())
    return user if user in request.repo.roles else None


def _assignees(request: Request) -> list[User]:
    """Of a new issue. One who cannot be assigned spoils the whole request."""
    users = [_assignable(request, login) for login in request.json.get("assignees", ())]
    if None in users:
        raise invalid("Issue", "assignees", "invalid")
    return [user for user in users if user]


@route("GET", ISSUE, "issues")
def get_issue(request: Request) -> web.Response:
    return reply(payloads.full_issue(issue_in(request)))


@route("PATCH", ISSUE, "issues")
def update_issue(request: Request) -> web.Response:
    issue, given = issue_in(request), request.json
    if request.actor is not issue.author:
        access.require_role(request.token, request.repo, "triage")
    for field, allowed in (("state", (None, "open", "closed")), ("state_reason", STATE_REASONS)):
        if given.get(field) not in allowed:
            raise invalid("Issue", field, "invalid")
    original = _original(request, issue)
    _edit(request, issue)
    if given.get("state") == "closed":
        issue.close(
            given.get("state_reason") or "completed", by=request.actor, duplicate_of=original
        )
    elif given.get("state") == "open":
        issue.reopen(by=request.actor)
    return reply(payloads.full_issue(issue))


def _edit(request: Request, issue: Issue) -> None:
    given = request.json
    title = fields.issue_title(given["title"]) if "title" in given else None
    body = (fields.issue_body(given["body"]) or "") if "body" in given else None
    title = None if title == issue.title else title
    body = None if body == (issue.body or "") else body
    if title is not None or body is not None:
        issue.edit(body, title=title, by=request.actor)


def _original(request: Request, issue: Issue) -> Issue | None:
    """The issue that this one duplicates, which is named by id and never by number."""
    wanted = request.json.get("duplicate_issue_id")
    if wanted is None or request.json.get("state_reason") != "duplicate":
        return None
    for other in request.repo.issues.values():
        if other.id == wanted and other is not issue:
            return other
    raise invalid("Issue", "duplicate_issue_id", "invalid")


@route("GET", f"{ISSUE}/comments", "issues")
def list_comments(request: Request) -> web.Response:
    return request.paged(_since(request, issue_in(request).comments), payloads.comment)


def _check_unlocked(request: Request, issue: Issue) -> None:
    if issue.locked and not request.repo.allows(request.actor, "write"):
        raise Refusal(403, "Unable to create comment because issue is locked.")


@route("POST", f"{ISSUE}/comments", "issues")
def create_comment(request: Request) -> web.Response:
    _check_unlocked(request, issue := issue_in(request))
    comment = issue.comment(fields.comment_body(request.json.get("body")), by=request.actor)
    return reply(payloads.comment(comment), 201)


def _comment_in(request: Request) -> Comment:
    comment = found(request.repo.comments.get(request.number("comment_id")))
    if comment.issue.deleted:
        raise not_found()
    _check_pull_access(request, comment.issue)
    return comment


def _own_comment_in(request: Request) -> Comment:
    if (comment := _comment_in(request)).author is not request.actor:
        access.require_role(request.token, request.repo, "write")
    return comment


@route("PATCH", COMMENT, "issues")
def update_comment(request: Request) -> web.Response:
    comment = _own_comment_in(request)
    _check_unlocked(request, comment.issue)
    comment.edit(fields.comment_body(request.json.get("body")), by=request.actor)
    return reply(payloads.comment(comment))


@route("DELETE", COMMENT, "issues")
def delete_comment(request: Request) -> web.Response:
    _own_comment_in(request).delete(by=request.actor)
    return no_content()


@route("GET", f"{COMMENT}/reactions", "issues")
def list_reactions(request: Request) -> web.Response:
    return request.paged(_comment_in(request).reacted, partial(payloads.reaction, request.repo))


@route("POST", f"{COMMENT}/reactions", "issues")
def create_reaction(request: Request) -> web.Response:
    comment, content = _comment_in(request), request.json.get("content")
    if content not in payloads.REACTIONS:
        raise invalid("Reaction", "content", "invalid")
    _check_unlocked(request, comment.issue)
    before = len(comment.reacted)
    reaction = comment.react(content, by=request.actor)
    status = 201 if len(comment.reacted) > before else 200
    return reply(payloads.reaction(request.repo, reaction), status)


@route("POST", f"{ISSUE}/assignees", "issues")
def add_assignees(request: Request) -> web.Response:
    """Someone who cannot be assigned is left out without a word."""
    issue = issue_in(request)
    access.require_role(request.token, request.repo, "triage")
    for login in request.json.get("assignees", ()):
        if user := _assignable(request, login):
            issue.assign(user, by=request.actor)
    return reply(payloads.full_issue(issue), 201)


@route("GET", f"{ISSUE}/events", "issues")
def list_events(request: Request) -> web.Response:
    events = [event for event in issue_in(request).events if event.source is None]
    return request.paged(events, partial(payloads.event, request.repo))


@route("GET", f"{ISSUE}/timeline", "issues")
def list_timeline(request: Request) -> web.Response:
    """Without the comments, which GitHub lists here too."""
    return request.paged(issue_in(request).events, partial(payloads.timeline_event, request.repo))
