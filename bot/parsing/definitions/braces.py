"""What selects a test in Go, Rust, JavaScript or a language of the JVM."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from bot.model import Definition, TestId
from bot.parsing.definitions.digests import digest
from bot.parsing.definitions.statements import Statement, read_statements, without_comments
from bot.parsing.options import number_in

JVM = (".java", ".kt", ".scala", ".groovy")
SCRIPT = (".js", ".jsx", ".ts", ".tsx", ".mjs", ".cjs", ".mts", ".cts")
NATIVE = (".c", ".cc", ".cpp", ".cxx", ".cu", ".h", ".hpp")

_NEVER = r"(?!)"
_ONLY = re.compile(r"\b(?:it|test|describe|suite|context|specify)\.only\b|^f(?:it|describe)\b")
_RETRY_CALL = re.compile(r"\.(?:retryTimes|retries)\(([^)]*)\)")
_RETRY_OPTION = re.compile(r"\bretr(?:y|ies)[\"']?\s*:\s*([^,}\n]+)|@\w*Retry\w*()|retryAnalyzer")
# JUnit has no retries of its own, so people wrap the test in a rule or an extension.
_RETRY_RULE = re.compile(
    r"(?is)@(?:(?:Class)?Rule|RegisterExtension|ExtendWith)\b.*(?:retry|rerun|flak)"
)
_TITLE = re.compile(r"\(\s*([\"'`])((?:(?!\1).){1,300})\1\s*,[^\"'`]*$", re.DOTALL)
_BLANK = re.compile(r"\$\{[^}]*\}|%[psdifjo#]|\$\w+(?:\.\w+)*")
_LOOP = re.compile(r"for \((?:const|let|var) [^()]* of \[|\[[^()]*\]\.forEach\(")  # over a literal
_LISTED_ELSEWHERE = re.compile(
    r"\.(?:each|for)\(\s*[A-Za-z_]|(?:Method|Enum|Field|File|Arguments)Source|dataProvider"
)
_BUILD_TAGS = re.compile(r"^// ?(?:go:build|\+build) .*", re.MULTILINE)
_GO_SYSTEMS = re.compile(  # a file's name is a build constraint too
    r"(?:_(?:linux|windows|darwin|\w*bsd|android|ios|js|wasm|wasip1|plan9|solaris|illumos|aix|amd64"
    r"|386|arm|arm64|riscv64|s390x|ppc64(?:le)?|mips\w*|loong64))+(?=_test\.go$)|/[_.][^/]*\.go$"
)
_GO_HANDLE = re.compile(r"([\w.]+)\((?:[^()]*, )?t[,)]")
_GO_ASSERTS = re.compile(r"(?:assert|require|is|qt|must|gomega|cmp)\.")


@dataclass(frozen=True, slots=True)
class _Language:
    named: Callable[[str], str]  # the pattern of the definition of a test with this name
    test: str = _NEVER  # the rest are searched for in a statement's head
    group: str = _NEVER  # what a test may be nested in, and still always be defined
    skip: str = _NEVER
    inversion: str = _NEVER
    multiplies: str = _NEVER  # more tests run than the file has definitions


def quote(name: str) -> str:
    """A name as a pattern. Only its first wildcard counts, so that matching stays linear."""
    first, star, rest = name.partition("*")
    return re.escape(first) + (r"\w*" if star else "") + ("" if "*" in rest else re.escape(rest))


_GO = _Language(
    lambda name: rf"^func\s+{quote(name)}\s*\(",
    test=r"^func (?:Test(?!Main\b)|Fuzz|Example|Benchmark)",
    skip=r"(?i)skip\w*\(|\.Run\(\)|os\.Exit",
    multiplies=r"^package\b",  # its results are those of a package
)
_RUST = _Language(
    lambda name: rf"\bfn\s+{quote(name)}\s*[(<]",
    test=r"#\[(?:\w+::)*\w*test\b",
    group=r"\bmod\s",
    skip=r"\bignore\b|^#!\[cfg",
    inversion=r"\bshould_panic\b",
    multiplies=r"#\[(?:rstest|test_case)|^\w+!",
)
_JVM = _Language(
    lambda name: rf"\b(?:void|fun|def)\s+[`\"']?{quote(name.removesuffix('()'))}[`\"']?\s*\(",
    test=r"@(?:[\w.]+\.)?\w*Test\b",
    group=r"\b(?:class|object)\s",
    skip=r"@(?:[\w.]+\.)?(?:Disabled|Enabled|Ignore)|\bassum\w+\(|SkipException|enabled\s*=",
    inversion=r"\bexpected(?:Exceptions)?\s*=|@ExpectedToFail|@PendingFeature",
    multiplies=r"@(?:\w+Test|Test\w*(?:Factory|Template)|Nested|RunWith)\b|dataProvider|\bextends\b",
)
_SCRIPT = _Language(
    lambda name: rf"\b(?:it|test|specify)(?:\.\w+)*\s*\(\s*([\"'`]){re.escape(name)}\1",
    test=r"^(?:[xf]?it|x?test|specify)\b(?!\.(?:describe|before|after|use|extend))",
    group=r"^(?:test\.)?[xf]?(?:describe|context|suite)\b",
    skip=r"\b(?:skip|skipIf|runIf|todo|fixme|pending|xit|xtest|xdescribe)\b",
    inversion=r"\b(?:it|test)(?:\.\w+)*\.(?:failing|fails|fail)\b|\bfails\s*:\s*true",
    multiplies=r"\b(?:it|test|describe)(?:\.\w+)*\.(?:each|for)\b",
)
_NATIVE = _Language(
    lambda name: rf"\b\w*TEST\w*\s*\(\s*(?:\w+\s*,\s*{quote(name)}\s*\)|\"{quote(name)}\")",
    test=r"^\w*TEST\w*\s*\(",
    group=r"^namespace\b",
    skip=r"\b\w*SKIP\b|^#\s*if",
    multiplies=r"TEST_P\b|TYPED_TEST",
)
_LANGUAGES = {
    ".go": _GO,
    ".rs": _RUST,
    **dict.fromkeys(JVM, _JVM),
    **dict.fromkeys(SCRIPT, _SCRIPT),
    **dict.fromkeys(NATIVE, _NATIVE),
}


def defines(path: str, source: str, name: str) -> bool:
    language = _LANGUAGES.get(PurePosixPath(path).suffix)
    text, _ = without_comments(source, rust=language is _RUST)
    if language is not None and re.search(language.named(name), text, re.MULTILINE):
        return True
    return language is _SCRIPT and bool(_templates(read_statements(source) or [], name))


def describe(path: str, source: str, test: TestId) -> Definition:
    language = _LANGUAGES.get(PurePosixPath(path).suffix)
    if language is None:
        return Definition()
    every = read_statements(source, rust=language is _RUST) or []
    tests = {each for each in every if re.search(language.test, each.code)}
    named = re.compile(language.named(test.name)) if test.name else None
    own = (
        [each for each in every if named.search(each.head)] if named else sorted(tests, key=_start)
    )
    templates = [] if own or language is not _SCRIPT else _templates(every, test.name or "")
    own = own or templates
    if not own:  # its name is built at run time, or the file is beyond this rough reading
        text, _ = without_comments(source, rust=language is _RUST)
        return Definition(
            inversions=len(re.findall(language.inversion, text)), retries=retries_in(text)
        )
    around = list(dict.fromkeys(outer for each in own for outer in each.ancestors))
    mine = {*own, *around}
    others = {
        each for each in every if each in tests or re.search(language.group, each.code)
    } - mine
    near = [each for each in every if others.isdisjoint((each, *each.ancestors))]
    skips = [each for each in near if re.search(language.skip, each.code)]
    skips += [each for each in every if _ONLY.search(each.code)]
    heads = [each.head for each in (*around, *own)]
    conditions = [outer.head for each in skips for outer in (*each.ancestors, each)]
    groups = [outer for each in tests for outer in each.ancestors]
    counted = tests.issuperset(own) and not any(
        re.search(language.multiplies, each.code) for each in every
    )
    definition = Definition(
        found=True,
        guards=digest(
            (
                *map(_without_retries, heads),
                *conditions,
                *_BUILD_TAGS.findall(source),
                *_GO_SYSTEMS.findall(path),
            )
        ),
        parameters=frozenset([digest(heads)] if templates else ()),
        conditional=bool(skips),
        opaque=not all(
            re.search(language.group, each.code) or _LOOP.match(each.code) for each in around
        )
        or any(_LISTED_ELSEWHERE.search(each.code) for each in mine),
        inversions=sum(bool(re.search(language.inversion, each.code)) for each in near),
        retries=max(retries_in(each.head, options=each in mine) for each in near)
        + sum(map(_is_retry_rule, near)),
        cases=len(tests)
        if counted and all(re.search(language.group, g.code) for g in groups)
        else None,
        others_plain=len(tests - mine),
        others_skipping=sum(
            any(re.search(language.skip, each.code) for each in (*other.ancestors, *other.walk()))
            for other in tests - mine
        ),
    )
    return _for_go(definition, test, every, own, skips) if language is _GO else definition


def retries_in(text: str, *, options: bool = True) -> int:
    """`retry: 3` means that only among a test's own options, and not in what it calls."""
    calls = [each for each in _RETRY_CALL.findall(text) if "logErrorsBeforeRetry: true" not in each]
    settings = ["".join(each) for each in _RETRY_OPTION.findall(text)] if options else []
    return max(map(number_in, (*calls, *settings)), default=0)


def go_test_main(source: str) -> str:
    main = re.search(r"^func TestMain\(.*?^}", source, re.MULTILINE | re.DOTALL)
    return main[0] if main else ""


def _is_retry_rule(statement: Statement) -> bool:
    if _RETRY_RULE.search(statement.code):
        return True
    calls = sum(".evaluate()" in each.code for each in statement.children)
    return calls > 1 or bool(
        calls and statement.parent and re.match(r"(?:for|while)\b", statement.parent.code)
    )


def _templates(every: list[Statement], name: str) -> list[Statement]:
    """The tests whose title, with its blanks filled in, may be this one."""
    found = []
    for each in every:
        title = _TITLE.search(each.head) if re.search(_SCRIPT.test, each.code) else None
        pattern, blanks = _BLANK.subn("*", title[2]) if title else ("", 0)
        if blanks and TestId(pattern, name=pattern).covers(TestId(name, name=name)):
            found.append(each)
    return found


def _for_go(
    found: Definition,
    test: TestId,
    every: list[Statement],
    own: list[Statement],
    skips: list[Statement],
) -> Definition:
    """Plain `go test` shows no skips. Only `-short` can be seen, in the command."""
    reasons = ([outer.code.strip() for outer in each.ancestors] for each in skips)
    hidden = any(
        "if testing.Short()" not in its and "TestMain" not in "".join(its[:1]) for its in reasons
    )
    local = {name for each in every for name in re.findall(r"^func (\w+)", each.code)}
    helpers = [each for each in every if each.parent is None and not re.search(_GO.test, each.code)]
    calls = (
        name
        for outer in (*own, *helpers)
        for each in outer.walk()
        for name in _GO_HANDLE.findall(each.code)
    )
    borrowed = any(name not in local and not _GO_ASSERTS.match(name) for name in calls)
    text = " ".join(each.head for each in every).replace(" ", "_")
    has_case = all(f'"{part}"' in text for part in test.case.split("/")) if test.case else True
    return replace(found, conditional=False, opaque=hidden or borrowed or not has_case)


def _without_retries(head: str) -> str:
    """Nor `async`: a fix often adds that, and neither selects the test."""
    return re.sub(r"\basync\b|\bthrows\b[\w\s,.]*$", "", _RETRY_OPTION.sub("", head))


def _start(statement: Statement) -> int:
    return statement.start
