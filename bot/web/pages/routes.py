"""The pages' addresses. No account on GitHub is named `-`, so that prefix is the bot's own."""

import re

from aiohttp import web

from bot.model import TestId
from bot.web.keys import SERVICES
from bot.web.pages import sign_in
from bot.web.pages.access import VISIBILITY, Visibility, open_repository
from bot.web.pages.board import load_board
from bot.web.pages.cookies import expire_earlier_pages
from bot.web.pages.filters import STATES, Filter
from bot.web.pages.history import load_test_page
from bot.web.pages.issue import load_issue
from bot.web.pages.repository_names import NAME, OWNER, typed_repository
from bot.web.pages.responses import (
    PageError,
    bad_request,
    html,
    not_found,
    page,
    redirect,
    show,
    site_root,
)
from bot.web.pages.templating import STATIC
from bot.web.pages.throttle import THROTTLE, Throttle
from bot.web.pages.views import Site

_REPOSITORY = f"/{{owner:{OWNER}}}/{{repo:{NAME}}}"


def add_pages(app: web.Application) -> None:
    app[VISIBILITY] = Visibility(app[SERVICES])
    app[THROTTLE] = Throttle(app[SERVICES].db)
    pages = {
        "/": home,
        "/-/sign-in": sign_in.start,
        "/-/callback": sign_in.finish,
        _REPOSITORY: board,
        f"{_REPOSITORY}/": board,
        f"{_REPOSITORY}/tests": history,
        f"{_REPOSITORY}/issues/{{number:[0-9]{{1,9}}}}": issue,
        "/{_:.*}": nothing,
    }
    app.add_routes([web.get("/-/static/{name}", page(static, same_for_all=True))])
    app.add_routes(web.get(path, page(handler)) for path, handler in pages.items())
    app.add_routes([web.post("/-/sign-out", page(sign_in.sign_out))])


async def nothing(request: web.Request) -> web.Response:
    raise not_found()


async def home(request: web.Request) -> web.Response:
    """Lists no repositories: any of them may have turned private."""
    typed = request.query.get("repo", "").strip()
    if name := typed_repository(typed):
        return redirect(f"{site_root(request)}/{name}")
    return html(request, "home.html", 400 if typed else 200, typed=typed)


async def static(request: web.Request) -> web.Response:
    if not (file := STATIC.get(request.match_info["name"])):
        raise not_found()
    lasting = {"Cache-Control": "public, max-age=31536000, immutable"}  # links carry its digest
    return web.Response(body=file.content, content_type=file.content_type, headers=lasting)


async def board(request: web.Request) -> web.Response:
    site, services = await _site(request), request.app[SERVICES]
    wanted = Filter(*(_text(request, name) for name in ("q", "job", "category", "state")))
    if wanted.state and wanted.state not in STATES:
        raise bad_request(f"state must be one of {', '.join(STATES)}.")
    number = _number(request, "page") or 1
    data = await request.app[THROTTLE].read(load_board, site, wanted, number, services.now())
    response = show(request, "board.html", data, site=site)
    if "q" in request.query:  # the form was sent, so the page before no longer matches its form
        expire_earlier_pages(request, response)
    return response


async def history(request: web.Request) -> web.Response:
    site = await _site(request)
    file, scope, name, case = (_text(request, part) for part in ("file", "scope", "name", "case"))
    if not (file or scope or name):
        raise bad_request("Name the test with file, scope or name, or follow a link on the board.")
    text = "::".join(filter(None, (file, scope, name))) + (f"[{case}]" if case else "")
    test = TestId(text, file, name, scope, case)
    before = _number(request, "before")
    data = await request.app[THROTTLE].read(load_test_page, site, test, before)
    return show(request, "history.html", data, site=site)


async def issue(request: web.Request) -> web.Response:
    site, number = await _site(request), int(request.match_info["number"])
    data = await request.app[THROTTLE].read(load_issue, site, number)
    if data is None:
        advice = f"The bot follows an open issue once it has the {site.label or 'trigger'} label."
        raise PageError(404, f"The bot is not following #{number}", advice, board=site.board)
    return show(request, "issue.html", data, site=site)


async def _site(request: web.Request) -> Site:
    return Site.of(await open_repository(request), site_root(request), request.app[SERVICES].rules)


def _text(request: web.Request, name: str) -> str | None:
    """Mended as stored text is, since neither database takes every character."""
    value = request.query.get(name, "").replace("\0", "\ufffd")
    return value.encode(errors="replace").decode() or None


def _number(request: web.Request, name: str) -> int | None:
    if not (value := request.query.get(name)):
        return None
    if not re.fullmatch(r"-?[0-9]{1,15}", value):
        raise bad_request(f"{name} must be a whole number.")
    return int(value)
