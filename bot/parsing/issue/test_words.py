"""Tells from its shape whether one word names a test."""

import re

from bot.model import TestId
from bot.parsing.languages import LANGUAGES, language_of, make_test, shapes
from bot.parsing.languages.language import Reading

_TEST_FILE = re.compile("|".join(f"(?P<{each.name}>{each.test_file})" for each in LANGUAGES))
_PATH = re.compile(r"(?P<file>(?:[A-Za-z]:)?[^:#$]+\.[a-z]{1,6})(?:(?P<mark>::?|#)(?P<rest>.*))?")
_FOLDER = re.compile(r"(?:\./|/)?[\w*-]+(?:/[\w*-]+)*/?")
_XDIST_GROUP = re.compile(r"((?:^|::)test_\w+)@[\w-]+$")  # any other `@` may follow a password
_HYPHENS_OF_A_JOB = 3  # as in "linux/v2-node-features-slow"; folders have fewer


def read_word(word: str) -> Reading | None:
    word = _XDIST_GROUP.sub(r"\1", word.replace("\\", "/").removeprefix("./"))
    if shapes.is_function(word):
        return make_test(None, None, None, word), False
    readers = (_file, *(language.read_word for language in LANGUAGES), _folder)
    return next((reading for read in readers if (reading := read(word))), None)


def is_test_file(path: str) -> bool:
    return bool(_TEST_FILE.fullmatch(path.rpartition("/")[2]))


def make_folder(path: str, runner: str | None = None) -> TestId:
    return TestId(path, path.rstrip("/*") + "/", runner=runner)


def _file(word: str) -> Reading | None:
    if not (path := _PATH.fullmatch(word)):
        return None
    file, rest = path["file"], path["rest"] or ""
    known = _TEST_FILE.fullmatch(file.rsplit("/", 1)[-1])
    runner = known.lastgroup if known else language_of(file).name or None
    *scopes, last = re.split(r"::?|\.", rest)
    named = all(map(shapes.NAME.fullmatch, (*scopes, last)))
    if runner and named and (path["mark"] == "::" or last.lower().startswith("test")):
        if runner != "pytest" and "." in rest and scopes[-1].startswith("test_"):
            last = scopes.pop()  # what follows the dot is a build mode or a variant
        if runner == "pytest" and last.startswith("Test"):
            return make_test(runner, file, "::".join((*scopes, last))), False
        return make_test(runner, file, "::".join(scopes) or None, last), False
    in_tests = runner and re.search(r"(?:^|/)tests?/|\*", file) and "conftest" not in file
    return (make_test(runner, file), not known) if known or in_tests else None


def _folder(word: str) -> Reading | None:
    if "/" not in word or not _FOLDER.fullmatch(word) or not word.islower():
        return None
    if word.startswith(("buildkite/", "ci/", "continuous-integration/")):
        return None  # the name of a commit status
    *parents, name = word.split("/")
    if name.count("-") >= _HYPHENS_OF_A_JOB and not {"test", "tests"}.intersection(parents):
        return None
    return make_folder(word), True
