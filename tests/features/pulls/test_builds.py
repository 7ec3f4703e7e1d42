"""Jobs in which no test ran: compilers, linters, and gates."""

import pytest

from bot.sandbox import Result, passed
from tests.features.jobs import Step
from tests.features.jobs import job as steps
from tests.features.pulls.scene import NEW, ON_MAIN, UNCLEAR, Note
from tests.shop import green, red

# A finding, by its file's stem and its line; and what the tool ends with, by their number.
TOOLS = {
    "mypy": (
        'shop/{}.py:{}: error: Name "price" is not defined  [name-defined]',
        "Found {} errors in 1 file (checked 9 source files)",
    ),
    "ruff check": ("shop/{}.py:{}:8: F401 [*] `os` imported but unused", "Found {} errors."),
    "go build ./...": ("shop/{}.go:{}:2: undefined: price", ""),
    "go test ./...": (
        "# example.com/shop\nshop/{}.go:{}:2: undefined: price",
        "FAIL\texample.com/shop [build failed]\nFAIL",
    ),
    "tsc": ("shop/{}.ts({},5): error TS2304: Cannot find name 'price'.", ""),
    "cargo build": (
        "error[E0425]: cannot find value `price` in this scope\n --> shop/{}.rs:{}:5\n  |",
        "error: could not compile `shop` (lib) due to {} previous errors",
    ),
    "make": ("shop/{}.c:{}:5: error: 'price' undeclared", "make: *** [Makefile:4: all] Error 1"),
    "eslint .": (
        "/home/runner/work/shop/shop/shop/{}.js\n  {}:5  error  'price' is not defined  no-undef\n",
        "✖ {} problems",
    ),
    "mvn compile": (
        "[ERROR] /home/runner/work/shop/shop/shop/{}.java:[{},5] cannot find symbol",
        "[INFO] {} errors\n[INFO] BUILD FAILURE",
    ),
}
for_each_tool = pytest.mark.parametrize("tool", TOOLS)


def finds(tool, files, line=3, also=""):
    finding, end = TOOLS[tool]
    lines = [finding.format(file, line + n) for n, file in enumerate(files)]
    return steps(Step(tool, "\n".join((*lines, also, end.format(len(files)), "")), fails=True))


def paths(stem):
    return tuple(f"shop/{stem}.{kind}" for kind in ("py", "go", "ts", "rs", "c", "js", "java"))


@for_each_tool
@pytest.mark.parametrize("files", ["a", "ab"])
def test_a_build_that_is_broken_on_main(repo, tool, files):
    repo.land(passed(), finds(tool, files))
    assert Note(repo, finds(tool, files, line=40)).headings == [ON_MAIN]


@for_each_tool
@pytest.mark.parametrize(("main", "pull"), [("a", "aa"), ("a", "ab"), ("ab", "ac")])
def test_a_further_finding(repo, tool, main, pull):
    repo.land(passed(), finds(tool, main))
    assert Note(repo, finds(tool, pull)).headings == [UNCLEAR]


@for_each_tool
@pytest.mark.parametrize("pull", ["a", "ba"])
def test_some_of_mains_findings_in_any_order_are_not_new(repo, tool, pull):
    repo.land(passed(), finds(tool, "ab"))
    assert NEW not in Note(repo, finds(tool, pull)).headings


@for_each_tool
@pytest.mark.parametrize("changed", "ab")
def test_any_of_the_findings_is_in_a_changed_file(repo, tool, changed):
    repo.land(passed(), finds(tool, "ab"))
    assert not Note(repo, finds(tool, "ab"), paths=paths(changed)).excuses


@pytest.mark.parametrize(
    ("main", "pull"),
    [
        ("", "would reformat shop/coupon.py"),
        ("shop/a.go:9:2: too many errors",) * 2,
        ("".join(f"shop/z.go:{n}:1: undefined: x\n" for n in range(300)),) * 2,
        ("go: downloading example.com/x\n" * 20_000,) * 2,
    ],
    ids=["another tool's", "the tool gave up", "too many", "too long"],
)
def test_a_log_that_may_hide_more(repo, main, pull):
    repo.land(passed(), finds("go build ./...", "a", also=main))
    assert not Note(repo, finds("go build ./...", "a", also=pull)).excuses


def test_a_build_that_main_has_mended(repo):
    repo.land(passed(), finds("tsc", "a"), passed())
    note = Note(repo, finds("tsc", "a"), base=3)
    assert (note.headings, "update your branch" in note.said) == ([ON_MAIN], True)


EXITS = Step("exit 1", fails=True)
GATES = {
    "by its command": {"finish": steps(EXITS)},
    "by its name": {"all-green": steps(Step("./gate.sh", fails=True))},
    "by its words": {"finish": steps(Step("./gate.sh", "Some required jobs failed\n", True))},
}


@pytest.mark.parametrize("gate", GATES.values(), ids=GATES)
def test_a_gate_is_left_out_or_at_least_not_new(repo, gate):
    repo.land({"tests": green()} | dict.fromkeys(gate, passed()))
    assert Note(repo, {"tests": Result("canceled")} | gate).headings == [UNCLEAR]
    repo.land({"tests": red()} | dict.fromkeys(gate, passed()))
    assert Note(repo, {"tests": red()} | gate).headings == [ON_MAIN]


@pytest.mark.parametrize(
    ("jobs", "heading"),
    [
        ({"lint": steps(Step("./lint.sh", fails=True, tolerated=True), EXITS)}, NEW),
        (
            {"required": steps(Step("./check.sh", "error: the changelog is missing\n", True))},
            UNCLEAR,
        ),
        ({"required": finds("mypy", "a")}, NEW),
    ],
)
def test_a_job_that_only_looks_like_a_gate_is_shown(repo, jobs, heading):
    repo.land({"tests": red()} | dict.fromkeys(jobs, passed()))
    assert Note(repo, {"tests": red()} | jobs).headings == [heading, ON_MAIN]
