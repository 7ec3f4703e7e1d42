"""Reading, opening and commenting on issues. A form is answered once the bot has answered."""

from collections.abc import Mapping

from aiohttp import web

from bot.demo.pages.site import SITE, found, page, shop_of
from bot.demo.shop import NAME, VISITOR
from bot.demo.story import TRIGGER
from bot.sandbox import Issue

ISSUES = f"/{NAME}/issues"
ISSUE = ISSUES + "/{number:[0-9]{1,10}}"
MAX_TITLE, MAX_BODY = 256, 65_536  # GitHub's own limits

routes = web.RouteTableDef()


@routes.get(ISSUES)
async def list_issues(request: web.Request) -> web.Response:
    issues = [each for each in shop_of(request).repo.issues.values() if not each.is_pull]
    issues.sort(key=lambda issue: (issue.state != "open", -issue.number))
    return page(request, "issues.html", issues=issues)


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
    if issue.is_pull:
        raise web.HTTPFound(issue.url)
    return page(request, "issue.html", issue=issue, body="", problem=None)


@routes.post(ISSUE)
async def comment(request: web.Request) -> web.Response:
    issue, form = _issue(request), await _form(request)
    body, state = form.get("body", ""), form.get("state")
    if problem := _problem(body) if body or not state else None:
        return page(request, "issue.html", 422, issue=issue, body=body, problem=problem)
    if body:
        issue.comment(body, by=VISITOR)
    if state == "closed":
        issue.close(by=VISITOR)
    elif state == "open":
        issue.reopen(by=VISITOR)
    return await _once_answered(request, issue)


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
