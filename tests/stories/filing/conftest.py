from contextlib import ExitStack

import pytest

from bot.features.filing.decide import LATE_WRITE
from tests.databases import empty_database
from tests.stories.acting import FILING, turn_on


@pytest.fixture
async def story(story):
    """Builds take time here. Else the guard against a second worker would hide a second issue."""
    build = story.build

    async def build_slowly(*args, **options):
        story.sandbox.advance(seconds=LATE_WRITE.total_seconds())
        return await build(*args, **options)

    story.build = build_slowly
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
