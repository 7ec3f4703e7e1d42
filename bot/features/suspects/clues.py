"""What a failure offers to compare changes with."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log1p

from bot.features.suspects.failing import FailingFile
from bot.features.suspects.imports import Imports
from bot.features.suspects.paths import holds, stem
from bot.features.suspects.words import count_words, names, pieces, words
from bot.model import Frame, Report, TestId, same_path

MAX_TESTS, MAX_CAUSES, MAX_FRAMES, MAX_MESSAGE = 50, 5, 50, 2_000
SITE_FRAMES = 3  # the innermost, whose files and functions count as words of the report
# Errors that come from what is installed or built, more often than from a line of the project.
OUTSIDE_CATEGORIES = ("import", "install", "compile", "crash", "gpu")

_PATH = re.compile(r"(?<![\w/.-])[\w.-]++(?:/[\w.-]++)++")
# Names of the language or the platform, which say nothing about the project.
_BUILT_IN = re.compile(r"(?:Error|Exception)$|^(?:NoneType|GitHub|x86_64)$")
_ERROR_CLASS = re.compile(r"\b[A-Z][A-Za-z]{0,80}(?:Error|Exception|Warning)\b")


@dataclass(frozen=True, slots=True)
class Clues:
    words: frozenset[str]  # stems of the title, tests, jobs, error and description
    quotable: frozenset[str]  # those that are more than a piece of a name such as KeyError
    error_names: frozenset[str]  # identifiers in the error and the description
    traces: tuple[tuple[Frame, ...], ...]  # innermost first
    mentioned: tuple[str, ...]  # paths in the description
    outside_error: bool
    tests: tuple[TestId, ...]
    files: Mapping[str, FailingFile]  # by path
    imports: Mapping[str, Imports]  # by test file
    test_names: frozenset[str]  # identifiers in the tests and their helpers, defined elsewhere
    test_words: Mapping[str, float]  # the stems of that code; 1 for the most frequent
    hints: Sequence[str]  # paths that the rules give for the job

    def is_own(self, path: str) -> bool:
        return path in self.files or any(holds(path, test) for test in self.tests)

    def is_imported(self, path: str) -> bool:
        return any(path in imports for imports in self.imports.values())


def shows_failure(report: Report) -> bool:
    """A job's name, a paraphrase or "exit code 1" fits too many changes to name any."""
    return bool(report.tests) or any(not cause.wrapper for cause in report.causes)


def gather(report: Report, sources: Mapping[str, str], hints: Sequence[str]) -> Clues:
    causes = report.causes[:MAX_CAUSES]
    tests = tuple({(t.file, t.scope, t.name): t for t in report.tests[:MAX_TESTS]}.values())
    said = [report.title, report.description]
    said += [cause.message[:MAX_MESSAGE] for cause in causes if not cause.wrapper]
    site = [frame for cause in causes for frame in cause.frames[-SITE_FRAMES:]]
    places = [text for frame in site for text in (stem(frame.file), frame.function or "")]
    ids = [test.id for test in report.tests[:MAX_TESTS]]
    # A folder or the test's own name is not something that the error is about.
    named = names(_PATH.sub("", "\n".join(said))) - names("\n".join(ids))
    named |= names("\n".join(test.case or "" for test in report.tests[:MAX_TESTS]))
    traces = tuple(_own_frames(cause.frames) for cause in causes)
    files = {path: _read(path, text, tests, traces) for path, text in sources.items()}
    counts = count_words("\n".join(file.code for file in files.values()))
    most = log1p(max(counts.values(), default=1))
    texts = [*said, *ids, *map(_telling_part, sources), *report.jobs, *places]
    return Clues(
        words(texts),
        words(_ERROR_CLASS.sub(" ", text) for text in texts),
        frozenset(name for name in named if pieces(name) > 1 and not _BUILT_IN.search(name)),
        traces,
        tuple(path.rstrip(".") for path in _PATH.findall(report.description)[:MAX_FRAMES]),
        any(cause.category in OUTSIDE_CATEGORIES for cause in causes),
        tests,
        files,
        {path: Imports(path, text) for path, text in sources.items()},
        frozenset(name for file in files.values() for name in names(file.code) - file.defined),
        {word: log1p(count) / most for word, count in counts.items()},
        hints,
    )


def _read(
    path: str, source: str, tests: Sequence[TestId], traces: Sequence[Sequence[Frame]]
) -> FailingFile:
    frames = [frame for trace in traces for frame in trace if same_path(frame.file, path)]
    return FailingFile(path, source, [t for t in tests if not t.file or holds(path, t)], frames)


def _telling_part(path: str) -> str:
    """Its last folders and its name. The rest is the same for much of a project."""
    return "/".join([*path.split("/")[-3:-1], stem(path)])


def _own_frames(frames: Sequence[Frame]) -> tuple[Frame, ...]:
    own = [frame for frame in frames if frame.in_project] or frames
    return tuple(reversed(own[-MAX_FRAMES:]))
