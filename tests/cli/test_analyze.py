import gzip
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.parsing.decoding import MAX_BODY
from tests.parsing.logs import recording, traceback

TEST = "tests/test_cart.py::TestCart::test_total[de]"
ISSUE = f"""\
# [CI Failure]: Unit Tests (Linux)

Caused by #12. Similar to #7.

```
{traceback("ValueError: no price for tea")}FAILED {TEST} - ValueError: no price for tea
===== 1 failed, 19 passed in 0.10s =====
```
"""


@pytest.fixture
def analyze(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def analyze(*arguments, stdin=None, **files):
        for name, content in files.items():
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return CliRunner().invoke(main, ["analyze", *arguments], input=stdin)

    return analyze


def only_report(result):
    assert (result.exit_code, result.stderr) == (0, "")
    [report] = json.loads(result.stdout)["reports"]
    return report


def test_json(analyze):
    result = json.loads(analyze("--json", "a", "-", a=ISSUE, stdin=ISSUE).stdout)
    report = result["reports"][0]
    assert report["causes"][0].pop("signature").startswith("v2:")
    assert report["causes"][0].pop("excerpt").endswith("ValueError: no price for tea")
    assert report == {
        "source": "a",
        "title": "[CI Failure]: Unit Tests (Linux)",
        "tests": [
            {"id": TEST, "file": "tests/test_cart.py", "name": "test_total", "source": "output"}
        ],
        "jobs": ["Unit Tests (Linux)"],
        "causes": [
            {
                "type": "ValueError",
                "message": "no price for tea",
                "category": "other",
                "frames": [{"file": "shop/cart.py", "line": 7, "function": "total"}],
                "tests": [TEST],
                "source": "output",
                "step": None,
            }
        ],
        "links": [],
        "flaky": False,
        "blamed_pulls": [12],
        "blamed_commits": [],
        "related": [7],
        "outcomes": {"passed": 19, "failed": 1, "skipped": 0},
    }
    assert result["matches"] == [
        {"a": "a", "b": "-", "relation": "duplicate", "reason": "same error at the same crash site"}
    ]


def test_two_copies_of_a_log_are_duplicates(analyze):
    log = f"===== test session starts =====\nFAILED {TEST} - assert False\n== 1 failed in 0.1s ==\n"
    result = analyze("--json", "a", "b", "c", a=log, b=log, c=log.replace("0.1", "0.2"))
    relations = [match["relation"] for match in json.loads(result.stdout)["matches"]]
    assert relations == ["duplicate", "related", "related"]


def test_terminal(analyze):
    shown = analyze("a", "b", a=ISSUE, b=ISSUE).stdout
    for row in (
        "Cause      ValueError: no price for tea\n             in total, shop/cart.py:7",
        f"Tests      {TEST}",
        "Blamed     #12",
        "Outcomes   19 passed, 1 failed, 0 skipped",
        "duplicate  a and b",
    ):
        assert row in shown


@pytest.mark.parametrize("text", ["", "\n", "All is well."])
def test_nothing_found_is_said(analyze, text):
    result = analyze("a", a=text)
    assert (result.exit_code, result.stdout) == (0, "a\n  No failing test, job or error found.\n")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings(analyze, line_end, encoding, pack):
    expected = only_report(analyze("--json", "a", a=ISSUE))
    saved = pack(ISSUE.replace("\n", line_end).encode(encoding))
    assert only_report(analyze("--json", "a", a=saved)) == expected


@pytest.mark.parametrize(
    "first", ["[2026-01-02T03:04:05Z] start", "[INFO] Building", "[ RUN      ] A.b", "# a.com/b/c"]
)
def test_a_log_line_is_no_title(analyze, first):
    assert only_report(analyze("--json", "a", a=f"{first}\n"))["title"] == ""


def test_a_large_file_is_read_to_its_end(analyze):
    log = "filler\n" * (MAX_BODY // 5) + recording("quiet")
    assert len(only_report(analyze("--json", "a", a=log))["tests"]) == 5


def test_rules_are_laid_over_the_defaults(analyze):
    log = traceback("KeyError: 1", "/venv/site-packages/a/x.py:f", "/venv/site-packages/b/y.py:g")
    assert "in g, b/y.py" in analyze("--rules", "r", "a", a=log, r="packages: [b]").stdout
    assert "in f, a/x.py" in analyze("--rules", "r", "a", a=log, r="packages: [a]").stdout


def test_text_cannot_steer_the_terminal(analyze):
    shown = analyze("a", a="ValueError: a\x1bcb\x9b2Jc\u202ed\x08e").stdout
    assert "ValueError: a" in shown
    assert not set(shown) & set("\x1b\x9b\u202e\x08")


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_tokens_are_redacted(analyze, options):
    token = "ghp_" + "a1B2" * 9
    shown = analyze(*options, "a", a=f"FAILED t.py::test_a[{token}] - OSError: bad {token}").stdout
    assert "OSError" in shown
    assert token not in shown


@pytest.mark.parametrize(
    ("arguments", "files", "problem"),
    [
        ((), {}, "Missing argument"),
        (("gone",), {}, "cannot read gone: No such file"),
        ((".",), {}, "cannot read .: Is a directory"),
        (("-", "-"), {}, "only once"),
        (("a",), {"a": b"\x89PNG\r\n\x1a\n"}, "binary file"),
        (("a",), {"a": b"PK\x03\x04\x14\0"}, "zip archive"),
        (("a",), {"a": gzip.compress(ISSUE.encode())[:-9]}, "cannot read a: the gzip data is cut"),
        (("--rules", "gone", "a"), {"a": ""}, "cannot read the rules file"),
        (("--rules", "r", "a"), {"a": "", "r": "pakages: []"}, "pakages"),
    ],
)
def test_bad_input_is_named(analyze, arguments, files, problem):
    result = analyze(*arguments, **files)
    assert (result.exit_code, result.stdout) == (2, "")
    assert problem in result.stderr


NOISE = "error: no cache\n"


def test_a_baseline_shows_which_lines_are_new(analyze):
    files = {"red": f"Preis fehlt: Tee\n{NOISE}", "green": gzip.compress(NOISE.encode("utf-16"))}
    [cause] = only_report(analyze("--json", "--baseline", "green", "red", **files))["causes"]
    assert (cause["message"], cause["source"]) == ("Preis fehlt: Tee", "output")


@pytest.mark.parametrize(
    ("baseline", "problem"),
    [
        ("gone", "cannot read gone: No such file"),
        ("cut", "cannot read cut: the gzip data is cut off"),
        ("junit", "cannot read junit: it is XML"),
        ("-", "the baseline must be a file"),
    ],
)
def test_a_baseline_that_cannot_be_read_is_named(analyze, baseline, problem):
    cut = gzip.compress(NOISE.encode() * 100_000)[:-20]
    result = analyze("--baseline", baseline, "red", red=NOISE, cut=cut, junit="<testsuite/>")
    assert (result.exit_code, problem in result.stderr) == (2, True)
    assert "cannot read red" not in result.stderr


def test_junit_is_named_as_the_source(analyze):
    xml = '<testsuite><testcase name="c"><failure message="no"/></testcase></testsuite>'
    report = only_report(analyze("--json", "a.xml", **{"a.xml": xml}))
    assert [each["source"] for each in (*report["tests"], *report["causes"])] == ["junit"] * 2
