"""Looks in the repository for what a trace leaves out of an assertion: its file and statement."""

from collections.abc import Sequence
from dataclasses import replace

import structlog

from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import TROUBLE, may_pass
from bot.github import TooLarge
from bot.model import Cause, Frame, Statement, TestId
from bot.parsing.assertions import (
    as_printed,
    checking_frames,
    is_assertion,
    statements_of,
    threshold_of,
)
from bot.parsing.paths import likeliest_files
from bot.parsing.syntax.statements import Code

MAX_FILES = 10  # read for one log or report
MAX_NAMESAKES = 4  # files that are opened to see which has the statement

log = structlog.get_logger()


async def locate_assertions(
    repo: RepoContext, causes: Sequence[Cause], sha: str, *, ran_there: bool
) -> tuple[Cause, ...]:
    """Unless the test `ran_there`, a line number counts only where the trace quotes that line."""
    source = _Source(repo, sha, ran_there)
    try:
        causes = [await source.locate(cause) for cause in causes]
    except TROUBLE as error:
        if may_pass(error) and not ran_there:  # a log's results do not wait for this
            raise
        log.warning("the source of a failed assertion was not read", reason=str(error))
    return tuple(map(as_printed, causes))


class _Source:
    def __init__(self, repo: RepoContext, sha: str, ran_there: bool) -> None:
        self._repo, self._sha, self._ran_there = repo, sha, ran_there
        self._tree: list[str] | None = None
        self._code: dict[str, Code | None] = {}

    async def locate(self, cause: Cause) -> Cause:
        if not is_assertion(cause) or cause.statements or cause.ambiguous:
            return cause
        frames, printed = checking_frames(cause), statements_of(cause)
        if not frames:
            file = next((test.file for test in cause.tests if test.file), None)
            paths = await self._ending_in(file) if file and threshold_of(cause) else []
            return replace(cause, ambiguous=len(paths) > 1)
        site = frames[0]
        paths = await self._homes(site, printed[0], cause.path, cause.tests)
        if len(paths) != 1:
            return replace(cause, path="", ambiguous=True) if paths else cause
        statements = [await self._statement(paths[0], printed[0]) or printed[0]]
        for frame, shown in zip(frames[1:], printed[1:], strict=True):
            beside = paths[0].removesuffix(site.file) + frame.file
            homes = await self._homes(frame, shown, beside, cause.tests)
            read = await self._statement(homes[0], shown) if len(homes) == 1 else None
            statements.append(read or shown)
        return replace(cause, path=paths[0], statements=tuple(statements))

    async def _homes(
        self, frame: Frame, printed: Statement, guess: str, tests: Sequence[TestId]
    ) -> list[str]:
        """The files that a frame may be in."""
        if guess and not guess.startswith("/") and await self._statement(guess, printed):
            return [guess]
        paths = likeliest_files(await self._ending_in(frame.file), frame.file, guess, tests)
        if not paths and await self._statement(frame.file, printed):
            return [frame.file]  # GitHub does not list a very large tree
        if 1 < len(paths) <= MAX_NAMESAKES and (self._ran_there or printed.shown):
            return [path for path in paths if await self._statement(path, printed)] or paths
        return paths

    async def _ending_in(self, file: str) -> list[str]:
        key = cache.key("namesakes", file, self._sha)
        paths: list[str] | None = await self._repo.cached(key)
        if paths is None:
            if self._tree is None:
                self._tree = list(await self._repo.api.tree(self._sha) or ())
            paths = [path for path in self._tree if f"/{path}".endswith(f"/{file}")]
            await self._repo.cache(key, paths)
        return paths

    async def _statement(self, path: str, printed: Statement) -> Statement | None:
        """None unless that file has a check on that line, and the one that the trace quotes."""
        if printed.line is None or not (self._ran_there or printed.shown):
            return None
        key = cache.key("statement", path, printed.line, self._sha)
        found = await self._repo.cached(key)
        if found is None:
            if path not in self._code and len(self._code) >= MAX_FILES:
                return None
            code, line, found = await self._open(path), printed.line, []
            if code and (read := code.statement(line)).whole:
                found = [read.shown, read.whole, code.repeats(line), code.is_check(line)]
            await self._repo.cache(key, found)
        if not found:
            return None
        shown, whole, repeats, is_check = found
        agrees = shown == printed.shown if printed.shown else is_check
        return Statement(printed.line, shown, whole, repeats) if agrees else None

    async def _open(self, path: str) -> Code | None:
        if path not in self._code:
            inside = not {"", ".", ".."}.intersection(path.split("/"))
            try:
                data = await self._repo.api.file(path, self._sha) if inside else None
            except TooLarge:
                data = None
            lines = data.decode("utf-8-sig", "replace").split("\n") if data else None
            self._code[path] = Code(path, lines) if lines else None
        return self._code[path]
