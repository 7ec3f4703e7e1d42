"""JUnit 4 and TestNG on a console of their own, with no build tool. Only failures are read."""

import re

from bot.parsing.formats.base import Format, Log
from bot.parsing.languages.jvm.ids import CLASS, jvm_id
from bot.parsing.languages.jvm.traces import JvmTrace, failure_of
from bot.parsing.prefixes import LogLine

_HEADINGS = tuple(
    map(
        re.compile,
        (
            rf"\d+\) (?P<method>[\w$]+(?:\[.*\])?)\((?P<class>{CLASS})\)",  # JUnit 4
            # TestNG
            rf"FAILED: (?:(?P<class>{CLASS})\.)?(?P<method>[a-z][\w$]*)(?:\(.*\)| on .*)?",
            # Lucene's runner
            rf"(?:FAILURE|ERROR) +[\d.]+s(?: J\d+)? +\| (?P<class>{CLASS})\.(?P<method>.+?)"
            r"(?: <<<.*)?",
        ),
    )
)
_MARGIN = re.compile(r"^\s*(?:> Throwable #\d+: |>)")


class Console(Format):
    triggers = (
        r"^\s*\d+\) \S.*\([\w.$]+\)$",
        r"^\s*FAILED: [\w.$]+(?:\(.*\)| on .*)?$",
        r"^\s*(?:FAILURE|ERROR) +[\d.]+s.* \| ",
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._trace: JvmTrace | None = None

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another():
            return False
        words = line.text.strip()
        if heading := next(filter(None, (each.fullmatch(words) for each in _HEADINGS)), None):
            self.finish()
            test = jvm_id("junit", heading["class"], heading["method"])
            self._trace = JvmTrace(line.number, [test])
        elif self._trace and self._trace.take(_MARGIN.sub("", line.text)) and self._is_open():
            self.log.taken = line.number
        else:
            self.finish()
        return self._trace is not None

    def finish(self) -> None:
        trace, self._trace = self._trace, None
        if trace and trace.is_thrown:  # other tools print such headings too
            self.found.result(trace.tests[0], failure_of(trace.tests[0].name))
            trace.report(self.found)

    def _is_open(self) -> bool:
        return self._trace is not None and (self._trace.is_thrown or not any(self._trace.lines))
