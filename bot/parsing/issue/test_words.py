"""Tells from its shape whether one word names a test, in each language's habits."""

import re
from collections.abc import Callable

from bot.model import TestId

# The test, and whether the shape is so common that it counts only where a test is expected.
Reading = tuple[TestId, bool]

_TEST_FILES = {
    "pytest": r"(?:test_?[\w*.-]*|[\w*.-]*_tests?)\.py",
    "go": r"[\w*.-]+_test\.go",
    "js": r"(?:[\w*.@-]+[.-](?:test|spec|cy|e2e)|test-[\w*.-]+)\.[cm]?[jt]sx?",
    "jvm": r"(?:Test\w+|\w+(?:Tests?|IT|Spec|Suite))\.(?:java|kt|scala|groovy)",
    "gtest": r"(?:[\w-]+[_-](?:unit)?tests?|test[_-][\w-]+|\w+Tests?)\.(?:cc|cpp|cxx|cu|c)",
    "rust": r"(?:test_\w+|\w+_tests?)\.rs",
    "ruby": r"\w+_(?:spec|test)\.rb",
}
_TEST_FILE = re.compile("|".join(f"(?P<{name}>{shape})" for name, shape in _TEST_FILES.items()))
_SCRIPT_OF_ITS_FOLDER = re.compile(r"\w/(?:test|spec)\.[cm]?[jt]sx?$")
_PATH = re.compile(r"(?P<file>(?:[A-Za-z]:)?[^:#$]+\.[a-z]{1,6})(?:(?P<mark>::?|#)(?P<rest>.*))?")
_WITHOUT_ENDING = re.compile(r"(/test_\w+)::")
_NAME = re.compile(r"[^\W\d][\w*]*")
_BAZEL = re.compile(r"(?:[\w@-]+:?)?//(?P<package>[\w./-]+):(?P<name>[\w./-]+)")
_GO = re.compile(
    r"(?:(?P<package>[a-z][\w./-]*)[.:/])?(?P<name>(?:Test|Fuzz)(?:[A-Z0-9_][\w*]*))"
    r"(?:/(?P<case>.+))?"
)
_FUNCTION = re.compile(r"test(?:_[\w*]*[^\W_]\w*\*?|_\w+\*|[A-Z]\w+)")
_CLASS = re.compile(r"Test[A-Z_]\w*|[A-Z]\w*(?:Tests?|TestCase|IT|Spec|Suite)(?:\$\w+)?")
_CAMEL = re.compile(r"(?!\w*(?:Error|Exception)$)[A-Z]\w*[a-z]\w*")
_MEMBER = re.compile(
    r"(?:\w+/)?(?P<scope>(?:[\w$]+\.)*[A-Z][\w$]*)[.#](?P<name>\w+)(?::\d+)?(?:/(?P<case>.+))?"
)
_NODE = re.compile(r"(?:[\w-]+[/.])+(?P<name>test-[\w-]+)")
_FOLDER = re.compile(r"(?:\./|/)?[\w*-]+(?:/[\w*-]+)*/?")
_HYPHENS_OF_A_JOB = 3  # as in "linux/v2-node-features-slow"; folders have fewer
_EXTENSIONS = frozenset(
    {"java", "kt", "scala", "class", "py", "js", "ts", "xml", "txt", "cpp", "h"}
)
# Fixtures, options and tools that are spelled like tests.
_NOT_TESTS = re.compile(
    r"test_?(?:case|data|dir|file|id|name|path|suite|util|helper|config|result|runner)s?\d*"
    r"|test(?:ng|grid|flight|pypi|containers?|main|ing|rail|net|bed|body)|test_(?:xxx?|ngs?)",
    re.IGNORECASE,
)


def read_word(word: str) -> Reading | None:
    word = word.replace("\\", "/").removeprefix("./").replace(".py/test_", ".py::test_")
    word = _WITHOUT_ENDING.sub(r"\1.py::", word)
    return next((reading for shape in _SHAPES if (reading := shape(word))), None)


def is_python_file(path: str) -> bool:
    return path.endswith(".py")


def make_test(
    runner: str | None,
    file: str | None,
    scope: str | None = None,
    name: str | None = None,
    case: str | None = None,
) -> TestId:
    """Build a test whose `id` is spelled as its runner would."""
    if runner == "js":
        shown = " › ".join(filter(None, (file, scope, name)))
    elif runner in ("go", "gtest") and name:
        shown = ".".join(filter(None, (scope, name))) + (f"/{case}" if case else "")
    else:
        dotted = runner in ("jvm", "unittest") and name
        parts = filter(None, (scope, name) if dotted else (file, scope, name))
        shown = ("." if dotted else "::").join(parts) + (f"[{case}]" if case else "")
    return TestId(shown, file, name, scope, case, runner)


def make_folder(path: str, runner: str | None = None) -> TestId:
    return TestId(path, path.rstrip("/*") + "/", runner=runner)


def _file(word: str) -> Reading | None:
    if not (path := _PATH.fullmatch(word)):
        return None
    file, rest = path["file"], path["rest"] or ""
    known = _TEST_FILE.fullmatch(file.rsplit("/", 1)[-1])
    runner = known.lastgroup if known else "pytest" if is_python_file(file) else None
    if _SCRIPT_OF_ITS_FOLDER.search(file):
        return make_test("js", file), True
    *scopes, last = re.split(r"::?|\.", rest)
    named = all(map(_NAME.fullmatch, (*scopes, last)))
    if runner and named and (path["mark"] == "::" or last.lower().startswith("test")):
        if runner != "pytest" and "." in rest and scopes[-1].startswith("test_"):
            last = scopes.pop()  # what follows the dot is a build mode or a variant
        if runner == "pytest" and last.startswith("Test"):
            return make_test(runner, file, "::".join((*scopes, last))), False
        return make_test(runner, file, "::".join(scopes) or None, last), False
    in_tests = runner and re.search(r"(?:^|/)tests?/|\*", file) and "conftest" not in file
    return (make_test(runner, file), not known) if known or in_tests else None


def _bazel_target(word: str) -> Reading | None:
    if not (target := _BAZEL.fullmatch(word)):
        return None
    name = target["name"].rsplit("/", 1)[-1]
    shown = f"//{target['package']}:{target['name']}"
    return TestId(shown, name=name, runner="bazel"), "test" not in shown.lower()


def _double_colons(word: str) -> Reading | None:
    *scopes, name = word.split("::")
    if len(scopes) == 1 and "_" not in name and _CLASS.fullmatch(scopes[0].rsplit(".", 1)[-1]):
        return _member(f"{scopes[0]}#{name}")  # Java's method reference
    if not scopes or not all(map(_NAME.fullmatch, (*scopes, name))):
        return None
    runner = "pytest" if scopes[-1][0].isupper() else "rust"
    sure = name.startswith("test") or any(scope in ("test", "tests") for scope in scopes)
    if not sure and (not name.islower() or scopes[0] in ("std", "core", "boost", "absl")):
        return None
    return make_test(runner, None, "::".join(scopes), name), not sure


def _function(word: str) -> Reading | None:
    if not _FUNCTION.fullmatch(word) or _NOT_TESTS.fullmatch(word):
        return None
    return make_test(None, None, None, word), False


def _go_test(word: str) -> Reading | None:
    found = _GO.fullmatch(word)
    if not found or _NOT_TESTS.fullmatch(found["name"]):
        return None
    # The package is left out: people shorten it in ways that would no longer match the log's.
    return make_test("go", None, None, found["name"], found["case"]), False


def _member(word: str) -> Reading | None:
    if not (found := _MEMBER.fullmatch(word)) or found["name"] in _EXTENSIONS:
        return None
    scope, name = found["scope"], found["name"]
    if name.endswith(("Error", "Exception")) and "Test" not in word and "test" not in name:
        return None
    owner = scope.rsplit(".", 1)[-1]
    sure = bool(_CLASS.fullmatch(owner) or _FUNCTION.fullmatch(name))
    if name.startswith("test_") and not re.match(r"(?:org|com|io|net)\.", scope):
        return make_test("unittest", None, owner, name), False
    if name[0].isupper() and "." not in scope and _CAMEL.fullmatch(owner):
        return make_test("gtest", None, scope, name, found["case"]), not sure
    return (make_test("jvm", None, scope, name), False) if sure else None


def _module(word: str) -> Reading | None:
    """`tests.test_cart.test_total`: a function can only be in a module of tests."""
    *modules, name = word.split(".")
    if not modules or not _FUNCTION.fullmatch(name) or not all(map(_NAME.fullmatch, modules)):
        return None
    # In the standard library's package `test`, every test is in a class.
    if modules[0] == "test" or not re.search(r"^test_|_test$", modules[-1]):
        return None
    return TestId(word, "/".join(modules) + ".py", name, runner="pytest"), True


def _class(word: str) -> Reading | None:
    if not _CLASS.fullmatch(word.rsplit(".", 1)[-1]) or not re.fullmatch(r"[\w.$]+", word):
        return None
    return make_test("jvm", None, word), True


def _node_script(word: str) -> Reading | None:
    found = _NODE.fullmatch(word)
    return (TestId(word, name=found["name"], runner="js"), True) if found else None


def _folder(word: str) -> Reading | None:
    if "/" not in word or not _FOLDER.fullmatch(word) or not word.islower():
        return None
    if word.startswith(("buildkite/", "ci/", "continuous-integration/")):
        return None  # the name of a commit status
    *parents, name = word.split("/")
    if name.count("-") >= _HYPHENS_OF_A_JOB and not {"test", "tests"}.intersection(parents):
        return None
    return make_folder(word), True


_SHAPES: tuple[Callable[[str], Reading | None], ...] = (
    _bazel_target,
    _file,
    _double_colons,
    _function,
    _go_test,
    _member,
    _module,
    _class,
    _node_script,
    _folder,
)
