"""Chooses an issue's failing tests: a runner's output first, then a form's field, then prose."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from bot.model import Outcome, Report, Source, TestId
from bot.parsing.issue.document import BodyLine, IssueBody
from bot.parsing.issue.form import Field
from bot.parsing.issue.mentions import Said, read_mentions
from bot.parsing.issue.templates import Filed
from bot.parsing.issue.test_lists import MAX_MENTIONS, merge, stem, with_file_from_trace
from bot.parsing.issue.test_titles import answered_title, called_tests
from bot.parsing.issue.test_words import is_test_file
from bot.parsing.issue.wording import Claim
from bot.parsing.languages import language_of

_NOT_FAILING = (Outcome.PASSED, Outcome.SKIPPED, Outcome.XFAILED)
_MAX_SAID = 10 * MAX_MENTIONS  # pasted output names every test that ran


def failing_tests(
    title: str, document: IssueBody, log: Report, filed: Filed, *, links_a_log: bool
) -> tuple[TestId, ...]:
    """A linked log says better what failed than a name that may be anything's."""
    heading = BodyLine(title)
    lines = (heading, *(line for line in document.lines if line.field is not Field.ENVIRONMENT))
    passed = {test for test, outcome in log.results.items() if outcome in _NOT_FAILING}
    said = [
        each
        for each in islice(read_mentions(lines), _MAX_SAID)
        if each.verdict or each.claim is not Claim.PASSES
        if not (each.line.output and each.test in passed)
    ]
    others = [s.test for s in said if not (s.doubtful or s.line.output) or s.command]
    tests = list(log.tests)

    def add(source: Source, found: Iterable[TestId]) -> None:
        """A worse source may narrow a better one down, but never respells it."""
        known = tests[:MAX_MENTIONS]
        new = (t for t in islice(found, MAX_MENTIONS) if not _restates(t, known, others, log))
        tests.extend(replace(test, source=source) for test in new)

    add(Source.OUTPUT, (s.test for s in said if s.verdict and s.test.name and not s.doubtful))
    add(Source.FIELD, filed.tests or _answers(document, said, has_names=_has_names(tests)))
    if not (filed.tests or filed.jobs):
        written = [s for s in said if not s.line.output and not s.doubtful and not s.command]
        if _has_names(tests):
            add(Source.PROSE, _also_failing(written, tests[:MAX_MENTIONS]))
        for proposed in _proposals(heading, document, said, log, links_a_log):
            if not _has_names(tests):
                add(Source.PROSE, [test for test in proposed if _fits(test, tests, log)])
    return merge([with_file_from_trace(test, log.causes) for test in tests], others[:MAX_MENTIONS])


def tests_in(text: str) -> tuple[TestId, ...]:
    """The tests in a text that is known to be about tests."""
    said = islice(read_mentions([BodyLine(text)]), MAX_MENTIONS)
    found = [each.test for each in said if not each.doubtful or each.alone]
    bare = answered_title(text) if text.strip("`").isidentifier() else None
    return merge(found or list(filter(None, [bare])))


def _has_names(tests: list[TestId]) -> bool:
    return any(test.name and "*" not in test.name for test in tests)


def _answers(document: IssueBody, said: list[Said], *, has_names: bool) -> Iterator[TestId]:
    """The answer to "which test?". A trace that was pasted there is no list of names."""
    for s in (each for each in said if each.line.field is Field.TESTS):
        is_node = bool(s.test.file and s.test.name)
        # A command that runs a whole file or folder says where to look, not what failed.
        if s.command and has_names and not s.test.name:
            continue
        if s.alone or s.command or is_node or not (s.doubtful or s.line.output):
            yield s.test
    answer = [
        x for x in document.lines if x.field is Field.TESTS and "summary" not in x.heading.lower()
    ]
    pasted = [answered_title(line.text) for line in answer if line.output]
    yield from filter(None, pasted if all(pasted) else ())
    yield from filter(None, (answered_title(line.text) for line in answer if not line.output))


def _also_failing(written: list[Said], known: list[TestId]) -> Iterator[TestId]:
    """Beside a better source: a whole name that is said to fail, or one listed with a known test."""
    names = {test.name for test in known}
    beside = {s.line for s in written if s.test.name in names}
    for s in (each for each in written if each.test.name and "*" not in each.test.name):
        is_whole = s.test.file or s.test.scope
        if (s.claim is Claim.FAILS and (is_whole or s.line in beside)) or (is_whole and s.alone):
            yield s.test


def _proposals(
    title: BodyLine, document: IssueBody, said: list[Said], log: Report, links_a_log: bool
) -> Iterator[Iterable[TestId]]:
    """What prose offers, from the surest kind down. The first that names a test is taken."""
    sure = [s for s in said if not s.doubtful and "*" not in (s.test.name or s.test.file or "")]
    put_forward = [s for s in said if s.line is title or s.claim is Claim.FAILS or s.alone]
    stated = [s for s in put_forward if not s.line.output or (s.alone and s.claim is Claim.FAILS)]
    named = [s for s in sure if s.test.name]
    is_stated = set(stated).__contains__
    yield (
        s.test for s in named if is_stated(s) or (s.test.file and not (s.line.output or s.command))
    )
    yield _traced(log)
    yield (s.test for s in named if s.command)
    # People paste from the line where a test starts, and stop before its verdict.
    yield _only_one([s.test for s in named if s.line.output])
    yield (s.test for s in stated if s.doubtful and s.test.name and s.line is title)
    texts = (title.text, *(line.text for line in document.prose()))
    yield (test for text in texts for test in called_tests(text, any_subject=not links_a_log))
    yield _only_one([s.test for s in named if not s.line.output])
    yield _only_one([s.test for s in stated if s.test.name and s.claim is Claim.FAILS])
    files = [s for s in said if s.test.file and not s.test.name and "*" not in s.test.file]
    titled = [s.test for s in files if s.line is title and "." in s.test.id]
    yield titled or (s.test for s in files if not s.doubtful and (is_stated(s) or s.command))


def _traced(log: Report) -> list[TestId]:
    """The test that the root cause's trace starts in."""
    frames = log.causes[0].frames if log.causes else ()
    first = next((frame for frame in frames if frame.in_project and is_test_file(frame.file)), None)
    found = (language_of(x.file).test_in_frame(x) for x in frames if first and x.file == first.file)
    is_python = first and first.file.endswith(".py")
    return list(filter(None, found))[:1] if is_python else list(filter(None, islice(found, 1)))


def _only_one(tests: list[TestId]) -> list[TestId]:
    return tests if len({test.name for test in tests}) == 1 else []


def _fits(test: TestId, known: list[TestId], log: Report) -> bool:
    """Whether a proposal lies within what a better source named, and in the trace's language."""
    traced = {language_of(frame.file).name for cause in log.causes[:1] for frame in cause.frames}
    if test.runner == "go" and traced - {""} and "go" not in traced:
        return False  # elsewhere `TestCart` is a class
    is_inside = any(each.covers(test) for each in known[:MAX_MENTIONS])
    return not known or bool(test.name and (is_inside or not test.file))


def _restates(test: TestId, known: list[TestId], others: list[TestId], log: Report) -> bool:
    """Whether it is a known test again, cut short, or the class, file or folder around one."""
    if any(k.name and "*" not in k.name and k.overlaps(test) for k in known):
        return True
    name = (test.name or "").rstrip("*")
    if not name or test.file:
        return False
    if any(
        name in (k.scope or "")
        or name in (k.name or "").rstrip("*")[:-1]
        or (k.name or "").endswith(name)
        and k.name != name
        for k in known
    ):
        return True
    frames = [frame for cause in log.causes[:1] for frame in cause.frames]
    if test.scope or any(
        name in (x.function, f"{stem(TestId('', x.file))}")
        and not x.file.endswith(".py")
        or name == x.function
        for x in frames
    ):
        return False
    around = {part.removesuffix(".py") for frame in frames for part in frame.file.split("/")}
    files = (*known, *others[:MAX_MENTIONS])
    return name in around or any(name in (stem(t), t.scope) and t.name != name for t in files)
