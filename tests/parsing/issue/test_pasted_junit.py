import html
import re

import pytest

from bot.model import Project
from tests.parsing.logs import FIXTURES, errors
from tests.parsing.logs import read as read_file

CASE = """<testcase classname="tests.test_cart" name="test_total[2]" time="0.1">
  <failure message="ValueError: price &lt; 0">Traceback (most recent call last):
  File "/app/shop/cart.py", line 7, in total
    check(price)
ValueError: price &lt; 0</failure>
</testcase>"""
WHOLE = (
    '<?xml version="1.0"?>\n<testsuites><testsuite name="pytest">\n'
    f'<testcase classname="tests.test_cart" name="test_empty"/>\n{CASE}\n</testsuite></testsuites>'
)
FILES = sorted(str(path.relative_to(FIXTURES)) for path in FIXTURES.glob("*/*.xml"))
PASTES = {
    "bare": lambda xml: xml,
    "fenced": lambda xml: f"```xml\n{xml}\n```",
    "quoted": lambda xml: re.sub(r"(?m)^", "> ", xml),
    "details": lambda xml: f"<details><summary>XML</summary><pre>{xml}</pre></details>",
    "escaped": lambda xml: f"<pre>{html.escape(xml)}</pre>",
    "in a sentence": lambda xml: f"It has `{xml}` in it.",
    "from a browser": lambda xml: html.unescape(xml),
    "cut off": lambda xml: xml.partition("</failure>")[0],
    "cut off in a fence": lambda xml: f"```\n{xml.partition('</failure>')[0]}\n```",
    "shortened": lambda xml: xml.replace("\n<testcase", "\n...\n<testcase"),
}


def ids(report):
    return [test.id for test in report.tests]


@pytest.mark.parametrize("xml", [CASE, WHOLE], ids=["fragment", "whole"])
@pytest.mark.parametrize("paste", PASTES)
def test_ways_of_pasting(read, xml, paste):
    report = read(f"The nightly run is red.\n\n{PASTES[paste](xml)}\n\nCaused by #12, I think.")
    assert ids(report) == ["tests/test_cart.py::test_total[2]"]
    assert errors(report) == ["ValueError: price < 0"]
    assert (report.causes[0].site.function, report.blamed_pulls) == ("total", (12,))
    assert "testcase" not in report.description


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("paste", ["bare", "fenced"])
def test_a_pasted_file_reads_as_the_file(read, name, paste):
    xml = (FIXTURES / name).read_text(encoding="utf-8")
    report, file = read(PASTES[paste](xml), project=Project()), read_file(xml)
    assert (ids(report), errors(report)) == (ids(file), errors(file))
    assert report.results == file.results


@pytest.mark.parametrize(
    ("attributes", "test", "runner"),
    [
        ('classname="a.test_b.TestC" name="test_d"', "a/test_b.py::TestC::test_d", "pytest"),
        ('classname="" name="a.test_b"', "a/test_b.py", "pytest"),
        ('classname="shop.CartTest" name="testTotal"', "shop.CartTest.testTotal", None),
        ('classname="shop" name="tests::total"', "shop::tests::total", "nextest"),
        ('classname="a.io/cart" name="TestTotal"', "a.io/cart.TestTotal", "go"),
        ('classname="a.spec.js" name="cart › adds"', "a.spec.js › cart › adds", "playwright"),
        ('classname="cart adds" name="cart adds"', "cart adds", "jest"),
    ],
)
def test_a_fragment_is_named_as_its_runner_names_it(read, attributes, test, runner):
    report = read(f'<testcase {attributes}><failure message="no ledger"/></testcase>')
    assert [(found.id, found.runner) for found in report.tests] == [(test, runner)]


def test_a_paste_that_ends_inside_an_attribute(read):
    report = read('```\n<testcase classname="a.BTest" name="c"><error message="IOException: no le')
    assert (ids(report), errors(report)) == (["a.BTest.c"], ["IOException: no le"])


def test_xml_and_a_log_of_one_failure_give_it_once(read):
    log = "FAILED tests/test_cart.py::test_total[2] - ValueError: price < 0"
    report = read(f"```\n{log}\n```\n\n```\n{CASE}\n```")
    assert (len(report.tests), errors(report)) == (1, ["ValueError: price < 0"])


@pytest.mark.parametrize(
    "body",
    [
        "Every `<testcase>` has a `<failure>`.",
        f"<!-- For example:\n{CASE}\n-->",
        "```\nE   assert '<testcase name=\"a\"><failure/></testcase>' == ''\n```",
        'AssertionError: got <testcase name="a"><failure/></testcase>',
        '<testcase classname="tests.test_cart" name="test_empty"/>',
    ],
)
def test_xml_that_reports_no_failure(read, body):
    assert read(body).tests == ()
