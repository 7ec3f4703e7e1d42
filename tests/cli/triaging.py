"""Fixtures for `ci-sheriff triage`: a repository without the App, to which nothing is written."""

import asyncio

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.sandbox import Sandbox
from tests.stories.story import Actions, Story


async def no_bot():
    """There is none to wait for."""


@pytest.fixture
async def story(request):
    async with Sandbox() as sandbox:
        repo = sandbox.repo("acme/shop", files={"shop/__init__.py": ""}, install=False)
        yield Story(sandbox, repo, no_bot, getattr(request, "param", Actions))
        assert sandbox.writes() == []


@pytest.fixture
def triage(story, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    addresses = {k: v for k, v in story.sandbox.environment().items() if k.endswith("_URL")}
    token = story.sandbox.github.user_token("visitor")

    async def triage(*args, **variables):
        env = addresses | {"GITHUB_TOKEN": token} | variables
        return await asyncio.to_thread(
            CliRunner().invoke, main, ["triage", *args], env=env, catch_exceptions=False
        )

    yield triage
    assert list(tmp_path.iterdir()) == []
