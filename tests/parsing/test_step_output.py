"""The general reader."""

from io import BytesIO

import pytest

from bot.history.model.fingerprint import fingerprint
from bot.history.model.sameness import compare
from bot.history.model.signature import signature
from bot.model import Project
from bot.parsing.logs import parse_log
from bot.parsing.step_output.explain import Hints
from bot.rules import default_rules, lay_over
from tests.parsing.logs import START, read, traceback
from tests.parsing.recordings import pasted

EXIT = "##[error]Process completed with exit code 1.\n"
PRETTIER = "Code style issues found in the above file. Run Prettier with --write to fix."
FAILED_TEST = (
    f"{START}=== short test summary info ===\nFAILED t.py::test_a - KeyError: 1\n"
    "=== 1 failed in 1.00s ===\n"
)


def step(output, script="make check", end=EXIT):
    first = script.partition("\n")[0]
    return f"##[group]Run {first}\n{script}\nshell: bash\n##[endgroup]\n{output}\n{end}"


def headline(report):
    return report.causes[0].message.partition("\n")[0]


def against(log, green):
    return parse_log(BytesIO(log.encode()), default_rules(), Project(), Hints([green.encode()]))


def words(count):
    return "".join(f"packed {'xyz'[n % 3] * (n + 1)}\n" for n in range(count))


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (f"Checking formatting...\n[warn] src/cart.js\n[warn] {PRETTIER}", PRETTIER),
        ("+ ssh deploy\nssh: connect to host a port 22: Connection timed out", 1),
        ("missing key `Checkout` in `fr` on line 12", 0),
        ("would reformat cart.py\n\nOh no!\n1 file would be reformatted.", 0),
        ("./README.md:3: teh ==> the\nmake: *** [Makefile:4: spell] Error 65", 0),
        ("black....................Failed\n" + "yaml.....................Passed\n" * 12, 0),
        ("index.rst:4: WARNING: no title\nwriting output\nbuild finished with 1 warning.", 0),
        ("[✖] https://example.com/gone is dead\nERROR: 1 dead links found!", 0),
        ("a.ps1:9\nLine |\n 9 | throw $a\n   | ~~~~~~~~\n   | It is published", "It is published"),
        ('{"level":"info","error":null}\n{"level":"fatal","msg":"dirty"}', 1),
        ("ssh: connect to host a: Connection timed out\nrsync error: unexplained at io.c(2) ", 0),
        ("diff --git a/a.py b/a.py\n@@ -1 +1 @@\n-raise Error: 'failed'\n+pass", 0),
        ("Preisliste und Katalog passen nicht zusammen", 0),
        ("warning: the flag is deprecated\nprices.csv: 3 rows, 4 wanted", 1),
        ("error: the lock file is stale\nhint: run make lock\nSee https://example.com/a", 0),
        ("error: no ledger\nerror: no totals without a ledger\nFound 2 errors.", 0),
        ("✓ rejects an invalid card\n0 errors\nthe licence of left-pad is not allowed", 2),
        (
            "diff --git a/api.json b/api.json\n--- a/api.json\n+++ b/api.json\n@@ -1 +1 @@\n-1\n+2",
            0,
        ),
        ("Error:\n  the bucket is in another region", "the bucket is in another region"),
        ("error: failed to sync\n\nCaused by:\n  the index is locked", "the index is locked"),
        (f"✖ cart.json differs\n{words(250)}Checked 9 files.\nFound 1 error.", 0),
        (
            "npm error code 1\nnpm error the peer is too old\nnpm error A complete log is in a.log",
            "the peer is too old",
        ),
        ("12:00:01 - deploy - ERROR - quota is used up\ncleaned up", "quota is used up"),
    ],
)
def test_the_line_that_says_why(output, expected):
    report = read(step("error: survived", "make setup", end="") + step(output))
    assert headline(report) == (
        output.split("\n")[expected] if isinstance(expected, int) else expected
    )
    assert (report.causes[0].step, report.causes[0].wrapper) == ("make check", False)
    assert (report.tests, report.results, report.counts) == ((), {}, None)


def test_the_excerpt_is_short_and_shows_what_stands_above():
    (cause,) = read(step(f"{words(50)}[warn] src/cart.js\n[warn] {PRETTIER}")).causes
    assert cause.excerpt.endswith(f"[warn] src/cart.js\n[warn] {PRETTIER}")
    assert cause.excerpt.count("\n") < 12


@pytest.mark.parametrize(
    "log",
    [
        step("", 'test -f a || echo "a is missing"\nexit 1'),
        step("Downloading the catalogue"),
        step("row 1\nrow 2\nrow 3"),
        step("half of the prices", end="##[error]The operation was canceled.\n"),
    ],
    ids=["echoed script", "progress", "repeated", "cancelled"],
)
def test_a_step_that_gives_no_reason_gets_none(log):
    assert [cause.wrapper for cause in read(log).causes] == [True]


@pytest.mark.parametrize(
    "log",
    [
        step("error: no cache, starting afresh", end=""),
        step("##[error]a.py:1:1: E501 too long", "ruff . || true", end="") + step("ok", end=""),
        "~~~ Running commands\n$ make\nerror: no cache\n~~~ Running global pre-exit hook\n",
    ],
)
def test_a_green_log_has_no_cause(log):
    assert read(log).causes == ()


def test_a_line_without_a_complaint_is_only_a_guess():
    assert read(step("prices.csv: 3 rows, 4 wanted")).causes[0].generic
    assert not read(step("prices.csv is missing a row")).causes[0].generic


def test_a_step_is_named_by_the_commands_that_matter():
    script = "set -e\nnpm ci\nexport A=1\nnpx eslint \\\n  ."
    assert read(step("error: no config", script)).causes[0].step == "npx eslint ."


def test_an_action_fails_by_its_annotation():
    log = (
        "##[group]Run acme/deploy@v2\nwith:\n  to: prod\n##[endgroup]\n##[error]The slot is taken\n"
    )
    (cause,) = read(f"{log}Post job cleanup.\nerror: nothing to save\n").causes
    assert (cause.message, cause.step) == ("The slot is taken", "acme/deploy@v2")


def test_an_annotation_in_a_step_that_passed_gives_way():
    log = step("##[error]only advice", "make advice", end="") + step("the ledger is stale")
    assert headline(read(log)) == "the ledger is stale"


@pytest.mark.parametrize(
    "end",
    [
        "🚨 Error: The command exited with status 1",
        'The command "make check" exited with 2.',
        "ERROR: Job failed: exit code 1",
        "Build step 'Execute shell' marked build as failure",
    ],
)
def test_other_services_mark_a_failed_command_too(end):
    (cause,) = read(f"$ make check\nprices.csv: 3 rows, 4 wanted\n{end}\nuploaded a log\n").causes
    assert (cause.message, cause.step) == ("prices.csv: 3 rows, 4 wanted", "make check")


def test_a_trace_that_an_earlier_step_survived_is_no_cause():
    log = step(traceback("OSError: no cache"), "make setup", end="") + step("the ledger is stale")
    assert [cause.message for cause in read(log).causes] == ["the ledger is stale"]


def test_a_wrappers_trace_gives_way_to_the_line_above_it():
    wrapper = traceback(
        "subprocess.CalledProcessError: Command 'a' returned non-zero exit status 1."
    )
    (cause,) = read(step(f"the ledger is stale\n{wrapper}")).causes
    assert (cause.message, cause.reported_as) == ("the ledger is stale", "CalledProcessError")


@pytest.mark.parametrize(
    ("script", "output", "expected"),
    [
        ("make deploy", "error: the bucket is full", "error: the bucket is full"),
        ("make deploy", "error: some tests are red", "1"),
        ("./check-test-results", "error: 1 is too many", "1"),
    ],
)
def test_tests_whose_failure_the_job_went_on_after(script, output, expected):
    report = read(step(FAILED_TEST, "pytest || true", end="") + step(output, script))
    assert (headline(report), len(report.tests)) == (expected, 1)


def test_what_the_green_log_has_too_is_no_reason():
    usual = "error: cannot reach cache-{} after {} s\n"
    log = step(f"Preis fehlt: Tee\n{usual.format('9f3a', 1.5)}{words(500)}")
    green = step(f"{usual.format('77b0', 12.25)}{words(500)}", end="")
    assert headline(read(log)) != "Preis fehlt: Tee"
    (cause,) = against(log, green).causes
    assert (cause.message, cause.excerpt, cause.generic) == ("Preis fehlt: Tee",) * 2 + (False,)


def test_a_count_of_zero_is_another_line():
    log, green = step("rows out of order: 3"), step("rows out of order: 0", end="")
    assert headline(against(log, green)) == "rows out of order: 3"


def test_a_trace_that_the_green_log_has_too_is_no_cause():
    noise = traceback("OSError: no cache")
    report = against(step(f"{noise}\nthe ledger is stale"), step(noise, end=""))
    assert [cause.message for cause in report.causes] == ["the ledger is stale"]


def test_a_step_that_also_fails_in_the_green_job_is_passed_over():
    tolerated = step("error: the docs have dead links", "make links")
    report = against(tolerated + step("the ledger is stale"), tolerated + step("fine", end=""))
    assert [(c.message, c.step) for c in report.causes] == [("the ledger is stale", "make check")]


def test_a_silent_failure_is_explained_by_a_new_error_in_an_earlier_step():
    log = step("fatal: no tag fits", "make version", end="") + step("")
    green = step("v1", "make version", end="") + step("", end="")
    assert headline(against(log, green)) == "fatal: no tag fits"


def relation(a, b):
    match = compare(fingerprint(a), fingerprint(b))
    return match and match.relation


def test_two_linters_are_two_failures():
    a, b = (read(step("error: style issues found", script)) for script in ("eslint .", "stylelint"))
    assert signature(a.causes[0]) != signature(b.causes[0])
    assert relation(a, b) == "related"


def test_one_linter_is_one_failure_only_for_the_same_findings():
    cart, again, tax = (
        read(step(f"took {n} ms\n[warn] src/{file}.js\n[warn] {PRETTIER}"))
        for n, file in enumerate(("cart", "cart", "tax"))
    )
    assert (relation(cart, again), relation(cart, tax)) == ("duplicate", "related")


def test_a_pasted_step_is_read_as_its_log_is():
    log = step("missing key `Checkout` in `fr` on line 12")
    assert signature(pasted(log).causes[0]) == signature(read(log).causes[0])


def test_a_phrase_in_the_rules_counts_in_any_line():
    own = b"errors: {categories: [{name: quota, phrases: [Out of Credits]}]}"
    rules = lay_over(default_rules(), own, "rules.yml", operator=True)
    log = step(f"we are out of credits\n{words(600)}Done")
    (cause,) = parse_log(BytesIO(log.encode()), rules, Project()).causes
    assert (cause.message, cause.category) == ("we are out of credits", "quota")


def test_a_command_is_shown_with_its_numbers_which_make_no_other_step():
    a, b = (read(step("error: no slot", f"deploy --commit {n}f2a1b9c")).causes[0] for n in (1, 2))
    assert (a.step, signature(a)) == ("deploy --commit 1f2a1b9c", signature(b))


def test_a_post_step_does_not_take_the_command_before_it():
    (cause,) = read(
        step("ok", end="") + "Post job cleanup.\n##[error]No room for the cache\n"
    ).causes
    assert (cause.message, cause.step) == ("No room for the cache", "")


def test_a_number_that_fell_is_the_reason_when_no_line_is_new():
    log, green = step("coverage: 61% (floor 80%)"), step("coverage: 85% (floor 80%)", end="")
    assert headline(against(log, green)) == "coverage: 61% (floor 80%)"


def test_a_baseline_that_fails_in_the_same_way_is_left_aside():
    log = step("the ledger is stale")
    assert headline(against(log, log)) == "the ledger is stale"


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("CVE-2023-44487", "CVE-2024-5535", "related"),
        ("migration 0042", "migration 0057", "related"),
        ("/home/runner/work/a/a/cart/models.py", "/home/runner/work/a/a/auth/models.py", "related"),
        (
            "/tmp/tmpa1b2c3/a.js in 1.5s at 3f2a1b9c",
            "/tmp/tmpz9y8x7/a.js in 20s at 77b0e1d2",
            "duplicate",
        ),
    ],
)
def test_values_tell_a_steps_failures_apart(a, b, expected):
    assert relation(*(read(step(f"error: cannot accept {x}")) for x in (a, b))) == expected


def test_a_gate_that_names_nothing_makes_no_duplicate():
    assert relation(*(read(step("Some required jobs failed")) for _ in range(2))) == "related"


def test_a_step_copied_from_the_web_page_is_read_without_the_sentences_around_it():
    end = "Error: Process completed with exit code 1."
    assert headline(pasted(f"README.md:3: teh ==> the\n{end}")) == "README.md:3: teh ==> the"
    assert all(cause.wrapper for cause in pasted(end).causes)


@pytest.mark.parametrize(
    "line",
    [
        "ERROR: test_total (shop.CartTest.test_total)",
        "Shop.Tests  Total: 19, Errors: 0, Failed: 2, Skipped: 0, Time: 0.5s",
        "error: builder for 'shop.drv' failed with exit code 1;",
    ],
)
def test_a_pasted_heading_total_or_exit_code_is_no_cause(line):
    assert pasted(line).causes == ()


def test_a_shells_report_of_a_signal_keeps_its_words():
    assert headline(read("a.sh: line 3: 17 Segmentation fault: 11  ./a\n")) == "Segmentation fault"


def test_a_childs_words_inside_nodes_error_are_the_reason():
    trace = (
        "Error: Command failed with exit code 128: git push\n    at run (/app/sync.js:6:5) {\n"
        "  stderr: 'remote: the branch is locked\\n' +\n    \"fatal: unable to push\",\n}"
    )
    assert "unable to push" in headline(read(step(f"an error was ignored\n{words(60)}{trace}")))
