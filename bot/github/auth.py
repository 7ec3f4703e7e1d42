"""The three kinds of credentials: the App's JWT, an installation's token and a plain token."""

import asyncio
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import jwt
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from gidgethub.apps import get_jwt

from bot.errors import InputError, NoAccess, ServiceError
from bot.github.client import Call, Client, request_headers
from bot.github.limits import Clock
from bot.github.payload import Payload, Time

_JWT_SECONDS = 7 * 60  # of the nine minutes that it lasts
_TOKEN_SECONDS = 3600
_TOKEN_MARGIN = 5 * 60


class PlainToken:
    def __init__(self, token: str | None) -> None:
        self._headers = request_headers(token=token or None)

    async def headers(self) -> dict[str, str]:
        return self._headers

    def reject(self, headers: Mapping[str, str]) -> bool:
        return False


class AppKey:
    def __init__(self, app_id: int | str, private_key: str, clock: Clock) -> None:
        self._app_id = str(app_id)
        self._private_key = private_key
        self._clock = clock
        self._headers: dict[str, str] = {}
        self._good_until = 0.0

    async def headers(self) -> dict[str, str]:
        if self._clock() >= self._good_until:
            # Checking and using an RSA key takes long enough to delay a webhook's answer.
            self._headers = request_headers(jwt=await asyncio.to_thread(self._sign))
            self._good_until = self._clock() + _JWT_SECONDS
        return self._headers

    def reject(self, headers: Mapping[str, str]) -> bool:
        self._good_until = 0.0
        return True

    def _sign(self) -> str:
        try:
            return get_jwt(app_id=self._app_id, private_key=_parse_key(self._private_key))
        except (jwt.PyJWTError, UnsupportedAlgorithm, ValueError, TypeError, AttributeError):
            raise InputError("the App's private key is not an RSA private key in PEM") from None


@lru_cache(1)
def _parse_key(pem: str) -> Any:
    """Checking a key takes fifty times as long as signing with it."""
    return load_pem_private_key(pem.encode(), None)


class _Grant(Payload):
    token: str
    expires_at: Time | None = None
    permissions: dict[str, str] | None = None


class InstallationToken:
    """Renewed shortly before it runs out, by one task while the others wait."""

    def __init__(self, app: Client, installation_id: int, clock: Clock) -> None:
        self._app = app
        self._call = Call("POST", app.url(f"/app/installations/{installation_id}/access_tokens"))
        self._clock = clock
        self._renewing = asyncio.Lock()
        self._permissions: dict[str, str] | None = None
        self._headers: dict[str, str] = {}
        self._good_until = 0.0

    async def headers(self) -> dict[str, str]:
        async with self._renewing:
            if self._clock() >= self._good_until:
                grant = await self._ask()
                self._headers = request_headers(token=grant.token)
                self._permissions = grant.permissions
                self._good_until = self._clock() + self._lifetime(grant)
            return self._headers

    async def may_write(self, area: str) -> bool:
        await self.headers()
        return self._permissions is None or self._permissions.get(area) in ("write", "admin")

    def reject(self, headers: Mapping[str, str]) -> bool:
        if headers["authorization"] == self._headers["authorization"]:  # else renewed meanwhile
            self._good_until = 0.0
        return True

    async def _ask(self) -> _Grant:
        try:
            return _Grant.read((await self._app.call(self._call)).json())
        except ServiceError as error:
            if error.status in (403, 404):
                raise NoAccess(suspended=error.status == 403) from None
            raise

    def _lifetime(self, grant: _Grant) -> float:
        left = grant.expires_at.timestamp() - self._clock() if grant.expires_at else 0
        if not 0 < left <= _TOKEN_SECONDS:  # the clocks disagree
            left = _TOKEN_SECONDS
        return max(left - _TOKEN_MARGIN, left / 2)
