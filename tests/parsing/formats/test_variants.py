"""Old versions, other reporters and cut pastes, which have no recording."""

import pytest

from tests.parsing.logs import START, errors, passes, read

TRACE = "java.lang.IllegalStateException: locked\n\tat shop.Cart.total(Cart.java:9)\n"
INDENTED = "".join(f"    {line}\n" for line in TRACE.splitlines())
LOCKED = ["IllegalStateException: locked"]
FAILURES = "===== FAILURES =====\n"


def ids(report):
    return [test.id for test in report.tests]


def junit(attributes):
    return read(f"<testsuite name='pytest'><testcase {attributes}/></testsuite>")


@pytest.mark.parametrize(
    ("printed", "name"),
    [("TestX-4", "TestX"), ("TestX/case-4", "TestX/case-4"), ("TestX-16/a-4", "TestX/a-4")],
)
def test_the_cpu_count_is_no_part_of_a_go_name(printed, name):
    log = read(f"--- FAIL: {printed} (0.02s)\nFAIL\nFAIL\ta.io/cart\t1.0s\n")
    assert ids(log) == [f"a.io/cart.{name}"]
    assert tuple(junit_of_go(printed).results) == log.tests


def junit_of_go(name):
    return read(f"<testsuite><testcase classname='a.io/cart' name='{name}'/></testsuite>")


def test_testify_names_the_test_of_a_paste_that_has_no_verdict():
    report = read(
        "=== CONT  TestOther\n    a_test.go:7: \n        \tError Trace:\ta_test.go:7\n"
        "        \tError:      \tShould be true\n        \tTest:       \tTestCart/empty\n"
    )
    assert (ids(report), errors(report)) == (["TestCart/empty"], ["Should be true"])


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("test_y@db", "test_y"),
        ("test_y[a b]@db", "test_y[a b]"),
        ("test_y[a@b.io]", "test_y[a@b.io]"),
        ("test_y[a@b.io]@db_2", "test_y[a@b.io]"),
    ],
)
def test_an_xdist_group_is_no_part_of_the_name(printed, name):
    node = f"a/test_x.py::{name}"
    failed = read(f"FAILED a/test_x.py::{printed} - KeyError: 'sku'\n")
    assert (ids(failed), errors(failed)) == ([node], ["KeyError: 'sku'"])
    assert passes(read(f"[gw0] [100%] PASSED a/test_x.py::{printed}\n")) == {node}
    assert passes(junit(f"classname='a.test_x' name='{printed}'")) == {node}


@pytest.mark.parametrize(
    "line",
    [
        "FAIL a/test_x.py::TestCart::()::test_y",
        "a/test_x.py::TestCart::()::test_y FAILED",
        "a/test_x.py:12: TestCart.test_y FAILED",
    ],
)
def test_old_versions_of_pytest(line):
    section = "___ TestCart.test_y ___\nE   KeyError: 'sku'\n"
    report = read(f"{line}\n{section}=== 1 failed, 1 pytest-warnings in 0.1 seconds ===\n")
    assert ids(report) == ["a/test_x.py::TestCart::test_y"]
    assert (report.causes[0].tests, report.counts.failed) == (report.tests, 1)


def test_a_title_that_left_no_room_for_underscores():
    name = f"test_{'long_' * 15}name[2]"
    assert ids(read(f"{START}{FAILURES} {name} \n\nE   KeyError: 'sku'\n")) == [name]


@pytest.mark.parametrize(
    "frames",
    [
        "    def test_y(self):\n>       pay()\n\nchecks/system.py:12:\nshop/pay.py:3: in pay\n",
        "    def tearDownClass(cls):\n>       pay()\n\nchecks/system.py:12:\n",
        "lib/retry.py:9: in again\n    go()\nchecks/system.py:12: in test_y\n    pay()\n",
    ],
)
def test_a_section_that_is_cut_off_has_its_file_in_its_frames(frames):
    assert ids(read(f"___ Cart.test_y ___\n{frames}")) == ["checks/system.py::Cart::test_y"]


def test_the_dots_tell_the_files_of_the_sections():
    sections = "".join(f"___ {title} ___\nE   KeyError\n" for title in ("test_a", "check[b]"))
    log = f"{START}one.py .F\ntwo.py F\n{FAILURES}{sections}=== 2 failed, 1 passed in 0.1s ===\n"
    assert ids(read(log)) == ["one.py::test_a", "two.py::check[b]"]


def test_a_folder_that_could_not_be_collected():
    assert ids(read("ERROR tests/cart - KeyError: 'shop'\n")) == ["tests/cart"]


@pytest.mark.parametrize(
    ("printed", "name", "case"),
    [("test_a,_but_b", "test_a,_but_b", None), ("test_a('x.json', 2)", "test_a", "'x.json', 2")],
)
def test_generated_unittest_names(printed, name, case):
    (test,) = read(f"FAIL: {printed} (tests.cart.CartTest)\n").tests
    assert (test.scope, test.name, test.case) == ("tests.cart.CartTest", name, case)


@pytest.mark.parametrize(
    ("entry", "test", "error"),
    [
        ("shop.CartTest: no container", "shop.CartTest", "no container"),
        ("total(shop.CartTest): too much(..)", "shop.CartTest.total", "too much"),
        ("total(shop.CartTest): null expected:<1>", "shop.CartTest.total", "expected:<1>"),
        ("total(shop.CartTest): java.io.IOException: x", "shop.CartTest.total", "IOException: x"),
        ("total on total(shop.CartTest)(shop.CartTest): no", "shop.CartTest.total", "no"),
        ("total([secure].shop.CartTest): no", "[secure].shop.CartTest.total", "no"),
        ("CartTest.total expected:<1> but was:<2>", "CartTest.total", "expected:<1> but was:<2>"),
        ("shop.CartTest#total too much", "shop.CartTest.total", "too much"),
        ("CartTest#total expected:<1>", "CartTest.total", "expected:<1>"),
        ("CartTest.total[a b]:12 too much", "CartTest.total[a b]", "too much"),
    ],
)
def test_the_lists_of_surefire_2(entry, test, error):
    report = read(
        f"Failed tests: \n  {entry}\n\nTests run: 1, Failures: 1, Errors: 0, Skipped: 0\n"
    )
    assert (ids(report), errors(report)) == ([test], [error])


def test_a_trace_in_an_entry_of_surefire_2_is_no_class():
    report = read("Tests in error: \n  total(shop.CartTest): no\njava.io.IOException: closed\n")
    assert ids(report) == ["shop.CartTest.total"]


@pytest.mark.parametrize(
    ("log", "test"),
    [
        (f"shop.CartTest.total FAILED\n{INDENTED}", "shop.CartTest.total"),
        (f"shop.CartTest adds up FAILED (1.2s)\n\n{INDENTED}", "shop.CartTest.adds up"),
        (f"shop.CartTest\n\n  Test total() FAILED\n\n{INDENTED}", "shop.CartTest.total"),
        (f"The cart > adds up FAILED\n{INDENTED}", "The cart.adds up"),
        (f"There was 1 failure:\n1) total(shop.CartTest)\n{TRACE}", "shop.CartTest.total"),
        (f'FAILED: shop.CartTest.total("a", 2)\n{TRACE}', "shop.CartTest.total"),
        (f"FAILED: total\n{TRACE}", "total"),
        (
            "    MethodSource [className = 'shop.CartTest', methodName = 'total', methodPa = '']\n"
            f"    => {TRACE}",
            "shop.CartTest.total",
        ),
        (
            "ERROR   0.5s J1 | CartTest.total {seed=[A1]} <<< FAILURES!\n"
            f"   > Throwable #1: {TRACE}",
            "CartTest.total[seed=[A1]]",
        ),
    ],
)
def test_other_reporters_of_the_jvm(log, test):
    report = read(log)
    assert (ids(report), errors(report)) == ([test], LOCKED)


@pytest.mark.parametrize(
    "line", ["FAILED: main.o", "FAILED: build", "Test of disks FAILED", "a > b FAILED"]
)
def test_such_a_line_without_a_trace_is_no_test(line):
    assert ids(read(f"{line}\nsee above\n")) == []


@pytest.mark.parametrize("banner", ["", "Error regular expression found in output. Regex=[FAIL]"])
def test_ctest_gives_way_to_the_commands_own_complaint(banner):
    report = read(
        f"1/2 Test #1: shell ......***Failed  {banner}  0.09 sec\n0 failed, see error.log\n"
        "FAIL: the pipe stayed open\nFAIL: and so on\n    Start 2: other\nerror: not its own\n"
    )
    assert (ids(report), errors(report)) == (["shell"], ["the pipe stayed open"])


def test_ctest_leaves_a_trace_to_its_own_format():
    report = read(
        "1/1 Test #1: script ......***Failed    0.09 sec\nerror ahead\n"
        'Traceback (most recent call last):\n  File "a.py", line 1, in f\nKeyError: 7\n'
    )
    assert errors(report) == ["KeyError: 7"]


@pytest.mark.parametrize(
    ("said", "error"),
    [
        (
            "  REQUIRE( n == 4 )\nwith expansion:\n  3 == 4",
            "REQUIRE( n == 4 )\nwith expansion:\n3 == 4",
        ),
        ("  {Unknown expression}\ndue to unexpected exception with message:\n  locked", "locked"),
    ],
)
def test_catch2(said, error):
    rule = "-" * 79
    report = read(
        f"{rule}\nCart adds up\n  when empty\n{rule}\n/src/cart.cpp:10\n{'.' * 79}\n\n"
        f"/src/cart.cpp:12: FAILED:\n{said}\n\n/src/cart.cpp:13: FAILED:\n  CHECK( later )\n"
    )
    assert [(test.name, test.case) for test in report.tests] == [("Cart adds up", "when empty")]
    assert errors(report) == [error]


@pytest.mark.parametrize(
    ("frame", "file"),
    [
        ("Context.<anonymous> (test/cart.js:9:3)", "test/cart.js"),
        ("Context.eval (webpack://shop/./e2e/cart.cy.js:9:3)", "e2e/cart.cy.js"),
        ("Context.eval (http://app/__cypress/tests?p=e2e/cart.cy.js:9:3)", "e2e/cart.cy.js"),
        ("total (test/helper.js:9:3)", None),
    ],
)
def test_the_file_of_a_mocha_test(frame, file):
    report = read(f"  1 failing\n\n  1) cart\n       adds:\n     Error: no\n      at {frame}\n")
    assert [(test.file, test.name) for test in report.tests] == [(file, "adds")]


def test_gradle_and_its_plug_in_name_one_test():
    logged = f"shop.CartTest\n  Test total() FAILED\n{INDENTED}"
    assert ids(read(f"{logged}CartTest > total() FAILED\n{INDENTED}")) == ["CartTest.total"]


@pytest.mark.parametrize(
    ("name", "test"),
    [
        ("[ERROR] total[a, 2](3)(shop.CartTest)", "shop.CartTest.total[3]"),
        ("[ERROR] shop.CartTest.total[shop.Item@1f, 2](3)", "shop.CartTest.total[3]"),
        ("##[error]shop.CartTest.total --", "shop.CartTest.total"),
        ("[main] ERROR org.maven.Surefire - total(shop.CartTest)", "shop.CartTest.total"),
    ],
)
def test_the_headings_of_surefire(name, test):
    assert ids(read(f"{name}  Time elapsed: 1 s  <<< FAILURE!\n{TRACE}")) == [test]


GOCHECK = (
    "FAIL: cart_test.go:34: CartSuite.TestAdds\n\ncart_test.go:40:\n    c.Assert(n, Equals, 4)\n"
    "... obtained int = 3\n... expected int = 4\n\nOOPS: 1 passed, 1 FAILED\n"
)
CHECKED = "c.Assert(n, Equals, 4)\nobtained int = 3\nexpected int = 4"
PANIC = "thread 'main' panicked at src/lib.rs:3:4:\nlocked\n"


@pytest.mark.parametrize(
    ("log", "test", "error"),
    [
        (GOCHECK, "CartSuite.TestAdds", CHECKED),
        (
            f"{GOCHECK}--- FAIL: Test (0.1s)\n",
            "CartSuite.TestAdds",
            CHECKED,
        ),
        ("--- FAIL: TestX (1m2.5s)\n    x_test.go:3: locked\n", "TestX", "locked"),
        ("--- FAIL: TestX (1s)\n##[error]    x_test.go:3: locked\n", "TestX", "locked"),
        ("--- FAIL: TestX (1s)\nError:     x.go:3: x.go:3:\n         locked\n", "TestX", "locked"),
        ("--- FAIL: TestX (1s)\n    log.go:3: INFO channel created\n", "TestX", None),
        (
            "--- FAIL: TestX (1s)\nExpected error:\n  <*net.OpError | 0xc01>: {\n  }\n  locked\n",
            "TestX",
            "locked",
        ),
        (
            " 1) cart adds:\n   + expected - actual\n  Error: Timeout of 20ms exceeded\n",
            "cart adds",
            "Error: Timeout of 20ms exceeded",
        ),
        ('  1) cart "before each" hook for "adds":\n     Error: no\n', "cart adds", "Error: no"),
        ("❌ TestX (10ms)\n    x_test.go:3: locked\n", "TestX", "locked"),
        (f"test cart::adds ... {PANIC}FAILED\n", "cart::adds", "locked"),
        ("test [ui] tests/ui/cart.rs#next ... FAILED\n", "tests/ui/cart.rs", None),
        ("3/9 Test #3: cart ...Child aborted***Exception:   0.1 sec\n", "cart", "Child aborted"),
        ("\t 12 - cart (SEGFAULT)\n", "cart", "SEGFAULT"),
        ("  ● adds\n\n    TypeError: locked\n", "adds", "TypeError: locked"),
        ("    ✕ adds prices (5 ms)\n    ✓ other (1 ms)\n", "adds prices", None),
        ("✕ adds (5 ms)\n\n● cart › adds\n\nError: locked\n", "cart › adds", "Error: locked"),
        (
            "##[group]FAIL a.test.js\n  ● adds\n\n    Error: locked\n",
            "a.test.js › adds",
            "Error: locked",
        ),
        ("   ❯ a.test.ts > cart > adds\n     → locked\n", "a.test.ts › cart › adds", "locked"),
        (" FAIL  @shop/web  a.test.ts > adds\nError: no\n", "a.test.ts › adds", "Error: no"),
    ],
)
def test_other_layouts(log, test, error):
    report = read(log)
    assert (ids(report), errors(report)) == ([test], [error] if error else [])


def test_pytests_totals_that_fill_the_line():
    totals = "= 1 failed, 25 passed, 1 skipped, 63 warnings, 12 errors in 382.45s (0:06:22) ="
    assert read(f"=== test session starts ===\n{totals}\n").counts.passed == 25
