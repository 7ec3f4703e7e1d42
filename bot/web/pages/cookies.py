"""Cookies that only the bot can read. Every process derives the same key."""

import base64
import hmac
import json
import secrets
from dataclasses import dataclass

from aiohttp import web
from cryptography.fernet import Fernet, InvalidToken

from bot.settings import Settings
from bot.web.addresses import is_https
from bot.web.keys import SERVICES

_HOST_ONLY = "__Host-"  # browsers let no neighbouring host set a cookie that has this prefix


def can_sign_in(settings: Settings) -> bool:
    return bool(settings.github_client_id and settings.github_client_secret)


def expire_earlier_pages(request: web.Request, response: web.StreamResponse) -> None:
    """Chrome's Back shows a page as it was left, despite `no-store`, unless a cookie changed."""
    response.set_cookie(
        "ci-sheriff-reload",
        secrets.token_hex(4),
        max_age=1,
        httponly=True,
        samesite="Lax",
        secure=is_https(request),
    )


def cookie_sizes(request: web.Request, prefix: str) -> dict[str, int]:
    """Of the cookies whose names start so. Browsers send the oldest first."""
    sizes = {
        name.removeprefix(_HOST_ONLY): len(name) + len(value)
        for name, value in request.cookies.items()
    }
    return {name: size for name, size in sizes.items() if name.startswith(prefix)}


@dataclass(frozen=True, slots=True)
class SealedCookie:
    name: str
    seconds: int

    def read(self, request: web.Request) -> dict[str, str] | None:
        settings = request.app[SERVICES].settings
        sealed = request.cookies.get(self._name(request))
        if not sealed or not can_sign_in(settings):
            return None
        try:
            opened = self._key(settings).decrypt(
                sealed + "=" * (-len(sealed) % 4), ttl=self.seconds
            )
        except (InvalidToken, ValueError):
            return None
        values: dict[str, str] = json.loads(opened)
        return values

    def write(self, request: web.Request, response: web.StreamResponse, **values: str) -> None:
        settings = request.app[SERVICES].settings
        sealed = self._key(settings).encrypt(json.dumps(values).encode()).decode().rstrip("=")
        self._set(request, response, sealed, self.seconds)

    def clear(self, request: web.Request, response: web.StreamResponse) -> None:
        self._set(request, response, "", 0)

    def _set(
        self, request: web.Request, response: web.StreamResponse, value: str, age: int
    ) -> None:
        response.set_cookie(
            self._name(request),
            value,
            max_age=age,
            httponly=True,
            samesite="Lax",
            secure=is_https(request),
        )

    def _name(self, request: web.Request) -> str:
        return f"{_HOST_ONLY}{self.name}" if is_https(request) else self.name

    def _key(self, settings: Settings) -> Fernet:
        """Each cookie has its own, so that one cannot stand in for another."""
        known = (settings.github_client_secret, settings.github_webhook_secret)
        secret = "\0".join(each.get_secret_value() for each in known if each)
        key = hmac.digest(secret.encode(), f"cookie {self.name}".encode(), "sha256")
        return Fernet(base64.urlsafe_b64encode(key))
