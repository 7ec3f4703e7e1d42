from datetime import UTC, datetime
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.suspects.changes import MAX_COMMIT_PATCH, MAX_FILES, change_of
from bot.features.suspects.ranking import rank
from bot.model import Cause, Commit, FileChange, Frame, Report, TestId

FILE = "tests/test_cart.py"
TEST = TestId(f"{FILE}::test_total", FILE, "test_total")
SOURCE = """\
from shop.money import round_half, to_cents

def test_total():
    assert round_half(1.5) == 2

def test_other():
    assert to_cents(1) == 100
"""
_serial = count(1)


def edit(path, old="a = 1", new="a = 2", heading="", line=1):
    return FileChange(
        path, "modified", 1, 1, f"@@ -{line},3 +{line},3 @@ {heading}\n-{old}\n+{new}"
    )


def change(message, *files, parents=("0" * 40,)):
    commit = Commit(f"{next(_serial):040x}", parents, message, datetime(2026, 1, 1, tzinfo=UTC))
    return change_of(commit, files)


def bystanders(number=5):
    return [change(f"Tidy up (#{900 + n})", edit(f"shop/part{n}.py")) for n in range(number)]


def failure(message="boom", *frames, category="other", **more):
    cause = Cause("ValueError", message, tuple(Frame(*f, True) for f in frames), category)
    return Report(tests=(TEST,), causes=(cause,), **more)


def verdicts(report, *changes, **options):
    ranked = rank(report, [*changes, *bystanders()], {FILE: SOURCE}, **options)
    return [(s.title, s.confidence, [reason.render() for reason in s.reasons]) for s in ranked]


@pytest.mark.parametrize(
    ("report", "file", "reason", "direct"),
    [
        (
            failure("boom", ("shop/tax.py", 90, "levy")),
            edit("shop/tax.py", "    a = 1", "    a = 2", "def levy(amount):"),
            "changes levy in shop/tax.py, which is in the trace",
            True,
        ),
        (
            failure("boom", ("shop/tax.py", 91, "levy")),
            edit("src/shop/tax.py", line=90),
            "changes lines around src/shop/tax.py:91, which is in the trace",
            True,
        ),
        (
            failure("boom", ("shop/tax.py", 91, "levy")),
            edit("shop/tax.py"),
            "touches shop/tax.py, where the error is raised",
            False,
        ),
        (
            failure(description="It dies in shop/tax.py."),
            edit("shop/tax.py"),
            "touches shop/tax.py, which the report mentions",
            False,
        ),
        (
            failure("no attribute 'vat_rate'"),
            edit("shop/rates.py", old="self.vat_rate = 1"),
            "adds or removes code with vat_rate, which the report names",
            False,
        ),
        (
            failure(),
            edit("shop/money.py", "    a = 1", "    a = 2", "def round_half(value):"),
            "changes round_half, which the test uses",
            False,
        ),
        (
            failure(),
            edit(FILE, "    pass", "    assert round_half(1.5) == 2", "def test_total():"),
            "edits the failing test, test_total",
            True,
        ),
        (
            failure("No module named 'yaml'", category="import"),
            edit("requirements/yaml.txt", "yaml==1", "yaml==2"),
            "touches requirements/yaml.txt, and errors of this kind often come from dependencies "
            "or the build",
            False,
        ),
    ],
)
def test_each_kind_of_evidence_names_a_change_and_says_why(report, file, reason, direct):
    first, *others = rank(report, [change("Rework", file), *bystanders(2)], {FILE: SOURCE})
    assert (first.title, first.reasons[0].render(), first.direct) == ("Rework", reason, direct)
    assert rank(report, [change("Rework", file)], {FILE: SOURCE})[0].confidence != "weak"
    assert {(each.confidence, each.direct) for each in others} == {("weak", False)}


def test_an_edit_of_the_traces_function_is_likely_in_a_short_window():
    report = failure("boom", ("shop/tax.py", 2, "levy"))
    culprit = change("Rework", edit("shop/tax.py", "    a = 1", "    a = 2", "def levy():"))
    assert rank(report, [culprit, *bystanders(2)], {})[0].confidence == "likely"


def test_whoever_edits_a_new_function_is_named_and_not_whoever_wrote_it():
    new = FileChange("shop/tax.py", "added", 2, 0, "@@ -0,0 +1,2 @@\n+def levy():\n+    a = 1")
    edited = edit("shop/tax.py", "    a = 1", "    a = 2", "def levy():")
    report = failure("boom", ("shop/tax.py", 2, "levy"))
    first, second = rank(report, [change("Write", new), change("Rework", edited)], {})
    assert (first.title, first.confidence, second.confidence) == ("Rework", "possible", "weak")
    assert second.reasons[0].render() == "adds levy in shop/tax.py, which is in the trace"


@pytest.mark.parametrize("others", [0, 1, 5])
@pytest.mark.parametrize("path", ["shop/far.py", "shop/money.py", "tests/conftest.py", FILE])
def test_an_innocent_does_not_win_because_the_window_is_short(path, others):
    ranked = rank(failure(), [change("Rework", edit(path)), *bystanders(others)], {FILE: SOURCE})
    assert {(each.confidence, each.reasons) for each in ranked} == {("weak", ())}


def test_the_shares_leave_some_blame_for_none_of_these():
    changes = [change("Rework", edit("shop/tax.py")), change("Say", edit("a.md")), *bystanders()]
    ranked = rank(failure("boom", ("shop/tax.py", 2, "levy")), changes, {})
    shares = [each.share for each in ranked]
    assert shares == sorted(shares, reverse=True)
    assert shares[-1] == 0 < shares[-2]
    assert 0.5 < sum(shares) < 1


def test_a_path_hint_names_a_change():
    changes = [change("Go faster", edit("native/a.c")), *bystanders(2)]
    assert rank(failure(), changes, {}, ["native/"])[0].confidence == "possible"


@pytest.mark.parametrize("causes", [(), (Cause(None, "exit code 1", wrapper=True),)])
def test_with_no_error_and_no_test_nobody_is_named(causes):
    report = Report("vat_rate is wrong in shop/tax.py", jobs=("Tax",), causes=causes)
    culprit = change("Change the vat_rate", edit("shop/tax.py", "vat_rate = 1"))
    first = rank(report, [culprit, *bystanders(2)], {}, ["shop/tax.py"])[0]
    assert (first.title, first.confidence) == ("Change the vat_rate", "weak")


def test_a_function_of_the_same_name_far_from_the_frame_is_another():
    report = failure("boom", ("shop/tax.py", 900, "__init__"))
    other = edit("shop/tax.py", "    a = 1", "    a = 2", "def __init__(self):")
    assert not rank(report, [change("Rework", other)], {})[0].direct


@pytest.mark.parametrize(
    ("path", "function", "heading"),
    [
        ("tax.go", "shop/tax.(*Table).Levy.func1", "func (t *Table) Levy(n int) int {"),
        ("tax.cc", "shop::Table<int>::Levy(int) const", "int Table::Levy(int n) const {"),
        ("tax.rs", "shop::tax::Levy::{{closure}}", "pub fn Levy(n: u32) -> u32 {"),
        ("tax.ts", "Object.Levy", "export function Levy(n: number) {"),
    ],
)
def test_a_frames_function_is_known_however_it_is_spelled(path, function, heading):
    culprit = change("Rework", edit(path, "  a = 1;", "  a = 2;", heading))
    assert rank(failure("boom", (path, 50, function)), [culprit], {})[0].direct


@pytest.mark.parametrize(
    ("report", "title", "file"),
    [
        (
            failure(title="LoRA fails"),
            "Log the RA of a Lo",
            edit("shop/a.py", "lo = ra", "ra = lo"),
        ),
        (failure(title="It is red on the branch"), "Run on the branch", edit("shop/a.py")),
        (failure("no vat_rate"), "Rework", edit("shop/a.py", "a = 1", "a = 2  # as vat_rate")),
        (failure(title="test_total fails"), "Rework", edit("run.py", new="skip('test_total')")),
        (failure("see old_shop/x.py"), "Rework", edit("shop/a.py", new="import old_shop")),
    ],
)
def test_what_would_convince_nobody_is_no_reason(report, title, file):
    assert not any(reasons for *_, reasons in verdicts(report, change(title, file)))


def test_a_method_with_a_plain_name_is_not_taken_for_the_one_that_the_test_calls():
    source = "from shop.money import Purse\n\ndef test_total():\n    file.close()\n"
    file = edit("shop/money.py", "    def close(self):", "    def close(self, a):", "class Till:")
    assert not rank(failure(), [change("Rework", file)], {FILE: source})[0].reasons


def test_what_only_another_test_in_the_file_uses_is_no_evidence():
    other = change("Rework", edit("shop/money.py", "    a", "    b", "def to_cents(value):"))
    assert not any(reasons for _, _, reasons in verdicts(failure(), other))


@pytest.mark.parametrize(
    ("path", "lines", "named"),
    [
        ("tax.py", ["-    # teh rate", "+    # the rate", "+"], False),
        ("tax.go", ["-\t// teh rate", "+\t// the rate"], False),
        ("tax.py", [" def levy():", '     """Add', "-    teh tax.", "+    the tax."], False),
        ("tax.py", [" def levy():", '+    """Add the tax."""', "     pass"], False),
        ("tax.py", [" def levy():", '     """Add."""', "-    a = 1", "+    a = 2"], True),
        ("tax.py", [" def levy():", '     """Add', "     >>> levy()", "-    1", "+    2"], True),
        ("tax.py", ["     Returns:", '     """', "-    a = 1", "+    a = 2"], True),
        ("tax.py", ['     sql = """', "-    SELECT 1", "+    SELECT 2"], True),
        ("tax.py", ["-    check()", "+    # check()"], True),
        ("tax.py", ["-    check()", "+        check()"], True),
        ("Tax.java", ["   /**", "-   * teh rate", "+   * the rate", "    */"], False),
        ("Tax.java", ["    * Adds", "-   * teh rate", "+   * the rate", "    */"], False),
        ("Tax.java", ["   /* rate */", "-  a = 1;", "+  a = 2;"], True),
        ("tax.c", ["   a = b", "-    * c;", "+    * d;"], True),
        ("tax.go", ["+//go:build linux"], True),
        ("tax.c", ["-#define A 1", "+#define A 2"], True),
    ],
)
def test_an_edit_of_comments_alone_is_no_evidence(path, lines, named):
    counts = (sum(line.startswith(sign) for line in lines) for sign in "+-")
    file = FileChange(f"shop/{path}", "modified", *counts, "\n".join(["@@ -1,5 +1,5 @@", *lines]))
    ranked = verdicts(failure("boom", (file.path, 2, "levy")), change("Levy the tax", file))
    assert any(confidence != "weak" for _, confidence, _ in ranked) is named


def test_the_crash_site_counts_for_more_than_its_callers():
    report = failure("boom", *((f"shop/step{n}.py", 50, "run") for n in range(6)))
    ranked = verdicts(
        report, change("In", edit("shop/step5.py")), change("Out", edit("shop/step0.py"))
    )
    assert [title for title, *_ in ranked[:2]] == ["In", "Out"]


def test_a_librarys_file_is_not_taken_for_the_projects():
    frames = (
        Frame("shop/cart.py", 1, "f", True),
        Frame("/venv/site-packages/lib/utils.py", 1, "g"),
    )
    report = Report(causes=(Cause("ValueError", "boom", frames),))
    assert not any(reasons for *_, reasons in verdicts(report, change("Rework", edit("utils.py"))))


def test_two_changes_with_the_same_evidence_share_the_blame_and_neither_is_named():
    file = edit("shop/tax.py", "    a = 1", "    a = 2", "def levy():")
    twins = [change(name, file) for name in ("One", "Two")]
    one, two = rank(failure("boom", ("shop/tax.py", 2, "levy")), twins, {})
    assert one.share == two.share > 0.4
    assert {(each.confidence, each.direct) for each in (one, two)} == {("weak", True)}


def test_a_piece_of_an_errors_class_is_not_quoted_as_a_shared_word():
    report = failure(title="Voucher expiry fails with KeyError")
    suspect = change("Key voucher expiry by year", edit("shop/voucher/expiry.py"))
    assert verdicts(report, suspect)[0][2] == ["its title shares expiry, voucher with the report"]


def test_shared_words_alone_name_no_change():
    report = failure(title="Voucher expiry is wrong in leap years")
    suspect = change("Voucher expiry in leap years", edit("shop/voucher/expiry.py"))
    _, confidence, reasons = verdicts(report, suspect)[0]
    assert confidence == "weak"
    assert reasons == ["its title shares expiry, Voucher, leap with the report"]


def test_a_large_change_is_not_named_for_its_size():
    large = change("Rework", *(edit(f"shop/far/away{n}.py") for n in range(50)))
    assert {confidence for _, confidence, _ in verdicts(failure(), large)} == {"weak"}


@pytest.mark.parametrize(
    ("innocent", "why"),
    [
        (change("Cart total", edit("docs/cart.md")), "it changes only documentation"),
        (change("Cart total", edit(FILE), parents=()), "it is the repository's first commit"),
        (change("Cart total"), "it changes no file"),
    ],
)
def test_what_cannot_be_at_fault_comes_last(innocent, why):
    assert verdicts(failure(), innocent)[-1] == ("Cart total", "weak", [why])


@pytest.mark.parametrize("path", ["requirements.txt", "docs/conf.py", "tests/data/page.md"])
def test_not_all_text_is_documentation(path):
    assert not rank(failure(), [change("Rework", edit(path))], {})[0].ruled_out


def test_a_commit_with_more_files_than_were_read_is_not_ruled_out():
    pages = [edit(f"docs/{n}.md") for n in range(MAX_FILES)]
    assert not rank(failure(), [change("Rework", *pages, edit(FILE))], {})[0].ruled_out


def standing(*changes, **options):
    return {each.title for each in rank(failure(), changes, {}, **options) if not each.ruled_out}


def test_reverts():
    forth, back = edit("shop/a.py", "old", "new"), edit("shop/a.py", "new", "old")
    do, undo = change("Do (#1)", forth), change("Revert it", back)
    assert standing(do, undo) == set()
    assert standing(do, undo, cleared=[1]) == set()
    assert standing(do, undo, change("Revert the revert", forth)) == {"Revert the revert"}
    assert standing(undo) == {"Revert it"}
    assert len(standing(change("Do", forth, edit("shop/b.py")), undo)) == 2
    assert len(standing(do, change("Revert it", edit("shop/a.py", "new", "other")))) == 2


@pytest.mark.parametrize(
    ("message", "pull", "title"),
    [
        ("Add tax (#12)", 12, "Add tax (#12)"),
        ('Revert "Add tax (#12)" (#13)', 13, 'Revert "Add tax (#12)" (#13)'),
        ("Merge pull request #12 from a/b\n\nAdd tax", 12, "Add tax"),
        ("Fix #12\n\nAs in (#13)", None, "Fix #12"),
    ],
)
def test_the_pull_request_in_a_message(message, pull, title):
    candidate = change(message).candidate
    assert (candidate.pull, candidate.title) == (pull, title)


def test_patches_are_cut_to_size():
    huge = change("Vendor", *(edit(f"v/{n}.js", new="x" * 100_000) for n in range(40)))
    assert len(huge.files) == 40
    assert sum(len(file.patch or "") for file in huge.files) == MAX_COMMIT_PATCH


_TEXT = st.lists(st.sampled_from([*"{}\n+-/.*( \0", "@@ -1 +1 @@", "def a_b", "import ", "test_x"]))


@given(st.lists(_TEXT.map("".join), min_size=4, max_size=4))
def test_any_text_is_ranked_and_every_change_is_listed_once(texts):
    message, path, patch, source = texts
    changes = [change(message, FileChange(path, "modified", 1, 1, patch)), *bystanders(2)]
    report = Report(message, (TestId(path, path),), causes=(Cause(None, patch, (Frame(path),)),))
    ranked = rank(report, changes, {FILE: source, "a.js": source}, [path])
    assert sorted(each.sha for each in ranked) == [each.candidate.sha for each in changes]
    assert all(reason.render() for each in ranked for reason in each.reasons)
