"""Which repository of the GitHub server a clone URL names."""

import ipaddress
import re
from urllib.parse import urlsplit

_SCP_STYLE = re.compile(r"(?:[\w.-]+@)?(?P<host>[\w.-]+):(?!//)/?(?P<path>.+)")
_FULL_NAME = re.compile(r"[\w.-]+/[\w.-]+", re.ASCII)
_GITHUB_ALIASES = {"ssh.github.com": "github.com", "www.github.com": "github.com"}


def repository_name(clone_url: str, server_url: str) -> str | None:
    """`owner/name`, or None when the URL is another host's or names no repository."""
    clone_url = clone_url.strip()
    if scp := _SCP_STYLE.fullmatch(clone_url):
        clone_url = f"ssh://{scp['host']}/{scp['path']}"
    try:
        clone, server = urlsplit(clone_url), urlsplit(server_url)
    except ValueError:
        return None
    host = _GITHUB_ALIASES.get(clone.hostname or "", clone.hostname)
    # Pipelines beside a local stand-in for GitHub have ordinary clone URLs.
    stand_in = host == "github.com" and _is_loopback(server.hostname or "")
    if not host or (host != server.hostname and not stand_in):
        return None
    path = clone.path if stand_in else clone.path.removeprefix(server.path.rstrip("/") + "/")
    name = path.strip("/").removesuffix(".git")
    return name if _FULL_NAME.fullmatch(name) else None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
