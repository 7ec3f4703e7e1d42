"""The summary of CPython's `python -m test`, which names only the modules that failed."""

from itertools import islice

from bot.model import Outcome, TestId
from bot.parsing.findings import FAILING, MAX_FAILURES
from bot.parsing.formats.base import Format, Log
from bot.parsing.formats.patterns import compiled, fits
from bot.parsing.prefixes import LogLine

_HEADING = r"\d+ tests? failed(?: again)?:"
_MODULES = r"(?:test[_.][\w.]++(?: +|$))++"
_RERUN = r"Re-running (?P<module>test[\w.]+) in verbose mode"
_FAILED = r"test (?P<module>test[\w.]+) failed -- Traceback .*"
_SECOND_RESULT = "== Tests result: FAILURE then "


class Regrtest(Format):
    triggers = (
        rf"^{_HEADING}$",
        _SECOND_RESULT,
        r"Re-running test\S+ in verbose mode",
        " failed -- Trace",
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._modules: dict[str, Outcome] = {}
        self._before_reruns: int | None = None  # how many results there were

    def feed(self, line: LogLine) -> bool:
        words = line.text.strip()
        if self.log.inside_another("regrtest"):
            return False
        self.log.running = None
        has_room = len(self._modules) < MAX_FAILURES
        if has_room and (failed := compiled(_FAILED).fullmatch(words)):
            self._modules[failed["module"]] = Outcome.UNCOLLECTED
            self.log.running = _module_id(failed["module"])  # only while its traceback begins
            return True
        if has_room and (rerun := compiled(_RERUN).search(words)):
            self._modules.setdefault(rerun["module"], Outcome.UNCOLLECTED)
            if self._before_reruns is None:
                self._before_reruns = len(self.found.results)
        elif words.startswith(_SECOND_RESULT):  # those that failed again are listed below
            self._modules = dict.fromkeys(self._modules, Outcome.FLAKY)
        elif has_room and fits(_MODULES, words):
            self._modules |= dict.fromkeys(words.split(), Outcome.UNCOLLECTED)
            return True
        return fits(_HEADING, words)

    def finish(self) -> None:
        """A module is left out when unittest has named the tests that failed in it."""
        if not self._modules:
            return
        results = self.found.results
        names = {module.rpartition(".")[2] for module in self._modules}
        start = len(results) if self._before_reruns is None else self._before_reruns
        for test, outcome in list(islice(results.items(), start, None)):
            if outcome is Outcome.PASSED and not names.isdisjoint(_parts(test)):
                self.found.passed_on_retry(test)
        failed = (test for test, outcome in results.items() if outcome in FAILING)
        explained = {part for test in failed for part in _parts(test)}
        for module, outcome in self._modules.items():
            if module.rpartition(".")[2] in explained:
                self.found.rename(_module_id(module), None)
            else:
                self.found.result(_module_id(module), outcome)


def _module_id(module: str) -> TestId:
    return TestId(module, scope=module, runner="regrtest")


def _parts(test: TestId) -> list[str]:
    return (test.scope or "").split(".")


def command(test: TestId, file: str) -> list[str]:
    return ["python", "-m", "test", test.id]
