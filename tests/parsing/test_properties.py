"""What holds for every recorded log, in every format."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.history.model.fingerprint import fingerprint
from bot.history.model.sameness import compare
from bot.history.model.signature import signature
from bot.model import Outcome, Project
from bot.parsing.issue import parse_issue
from bot.parsing.reader import read_text
from bot.rules import default_rules
from tests.parsing.logs import FIXTURES, read

LOGS = {
    f"{path.parent.name}/{path.stem}": path.read_text(encoding="utf-8")
    for path in sorted(FIXTURES.glob("*/*.log"))
}
LINES = sorted({line for log in LOGS.values() for line in log.split("\n")})
PREFIXES = [
    "",
    "2026-01-02T03:04:05.1234567Z ",
    "[2026-01-02T03:04:05Z] ",
    "\x1b_bk;t=1767323045000\x07",
    "\x1b[1;36m(Worker pid={})\x1b[0;0m ",
    "[rank{}]: ",
    "#12 {}.5 ",
]
LINE_NUMBER = re.compile(r"(\.(?:py|go|rs|java|m?js|ts|cc|c)(?::|\", line ))\d+")
PID = re.compile(r"(pid[= ]|goroutine |^==)\d+", re.MULTILINE)
ADDRESS = re.compile(r"0x[0-9a-f]{8,}")

lines = st.sampled_from(LINES)
splices = st.tuples(lines, st.integers(0, 80), st.text(max_size=4), lines, st.integers(0, 80)).map(
    lambda parts: parts[0][: parts[1]] + parts[2] + parts[3][parts[4] :]
)


def signatures(log):
    """Two assertions of one file become one cause when all lines get one number."""
    return list(dict.fromkeys(signature(cause) for cause in read(log).causes))


@pytest.mark.parametrize("name", LOGS)
def test_prefixes_line_ends_pids_and_line_numbers_change_no_signature(name):
    chance, expected = random.Random(name), signatures(LOGS[name])
    for prefix, end in zip(chance.sample(PREFIXES, 3), ["\n", "\r\n", "\r\r\n"], strict=True):
        number = chance.randint(1, 99_999)
        log = PID.sub(rf"\g<1>{number}", LINE_NUMBER.sub(rf"\g<1>{number}", LOGS[name]))
        log = ADDRESS.sub(f"0x7f{number:010x}", log)
        log = "".join(prefix.format(number) + line + end for line in log.splitlines())
        assert signatures(log) == expected, (prefix, end, number)


@pytest.mark.parametrize("name", LOGS)
def test_a_log_cut_short_passes_no_test_that_failed(name):
    whole = read(LOGS[name]).results
    failed = {test.id for test, outcome in whole.items() if outcome is Outcome.FAILED}
    lines = LOGS[name].splitlines(keepends=True)
    for end in range(1, min(len(lines), 60)):
        results = read_text("".join(lines[:end]), default_rules().errors).results
        assert Outcome.PASSED not in (results[t] for t in results if t.id in failed), lines[end - 1]


@pytest.mark.parametrize("name", LOGS)
def test_a_pasted_log_has_the_same_root_cause(name):
    pasted = parse_issue("", f"````\n{LOGS[name]}\n````", default_rules(), Project())
    if expected := signatures(LOGS[name]):
        assert signature(pasted.causes[0]) == expected[0]


@settings(max_examples=75)
@given(st.lists(lines | splices, max_size=30).map("\n".join))
def test_no_mix_of_lines_crashes_a_parser(text):
    for report in (read(text), parse_issue(text[:80], text, default_rules(), Project())):
        assert all(test.id for test in report.tests)
        own = fingerprint(report)
        assert compare(own, own) == compare(own, fingerprint(report))


@settings(max_examples=50)
@given(name=st.sampled_from(sorted(LOGS)), start=st.integers(0, 3_000), junk=st.binary(max_size=20))
def test_no_damage_to_a_log_crashes_a_parser(name, start, junk):
    data = LOGS[name].encode()
    report = read(b"\n" + data[:start] + junk + data[start + 40 :])
    assert all(signature(cause).startswith("v") for cause in report.causes)
