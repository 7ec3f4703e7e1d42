"""Finds the CI links in a text. Each is rebuilt from its checked parts, never copied."""

import re
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlencode, urlsplit

from bot.model import ActionsLink, AnalyticsLink, AttachmentLink, BuildkiteLink, Link

# Dashboards list every red build of a month; more than this adds nothing.
MAX_LINKS = 50

URL = re.compile(r"https?://[^\s<>\"'`|\\^\[\](){}\x00-\x1f\x7f]{1,2000}", re.IGNORECASE)

_BUILDKITE = "https://buildkite.com"
_SLUG = r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}"
_REPOSITORY = rf"{_SLUG}/(?!\.\.?/)[A-Za-z0-9_.-]{{1,100}}"
_ID = r"[1-9][0-9]{0,17}"  # fits a 64-bit column
_UUID = re.compile(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")

_RUN = re.compile(
    rf"/(?P<repository>{_REPOSITORY})/actions/runs/(?P<run>{_ID})"
    rf"(?:/attempts/(?P<attempt>[1-9][0-9]{{0,3}}))?(?:/jobs?/(?P<job>{_ID}))?(?:/|$)"
)
_FILE = re.compile(rf"(?P<folder>/(?:user-attachments|{_REPOSITORY})/files/{_ID})/(?P<name>[^/]+)")
_FILE_NAME = re.compile(r"\w[\w .+@=,~-]{0,254}")
_BUILD = re.compile(
    rf"/(?P<organization>{_SLUG})/(?P<pipeline>{_SLUG})/builds/(?P<number>[1-9][0-9]{{0,8}})"
    rf"(?:/jobs/(?P<job>{_UUID.pattern}))?(?:/|$)"
)
_SUITE = re.compile(
    rf"/organizations/(?P<organization>{_SLUG})/analytics/suites/(?P<suite>{_SLUG})"
    rf"(?P<tests>/tests(?:/(?P<test>{_UUID.pattern}))?)?(?:/|$)"
)
# The filters that make a Test Engine page show what the reporter saw.
_FILTERS = ("branch", "period", "query", "tags")
_FILTER_VALUE = re.compile(r"[\w .:,/=\[\]-]{1,200}", re.ASCII)


def find_links(text: str, server_url: str) -> tuple[Link, ...]:
    links: dict[Link, None] = {}
    for found in URL.finditer(text):
        url = _split(found[0].replace("&amp;", "&"))
        if link := url and _read(url, server_url.rstrip("/")):
            links[link] = None
            if len(links) == MAX_LINKS:
                break
    return tuple(links)


def path_on(server_url: str, url: str) -> str | None:
    """The URL's path, if it is on that server."""
    parts = _split(url)
    return _path_on(server_url.rstrip("/"), parts) if parts else None


def _split(url: str) -> SplitResult | None:
    try:
        return urlsplit(url.rstrip(".,;:!?*_~"))
    except ValueError:
        return None


def _path_on(server_url: str, url: SplitResult) -> str | None:
    server = urlsplit(server_url)
    same_host = url.netloc.lower().removeprefix("www.") == server.netloc.lower()
    is_on = same_host and url.path.startswith(server.path + "/")
    return url.path.removeprefix(server.path) if is_on else None


def _read(url: SplitResult, server_url: str) -> Link | None:
    if path := _path_on(server_url, url):
        return _actions(path, server_url) or _attachment(path, server_url)
    return (_analytics(url) or _build(url)) if _path_on(_BUILDKITE, url) else None


def _actions(path: str, server_url: str) -> ActionsLink | None:
    if not (found := _RUN.match(path)):
        return None
    job, attempt = (int(found[part]) if found[part] else None for part in ("job", "attempt"))
    url = f"{server_url}/{found['repository']}/actions/runs/{found['run']}"
    url += f"/job/{job}" if job else f"/attempts/{attempt}" if attempt else ""
    return ActionsLink(url, found["repository"], int(found["run"]), job, attempt)


def _attachment(path: str, server_url: str) -> AttachmentLink | None:
    found = _FILE.fullmatch(path)
    if not found or not _FILE_NAME.fullmatch(name := unquote(found["name"])):
        return None
    rebuilt = f"{found['folder']}/{quote(name, safe='')}"
    return AttachmentLink(server_url + rebuilt, rebuilt, name)


def _build(url: SplitResult) -> BuildkiteLink | None:
    if not (found := _BUILD.match(url.path)):
        return None
    query = dict(parse_qsl(url.query))
    job = _uuid(found["job"]) or _uuid(query.get("jid")) or _uuid(url.fragment)
    step = _uuid(query.get("sid"))
    organization, pipeline = found["organization"].lower(), found["pipeline"].lower()
    rebuilt = f"{_BUILDKITE}/{organization}/{pipeline}/builds/{found['number']}"
    rebuilt += f"#{job}" if job else f"/steps/canvas?sid={step}" if step else ""
    return BuildkiteLink(rebuilt, organization, pipeline, int(found["number"]), job, step)


def _analytics(url: SplitResult) -> AnalyticsLink | None:
    if not (found := _SUITE.match(url.path)):
        return None
    organization, suite = found["organization"].lower(), found["suite"].lower()
    test = _uuid(found["test"])
    rebuilt = f"{_BUILDKITE}/organizations/{organization}/analytics/suites/{suite}"
    rebuilt += f"/tests/{test}" if test else "/tests" if found["tests"] else ""
    filters = {
        key: value
        for key, value in parse_qsl(url.query)
        if key in _FILTERS and _FILTER_VALUE.fullmatch(value)
    }
    rebuilt += f"?{urlencode(filters)}" if filters else ""
    return AnalyticsLink(rebuilt, organization, suite, test)


def _uuid(text: str | None) -> str | None:
    found = _UUID.match(text or "")
    return found[0].lower() if found else None
