"""Each kind of mistake is made on purpose, to show that the checks see it."""

import json
from dataclasses import replace

import pytest
from pydantic import create_model

from bot.github.payload import Payload, at
from tests.contract import checks

pytestmark = pytest.mark.contract

ISSUE = "/repos/{owner}/{repo}/issues/{issue_number}"


def call_to(tour, method, route):
    return next(call for call in tour.calls if (call.method, call.route) == (method, route))


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ({"method": "PUT"}, "no such operation"),
        ({"route": f"{ISSUE}/close"}, "no such operation"),
        ({"query": [("force", "1")]}, "no such parameter: force"),
        ({"body": b'{"reason": "completed"}'}, "no such body key: reason"),
        ({"body": b'{"state_reason": "fixed"}'}, "'fixed' is not one of"),
        ({"method": "POST", "route": f"{ISSUE}/comments", "body": b""}, "the body is missing"),
        ({"method": "GET", "route": "/notifications", "body": b""}, "not open to Apps"),
        (
            {"method": "GET", "route": f"{ISSUE}/events", "query": [("page", "x")], "body": b""},
            "'x' is not of type 'integer'",
        ),
    ],
)
def test_a_wrong_request(rest, tour, mistake, words):
    (problem,) = checks.request_problems(rest, replace(call_to(tour, "PATCH", ISSUE), **mistake))
    assert words in problem


class Misspelt(Payload):
    name_: str = ""


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"duplicate_of": (int, 0)}, "duplicate_of is not described"),
        ({"author": (str, at("user", "username"))}, "author is not described"),
        ({"user": (Misspelt | None, None)}, "name_ is not described"),
        ({"assignees": (tuple[Misspelt, ...], ())}, "name_ is not described"),
        ({"number": (str, "")}, "number may be integer"),
        ({"closed_at": (str, ...)}, "closed_at may be missing or null"),
        ({"draft": (bool, ...)}, "draft may be missing or null"),
    ],
)
def test_a_wrong_field(rest, tour, fields, words):
    shapes = rest.shapes(checks.reply_schema(rest, call_to(tour, "GET", ISSUE)))
    (problem,) = checks.field_problems(rest, create_model("M", __base__=Payload, **fields), shapes)
    assert words in problem


def test_a_wrong_reply(rest, tour):
    call = call_to(tour, "GET", ISSUE)
    reply = json.dumps(json.loads(call.reply) | {"number": "2"}).encode()
    assert checks.reply_problems(rest, replace(call, status=201)) == ["no such status: 201"]
    assert "$.number" in checks.reply_problems(rest, replace(call, reply=reply))[0]
