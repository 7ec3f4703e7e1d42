"""The App's own endpoints: installations, tokens, webhook deliveries and the manifest."""

import secrets
import time
from datetime import UTC, datetime, timedelta

from aiohttp import web

from bot.sandbox.clock import iso
from bot.sandbox.github.api.routing import REPO, Request, route
from bot.sandbox.github.hub import Installation, Token
from bot.sandbox.github.payloads import accounts as payloads
from bot.sandbox.outbox import Delivery
from bot.sandbox.wire import Json, Refusal, found, page_size, reply, whole_number

REDELIVERY_WINDOW = timedelta(days=3)


@route("GET", "/app", auth="jwt")
def get_app(request: Request) -> web.Response:
    return reply(
        {**payloads.app(request.hub), "installations_count": len(request.hub.installations)}
    )


@route("GET", "/app/installations", auth="jwt")
def list_installations(request: Request) -> web.Response:
    return request.paged(list(request.hub.installations.values()), payloads.installation)


def _installation(request: Request) -> Installation:
    return found(request.hub.installations.get(request.number("installation_id")))


@route("GET", "/app/installations/{installation_id}", auth="jwt")
def get_installation(request: Request) -> web.Response:
    return reply(payloads.installation(_installation(request)))


@route("GET", f"{REPO}/installation", auth="jwt")
def get_repo_installation(request: Request) -> web.Response:
    return reply(payloads.installation(found(request.repo.installation)))


@route("POST", "/app/installations/{installation_id}/access_tokens", auth="jwt")
def create_token(request: Request) -> web.Response:
    hub, installation = request.hub, _installation(request)
    if installation.suspended_at:
        raise Refusal(403, "This installation has been suspended")
    text = f"ghs_{hub.app.id}_{secrets.token_urlsafe(90)}"
    expires = time.time() + hub.token_lifetime
    permissions = dict(installation.permissions)
    hub.tokens[text] = Token(hub.bot, installation.quota, installation, expires, permissions)
    body = {
        "token": text,
        "expires_at": iso(datetime.fromtimestamp(expires, UTC)),
        "permissions": permissions,
        "repository_selection": "selected",
    }
    return reply(body, 201)


@route("GET", "/installation/repositories")
def list_installed_repos(request: Request) -> web.Response:
    token = request.token
    if token is None or token.installation is None:
        raise Refusal(403, "You must authenticate with an installation access token.")
    return request.paged(token.installation.repos, payloads.repository, "repositories")


@route("GET", "/app/hook/config", auth="jwt")
def get_hook_config(request: Request) -> web.Response:
    app = request.hub.app
    config = {"content_type": app.content_type, "secret": "********", "insecure_ssl": "0"}
    return reply(config | ({"url": app.webhook_url} if app.webhook_url else {}))


def _deliveries(request: Request) -> list[Delivery]:
    """Newest first, and only those that can still be redelivered."""
    now = request.hub.clock.now()
    oldest, newest = now - REDELIVERY_WINDOW, now - request.hub.outbox.listing_lag
    return [
        delivery
        for delivery in reversed(request.hub.outbox.sent)
        if delivery.service == "github"
        and delivery.sent_at
        and oldest <= delivery.sent_at <= newest
    ]


def _delivery(request: Request) -> Delivery:
    wanted = request.number("delivery_id")
    return found(next((each for each in _deliveries(request) if each.id == wanted), None))


def _summary(delivery: Delivery) -> Json:
    failure = f"Invalid HTTP Response: {delivery.status}" if delivery.status else "timed out"
    return {
        "id": delivery.id,
        "guid": delivery.guid,
        "delivered_at": iso(delivery.sent_at),
        "redelivery": delivery.redelivery,
        "duration": 0.01,
        "status": "OK" if 200 <= delivery.status < 300 else failure,
        "status_code": delivery.status,
        "event": delivery.event,
        "action": delivery.action,
        "installation_id": delivery.installation_id,
        "repository_id": None if delivery.event.startswith("installation") else delivery.repo_id,
    }


@route("GET", "/app/hook/deliveries", auth="jwt")
def list_deliveries(request: Request) -> web.Response:
    codes = {"success": range(200, 400), "failure": range(400, 600)}
    wanted = codes.get(request.query.get("status", ""), range(600))
    cursor, size = whole_number(request.url, "cursor", 2**63), page_size(request.url)
    rest = [each for each in _deliveries(request) if each.id <= cursor and each.status in wanted]
    headers = {}
    if len(rest) > size:
        headers["Link"] = f'<{request.url.update_query(cursor=rest[size].id)}>; rel="next"'
    return reply([_summary(delivery) for delivery in rest[:size]], headers=headers)


@route("POST", "/app/hook/deliveries/{delivery_id}/attempts", auth="jwt")
def redeliver(request: Request) -> web.Response:
    request.hub.outbox.redeliver(_delivery(request))
    return reply({}, 202)


@route("POST", "/app-manifests/{code}/conversions", auth="none")
def convert_manifest(request: Request) -> web.Response:
    """The sandbox has one App, which takes on the manifest's settings."""
    manifest, app = found(request.hub.manifests.pop(request.path["code"], None)), request.hub.app
    app.webhook_url = manifest.get("hook_attributes", {}).get("url")
    app.permissions = {"metadata": "read", **manifest.get("default_permissions", {})}
    app.events = list(manifest.get("default_events", ()))
    credentials = {
        "client_secret": app.client_secret,
        "webhook_secret": app.webhook_secret if app.webhook_url else None,
        "pem": app.private_key,
    }
    return reply(payloads.app(request.hub) | credentials, 201)
