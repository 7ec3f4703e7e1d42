"""The output formats. Each line goes to them in this order."""

from bot.parsing.formats.base import Format
from bot.parsing.formats.go.gotest import GoTest
from bot.parsing.formats.job.folders import Folders
from bot.parsing.formats.job.places import Places
from bot.parsing.formats.job.steps import Steps
from bot.parsing.formats.js.jest import Jest
from bot.parsing.formats.js.mocha import Mocha
from bot.parsing.formats.js.node import NodeTest
from bot.parsing.formats.js.playwright import Playwright
from bot.parsing.formats.js.stacks import NodeErrors
from bot.parsing.formats.js.vitest import Vitest
from bot.parsing.formats.jvm.gradle import Gradle
from bot.parsing.formats.jvm.maven import Maven
from bot.parsing.formats.jvm.traces import JvmTraces
from bot.parsing.formats.native.crashes import NativeCrashes
from bot.parsing.formats.native.ctest import CTest
from bot.parsing.formats.native.gtest import GoogleTest
from bot.parsing.formats.python.crashes import Crashes
from bot.parsing.formats.python.pytest import Pytest
from bot.parsing.formats.python.pytest_traces import PytestTraces
from bot.parsing.formats.python.tracebacks import Tracebacks
from bot.parsing.formats.python.unittest import Unittest
from bot.parsing.formats.rust.cargo import Cargo
from bot.parsing.formats.rust.nextest import Nextest

FORMATS: tuple[type[Format], ...] = (
    # Python
    Pytest,
    Unittest,
    PytestTraces,
    Tracebacks,
    Crashes,
    # Other test runners
    GoTest,
    Maven,
    Gradle,
    Nextest,
    Cargo,
    Jest,
    Vitest,
    Mocha,
    Playwright,
    NodeTest,
    GoogleTest,
    CTest,
    # Errors in the lines that no runner took
    JvmTraces,
    NodeErrors,
    NativeCrashes,
    Steps,
    Places,
    Folders,
)
