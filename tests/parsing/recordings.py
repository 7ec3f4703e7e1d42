"""The recordings of other languages' tools, and short forms of what they report."""

from bot.model import Project
from bot.parsing.issue import parse_issue
from bot.rules import default_rules
from tests.parsing.logs import FIXTURES, read


def text_of(path):
    return (FIXTURES / path).read_text(encoding="utf-8")


def report_of(path):
    return read(text_of(path))


def until(path, words):
    """The recording as if the job had been killed just before these words."""
    text = text_of(path)
    return read(text[: text.index(words)])


def pasted(text):
    return parse_issue("", f"It broke again:\n\n```\n{text}\n```", default_rules(), Project())


def results(report):
    return {test.id: outcome.value for test, outcome in report.results.items()}


def names(report):
    return [test.name or test.id for test in report.tests]


def reasons(report):
    """Each failed test's error, by the test's name: the type and the message's first line."""
    return {
        test.name or test.id: ": ".join(filter(None, (cause.type, cause.message.split("\n")[0])))
        for cause in reversed(report.causes)
        for test in cause.tests
    }
