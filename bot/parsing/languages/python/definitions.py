"""What selects a test in a Python file."""

import ast
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from math import prod

from bot.model import Choice, Definition, TestId
from bot.parsing.syntax.digests import digest

_SKIPS = re.compile(r"(?i)skip|xfail|expectedFailure")
_PARAMETERS = re.compile(r"(?:\w+\.)*(?:parametri[sz]e|parameterized)")
_HARMLESS = re.compile(
    r"(?:\w+\.)*(?:patch|override_settings|freeze_time|filterwarnings|timeout|flaky|settings)\b"
)
_SILENT_RETRIES = re.compile(r"(?:\w+\.)*(?:\w*retry\w*|flaky)\b(?!.*\b(?:reruns|retries)=)")
_SELECTS = re.compile(
    r"pytestmark|pytest_plugins|collect_ignore\w*|__test__|load_tests"
    r"|pytest_(?:collect\w*|ignore_collect|generate_tests|pycollect\w*|runtest\w*|pyfunc_call"
    r"|cmdline\w*|load_initial_conftests)"
)
_READS = re.compile(r"\b(?:open|read_text|read_bytes|subprocess|urlopen|requests|glob|listdir)\b")

_Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True, slots=True)
class _Test:
    node: _Function
    around: tuple[ast.stmt, ...]  # its classes and conditions, outermost first

    @property
    def decorators(self) -> list[ast.expr]:
        classes = (each for each in self.around if isinstance(each, ast.ClassDef))
        return [mark for each in (*classes, self.node) for mark in each.decorator_list]

    @property
    def may_skip(self) -> bool:
        return any(map(_skips, (*self.decorators, *self.node.body)))


def parse(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None  # it may be written for a newer Python than ours


def defines(module: ast.Module, test: TestId) -> bool:
    return bool(_own(module, list(_functions(module)), test))


def describe(source: str, test: TestId) -> Definition:
    module = parse(source)
    if module is None:
        return Definition()
    functions = list(_functions(module))
    tests = [each for each in functions if each.node.name.startswith("test")]
    own = _own(module, functions, test)
    decorators = [mark for each in own for mark in each.decorators]
    marks = [mark for mark in decorators if not (_is(_PARAMETERS, mark) or _is(_HARMLESS, mark))]
    conditions = [
        node.test for each in own for node in each.around if isinstance(node, ast.If | ast.While)
    ]
    skips = [node for each in own for node in each.node.body if _skips(node)]
    shared = list(_selecting(module, {each.node for each in (*tests, *own)}))
    guards = _with_references(module, [*marks, *conditions, *skips, *shared])
    rows = [row for mark in decorators if _is(_PARAMETERS, mark) for row in _rows(module, mark)]
    bases = [_bases(node) for each in own for node in each.around if isinstance(node, ast.ClassDef)]
    texts = [*map(ast.unparse, guards), *bases]
    listed = " ".join(map(ast.unparse, (*guards, *rows)))
    # A change to a list of parameters in another file, or on disk, cannot be seen from here.
    unseen = _imported(module) & {name for row in rows for name in _whole_list_names(row)}
    return Definition(
        found=bool(own),
        guards=digest(sorted(texts)),
        marks=tuple(sorted(set(re.findall(r"\bmark\.(\w+)", listed)) | set(map(_head, marks)))),
        parameters=frozenset(digest([ast.unparse(row)]) for row in rows),
        conditional=any(map(_skips, (*guards, *rows))),
        opaque=bool(conditions or unseen),
        retries=sum(_is(_SILENT_RETRIES, mark) for mark in decorators),
        cases=_count(module, tests),
        others_skipping=sum(
            _cases(module, each) or 1 for each in tests if each not in own and each.may_skip
        ),
        others_plain=sum(
            each not in own and all(_is(_PARAMETERS, mark) for mark in each.decorators)
            for each in tests
        ),
        choice=_choice([*shared, *rows], module),
    )


def selecting_code(source: str) -> tuple[str, Choice]:
    """Of a `conftest.py` or the like: what may skip, leave out or multiply tests."""
    module = parse(source)
    if module is None:
        return source, Choice.NOTHING
    nodes = list(_selecting(module, set()))
    return "\n".join(map(ast.unparse, _with_references(module, nodes))), _choice(nodes, module)


def _choice(nodes: list[ast.AST], module: ast.Module) -> Choice:
    """A list of tests may be on disk, or in another module."""
    reads = any(_READS.search(ast.unparse(node)) for node in _with_references(module, nodes))
    hooks = [node for node in nodes if isinstance(node, ast.stmt) and _is_hook(node)]
    used = {name for node in _with_references(module, hooks) for name in _names(node)}
    return Choice.TESTS if reads or used & _imported(module, own=True) else Choice.NOTHING


def _is_hook(node: ast.stmt) -> bool:
    return any(_SELECTS.fullmatch(name) and name != "pytestmark" for name in _defined(node))


def _functions(node: ast.AST, around: tuple[ast.stmt, ...] = ()) -> Iterator[_Test]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, _Function):
            yield _Test(child, around)
        elif isinstance(child, ast.ClassDef | ast.If | ast.Try | ast.With):
            yield from _functions(child, (*around, child))
        elif isinstance(child, ast.ExceptHandler):
            yield from _functions(child, around)


def _own(module: ast.Module, functions: list[_Test], test: TestId) -> list[_Test]:
    """A method may come from a base class in the same file."""
    pattern = (test.name or "test*").replace("[", "[[]")
    found = [each for each in functions if fnmatchcase(each.node.name, pattern)]
    owner = re.split(r"::|\.", test.scope or "")[-1]
    if not owner[:1].isupper():
        return found
    classes = {node.name: node for node in ast.walk(module) if isinstance(node, ast.ClassDef)}
    family = [classes[owner]] if owner in classes else []
    for node in family:
        bases = (classes.get(base.id) for base in node.bases if isinstance(base, ast.Name))
        family.extend({base for base in bases if base and base not in family})
    return [
        _Test(each.node, tuple(dict.fromkeys((*family, *each.around))))
        for each in found
        if any(node in family for node in each.around)
    ]


def _selecting(scope: ast.Module | ast.ClassDef, tests: set[_Function]) -> Iterator[ast.AST]:
    """Outside the tests: hooks, shared marks, fixtures with parameters, and whatever skips."""
    for node in scope.body:
        if isinstance(node, ast.ClassDef):
            yield from _selecting(node, tests)
        elif isinstance(node, ast.Import | ast.ImportFrom) or node in tests:
            continue
        elif any(map(_SELECTS.fullmatch, _defined(node))) or isinstance(node, ast.Delete):
            yield node
        elif isinstance(node, _Function):
            yield from (mark for mark in node.decorator_list if "params=" in ast.unparse(mark))
            yield from (each for each in node.body if _skips(each))
        elif not isinstance(node, ast.Assign) or "importorskip" in ast.unparse(node):
            text = ast.unparse(node)
            if (_skips(node) and "def test" not in text) or "collect_ignore" in text:
                yield node


def _defined(node: ast.stmt) -> list[str]:
    if isinstance(node, _Function):
        return [node.name]
    targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]
    return [ast.unparse(target).rpartition(".")[2] for target in targets if target]


def _with_references(module: ast.Module, nodes: Iterable[ast.AST]) -> list[ast.AST]:
    """With the module's constants and functions that they use."""
    known: dict[str, list[ast.stmt]] = {}
    for statement in module.body:
        for name in _defined(statement):
            known.setdefault(name, []).append(statement)
    found = list(nodes)
    for node in found:
        for name in _names(node):
            found += known.pop(name, ())
    return list(dict.fromkeys(found))


def _rows(module: ast.Module, mark: ast.expr) -> list[ast.AST]:
    """Rows may be added, so each stands alone, with the constants that it uses."""
    values = _values(module, mark)
    if values is None:
        return _with_references(module, [mark])
    return [
        ast.Tuple(
            [row, *(n.value for n in _with_references(module, [row]) if isinstance(n, ast.Assign))]
        )
        for row in values
    ]


def _values(module: ast.Module, mark: ast.expr) -> list[ast.expr] | None:
    if not (isinstance(mark, ast.Call) and mark.args):
        return None
    values = mark.args[min(1, len(mark.args) - 1)]
    if isinstance(values, ast.Name):
        defined = [node for node in module.body if values.id in _defined(node)]
        if len(defined) == 1 and isinstance(defined[0], ast.Assign):
            values = defined[0].value
    if not isinstance(values, ast.List | ast.Tuple):
        return None
    return None if any(isinstance(row, ast.Starred) for row in values.elts) else values.elts


def _whole_list_names(row: ast.AST) -> set[str]:
    return set() if isinstance(row, ast.Tuple) else _names(row) - {"pytest", "itertools", "mark"}


def _cases(module: ast.Module, test: _Test) -> int | None:
    lists = [_values(module, mark) for mark in test.decorators if _is(_PARAMETERS, mark)]
    return None if None in lists else prod(len(each or ()) for each in lists)


def _count(module: ast.Module, tests: list[_Test]) -> int | None:
    """None where tests are inherited, imported, generated, shadowed or defined on a condition."""
    around = [node for each in tests for node in each.around]
    plain = all(
        isinstance(node, ast.ClassDef)
        and (_bases(node).endswith("TestCase") or (node.name.startswith("Test") and not node.bases))
        for node in around
    )
    borrowed = any(re.match(r"test_|Test(?!Case|Client)|\*", name) for name in _imported(module))
    shared = " ".join(map(ast.unparse, _selecting(module, {each.node for each in tests})))
    multiplied = re.search(r"params=|generate_tests|parametrize|__test__|\bdel ", shared)
    counts = [_cases(module, each) for each in tests]
    distinct = len({(each.around, each.node.name) for each in tests}) == len(tests)
    if not (plain and distinct) or borrowed or multiplied or None in counts:
        return None
    return sum(filter(None, counts))


def _imported(module: ast.Module, *, own: bool = False) -> set[str]:
    """If `own`, not from Python's library or pytest."""
    known = {*sys.stdlib_module_names, "pytest", "_pytest"} if own else set()
    return {
        (alias.asname or alias.name).partition(".")[0]
        for node in ast.walk(module)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
        if (getattr(node, "module", None) or alias.name).partition(".")[0] not in known
    }


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _bases(node: ast.ClassDef) -> str:
    return " ".join(map(ast.unparse, node.bases))


def _head(mark: ast.expr) -> str:
    return ast.unparse(mark).partition("(")[0].rpartition(".")[2]


def _is(pattern: re.Pattern[str], mark: ast.expr) -> bool:
    return bool(pattern.match(ast.unparse(mark)))


def _skips(node: ast.AST) -> bool:
    names = (getattr(each, "attr", None) or getattr(each, "id", "") for each in ast.walk(node))
    return any(map(_SKIPS.search, names))
