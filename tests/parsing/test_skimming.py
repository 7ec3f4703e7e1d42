"""Skimming is only a shortcut: a log must read the same line by line."""

import random

import pytest

from bot.parsing import reader
from bot.parsing.languages.python.pytest import Pytest
from bot.parsing.prefixes import MAX_LINE
from bot.parsing.reader import FORMATS
from bot.rules import default_rules
from tests.parsing.logs import FIXTURES, START, read

# Each tool's lines, the skimmable ones first. `N` becomes a small number.
LINES = {
    "Pytest": (
        "t/test_a.py::test_N PASSED [ 10%]",
        "t/test_a.py::test_N[a[N] PASSED b] PASSED",
        "t/test_a.py::test_N ",
        "[gwN] [ 10%] PASSED t/test_a.py::test_N ",
        "[gwN] [ 10%] SKIPPED t/test_a.py::test_N[[N]-é]",
        "[gwN] [ 10%] FAILED t/test_a.py::test_N",
        "[gwN] [ 10%] RERUN t/test_a.py::test_N",
        "t/test_a.py::test_N FAILED",
        "PASSED",
        START.strip(),
        "2 workers [N items]",
        "----- Captured stdout call -----",
        "FAILED t/test_a.py::test_N - ValueError:",
        "===== N passed in 0.10s =====",
    ),
    "GoTest": (
        "=== RUN   TestN",
        "--- PASS: TestN (0.00s)",
        "    --- PASS: TestN/sub (0.00s)",
        "=== RUN   TestN/sub",
        "ok  \tshop/pN\t0.1s",
        "=== PAUSE TestN",
        "?   \tshop/pN\t[no test files]",
        "--- FAIL: TestN (0.00s)",
        "--- SKIP: TestN (0.00s)",
        "    a_test.go:N: want N",
        "PASS",
        "=== FAIL: pN TestN (0.00s)",
        "=== RUN   TestN/é\u3000é",
        "FAIL\tshop/pN\t0.1s",
    ),
    "Jest": (
        "PASS src/aN.test.js",
        " PASS  src/aN.test.ts (5.1 s)",
        "  ✓ adds N (3 ms)",
        "    ✓ adds N ",
        "    √ rounds (N) up",
        "  suite N",
        "  ✓ adds N##[error]The runner has received a shutdown signal.",
        "    ✕ adds N",
        "FAIL src/aN.test.js",
        "  ● suite N › adds N",
        "    TypeError: no N",
        "Tests:       N passed, N total",
    ),
    "Nextest": (
        "        PASS [   0.003s] shop tests::tN",
        "        PASS [   0.003s] ( N/9) shop::api tests::tN",
        "        FAIL [   0.003s] shop tests::tN",
        "       START [         ] shop tests::tN",
        "    Starting N tests across 1 binary",
        "     Summary [   0.1s] N tests run: N passed",
    ),
    "Maven": (
        "[INFO] Running a.CartNTest\n[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0, "
        "Time elapsed: 0.1 s -- in a.CartNTest",
        "[ERROR] a.CartNTest.adds -- Time elapsed: 0.1 s <<< FAILURE!",
        "[ERROR] adds  Time elapsed: 0.1 s  <<< FAILURE!",
        "[ERROR] Failures:",
        "[INFO] Running é\u3000é\n[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0, "
        "Time elapsed: 0.1 s -- in a.TillNTest",
        "[INFO] Tests run: N, Failures: 0, Errors: 0, Skipped: 0",
    ),
}
SKIMMERS = [kind for kind in FORMATS if kind.plain or kind is Pytest]


def line_by_line(log):
    with pytest.MonkeyPatch.context() as patch:
        for kind in SKIMMERS:
            patch.setattr(kind, "skim", lambda self, block, start: start)
        return read(log)


def made_up(lines, seed):
    chance = random.Random(seed)
    picked = chance.choices(lines, range(len(lines), 0, -1), k=chance.randint(2, 15))
    log = "".join(f"{line}\n" * chance.randint(1, 3) for line in picked)
    numbered = (
        str(chance.randint(1, 3)) if letter == "N" and not before.isupper() else letter
        for before, letter in zip(f" {log}", log, strict=False)
    )
    return "".join(numbered)


@pytest.mark.parametrize("kind", SKIMMERS)
def test_any_mix_of_a_tools_lines(kind, monkeypatch):
    moved, skim = set(), kind.skim

    def watched(self, block, start):
        end = skim(self, block, start)
        moved.add(end > start)
        return end

    monkeypatch.setattr(kind, "skim", watched)
    for seed in range(150):
        log = made_up(LINES[kind.__name__], seed)
        assert read(log) == line_by_line(log), log
    assert moved == {True, False}


def test_any_mix_of_all_tools_lines():
    every = [line for lines in LINES.values() for line in lines]
    every += ["Traceback (most recent call last):", '  File "a.py", line N, in f', "OSError: N"]
    for seed in range(150):
        log = made_up(random.Random(seed).sample(every, 8), seed)
        assert read(log) == line_by_line(log), log


def test_a_format_that_is_listening_gets_the_lines_of_a_run():
    passes = "".join(f"t/test_a.py::test_{n} PASSED\n" for n in range(20))
    trace = 'Traceback (most recent call last):\n  File "a.py", line 1, in f\n'
    [cause] = read(f"{trace}{passes}OSError: long after the trace\n").causes
    assert cause.frames == ()


def test_skimmed_lines_are_counted():
    passes = "".join(f"t/test_a.py::test_{n} PASSED\n" for n in range(20))
    [error] = reader.read_text(f"{passes}OSError: on line 21\n", default_rules().errors).errors
    assert error.line == 21


def test_xdist_is_skimmed_after_its_first_verdict(monkeypatch):
    fed, feed = [], Pytest.feed
    monkeypatch.setattr(Pytest, "feed", lambda *given: fed.append(given) or feed(*given))
    pair = "t/test_a.py::test_{0} \n[gw0] [ 10%] PASSED t/test_a.py::test_{0} \n"
    starts = "t/test_a.py::test_0 \n" * 4
    assert len(read(starts + "".join(map(pair.format, range(1_000)))).results) == 1_000
    assert len(fed) < 10


@pytest.mark.parametrize(
    "line",
    [
        "        PASS [   0.003s] shop tests::{0}\n",
        "PASS src/{0}.test.js\n",
        "=== RUN   Test{0}\n--- PASS: Test{0} (0.00s)\n",
        "t/test_a.py::test_a[{0}] PASSED\n",
    ],
)
def test_a_run_holds_no_line_beyond_the_limit(line):
    log = line.format("a") + line.format("b" * 2 * MAX_LINE) + "ok  \tshop\t0.1s\n"
    assert max(len(test.id) for test in read(log).results) <= MAX_LINE + 10


def test_every_recording():
    logs = {path.name: path.read_bytes() for path in FIXTURES.glob("*/*.log")}
    assert [name for name, log in logs.items() if read(log) != line_by_line(log)] == []


def test_a_message_below_skimmed_passes_is_not_an_earlier_failures():
    log = "--- FAIL: TestA (0.00s)\n--- PASS: TestB (0.00s)\n    a_test.go:1: want 1\n"
    assert read(log) == line_by_line(log)
