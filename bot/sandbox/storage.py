"""The second origin, where logs, artifacts and attachments are really downloaded from."""

import secrets
import time

from aiohttp import web

from bot.sandbox.wire import Wire, redirect

LINK_LIFETIME = 60
# Signed links break when a client quotes them anew, so every link carries escapes.
SIGNATURE = "sig=a%2Fb%2Bc%3D"


class Storage:
    def __init__(self, wire: Wire) -> None:
        self.url = ""
        self._wire = wire
        self._links: dict[str, tuple[bytes, int | None, float]] = {}

    def redirect_to(self, content: bytes, repo_id: int | None) -> web.Response:
        """Answer 302 with a link that lasts a minute."""
        now, key = time.monotonic(), secrets.token_hex(12)
        self._links = {name: link for name, link in self._links.items() if link[2] > now}
        self._links[key] = (content, repo_id, now + LINK_LIFETIME)
        return redirect(f"{self.url}/blobs/{key}?{SIGNATURE}")

    def application(self) -> web.Application:
        application = web.Application()
        application.router.add_get("/blobs/{key}", self._download)
        return application

    async def _download(self, request: web.Request) -> web.StreamResponse:
        call = await self._wire.log(request, "storage", "/blobs/{key}", request.path)
        content, call.repo_id, expires = self._links.get(request.match_info["key"], (b"", None, 0))

        def download() -> web.Response:
            if expires < time.monotonic() or not request.raw_path.endswith(f"?{SIGNATURE}"):
                return web.Response(status=403, text="The link has expired or was altered.")
            return web.Response(body=content, content_type="application/octet-stream")

        return await self._wire.answer(request, call, download)
