"""Turns a few patterns into a runner's format. See docs/adding-a-format.md."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import islice

from bot.model import Frame, Outcome, TestId
from bot.parsing.findings import MAX_FAILURES, MAX_RESULTS, LoggedError, links
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.patterns import NEVER, Groups, compiled, fits, groups_of
from bot.parsing.formats.text import END_OF_OUTPUT, indent_of
from bot.parsing.formats.totals import counts_of, numbers_in
from bot.parsing.paths import Origin, locate, shorten
from bot.parsing.prefixes import LogLine

_MAX_HEADING = 12  # lines
_MAX_FAILURE = 300  # lines
_MAX_CONTEXT = 2_000  # lines above a test
_MAX_CANDIDATES = 100  # for a name that was cut short
_MAX_MUTED = 20_000  # lines
# What a CI service or a build tool says once the runner has ended.
_OTHER_OUTPUT = (END_OF_OUTPUT, "##[", "The command ", "npm ERR!", "npm error", "make: ***")
_NUMBERED = r"\d+(?:\) | [a-z]).*"  # a heading or the totals
_CUT = "…"
_NO_TEST = TestId("")

_Key = tuple[str | None, str | None, str | None]


@dataclass(frozen=True, slots=True)
class Output:
    """What a runner prints. Patterns match a whole line, without its margin and indentation.

    Those that name a test capture its `name`, `scope`, `case` and `file`. They may capture the
    first line of its error as `message`, and where that was raised as `path` and `line`.
    """

    test: Callable[[Groups], TestId]
    triggers: tuple[str, ...]
    error: Callable[[list[str]], LoggedError | None] = lambda _: None
    landmarks: tuple[Landmark, ...] = ()
    alternates_with: str = ""  # a runner whose failures stand between its own
    margin: str = ""  # what a build tool puts before each line

    failed: tuple[str, ...] = ()  # the heading above an error
    opens: str = NEVER  # the first line of a heading that has several, joined by newlines
    details: tuple[str, ...] = ()  # lines below the heading that say more about the test
    ends: str = NEVER  # the first line after an error
    indented: bool = False  # an error also ends where the heading's indentation returns
    home: str = NEVER  # found in the path of the frame that is in the test's file
    listed: tuple[str, ...] = ()  # a failure with no lines below it
    lists_files: bool = False  # of such a line and the error, only one may give the file

    passed: tuple[str, ...] = ()  # believed only if the totals count just as many
    skipped: tuple[str, ...] = ()
    context: tuple[str, ...] = ()  # the nearest such line above a test fills in its groups
    not_below: str = NEVER  # a heading right below this line is no failure's
    mutes: str = NEVER  # begins a section whose headings are no failures'
    unmutes: str = NEVER

    totals: tuple[str, ...] = ()  # `counts` to read by its words, or `total`, `passed` and so on
    totals_below: str = ".*"
    restates: bool = False  # totals that follow others at once take their place
    epilogue: tuple[str, ...] = ()  # lines that may follow the totals, and add to them

    def format(self) -> type[Format]:
        members = {"triggers": self.triggers, "landmarks": self.landmarks, "output": self}
        return type("Declared", (_Declared,), members)


@dataclass(slots=True)
class _Failure:
    line: int
    start: int  # the heading's indentation
    indent: int  # the same, or less if the error's own has been lost
    heading: list[str]
    groups: Groups | None = None  # once the heading is complete
    lines: list[str] = field(default_factory=list)
    running: TestId | None = None
    may_end: bool = False  # its last line was the runner's own

    def holds(self, text: str) -> bool:
        """Whether the line stands inside the error. Numbers that align right move a heading."""
        return self.groups is not None and indent_of(text) > self.start + 2


def _key(test: TestId) -> _Key:
    """A test's file is often shown in only some of the lines that name it."""
    return test.scope, test.name, test.case


class _Declared(Format):
    output: Output

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._open: _Failure | None = None
        self._failed: set[_Key] = set()
        self._scopes: set[str] = set()  # a class is not listed beside its failed tests
        self._homeless: dict[_Key, TestId] = {}  # the closing list may yet give their files
        self._passes: list[TestId] = []
        self._numbers: dict[str, int] | None = None
        self._context: tuple[int, Groups] = 0, {}
        self._muted_until = 0
        self._has_totals = False
        self._has_quoted_pass = False

    def feed(self, line: LogLine) -> bool:
        output, failure = self.output, self._open
        is_own = failure and failure.running is self.log.running
        if not is_own and self.log.inside_another(output.alternates_with):
            self._open = None  # this is the output of another runner's test
            return False
        text = self._without_margin(line.text)
        words = text.strip()
        if not words:
            if failure and failure.groups is not None:
                self._take(failure, text, line.number)
        elif failure and failure.holds(text) and fits(_NUMBERED, words):
            self._take(failure, text, line.number)  # the error quotes another run
        elif self._read_totals(words) or self._read_result(text, words, line.number):
            self.log.taken = line.number
        elif self._numbers is not None and self._read_epilogue(words):
            pass
        else:
            self._end_command()
            if fits(output.mutes, words) or fits(output.unmutes, words):
                self._close()
                self._muted_until = line.number + _MAX_MUTED * fits(output.mutes, words)
            elif line.number > self._muted_until:
                self._read_failure(text, words, line.number)
            else:
                self.log.taken = line.number
        return self._open is not None or self._numbers is not None

    def finish(self) -> None:
        self._close()
        self._end_command()
        self._record_homeless()
        unsummed = self._passes or (self._failed and not self._has_totals)
        self.found.cut_short |= bool(self.output.totals and unsummed)

    def _without_margin(self, text: str) -> str:
        margin = compiled(self.output.margin).match(text)
        return text[margin.end() :] if margin else text

    def _above(self, count: int) -> list[str]:
        return [self._without_margin(line.text).strip() for line in self.log.before(count)]

    def _follows(self, pattern: str) -> bool:
        return fits(pattern, "".join(self._above(1)))

    def _with_context(self, groups: Groups, number: int) -> Groups:
        if not self.output.context:
            return groups
        last, known = self._context
        above = self._above(min(number - last, _MAX_CONTEXT))
        nearest = (groups_of(self.output.context, words) for words in reversed(above))
        known = next(filter(None, nearest), known if number - last <= _MAX_CONTEXT else {})
        self._context = number, known
        return known | groups

    def _read_failure(self, text: str, words: str, number: int) -> None:
        output, failure = self.output, self._open
        begins = groups_of(output.failed, words) is not None or fits(output.opens, words)
        if failure and failure.groups is None:
            failure.heading.append(words)
            if self._complete(failure, number) or (
                not begins and len(failure.heading) < _MAX_HEADING and words != END_OF_OUTPUT
            ):
                return
        elif failure and not begins and self._goes_on(failure, text, words):
            self._take(failure, text, number)
            return
        self._close()
        if begins and not self._follows(output.not_below):
            self._open = _Failure(number, indent_of(text), indent_of(text), [words])
            self._complete(self._open, number)

    def _complete(self, failure: _Failure, number: int) -> bool:
        groups = groups_of(self.output.failed, "\n".join(failure.heading))
        if groups is None:
            return False
        failure.groups = self._with_context(groups, number)
        failure.running = self.log.running = self.output.test(failure.groups)
        self.log.taken, self.log.explaining = number, False
        return True

    def _goes_on(self, failure: _Failure, text: str, words: str) -> bool:
        if not any(failure.lines) and "message" not in (failure.groups or {}):
            # A paste may have lost its indentation.
            failure.indent = min(failure.indent, indent_of(text) - 1)
        if self.output.indented and indent_of(text) <= failure.indent:
            return False
        return not (words.startswith(_OTHER_OUTPUT) or fits(self.output.ends, words))

    def _take(self, failure: _Failure, text: str, number: int) -> None:
        self.log.taken = number
        if (more := groups_of(self.output.details, text.strip())) is None:
            failure.lines.append(text)
        else:
            failure.groups = more | (failure.groups or {})
        if text:
            failure.may_end = more is not None
        if number - failure.line >= _MAX_FAILURE:
            self._close()

    def _close(self) -> None:
        failure, self._open = self._open, None
        if failure and failure.running and failure.groups is not None:
            self.log.running = None
            test = self._fail(failure.groups, failure.lines, failure.line)
            if test != failure.running:
                self.found.rename(failure.running, test if test.id else None, keep=True)

    def _fail(self, groups: Groups, lines: list[str], number: int) -> TestId:
        output = self.output
        error = output.error([groups["message"], *lines] if "message" in groups else lines)
        if error and "path" in groups and not error.frames:
            error.frames = [Frame(groups["path"], int(groups.get("line", 0)) or None)]
        if "file" not in groups and (home := self._home(error, groups)):
            groups = groups | {"file": home}
        test = self._in_full(output.test(groups))
        if error:
            self.found.error(replace(error, tests=[test] if test.id else [], line=number))
        if test.id and len(self._failed) < MAX_FAILURES:
            self._failed.add(_key(test))
            self._scopes.add(test.scope or "")
            if test.file is None and output.lists_files:
                self._homeless[_key(test)] = test
            else:
                self._homeless.pop(_key(test), None)
                self._record_failure(test)
        return test

    def _in_full(self, test: TestId) -> TestId:
        """A heading may be cut to the terminal's width. The list above has the same order."""
        if not test.id.endswith(_CUT):
            return test
        start, listed = test.id.removesuffix(_CUT), islice(self._homeless.values(), _MAX_CANDIDATES)
        whole = (replace(each, file=test.file) for each in listed if each.id.startswith(start))
        return next(whole, test if test.name else _NO_TEST)

    def _home(self, error: LoggedError | None, groups: Groups) -> str | None:
        frames = [frame for link in (links(error) if error else ()) for frame in link.frames]
        paths = [*(frame.file for frame in frames), groups.get("path", "")]
        homes = [path for path in paths if compiled(self.output.home).search(path)]
        if self.output.home != NEVER:
            homes += (frame.file for frame in frames if frame.function == groups.get("name", ""))
        owner = compiled(r"\W").split(groups.get("scope", ""))[-1]
        homes.sort(key=lambda path: f"/{owner}." not in path)  # its class's, before a base class's
        return next((shorten(x) for x in homes if locate(x).origin is Origin.CHECKOUT), None)

    def _record_failure(self, test: TestId) -> None:
        self.found.result(test, Outcome.FAILED if test.name else Outcome.UNCOLLECTED)

    def _record_homeless(self) -> None:
        for test in self._homeless.values():
            self._record_failure(test)
        self._homeless = {}

    def _read_result(self, text: str, words: str, number: int) -> bool:
        output = self.output
        for patterns, outcome in (
            (output.passed, Outcome.PASSED),
            (output.listed, Outcome.FAILED),
            (output.skipped, Outcome.SKIPPED),
        ):
            if (groups := groups_of(patterns, words)) is None:
                continue
            groups = self._with_context(groups, number)
            if not (test := output.test(groups)).id:
                return False
            self._has_quoted_pass |= outcome is Outcome.PASSED and self._is_quoted(text)
            self._close()
            if outcome is not Outcome.FAILED:
                self._end_command()
            self._result(test, groups, outcome, number)
            return True
        return False

    def _is_quoted(self, text: str) -> bool:
        failure = self._open
        if failure is None or failure.groups is None:
            return False
        return failure.holds(text) if self.output.indented else not failure.may_end

    def _result(self, test: TestId, groups: Groups, outcome: Outcome, number: int) -> None:
        if outcome is Outcome.PASSED:
            if len(self._passes) < MAX_RESULTS:
                self._passes.append(test)
        elif outcome is not Outcome.FAILED:
            self.found.result(test, outcome)
        elif test.file and (homeless := self._homeless.pop(_key(test), None)):
            self.found.rename(homeless, test)
            self._record_failure(test)
        elif not (_key(test) in self._failed or (not test.name and test.scope in self._scopes)):
            self._fail(groups, [], number)

    def _read_totals(self, words: str) -> bool:
        groups = groups_of(self.output.totals, words)
        if groups is None or not self._follows(self.output.totals_below):
            return False
        self._close()
        if not self.output.restates:
            self._end_command()
        self._numbers, self._muted_until = _numbers_of(groups), 0
        return True

    def _read_epilogue(self, words: str) -> bool:
        groups = groups_of(self.output.epilogue, words)
        if groups and self._numbers is not None:
            self._numbers |= _numbers_of(groups)
        return groups is not None

    def _end_command(self) -> None:
        if self._numbers is None:
            return
        counts, failed = counts_of(self._numbers), self._failed
        self._record_homeless()
        passes = [x for x in self._passes if failed.isdisjoint((_key(x), (x.scope, None, None)))]
        # With any other number, some were a test's own output, or a second attempt.
        believed = len(passes) == counts.passed and not self._has_quoted_pass
        for test in passes if believed else ():
            self.found.result(test, Outcome.PASSED)
        self.found.totals(counts, names_passes=believed and bool(self.output.passed))
        self._numbers, self._passes, self._has_totals = None, [], True
        self._has_quoted_pass = False


def _numbers_of(groups: Groups) -> dict[str, int]:
    stated = {kind: int(number) for kind, number in groups.items() if kind != "counts"}
    return (dict(numbers_in(groups["counts"])) if "counts" in groups else {}) | stated


def named(runner: str, joint: str = ".", case: str = "[{}]") -> Callable[[Groups], TestId]:
    """Tests whose id is their scope, name and case. With neither of the first two, their file."""

    def test(groups: Groups) -> TestId:
        scope, name, own = map(groups.get, ("scope", "name", "case"))
        file = shorten(groups["file"]) if "file" in groups else None
        shown = joint.join(filter(None, (scope, name))) + (case.format(own) if own else "")
        return TestId(shown or file or "", file, name, scope, own, runner)

    return test
