from datetime import timedelta

import pytest

from bot.sandbox import Sandbox
from tests.failures import FILES
from tests.processes import Deployment


@pytest.fixture
async def sandbox():
    async with Sandbox() as sandbox:
        sandbox.clock.tick = timedelta()  # real processes keep real time
        yield sandbox


@pytest.fixture
async def deployment(sandbox, database_url, tmp_path):
    async with Deployment(sandbox, database_url, tmp_path) as deployment:
        yield deployment


@pytest.fixture
def repo(sandbox, deployment):
    """Installed before the bot runs, so it is the sweep at start-up that finds it."""
    repo = sandbox.repo(files=FILES)
    repo.installation.quota.limit = 10**6
    return repo
