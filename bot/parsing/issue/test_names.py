"""Finds tests in a line of text, however a person wrote them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.model import TestId
from bot.parsing.issue.links import URL
from bot.parsing.issue.test_words import is_python_file, read_word
from bot.parsing.languages import make_test

_WORD = re.compile(r"[\w./\\*@:$#-]++")
_MAX_WORD = 500
_MAX_CASE = 1_000

_BRACES = re.compile(r" ?\{([^{}]{1,2000})\}")
_SPACED_NAME = re.compile(
    r"`?(?: ?:: ?| - |: | > | +)`?((?:Test\w*(?:::|\.| ))?test_?[\w*]++)(?![./-]\w)"
)
_ITS_FILE = re.compile(
    r"(?:\(\))?`? (?:(?:tests? )?(?:in|from|of) |\()`?([\w./\\-]{1,300}\.\w{1,4})\b"
)
_UNITTEST_CLASS = re.compile(r" \(((?:\w++\.)++\w++)\)")
_GRADLE_METHOD = re.compile(r" (?:> |(?=[a-z]{2,}+[A-Z][a-z]))(\w++)(?:\(\))?")
_JS_TITLES = re.compile(
    r"`? [›>] ([^`|]{1,500})"
    r"|: ((?:should|it|can|does|renders)\b[^`|]{1,500}|[^`|]{1,500}(?=`))"
    r"|`?(?::| [-–—])? [\"“]([^\"”]{1,500})[\"”]"
)
# A name of any shape, where the sentence says that it is a test's.
_CALLED_A_TEST = re.compile(
    r"\b[Tt]est(?: case)?:? `(\w{1,200})(?:\(\))?`|`(\w{1,200})(?:\(\))?` (?:test\b|is flaky)"
    r"|(?i:(?:flaky|failing|unstable)(?: test)?:?) `?(\w{1,200}_\w{1,200})`?$"
    r"|^`?([a-z]\w{0,200}_\w{1,200})`?(?: is flaky.*)?$"
    r"|(?i:flaky|unstable)(?: test)?:? `([a-z]\w{0,200}_\w{1,200})`"
    r"|\"([a-z]\w{0,200}_\w{1,200})\" test\b"
    r"|\b([a-z]\w{0,200}_\w{1,200})`? (?:test )?(?:is flaky|flakes|(?:sometimes|randomly) fails"
    r"|fails (?:intermittently|randomly|sporadically|occasionally|sometimes|at random))"
)
_JS_TITLE_END = re.compile(r" (?:\(\d[\d.]* ?m?s\)|─|is flaky|is failing|fails|failed|flakes)")
# "test_asyncio: test_close() fails" opens with the test's module.
_MODULE_LABEL = re.compile(r"test_\w++: `?(?:\w+\.)?test_\w")
_BLOB = re.compile(r"https?://[^/]+/[^/]+/[^/]+/blob/[^/]+/([\w./-]{1,300}\.\w+)(?:#|$)")
_LIST_JOINT = re.compile(r"`?(?:,? (?:and|&) |, ?| / )`?")
_ANY_CASE = re.compile(r"[*,.…\s-]*")
_END_OF_CUT_CASE = re.compile(r"`| - |, | (?:FAILED|is|fails)\b|$")


@dataclass(frozen=True, slots=True)
class Mention:
    test: TestId
    start: int
    end: int
    doubtful: bool = False  # the shape is a test's only where a test is expected


def find_tests(text: str) -> Iterator[Mention]:
    called = {name for found in _CALLED_A_TEST.findall(text) for name in found if name}
    position, previous = 0, None
    while word := _WORD.search(text, position):
        position = word.end()
        if url := URL.match(text, word.start()):
            position = url.end()
            blob = _BLOB.match(url[0])
            if blob and (read := read_word(blob[1])) and read[0].file:
                yield Mention(read[0], *url.span(), doubtful=True)
        elif len(word[0]) <= _MAX_WORD:
            mentions = _read_at(text, word)
            if not mentions and word[0] in called:
                mentions = [Mention(make_test(None, None, None, word[0]), *word.span(), True)]
            for mention in mentions:
                position = max(position, mention.end)
                previous = _in_file_of(previous, mention, text)
                yield previous


def _in_file_of(previous: Mention | None, mention: Mention, text: str) -> Mention:
    """In `test_x.py::test_a, test_b`, the file is written once for both."""
    test = mention.test
    if previous is None or test.file or test.scope or not (test.name or "").startswith("test_"):
        return mention
    home = previous.test
    if home.runner != "pytest" or not (home.file and home.name):
        return mention
    if not _LIST_JOINT.fullmatch(text, previous.end, mention.start):
        return mention
    return replace(mention, test=make_test("pytest", home.file, None, test.name, test.case))


def _read_at(text: str, word: re.Match[str]) -> list[Mention]:
    start = word.start()
    if word[0].endswith(":") and (braces := _BRACES.match(text, word.end())):
        names = re.findall(r"[\w*:]++(?:\[[^\]]*+\])?", braces[1])
        found = (mention for name in names for mention in find_tests(word[0] + name))
        return [replace(mention, start=start, end=braces.end()) for mention in found]
    bare = word[0].rstrip(".:-#")
    end = start + len(bare)
    if text[end : end + 1] in ("=", "'") and text[end : end + 2] != "'s" and "." not in bare:
        return []  # a keyword argument, or a string in an error
    if start == 0 and _MODULE_LABEL.match(text):
        return []
    if not (read := read_word(bare.lstrip("*") if bare.endswith(".py") else bare)):
        return []
    mention = _with_next_words(text, Mention(read[0], start, end, doubtful=read[1]))
    return [_with_its_file(text, _with_case(text, mention))]


def _with_next_words(text: str, mention: Mention) -> Mention:
    test, end = mention.test, mention.end
    if test.name is None and test.file and is_python_file(test.file):
        after = _SPACED_NAME.match(text, end)
        if after and (read := read_word(f"{test.id}::{re.sub(r'[. ]', '::', after[1])}")):
            return Mention(read[0], mention.start, after.end())
    elif test.name is None and test.runner == "js" and (after := _JS_TITLES.match(text, end)):
        *suites, name = re.split(
            r" [›>] ", _JS_TITLE_END.split(after[after.lastindex or 0])[0].strip()
        )
        titled = make_test("js", test.file, " › ".join(suites) or None, name)
        return Mention(titled, mention.start, after.end())
    elif test.scope and not test.name and (after := _GRADLE_METHOD.match(text, end)):
        return Mention(make_test("jvm", None, test.scope, after[1]), mention.start, after.end())
    elif test.name and not test.file and (after := _UNITTEST_CLASS.match(text, end)):
        owner = after[1].removesuffix(f".{test.name}").rsplit(".", 1)[-1]
        if owner[0].isupper():
            return Mention(
                make_test("unittest", None, owner, test.name), mention.start, after.end()
            )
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
