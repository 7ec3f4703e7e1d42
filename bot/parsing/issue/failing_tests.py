"""Chooses an issue's failing tests: a runner's output first, then a form's field, then prose."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from bot.model import Frame, Outcome, Report, Source, TestId
from bot.parsing.issue.document import BodyLine, IssueBody
from bot.parsing.issue.form import Field
from bot.parsing.issue.mentions import Said, read_mentions
from bot.parsing.issue.templates import Filed
from bot.parsing.issue.test_lists import MAX_MENTIONS, merge, restates, with_its_file
from bot.parsing.issue.test_titles import answered_title, called_tests, listed_tests, sentence_in
from bot.parsing.issue.test_words import is_test_file, read_word
from bot.parsing.issue.typed_errors import TYPED_ERROR
from bot.parsing.issue.wording import Claim, claim_of
from bot.parsing.languages import language_of, shapes
from bot.parsing.languages.python.words import CPYTHON, is_module

_NOT_FAILING = (Outcome.PASSED, Outcome.SKIPPED, Outcome.XFAILED)
_MAX_CAUSES = 10
_MAX_SAID = 10 * MAX_MENTIONS  # pasted output names every test that ran


def failing_tests(
    title: str, document: IssueBody, log: Report, filed: Filed, *, links_a_log: bool
) -> tuple[TestId, ...]:
    """A linked log says better what failed than a name that may be anything's."""
    heading = BodyLine(title)
    lines = (heading, *(line for line in document.lines if line.field is not Field.ENVIRONMENT))
    is_cpython = CPYTHON.search(f"{title}\n{document.visible}")
    passed = {test for test, outcome in log.results.items() if outcome in _NOT_FAILING}
    said = [
        each
        for each in islice(read_mentions(lines), _MAX_SAID)
        if each.verdict or each.claim is not Claim.PASSES
        if not (each.line.output and each.test in passed)
        if not (is_cpython and is_module(each.test))
    ]
    written = [s for s in said if not (s.line.output or s.doubtful or s.command)]
    others = [s.test for s in said if s.command or s.test.name or not s.line.output][:MAX_MENTIONS]
    shown = [s.test for s in said if not (s.test.name or s.doubtful)][:MAX_MENTIONS]
    frames = [frame for cause in log.causes[:_MAX_CAUSES] for frame in cause.frames]
    tests = list(log.tests)

    def add(source: Source, found: Iterable[TestId]) -> None:
        known, around = tests[:MAX_MENTIONS], others + shown
        new = (replace(test, source=source) for test in islice(found, MAX_MENTIONS))
        tests.extend([test for test in new if not restates(test, known, around, frames)])

    read = {test.file for test in log.tests} - {None}
    add(Source.OUTPUT, (s.test for s in said if s.verdict and s.test.file not in read))
    add(Source.FIELD, filed.tests or _answers(document, said, has_names=_has_names(tests)))
    if not (filed.tests or filed.jobs):  # a bot's sentences are the same in every issue
        for proposed in _proposals(heading, document, said, frames, links_a_log):
            if _has_names(tests):
                break
            placed = (with_its_file(test, [], frames) for test in proposed)
            add(Source.PROSE, (test for test in placed if _lies_in(test, tests)))
        add(Source.PROSE, _also_failing(written, tests[:MAX_MENTIONS]))
    tests[:MAX_MENTIONS] = [with_its_file(t, others, frames, shown) for t in tests[:MAX_MENTIONS]]
    return merge(tests)


def tests_in(text: str) -> tuple[TestId, ...]:
    """The tests in a text that is known to be about tests."""
    said = islice(read_mentions([BodyLine(text)]), MAX_MENTIONS)
    found = [each.test for each in said if not each.doubtful or each.alone]
    bare = answered_title(text) if text.strip("`").isidentifier() else None
    return merge([bare] if bare else [with_its_file(test, found, []) for test in found])


def _has_names(tests: list[TestId]) -> bool:
    return any(test.name and "*" not in test.name for test in tests)


def _answers(document: IssueBody, said: list[Said], *, has_names: bool) -> Iterator[TestId]:
    """The answer to "which test?". A trace that was pasted there is no list of names."""
    for s in (each for each in said if each.line.field is Field.TESTS):
        is_node = s.test.file and s.test.name
        # Beside a named test, a command that runs a whole file says only where to look.
        is_answer = s.alone or s.command or is_node or not (s.doubtful or s.line.output)
        if is_answer and not (has_names and s.command and not s.test.name):
            yield s.test
    lines = list(document.answer(Field.TESTS))
    pasted = [answered_title(line.text) for line in lines if line.output]
    typed = [answered_title(line.text) for line in lines if not line.output]
    yield from filter(None, typed + pasted if all(pasted) else typed)


def _proposals(
    title: BodyLine, document: IssueBody, said: list[Said], frames: list[Frame], linked: bool
) -> Iterator[Iterable[TestId]]:
    """What prose offers, from the surest kind down. A class or a glob is no proposal."""
    said = [s for s in said if "*" not in (s.test.name or s.test.file or "*")]
    named = [s for s in said if s.test.name and not s.doubtful]
    written = [s for s in named if not (s.line.output or s.command)]
    yield (s.test for s in written if s.line is title)
    yield [s.test for s in named if s.is_put_forward] or (s.test for s in written if s.test.file)
    # The test that the trace starts in.
    in_tests = [frame for frame in frames if frame.in_project and is_test_file(frame.file)]
    yield filter(None, (language_of(frame.file).test_in_frame(frame) for frame in in_tests[:1]))
    yield (s.test for s in named if s.command)
    # People paste from the line where a test starts, and stop before its verdict.
    pasted = (s for s in named if s.line.output and not TYPED_ERROR.search(s.line.text))
    yield _only_one(s for s in pasted if "test" in s.test.id.lower())
    unsure = [s for s in said if s.test.name and not s.line.output]
    yield (s.test for s in unsure if s.line is title)
    texts = (title.text, *(line.text for line in document.prose()))
    yield (test for text in texts for test in called_tests(text, any_subject=not linked))
    yield filter(None, [sentence_in(title.text, document.lines)])
    yield listed_tests(document.prose())
    yield _only_one(written) or _only_one(s for s in unsure if s.is_put_forward)
    files = [s for s in said if not s.test.name and (s.command or "." in s.test.id)]
    yield (s.test for s in files if s.line is title)
    # A test may be a script of any name: the title has that, and the trace shows its folder.
    traced = (frame.file for frame in frames if frame.file.rpartition("/")[2] in title.text)
    yield [read[0] for read in map(read_word, traced) if read][:1]
    yield (s.test for s in files if not s.doubtful and (s.is_put_forward or s.command))
    files = [s for s in files if shapes.TESTS_FILE.search(s.test.id)]
    yield (s.test for s in files if not s.line.output and claim_of(s.line.text) is Claim.FAILS)
    yield _only_one(s for s in files if s.line.output)


def _also_failing(written: list[Said], known: list[TestId]) -> Iterator[TestId]:
    """Beside a surer name, prose adds only what it lists, or spells out and says to fail."""
    names = {test.name for test in known}
    beside = {(s.line, s.test.runner) for s in written if s.test.name in names}
    for s in (each for each in written if _has_names([each.test])):
        is_whole = s.test.file or s.test.scope or (s.line, s.test.runner) in beside
        if sum((bool(is_whole), s.alone, s.claim is Claim.FAILS)) > 1:
            yield s.test


def _only_one(said: Iterable[Said]) -> list[TestId]:
    tests = [each.test for each in said]
    return tests if len({test.name or test.id.rpartition("/")[2] for test in tests}) == 1 else []


def _lies_in(test: TestId, known: list[TestId]) -> bool:
    """A proposal may narrow down the file or glob that a better source gave, but not leave it."""
    is_inside = any(each.covers(test) for each in known[:MAX_MENTIONS])
    return not known or bool(test.name and (is_inside or not test.file))
