import pytest

from bot.history.model.fingerprint import fingerprint
from bot.history.model.sameness import compare
from tests.parsing.logs import errors, read, site
from tests.parsing.recordings import reasons, report_of, results

RULE = "-" * 30
SPEC = "Cart when empty costs nothing"
VERSION_1 = f"""\
• Failure [0.002 seconds]
Cart
/src/shop/cart_test.go:10
  when empty
  /src/shop/cart_test.go:20
    costs nothing [It]
    /src/shop/cart_test.go:25

    Expected
        <int>: 3
    to equal
        <int>: 0

    /src/shop/cart_test.go:27
{RULE}
"""
VERSION_2 = f"""\
• [FAILED] [0.002 seconds]
Cart when empty [It] costs nothing [money, slow]
/src/shop/cart_test.go:25

  Timeline >>
  STEP: emptying it @ 01/02/26 10:00:00.1
  [FAILED] in [It] - /src/shop/cart_test.go:27 @ 01/02/26 10:00:00.2
  << Timeline

  [FAILED] Expected
      <int>: 3
  to equal
      <int>: 0
  In [It] at: /src/shop/cart_test.go:27 @ 01/02/26 10:00:00.2
{RULE}
"""
IN_SET_UP = VERSION_2.replace(
    "when empty [It] costs nothing [money, slow]\n/src",
    "[BeforeEach] when empty costs nothing\n  [BeforeEach] /src/shop/cart_test.go:12\n  [It] /src",
)
SUMMARY = "Summarizing 1 Failure:\n  [FAIL] Cart when empty [It] costs nothing [money, slow]\n"
VERDICT = "--- FAIL: TestShop (0.01s)\nFAIL\nFAIL\ta.io/shop\t0.1s\n"


def names(report):
    return [(test.name, test.case) for test in report.tests]


@pytest.mark.parametrize("report", [VERSION_1, VERSION_2, IN_SET_UP])
@pytest.mark.parametrize("pasted", [False, True])
def test_a_report_names_its_spec_as_one_sentence(report, pasted):
    if pasted:
        report = "".join(line.lstrip() for line in report.splitlines(keepends=True))
    found = read(report)
    assert names(found) == [(SPEC, None)]
    assert errors(found) == ["Expected\n<int>: 3\nto equal\n<int>: 0"]
    assert site(found.causes[0]).endswith("cart_test.go:None")


@pytest.mark.parametrize(
    "line",
    [
        "[Fail] Cart when empty [It] costs nothing ",
        "[Panic!] Cart [BeforeEach] when empty costs nothing",
        "  [TIMEDOUT] Cart when empty [It] costs nothing [money, slow]",
        '{"msg":"FAILED Cart when empty costs nothing","total":9,"completed":1}',
    ],
)
def test_a_line_of_the_summary(line):
    assert names(read(f"{line}\n")) == [(SPEC, None)]


def test_tags_are_part_of_the_name_and_labels_that_repeat_them_are_not():
    report = read("[FAIL] [sig-shop] Cart [It] adds [Slow] [sig-shop]\n")
    assert names(report) == [("[sig-shop] Cart adds [Slow]", None)]


def test_another_tools_line_is_no_spec():
    assert names(read("[FAIL] the licence is missing\n  [FAIL] [BeforeSuite]\n")) == []


@pytest.mark.parametrize(
    "log",
    [
        f"=== RUN   TestShop\n{VERSION_2}{SUMMARY}{VERDICT}",
        f"=== FAIL: a.io/shop TestShop (0.01s)\n{VERSION_2}{SUMMARY}",
    ],
    ids=["go test", "gotestsum"],
)
def test_a_spec_has_one_name_with_and_without_its_go_test(log):
    report = read(log)
    (bare,), (whole,) = read(VERSION_2).tests, report.tests
    assert (names(report), whole.id) == ([("TestShop", SPEC)], bare.id)
    assert bare.covers(whole)
    assert whole.covers(bare)
    own = fingerprint(report)
    assert compare(own, fingerprint(read(VERSION_2))) == compare(own, own)
    assert [cause.tests for cause in report.causes] == [report.tests]


@pytest.mark.parametrize("name", ["plain", "verbose", "parallel"])
def test_a_recorded_run(name):
    report = report_of(f"ginkgo/{name}.log")
    assert [test.id for test in report.tests] == ["Cart adds prices"]
    assert (list(reasons(report).values()), report.names_passes) == (["Expected"], False)


@pytest.mark.parametrize("name", ["verbose", "parallel"])
def test_a_recorded_pass_on_a_second_attempt_is_flaky(name):
    assert results(report_of(f"ginkgo/{name}.log"))["Stock is counted"] == "flaky"


def test_gocheck():
    report = report_of("ginkgo/gocheck.log")
    assert [test.id for test in report.tests] == ["CartSuite.TestTotal"]
    assert reasons(report) == {"Test": "c.Assert(1+2, Equals, 4)"}


def test_a_spec_that_passed_on_another_attempt_did_not_fail():
    assert names(read(f"{VERSION_1}{SUMMARY}SUCCESS! -- 1 Passed | 0 Failed | 1 Flaked\n")) == []


@pytest.mark.parametrize(
    "reason",
    [
        "[PANICKED] Test Panicked\nIn [It] at: /go/src/runtime/panic.go:9\n\nledger is locked\n",
        "[FAILED] Unexpected error:\n  <*errors.errorString | 0xc01>: \n  ledger is locked\n"
        '  {s: "ledger is locked"}\noccurred\n',
        'Unexpected error:\n  <*errors.errorString | 0xc01>: {\n    s: "ledger is locked",\n  }\n'
        "  ledger is locked\noccurred\n",
    ],
)
def test_the_message_is_the_one_below_the_banner(reason):
    log = f"• [FAILED] [0.1 seconds]\nCart [It] pays\n/src/cart_test.go:5\n\n{reason}"
    assert errors(read(log)) == ["ledger is locked"]


def test_junit_gives_the_same_name():
    case = '<testcase name="[It] Cart when empty costs nothing [money, slow]" classname="Shop">'
    report = read(f"<testsuite>{case}<failure>no</failure></testcase></testsuite>")
    assert report.tests == read(VERSION_2).tests
