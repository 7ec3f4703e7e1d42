"""Turns a page's data into HTML or JSON, with the headers that every page has."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

import structlog
from aiohttp import web
from pydantic_core import to_json
from sqlalchemy.exc import OperationalError

from bot.web.addresses import is_https, site_url
from bot.web.keys import SERVICES
from bot.web.pages.cookies import can_sign_in
from bot.web.pages.session import SESSION, load_session
from bot.web.pages.templating import TEMPLATES

Handler = Callable[[web.Request], Awaitable[web.Response]]

REFRESH_SECONDS = 60
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex, nofollow",
    "Cache-Control": "no-store",  # a repository can turn private at any time
}

log = structlog.get_logger()


class PageError(Exception):
    def __init__(
        self, status: int, title: str, advice: str, *, sign_in: bool = False, board: str = ""
    ) -> None:
        super().__init__(title)
        self.status, self.title, self.advice = status, title, advice
        self.sign_in, self.board = sign_in, board  # the ways on that the page offers


class Moved(Exception):
    """Not for good: another repository may take the old name."""

    def __init__(self, location: str) -> None:
        super().__init__(location)
        self.location = location


def not_found() -> PageError:
    advice = (
        "Check the address, and that the App is installed on the repository. "
        "A private repository's pages need GitHub sign-in and read access to it."
    )
    return PageError(404, "Not found", advice, sign_in=True)


def bad_request(advice: str) -> PageError:
    return PageError(400, "That address cannot be read", advice)


def page(handler: Handler, *, same_for_all: bool = False) -> Handler:
    @wraps(handler)
    async def answer(request: web.Request) -> web.Response:
        try:
            if not same_for_all:
                await load_session(request)
            response = await handler(request)
        except Moved as moved:
            response = redirect(moved.location)
        except PageError as refusal:
            response = _refuse(request, refusal)
        except OperationalError as error:
            log.warning("a page could not read the database", reason=str(error.orig))
            down = PageError(503, "The database is not answering", "Try again in a minute.")
            response = _refuse(request, down)
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    return answer


def show(request: web.Request, template: str, data: object, **context: Any) -> web.Response:
    """The template is given the same data as a script, so that neither can show more."""
    if _wants_json(request):
        return web.Response(body=to_json(data), content_type="application/json")
    response = html(request, template, page=data, here=request.rel_url, **context)
    if "refresh" in request.query:
        response.headers["Refresh"] = str(REFRESH_SECONDS)
    return response


def html(request: web.Request, template: str, status: int = 200, **context: Any) -> web.Response:
    services, session = request.app[SERVICES], request.get(SESSION)
    text = TEMPLATES.get_template(template).render(
        root=site_root(request),
        now=services.now(),
        visitor=session and session.login,
        can_sign_in=can_sign_in(services.settings),
        **context,
    )
    body = text.encode(errors="replace")
    return web.Response(body=body, status=status, content_type="text/html", charset="utf-8")


def redirect(location: str) -> web.Response:
    return web.Response(status=303, headers={"Location": location})


def site_root(request: web.Request) -> str:
    """The path under which a proxy serves the bot; empty for most."""
    return urlsplit(request.app[SERVICES].settings.public_url or "").path


def _wants_json(request: web.Request) -> bool:
    accept = request.headers.get("Accept", "")
    return request.query.get("format") == "json" or accept.startswith("application/json")


def _refuse(request: web.Request, refusal: PageError) -> web.Response:
    if _wants_json(request):
        body = {"error": refusal.title, "advice": refusal.advice}
        return web.json_response(body, status=refusal.status)
    # This page may have come over http, where a browser would refuse the sign-in's cookie.
    site = site_url(request) if is_https(request) else site_root(request)
    context = {"refusal": refusal, "sign_in_url": f"{site}/-/sign-in"}
    return html(request, "refusal.html", refusal.status, **context)
