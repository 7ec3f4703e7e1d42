"""Ways for a job to fail."""

from bot.sandbox import failed, passed
from tests.features.jobs import Step, job
from tests.shop import ERROR, FILE

WORDS = ["price", "stock", "voucher", "basket", "refund", "invoice", "parcel", "wallet"]
WORDS += ["coupon", "ledger", "courier", "receipt", "catalog", "customer"]


def many(count, file=FILE):
    return [f"{file}::test_n{number}" for number in range(count)]


def distinct(count):
    """Tests, each with an error of its own."""
    return {
        f"{FILE}::test_{word}": f"ValueError: the {word} table has no key" for word in WORDS[:count]
    }


def source(tests):
    files = {}
    for file, name in (test.split("::") for test in tests):
        files[file] = files.get(file, "") + f"def {name}():\n    pass\n\n"
    return files


def pytest_job(errors, passing=()):
    """`errors` maps each failing test to its error. An assertion fails in the test itself."""
    outcomes = dict.fromkeys(passing, "PASSED") | dict.fromkeys(errors, "FAILED")
    lines = ["===== test session starts =====", f"collected {len(outcomes)} items", ""]
    lines += [f"{test} {outcome} [100%]" for test, outcome in outcomes.items()]
    lines += ["", "===== FAILURES ====="] * bool(errors)
    for test, error in errors.items():
        file, name = test.split("::", 1)
        lines += [f"_____ {name} _____", "Traceback (most recent call last):"]
        lines += [f'  File "/ci/{file}", line 2, in {name}', "    assert total(items) == 4"]
        if not error.startswith("AssertionError"):
            lines += ['  File "/ci/shop/cart.py", line 2, in total', "    check(items)"]
        lines.append(error)
    lines += ["===== short test summary info ====="] * bool(errors)
    lines += [f"FAILED {test} - {error.splitlines()[0]}" for test, error in errors.items()]
    counts = {"failed": len(errors), "passed": len(outcomes) - len(errors)}
    totals = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
    return (failed if errors else passed)("\n".join([*lines, f"===== {totals} in 0.52s =====", ""]))


def failing(tests, error=ERROR, passing=()):
    return pytest_job(dict.fromkeys(tests, error), passing)


def passing(tests):
    return pytest_job({}, tests)


def step(command, output="", fails=True):
    return job(Step(command, output, fails))


def lint(*names):
    found = "".join(f"shop/{n}.py:1:8: F401 [*] `{n}` imported but unused\n" for n in names)
    ending = f"Found {len(names)} errors.\n" if names else "All checks passed!\n"
    return step("ruff check .", found + ending, bool(names))


def types(*names):
    found = "".join(
        f'shop/{n}.py:3: error: Name "{n}" is not defined  [name-defined]\n' for n in names
    )
    ending = f"Found {len(names)} errors in {len(names)} files" if names else "Success: no issues"
    return step("mypy shop", f"{found}{ending} (checked 9 source files)\n", bool(names))


def compiler(fails=True):
    output = "src/cart.c:9:12: error: 'price' undeclared (first use in this function)\n"
    return step("make", (output + "make: *** [Makefile:4: cart.o] Error 1\n") * fails, fails)


GATES = {
    "silent": step("exit 1"),
    "jq": step('jq --exit-status \'all(.result == "success")\' <<< "$NEEDS"', "false\n"),
    "worded": step("./gate.sh", "Error: one or more required jobs failed\n"),
    "checks": step("./gate.sh", "Some checks were not successful\n"),
    "alls-green": step(
        "re-actors/alls-green@release/v1",
        "# ❌ Some of the required to succeed jobs failed 😢😢😢\n\n📝 Job statuses:\n"
        "📝 tests → ❌ failure [required to succeed]\n",
    ),
    "result": step("./gate.sh", "##[error]tests: failure\n"),
}
OUTAGES = [
    step("pip install .", "OSError: [Errno 28] No space left on device\n"),
    step("git fetch", "fatal: unable to access 'x': Could not resolve host: git.example.com\n"),
    step("docker pull db", "Error response from daemon: toomanyrequests: slow down\n"),
    step("npm ci", "npm error code EAI_AGAIN\nnpm error getaddrinfo EAI_AGAIN npm.example.com\n"),
    step("./fetch.sh", "curl: (28) Failed to connect to cache.example.com port 443\n"),
    failing([f"{FILE}::test_total"], "OSError: [Errno 28] No space left on device"),
]
