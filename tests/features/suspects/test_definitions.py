"""Which definitions a patch changes, in each language."""

import pytest

from bot.features.suspects.headers import header
from bot.features.suspects.hunks import read_hunks
from bot.features.suspects.words import pieces, words
from bot.model import FileChange


@pytest.mark.parametrize(
    ("suffix", "line", "name"),
    [
        ("py", "    async def levy(self):", "levy"),
        ("py", "RATES: dict[str, int] = {", "RATES"),
        ("py", "    rates = {", None),
        ("py", "    class that holds the rates, and a function for each", None),
        ("rb", "  def self.levy", "levy"),
        ("go", "func (t *Table[K]) Levy(n int) int {", "Levy"),
        ("go", "// func for each rate", None),
        ("rs", "    pub(crate) async fn levy<T: Into<u32>>(n: T) {", "levy"),
        ("rs", "impl<T> Display for Table<T> {", "Table"),
        ("rs", "/// A struct that holds rates", None),
        ("ts", "export const levy = async (n: number) => {", "levy"),
        ("ts", "  private async levy(n: number): Promise<void> {", "levy"),
        ("js", "  it('adds the tax', () => {", "adds the tax"),
        ("js", "  if (rate) {", None),
        ("js", "  levy(rate, function () {", None),
        ("java", "  public static <T> Map<String, List<T>> levy(int n) throws Oops {", "levy"),
        ("java", "  public Table(int n) {", "Table"),
        ("java", "    return levy(n,", None),
        ("java", "    Table t = new Table(n,", None),
        ("java", "    } else if (n > 0) {", None),
        ("java", "   * The class that holds (all) rates", None),
        ("kt", "    override fun levy(n: Int) = n", "levy"),
        ("cc", "const Rate* Table::Levy(int n,", "Levy"),
        ("cc", "Table::~Table() {", "Table"),
        ("cc", "TEST_F(TableTest, Levies) {", "Levies"),
        ("cc", "  ASSERT_OK(Levy(n,", None),
        ("cc", "class Table;", None),
        ("c", "levy(int n)", "levy"),
        ("yml", "def levy():", None),
    ],
)
def test_the_line_that_starts_a_definition(suffix, line, name):
    found = header(line, suffix)
    assert (found and found.name) == name


@pytest.mark.parametrize(
    ("path", "heading", "lines", "inside"),
    [
        ("a.py", "class A:", ["     def f(", "         n,", "     ):", "+        n"], ["A", "f"]),
        ("a.py", "def f():", ["     pass", " ", "+print(1)"], []),
        ("a.py", "def f():", ["     pass", "+@cache", " def g():"], ["g"]),
        ("a.py", "def f():", ["+    # a class that(is) prose", "+    a = 1"], ["f"]),
        ("A.java", "class A {", ["   void f() {", "   }", "+  int n = 1;"], ["A"]),
        ("A.java", "class A {", ["   void f()", "   {", "+    n = 1;"], ["A", "f"]),
        ("a.cc", "void Go() {", ["   Lock held(mutex,", "+            1);"], ["Go"]),
        ("a.cc", "void Go() {", [" #if A", "+  n = 1;"], ["Go"]),
        ("a.go", "func F() {", [" }", " func G() {", "-\tn = 1"], ["G"]),
    ],
)
def test_the_definitions_around_a_changed_line(path, heading, lines, inside):
    patch = "\n".join([f"@@ -1 +1 @@ {heading}", *lines])
    (hunk,) = read_hunks(FileChange(path, "modified", patch=patch))
    assert [[each.name for each in line.inside] for line in hunk.changed] == [inside]


def test_an_abbreviation_is_one_word_though_its_case_changes():
    assert words(["LoRAModel", "FusedMoE"]) >= {"lora", "model", "moe"}
    assert words(["LoRAModel", "FusedMoE"]).isdisjoint({"lo", "ra", "mo"})
    assert [pieces(name) for name in ("LoRA", "gRPC", "ToJSON", "vat_rate")] == [1, 1, 2, 2]
