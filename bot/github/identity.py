"""Tells the bot's writing from that of others under a login that is not its alone.

Every workflow writes as `github-actions[bot]`, and some repeat what strangers wrote. So the bot
ends its texts with a seal, a checksum of the text and its place, and what is sealed is read as
written by `SELF`. No secret outlasts a lost state, so a seal is no signature: see `Thread.shared`.
"""

import re
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

from bot.github.threads import SELF, Comment, Issue, is_login

WORKFLOWS = "github-actions[bot]"
_SEAL = re.compile(r"<!-- ci-sheriff:seal ([0-9a-f]{16}) -->")

T = TypeVar("T", Comment, Issue)


@dataclass(frozen=True, slots=True)
class Identity:
    account: str  # whose token it is

    @property
    def is_shared(self) -> bool:
        """With a person, or with other workflows."""
        return self.account == WORKFLOWS or not self.account.endswith("[bot]")

    @property
    def login(self) -> str:
        """What the bot's own writing goes by."""
        return SELF if self.is_shared else self.account


def sealed(text: str, *place: int) -> str:
    return f"{text}\n\n<!-- ci-sheriff:seal {_checksum(text, place)} -->"


def unsealed(written: T, account: str, *place: int) -> T:
    text, _, last = written.body.replace("\r\n", "\n").rstrip().rpartition("\n\n")
    seal = _SEAL.fullmatch(last)
    if not (is_login(written.author, account) and seal and seal[1] == _checksum(text, place)):
        return written
    return written.model_copy(update={"body": text, "author": SELF})


def _checksum(text: str, place: tuple[int, ...]) -> str:
    """Of the words, as GitHub may change the ends of lines."""
    words = text.encode(errors="replace").split()
    return sha256(b" ".join((ascii(place).encode(), *words))).hexdigest()[:16]
