import shlex
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model import TestId
from bot.parsing.languages.python.ids import pytest_id, unittest_id
from bot.parsing.reproduce import reproduce


@pytest.mark.parametrize(
    ("test", "command"),
    [
        (pytest_id("a/test_b.py::C::test_d[1 2]"), "pytest 'a/test_b.py::C::test_d[1 2]'"),
        (pytest_id("a/test_b.py::test_d[*, *]"), "pytest a/test_b.py::test_d"),
        (pytest_id("a/test_b.py::test_tp_*"), "pytest a/test_b.py -k test_tp_"),
        (TestId("test_d", name="test_d"), "pytest -k test_d"),
        (unittest_id("test_d", "a.b.C"), "python -m unittest a.b.C.test_d"),
        (TestId("x", None, "TestD", "a/b", runner="go"), "go test -run '^TestD$' ./a/b"),
        (TestId("x", None, "TestD", "a.io/b", runner="go"), "go test -run '^TestD$' a.io/b"),
        (TestId("x", None, "adds", runner="node"), "node --test --test-name-pattern adds"),
        (
            TestId("x", None, "adds", "a.CartTest", runner="maven"),
            "mvn test '-Dtest=a.CartTest#adds'",
        ),
        (
            TestId("x", "a.test.js", "adds (1+1)", runner="jest"),
            r"npx jest a.test.js -t 'adds \(1\+1\)'",
        ),
    ],
)
def test_each_runner_gets_its_own_command(test, command):
    assert reproduce([test]) == [command]


@pytest.mark.parametrize(
    "test",
    [
        pytest_id("tests/test_*.py"),
        pytest_id("--basetemp=src.py::test_x"),
        pytest_id("@options.py"),
        pytest_id("a.py::test_x[\x1b]0;title]"),
        TestId("adds", name="adds"),
    ],
    ids=["glob", "option", "options file", "escape code", "unknown runner"],
)
def test_no_command_is_better_than_a_wrong_one(test):
    assert reproduce([test]) == []


def test_the_path_is_the_repositorys_own():
    commands = reproduce([pytest_id("v1/test_a.py")], {"v1/test_a.py": "tests/v1/test_a.py"})
    assert commands == ["pytest tests/v1/test_a.py"]


@given(st.text(" '\"`$();&|<>\\!#~a", min_size=1))
def test_parameters_stay_one_word(case):
    node = f"a.py::test_x[{case}]"
    assert [shlex.split(command) for command in reproduce([pytest_id(node)])] == [["pytest", node]]


def test_the_command_runs_that_case_alone(tmp_path):
    case = "it's $(touch made)"
    source = f"import pytest\n@pytest.mark.parametrize('x', [{case!r}, 'b'])\ndef test_x(x): pass\n"
    (tmp_path / "test_a.py").write_text(source)
    (command,) = reproduce([pytest_id(f"test_a.py::test_x[{case}]")])
    shell = f"{shlex.quote(sys.executable)} -m {command}"
    ran = subprocess.run(shell, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in ran.stdout
    assert not (tmp_path / "made").exists()
