"""Chooses the failing tests among all those that an issue mentions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from bot.model import Outcome, Report, TestId
from bot.parsing.issue.document import BodyLine, IssueBody
from bot.parsing.issue.form import Field
from bot.parsing.issue.test_commands import find_commands
from bot.parsing.issue.test_lists import (
    MAX_MENTIONS,
    merge,
    stem,
    traced_test,
    with_file_from_trace,
)
from bot.parsing.issue.test_names import Mention, find_tests
from bot.parsing.issue.test_titles import failing_subjects, listed_titles
from bot.parsing.issue.wording import Claim, claim_about, claim_of
from bot.parsing.languages import make_test

_NOT_FAILING = (Outcome.PASSED, Outcome.SKIPPED, Outcome.XFAILED)
# A JavaScript test's name is a phrase. A job's name would start with a capital.
_TITLED = re.compile(
    r"(?i:(?:flaky|failing|unstable) test)[:\]]? +"
    r"(?:[\"“']([a-z]+ [^\"”']{1,200})[\"”']|(should [^\"`]{1,200})$)"
)
# Such a name goes on from "it": a command or an error that is quoted in its place does not.
_PHRASE = re.compile(
    r"\b[Tt]est(?: case)? [`\"“](?!(?:fails|times|hangs|crashes|exits) )"
    r"((?:should|can|must|[a-z]{2,30}[^\Wisu]s)(?: [^\s`\"”/=]{1,40}){2,30})[`\"”]"
)
# Rust names a test's thread after the test.
_PANICKED = re.compile(r"thread '(\w+(?:::\w+)*)::(\w+)' (?:\(\d+\) )?panicked")
_TESTS_IN = re.compile(r"(?i)\b(?:tests|everything) (?:in|under) `?$")


class _Place(Enum):
    FIELD = auto()  # the answer to "which test?"
    TITLE = auto()
    PROSE = auto()
    OUTPUT = auto()  # pasted, and no log parser called it a failure


@dataclass(frozen=True, slots=True)
class _Candidate:
    test: TestId
    place: _Place
    claim: Claim = Claim.NOTHING
    doubtful: bool = False
    command: bool = False
    chained: bool = False  # one of several commands, of which most will have passed
    alone: bool = False  # its line holds nothing else, or is a list item about it
    after_tests_in: bool = False  # as in "all tests in a/b"


def failing_tests(
    title: str, document: IssueBody, log: Report, *, links_a_log: bool
) -> tuple[TestId, ...]:
    """A log says better what failed than a name that may be anything's."""
    tests = _by_their_shape(title, document, log)
    listed = islice(listed_titles(document), MAX_MENTIONS)
    titles = [each for each in listed if not any(map(each.covers, tests))]
    if not (tests or titles or links_a_log):
        titles = list(islice(failing_subjects(title, document), MAX_MENTIONS))
    return merge([*tests, *titles], ()) if titles else tests


def _by_their_shape(title: str, document: IssueBody, log: Report) -> tuple[TestId, ...]:
    found = list(islice(_candidates(title, document, log), MAX_MENTIONS))
    passed = {t for t, outcome in log.results.items() if outcome in _NOT_FAILING}
    found = [c for c in found if c.claim is not Claim.PASSES and not _shown_passing(c, passed)]
    # People name a file by its stem, which looks just like a function.
    stems = {stem(test) for test in log.tests} - {test.name for test in log.tests}
    stems |= _folders(log)
    found = [c for c in found if c.test.file or c.test.name not in stems]
    tests = [*log.tests, *(c.test for c in found if _is_stated(c))]
    tests += _from_title(found, tests)
    if not any(test.name for test in tests):
        tests += _from_hints(found, tests)
    if not any(test.name for test in tests):
        tests += _running_in_the_paste(document, tests, passed)
    if not any(test.name for test in tests) and (traced := traced_test(log.causes)):
        tests += [traced] if not tests or any(test.covers(traced) for test in tests) else []
    if any(test.name for test in tests):
        # A command that runs a whole file or folder says where to look, not what failed.
        ran = {c.test for c in found if c.command and not c.test.name} - set(log.tests)
        files = [c.test for c in found if not c.test.name and not c.doubtful and not c.chained]
        tests = [with_file_from_trace(test, log.causes) for test in tests if test not in ran]
        return merge(tests, files)
    if not tests and (panic := _PANICKED.search(title)):
        return (make_test("rust", None, panic[1], panic[2]),)
    if titled := _TITLED.search(title):
        home = tests[0].file if len(tests) == 1 and tests[0].runner == "js" else None
        if home or not tests:
            return (make_test("js", home, None, titled[1] or titled[2]),)
    return merge(tests or list(islice(_called_by_a_phrase(title, document), MAX_MENTIONS)), ())


def _called_by_a_phrase(title: str, document: IssueBody) -> Iterator[TestId]:
    """As in "the test `saves the draft` fails"."""
    for text in (title, *(line.text for line in document.prose())):
        for found in _PHRASE.finditer(text):
            is_command = any(find_commands(found[1])) or " -" in found[1]
            if not is_command and claim_about(text, *found.span()) is Claim.FAILS:
                yield make_test("js", None, None, found[1])


def _running_in_the_paste(
    document: IssueBody, known: list[TestId], passed: set[TestId]
) -> list[TestId]:
    """People paste from the line where a test starts, and stop before its verdict."""
    starts = (
        next(find_tests(x.text), None) for x in document.lines if x.output and ".py::" in x.text
    )
    started = {m.test for m in islice(starts, MAX_MENTIONS) if m and m.start == 0 and m.test.name}
    fits = not known or any(k.covers(test) for k in known for test in started)
    return list(started - passed) if len(started) == 1 and fits else []


def _folders(log: Report) -> set[str]:
    """The folders in the traced paths, such as `test_asyncio`, unless a test has that name too."""
    frames = [frame for cause in log.causes for frame in cause.frames if frame.file.endswith(".py")]
    parts = {part for frame in frames for part in frame.file.split("/")[:-1]}
    return parts - {frame.function or "" for frame in frames} - {t.name or "" for t in log.tests}


def tests_in(text: str) -> tuple[TestId, ...]:
    """The tests in a text that is known to be about tests."""
    found = _in_line(BodyLine(text), _Place.FIELD, Claim.NOTHING)
    return merge([c.test for c in islice(found, MAX_MENTIONS) if not c.doubtful or c.alone], ())


def _candidates(title: str, document: IssueBody, log: Report) -> Iterator[_Candidate]:
    read = {f"FAILED {test.id}" for test in log.tests}
    yield from _in_line(BodyLine(title), _Place.TITLE, Claim.NOTHING)
    lead_in = Claim.NOTHING
    lines = [line for line in document.lines if line.field is not Field.ENVIRONMENT]
    for line in _joined(lines):
        if line.field is Field.TESTS:
            place = _Place.FIELD
        else:
            place = _Place.OUTPUT if line.output else _Place.PROSE
        is_read = line.output and line.text.partition(" - ")[0] in read
        found = [] if is_read else list(_in_line(line, place, lead_in))
        # Pasted output names every test that ran, every frame and every warning.
        yield from (c for c in found if not line.output or _stands_out(c, line))
        if not line.output and not (found and (line.listed or found[0].alone)):
            is_lead_in = line.text.endswith(":") or not (found or line.heading)
            lead_in = claim_of(line.text.rsplit(". ", 1)[-1]) if is_lead_in else Claim.NOTHING
        elif line.output and "warnings summary" in line.text:
            lead_in = Claim.PASSES


def _joined(lines: Iterable[BodyLine]) -> Iterator[BodyLine]:
    """Join a command's continuation lines."""
    pending = ""
    for line in lines:
        if line.text.endswith((" \\", "&&")) and len(pending) < 4_000:
            pending += line.text.removesuffix("\\") + " "
        else:
            yield BodyLine(
                pending + line.text, line.field, line.output, line.fenced, line.heading, line.listed
            )
            pending = ""


def _stands_out(candidate: _Candidate, line: BodyLine) -> bool:
    if candidate.command or (candidate.alone and (line.fenced or line.field is Field.TESTS)):
        return True
    if candidate.test.runner == "bazel":
        return bool(re.search(r"^FAIL: //| (?:FAILED|TIMEOUT|FLAKY)\b", line.text))
    is_node = bool(candidate.test.file and candidate.test.name)
    return is_node and (line.field is Field.TESTS or line.text.startswith(("FAILED", "ERROR ")))


def _in_line(line: BodyLine, place: _Place, lead_in: Claim) -> Iterator[_Candidate]:
    text = line.text
    commands = list(find_commands(text))
    text = _blanked(text, [(command.start, command.end) for command in commands])
    mentions = list(islice(find_tests(text), MAX_MENTIONS))
    words = _blanked(text, [(mention.start, mention.end) for mention in mentions])
    alone = not re.search(r"[^\W\d_]{2}", words.replace(" and ", ""))

    def claim(start: int, end: int) -> Claim:
        own = claim_about(words, start, end)
        return lead_in if own is Claim.NOTHING and (alone or line.listed) else own

    for command in commands:
        said, chained = claim(command.start, command.end), len(commands) > 1
        yield from (_Candidate(t, place, said, False, True, chained) for t in command.tests)
    for mention in mentions:
        doubtful = mention.doubtful or (place is not _Place.FIELD and _is_call(text, mention))
        said = claim(mention.start, mention.end)
        located = bool(_TESTS_IN.search(text, max(0, mention.start - 20), mention.start))
        is_item = alone or (line.listed and text[: mention.start] in ("", "`"))
        yield _Candidate(mention.test, place, said, doubtful, alone=is_item, after_tests_in=located)


def _blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "_" * (end - start)
    return "".join(characters)


def _is_call(text: str, mention: Mention) -> bool:
    """`TestHelper.start(port)` is code under discussion."""
    return text.startswith("(", mention.end) and not text.startswith("()", mention.end)


def _shown_passing(candidate: _Candidate, passed: set[TestId]) -> bool:
    return candidate.place in (_Place.PROSE, _Place.OUTPUT) and (
        candidate.claim is not Claim.FAILS and candidate.test in passed
    )


def _is_stated(c: _Candidate) -> bool:
    """Whether the reporter put it forward as failing, whatever else the issue shows."""
    if c.chained or (c.doubtful and not (c.alone and c.place is _Place.FIELD)):
        return False
    if c.place is _Place.FIELD:
        return True
    if c.command or not (c.test.name and (c.test.file or c.test.scope)):
        return False
    if c.place is _Place.OUTPUT:
        return c.claim is Claim.FAILS
    return bool(c.test.file) or c.claim is Claim.FAILS or c.alone or c.place is _Place.TITLE


def _from_title(found: list[_Candidate], known: list[TestId]) -> list[TestId]:
    """A title often shortens a test's name, or gives its file's name without the ending."""
    titled = [c.test for c in found if c.place is _Place.TITLE and not c.doubtful]
    others = [*known, *(c.test for c in found if not c.test.name)]
    named = [test for test in titled if test.name and not _shortens(test, others)]
    return named if known or named else [test for test in titled if not test.name]


def _shortens(test: TestId, known: Iterable[TestId]) -> bool:
    name = (test.name or "").rstrip("*")
    return not test.file and any(
        name in stem(other)
        or name in (other.scope or "")
        or (name in (other.name or "") and name != other.name)
        for other in known
    )


def _from_hints(found: list[_Candidate], known: list[TestId]) -> list[TestId]:
    """With no test stated, take the strongest kind of mention that there is."""
    sure = [c for c in found if not c.doubtful and not c.chained]
    files = [*known, *(c.test for c in sure if not c.test.name)]
    named = [c for c in sure if c.test.name and (c.test.file or not _shortens(c.test, files))]
    if known:
        fitting = (c for c in named if c.claim is Claim.FAILS or c.alone or c.test.file)
        return [c.test for c in fitting if not c.test.file or any(k.covers(c.test) for k in known)]
    doubtful = [c for c in found if c.doubtful and c.place is _Place.TITLE and not c.test.file]
    kinds = (
        [c for c in named if c.claim is Claim.FAILS or c.alone],
        named,
        [c for c in doubtful if c.test.name],
        [c for c in sure if c.claim is Claim.FAILS or c.command],
        [c for c in doubtful if c.test.scope],
        [c for c in found if c.doubtful and c.test.name and c.claim is Claim.FAILS][:1],
        [c for c in sure if c.place is _Place.PROSE and c.alone],
        [c for c in found if c.place is _Place.FIELD and c.after_tests_in],
    )
    return next(([c.test for c in kind] for kind in kinds if kind), [])
