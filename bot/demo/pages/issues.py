"""Issues and pull requests, to read and comment on. A form waits for the bot's answer."""

from collections.abc import Iterable, Mapping

from aiohttp import web

from bot.demo.pages.site import SITE, found, page, shop_of
from bot.demo.shop import NAME, VISITOR
from bot.demo.story import TRIGGER
from bot.sandbox import Issue
from bot.sandbox.github.pulls import pulls_of

ISSUES = f"/{NAME}/issues"
ISSUE = f"/{NAME}/{{kind:issues|pull}}/{{number:[0-9]{{1,10}}}}"
MAX_TITLE, MAX_BODY = 256, 65_536  # GitHub's own limits

routes = web.RouteTableDef()


@routes.get(ISSUES)
async def list_issues(request: web.Request) -> web.Response:
    issues = shop_of(request).repo.issues.values()
    return _list(request, "Issues", (each for each in issues if not each.is_pull))


@routes.get(f"/{NAME}/pulls")
async def list_pulls(request: web.Request) -> web.Response:
    """The bot links to a search for the number, which leaves no backlink on the pull request."""
    pulls = pulls_of(shop_of(request).repo)
    if query := request.query.get("q"):
        number = query.rpartition(" ")[2]
        raise web.HTTPFound(found(next((p.url for p in pulls if str(p.number) == number), None)))
    return _list(request, "Pull requests", pulls)


@routes.get(f"{ISSUES}/new")
async def offer_form(request: web.Request) -> web.Response:
    title, body = request.query.get("title", ""), request.query.get("body", "")
    return page(request, "new.html", title=title, body=body, problem=None)


@routes.post(f"{ISSUES}/new")
async def open_issue(request: web.Request) -> web.Response:
    form = await _form(request)
    title, body = form.get("title", "")[:MAX_TITLE], form.get("body", "")
    if problem := _problem(body) if body or not title else None:
        return page(request, "new.html", 422, title=title, body=body, problem=problem)
    repo = shop_of(request).repo
    issue = repo.open_issue(title or "A failure of my own", body, labels=TRIGGER, by=VISITOR)
    return await _once_answered(request, issue)


@routes.get(ISSUE)
async def show_issue(request: web.Request) -> web.Response:
    issue = _issue(request)
    if not issue.url.endswith(request.path):  # "#6" links to an issue, whichever it is
        raise web.HTTPFound(issue.url)
    return _conversation(request, issue)


@routes.post(ISSUE)
async def comment(request: web.Request) -> web.Response:
    issue, form = _issue(request), await _form(request)
    body, state = form.get("body", ""), None if issue.is_pull else form.get("state")
    if problem := _problem(body) if body or not state else None:
        return _conversation(request, issue, body, problem)
    if body:
        issue.comment(body, by=VISITOR)
    if state == "closed":
        issue.close(by=VISITOR)
    elif state == "open":
        issue.reopen(by=VISITOR)
    return await _once_answered(request, issue)


def _list(request: web.Request, title: str, issues: Iterable[Issue]) -> web.Response:
    ordered = sorted(issues, key=lambda issue: (issue.state != "open", -issue.number))
    return page(request, "issues.html", title=title, issues=ordered)


def _conversation(
    request: web.Request, issue: Issue, body: str = "", problem: str | None = None
) -> web.Response:
    template, status = "pull.html" if issue.is_pull else "issue.html", 422 if problem else 200
    return page(request, template, status, issue=issue, body=body, problem=problem)


def _issue(request: web.Request) -> Issue:
    return found(shop_of(request).repo.issues.get(int(request.match_info["number"])))


async def _form(request: web.Request) -> Mapping[str, str]:
    return {name: str(value).strip() for name, value in (await request.post()).items()}


def _problem(body: str) -> str | None:
    if len(body) > MAX_BODY:
        return (
            f"That is {len(body):,} characters, and GitHub takes {MAX_BODY:,}. "
            "Paste less, or give the whole log to ci-sheriff analyze."
        )
    return None if body else "Write or paste something first."


async def _once_answered(request: web.Request, issue: Issue) -> web.Response:
    await request.app[SITE].settle()
    anchor = f"#issuecomment-{issue.comments[-1].id}" if issue.comments else ""
    raise web.HTTPSeeOther(issue.url + anchor)
