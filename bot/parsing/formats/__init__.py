"""The output formats. Each line goes to them in this order."""

from bot.parsing.formats.base import Format
from bot.parsing.formats.python.crashes import Crashes
from bot.parsing.formats.python.pytest import Pytest
from bot.parsing.formats.python.pytest_traces import PytestTraces
from bot.parsing.formats.python.tracebacks import Tracebacks
from bot.parsing.formats.python.unittest import Unittest

FORMATS: tuple[type[Format], ...] = (
    # Python
    Pytest,
    Unittest,
    PytestTraces,
    Tracebacks,
    Crashes,
    # Other languages, and failures that are not tests
)
