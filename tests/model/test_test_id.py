import pytest

from bot.model import TestId
from bot.parsing.languages.python.ids import pytest_id


@pytest.mark.parametrize(
    ("wide", "narrow", "covers"),
    [
        ("tests/test_x.py::test_a", "test_x.py::test_a", True),
        ("a/test_x.py::test_a", "b/test_x.py::test_a", False),
        ("test_x.py::test_a", "my_test_x.py::test_a", False),
        ("test_x.py::test_a", "test_x.py::test_a[1]", True),
        ("test_x.py::test_a[1]", "test_x.py::test_a", False),
        ("test_x.py::test_a[1]", "test_x.py::test_a[10]", False),
        ("test_x.py::test_a[a?]", "test_x.py::test_a[ab]", False),
        ("test_x.py::test_a", "test_x.py::test_ab", False),
        ("test_x.py::test_a*", "test_x.py::test_ab", True),
        ("test_x.py::A::test_a", "test_x.py::B::test_a", False),
        ("test_x.py", "tests/test_x.py::test_a", True),
        ("test_x.py::test_a", "test_x.py", False),
        ("api/test_*.py", "tests/api/test_x.py::test_a", True),
    ],
)
def test_what_a_name_stands_for(wide, narrow, covers):
    assert pytest_id(wide).covers(pytest_id(narrow)) is covers


@pytest.mark.parametrize(
    ("file", "covers"), [("api/test_x.py", True), ("tests/api/v1/test_x.py", True), ("x.py", False)]
)
def test_a_folder_holds_the_files_below_it(file, covers):
    assert TestId("tests/api", "tests/api/").covers(pytest_id(f"{file}::test_a")) is covers
