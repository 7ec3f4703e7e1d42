"""What every API route shares: refusals, paging, the request log and ordered faults."""

import asyncio
import json
import math
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

from aiohttp import web
from yarl import URL

from bot.sandbox.faults import Failure, Fault
from bot.sandbox.traffic import Call, Service

Json = dict[str, Any]
T = TypeVar("T")
DEFAULT_PAGE, LARGEST_PAGE = 30, 100


class Refusal(Exception):
    """What the real service would refuse, with its status and message."""

    def __init__(self, status: int, message: str, **extra: Any) -> None:
        super().__init__(message)
        self.status, self.message, self.extra = status, message, extra


def not_found() -> Refusal:
    return Refusal(404, "Not Found")


def found(thing: T | None) -> T:
    if thing is None:
        raise not_found()
    return thing


def reply(data: Any, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    return web.json_response(data, status=status, headers=headers)


def redirect(url: str, status: int = 302) -> web.Response:
    return web.Response(status=status, headers={"Location": url})


def json_body(call: Call) -> Any:
    try:
        return json.loads(call.body) if call.body else {}
    except ValueError:
        raise Refusal(400, "Problems parsing JSON") from None


def json_object(call: Call) -> Json:
    if not isinstance(body := json_body(call), dict):
        raise Refusal(400, "Body should be a JSON object")
    return body


def whole_number(url: URL, name: str, default: int) -> int:
    text = url.query.get(name, "")
    return int(text) if text.isdecimal() and int(text) else default


def page_size(url: URL) -> int:
    return min(whole_number(url, "per_page", DEFAULT_PAGE), LARGEST_PAGE)


def moment(text: str | None) -> datetime | None:
    """An ISO 8601 query parameter."""
    if text is None:
        return None
    try:
        parsed = datetime.fromisoformat(text)
    except ValueError:
        raise Refusal(422, f"{text!r} is not an ISO 8601 time") from None
    return parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)


def page_of(
    items: Sequence[T], url: URL, size: int | None = None
) -> tuple[Sequence[T], dict[str, str]]:
    """The page that `url` asks for, and its `Link` header."""
    size, page = size or page_size(url), whole_number(url, "page", 1)
    last = math.ceil(len(items) / size)
    links = {"prev": page - 1, "first": 1} if page > 1 else {}
    if page < last:
        links |= {"next": page + 1, "last": last}
    header = ", ".join(f'<{url.update_query(page=n)}>; rel="{rel}"' for rel, n in links.items())
    return items[(page - 1) * size : page * size], {"Link": header} if header else {}


class Wire:
    """Logs each request, and spoils it if a fault says so."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.faults: list[Fault] = []
        self.keep_replies = False

    async def log(self, request: web.Request, service: Service, route: str, path: str) -> Call:
        headers = {name.lower(): value for name, value in request.headers.items()}
        query = list(request.query.items())
        call = Call(service, request.method, route, path, query, headers, await request.read())
        self.calls.append(call)
        return call

    async def answer(
        self,
        request: web.Request,
        call: Call,
        carry_out: Callable[[], web.Response],
        rate_limited: Callable[[Failure, Fault], web.Response] | None = None,
    ) -> web.StreamResponse:
        fault, failure = self._fault_for(call)
        if fault is None:
            response = carry_out()
        elif isinstance(failure, int):
            response = _error(failure)
        elif failure in ("rate_limit", "secondary_rate_limit"):
            response = rate_limited(failure, fault) if rate_limited else _error(429)
        elif failure == "lost_reply_502":
            carry_out()
            response = _error(502)
        else:
            return await _break_connection(request, failure, fault, carry_out)
        call.status = response.status
        if self.keep_replies and isinstance(response.body, bytes):
            call.reply = response.body
        return response

    def _fault_for(self, call: Call) -> tuple[Fault | None, Failure]:
        self.faults = [fault for fault in self.faults if fault.times != fault.hits]
        for fault in self.faults:
            if failure := fault.strike(call):
                return fault, failure
        return None, 0


def _error(status: int) -> web.Response:
    if status > 500:  # these come from a proxy, which speaks no JSON
        return web.Response(status=status, text="<h1>Unavailable</h1>", content_type="text/html")
    messages = {401: "Bad credentials", 403: "Forbidden", 404: "Not Found", 500: "Server Error"}
    return reply({"message": messages.get(status, "Refused")}, status)


async def _break_connection(
    request: web.Request, failure: Failure, fault: Fault, carry_out: Callable[[], web.Response]
) -> web.StreamResponse:
    response = web.StreamResponse()
    if failure == "timeout":
        await asyncio.sleep(fault.seconds)
    elif failure == "lost_reply":
        carry_out()
    elif failure == "cut_off":
        whole = carry_out()
        body = whole.body if isinstance(whole.body, bytes) else b""
        response = web.StreamResponse(status=whole.status, headers=whole.headers)
        response.content_length = len(body)
        await response.prepare(request)
        await response.write(body[: len(body) // 2])
    if request.transport:
        request.transport.close()
    return response
