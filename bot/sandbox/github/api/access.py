"""Who is calling, and what they may do."""

import time

import jwt

from bot.sandbox.github.accounts import App
from bot.sandbox.github.hub import BaseRepo, Token
from bot.sandbox.github.service import GitHub
from bot.sandbox.wire import Refusal, not_found

LONGEST_JWT = 600
LEVELS = (None, "read", "write")


def check_jwt(app: App, authorization: str) -> None:
    scheme, _, text = authorization.partition(" ")
    try:
        claims = jwt.decode(
            text if scheme.lower() == "bearer" else "",
            app.key.public_key(),
            algorithms=["RS256"],
            options={"require": ["exp", "iat", "iss"]},
        )
    except jwt.InvalidTokenError:
        raise Refusal(401, "A JSON web token could not be decoded") from None
    if str(claims["iss"]) not in (str(app.id), app.client_id):
        raise Refusal(401, "'Issuer' claim ('iss') must be the App's id or client id")
    if claims["exp"] > time.time() + LONGEST_JWT:
        raise Refusal(401, "'Expiration time' claim ('exp') is too far in the future")


def token_of(hub: GitHub, authorization: str) -> Token | None:
    """None for an anonymous call."""
    if not authorization:
        return None
    scheme, _, text = authorization.partition(" ")
    token = hub.tokens.get(text) if scheme.lower() in ("token", "bearer") else None
    if token is None or token.expires <= time.time():
        raise Refusal(401, "Bad credentials")
    if token.installation and token.installation.suspended_at:
        raise Refusal(403, "This installation has been suspended")
    return token


def can_see(token: Token | None, repo: BaseRepo) -> bool:
    if token and token.installation:
        return not repo.private or _covers(token, repo)
    return repo.allows(token.user if token else None, "read")


def _covers(token: Token, repo: BaseRepo) -> bool:
    return token.repo is repo or repo.installation is token.installation


def check_repo(token: Token | None, repo: BaseRepo, permission: str, writes: bool) -> None:
    if not can_see(token, repo):
        raise not_found()
    if writes and token is None:
        raise Refusal(401, "Requires authentication")
    if token and token.installation:
        covered = _covers(token, repo)
        # A token loses what is taken away, and does not gain what is granted later.
        grants = token.permissions, token.installation.permissions
        level = min(LEVELS.index(each.get(permission)) for each in grants) if covered else 0
        # Anyone may read a public repository, with or without the permission.
        needed = "write" if writes else "read" if repo.private else None
        if permission != "metadata" and level < LEVELS.index(needed):
            raise Refusal(403, "Resource not accessible by integration")
    if writes and repo.archived:
        raise Refusal(403, "Repository was archived so is read-only.")


def require_role(token: Token | None, repo: BaseRepo, role: str) -> None:
    """A person needs the role. An installation's permissions have been checked already."""
    if token is None or not (token.installation or repo.allows(token.user, role)):
        raise Refusal(403, f"Must have {role} access to the repository")
