"""Shapes of names that several languages share."""

import re

NAME = re.compile(r"[^\W\d][\w*]*")
_FUNCTION = re.compile(r"test(?:_[\w*]*[^\W_]\w*\*?|_\w+\*|[A-Z]\w+)")
CLASS = re.compile(r"Test[A-Z_]\w*|[A-Z]\w*(?:Tests?|TestCase|IT|ITCase|Spec|Suite)(?:\$\w+)?")
_MEMBER = re.compile(
    r"(?:\w+/)?(?P<scope>(?:[\w$]+\.)*[A-Z][\w$]*)[.#](?P<name>\w+)(?::\d+)?(?:/(?P<case>.+))?"
)
_EXTENSIONS = frozenset(
    {"java", "kt", "scala", "class", "py", "js", "ts", "xml", "txt", "cpp", "h"}
)
# Fixtures, options and tools that are spelled like tests.
NOT_TESTS = re.compile(
    r"test_?(?:case|data|dir|file|id|name|path|suite|util|helper|config|result|runner)s?\d*"
    r"|test(?:ng|grid|flight|pypi|containers?|main|ing|rail|net|bed|body)|test_(?:xxx?|ngs?)"
    r"|(?-i:test(?:Widgets|Timeout|Match|Environment|Implementation|Runtime\w*|DebugUnitTest))",
    re.IGNORECASE,
)
# Unlike `testing.py`, `TestKit.java` and `test_helper.rb`, which a trace also passes through.
TESTS_FILE = re.compile(r"(?<!util)(?<!utils)[_.-](?:test|spec)\.|\btest_(?!help|util|frame|case)")


def is_function(word: str) -> bool:
    return bool(_FUNCTION.fullmatch(word)) and not NOT_TESTS.fullmatch(word)


def member(word: str) -> re.Match[str] | None:
    """`Class.method`, with its `scope`, `name` and `case`."""
    found = _MEMBER.fullmatch(word)
    if not found or (name := found["name"]) in _EXTENSIONS:
        return None
    is_error = name.endswith(("Error", "Exception")) and "Test" not in word and "test" not in name
    return None if is_error else found


def is_sure(found: re.Match[str]) -> bool:
    """Whether the member's class or method is named as a test's is."""
    owner = found["scope"].rpartition(".")[2]
    if owner.startswith("Test") and re.fullmatch(r"(?!test)[a-z]+", found["name"]):
        return False  # `TestKit.start`, or a logger such as `TestFramework.node`
    return bool(CLASS.fullmatch(owner) or "Test_" in owner or _FUNCTION.fullmatch(found["name"]))


def scoped(word: str) -> tuple[list[str], str, bool] | None:
    """The scopes and name of `a::b::c`, and whether one of them says "test"."""
    *scopes, name = word.split("::")
    if not scopes or not all(map(NAME.fullmatch, (*scopes, name))):
        return None
    if len(scopes) == 1 and "_" not in name and CLASS.fullmatch(scopes[0]):
        return None  # Java's method reference
    sure = name.startswith("test") or any(scope in ("test", "tests") for scope in scopes)
    is_other = not name.islower() or scopes[0] in ("std", "core", "boost", "absl")
    return None if is_other and not sure else (scopes, name, sure)


def literal(name: str) -> str:
    """As a pattern for a runner's filter. `re.escape` also escapes spaces, which some refuse."""
    return re.sub(r"[\\^$.*+?()\[\]{}|]", r"\\\g<0>", name)
