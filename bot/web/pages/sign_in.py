"""Signing in with GitHub: the web application flow of a GitHub App."""

import base64
import hashlib
import re
import secrets
from urllib.parse import urlsplit

import structlog
from aiohttp import web
from yarl import URL

from bot.context.services import Services
from bot.errors import RetryLater, ServiceError
from bot.github import http
from bot.web.addresses import site_url
from bot.web.keys import SERVICES
from bot.web.pages.access import as_visitor
from bot.web.pages.cookies import SealedCookie, can_sign_in, cookie_sizes
from bot.web.pages.responses import PageError, not_found, redirect, site_root
from bot.web.pages.session import end_session, start_session

MAX_RETURN_PATH = 2000  # a cookie holds 4 kB
MAX_PENDING = 3500  # bytes of other tabs' cookies; the server takes 8 kB in one header
SECONDS = 600  # as long as GitHub's codes last

_PREFIX = "ci-sheriff-sign-in-"
_STATE = re.compile(r"[A-Za-z0-9_-]{32}")

log = structlog.get_logger()


async def start(request: web.Request) -> web.Response:
    settings = request.app[SERVICES].settings
    if not can_sign_in(settings):
        raise not_found()
    state, verifier = secrets.token_urlsafe(24), secrets.token_urlsafe(48)
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
    authorize = URL(f"{settings.github_server_url}/login/oauth/authorize").with_query(
        client_id=settings.github_client_id or "",
        redirect_uri=_callback_url(request),
        state=state,
        code_challenge=challenge.decode().rstrip("="),
        code_challenge_method="S256",
    )
    response = redirect(str(authorize))
    _drop_oldest(request, response)
    _cookie(state).write(request, response, verifier=verifier, back=_came_from(request))
    return response


async def finish(request: web.Request) -> web.Response:
    services, state = request.app[SERVICES], request.query.get("state", "")
    started = _cookie(state).read(request) if _STATE.fullmatch(state) else None
    if not started:
        raise _failed(400, "It was started in another browser, or more than ten minutes ago.")
    if not (code := request.query.get("code")):
        raise _failed(400, "It was cancelled on GitHub.")
    try:
        token = await _exchange(services, code, started["verifier"], _callback_url(request))
        login = await as_visitor(services, token).user()
    except (ServiceError, RetryLater) as error:
        log.warning("a sign-in failed", reason=str(error))
        raise _failed(502, "GitHub did not confirm it. The bot's log has the reason.") from None
    response = redirect(started["back"])
    _cookie(state).clear(request, response)
    await start_session(request, response, login, token)
    return response


async def sign_out(request: web.Request) -> web.Response:
    response = redirect(f"{site_root(request)}/")
    # Another site's form arrives without the cookie, and so signs nobody out.
    await end_session(request, response)
    return response


def _cookie(state: str) -> SealedCookie:
    """One for each tab. Its key depends on its name, so it opens only with its own state."""
    return SealedCookie(_PREFIX + state, SECONDS)


def _drop_oldest(request: web.Request, response: web.Response) -> None:
    pending = 0
    for name, size in reversed(cookie_sizes(request, _PREFIX).items()):
        pending += size
        if pending > MAX_PENDING and _STATE.fullmatch(state := name.removeprefix(_PREFIX)):
            _cookie(state).clear(request, response)


async def _exchange(services: Services, code: str, verifier: str, callback_url: str) -> str:
    settings = services.settings
    secret = settings.github_client_secret
    reply = await http.send(
        services.http,
        "POST",
        URL(f"{settings.github_server_url}/login/oauth/access_token"),
        {"accept": "application/json", "user-agent": http.USER_AGENT},
        {
            "client_id": settings.github_client_id,
            "client_secret": secret and secret.get_secret_value(),
            "code": code,
            "code_verifier": verifier,
            "redirect_uri": callback_url,
        },
    )
    match reply.json() if reply.ok else None:  # GitHub answers 200 even when it refuses
        case {"access_token": str(token)}:
            return token
        case {"error": str(reason)}:
            raise ServiceError(f"GitHub gave no token: {reason}", 400)
    raise ServiceError(f"GitHub answered {reply.status} without a token", reply.status)


def _callback_url(request: web.Request) -> str:
    return f"{site_url(request)}/-/callback"


def _came_from(request: web.Request) -> str:
    """Taken from the referrer, so that the page that offers sign-in need not repeat its address."""
    home = f"{site_root(request)}/"
    try:
        page = urlsplit(request.headers.get("Referer", ""))
        ours = page.netloc == urlsplit(_callback_url(request)).netloc
    except ValueError:
        return home
    back = f"{page.path}?{page.query}" if page.query else page.path
    inside = back.startswith(home) and not back.startswith(("//", "/\\", f"{home}-/"))
    plain = back.isascii() and back.isprintable() and len(back) <= MAX_RETURN_PATH
    return back if ours and inside and plain else home


def _failed(status: int, reason: str) -> PageError:
    return PageError(status, "Sign-in did not finish", f"{reason} Sign in again.", sign_in=True)
