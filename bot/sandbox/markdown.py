"""Markdown as GitHub treats it: what it shows, whom it notifies and what it cross-references."""

import re
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
_VOID = {"br", "hr"}
_ALLOWED = _VOID | {
    *("a", "b", "blockquote", "code", "del", "details", "em", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("i", "kbd", "li", "ol", "p", "pre", "s", "strong", "sub", "summary", "sup", "table"),
    *("tbody", "td", "th", "thead", "tr", "tt", "ul"),
}
_INERT = {"a", "code", "pre", "tt"}
_LIVE_TEXT = re.compile(
    r"(?P<url>https?://[^\s<>]*[^\s<>.,:;!?)\]'\"])"
    r"|(?<![A-Za-z0-9_`/])@(?P<login>[A-Za-z0-9][A-Za-z0-9-]*(?:/[A-Za-z0-9][\w-]*)?)"
    r"|(?<![\w/])(?:(?P<repo>[\w.-]{1,39}/[\w.-]{1,100})?#|(?i:GH-))(?P<number>[0-9]{1,10})\b"
)


@dataclass
class Rendered:
    """`references` are (owner/name or None for this repository, number)."""

    html: str = ""
    text: str = ""
    mentions: set[str] = field(default_factory=set)
    references: set[tuple[str | None, int]] = field(default_factory=set)
    links: list[str] = field(default_factory=list)
    images: list[str] = field(default_factory=list)


def render(markdown: str, server_url: str = "https://github.com", repo: str = "") -> Rendered:
    """Sanitised HTML, and the side effects of posting `markdown` in the repository `repo`."""
    reader = _Reader(server_url, repo)
    reader.feed(_MARKDOWN.render(markdown))
    return reader.finish()


class _Reader(HTMLParser):
    """Works on rendered HTML, as GitHub's filters do: a backslash or entity disarms nothing."""

    def __init__(self, server_url: str, repo: str) -> None:
        super().__init__()
        self._server, self._repo = server_url, repo
        self._issue_url = re.compile(
            rf"{re.escape(server_url)}/([\w.-]+/[\w.-]+)/(?:issues|pull)/([0-9]{{1,10}})\b"
        )
        self._result = Rendered()
        self._html: list[str] = []
        self._text: list[str] = []
        self._open: list[str] = []

    def finish(self) -> Rendered:
        self.close()
        self._result.html = "".join([*self._html, *(f"</{tag}>" for tag in self._open[::-1])])
        self._result.text = "".join(self._text)
        return self._result

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        if tag == "img":  # noted, never loaded
            self._result.images.append(values.get("src") or "")
            self._html.append(escape(f"[image: {values.get('alt') or ''}]"))
        if tag not in _ALLOWED:
            return
        href = values.get("href") or ""
        if tag == "a" and re.match(r"https?://|#", href):
            self._note_link(href)
            self._html.append(f'<a href="{escape(href)}">')
        else:
            self._html.append(f"<{tag}{' open' if tag == 'details' and 'open' in values else ''}>")
        if tag not in _VOID:
            self._open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        while tag in self._open:
            self._html.append(f"</{(closed := self._open.pop())}>")
            if closed == tag:
                break

    def handle_data(self, data: str) -> None:
        self._text.append(data)
        position = 0
        for match in _LIVE_TEXT.finditer(data) if _INERT.isdisjoint(self._open) else ():
            self._html += [escape(data[position : match.start()]), self._live(match)]
            position = match.end()
        self._html.append(escape(data[position:]))

    def _live(self, match: re.Match[str]) -> str:
        if match["login"]:
            self._result.mentions.add(match["login"].lower())
            return f"<strong>{escape(match[0])}</strong>"
        if href := match["url"]:
            self._note_link(href)
        else:
            self._result.references.add((match["repo"], int(match["number"])))
            href = f"{self._server}/{match['repo'] or self._repo}/issues/{match['number']}"
        return f'<a href="{escape(href)}">{escape(match[0])}</a>'

    def _note_link(self, url: str) -> None:
        self._result.links.append(url)
        if match := self._issue_url.match(url):
            self._result.references.add((match[1], int(match[2])))
