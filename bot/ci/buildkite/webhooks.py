"""Buildkite's webhooks, checked and typed. An event only says which build to read again."""

import hmac
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import ValidationError

from bot.ci.buildkite.payloads import pull_number
from bot.github.payload import Number, Payload, first_problem
from bot.github.webhooks import BadSignature, MalformedWebhook, read_object
from bot.model import BuildRef

REPLAY_SECONDS = 300
EVENTS = frozenset({"build.finished", "build.failing", "job.finished"})

_API_PATH = re.compile(r"/organizations/([\w.-]+)/pipelines/")
_WEB_PATH = re.compile(r"^https?://[^/]+/([\w.-]+)/")
_SIGNATURE = re.compile(r"timestamp=([0-9]{1,12}),\s*signature=([0-9a-fA-F]{64})")


@dataclass(frozen=True, slots=True)
class BuildHook:
    event: str
    ref: BuildRef
    branch: str
    is_pull: bool
    pull: int | None = None  # its number


class _Addressed(Payload):
    """Only what is used is declared: webhooks do not write every field as the API does."""

    url: Any = ""  # any one of the event's addresses will do
    web_url: Any = ""


class _Build(_Addressed):
    number: Number
    branch: str = ""
    pull_request: Any = None
    merge_queue: Any = None


class _Pipeline(_Addressed):
    slug: str


class _Body(Payload):
    build: _Build
    pipeline: _Pipeline


def parse_webhook(
    headers: Mapping[str, str], body: bytes, token: str, now: datetime
) -> BuildHook | None:
    """None for an event that brings no result. Header names are in lower case."""
    _verify(headers, body, token, now)
    data = read_object(body, "application/json")
    event = headers.get("x-buildkite-event") or data.get("event")
    if not isinstance(event, str):
        raise MalformedWebhook("the X-Buildkite-Event header is missing")
    if event not in EVENTS:
        return None
    try:
        found = _Body.model_validate(data, by_name=False)
    except ValidationError as error:
        raise MalformedWebhook(f"not a valid {event} event: {first_problem(error)}") from None
    build, pipeline = found.build, found.pipeline
    name = f"{_organization(build, pipeline)}/{pipeline.slug}".lower()
    ref = BuildRef("buildkite", name, build.number)
    is_pull = bool(build.pull_request) and not build.merge_queue
    return BuildHook(event, ref, build.branch, is_pull, pull_number(build.pull_request))


def _organization(build: _Build, pipeline: _Pipeline) -> str:
    """The payload names it only inside addresses."""
    match = _API_PATH.search(f"{pipeline.url} {build.url}")
    match = match or _WEB_PATH.search(str(pipeline.web_url or build.web_url))
    if match is None:
        raise MalformedWebhook("the event's pipeline has no url")
    return match[1]


def _verify(headers: Mapping[str, str], body: bytes, token: str, now: datetime) -> None:
    if not token:
        raise BadSignature("no webhook token is set")
    if (signature := headers.get("x-buildkite-signature")) is not None:
        _verify_signature(signature, body, token, now)
    elif (given := headers.get("x-buildkite-token")) is None:
        raise BadSignature("neither X-Buildkite-Token nor X-Buildkite-Signature was sent")
    elif not hmac.compare_digest(given.encode(errors="replace"), token.encode()):
        raise BadSignature("the token does not match")


def _verify_signature(signature: str, body: bytes, token: str, now: datetime) -> None:
    match = _SIGNATURE.fullmatch(signature.strip())
    if match is None:
        raise BadSignature("the signature is not of the form timestamp=...,signature=...")
    expected = hmac.new(token.encode(), f"{match[1]}.".encode() + body, "sha256").hexdigest()
    if not hmac.compare_digest(expected, match[2].lower()):
        raise BadSignature("the signature does not match the webhook token")
    if abs(now.timestamp() - int(match[1])) > REPLAY_SECONDS:
        raise BadSignature(f"the signature's time is more than {REPLAY_SECONDS} seconds off")
