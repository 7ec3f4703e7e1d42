"""Tells where a file in a trace comes from, and removes the prefix that varies by machine."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from bot.model import TestId

_MAX_PATH = 500
_INSTALLED = re.compile(r"(?:^|.*/)(?:(?:site|dist)-packages|[^/]+\.egg)/")
_PYTHON_LIBRARY = re.compile(
    r"(?:^|.*/)(?:lib(?:64)?/(?:python|pypy)\d[\d.]*t?|Python/?\d[\d.]*(?:/x\d\d)?/[Ll]ib)/"
)
_DEPENDENCY = re.compile(
    r".*/(?:node_modules|pkg/mod|\.cargo/(?:registry/src|git/checkouts)/[^/]+|rustc/[0-9a-f]+"
    r"|(?:local|lib|toolcache|libexec)/go[\d.-]*(?:/[\d.]+/\w+)?/src|rustlib/src/rust|gems)/"
)
_JVM_LIBRARIES = (
    "java|javax|jakarta|jdk|sun|com/sun|kotlinx?|scala|groovy|junit|worker|reactor|net/bytebuddy"
    "|com/google/(?:common|gson|protobuf)|com/fasterxml|io/netty|org/(?:junit|opentest4j|testng"
    "|gradle|assertj|hamcrest|mockito|awaitility|spockframework|codehaus|springframework|slf4j"
    "|apache/maven/surefire)"
)
_FOREIGN = re.compile(
    r"^(?:<|node:|internal/.*\.js$|/usr/(?:include|lib|local/(?:include|lib|cuda))|/lib|/tmp/tmp)"
    r"|(?:^|/)(?:_?vendor(?:ed)?|third[_-]?party|_deps|node_modules|\.cache|\.?venv|torchinductor_\w+)/"
    r"|/bin/[^/.]+$|/(?:sysdeps|csu|libsanitizer|compiler-rt|googletest)/|\.so[.\d]*$"
    r"|^(?:runtime|testing|reflect)/[\w/]+\.(?:go|s)$|^_testmain\.go$|^library/(?:std|core|alloc)/"
    rf"|^(?:{_JVM_LIBRARIES})/.*\.(?:java|kt|scala|groovy)$"
)
_CHECKOUT = re.compile(
    r"(?:.*?/(?:runner[\w-]*/work|_work|__w|a)/(?P<repository>[^/]+)/(?P=repository)"  # Actions
    r"|.*?/buildkite[^/]*/builds/[^/]+/[^/]+/[^/]+"
    r"|.*?/go/src/[^/]+\.[a-z]+/[^/]+/[^/]+"
    r"|.*?/[^/]+\.runfiles/[^/]+"  # Bazel
    r"|/(?:(?P<named>\w+)[-_])?workspace|/github/workspace|/var/lib/jenkins/workspace"
    r"|/(?:usr/src/)?app|/workdir|/code|/repo)/"
)
_ABSOLUTE = re.compile(r"(?:[A-Za-z]:)?/")
_UPWARDS = re.compile(r"(?:\.\.?/)+")
_HOME = re.compile(r"(?:[A-Za-z]:)?/(?:(?:home|Users)/[^/]+/|root/|tmp/|opt/|srv/)?")
_NOT_FROM_THE_FOLDER = (".go", ".java", ".kt", ".scala", ".groovy")
_TOP_FOLDERS = ("tests", "test", "src", "benchmarks", "examples", "scripts", "tools")


class Origin(Enum):
    CHECKOUT = auto()
    INSTALLED = auto()  # a Python package, which may be the project's own
    FOREIGN = auto()


@dataclass(frozen=True, slots=True)
class SourcePath:
    origin: Origin
    path: str
    repository: str | None = None  # the name of the checkout's folder, when the prefix shows it
    exact: bool = True  # False while the path still has a prefix that no pattern knows


@lru_cache(maxsize=8192)
def locate(file: str) -> SourcePath:
    path = file[-_MAX_PATH:].replace("\\", "/").removeprefix("file://")
    if upwards := _UPWARDS.match(path):
        path = ("/" if ".." in upwards[0] else "") + path[upwards.end() :]
    checkout = _CHECKOUT.match(path)
    repository = checkout and (checkout["repository"] or checkout["named"])
    if prefix := _INSTALLED.match(path):
        inside = path[prefix.end() :]
        origin = Origin.FOREIGN if _FOREIGN.search(inside) else Origin.INSTALLED
        return SourcePath(origin, inside, repository)
    if prefix := _PYTHON_LIBRARY.match(path) or _DEPENDENCY.match(
        f"/{path}"[path.startswith("/") :]
    ):
        return SourcePath(Origin.FOREIGN, prefix.string[prefix.end() :])
    if checkout:
        path = path[checkout.end() :]
    origin = Origin.FOREIGN if _FOREIGN.search(path) else Origin.CHECKOUT
    return SourcePath(origin, path, repository, exact=not _ABSOLUTE.match(path))


@lru_cache(maxsize=8192)
def shorten(file: str, packages: frozenset[str] = frozenset()) -> str:
    """The path inside the repository or package, as well as it can be told."""
    place = locate(file)
    if place.origin is not Origin.CHECKOUT:
        return place.path
    home = _HOME.match(place.path)
    parts = place.path[home.end() if home else 0 :].split("/")
    folders = parts[:-1]
    if place.exact:
        # `/workspace/shop/shop/x.py`: the first folder is the clone, not the package.
        cloned = len(folders) > 1 and (folders[0] == folders[1] and file.startswith("/"))
        return "/".join(parts[1:] if cloned else parts)
    starts = [i for i, folder in enumerate(folders) if folder in packages]
    starts = starts or [i for i in range(1, len(folders)) if _is_clone_of(*folders[i - 1 : i + 1])]
    if starts and parts[starts[-1] + 1] not in _TOP_FOLDERS:
        return "/".join(parts[starts[-1] :])
    tops = [i for i, folder in enumerate(folders) if folder in _TOP_FOLDERS]
    return "/".join(parts[tops[-1] if tops else 0 :])


def in_repository(file: str, folder: str) -> str:
    """The path of a file that was printed in `folder`; empty when the log does not tell.

    It stays absolute when the folder is in a checkout that no pattern knows.
    """
    place, printed = locate(file), file.replace("\\", "/").removeprefix("file://")
    if place.origin is not Origin.CHECKOUT or printed.startswith("../"):
        return ""
    if _ABSOLUTE.match(printed):
        return shorten(file) if _CHECKOUT.match(printed) else ""
    # Go prints only a file's name, and the JVM its package: neither starts from the folder.
    if not folder or printed.endswith(_NOT_FROM_THE_FOLDER):
        return ""
    root = locate(folder.rstrip("/\\") + "/")
    if root.origin is not Origin.CHECKOUT:
        return ""
    parts, own = [part for part in root.path.split("/") if part], place.path.split("/")
    # `pytest services/api` names that folder as its root, and prints paths from above it.
    shared = next((n for n in range(len(parts), 0, -1) if parts[-n:] == own[:n]), 0)
    if shared == 1 and len(parts) > 1:
        shared = 0  # `services/api/api/`: a package is named after its folder
    return ("" if root.exact else "/") + "/".join((*parts, *own[shared:]))


def likeliest_files(
    paths: Sequence[str], file: str, guess: str, tests: Sequence[TestId]
) -> list[str]:
    """Of the repository's paths that end in `file`. `guess` is what `in_repository` gave."""
    if file.endswith(".rs") and not guess:
        guess = file  # Cargo prints paths from the root of its workspace
    if file.endswith(".go"):
        guess = next((f"{t.scope}/{file.rpartition('/')[2]}" for t in tests if t.scope), guess)
    fitting = [path for path in paths if f"/{guess}".endswith(f"/{path}")]
    return [max(fitting, key=len)] if fitting else list(paths)


def _is_clone_of(folder: str, package: str) -> bool:
    """A clone is named after its package: `shop`, `my-shop`, `Shop-main`."""
    return f"_{package}_".lower() in f"_{folder}_".lower().replace("-", "_")
