"""Jobs as Actions logs them, step by step, and what some runners print."""

from typing import NamedTuple

from bot.sandbox import Result
from tests.shop import ERROR, FILE, OTHER, TEST, pytest_log


class Step(NamedTuple):
    command: str
    output: str = ""
    fails: bool = False
    name: str = ""
    env: str = ""
    skipped: bool = False
    tolerated: bool = False  # continue-on-error


def job(*steps, artifacts=None):
    log, states, red = "", {}, False
    for step in steps:
        name = step.name or f"Run {step.command}"
        if step.skipped or red:
            states[name] = "skipped"
            continue
        variables = f"env:\n  {step.env}\n" if step.env else ""
        log += f"##[group]Run {step.command.splitlines()[0]}\n{step.command}\n"
        log += f"shell: /usr/bin/bash -e {{0}}\n{variables}##[endgroup]\n{step.output}"
        log += "##[error]Process completed with exit code 1.\n" * step.fails
        red = step.fails and not step.tolerated
        states[name] = "failed" if red else "passed"
    return Result("failed" if red else "passed", log, artifacts or {}, states)


def pytest_step(command, outcome="PASSED", **options):
    """With the test and one other, named."""
    output = pytest_log({TEST: outcome, OTHER: "PASSED"} if outcome else {OTHER: "PASSED"})
    return Step(command, output, outcome == "FAILED", **options)


def dots(command, marks, *, file=FILE, stock="...", deselected=0, test=TEST):
    """pytest's default output, or with `-q` in the command its totals alone."""
    every = marks + stock
    if "-q" in command:
        lines = [f"{every} [100%]"]
    else:
        lines = ["=" * 9 + " test session starts " + "=" * 9, f"collected {len(every)} items", ""]
        lines += [f"{file} {marks} [ 50%]"] * bool(marks)
        lines += [f"tests/test_stock.py {stock} [100%]"] * bool(stock)
    if "F" in marks:
        lines += ["=" * 9 + " short test summary info " + "=" * 9, f"FAILED {test} - {ERROR}"]
    words = {"F": "failed", ".": "passed", "s": "skipped", "R": "rerun"}
    counts = {word: every.count(mark) for mark, word in words.items()} | {"deselected": deselected}
    totals = ", ".join(f"{count} {word}" for word, count in counts.items() if count) + " in 0.52s"
    if "-qq" not in command:
        lines.append(totals if "-q" in command else f"=== {totals} ===")
    return Step(command, "\n".join([*lines, ""]), "F" in marks)


def go(command, *, fails=False, cached=False, package="example.com/shop/cart"):
    verbose, took = " -v" in command, "(cached)" if cached else "0.01s"
    output = "=== RUN   TestTotal\n" * verbose
    if fails:
        output += "--- FAIL: TestTotal (0.00s)\n    cart_test.go:9: got 3\n"
        return Step(command, f"{output}FAIL\nFAIL\t{package}\t0.01s\nFAIL\n", True)
    output += "--- PASS: TestTotal (0.00s)\nPASS\n" * verbose
    return Step(command, f"{output}ok  \t{package}\t{took}\n")


def jest(command="jest --verbose", *, fails=False, skipped=0, prefix=""):
    lines = [f"{'FAIL' if fails else 'PASS'} src/cart.test.js"]
    lines += ["  cart", f"    {'✕' if fails else '✓'} adds (2 ms)"] * ("--verbose" in command)
    if fails:
        lines += ["", "  ● cart › adds", "", "    TypeError: no price", ""]
        lines += ["      at Object.total (src/cart.js:2:9)", ""]
    counts = ["1 failed" if fails else "1 passed", *[f"{skipped} skipped"] * bool(skipped)]
    lines.append(f"Tests:       {', '.join(counts)}, {1 + skipped} total")
    return Step(command, "".join(f"{prefix}{line}\n" for line in lines), fails)


def cargo(command="cargo test", *, fails=False):
    word = "FAILED" if fails else "ok"
    lines = ["     Running unittests src/lib.rs (target/debug/deps/shop-0123456789abcdef)", ""]
    lines += ["running 1 test", f"test tests::adds ... {word}", ""]
    totals = f"{int(not fails)} passed; {int(fails)} failed; 0 ignored; 0 measured; 0 filtered out"
    return Step(command, "\n".join([*lines, f"test result: {word}. {totals}", ""]), fails)


def gradle(command="./gradlew test", *, fails=False, outcome=""):
    if fails:
        output = "> Task :test FAILED\n\nCartTest > adds() FAILED\n"
        output += "    java.lang.IllegalStateException at CartTest.java:9\n\n"
        return Step(command, f"{output}2 tests completed, 1 failed\n\nBUILD FAILED in 3s\n", True)
    return Step(command, f"> Task :test {outcome}\n\nBUILD SUCCESSFUL in 3s\n")


def inside(command, *parts, **options):
    """One step, of tools' own lines and the output of other steps."""
    output = "".join(part.output if isinstance(part, Step) else f"{part}\n" for part in parts)
    return Step(command, output, any(isinstance(p, Step) and p.fails for p in parts), **options)
