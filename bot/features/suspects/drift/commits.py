"""Which commits change a package, a toolchain or an image, and whether others may."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.features.suspects.changes import Change
from bot.features.suspects.differences import Difference
from bot.features.suspects.drift.versions import allows
from bot.features.suspects.paths import is_dependency, is_documentation
from bot.model import FileChange
from bot.model.environment import Kind

MAX_LINE = 500

_MANIFESTS = {
    Kind.PYTHON: r"[^/]*(?:requirements|constraints|reqs)[^/]*(?:/.*)?\.(?:txt|in|pip|lock)"
    r"|pyproject\.toml|setup\.(?:py|cfg)|(?:uv|poetry|pdm|pixi|pipfile)\.lock|pipfile|tox\.ini"
    r"|(?:uv|pixi|hatch|pylock)\.toml|noxfile\.py|[^/]*(?:env|conda)[^/]*(?:/.*)?\.ya?ml|pip\.conf",
    Kind.NPM: r"package(?:-lock)?\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-[\w-]+\.yaml"
    r"|bun\.lockb?|\.npmrc|\.yarnrc(?:\.yml)?",
    Kind.CRATE: r"cargo\.(?:toml|lock)|\.cargo/config(?:\.toml)?",
    Kind.GO: r"go\.(?:mod|sum|work)",
    Kind.MAVEN: r"pom\.xml|[^/]*\.(?:gradle(?:\.kts)?|sbt|lockfile|versions\.toml)|\.mvn/.*"
    r"|gradle(?:-wrapper)?\.properties|versions\.(?:props|lock)|buildsrc/.*",
    Kind.GEM: r"[^/]*gemfile(?:\.lock)?|[^/]*\.gemspec",
}
_MANIFEST = {kind: re.compile(rf"(?i)(?:^|/)(?:{paths})$") for kind, paths in _MANIFESTS.items()}
# These choose the machine and its toolchains, and with them any package.
_SET_UP = re.compile(
    r"(?i)(?:^|/)(?:[^/]*(?:docker|container)file[^/]*|(?:docker-)?compose[^/]*\.ya?ml"
    r"|action\.ya?ml|\.?buildkite/.*\.ya?ml|\.(?:\w+-versions?|nvmrc|gitmodules|sdkmanrc)"
    r"|rust-toolchain(?:\.toml)?|\.?mise\.toml|docker-bake\.\w+|flake\.(?:nix|lock))$"
)
# The job may not use these at all: another workflow counts only if the job's own calls it.
_ASIDE = re.compile(r"\.github/workflows/|(?:.*[/_-])?(?:docs?|examples?|benchmarks?|fixtures)\b")
_SCRIPT = re.compile(
    r"(?i)\.(?:sh|bash|ps1|bat|cmd|mk)$|(?:^|/)(?:justfile|taskfile[^/]*)$"
    r"|(?:^|/)(?:\.?ci|\.github|\.buildkite|docker|scripts?)/"
)
_INSTALLS = re.compile(
    r"(?i)\b(?:pip3?|uv|conda|mamba|npm|yarn|pnpm|cargo|rustup|docker|apt|go get|curl|wget)\b"
    r"|install|version|setup-|image:|container:|runs-on|requirements|constraint|index.url"
)
_PIN_FILES = (".txt", ".in", ".list", ".lock", ".env")
_EDIT = re.compile(r"(?m)^[+-].*")
_REQUIREMENT = re.compile(r"""(?m)^[+-][ "'-]*+([\w.@/-]++)(?: *+[<>=~!]=? *+\d|["',]*+$)""")
_HUNK = re.compile(r"(?m)^@@.*\n?")
_COMMENT = re.compile(r"\s*(?:#(?!!)|//|<!--.*-->\s*$|$)")
_LINT_SETTINGS = re.compile(r"\[+tool\.(?:ruff|mypy|black|isort|coverage|pytest|pyright|pylint)\b")
_TAG = re.compile(r"<[a-z/][^>]*>|^>(?=[^<]*</)")
_NEXT_REQUIREMENT = re.compile(r""";|["'], *["'][a-z]|(?:^|(?<=\d))["']?,? +["']?(?!v\d)[a-z]""")
_BOUND = re.compile(r"(?:([<>!~]=|~>|[<>^~]) *|(?<![\w.]))v?(\d+(?:\.\d+)*)")
_ONLY_VERSION = re.compile(r"""\s*["<]?version\b""")
_ENTRY = re.compile(r"""name = |<artifactId>|: \{$|:$""")  # starts a lock file's or POM's entry
_DECLARED = ("Python", "Node")  # a manifest lists the versions that it supports, and picks none
_SPELLINGS = {
    "rustc": "rust|toolchain|channel",
    "Node": "node|nvmrc",
    "Go": "go|golang",
    "Java": "java|jdk",
}


@dataclass(frozen=True, slots=True)
class _Edit:
    added: bool
    text: str
    entry: str  # for a line with only a version: the line above that says whose, if in the hunk


@dataclass(frozen=True, slots=True)
class _File:
    sha: str
    path: str
    edits: tuple[_Edit, ...]
    kinds: frozenset[Kind]  # of which it may change anything
    pins: bool  # the job may take versions from it


class Range:
    """The commits between the two runs."""

    def __init__(self, changes: Sequence[Change], pipeline: str) -> None:
        self._whole = all(change.whole for change in changes)
        files = [
            (change.candidate.sha, file)
            for change in changes
            for file in change.files
            if not is_documentation(file.path)
        ]
        self._files = [found for sha, file in files if (found := _read(sha, file, pipeline))]
        # Any file may hold a pin that a script reads.
        self._text = "\n".join(
            line for _, file in files for line in _EDIT.findall(file.patch or "")
        )

    def changing(self, difference: Difference) -> tuple[tuple[str, ...], bool]:
        """The commits that change it, and whether it is sure that no other does."""
        name = _name_pattern(difference)
        near = [file for file in self._files if difference.kind in file.kinds]
        own = [file.sha for file in near if file.pins and _changes(file, difference, name)]
        commits = tuple(dict.fromkeys(own))
        versions = (*difference.before.split(", "), *difference.after.split(", "))
        spelled = not commits and any(_holds(self._text, version) for version in versions)
        spelled |= not commits and _stands_alone(self._text, name)
        return commits, self._whole and not spelled and all(file.sha in commits for file in near)


def _stands_alone(edits: str, name: re.Pattern[str]) -> bool:
    """As in a list of requirements, whatever its file is called."""
    return any(name.fullmatch(each) for each in _REQUIREMENT.findall(edits))


def _read(sha: str, file: FileChange, pipeline: str) -> _File | None:
    """None if it has no bearing on what is installed."""
    patch, paths = file.patch or "", (file.path, file.previous_path or file.path)
    unseen = not patch or len(_EDIT.findall(patch)) < file.additions + file.deletions
    kinds = {kind for kind in _MANIFEST if any(map(_MANIFEST[kind].search, paths))}
    if pipeline in paths or any(map(_SET_UP.search, paths)) or "Subproject commit" in patch:
        kinds = set(Kind)
    elif kinds:
        kinds.add(Kind.TOOLCHAIN)
    elif (_SCRIPT.search(file.path) or is_dependency(file.path)) and (
        unseen or file.path.endswith(_PIN_FILES) or _INSTALLS.search(patch)
    ):
        kinds = set(Kind)
    else:
        return None
    edits = tuple(edit for hunk in _HUNK.split(patch) for edit in _edits(hunk.split("\n")))
    pins = file.path == pipeline or not _ASIDE.match(file.path)
    return _File(sha, file.path, edits, frozenset(kinds), pins) if edits or unseen else None


def _edits(hunk: list[str]) -> Iterator[_Edit]:
    entry, harmless = "", False
    for line in hunk:
        text = line[1:MAX_LINE]
        if text.startswith("["):
            harmless = bool(_LINT_SETTINGS.match(text))
        if line.startswith(("+", "-")) and not (harmless or _COMMENT.match(text)):
            text = text.partition(" #")[0]
            yield _Edit(line[0] == "+", text, entry if _ONLY_VERSION.match(text) else "")
        if _ENTRY.search(text):
            entry = text


def _name_pattern(difference: Difference) -> re.Pattern[str]:
    name = difference.name.rpartition(":")[2]
    if difference.kind is Kind.RUNNER:
        name = difference.after.partition("-")[0]
    spelled = _SPELLINGS.get(name) or "[-_.]".join(map(re.escape, re.split(r"[-_.]", name)))
    # With `NUMPY_VERSION` and `python-version`, but not `numpy-stubs` or `@types/node`.
    start = r"(?:(?<![\w@/.-])|(?<=node_modules/)|(?<=^  /))"
    if difference.kind in (Kind.CONTAINER, Kind.TOOLCHAIN):
        start = r"(?:(?<![\w.-])|(?<=^\.))"
    return re.compile(rf"(?i){start}(?:{spelled})(?:[-_.]?version)?(?![\w/]|[.-][a-z])")


def _changes(file: _File, difference: Difference, name: re.Pattern[str]) -> bool:
    """It drops a requirement that kept the new version out, or adds one that keeps the old out."""
    if difference.name in _DECLARED and Kind.RUNNER not in file.kinds:
        return False
    old, new = difference.before.split(", ")[-1], difference.after.split(", ")[-1]
    whole_file = name.search(file.path.rpartition("/")[2])  # such as `.python-version`
    bounds: dict[bool, set[tuple[str, str]]] = {True: set(), False: set()}
    nameless: dict[bool, list[str]] = {True: [], False: []}
    for edit in file.edits:
        if found := name.search(edit.text):
            bounds[edit.added] |= _bounds(edit.text[found.end() :])
        elif whole_file or name.search(edit.entry):
            bounds[edit.added] |= _bounds(edit.text.strip())
        elif not edit.entry and _may_be_its_version(edit.text, difference.name):
            nameless[edit.added].append(edit.text)
    return (
        any(allows(*b, old) and not allows(*b, new) for b in bounds[False] - bounds[True])
        or any(allows(*b, new) and not allows(*b, old) for b in bounds[True] - bounds[False])
        or (_holds("\n".join(nameless[False]), old) and _holds("\n".join(nameless[True]), new))
        or any(edit.added and _pins_build(edit.text, new) for edit in file.edits)
    )


def _bounds(text: str) -> set[tuple[str, str]]:
    """Those of the first requirement in the text, which may go on with others."""
    return set(_BOUND.findall(_NEXT_REQUIREMENT.split(_TAG.sub(" ", text))[0]))


def _may_be_its_version(line: str, name: str) -> bool:
    """A version whose name is out of the hunk, or a variable such as `jackson.version`."""
    words = set(re.findall(r"[a-z]{3,}", name.rpartition(":")[2].lower()))
    variable = re.match(r"(?i)\W*(?:(?:val|def|ARG|ENV|export) )?([\w.-]*?)[._-]?version", line)
    return bool(variable and (not variable[1] or variable[1].lower() in words))


def _pins_build(line: str, version: str) -> bool:
    """A digest, or a Go module's commit, is no one else's."""
    found = re.search(r"[@-]([0-9a-f]{12})$", version)
    return bool(found and found[1] in line)


def _holds(text: str, version: str) -> bool:
    version = version.rpartition("@")[2]
    end = "" if re.fullmatch(r"[0-9a-f]{12}", version) else r"(?!\.?\d)"
    return version in text and bool(re.search(rf"(?<![\d.]){re.escape(version)}{end}", text))
