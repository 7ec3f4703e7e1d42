import pytest

from bot.model import TestId
from bot.parsing.definitions import describe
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
        ("a_spec.lua", "it('adds', function()", "adds", None, False),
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


def described(path, source, name):
    return describe(TestId(name, path, name), path, {path: source})


PYTHON = "def test_a():\n    assert 1\n"
JAVA = "class ATest {\n  @Test\n  void a() {\n    check(1);\n  }\n}\n"
RUST = "#[cfg(test)]\nmod tests {\n    #[test]\n    fn a() {\n        f::<'static>(1);\n    }\n}\n"
SCRIPT = "describe('cart', () => {\n  it('a', () => {\n    check(1)\n  })\n})\n"
SOURCES = {
    "t.py": (PYTHON, "test_a"),
    "ATest.java": (JAVA, "a"),
    "lib.rs": (RUST, "a"),
    "a.test.js": (SCRIPT, "a"),
}


@pytest.mark.parametrize(
    ("path", "old", "new", "selects"),
    [
        ("t.py", "assert 1", "assert 2", False),
        ("t.py", "def ", "@mock.patch('x')\ndef ", False),
        ("t.py", "def ", "pytestmark = pytest.mark.slow\ndef ", True),
        ("t.py", "def ", "np = pytest.importorskip('numpy')\ndef ", True),
        ("t.py", "assert 1", "pytest.skip()", True),
        ("ATest.java", "check(1)", "check(2)", False),
        ("ATest.java", "a() {", "a() throws Exception {", False),
        ("ATest.java", "class ", '@Tag("slow")\nclass ', True),
        ("ATest.java", "check(1)", "assumeTrue(local)", True),
        ("lib.rs", "(1)", "(2)", False),
        ("lib.rs", "#[test]", "#[test]\n    #[ignore]", True),
        ("lib.rs", "cfg(test)", 'cfg(all(test, feature = "slow"))', True),
        ("a.test.js", "'a', () =>", '"a", async () =>', False),
        ("a.test.js", "describe(", "describe.skip(", True),
        ("a.test.js", "  it(", "  before(function () {\n    this.skip()\n  })\n  it(", True),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_what_selects_a_test_changes_its_guards(path, old, new, selects, line_end):
    source, name = SOURCES[path]
    changed = source.replace(old, new).replace("\n", line_end)
    then, now = described(path, source, name), described(path, changed, name)
    assert (then.found, now.found, then.guards != now.guards) == (True, True, selects)


def test_a_constant_that_a_mark_uses_is_part_of_it():
    source = "BROKEN = {}\n@pytest.mark.skipif(BROKEN, reason='')\n" + PYTHON
    then, now = (described("t.py", source.format(each), "test_a") for each in (False, True))
    assert then.guards != now.guards


@pytest.mark.parametrize(
    "source",
    [
        "for (const n of [{}, 2]) {{\n  it(`takes ${{n}}`, () => {{}})\n}}\n",
        "it.each([{}, 2])('takes %i', (n) => {{}})\n",
    ],
)
def test_a_title_with_blanks_has_the_values_for_parameters(source):
    then, now = (described("a.test.js", source.format(n), "takes 5") for n in (5, 4))
    assert (then.found, then.opaque, then.parameters <= now.parameters) == (True, False, False)


def test_parameters_from_another_file_cannot_be_compared():
    source = "from cases import ALL\n@pytest.mark.parametrize('n', ALL)\n" + PYTHON
    assert described("t.py", source, "test_a").opaque


def test_a_go_files_name_may_keep_it_from_being_built():
    source = "package a\nfunc TestA(t *testing.T) {\n}\n"
    then, now = (described(path, source, "TestA") for path in ("a_test.go", "a_windows_test.go"))
    assert then.guards != now.guards
