"""What is kept of a report in order to match it against others."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any
from unicodedata import normalize

from bot.history.model.messages import wording_of
from bot.history.model.signature import (
    SIGNATURE_VERSION,
    digest,
    error_type,
    folder_of,
    is_cut_off,
    masked_message,
    short_path,
    signature,
    step_of,
    with_values,
)
from bot.model import (
    ActionsLink,
    AnalyticsLink,
    BuildkiteLink,
    Cause,
    Link,
    Report,
    Statement,
    TestId,
)
from bot.parsing.assertions import is_assertion, statements_of, threshold_of

# Raise it when the readers find other things in the same text: stored issues and the logs that
# they rest on are then read again.
READERS_VERSION = 1
FINGERPRINT_VERSION = SIGNATURE_VERSION + READERS_VERSION  # so that it rises with either

CLOSERS = "'\"`\u2019”)]}>. "  # what a selection that stops short loses of a message

# These keep a fingerprint to a few kilobytes, and its keys within one query.
MAX_ERRORS = 10
MAX_TESTS = 60
MAX_LINKS = 20
_CASES_PER_TEST = 8

# Fewer words than this, such as "not found", end too many messages to identify one.
_GIST_WORDS = 4
_JOB_WORDS = 3
# Of two words or more before its ending, unlike "UnitTests".
_CLASS = re.compile(r"\b(?:[A-Z][a-z\d]+){2,12}(?:Tests?|TestCase|IT|Spec|Suite)\b")
_WORD = re.compile(r"[^\W\d]{2,}")


@dataclass(frozen=True, slots=True)
class Error:
    """A cause, reduced to what matching reads."""

    signature: str
    type: str
    text: str  # masked
    file: str = ""  # the crash site; empty when the report shows none
    function: str = ""
    line: int | None = None  # read only where the trace names no function
    generic: bool = False
    wrapper: bool = False
    assertion: bool = False
    cut_off: bool = False
    named_only: bool = False  # the reporter gave its class, and nothing that it printed
    path: str = ""  # of the crash site in the repository, as in `Cause`
    folder: str = ""  # that the tests ran in
    ambiguous: bool = False
    statements: tuple[Statement, ...] = ()  # of an assertion: its own, then the test's call
    threshold: str = ""
    wording: str = ""  # of an assertion's own message
    step: str = ""  # a digest of its command, for a line that no format read
    output: str = ""  # and one of the lines around it
    tests: tuple[int, ...] = ()  # positions in the fingerprint's tests

    @property
    def distinctive(self) -> bool:
        return not (self.generic or self.wrapper)

    @property
    def gist(self) -> str:
        """The end of the message, which survives a caller that puts its own words in front."""
        parts = (text := self.text.rstrip(CLOSERS)).split(": ")
        for start in reversed(range(len(parts))):
            tail = ": ".join(parts[start:])
            if len(_WORD.findall(tail)) >= _GIST_WORDS:
                return tail
        return f"{self.type}: {text}"

    @property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self.text.lower()))


@dataclass(frozen=True, slots=True)
class Fingerprint:
    errors: tuple[Error, ...] = ()
    tests: tuple[TestId, ...] = ()
    jobs: tuple[str, ...] = ()  # one key for each linked run of a job
    pages: tuple[str, ...] = ()  # one key for each linked analytics page of a test
    job_names: tuple[str, ...] = ()  # one key for each
    classes: tuple[str, ...] = ()  # one key for each class of tests in the title
    text_digest: str = ""  # as in `Report`
    filed_at: int | None = None  # in seconds; not known offline
    called_similar: tuple[int, ...] = ()  # the issues that its people name; never a duplicate
    # Not compared: its duplicates are flaky too.
    flaky: bool = False
    flaky_rate: float | None = None
    version: int = FINGERPRINT_VERSION

    @property
    def signatures(self) -> tuple[str, ...]:
        """The root cause's first."""
        return tuple(dict.fromkeys(error.signature for error in self.errors))

    def keys(self) -> frozenset[str]:
        """Index keys, 18 characters each. Two fingerprints that match have one in common."""
        errors = (f"e:{digest(error.gist)}" for error in self.errors if error.distinctive)
        steps = (
            f"s:{digest(e.step, e.text.rstrip(CLOSERS))}"
            for e in self.errors
            if e.step and not e.wrapper
        )
        checks = (error for error in self.errors if error.assertion and error.file)
        sites = (f"a:{digest(error.file.rpartition('/')[2], error.gist)}" for error in checks)
        names = (f"t:{digest(test.name)}" for test in self.tests if test.name)
        files = (f"f:{digest(file_name(test))}" for test in self.tests if file_name(test))
        copies = [f"c:{self.text_digest.partition('/')[0]}"] * bool(self.text_digest)
        by_people = (*copies, *map(naming_key, self.called_similar))
        places = (*steps, *sites)
        return frozenset(
            (
                *errors,
                *places,
                *names,
                *files,
                *self.jobs,
                *self.pages,
                *self.job_names,
                *self.classes,
                *by_people,
            )
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "version": self.version,
            "errors": [_dump_error(error) for error in self.errors],
            "tests": [[test.file, test.name, test.scope, test.case] for test in self.tests],
            "jobs": list(self.jobs),
            "pages": list(self.pages),
            "job_names": list(self.job_names),
            "classes": list(self.classes),
            "text_digest": self.text_digest,
            "filed_at": self.filed_at,
            "called_similar": list(self.called_similar),
            "flaky": self.flaky,
            "flaky_rate": self.flaky_rate,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Fingerprint":
        """An older version's lacks facts until its issue is read again. Others match nothing."""
        if not 1 <= data.get("version", 0) <= FINGERPRINT_VERSION:
            return cls(version=data.get("version", 0))
        return cls(
            errors=tuple(map(_load_error, data["errors"])),
            tests=tuple(TestId("", *parts) for parts in data["tests"]),
            jobs=tuple(data["jobs"]),
            pages=tuple(data["pages"]),
            job_names=tuple(data["job_names"]),
            classes=tuple(data.get("classes", ())),
            text_digest=data.get("text_digest", ""),
            filed_at=data.get("filed_at"),
            called_similar=tuple(data.get("called_similar", ())),
            flaky=data.get("flaky", False),
            flaky_rate=data.get("flaky_rate"),
            version=data["version"],
        )


def with_additions(text_digest: str, *added: object) -> str:
    """The digest of a text, and after a slash that of what was learnt elsewhere."""
    text, _, earlier = text_digest.partition("/")
    return text and f"{text}/{digest(earlier, ascii(added))}"


def naming_key(number: int) -> str:
    """The index key of the issues that call this one similar."""
    return f"r:{digest(str(number))}"


def _dump_error(error: Error) -> dict[str, Any]:
    """Without what is empty, which is most of it."""
    lists = {"tests": list(error.tests), "statements": list(map(asdict, error.statements))}
    said = {name: value for name, value in (asdict(error) | lists).items() if value}
    return {"type": "", "text": ""} | said


def _load_error(data: Mapping[str, Any]) -> Error:
    known = {each.name: data[each.name] for each in fields(Error) if each.name in data}
    known["tests"] = tuple(data.get("tests", ()))
    known["statements"] = tuple(Statement(**each) for each in data.get("statements", ()))
    return Error(**known)


def fingerprint(report: Report) -> Fingerprint:
    tests = _some_tests(report.tests)
    causes = [cause for cause in report.causes if not cause.wrapper] or report.causes
    errors = (error_of(cause, _tests_of(cause, causes, tests)) for cause in causes[:MAX_ERRORS])
    pages = (
        f"p:{digest(link.test_id)}"
        for link in report.links
        if isinstance(link, AnalyticsLink) and link.test_id
    )
    return Fingerprint(
        errors=tuple(dict.fromkeys(errors)),
        tests=tests,
        jobs=tuple(dict.fromkeys(_job_keys(report.links)))[:MAX_LINKS],
        pages=tuple(dict.fromkeys(pages))[:MAX_LINKS],
        job_names=tuple(dict.fromkeys(_job_name_keys(report.jobs)))[:MAX_LINKS],
        classes=tuple(f"c:{digest(name)}" for name in _CLASS.findall(report.title)[:MAX_LINKS]),
        text_digest=report.text_digest,
        called_similar=report.related,
    )


def file_name(test: TestId) -> str:
    """The last part of the test's path; for a whole class or package, of its name."""
    if test.file:
        return test.file.rstrip("/").rsplit("/", 1)[-1]
    return re.split(r"[./:]", test.scope)[-1] if test.scope else ""


def composed(test: TestId) -> TestId:
    """macOS spells "é" with two characters, and most other systems with one."""
    parts = (test.file, test.name, test.scope, test.case)
    file, name, scope, case = (part and normalize("NFC", part) for part in parts)
    return TestId(test.id, file, name, scope, case)


def _some_tests(tests: Iterable[TestId]) -> tuple[TestId, ...]:
    """A test with many failing cases is kept whole, so that it leaves room for the others."""
    cases: dict[tuple[str | None, str | None, str | None], dict[str | None, None]] = {}
    for test in (composed(each.without_suite()) for each in tests):
        cases.setdefault((test.file, test.name, test.scope), {})[test.case] = None
    crowded = sum(map(len, cases.values())) > MAX_TESTS
    kept = (
        TestId("", *function, case)
        for function, its in cases.items()
        for case in ([None] if crowded or len(its) > _CASES_PER_TEST else its)
    )
    return tuple(kept)[:MAX_TESTS]


def _tests_of(cause: Cause, causes: Iterable[Cause], tests: tuple[TestId, ...]) -> tuple[int, ...]:
    """A cause's own tests. Those that no cause claims go to a lone cause, or one with none."""
    others = [other for other in causes if other is not cause]
    if not others:
        return tuple(range(len(tests)))
    if cause.tests:
        return _positions(cause.tests, tests)
    claimed = _positions([test for other in others for test in other.tests], tests)
    return tuple(index for index in range(len(tests)) if index not in claimed)


def _positions(wanted: Iterable[TestId], tests: tuple[TestId, ...]) -> tuple[int, ...]:
    some = _some_tests(wanted)
    return tuple(i for i, test in enumerate(tests) if any(map(test.overlaps, some)))


def error_of(cause: Cause, tests: tuple[int, ...] = ()) -> Error:
    site, assertion = cause.site, is_assertion(cause)
    return Error(
        signature=signature(cause),
        type=error_type(cause),
        text=masked_message(cause),
        file=short_path(site.file, 4) if site else "",
        function=normalize("NFC", site.function or "") if site else "",
        line=site.line if site and not site.function else None,
        generic=cause.generic,
        wrapper=cause.wrapper,
        assertion=assertion,
        named_only=not (cause.message or cause.frames or cause.excerpt),
        cut_off=is_cut_off(cause.message),
        path="/" * cause.path.startswith("/") + short_path(cause.path),
        folder=folder_of(cause),
        ambiguous=cause.ambiguous,
        statements=statements_of(cause) if assertion else (),
        threshold=threshold_of(cause),
        wording=wording_of(cause) if assertion else "",
        step=step_of(cause),
        output=digest(with_values(cause.excerpt)) if cause.step else "",
        tests=tests,
    )


def _job_name_keys(names: Iterable[str]) -> Iterator[str]:
    """A short name, such as "test" or "Unit Tests", stands for most of a project's CI."""
    for name in names:
        if len(words := re.findall(r"[^\W_]+", name.lower())) >= _JOB_WORDS:
            yield f"n:{digest(*words)}"


def _job_keys(links: Iterable[Link]) -> Iterator[str]:
    for link in links:
        if isinstance(link, ActionsLink) and link.job_id:
            yield f"j:{digest(link.repository.lower(), str(link.job_id))}"
        elif isinstance(link, BuildkiteLink):
            yield from (f"j:{digest(uuid)}" for uuid in (link.job_id, link.step_id) if uuid)
