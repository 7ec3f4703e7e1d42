"""Sends webhooks over plain sockets, since an HTTP client would be slower than the server."""

import asyncio
import hmac
import json
import uuid
from contextlib import asynccontextmanager

from tests.failures import report

BODY_BYTES = 10_000
_NUMBER = 987_654_321


class Webhook:
    """The `opened` event of an issue, as the sandbox words it."""

    def __init__(self, rig, labels):
        rig.sandbox.webhooks.hold()
        report(rig.repo, labels=labels)
        payload = rig.sandbox.webhooks.drop(listed=False)[0].payload
        payload["issue"]["body"] += "x" * (BODY_BYTES - len(json.dumps(payload)))
        self.number, payload["issue"]["number"] = payload["issue"]["number"], _NUMBER
        self._body = json.dumps(payload).encode()
        self._secret = rig.sandbox.github.app.webhook_secret.encode()

    def request(self, number=None):
        body = self._body.replace(b"%d" % _NUMBER, b"%d" % (number or self.number))
        head = (
            "POST /webhooks/github HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
            f"X-GitHub-Event: issues\r\nX-GitHub-Delivery: {uuid.uuid4()}\r\n"
            f"X-Hub-Signature-256: sha256={hmac.new(self._secret, body, 'sha256').hexdigest()}"
        )
        return f"{head}\r\n\r\n".encode() + body


@asynccontextmanager
async def connection(port, expected_status):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    async def send(request):
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        assert int(head[9:12]) == expected_status, head
        await reader.readline()

    try:
        yield send
    finally:
        writer.close()
