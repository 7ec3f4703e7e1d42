"""The bot and the sandbox, each held against GitHub's own description and not against the other."""

import re
from functools import partial, reduce

import pytest

from bot.github.webhooks import HOOKS
from bot.web.setup.needs import EVENTS, PERMISSIONS, RERUN
from tests.contract import checks
from tests.contract.tour import client_methods

pytestmark = pytest.mark.contract

# Departures that were looked into.
EXCUSED = (
    # An App is described as nullable and its slug as optional. The bot stops with a clear error.
    r"/app\S*: (AppInfo.slug|NewApp.id|NewApp.slug) may be missing or null",
    # One type is read from two places, and only the other has the field.
    r"\S+/pulls: Pull.said_merged is not described",
    r"push: PushHook.action is not described",
    # GitHub sends it, but describes it only for the same events on the timeline.
    r"\S+/events: IssueEvent.state_reason is not described",
    # Only in the list of removed repositories of an `added` event, which is empty.
    r"installation_repositories: NamedRepository.\w+ may be missing or null",
    # Only in Enterprise Server's events about anonymous Git access, of no use to the bot.
    r"repository: RepositoryHook.repository may be missing or null",
    # The description wants an account to be a user and an enterprise at once.
    r"\S+/installation\S*: \S+\.account: .*",
)


def assert_none(pairs):
    found = {f"{where}: {each}" for where, problems in pairs for each in problems}
    if news := [each for each in found if not re.fullmatch("|".join(EXCUSED), each)]:
        pytest.fail("\n".join(sorted(news)))


def test_the_tour_leaves_nothing_out(tour):
    assert client_methods() - tour.methods == set()
    assert {delivery.event for delivery in tour.deliveries} == set(HOOKS)
    assert [str(call) for call in tour.calls if call.status >= 400] == []
    unread = {call.route for call in tour.calls if (call.method, call.status) == ("GET", 200)}
    assert unread - {call.route for _, call, _ in tour.reads} == set()


def test_the_bots_requests(rest, tour):
    assert_none((call, checks.request_problems(rest, call)) for call in tour.calls)


def test_the_fields_that_the_bot_reads_from_replies(rest, tour):
    def problems(model, call, place):
        whole = rest.shapes(checks.reply_schema(rest, call))
        shapes = reduce(partial(checks.descend, rest), place, whole)
        return call.route, checks.field_problems(rest, model, shapes)

    assert_none(problems(*read) for read in tour.reads)


def test_the_fields_that_the_bot_reads_from_webhooks(hooks):
    def problems(event, model):
        actions = hooks.webhooks(event).values()
        schemas = [hooks.body_schema(each["requestBody"]) for each in actions]
        return event, checks.field_problems(hooks, model, hooks.shapes({"anyOf": schemas}))

    assert_none(problems(*each) for each in HOOKS.items())


def test_what_the_manifest_asks_for(rest, hooks):
    levels = rest.resolve({"$ref": "#/components/schemas/app-permissions"})["properties"]
    for permission in (*PERMISSIONS, RERUN):
        assert permission.level in levels[permission.name]["enum"]
    for event in EVENTS:
        actions = hooks.webhooks(event).values()
        kinds = [each["x-github"]["supported-webhook-types"] for each in actions]
        assert kinds
        assert all("app" in each for each in kinds)


def test_the_sandboxs_replies(rest, tour):
    assert_none((call.route, checks.reply_problems(rest, call)) for call in tour.calls)


def test_the_sandboxs_webhooks(hooks, tour):
    def problems(delivery):
        schema = hooks.body_schema(hooks.webhooks(delivery.event)[delivery.action]["requestBody"])
        return f"{delivery.event}.{delivery.action}", hooks.violations(delivery.payload, schema)

    assert_none(map(problems, tour.deliveries))
