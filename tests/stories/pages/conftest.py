import aiohttp
import pytest

from tests.stories.pages.visitor import Visitor


@pytest.fixture
async def visitor(bot, repo):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
        yield Visitor(http, bot, repo)
