"""JavaScript's tests in a repository."""

import json
import re
from collections.abc import Collection
from dataclasses import replace

from bot.model import TestId
from bot.parsing.options import number_in
from bot.parsing.syntax.braces import BraceSources, Outline
from bot.parsing.syntax.settings import read_json
from bot.parsing.syntax.tree import Statement, read_statements, without_comments

SUFFIXES = (".js", ".jsx", ".ts", ".tsx", ".mjs", ".cjs", ".mts", ".cts")
MAX_SPECS = 40  # of Mocha, where `.only` in one file leaves out all the others

_RETRY_CALL = re.compile(r"\.(?:retryTimes|retries)\(([^)]*)\)")
_RETRY_OPTION = re.compile(r"\bretr(?:y|ies)[\"']?\s*:\s*([^,}\n]+)")
_TITLE = re.compile(r"\(\s*([\"'`])((?:(?!\1).){1,300})\1\s*,[^\"'`]*$", re.DOTALL)
_BLANK = re.compile(r"\$\{[^}]*\}|%[psdifjo#]|\$\w+(?:\.\w+)*")


class ScriptSources(BraceSources):
    configuration = (
        r"package\.json|\.mocharc\.\w+|karma\.conf\.\w+"
        r"|(?:jest|vite|vitest|playwright)\.(?:config|work)\S+"
    )
    test = r"^(?:[xf]?it|x?test|specify)\b(?!\.(?:describe|before|after|use|extend))"
    group = r"^(?:test\.)?[xf]?(?:describe|context|suite)\b"
    skip = r"\b(?:skip|skipIf|runIf|todo|fixme|pending|xit|xtest|xdescribe)\b"
    inversion = r"\b(?:it|test)(?:\.\w+)*\.(?:failing|fails|fail)\b|\bfails\s*:\s*true"
    multiplies = r"\b(?:it|test|describe)(?:\.\w+)*\.(?:each|for)\b"
    loop = r"^for \((?:const|let|var) [^()]* of \[|^\[[^()]*\]\.forEach\("  # over a literal
    only = r"\b(?:it|test|describe|suite|context|specify)\.only\b|^f(?:it|describe)\b"
    listed_elsewhere = r"\.(?:each|for)\(\s*[A-Za-z_]"

    def named(self, name: str) -> str:
        return rf"\b(?:it|test|specify)(?:\.\w+)*\s*\(\s*([\"'`]){re.escape(name)}\1"

    def defines(self, source: str, test: TestId) -> bool:
        return super().defines(source, test) or bool(
            self.templates(read_statements(source) or [], test.name or "")
        )

    def templates(self, every: list[Statement], name: str) -> list[Statement]:
        found = []
        for each in every:
            title = _TITLE.search(each.head) if re.search(self.test, each.code) else None
            pattern, blanks = _BLANK.subn("*", title[2]) if title else ("", 0)
            if blanks and TestId(pattern, name=pattern).covers(TestId(name, name=name)):
                found.append(each)
        return found

    def plain_head(self, head: str) -> str:
        return super().plain_head(_RETRY_OPTION.sub("", head))

    def retries_of(self, source: str, outline: Outline | None) -> int:
        if outline is None:
            return _retries_in(source)
        mine = {*outline.own, *outline.around}
        return max(_retries_in(each.head, options=each in mine) for each in outline.near)

    def search(self, test: TestId, paths: Collection[str]) -> list[str] | None:
        if test.file or test.runner != "mocha":
            return None
        tests = (path for path in paths if re.search(r"\b(?:tests?|spec)\b", path))
        return sorted(path for path in tests if path.endswith(SUFFIXES))

    def configuration_files(
        self, test: TestId, path: str | None, paths: Collection[str]
    ) -> list[str]:
        specs = self.search(replace(test, file=None), paths) or []
        return specs[: MAX_SPECS + 1] + super().configuration_files(test, path, paths)

    def selecting_code(self, name: str, text: str) -> list[str] | None:
        if _is_spec(name, text):
            return re.findall(r"\.only\(", without_comments(text)[1])
        return [without_comments(text)[0]] if name.endswith(SUFFIXES) else None

    def retries(self, name: str, text: str) -> int:
        if name == "package.json":
            return _retries_in(json.dumps(read_json(text).get("mocha")))
        if _is_spec(name, text) or not (name.endswith(SUFFIXES) or "mocharc" in name):
            return 0
        return _retries_in(text, options="config" in name or "mocharc" in name)


def _is_spec(name: str, text: str) -> bool:
    return name.endswith(SUFFIXES) and bool(re.search(r"\b(?:it|describe)[.(]", text))


def _retries_in(text: str, *, options: bool = True) -> int:
    """`retry: 3` means that only among a test's own options, and not in what it calls."""
    calls = [each for each in _RETRY_CALL.findall(text) if "logErrorsBeforeRetry: true" not in each]
    settings = _RETRY_OPTION.findall(text) if options else []
    return max(map(number_in, (*calls, *settings)), default=0)
