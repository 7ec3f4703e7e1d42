"""The set-up form's answers, and the App manifest that follows from them."""

import re
from dataclasses import dataclass
from typing import Any

from bot.settings import is_local, web_address
from bot.web.setup.needs import (
    EVENTS,
    NOTES,
    PERMISSIONS,
    PULL_EVENT,
    RERUN,
    SIGN_IN_PATH,
    WEBHOOK_PATH,
    Permission,
)

MAX_NAME_CHARS = 34  # GitHub's limit

_LOGIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,38}")


@dataclass(frozen=True, slots=True)
class Answers:
    name: str
    public_url: str
    organization: str = ""  # empty: the visitor's own account
    rerun: bool = False
    notes: bool = False

    def problems(self, server_url: str) -> list[str]:
        found = []
        if not 0 < len(self.name) <= MAX_NAME_CHARS:
            found.append(f"The name must have 1 to {MAX_NAME_CHARS} characters.")
        if self.organization and not _LOGIN.fullmatch(self.organization):
            found.append("Give the organization as in its address on GitHub, such as acme.")
        try:
            web_address(self.public_url)
        except ValueError as error:
            return [*found, f"The public address {error}."]
        if is_local(self.public_url) and not is_local(server_url):
            found.append(
                "GitHub cannot send webhooks to this machine's own address. "
                "Give a public one, such as a tunnel's."
            )
        return found

    @property
    def permissions(self) -> list[Permission]:
        return [*PERMISSIONS, *[RERUN] * self.rerun, *[NOTES] * self.notes]

    def registration_url(self, server_url: str) -> str:
        owner = f"/organizations/{self.organization}" if self.organization else ""
        return f"{server_url}{owner}/settings/apps/new"

    def manifest(self, redirect_url: str) -> dict[str, Any]:
        return {
            "name": self.name,
            "description": "Triages CI failure issues, and closes them when main is green again.",
            "url": self.public_url,
            "hook_attributes": {"url": self.public_url + WEBHOOK_PATH},
            "redirect_url": redirect_url,
            "callback_urls": [self.public_url + SIGN_IN_PATH],
            "public": False,
            "default_permissions": {each.name: each.level for each in self.permissions},
            "default_events": [*EVENTS, PULL_EVENT],
        }
