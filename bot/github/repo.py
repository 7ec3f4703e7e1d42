"""Everything that the bot reads from and writes to one repository."""

import re
from pathlib import Path
from urllib.parse import quote, unquote

from yarl import URL

from bot.errors import ServiceError
from bot.github.actions import ActionsCalls
from bot.github.code import CodeCalls
from bot.github.http import MIB, Sink, fetch_without_token
from bot.github.issues import IssueCalls
from bot.model import AttachmentLink

MAX_ATTACHMENT_BYTES = 32 * MIB  # GitHub takes 25 MB

_ATTACHMENT = re.compile(r"/(?P<home>user-attachments|[^/]+/[^/]+)/files/[0-9]+/(?!\.+$)[^/]+")


class RepoApi(IssueCalls, CodeCalls, ActionsCalls):
    async def download_attachment(
        self, link: AttachmentLink, to: Path, *, limit: int = MAX_ATTACHMENT_BYTES
    ) -> bool:
        """Fetch a public file from the GitHub server, with no token; False when it is not given."""
        path = unquote(link.path)
        match = _ATTACHMENT.fullmatch(path)
        if not match or match["home"].lower() not in (
            "user-attachments",
            self.ref.full_name.lower(),
        ):
            return False
        url = URL(self.server_url + quote(path, errors="replace"), encoded=True)
        reply = await fetch_without_token(self._client.session, url, Sink(to, limit), sent_by=url)
        if reply.status >= 500 or reply.status == 429:
            raise ServiceError(f"{reply.url.host} answered {reply.status} for an attachment")
        if reply.ok and reply.headers.get("content-type", "").startswith("text/html"):
            return False  # a sign-in page
        return reply.ok
