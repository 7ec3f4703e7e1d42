"""Python: tracebacks, crash dumps, pytest, unittest, nose, trial, doctest and regrtest."""

from bot.parsing.languages.language import Language, Runner, spelled
from bot.parsing.languages.python import commands, dotted_runners, junit, regrtest, words
from bot.parsing.languages.python.crashes import Crashes
from bot.parsing.languages.python.installs import INSTALLS
from bot.parsing.languages.python.pytest import Pytest
from bot.parsing.languages.python.pytest_doctests import PytestDoctests
from bot.parsing.languages.python.pytest_traces import PytestTraces
from bot.parsing.languages.python.sources import PythonSources
from bot.parsing.languages.python.tracebacks import Tracebacks
from bot.parsing.languages.python.unittest import Unittest

LANGUAGE = Language(
    "pytest",
    (".py",),
    r"(?:test_?[\w*.-]*|[\w*.-]*_tests?)\.py",
    runners=(
        Runner("pytest", Pytest, commands.pytest, "Add `-rA` or `-v` to pytest"),
        # Before unittest, which reads their totals.
        Runner("nose", dotted_runners.NOSE.format(), dotted_runners.nose, spell=spelled(".")),
        Runner("trial", dotted_runners.TRIAL.format(), dotted_runners.trial, spell=spelled(".")),
        Runner("doctest", dotted_runners.DOCTEST.format(), dotted_runners.doctest),
        Runner("unittest", Unittest, commands.unittest, "Add `-v` to unittest", spell=spelled(".")),
        Runner("regrtest", regrtest.Regrtest, regrtest.command),
    ),
    traces=(PytestTraces, PytestDoctests, Tracebacks, Crashes),
    read_word=words.read,
    read_on=words.read_on,
    test_in_frame=words.in_frame,
    junit_name=junit.name_of,
    sources=PythonSources(),
    installs=INSTALLS,
)
