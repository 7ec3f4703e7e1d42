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
_SECOND_RESULT = "== Tests result: FAILURE then "


class Regrtest(Format):
    triggers = (rf"^{_HEADING}$", _SECOND_RESULT, r"Re-running test\S+ in verbose mode")

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._modules: dict[str, Outcome] = {}
        self._before_reruns: int | None = None  # how many results there were

    def feed(self, line: LogLine) -> bool:
        words = line.text.strip()
        if self.log.inside_another():
            return False
        if (rerun := compiled(_RERUN).search(words)) and len(self._modules) < MAX_FAILURES:
            self._modules.setdefault(rerun["module"], Outcome.UNCOLLECTED)
            if self._before_reruns is None:
                self._before_reruns = len(self.found.results)
        elif words.startswith(_SECOND_RESULT):  # those that failed again are listed below
            self._modules = dict.fromkeys(self._modules, Outcome.FLAKY)
        elif fits(_MODULES, words) and len(self._modules) < MAX_FAILURES:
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
            if module.rpartition(".")[2] not in explained:
                self.found.result(TestId(module, scope=module, runner="regrtest"), outcome)


def _parts(test: TestId) -> list[str]:
    return (test.scope or "").split(".")


def command(test: TestId, file: str) -> list[str]:
    return ["python", "-m", "test", test.id]
