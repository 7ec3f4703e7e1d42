"""What the argument of `ci-sheriff triage` names. A URL only ever gives names and numbers."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from bot.cli.analysis import printable
from bot.errors import InputError
from bot.model import ActionsLink, BuildkiteLink
from bot.parsing.issue.links import URL, find_links, path_on
from bot.redaction import redact

_BUILDKITE = "https://buildkite.com"
_REPOSITORY = r"(?P<repo>[\w-][\w.-]*/(?!\.+(?:[#/?]|$))[\w.-]+?)(?:\.git)?"
_NUMBER = r"(?P<number>[1-9]\d{0,8})"
_NAME = re.compile(
    rf"{_REPOSITORY}(?:(?:#|/issues/|(?P<pull>/pull/)){_NUMBER}(?:[/#?].*|[.,;:)]+)?|/?(?:\?.*)?)",
    re.ASCII,
)
_CHECK = re.compile(rf"{_REPOSITORY}/runs/\d")  # it names no run
_TAKES = "OWNER/REPO, OWNER/REPO#N, or the URL of a run, job, build, pull request or issue"


@dataclass(frozen=True, slots=True)
class Named:
    """A repository, or one of its issues or pull requests."""

    repository: str
    number: int | None = None
    is_pull: bool = False  # known to be


Target = Named | ActionsLink | BuildkiteLink


def read_target(text: str, server_url: str) -> Target:
    text = _as_url(_unwrapped(text), server_url)
    for link in find_links(text, server_url)[:1]:
        if isinstance(link, ActionsLink | BuildkiteLink):
            return link
    is_url = "://" in text
    if is_url and all(path_on(each, f"{text}/") is None for each in (server_url, _BUILDKITE)):
        raise InputError(
            f"{_shown(_host(text))} is neither {urlsplit(server_url).netloc} nor buildkite.com. "
            "For GitHub Enterprise Server, set GITHUB_SERVER_URL."
        )
    names = [text]
    if is_url:  # the empty fragment keeps a name's last underscore from being trimmed
        path = path_on(server_url, f"{text}#") or ""
        names = [text.removeprefix(f"{server_url}/"), path.removeprefix("/")]
    if found := next(filter(None, map(_NAME.fullmatch, names)), None):
        number = int(found["number"]) if found["number"] else None
        return Named(found["repo"], number, bool(found["pull"]))
    shown = _shown(text.partition("?")[0])
    if any(map(_CHECK.match, names)):
        raise InputError(f"{shown} is a check's address. Open it, and give the one it leads to.")
    raise InputError(f"{shown} is not {_TAKES}")


def _unwrapped(text: str) -> str:
    """A link that is copied from a chat, Markdown or a log brings its quotes and label along."""
    found = URL.search(text.rpartition("](")[2])
    return found[0] if found else text.strip().strip("<>\"'`")


def _as_url(text: str, server_url: str) -> str:
    """An address bar may leave the scheme out, and a person the host. No owner's name has a dot."""
    first, slash, rest = text.partition("/")
    if re.match(r"[\w-]+/[\w.-]+/actions/runs/", text):
        return f"{server_url}/{text}"
    is_host = slash and "/" in rest and re.fullmatch(r"[\w-]+(?:\.[\w-]+)+(?::\d+)?", first)
    return f"{urlsplit(server_url).scheme}://{text}" if is_host else text


def _host(url: str) -> str:
    return re.split(r"[/?#]", url.partition("://")[2])[0].rpartition("@")[2]


def _shown(text: str) -> str:
    return printable(" ".join(redact(text).split())[:200]) or '""'
