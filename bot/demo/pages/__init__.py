"""The sandbox's pages for a visitor: issues, pull requests, and whatever the bot links to."""

from aiohttp import web

from bot.demo.pages import issues, records
from bot.demo.pages.site import SITE, Site
from bot.demo.shop import NAME

__all__ = ["Site", "add_pages"]


def add_pages(application: web.Application, site: Site) -> None:
    async def front_page(_: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{NAME}/issues")

    application[SITE] = site
    application.add_routes([web.get("/", front_page), web.get(f"/{NAME}", front_page)])
    application.add_routes([*issues.routes, *records.routes])
