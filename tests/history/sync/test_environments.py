import asyncio
from dataclasses import replace

import pytest

from bot.db.cache import add_pipeline
from bot.errors import ServiceError
from bot.features.suspects.drift.decide import compare
from bot.github import retries
from bot.history.sync.environments import read_environments
from bot.model import Run
from bot.parsing.logs import parse_text
from bot.sandbox import failed, passed

GREEN = "Successfully installed numpy-1.26.4"
RED = """Successfully installed numpy-2.0.0
Traceback (most recent call last):
  File "/home/runner/work/shop/shop/shop/cart.py", line 3, in total
    return np.float_(1)
  File "/opt/lib/python3.12/site-packages/numpy/__init__.py", line 397, in __getattr__
    raise AttributeError(
AttributeError: `np.float_` was removed
"""


class Pair:
    """A pass and a failure in the sandbox."""

    async def make(self, app, service="actions"):
        self.sandbox, self.repo = app.sandbox, app.sandbox.repo(files={"shop/__init__.py": ""})
        start = self.repo.run
        if service == "buildkite":
            pipeline = app.sandbox.buildkite.pipeline(self.repo, public=True)
            await app.db.run(add_pipeline, self.repo.id, f"{pipeline.org}/{pipeline.slug}")
            start = pipeline.build
        self.builds = [start({"test": result}) for result in (passed(GREEN), failed(RED))]
        self.context, self.runs = await app.context(self.repo), []
        provider = self.context.providers[service]
        for build in reversed((await provider.list_builds(since=None, limit=5)).builds):
            whole = await provider.get_build(build.ref)
            self.runs.append(Run(whole.build, whole.jobs[0], 1, app.sandbox.now()))
        return self

    async def read(self):
        return await read_environments(self.context, *self.runs)

    def requests(self):
        return sum(call.path.endswith("/logs") for call in self.sandbox.calls(self.repo))


@pytest.fixture
async def pair(app, monkeypatch):
    monkeypatch.setattr(retries, "PAUSES", ())
    return await Pair().make(app)


@pytest.mark.parametrize("service", ["actions", "buildkite"])
async def test_a_new_release_explains_the_failure(app, service):
    pair = await Pair().make(app, service)
    causes = parse_text(RED, pair.context.rules, pair.context.project).causes
    drift = compare(await pair.read(), causes, [])
    assert drift.explains
    assert [drift.green_url, drift.red_url] == [run.job.url for run in pair.runs]


async def test_each_log_is_downloaded_once(pair):
    first, second = await asyncio.gather(pair.read(), pair.read())
    assert first == second == await pair.read()
    assert pair.requests() == 2


async def test_a_log_that_is_gone_is_not_asked_for_again(pair):
    pair.builds[0].job("test").expire_log()
    assert (await pair.read(), await pair.read(), pair.requests()) == (None, None, 1)


async def test_a_refusal_is_kept_for_a_day(pair):
    pair.sandbox.fail("GET */logs", 403, repo=pair.repo)
    assert (await pair.read(), await pair.read(), pair.requests()) == (None, None, 1)
    pair.sandbox.advance(days=2)
    assert await pair.read()


async def test_trouble_that_may_pass_is_raised_and_not_kept(pair):
    with pair.sandbox.fail("GET */logs", 502, times=None), pytest.raises(ServiceError):
        await pair.read()
    assert await pair.read()


@pytest.mark.parametrize("side", [0, 1])
async def test_a_pipeline_that_became_private_is_not_quoted_from_the_cache(pair, side):
    assert await pair.read()
    run = pair.runs[side]
    pair.runs[side] = replace(run, build=replace(run.build, disclosable=False))
    assert await pair.read() is None
