"""Shows that reading takes linear time on hostile input: `python -m benchmarks.reading.growth`.

Each input is read at a quarter of its size and at its full size. Linear time grows 4 times, and
quadratic time 16 times.
"""

import io
import sys
import time

from bot.history.model.fingerprint import fingerprint
from bot.model import Project
from bot.parsing.decoding import MAX_BODY
from bot.parsing.issue import parse_issue
from bot.parsing.logs import parse_log
from bot.rules import default_rules

MOST_GROWTH = 8
TOO_QUICK_TO_TELL = 0.1  # seconds

HEADER = "Traceback (most recent call last):\n"
FRAME = '  File "/app/shop/cart.py", line 7, in total\n    go()\n'
CHAINED = f"{HEADER}{FRAME}KeyError: 1\n\nDuring handling of the above exception, another:\n\n"
STEP = "##[group]Run make\n##[endgroup]\n"
EXIT = "##[error]Process completed with exit code 1.\n"
START = "===== test session starts =====\n"

RSPEC = "  {n}) Cart {word}\n     Failure/Error: pay\n       no {word}\n\n"
MINITEST = "CartTest#test_{word} = 0.00 s = .\n"
MINITEST_TOTALS = "1 runs, 1 assertions, 0 failures, 0 errors, 0 skips\n"
SCALATEST = "[info] - {word} *** FAILED ***\n"
PEST = "FAIL  Tests\\CartTest\n"
CUT = "FAILED  Tests\\Sto…\n"
GINKGO = "[FAIL] Cart [It] {word}\nFAIL! -- 0 Passed\n--- FAIL: Test{word} (0.1s)\n"
REGRTEST = "Re-running test_{word} in verbose mode\ntest_a (test_{word}.A) ... ok\n"
GO = "--- FAIL: Test{word} (0.1s)\n"
HEADINGS = (
    *("1) {}", "1) test {}", "1) A::b with data set {}", "A#test_{}", "Failed {} [1 ms]"),
    *("00:01 +0: {} [E]", "✘ A{}", "⨯ {}", "FAILED  Tests\\A > {}", "Testcase: {}"),
    *("[error] x {}", "- {} *** FAILED ***", "! a.{}: Gave up after 1", "not ok 1 {}"),
)


def long_headings(width):
    fillers = (piece * (width // len(piece)) + "!" for piece in (" ", "a ", " (", "a."))
    return "".join(f"{heading.format(filler)}\n" for filler in fillers for heading in HEADINGS)


def numbered(template, count):
    return "".join(template.format(n=n, word=word(n)) for n in range(count))


def word(number):
    """Digits would be masked, and so make every error the same."""
    return "".join(chr(ord("g") + int(digit)) for digit in str(number))


LOGS = {
    "a 10 MB line": (10_000_000, lambda n: "FAILED t.py::test_a - KeyError: " + "x" * n),
    "a 10 MB line of escapes": (10_000_000, lambda n: "\x1b[1;\x1b_" * (n // 6)),
    "100,000 Python frames": (100_000, lambda n: f"{HEADER}{FRAME * n}KeyError: 1\n"),
    "100,000 pytest frames": (100_000, lambda n: "a.py:1: in f\n    go()\n" * n + "E   OSError"),
    "100,000 JVM frames": (100_000, lambda n: "a.b.CException: d\n" + "\tat a.B.c(B.java:1)\n" * n),
    "100,000 Node frames": (100_000, lambda n: "Error: a\n" + "    at f (/app/a.js:1:2)\n" * n),
    "100,000 Go frames": (100_000, lambda n: "panic: a\n\n" + "a.F()\n\t/app/a.go:1 +0x1\n" * n),
    "10,000 chained exceptions": (10_000, lambda n: CHAINED * n),
    "10,000 nested pytest runs": (10_000, lambda n: START * n + "=== 1 passed in 0.10s ===\n" * n),
    "10,000 interleaved processes": (10_000, lambda n: numbered("(W pid={n}) " + HEADER, n)),
    "10,000 failed steps": (10_000, lambda n: numbered(STEP + "no {word}\n" + EXIT, n)),
    "100,000 annotations": (100_000, lambda n: STEP + numbered("##[error]no {word}\n", n)),
    "a step of 400 long lines": (4_000, lambda n: STEP + f"{'a: [b] ' * (n // 7)}\n" * 400 + EXIT),
    "10,000 different failures": (
        10_000,
        lambda n: numbered("FAILED t.py::test_{word} - KeyError: '{word}'\n", n),
    ),
    "10,000 RSpec failures": (10_000, lambda n: numbered(RSPEC, n)),
    "50,000 headings that never end": (50_000, lambda n: numbered("  {n}) {word}\n", n)),
    "50,000 passes without totals": (50_000, lambda n: numbered(MINITEST, n)),
    "10,000 runs of one test": (10_000, lambda n: numbered(MINITEST + MINITEST_TOTALS, n)),
    "10,000 tests without a suite": (10_000, lambda n: numbered(SCALATEST + "a\n" * 9, n)),
    "10,000 names cut short": (10_000, lambda n: PEST + numbered("⨯ {word}\n", n) + CUT * n),
    "10,000 Ginkgo suites": (10_000, lambda n: numbered(GINKGO, n)),
    "10,000 modules run again": (10_000, lambda n: numbered(REGRTEST, n)),
    "long lines of declared runners": (3_900, lambda n: long_headings(n) * 10),
    "10,000 different margins": (10_000, lambda n: numbered("[{word}] " + GO, n)),
    "20,000 failures behind a margin": (20_000, lambda n: numbered("[app] " + GO, n)),
    "margins of 400 long lines": (3_900, lambda n: f"{'[a] ' * (n // 4)}Failure/Error:\n" * 400),
}
ISSUES = {
    "nested quotes": lambda n: "> " * (n // 2) + "```",
    "nested lists": lambda n: "- " * (n // 2) + "```",
    "nested <details>": lambda n: "<details><pre>" * (n // 14),
    "open brackets": lambda n: ("t.py::test_a" + "[" * 3_000 + "\n") * (n // 3_000),
    "backticks": lambda n: "`a` ``" * (n // 6),
    "test names": lambda n: numbered("test_{word}.py::test_{word} fails\n", n // 32),
    "failures": lambda n: numbered("FAILED t.py::test_{word} - OSError: {word}\n", n // 40),
    "references": lambda n: "since #1 [a](b " * (n // 15),
}


def read_log(text):
    return parse_log(io.BytesIO(text.encode()), default_rules(), Project())


def read_issue(text):
    return parse_issue("", text, default_rules(), Project())


def seconds(read, text):
    start = time.process_time()
    fingerprint(read(text))
    return time.process_time() - start


def main():
    cases = [(name, read_log, size, make) for name, (size, make) in LOGS.items()]
    cases += [(f"issue: {name}", read_issue, MAX_BODY, make) for name, make in ISSUES.items()]
    seconds(read_issue, f"```\n{CHAINED}")  # loads the rules and builds the automata
    print("| Input | CPU seconds | Growth |\n|---|---|---|")
    all_linear = True
    for name, read, size, make in cases:
        quarter, whole = (seconds(read, make(n)) for n in (size // 4, size))
        linear = whole < TOO_QUICK_TO_TELL or whole / quarter <= MOST_GROWTH
        all_linear &= linear
        print(f"| {name} | {whole:.2f} | {whole / quarter:.1f}{'' if linear else ', too much'} |")
    return all_linear


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
