import pytest

from bot.model import Counts
from bot.parsing.languages.jvm.ids import jvm_id
from tests.parsing.logs import errors, passes, read, site
from tests.parsing.recordings import names, pasted, reasons, report_of, results, until

LOCKED = "IllegalStateException: ledger is locked"
NOISE = "java.io.IOException: expected by a test\n\tat shop.Till.open(Till.java:3)\n"


@pytest.mark.parametrize("name", ["maven-rerun", "gradle-verbose"])
def test_the_deepest_cause_is_the_reason_and_a_suppressed_one_is_not(name):
    cause = next(c for c in report_of(f"jvm/{name}.log").causes if c.tests[0].name == "pays")
    assert (f"{cause.type}: {cause.message}", site(cause)) == (LOCKED, "shop/Cart.java:open")
    assert cause.reported_as == "RuntimeException"


def test_maven_lists_each_failure_once():
    report = report_of("jvm/maven.log")
    assert list(results(report)) == [
        f"shop.StockTest.{n}" for n in ("secondTry", "reserves", "pays")
    ]
    assert len(report.causes) == 3
    assert (report.counts, report.names_passes) == (Counts(1, 3, 1), False)
    assert not report.cut_short


def test_a_maven_flake_is_neither_a_pass_nor_a_failure():
    report = report_of("jvm/maven-rerun.log")
    assert results(report)["shop.StockTest.secondTry"] == "flaky"
    assert names(report) == ["reserves", "pays"]


def test_maven_without_its_totals_was_cut_short():
    assert until("jvm/maven.log", "[INFO] Results:").cut_short


def test_a_class_passes_only_if_none_of_it_was_skipped():
    log = "".join(
        f"[INFO] Running a.{name}\n[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: {skipped},"
        f" Time elapsed: 0.1 s -- in a.{name}\n"
        for name, skipped in (("A", 0), ("B", 0), ("C", 1), ("D", 2))
    )
    assert results(read(log)) == {"a.A": "passed", "a.B": "passed", "a.D": "skipped"}


@pytest.mark.parametrize(
    ("heading", "test"),
    [
        ("pays(shop.CartTest)  Time elapsed: 0.1 sec", "shop.CartTest.pays"),
        ("pays on instance x(a.B)(shop.CartTest)  Time elapsed: 0 s", "shop.CartTest.pays"),
        ("pays[2: x](shop.CartTest)  Time elapsed: 0 s", "shop.CartTest.pays[2]"),
        ("[ERROR] shop.CartTest.pays -- Time elapsed: 0.1 s", "shop.CartTest.pays"),
        ("[ERROR] shop.CartTest.pays(String)[2]  Time elapsed: 1 s", "shop.CartTest.pays[2]"),
        ("[ERROR] shop.CartTest.pays(String)  Time elapsed: 1 s", "shop.CartTest.pays"),
        ("Error:  shop.CartTest$Inner.pays  Time elapsed: 1 s", "shop.CartTest$Inner.pays"),
        ("[ERROR] pays  Time elapsed: 1 s", "shop.CartTest.pays"),
        ("[ERROR] shop.CartTest  Time elapsed: 1 s", "shop.CartTest"),
    ],
)
def test_surefire_versions_name_a_failure_in_many_ways(heading, test):
    report = read(
        "Tests run: 1, Failures: 0, Errors: 1, Skipped: 0, Time elapsed: 1 s <<< FAILURE!"
        f" - in shop.CartTest\n{heading}  <<< ERROR!\njava.lang.{LOCKED}\n"
    )
    assert ([test.id for test in report.tests], errors(report)) == ([test], [LOCKED])


def test_the_closing_lists_alone():
    report = pasted(
        "Error:  Failures: \nError:    CartTest.total:12 expected: <4> but was: <3>\n"
        "Error:  Errors: \nError:    CartTest.pays:14->open:30 » IllegalState ledger is locked\n"
        "Error:    CartTest.first:20 NullPointer\n"
        "Error:  Failures:\nError:    CartTest.last was late"
    )
    assert reasons(report) == {
        "total": "expected: <4> but was: <3>",
        "pays": LOCKED,
        "first": "NullPointerException",
        "last": "was late",
    }


def test_a_trace_that_the_run_survived_is_no_cause():
    listed = (
        "Failed tests:\n  pays(shop.CartTest)\n\nTests run: 9, Failures: 1, Errors: 0, Skipped: 0\n"
    )
    assert read(NOISE + listed).causes == ()
    own = f"java.lang.{LOCKED}\n\tat shop.CartTest.pays(CartTest.java:3)\n"
    assert reasons(read(NOISE + own + listed)) == {"pays": LOCKED}


def test_a_pasted_trace_needs_no_runner():
    report = pasted(
        "java.util.concurrent.ExecutionException: boom\n"
        "\tat java.base/java.lang.Thread.run(Thread.java:1)\n"
        f"Caused by: java.lang.{LOCKED}\n"
        "\tat app//shop.Cart.lambda$pay$0(Cart.java:5)\n\t... 3 more"
    )
    assert (errors(report), site(report.causes[0])) == ([LOCKED], "shop/Cart.java:pay")


def test_gradle_names_passes_only_when_asked():
    plain, verbose = report_of("jvm/gradle.log"), report_of("jvm/gradle-verbose.log")
    assert plain.tests == verbose.tests
    assert plain.counts == verbose.counts == Counts(3, 6, 2)
    assert (plain.names_passes, passes(plain)) == (False, set())
    assert verbose.names_passes
    assert passes(verbose) == {"CartTest.odd[1]", "CartTest.empty", "StockTest.total"}
    assert results(verbose)["CartTest.coupons"] == "skipped"
    assert reasons(plain)["pays"] == "IllegalStateException"


def test_gradle_without_its_last_line_was_cut_short():
    assert until("jvm/gradle.log", "BUILD FAILED").cut_short
    assert not report_of("jvm/gradle.log").cut_short


@pytest.mark.parametrize(
    ("path", "test"),
    [
        ("CartTest > Empty > pays()", "CartTest$Empty.pays"),
        ("Gradle Test Run :test > Gradle Test Executor 3 > CartTest > pays()", "CartTest.pays"),
        ("Gradle suite > Gradle test > shop.CartTest > pays[0](1, 2)", "shop.CartTest.pays[0]"),
        ("All > Fast > shop.CartTest.pays", "shop.CartTest.pays"),
        ("CartTest > pays(int) > [2] 7", "CartTest.pays[2]"),
        ("A cart > pays by card()", "A cart.pays by card"),
        ("CartTest > initializationError", "CartTest"),
    ],
)
def test_gradle_paths(path, test):
    assert [test.id for test in read(f"{path} FAILED\n").tests] == [test]


def test_a_comparison_in_other_output_is_no_gradle_test():
    report = read("accuracy 0.9 > 0.8 PASSED\n")
    assert (dict(report.results), report.cut_short) == ({}, False)


def test_a_display_name_keeps_its_brackets():
    assert jvm_id(None, "CartTest", "is free (when empty)").name == "is free (when empty)"
