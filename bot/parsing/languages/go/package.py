"""One package's run. Go names the package last, so its tests wait here until then."""

import re
from dataclasses import replace
from functools import lru_cache

from bot.model import Counts, Outcome, TestId
from bot.parsing.findings import MAX_ERRORS, MAX_RESULTS, Certainty, Findings, LoggedError, worse
from bot.parsing.formats.text import CACHED_IDS, indent_of
from bot.parsing.languages.go import crashes, ginkgo, gocheck, messages
from bot.parsing.languages.go.messages import Weight

OUTCOMES = {"PASS": Outcome.PASSED, "FAIL": Outcome.FAILED, "SKIP": Outcome.SKIPPED}
_Report = ginkgo.SpecReport | gocheck.CheckReport
_NOBODY = ""
_MAX_UNREAD = 50
_CPU_COUNT = re.compile(r"-\d+$")  # a function's name has no dash, but a subtest's may


@lru_cache(maxsize=CACHED_IDS)
def go_id(package: str | None, path: str) -> TestId:
    if not path:
        return TestId(package or "", scope=package, runner="go")
    name, _, case = path.partition("/")
    if "-" in name:
        name = _CPU_COUNT.sub("", name)
        path = f"{name}/{case}" if case else name
    return TestId(f"{package}.{path}" if package else path, None, name, package, case or None, "go")


class Package:
    def __init__(self) -> None:
        self.outcomes: dict[str, Outcome] = {}
        self.running: dict[str, bool] = {}  # False while it waits for its turn
        self.owner = _NOBODY  # of the lines that follow
        self.crashed = self.cached = self.hides_passes = False
        self.retries = 0
        self._reasons: dict[str, tuple[Weight, LoggedError]] = {}
        self._headers: list[tuple[int, str]] = []  # without -v, messages stand under the verdicts
        self._open: messages.Message | crashes.Crash | _Report | None = None
        self._unread: list[tuple[str, messages.Message]] = []  # most are from tests that pass
        self._race: LoggedError | None = None
        self._racer: str | None = None
        self._loose: list[LoggedError] = []
        self._specs: dict[TestId, LoggedError | None] = {}
        self._unsettled: list[TestId] = []  # another attempt may yet pass
        self._flaky: list[TestId] = []
        self._suites: dict[TestId, str] = {}  # the Go test in which a spec ran
        self._homeless: list[TestId] = []  # their Go test's verdict is yet to come

    @property
    def listening(self) -> bool:
        return self._open is not None

    @property
    def is_explaining(self) -> bool:
        """A C compiler says "fatal error" too, so a dump counts only from its first frame."""
        block = self._open
        return block.is_sure if isinstance(block, crashes.Crash) else block is not None

    def quotes(self, text: str) -> bool:
        """Whether the line is part of a message, as when a test prints another run."""
        message = self._open
        return isinstance(message, messages.Message) and (
            0 < indent_of(message.lines[0]) < indent_of(text)
        )

    def turn(self, word: str, name: str) -> None:
        self.close()
        self._headers.clear()
        self.owner = name
        if word != "NAME" and len(self.running) < MAX_RESULTS:
            self.running[name] = word != "PAUSE"

    def verdict(self, outcome: Outcome, name: str, indent: int = 0) -> None:
        self.close()
        started = self.running.pop(name, None) is not None
        if len(self.outcomes) < MAX_RESULTS and (started or outcome is not Outcome.PASSED):
            self.outcomes[name] = worse(self.outcomes.get(name), outcome)
        above = [header for header in self._headers if header[0] < indent] if indent else []
        self._headers = [*above, (indent, name)]
        self.owner = name
        if self.outcomes.get(name) is not Outcome.FAILED:
            self._reasons.pop(name, None)
            self.owner = _NOBODY
            return
        self._read_messages()
        if unowned := self._reasons.pop(_NOBODY, None):
            self._offer(name, *unowned)
        self._adopt_specs(name)

    def output(self, text: str, number: int) -> None:
        words = text.lstrip()
        is_crash = crashes.START.match(words) and not self.quotes(text)
        interrupts = is_crash and isinstance(self._open, messages.Message)
        if self._open and not interrupts and self._open.take(text):
            return
        self.close()
        if is_crash:
            self._open = crashes.Crash(number, lines=[text])
        elif ginkgo.REPORT.match(words):
            self._open = ginkgo.SpecReport(number, lines=[text])
        elif gocheck.HEADING.match(words):
            self._open = gocheck.CheckReport(number, lines=[text])
        elif spec := ginkgo.listed(words):
            self._fail_spec(spec, None)
        elif ending := ginkgo.ENDING.match(words):
            self._end_suite(ending["verdict"] == "SUCCESS", int(ending["flaked"] or 0))
        elif messages.START.match(words):
            above = [name for indent, name in self._headers if indent < indent_of(text)]
            self.owner = above[-1] if above else self.owner
            self._open = messages.Message(number, lines=[text])

    def close(self) -> None:
        if self._open is None:
            return
        block, self._open = self._open, None
        if isinstance(block, crashes.Crash):
            if found := block.read():
                self._blame(*found, is_race=block.is_race)
        elif isinstance(block, _Report):
            self._fail_spec(*block.read())
        elif self._race and "race detected during execution" in block.lines[0]:
            self._offer(self.owner, Weight.CRASH, self._race)
        else:
            self._unread.append((self.owner, block))
            if len(self._unread) > _MAX_UNREAD:
                self._read_messages()

    def reason(self, name: str) -> LoggedError | None:
        self.close()
        self._read_messages()
        return self._reasons[name][1] if name in self._reasons else None

    def counts(self) -> Counts:
        seen = list(self.outcomes.values()).count
        return Counts(seen(Outcome.PASSED), seen(Outcome.FAILED), seen(Outcome.SKIPPED))

    def record(self, found: Findings, package: str | None, believed: tuple[Outcome, ...]) -> None:
        self.close()
        self._read_messages()
        self._infer_verdicts()
        if len(self.outcomes) >= MAX_RESULTS:
            found.overflow()
        for name, outcome in self.outcomes.items():
            if outcome is Outcome.FAILED and "/" in name and outcome in believed:
                parents = name.partition("/")[0], name.rpartition("/")[0]
                found.enclosing.update(go_id(package, parent) for parent in parents)
        if self.outcomes.get(self.owner) is Outcome.FAILED:  # gotestsum gives the verdict first
            self._adopt_specs(self.owner)
        suites = set(self._suites.values())
        found.enclosing.update(go_id(package, name) for name in suites)
        for name in suites if any(self._specs.values()) else ():
            self._reasons.pop(name, None)
        unfinished = {name: Outcome.UNFINISHED for name, busy in self.running.items() if busy}
        for name, outcome in (unfinished | self.outcomes).items():
            if outcome in believed:
                test = go_id(package, name)
                found.result(test, outcome)
                if name in self._reasons:
                    weight, error = self._reasons[name]
                    is_own = outcome is Outcome.FAILED and test not in found.enclosing
                    if is_own or weight >= Weight.COMPARISON:
                        found.error(replace(error, tests=[test]))
        for spec in self._flaky:
            found.result(spec, Outcome.FLAKY)
        if Outcome.FAILED in believed:
            self._record_unowned(found)
            self._record_specs(found, package)

    def _infer_verdicts(self) -> None:
        """A paste may end before the verdict."""
        if self._race and self._racer and not self.outcomes:
            self._blame(self._race, [self._racer], is_race=False)
        for name, (weight, _) in self._reasons.items():
            if name and weight is Weight.ASSERTION and not self._specs:
                self.outcomes.setdefault(name, Outcome.FAILED)

    def _fail_spec(self, spec: TestId | None, error: LoggedError | None) -> None:
        if spec and len(self._specs) < MAX_ERRORS:
            if spec not in self._specs:
                self._unsettled.append(spec)
                self._homeless.append(spec)
            self._specs[spec] = self._specs.get(spec) or error
        elif error:
            self._offer(self.owner, Weight.ASSERTION, error)

    def _end_suite(self, succeeded: bool, retries: int) -> None:
        if succeeded:  # those that failed passed on another attempt
            for spec in self._unsettled:
                del self._specs[spec]
            self._flaky += self._unsettled[: MAX_ERRORS - len(self._flaky)]
            self._homeless = []
        self._unsettled, self.hides_passes = [], True
        self.retries += retries

    def _adopt_specs(self, suite: str) -> None:
        """One Go test runs all the specs of Ginkgo or gocheck, which makes them its cases."""
        self._suites |= dict.fromkeys(self._homeless, suite)
        self._homeless, self._unsettled = [], []

    def _record_specs(self, found: Findings, package: str | None) -> None:
        """A spec is shown without its Go test, which pastes and JUnit XML often lack."""
        for spec, error in self._specs.items():
            suite = self._suites.get(spec)
            test = replace(go_id(package, f"{suite}/{spec.id}"), id=spec.id) if suite else spec
            found.result(test, Outcome.FAILED)
            if suite:  # the history is searched by name, and a report may give only the spec's
                found.result(bare := replace(spec, scope=package), Outcome.FAILED)
                found.enclosing.add(bare)
            if error:
                found.error(replace(error, tests=[test]))

    def _read_messages(self) -> None:
        unread, self._unread = self._unread, []
        for above, message in unread:
            owner = message.test or above
            if (
                self.outcomes.get(owner, Outcome.FAILED) is Outcome.FAILED
                and not message.is_chatter
            ):
                weight, error = message.read()
                if owner or weight is Weight.ASSERTION:
                    self._offer(owner, weight, error)

    def _record_unowned(self, found: Findings) -> None:
        if any(self._specs.values()):
            self._reasons.pop(_NOBODY, None)  # their output gave it first
        owned = {id(error) for name, (_, error) in self._reasons.items() if name}
        for error in filter(None, (*self._loose, self._race, self.reason(_NOBODY))):
            if id(error) not in owned:
                found.error(replace(error, certainty=Certainty.PRINTED, fatal=True))

    def _blame(self, error: LoggedError, names: list[str], *, is_race: bool) -> None:
        if is_race:
            self._race = error
            self._racer = names[0] if names else None
            return
        # The runner prints the verdict of a test that panics, and then the panic.
        just_failed = self.outcomes.get(self.owner) is Outcome.FAILED
        if just_failed and "[recovered" in error.excerpt[0]:
            names = [self.owner]
        elif not names and error.frames:
            busy = [name for name, is_busy in self.running.items() if is_busy]
            names = busy[-1:] if len({name.partition("/")[0] for name in busy}) == 1 else []
        self.crashed |= bool(names or error.frames)
        for name in names:
            self.running.pop(name, None)
            self.outcomes[name] = Outcome.FAILED
            self._offer(name, Weight.CRASH, error)
        if not names and len(self._loose) < MAX_ERRORS:
            self._loose.append(error)

    def _offer(self, name: str, weight: Weight, error: LoggedError) -> None:
        known = self._reasons.get(name)
        if weight.beats(known[0]) if known else len(self._reasons) < MAX_ERRORS:
            self._reasons[name] = weight, error


def junit_error(lines: list[str], test: TestId) -> LoggedError | None:
    if test.runner not in ("go", "ginkgo"):
        return None
    package = Package()
    package.turn("RUN", test.name or "")
    for text in lines:
        package.output(text, 0)
    return package.reason(test.name or "")
