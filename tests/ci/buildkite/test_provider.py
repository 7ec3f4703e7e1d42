"""What the sandbox does not play: trigger steps, and replies that point elsewhere."""

from contextlib import asynccontextmanager

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.ci.buildkite import BuildkiteClient, BuildkiteProvider
from bot.errors import ServiceError
from bot.model import BuildRef, Repository, Trigger
from bot.rules import load_rules

SHA = "a" * 40
SHOP = Repository(1, "acme/shop", "main", False, "https://github.com/acme/shop")
OWN = {"slug": "ci", "repository": "git@github.com:Acme/Shop.git"}
PUSH = {"number": 1, "commit": SHA, "branch": "main", "source": "webhook"}
TRIGGERED = PUSH | {
    "source": "trigger_job",
    "triggered_from": {"build_pipeline_slug": "parent", "build_number": 1},
}


@asynccontextmanager
async def provider_of(replies, headers=None):
    async def answer(request):
        data = replies.get(request.path.removeprefix("/v2/organizations/acme/pipelines/"))
        return web.json_response(data, status=404 if data is None else 200, headers=headers)

    async with RawTestServer(answer, host="127.0.0.1") as server, aiohttp.ClientSession() as http:
        client = BuildkiteClient(http, token="token", api_url=str(server.make_url("/v2")))
        operator = load_rules(None).operator
        yield BuildkiteProvider(client, SHOP, pipelines=["acme/ci"], operator=operator)


@pytest.mark.parametrize(
    ("pipeline", "parent", "trigger"),
    [
        (OWN, PUSH, Trigger.PUSH),
        (OWN, PUSH | {"source": "schedule"}, Trigger.SCHEDULE),
        (OWN, PUSH | {"pull_request": {"id": "4"}}, Trigger.ELSEWHERE),
        (OWN, PUSH | {"commit": "b" * 40}, Trigger.MANUAL),
        (OWN, None, Trigger.MANUAL),
        (OWN | {"repository": "git@github.com:acme/other.git"}, PUSH, Trigger.MANUAL),
    ],
)
async def test_a_triggered_build_is_what_its_parent_is(pipeline, parent, trigger):
    replies = {"ci": OWN, "ci/builds/1": TRIGGERED, "parent": pipeline, "parent/builds/1": parent}
    async with provider_of(replies) as provider:
        whole = await provider.get_build(BuildRef("buildkite", "acme/ci", 1))
    assert whole.build.trigger is trigger


@pytest.mark.parametrize(
    ("visibility", "shown"), [("public", True), ("private", False), (None, False)]
)
async def test_only_a_pipeline_confirmed_as_public_may_be_quoted(visibility, shown):
    async with provider_of(
        {"ci": OWN | {"visibility": visibility}, "ci/builds": [PUSH]}
    ) as provider:
        listed = await provider.list_builds(since=None, limit=5)
    assert [build.disclosable for build in listed.builds] == [shown]


@pytest.mark.parametrize("name", ["acme/..", "acme/ci/builds", "acme/ci?x", "acme"])
async def test_a_pipelines_name_stays_one_segment(name):
    async with provider_of({"ci": OWN, "ci/builds": OWN}) as provider:
        assert not await provider.owns(name)


async def test_the_token_is_not_sent_to_a_next_page_on_another_origin():
    visits = []

    async def note(request):
        visits.append(request.path)
        return web.json_response([])

    async with RawTestServer(note, host="127.0.0.1") as other:
        link = {"Link": f'<{other.make_url("/page2")}>; rel="next"'}
        async with provider_of({"ci": OWN, "ci/builds": [PUSH]}, link) as provider:
            with pytest.raises(ServiceError, match="another host"):
                await provider.list_builds(since=None, limit=5)
    assert visits == []
