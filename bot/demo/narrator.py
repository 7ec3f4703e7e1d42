"""Tells the story in a terminal: what people did, then what the bot wrote in return."""

import re
from collections.abc import Iterable
from itertools import count
from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, TableElement
from rich.panel import Panel
from rich.table import Table
from rich.text import Text
from rich.theme import Theme

from bot.demo.story import Scene
from bot.sandbox import Comment, Issue

WIDEST = 120
_THEME = Theme({"markdown.code": "cyan", "markdown.link_url": "underline"})
_MARKER = re.compile(r"<!--.*?-->\n?")
_DETAILS = re.compile(r"<details>\s*<summary>(.*?)</summary>.*?</details>", re.DOTALL)


class _FoldingTable(TableElement):
    """A test's name is wrapped, not cut short."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            if isinstance(table, Table):
                table.show_edge = False
                for column in table.columns:
                    column.overflow = "fold"
            yield table


class _CommentMarkdown(Markdown):
    """As on GitHub, a line break is kept."""

    elements: ClassVar = Markdown.elements | {"table_open": _FoldingTable}

    def __init__(self, markup: str) -> None:
        super().__init__(markup, code_theme="ansi_dark")
        for token in (child for block in self.parsed for child in block.children or ()):
            if token.type == "softbreak":
                token.type = "hardbreak"


class Narrator:
    def __init__(self, *, markdown: bool) -> None:
        """With `markdown`, comments are printed whole, letter for letter."""
        self._markdown = markdown
        self._console = Console(theme=_THEME, highlight=False)
        if self._console.width > WIDEST or not self._console.is_terminal:
            self._console.width = WIDEST
        self._chapters = count(1)
        self._filed: set[Issue] = set()
        self._bodies: dict[Comment, str] = {}

    def say(self, text: str) -> None:
        self._console.print()
        self._console.print(_CommentMarkdown(text))

    def chapter(self, title: str) -> None:
        self._console.print()
        self._console.rule(Text(title, "bold"), align="left", style="dim")

    def addresses(self, addresses: dict[str, str]) -> None:
        self._console.print()
        for name, url in addresses.items():
            line = Text.assemble(f"  {name:20}", (url, f"bold link {url}"))
            self._console.print(line, soft_wrap=True)

    def tell(self, scene: Scene, issues: Iterable[Issue]) -> None:
        if scene.title:
            self.chapter(f"{next(self._chapters)}. {scene.title}")
        self.say(scene.text)
        for issue in dict.fromkeys((*scene.issues, *issues)):
            if issue.author is issue.repo.hub.bot and issue not in self._filed:
                self._show_filed(issue)
            for comment in issue.bot_comments:
                before = self._bodies.get(comment, "")
                if not before or (issue in scene.issues and comment.body != before):
                    self._show(comment, before)
                # Also if not shown, so that a later scene shows only what it changed itself.
                self._bodies[comment] = comment.body

    def _show_filed(self, issue: Issue) -> None:
        """The bodies are much alike, so of later ones the title is enough."""
        title = f"ci-sheriff files #{issue.number}: {issue.title}"
        if self._markdown or not self._filed:
            self._print(issue, title, issue.body or "")
        else:
            self._console.print()
            self._console.print(Text(title, "bold"))
        self._filed.add(issue)

    def _show(self, comment: Comment, before: str) -> None:
        issue, verb = comment.issue, "edits its comment on" if before else "comments on"
        name = f"PR {issue.number}" if issue.is_pull else f"#{issue.number}"
        self._print(issue, f"ci-sheriff {verb} {name}", comment.body, before)

    def _print(self, issue: Issue, title: str, body: str, before: str = "") -> None:
        state = ", ".join((issue.state, *sorted(issue.labels)))
        self._console.print()
        if self._markdown:
            self._console.out(f"{title} ({state}):\n\n{body}")
            return
        old = _paragraphs(before)
        news = [each for each in _paragraphs(body) if each not in old]
        panel = Panel(
            _CommentMarkdown("\n\n".join(news)),
            title=Text(f"{title}; the new parts" if before else title, "bold"),
            title_align="left",
            subtitle=Text(state),
            subtitle_align="right",
            border_style="green" if issue.state == "closed" else "blue",
        )
        self._console.print(panel)


def _paragraphs(body: str) -> list[str]:
    """What GitHub shows before anything is unfolded."""
    return _DETAILS.sub(r"▸ \1", _MARKER.sub("", body)).split("\n\n")
