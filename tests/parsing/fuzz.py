"""Fuzzes the parsers with atheris, which is not among the project's dependencies.

    python -m tests.parsing.fuzz "$(mktemp -d)" tests/parsing/fixtures -max_total_time=600

Add whatever it finds to test_fuzz_finds.py.
"""

import contextlib
import sys

import atheris

with atheris.instrument_imports(include=["bot"]):
    from bot.errors import InputError
    from bot.model import Project
    from bot.parsing.issue import parse_issue
    from bot.parsing.logs import parse_log
    from bot.rules import default_rules
    from bot.triage.duplicates import compare, fingerprint


def check(report):
    own = fingerprint(report)
    compare(own, own)
    assert all(test.id for test in (*report.tests, *report.results))


def one_input(data):
    with contextlib.suppress(InputError):
        check(parse_log([data], default_rules(), Project()))
    title, _, body = data.decode(errors="replace").partition("\n")
    check(parse_issue(title, body, default_rules(), Project()))


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
