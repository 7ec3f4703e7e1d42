"""What a file's path says about it."""

import re
from collections.abc import Collection, Iterator

from bot.features.suspects.headers import is_source
from bot.model import Report, TestId

MAX_SOURCES = 4  # test files that are read for one report
MAX_SOURCE = 300_000  # characters of each

_PROSE = re.compile(
    r"(?i)\.(?:md|mdx|rst|adoc)$|(?:^|/)(?:licen[sc]e|notice|authors|codeowners|changelog)$"
    r"|^docs?/.*\.(?:txt|png|jpe?g|gif|svg|pdf|css|html)$|^\.github/issue_template/"
)
# What marks a file's name as a test's: test_cart, TestCart, cart_test, cart.spec, CartTest.
_TEST_MARK = re.compile(
    r"^test[_-]|^Test(?=[A-Z])|[._-](?:unit|i)?(?:tests?\d?|spec)$|(?<=[A-Za-z0-9])Tests?$"
    r"|(?<=[a-z])IT$"
)
_TEST_SUPPORT = re.compile(r"(?:^|/)(?:(?:tests?|__tests__|spec|testdata)/|conftest\.py$)")
_ASIDE = re.compile(r"\.|(?:docs?|examples?|benchmarks?|scripts|tools)/")
_DEPENDENCIES = re.compile(
    r"(?i)(?:^|/)(?:(?:requirements|constraints)[^/]*(?:/.*)?\.(?:txt|in)|pyproject\.toml"
    r"|setup\.(?:py|cfg)|[^/]*\.(?:lock|cmake|gradle|gradle\.kts|dockerfile)|package(?:-lock)?\.json"
    r"|pnpm-lock\.yaml|go\.(?:mod|sum)|cargo\.toml|pom\.xml|libs\.versions\.toml|gemfile|pipfile"
    r"|cmakelists\.txt|makefile|meson\.build|dockerfile[^/]*|environment\.ya?ml|\.gitmodules)$"
)


def is_test_module(path: str) -> bool:
    return bool(_TEST_MARK.search(_base(path)))


def subject(path: str) -> str:
    """What a file is about, by its name: the same for `cart.go` and `cart_test.go`."""
    return _plain(_TEST_MARK.sub("", _base(path)))


def is_test(path: str) -> bool:
    """A test module, or its helpers and data."""
    return is_test_module(path) or bool(_TEST_SUPPORT.search(path))


def is_code(path: str) -> bool:
    """Other files' tests may run it."""
    return not (_ASIDE.match(path) or is_dependency(path) or is_test_module(path))


def is_dependency(path: str) -> bool:
    """It pins what is installed, or says how the project is built."""
    return bool(_DEPENDENCIES.search(path))


def is_documentation(path: str) -> bool:
    return bool(_PROSE.search(path)) and not is_test(path) and not is_dependency(path)


def stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]


def holds(path: str, test: TestId) -> bool:
    """Whether this file of the repository is, or is one of, the test's own."""
    if test.file is None:
        return is_source(path) and _plain(stem(path)) in _file_names(test)
    return TestId(test.file, test.file).covers(TestId(path, path))


def files_to_read(report: Report, paths: Collection[str]) -> list[str]:
    """Those of the repository's files that are worth reading for this report."""
    found: dict[str, None] = {}
    for test in list({(t.file, t.file or t.name): t for t in report.tests}.values())[:20]:
        fitting = [path for path in _marked(test, paths) if holds(path, test)]
        found |= dict.fromkeys(sorted(fitting, key=lambda path: (len(path), path))[:1])
    return list(found)[:MAX_SOURCES]


def _marked(test: TestId, paths: Collection[str]) -> Iterator[str]:
    """Those that may hold the test. It spares a large tree the slower check."""
    if test.file is None:
        wanted = _file_names(test)
        return (path for path in paths if _plain(stem(path)) in wanted)
    mark = max(test.file.rstrip("/").split("/")[-1].split("*"), key=len)
    return (path for path in paths if mark in path)


def _file_names(test: TestId) -> set[str]:
    """What a file may be called after, when a runner names none."""
    suite = re.split(r"[./]", test.scope or "")[-1] if test.runner != "go" else ""
    return {_plain(name) for name in (test.name, suite) if name}


def _base(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name


def _plain(name: str) -> str:
    """The class `PriceListTest` may be in `price_list_test.cc`."""
    return name.replace("_", "").replace("-", "").lower()
