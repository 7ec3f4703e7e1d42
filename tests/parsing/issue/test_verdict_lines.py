"""A runner's verdict says that a test failed. Taken for the reason, it would link any two."""

import pytest

from tests.parsing.logs import errors

LUCENE = """\
FAILURE 1.20s | CartIT.testTotal <<< FAILURES!
   > Throwable #1: java.lang.AssertionError:
   > Expected: <4>
   >      but: was <3>
   >    at shop.CartIT.testTotal(CartIT.java:9)
"""


@pytest.mark.parametrize(
    ("pasted", "causes"),
    [
        (LUCENE, ["AssertionError: Expected: <4>\nbut: was <3>"]),
        (LUCENE.partition("\n")[0], []),
        ("[info] - adds *** FAILED *** (3 milliseconds)", []),
        ("[shop:make] [shop.cart/test_total][FAILURE]", []),
        ("[shop:make] [rejects an invalid cart][FAILURE]", []),
        ("see Test/ClosesOnError (0.11s)", []),
        ("shop.cart total ....... FAILURE", []),
    ],
)
def test_the_reason_is_below_the_verdict(read, pasted, causes):
    assert errors(read(f"```\n{pasted}\n```")) == causes


def test_a_line_of_mavens_closing_list_on_its_own(read):
    report = read("CartTest.adds » Timeout adds() timed out after 5 seconds\nAny ideas?")
    assert [test.id for test in report.tests] == ["CartTest.adds"]
    assert errors(report) == ["TimeoutException: adds() timed out after 5 seconds"]


@pytest.mark.parametrize(
    "crumbs",
    ["Settings » Actions permissions", "Node.js » Getting started", "Jenkins.ci » Nightly #123"],
)
def test_a_breadcrumb_is_no_line_of_mavens_list(read, crumbs):
    report = read(f"It broke after I changed\n```\n{crumbs}\n```")
    assert (list(report.tests), errors(report)) == ([], [])


@pytest.mark.parametrize(
    "message",
    [
        "TLS error: received fatal alert HANDSHAKE FAILURE",
        "sha256sum: model.bin: checksum did not match, FAILED.",
    ],
)
def test_a_message_may_end_like_a_verdict(read, message):
    assert errors(read(f"```\n{message}\n```")) == [message]


@pytest.mark.parametrize(
    "block",
    [
        "bash\nrm -f passed failed\nfor i in 1 2; do\n  ./run\ndone",
        "\nTest Suite 'CartTests' failed at 2026-01-02 03:04:05.678.",
    ],
)
def test_a_script_or_a_suites_verdict_is_no_cause(read, block):
    assert errors(read(f"```{block}\n```")) == []


def test_line_numbers_that_were_copied_along_are_dropped(read):
    report = read(
        "```\n118[ERROR] testTotal(shop.CartTest) Time elapsed: 0.1 s <<< FAILURE!\n"
        "119java.lang.AssertionError: no price\n120 at shop.CartTest.testTotal(CartTest.java:9)"
        "\n```"
    )
    assert ([t.name for t in report.tests], errors(report)) == (
        ["testTotal"],
        ["AssertionError: no price"],
    )
