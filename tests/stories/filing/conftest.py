from contextlib import ExitStack

import pytest

from tests.databases import empty_database
from tests.stories.acting import FILING, turn_on


@pytest.fixture
async def story(story):
    await turn_on(story, FILING)
    return story


@pytest.fixture
async def lose_database(bot, tmp_path):
    async def lose():
        await bot.restart(database_url=stack.enter_context(empty_database(tmp_path)))
        await bot.sweep()

    with ExitStack() as stack:
        yield lose
        await bot.stop()
