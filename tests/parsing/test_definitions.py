import pytest

from bot.model import TestId
from bot.parsing.definitions.locate import defines, source_files

CLASSES = "class Base:\n    def test_a(self): ...\nclass TestB(Base): ...\nclass TestC: ...\n"


@pytest.mark.parametrize(
    ("path", "source", "name", "scope", "expected"),
    [
        ("t.py", "async def test_a(): ...", "test_a", None, True),
        ("t.py", "def test_ab(): ...", "test_a", None, False),
        ("t.py", '"""\ndef test_a(): ...\n"""', "test_a", None, False),
        ("t.py", "def outer():\n    def test_a(): ...", "test_a", None, False),
        ("t.py", "def test_a(): ...\nnot python at all", "test_a", None, True),
        ("t.py", CLASSES, "test_a", "TestB", True),
        ("t.py", CLASSES, "test_a", "TestC", False),
        ("a_test.go", "func TestA(t *testing.T) {}", "TestA", None, True),
        ("a_test.go", "/*\nfunc TestA(t *testing.T) {}\n*/", "TestA", None, False),
        ("lib.rs", "#[test]\nfn adds() {}", "adds", None, True),
        ("CartTest.java", "@Test void adds() {}", "adds()", None, True),
        ("a.test.ts", "it('adds (twice)', () => {})", "adds (twice)", None, True),
        ("a.test.ts", "// it('adds', () => {})", "adds", None, False),
        ("a_test.cc", "TEST_F(Cart, Adds) {}", "Adds", "Cart", True),
        ("a_spec.rb", "it 'adds' do", "adds", None, False),
    ],
)
def test_only_a_real_definition_counts(path, source, name, scope, expected):
    assert defines(path, source, TestId(name, path, name, scope)) == expected


PATHS = {"tests/test_a.py", "old/test_a.py", "x/test_b.py", "y/test_b.py", "src/shop/ATest.java"}


@pytest.mark.parametrize(
    ("file", "scope", "expected"),
    [
        ("test_a.py", None, ["tests/test_a.py"]),
        ("test_b.py", None, []),
        (None, "x.test_b.TestB", ["x/test_b.py"]),
        (None, "shop.ATest$Nested", ["src/shop/ATest.java"]),
        ("tests/", None, []),
    ],
)
def test_a_name_leads_to_one_file_or_to_none(file, scope, expected):
    assert source_files(TestId("id", file, "test", scope), PATHS) == expected
