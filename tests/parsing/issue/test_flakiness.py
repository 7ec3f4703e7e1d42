import pytest

from bot.model import Project
from bot.parsing.issue import parse_issue
from bot.rules import default_rules


def said(body):
    report = parse_issue("CI is red", body, default_rules(), Project())
    return report.flaky, report.flaky_rate


@pytest.mark.parametrize(
    ("body", "rate"),
    [
        ("This is flaky, one run in five.", 0.2),
        ("`test_total` fails intermittently.", None),
        ("It **sometimes fails** on ARM.", None),
        ("Could be a flake", None),
        ("### Is it flaky?\n\nYes", None),
        ("I cannot tell why, but it is flaky.", None),
        ("Not sure if it is flaky.", None),
        ("about 20% of runs", 0.2),
        ("It fails about 20% of the time.", 0.2),
        ("It happens in 3 out of 10 builds.", 0.3),
        ("Fails 1/50 runs.", 0.02),
        ("It fails once in 20 runs", 0.05),
        ("Every third run fails.", 1 / 3),
        ("It fails half the time.", 0.5),
        ("It passes 90% of the time.", 0.1),
        ("Failure rate: 5%", 0.05),
        ("Flaky (~2%).", 0.02),
        ("Flaky: it failed 3 of the last 30 runs.", 0.1),
        ("It is flaky since coverage fell to 80% in the cart.", None),
    ],
)
def test_flaky(body, rate):
    assert said(body) == (True, rate)


@pytest.mark.parametrize(
    "body",
    [
        "This is not flaky.",
        "It isn't a flake: it failed in 9 of 10 runs.",
        "It doesn't look flaky.",
        "I don't think it is intermittent.",
        "A real, non-flaky failure.",
        "It is broken rather than flaky.",
        "Flaky: no",
        "**Is it flaky?** No.",
        "### Is it flaky?\n\n_No response_",
        "- [ ] Flaky test",
        "Basic information\n\n• Flaky test",
        "It fails 100% of the time, 10 out of 10 runs.",
        "It failed in 3 of the last 5 runs.",
        "3 of 10 tests fail, and 20% of the output is wrong.",
        "The `flaky` plugin, flake8 and tests/flaky/a.py are installed.",
        "```\nplugins: flaky-3.8\nit fails intermittently\n```",
    ],
)
def test_not_flaky(body):
    assert said(body) == (False, None)
