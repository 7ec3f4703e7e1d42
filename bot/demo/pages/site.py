"""What the pages share."""

import secrets
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.demo.shop import Shop

T = TypeVar("T")
_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
)


class Site:
    """Routes are added before the sandbox starts, and these are known only after."""

    shop: Shop
    board_url: str
    settle: Callable[[], Awaitable[None]]


SITE = web.AppKey("site", Site)


def shop_of(request: web.Request) -> Shop:
    return request.app[SITE].shop


def page(request: web.Request, template: str, status: int = 200, **values: Any) -> web.Response:
    site, nonce = request.app[SITE], secrets.token_urlsafe(12)
    text = _TEMPLATES.get_template(template).render(
        repo=site.shop.repo,
        pipeline=site.shop.pipeline,
        board_url=site.board_url,
        nonce=nonce,
        **values,
    )
    policy = f"default-src 'none'; style-src 'nonce-{nonce}'; form-action 'self'; base-uri 'none'"
    headers = {"Content-Security-Policy": policy}
    return web.Response(status=status, text=text, content_type="text/html", headers=headers)


def found(thing: T | None) -> T:
    if thing is None:
        raise web.HTTPNotFound(text="The demo's project has no such thing.\n")
    return thing
