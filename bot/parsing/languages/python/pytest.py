"""pytest's outcomes: progress lines, section headings, the short summary and the totals."""

import re
from collections import Counter

from bot.model import TestId
from bot.parsing.findings import MAX_FAILURES, MAX_RESULTS, Certainty, LoggedError
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.languages.python import exceptions
from bot.parsing.languages.python import pytest_lines as grammar
from bot.parsing.languages.python.pytest_session import (
    Phase,
    Section,
    Session,
    SessionRecorder,
    test_of,
)
from bot.parsing.languages.python.pytest_traces import read_reason
from bot.parsing.prefixes import LogLine
from bot.redaction import head

_START = "= test session starts ="
# Long totals leave room for only one mark on each side.
_HEADING = re.compile(r"(?:={2,}|^=(?= \d+ [a-z]+, )) ([^=]{1,200}) =+$")
_SECTION = re.compile(r"[_―]+ (?!_ )(?:ERROR (?:at \w+ of|collecting) )?(\S.*?) [_―]+")
_RETRIED = re.compile(grammar.RETRIED)
_CAPTURED = re.compile(r"-+ Captured \w+(?: \w+)? -+")
_SELECTED = re.compile(
    r"(?:collected (\d{1,9}) items?(?:.* (\d{1,9}) selected)?|\[(\d{1,9}) items?\])"
)
_TEST_FILE = re.compile(r"(?:\S*[/\\])?(?:test_[^\s/\\]*|[^\s/\\]*(?<!utils)_test)\.py")
_PLACE = re.compile(r"(\S+\.py):\d+:(?: in (\S+))?")
# Before version 4, a title that filled the line got no underscores.
_BARE_TITLE = re.compile(r" (?=.{75})(?:Test\w*\.)?test\w*(?:\[.*\])?")
_FIXTURE = re.compile(r"(?i)(?:setup|teardown)(?:_?(?:class|module|method|function))?")
_NO_REASON = re.compile(
    r"(?:FAILED|ERROR|PASSED|SKIPPED|XFAIL|XPASS|Traceback)\b|[=!_#-]{2}|\d+ failed"
)
_LONE_IN_GROUP = re.compile(r"(\w{1,80})\((['\"]?)(.*)\2\) \[single exception in \w+\]")
_PHASES = {
    "FAILURES": Phase.FAILURES,
    "ERRORS": Phase.FAILURES,
    "RERUNS": Phase.RERUNS,
    "PASSES": Phase.PASSES,
    "XPASSES": Phase.PASSES,
    "XFAILURES": Phase.PASSES,
    "short test summary info": Phase.SUMMARY,
    "rerun test summary info": Phase.OTHER,
    "warnings summary": Phase.OTHER,
    "the following tests were retried": Phase.OTHER,
}
_QUOTED = "    "  # pytest indents none of its own lines, but `git log` does a commit's message
_FAILED = ("FAILED", "FAIL", "ERROR", "SUBFAIL", "SUBFAILED")
_MAX_OPEN_SESSIONS = 8  # deeper than tests nest, so the oldest was killed


class Pytest(Format):
    triggers = (
        rf"\.{grammar.SUFFIXES}::",
        r"PASSED|FAILED|SKIPPED|XFAIL|XPASS|RERUN|RETRY|SUBFAIL",
        grammar.RETRIED,
        rf"\.{grammar.SUFFIXES} {grammar.DOTS}$",
        r"^[.FEsxXR,uy-]+ +\[[ \d]+%\]$",
        r"ERROR(?:$| +\[[ \d]+%\]| \S+\.py| \S+ - \w+(?:Error|Exception))",
        r"== (?:test session starts|[A-Z]+|\w+ test summary info|warnings summary|slowest .*) ==",
        r"== the following tests were retried ==",
        r"^\s*_+ \S.* _+$",
        r"^ (?:Test\w*\.)?test\w*(?:\[.*\])?$",
        r"― \S.* ―",  # pytest-sugar
        r"- Captured \w+",
        r"collected \d+ item|workers? \[\d+ item",
        r"\d (?:subtests |pytest-)?[a-z]+(?:, )? in \d+\.\d+(?:s| seconds)|no tests ran in",
        r"(?:[\d/]|no) tests? collected(?: \(\d+ deselected\))? in \d+\.\d+s",
        r"! (?:KeyboardInterrupt|Interrupted: |stopping after|xdist.dsession|_pytest.outcomes)",
        r"^INTERNALERROR>",
        r"\.py:\d+:(?: in \S+| \w+)?$",
        r"^\s*(?:async )?def (?:test|set[uU]p|tear[dD]own)\w*\(",
    )
    landmarks = (
        Landmark(r"= (?:FAILURES|ERRORS) =+$", lead="=*"),
        Landmark(r"__ (?:ERROR |[Tt]est).* _+$", lead="_*"),
        Landmark(r"E   +(?:assert |[\w.]+(?:Error|Exception): )"),
        Landmark("Fatal Python error: "),
        Landmark(r"\+ Timeout \++$", lead=r"\+*"),
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._results = SessionRecorder(self.found)
        self._sessions = [Session(0)]  # the innermost last
        self._serial = 0
        self._unfinished: LoggedError | None = (
            None  # a summary's reason that goes on in the next line
        )

    def feed(self, line: LogLine) -> bool:
        text, session = line.text.lstrip(), self._sessions[-1]
        unfinished = self._unfinished
        if unfinished and text in ("", "--") and line.number - unfinished.line < 3:
            return True
        self._unfinished = None
        if unfinished and text and not _NO_REASON.match(text):
            unfinished.message += f"\n{text}"
            unfinished.excerpt.append(text)
        elif not self._structure(text, line):
            if session.captured:
                self._captured_output(text)
            elif session.phase is Phase.PROGRESS:
                if marks := grammar.dots(text):
                    self._dots(*marks, last=text.endswith("[100%]"))
                    return session.announced  # a long file's marks go on in the next line
                self._progress(text, line)
            else:
                self._report(text, line)
        return self._unfinished is not None

    def skim(self, block: bytes, start: int) -> int:
        """Its lines are a third of those wanted in real logs, so this goes round `feed` too."""
        session = self._sessions[-1]
        if session.captured or session.phase is not Phase.PROGRESS:
            return start
        while session.parallel and (line := grammar.PLAIN_XDIST.match(block, start)):
            node, start = line[3].decode("utf-8", "replace"), line.end()
            if line[1]:
                session.worker_verdict(line[1].decode(), line[2].decode(), node)
                self.log.running = None
            else:
                session.start(node, ("", False))
        while not session.undecided and (line := grammar.PLAIN_PASS.match(block, start)):
            session.verdict("PASSED", line[1].decode("utf-8", "replace"))
            self.log.running, start = None, line.end()
        return start

    def finish(self) -> None:
        while self._sessions:
            self._results.add(self._sessions.pop(0))
        self._results.finish()

    def _structure(self, text: str, line: LogLine) -> bool:
        session, number = self._sessions[-1], line.number
        if text.endswith("="):
            if session.phase is Phase.PROGRESS and (node := grammar.node_at(text)):
                self._test_line(*node, line)  # with -s, a test's output starts on its own line
            return self._heading(text, line)
        if text.endswith(("_", "―")) and (title := _SECTION.fullmatch(text)):
            self._begin_section(title[1], "E" if " ERROR " in text[: title.start(1)] else "F")
            self._sessions[-1].repeated += " ERROR at teardown of " in text
        elif session.phase is Phase.FAILURES and _BARE_TITLE.fullmatch(line.text):
            self._begin_section(text, "F")
        elif text.endswith("-") and _CAPTURED.fullmatch(text):
            session.captured = session.phase is not Phase.PROGRESS or not session.announced
            self.log.explaining = False
        elif text.startswith(("!", "INTERNALERROR>")):
            session.interrupted = True
        elif text.endswith((").", "!")) and (retried := _RETRIED.search(text)):
            session.retried_by_name(text[: retried.start()])
        elif text[:1].isdigit() or text.startswith(("collect", "no tests")):
            return self._numbers(text, number)
        else:
            return False
        return True

    def _heading(self, text: str, line: LogLine) -> bool:
        number = line.number
        if _START in text:
            self._begin_session(number, quoted=line.text.startswith(_QUOTED) or _has_margin(text))
        elif heading := _HEADING.search(text[max(0, text.find("==")) :][:400]):
            if totals := grammar.totals(heading[0]):
                self._sessions[-1].hearsay |= _has_margin(text) and len(self._sessions) == 1
                self._end_session(*totals, number)
            elif heading[1] in _PHASES or heading[1].startswith("slowest "):
                session = self._sessions[-1]
                session.phase, session.captured = _PHASES.get(heading[1], Phase.OTHER), False
                if session.phase is Phase.SUMMARY and session.announced:
                    session.listed.clear()  # any before this were a test's output
                    session.reasons.clear()
                self._attribute(None)
        else:
            return False
        return True

    def _numbers(self, text: str, number: int) -> bool:
        session = self._sessions[-1]
        if totals := grammar.totals(text):
            self._end_session(*totals, number)
        elif session.selected is None and (selected := _SELECTED.search(text[:200])):
            session.selected = int(selected[3] or selected[2] or selected[1])
            session.parallel = selected[3] is not None
        else:
            return False
        return True

    def _begin_session(self, number: int, *, quoted: bool) -> None:
        outer = self._sessions[-1]
        session = Session(number, announced=True, host=self.log.running)
        session.hearsay = quoted or outer.captured
        if not outer.announced:
            outer.hearsay = True  # no pytest command began or ended around those lines
        if not outer.announced and not outer.captured and not outer.undecided:
            self._results.add(self._sessions.pop())
        self._sessions.append(session)
        held = sum(open_session.size for open_session in self._sessions)
        while len(self._sessions) > _MAX_OPEN_SESSIONS or held > MAX_RESULTS:
            held -= self._sessions[0].size
            self._results.add(self._sessions.pop(0))
        self.found.keep_apart(number)
        self._attribute(None)

    def _end_session(self, totals: Counter[str], framed: bool, number: int) -> None:
        session = self._sessions[-1]
        if session.announced and not framed:
            ended = self._quiet_session_in(session, number)
        else:
            ended = self._sessions.pop()
        ended.totals, ended.last_line = totals, number
        self.found.keep_apart(number)
        if not self._sessions:
            self._results.add(ended)
            self._sessions.append(Session(number))
            self._attribute(None)
            return
        outer = self._sessions[-1]
        outer.inner.append(ended)
        outer.inner_size += ended.size + 1
        self._attribute(ended.host)
        if outer.inner_size > MAX_FAILURES:  # no test prints this much: the outer one was killed
            self._results.add(self._sessions.pop())
            self._sessions = self._sessions or [Session(number)]

    def _quiet_session_in(self, outer: Session, number: int) -> Session:
        """`pytest -q` has no header, so only its totals show that it ran inside another."""
        host = test_of(outer.waiting) if outer.waiting and outer.undecided else None
        quiet = Session(number, host=host, listed=outer.listed, reasons=outer.reasons)
        outer.listed, outer.reasons = {}, []
        if host or not outer.sections:
            outer.phase, outer.captured = Phase.PROGRESS, False
        else:
            outer.phase, outer.captured = Phase.FAILURES, True
        return quiet

    def _begin_section(self, title: str, mark: str) -> None:
        session = self._sessions[-1]
        in_report = session.phase in (Phase.FAILURES, Phase.RERUNS, Phase.PASSES)
        if not in_report and (session.announced or "test" not in title.lower()):
            return
        phase = session.phase if in_report else Phase.FAILURES
        if len(session.sections) >= MAX_FAILURES:
            session.sections.pop()
        self._serial += 1
        section = Section(title, TestId(f"section {self._serial}"), phase, mark)
        session.sections.append(section)
        session.phase, session.captured = phase, False
        self._attribute(section.stand_in, explaining=True)

    def _progress(self, text: str, line: LogLine) -> None:
        session = self._sessions[-1]
        if "[gw" in text and (verdict := grammar.worker_verdict(text)):
            session.hearsay |= not session.announced and not text.startswith("[gw")
            session.worker_verdict(*verdict)
            self.log.running = None
        elif node := grammar.node_at(text):
            self._test_line(*node, line)
        elif not self._listed(text, line) and session.waiting:
            own = (line.stream, line.logged) == session.waiting_prefix
            if own and (word := grammar.verdict_at_start(text)):
                session.late_verdict(word)
            elif session.undecided and (word := grammar.verdict_at_end(text)):
                session.late_verdict(word, doubtful=True)

    def _dots(self, file: str | None, marks: str, *, last: bool) -> None:
        session = self._sessions[-1]
        session.dots.add(file, marks)
        if last and not session.announced:
            self.found.layout.count_dots(*session.dots.take_unnamed())

    def _test_line(self, node: str, rest: str, line: LogLine) -> None:
        session = self._sessions[-1]
        if rest and (word := grammar.verdict_at_start(rest)):
            session.hearsay |= not session.announced and line.text.startswith(_QUOTED)
            # pytest 9 names a unittest case twice, and says PASSED, when only its subtests failed.
            named_twice = session.undecided and session.waiting == node and not session.parallel
            session.verdict(word, node, doubtful=named_twice)
            if not session.undecided:
                self.log.running = None
            return
        session.start(node, (line.stream, line.logged))
        if session.parallel:
            return
        if session.announced or session.size:  # otherwise a person may just have named it
            self._attribute(test_of(node))
        if grammar.verdict_at_end(rest) == "PASSED":
            session.late_verdict("PASSED", doubtful=True)

    def _report(self, text: str, line: LogLine) -> None:
        session = self._sessions[-1]
        if self.log.explaining and self.log.running and text.startswith("[XPASS(strict)]"):
            self.found.error(
                LoggedError(None, text, [], [self.log.running], [text], line=line.number)
            )
        elif self.log.explaining and session.sections and text.startswith(("def ", "async ")):
            _read_definition(session.sections[-1], text)
        elif self.log.explaining and session.sections and (place := _PLACE.match(text)):
            _read_place(session.sections[-1], place)
        elif text.startswith("E ") or (session.announced and session.phase is Phase.OTHER):
            return
        elif not self._listed(text, line) and not session.announced:
            node = grammar.node_at(text)
            if node and grammar.verdict_at_start(node[1]) in _FAILED:
                session.verdict("FAILED", node[0])

    def _captured_output(self, text: str) -> None:
        overheard = self._sessions[-1].overheard
        for word, node, _ in grammar.listed(text):
            if word in _FAILED and len(overheard) < MAX_FAILURES:
                overheard[node] = None

    def _listed(self, text: str, line: LogLine) -> bool:
        """Read a line of the short summary."""
        session, any_listed = self._sessions[-1], False
        for word, node, reason in grammar.listed(text):
            any_listed = True
            if word not in _FAILED:
                if session.phase is Phase.SUMMARY and text.startswith(word):
                    session.verdict(word, node)
            elif max(len(session.listed), len(session.reasons)) < MAX_FAILURES:
                session.listed[node] = None
                session.repeated += word.startswith("SUB") and session.phase is Phase.SUMMARY
                if error := _reason(reason, text, line.number):
                    session.reasons.append((node, error))
                    if exceptions.announces_more(error.message or reason):
                        self._unfinished = error
        if any_listed and not session.announced:
            self._attribute(None)
        return any_listed

    def _attribute(self, test: TestId | None, *, explaining: bool = False) -> None:
        self.log.running, self.log.explaining = test, explaining


def _read_definition(section: Section, text: str) -> None:
    name = text.removeprefix("async ").removeprefix("def ").partition("(")[0]
    section.in_test |= name == section.function or bool(_FIXTURE.fullmatch(name))


def _read_place(section: Section, place: re.Match[str]) -> None:
    """The test's file is that of a frame in the test itself, or one that is named like a test."""
    is_own = place[2] == section.function if place[2] else section.in_test
    if section.file is None and (is_own or _TEST_FILE.fullmatch(place[1])):
        section.file = place[1]


def _has_margin(heading: str) -> bool:
    """A heading may be glued to other output, but a space before it is some prefix's."""
    return heading[: max(0, heading.find("=="))].endswith((" ", "\t"))


def _reason(reason: str, text: str, number: int) -> LoggedError | None:
    """The error after the dash, which pytest cuts to the terminal's width."""
    reason = head(reason, 500).strip().removesuffix("`")
    if not reason or (reason.endswith("...") and " " not in reason):
        return None
    lone = _LONE_IN_GROUP.fullmatch(reason)
    kind, message = (lone[1], lone[3]) if lone else read_reason(reason) or (None, reason)
    return LoggedError(kind, message, [], [], [text], Certainty.VERDICT, number, brief=True)
