"""One account's earlier replies. Asking whether one still holds costs no quota."""

import zlib
from typing import NamedTuple

from cachetools import LRUCache
from yarl import URL

from bot.github.http import MIB, Reply

CACHE_BYTES = 2 * MIB  # GitHub's JSON compresses to about a tenth
_ENTRY_OVERHEAD = 1024  # the address, the ETag and Python's own objects


class Known(NamedTuple):
    etag: str
    packed: bytes
    next_page: URL | None

    def reply(self, url: URL) -> Reply:
        return Reply(url, 200, {"etag": self.etag}, zlib.decompress(self.packed), self.next_page)

    def size(self) -> int:
        return len(self.packed) + _ENTRY_OVERHEAD


class ETagCache:
    def __init__(self) -> None:
        self._known: LRUCache[str, Known] = LRUCache(CACHE_BYTES, getsizeof=Known.size)

    def get(self, url: URL) -> Known | None:
        return self._known.get(str(url))

    def keep(self, reply: Reply) -> None:
        etag = reply.headers.get("etag")
        if reply.status == 200 and etag and len(reply.body) <= CACHE_BYTES:
            known = Known(etag, zlib.compress(reply.body, 1), reply.next_page)
            if known.size() <= CACHE_BYTES // 4:
                self._known[str(reply.url)] = known
