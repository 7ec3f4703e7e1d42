"""Whether an error, or its trace, points at a package, a toolchain or an image."""

import re
import sys
from itertools import accumulate

from bot.features.suspects.differences import Difference
from bot.features.suspects.drift.names import holds_class, modules_of
from bot.features.suspects.drift.versions import Step, release, step
from bot.model import Cause
from bot.model.environment import Kind

MAX_MESSAGE, MAX_FRAMES = 2_000, 100
MAX_LIBRARIES = 2  # the one that raised and the one that called it; others pass the call along

_SCRIPTS = (".js", ".mjs", ".cjs", ".ts")
_JVM = (".java", ".kt", ".scala", ".groovy")
# They run or check the tests, so they are in the trace whatever went wrong.
_HARNESS = re.compile(
    r"(?:_?pytest|pluggy|xdist|execnet|pytest_(?:timeout|mock|rerunfailures)|mock|nose|hypothesis"
    r"|coverage|@?jest[\w-]*|expect|mocha|chai|@?vitest|tinypool|jasmine[\w-]*|sinon"
    r"|@?playwright[\w-]*|@testing-library|(?:rspec|minitest|test-unit|rake|bundler)[\w.-]*"
    r"|(?:trybuild|insta|proptest)-\d[\w.]*|org/codehaus/plexus|com/sun"
    r"|java|javax|jdk|sun|junit|org/(?:junit|testng|opentest4j|assertj|hamcrest|mockito|gradle)"
    r"|org/apache/maven|[\w.]+/(?:stretchr/testify|onsi/\w+)[^/]*|\w+/_?testing)(?:/|\.py$)"
)
_RUNTIME = re.compile(r"<|node:|(?:internal|runtime|library)$")
# A failed comparison is about the project's values, whichever library made or compared them.
_COMPARISON = re.compile(r"(?i)assert|comparison|\bexpect|^Failed$")
# The network or the memory gives out inside some library, whatever its version.
_MISHAP = re.compile(
    r"(?i)time(?:d )?out(?:error|exception|expired)?\b(?!['\"=])|out ?of ?memory|MemoryError"
    r"|connect(?:ion)? ?(?:refused|reset|closed|aborted|error|exception)|ECONN|No space left"
    r"|\b(?:429|5\d\d) (?:Server|Client) Error|Could not transfer|dial tcp"
)
# Maven names the plugin that ran the compiler or the tests, whatever was wrong with them.
_BYSTANDER = re.compile(r"(?i)(?:goal|execution \S+ of goal|plugin) [\w.-]+:\S+")

# A bare word is no name: `requests`, `click` and `debug` are English too.
_QUOTED = re.compile(
    r"(?i)\b(?:module|named|package|from|crate|distribution|plugin|library|gem|subpath \S+ is not"
    r" defined by)(?: --)? ['\"`]([\w@./-]+)"
)
_INSTALLED = re.compile(r"(?:(?:site|dist)-packages|node_modules)/(?=([\w@./-]+))")
_DOTTED = re.compile(r"(?<![\w./@-])[A-Za-z_]\w*+(?:\.[A-Za-z_][\w$]*+)++")
_FILE_OR_HOST = re.compile(
    r"\.(?:py[ic]?|txt|json|ya?ml|toml|ini|cfg|conf|xml|html|log|csv|sh|so|db|com|org|io|net|local)$"
)
_VERSIONED = re.compile(r"(?<![\w@./:-])([\w@./:-]+?)(?:==|@v?| v?| version |:(?:jar:)?)(\d[\w.]*)")
_PATH = re.compile(r"[\w@.!~/+-]+")
_CRATE_PATH = re.compile(r"(?<![\w:])(\w++)::")
_FOLDER = re.compile(r"(?:^|/)([\w-]+)-(\d+\.\d[\w.+-]*)/")  # of a crate or a gem
_LIBRARY = re.compile(r"\b(lib[\w+-]+)\.so\b")

_COMPILER_BUG = "internal compiler error: "
# What only a new toolchain says, and the least step that can bring it.
_TOOLCHAIN_ERRORS = {
    "Python": (
        r"requires a different Python|Requires-Python|No module named '(?:distutils|imp|asyncore"
        r"|asynchat|smtpd|cgi|crypt|imghdr|pipes|telnetlib|audioop|lib2to3)\b|'ImpImporter'",
        Step.MINOR,
    ),
    "Node": (
        r'engine "node" is incompatible|EBADENGINE|Unsupported engine|NODE_MODULE_VERSION'
        r"|ERR_OSSL_EVP_UNSUPPORTED|digital envelope routines::unsupported",
        Step.MAJOR,
    ),
    "Go": (r'requires go ?>?=? ?\d|requires newer Go|compile: version "go', Step.MINOR),
    "rustc": (rf"requires rustc|rustc \S+ is not supported|{_COMPILER_BUG}", Step.PATCH),
    "Java": (
        r"Unsupported class file major version|UnsupportedClassVersionError|InaccessibleObject"
        r"|invalid (?:target|source) release|release version \d+ not supported"
        r"|(?:Source|Target) option \S+ is no longer supported",
        Step.MAJOR,
    ),
    "Ruby": (r"requires (?i:ruby) version", Step.MINOR),
    "Gradle": (r"Minimum supported Gradle version", Step.MINOR),
    "CMake": (r"Compatibility with CMake < \S+ has been removed", Step.MAJOR),
    "CUDA": (r"Unsupported gpu architecture|detected CUDA version", Step.MINOR),
    "GCC": (_COMPILER_BUG, Step.PATCH),
    "Clang": ("clang frontend command failed", Step.PATCH),
    "MSVC": ("fatal error C1001", Step.PATCH),
}
_NEW_SYSTEM = re.compile(
    r"Unable to locate package|has no installation candidate|externally-managed-environment"
    r"|GLIBC(?:XX)?_[\d.]+' not found|was not found for (?:Ubuntu|macOS|Windows)"
)
_LINTERS = re.compile(
    r"(?<![\w./-])(ruff|mypy|pyright|flake8|pylint|black|isort|codespell|eslint|prettier|tsc|clippy"
    r"|rubocop)(?![\w.-])"
)
_LINTER_IN = {"tsc": "typescript", "clippy": "rustc"}


class Pointers:
    """The names in one error, read once for all the differences."""

    def __init__(self, cause: Cause) -> None:
        said = f"{cause.type or ''}: {cause.message[:MAX_MESSAGE]}"
        compares = _COMPARISON.search(cause.type or cause.message[:40])
        if cause.infrastructure or compares or _MISHAP.search(said):
            cause, said = Cause(None, ""), ""
        self._said = said = _BYSTANDER.sub("", said).replace("\\", "/")
        self._files = _blamed_files(cause)
        self._linters = {_LINTER_IN.get(name, name) for name in _LINTERS.findall(cause.step or "")}
        self._versioned = [(name.lower(), number) for name, number in _VERSIONED.findall(said)]
        self._quoted = {*_QUOTED.findall(said)}
        self._paths = {*_PATH.findall(said), *self._files}
        self._folders = {found for path in self._paths for found in _FOLDER.findall(path)}
        installed = [path for path in _INSTALLED.findall(said) if not _HARNESS.match(path)]
        dotted = [name for name in _DOTTED.findall(said) if not _FILE_OR_HOST.search(name)]
        self._scripts = _prefixes([*self._quoted, *installed, *self._ending(*_SCRIPTS)], "/")
        modules = [*self._quoted, *installed, *dotted, *self._ending(".py", ".pyx")]
        self._modules = _prefixes([name.lower().replace("/", ".") for name in modules], ".")
        classes = [file.rpartition("/")[0] for file in self._ending(*_JVM)]
        classes += [
            name for name in (*dotted, *_PATH.findall(said)) if re.search(r"[./][A-Z]", name)
        ]
        self._classes = {
            f"{name.replace('/', '.')}." for name in classes if not name.endswith(_JVM)
        }
        self._tests = {test.scope or "" for test in cause.tests[:MAX_FRAMES]}

    def name(self, difference: Difference) -> bool:
        kind, name, after = difference.kind, difference.name, difference.after
        if kind in (Kind.TOOLCHAIN, Kind.RUNNER, Kind.CONTAINER):
            return self._name_machine(difference)
        if any(said == name.lower() and _among(number, after) for said, number in self._versioned):
            return True
        if kind is Kind.PYTHON:
            return not self._modules.isdisjoint(modules_of(name))
        if kind is Kind.NPM:
            return name in self._scripts
        if kind is Kind.MAVEN:
            # An artifact that seems to hold the tests too merely shares the project's namespace.
            held = any(holds_class(name, each) for each in self._classes)
            return held and not any(holds_class(name, each) for each in self._tests)
        if kind is Kind.GO:
            return any(_in_module(path, name, after) for path in self._paths)
        if kind is Kind.SYSTEM:
            return any(
                re.fullmatch(rf"{re.escape(library)}-?[\d.]*(?:t64)?", name)
                for library in _LIBRARY.findall(self._said)
            )
        if copies := [number for folder, number in self._folders if folder == name]:
            return any(_among(number, after) for number in copies)
        crates = _CRATE_PATH.findall(self._said) if kind is Kind.CRATE else ()
        return name in self._quoted or name.replace("-", "_") in (*crates, *self._quoted)

    def ran(self, difference: Difference) -> bool:
        """It is the linter that failed, for a new rule or just as well for new code."""
        return difference.name in self._linters

    def _name_machine(self, difference: Difference) -> bool:
        name, before, after = difference.name, difference.before, difference.after
        if difference.kind is Kind.CONTAINER:
            return after.rpartition("@")[2] in self._said
        if difference.kind is Kind.RUNNER:
            return before.split()[0] != after.split()[0] and bool(_NEW_SYSTEM.search(self._said))
        errors, least = _TOOLCHAIN_ERRORS.get(name, ("", Step.MAJOR))
        return bool(errors and step(before, after) <= least and re.search(errors, self._said))

    def _ending(self, *suffixes: str) -> list[str]:
        return [file for file in self._files if file.endswith(suffixes)]


def _blamed_files(cause: Cause) -> list[str]:
    """Those that the project's code called. What called the project's code is not at fault."""
    files, libraries = [], set[str]()
    room = MAX_LIBRARIES if cause.site else 1
    for frame in reversed(cause.frames[-MAX_FRAMES:]):
        if _HARNESS.match(frame.file):
            continue
        if frame.in_project:
            # A JVM stack does not tell a library from the project.
            if frame.function and frame.file.endswith(_JVM):
                files.append(frame.file)
            break
        top = frame.file.partition("/")[0]
        if top.removesuffix(".py") not in sys.stdlib_module_names and not _RUNTIME.match(top):
            libraries.add(frame.file.partition("@v")[0] if "@v" in frame.file else top)
        if len(libraries) > room:
            break
        files.append(frame.file)
    return files


def _prefixes(names: list[str], joint: str) -> set[str]:
    starts = (accumulate(name.split(joint)[:4], lambda a, b: a + joint + b) for name in names)
    return {start for each in starts for start in each}


def _among(number: str, versions: str) -> bool:
    said = release(number)
    return len(said) > 1 and any(
        release(each)[: len(said)] == said for each in versions.split(", ")
    )


def _in_module(path: str, module: str, versions: str) -> bool:
    """The module cache writes a capital as `!x`, and adds the version."""
    path = re.sub(r"!(\w)", lambda found: found[1].upper(), path.rpartition("pkg/mod/")[2])
    if "@v" in path:
        name, _, rest = path.partition("@v")
        return name == module and rest.partition("/")[0] in versions.split(", ")
    return path.startswith(module) and bool(re.match(r"$|\.|/(?!v\d)", path[len(module) :]))
