"""An edit of the failing test, or of what it uses, against one elsewhere in its file."""

from dataclasses import replace
from difflib import unified_diff

import pytest

from bot.features.suspects.ranking import rank
from bot.model import FileChange, Report, TestId
from tests.features.suspects.test_ranking import change, edit

PYTHON = '''\
LIMIT = "constant"

@pytest.fixture
def basket():
    return fill("helper")

def test_other(till):
    assert till == "neighbour"

def test_total(basket):
    """Unlike till."""
    assert total(basket, LIMIT) == "itself"

def till():
    return open_till("unused")
'''
GO = """\
func basket() Basket {
\treturn fill("helper")
}

func TestTotal(t *testing.T) {
\tconst program = `
func main() {
}
`
\tcheck(t, basket(), "itself")
}

func TestOther(t *testing.T) {
\tcheck(t, till(), "neighbour")
}
"""
JAVA = """\
public class CartTest {
  @Before
  public void prepare() {
    basket = fill("helper");
  }

  @Test
  public void testTotal() {
    assertEquals(total(basket), "itself");
  }

  @Test
  public void testOther() {
    assertEquals(till(), "neighbour");
  }
}
"""
CPP = """\
class CartTest : public Test {
 public:
  void SetUp() override {
    basket = Fill("helper");
  }
};

TEST_F(TillTest, Total) {
  ASSERT_EQ(Till(), "neighbour");
}

TEST_F(CartTest, Total) {
  ASSERT_EQ(Total(basket), "itself");
}
"""
RUST = """\
mod tests {
    fn basket<'a>() -> Basket<'a> {
        fill("helper")
    }

    #[test]
    fn sums() {
        assert_eq!(total(basket()), "itself");
    }

    #[test]
    fn other() {
        assert_eq!(till(), "neighbour");
    }
}
"""
JAVASCRIPT = """\
describe('cart', () => {
  beforeEach(() => {
    basket = fill("helper");
  });

  it('adds up', () => {
    expect(total(basket)).toBe("itself");
  });

  it('is empty', () => {
    expect(till()).toBe("neighbour");
  });
});
"""
FILE = "tests/test_cart.py"
TEST = TestId("total", FILE, "test_total")
FILES = [
    (FILE, PYTHON, TEST),
    ("cart/cart_test.go", GO, TestId("total", None, "TestTotal")),
    ("src/CartTest.java", JAVA, TestId("total", None, "testTotal", "shop.CartTest")),
    ("cart_test.cc", CPP, TestId("total", None, "Total", "CartTest")),
    ("src/cart.rs", RUST, TestId("total", "src/cart.rs", "sums")),
    ("cart.test.js", JAVASCRIPT, TestId("total", "cart.test.js", "cart adds up")),
]


def diff(path, old, new):
    lines = list(unified_diff(old.split("\n"), new.split("\n"), lineterm=""))[2:]
    counts = (sum(line.startswith(sign) for line in lines) for sign in "+-")
    return FileChange(path, "modified", *counts, "\n".join(lines))


def verdict(path, source, test, word):
    """A later commit has moved every line since."""
    file = diff(path, source.replace(word, "old"), source)
    return rank(Report(tests=(test,)), [change("Rework", file)], {path: "\n" * 7 + source})[0]


@pytest.mark.parametrize(("path", "source", "test"), FILES, ids=[each[0] for each in FILES])
def test_the_test_its_helper_and_its_neighbour_are_told_apart(path, source, test):
    itself, helper, neighbour = (
        verdict(path, source, test, word) for word in ("itself", "helper", "neighbour")
    )
    assert itself.reasons[0].render().startswith("edits the failing test, ")
    assert helper.reasons[0].render().endswith(f"in {path}, which the failing test uses")
    assert [each.direct for each in (itself, helper, neighbour)] == [True, False, False]
    assert itself.confidence != "weak"
    assert (neighbour.confidence, neighbour.reasons) == ("weak", ())


def test_a_constant_is_used_but_not_a_function_that_only_a_docstring_names():
    assert verdict(FILE, PYTHON, TEST, "constant").reasons
    assert not verdict(FILE, PYTHON, TEST, "unused").reasons


def test_removing_the_test_before_it_is_no_edit_of_the_failing_one():
    old = PYTHON.replace("def test_total", "def test_gone():\n    pass\n\ndef test_total")
    removal = change("Rework", diff(FILE, old, PYTHON))
    assert not rank(Report(tests=(TEST,)), [removal], {FILE: PYTHON})[0].reasons


@pytest.mark.parametrize(("fixture", "reasons"), [("shared_till", 0), ("fill", 1)])
def test_a_conftest_counts_only_for_what_the_test_uses(fixture, reasons):
    file = edit("tests/conftest.py", "    a = 1", "    a = 2", f"def {fixture}():")
    (only,) = rank(Report(tests=(TEST,)), [change("Rework", file)], {FILE: PYTHON})
    assert len(only.reasons) == reasons


def test_a_test_known_by_name_alone_is_found_in_a_patch():
    added = change("Rework", diff("cart_test.go", "", GO))
    (only,) = rank(Report(tests=(TestId("a", None, "TestOther"),)), [added], {})
    assert (only.reasons[0].render(), only.direct) == ("adds the failing test, TestOther", True)


def test_a_new_file_in_a_failing_folder_is_not_the_failing_test():
    added = change("Rework", FileChange(FILE, "added", 1, 0, "@@ -0,0 +1 @@\n+pass"))
    (only,) = rank(Report(tests=(TestId("tests/", "tests/"),)), [added], {FILE: "pass"})
    assert (only.confidence, only.direct) == ("weak", False)


@pytest.mark.parametrize("status", ["added", "modified"])
def test_later_work_on_the_same_code_takes_blame_from_whoever_edited_the_test(status):
    test = diff(FILE, PYTHON.replace("itself", "old"), PYTHON)
    author = change("Author", test, replace(edit("shop/sums.py"), status=status))

    def shares(*changes):
        return {it.title: it.share for it in rank(Report(tests=(TEST,)), changes, {FILE: PYTHON})}

    other = change("Other", edit("shop/sums.py"))
    before, after = shares(other, author), shares(author, other)
    assert after["Author"] < before["Author"]
    assert after["Other"] > before["Other"]
