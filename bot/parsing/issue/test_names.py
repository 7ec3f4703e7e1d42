"""Finds tests in a line of text, however a person wrote them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.model import TestId
from bot.parsing.issue.links import URL
from bot.parsing.issue.test_words import read_word
from bot.parsing.languages import LANGUAGES, make_test

_WORD = re.compile(r"[\w./\\*@:$#-]++")
_MAX_WORD = 500
_MAX_CASE = 1_000

_BRACES = re.compile(r" ?\{([^{}]{1,2000})\}")
_ITS_FILE = re.compile(
    r"(?:\(\))?>?`? (?:(?:tests? )?(?:in|from|of|running at) |[(\[])`?([\w./\\-]{1,300}\.\w{1,4})\b"
)
_ITS_FUNCTION = re.compile(r"`?(?::| [-–—])? `?(Test[A-Z_]\w*+(?![./:]\w)|\w++(?=\(\)`))")
# As in an assertion.
_VALUE_ENDS = re.compile(r"=|'(?!s| (?:\(\d+\) )?panicked)|\"(?: ?[=!]=|[,\])])")
_BLOB = re.compile(r"https?://[^/]+/[^/]+/[^/]+/blob/[^/]+/([\w./-]{1,300}\.\w+)(?:#|$)")
_ANY_CASE = re.compile(r"[*,.…\s-]*")
_END_OF_CUT_CASE = re.compile(r"`| - |, | (?:FAILED|is|fails)\b|$")


@dataclass(frozen=True, slots=True)
class Mention:
    test: TestId
    start: int
    end: int
    doubtful: bool = False  # the shape is a test's only where a test is expected


def find_tests(text: str) -> Iterator[Mention]:
    position = 0
    while word := _WORD.search(text, position):
        position = word.end()
        if url := URL.match(text, word.start()):
            position = url.end()
            blob = _BLOB.match(url[0])
            if blob and (read := read_word(blob[1])) and read[0].file:
                yield Mention(read[0], *url.span(), doubtful=True)
        elif len(word[0]) <= _MAX_WORD:
            for mention in _read_at(text, word):
                position = max(position, mention.end)
                yield mention


def _read_at(text: str, word: re.Match[str]) -> list[Mention]:
    start = word.start()
    if word[0].endswith(("::", ".py:")) and (braces := _BRACES.match(text, word.end())):
        names = re.findall(r"[\w*:]++(?:\[[^\]]*+\])?", braces[1])
        found = (mention for name in names for mention in find_tests(word[0] + name))
        return [replace(mention, start=start, end=braces.end()) for mention in found]
    bare = word[0].rstrip(".:-#")
    end = start + len(bare)
    if _VALUE_ENDS.match(text, end) and not re.search(r"[.#]|::", bare):
        return []
    if not (read := read_word(bare.lstrip("*") if bare.endswith(".py") else bare)):
        return []
    mention = _with_next_words(text, Mention(read[0], start, end, doubtful=read[1]))
    return [_with_its_file(text, _with_case(text, mention))]


def _with_next_words(text: str, mention: Mention) -> Mention:
    for language in LANGUAGES:
        if whole := language.read_on(mention.test, text, mention.end):
            return Mention(whole[0], mention.start, whole[1])
    test = mention.test
    is_file = test.file and not test.name and test.runner != "pytest"  # whose `TestX` is a class
    if is_file and (after := _ITS_FUNCTION.match(text, mention.end)):
        test = make_test(test.runner, test.file, None, after[1])
        return Mention(test, mention.start, after.end())
    return mention


def _with_case(text: str, mention: Mention) -> Mention:
    test = mention.test
    if not test.name or not text.startswith("[", mention.end):
        return mention
    inside = text[mention.end + 1 : mention.end + 1 + _MAX_CASE]
    close = _closing_bracket(inside)
    if close is None:  # cut off, so it stands for every case that starts like this
        cut = _END_OF_CUT_CASE.search(inside)
        close = cut.start() if cut else 0
        case = inside[:close].rstrip(".… ") + "*"
    else:
        case = re.sub(r"(?:\.\.\.|…)$", "*", inside[:close])
        close += 1
    known = None if _ANY_CASE.fullmatch(case) else case
    test = make_test(test.runner, test.file, test.scope, test.name, known)
    return replace(mention, test=test, end=mention.end + 1 + close)


def _closing_bracket(inside: str) -> int | None:
    depth = 1
    for mark in re.finditer(r"[\[\]`]|\.py::", inside):
        if mark[0] not in "[]":
            break
        depth += 1 if mark[0] == "[" else -1
        if depth == 0:
            return mark.start()
    return None


def _with_its_file(text: str, mention: Mention) -> Mention:
    test = mention.test
    if test.file or not test.name or not (after := _ITS_FILE.match(text, mention.end)):
        return mention
    read = read_word(after[1])
    if not read or not read[0].file:
        return mention
    test = make_test(read[0].runner, read[0].file, test.scope, test.name, test.case)
    return Mention(test, mention.start, after.end())
