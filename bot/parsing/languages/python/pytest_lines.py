"""The grammar of pytest's progress, summary and totals lines."""

import re
from collections import Counter
from collections.abc import Iterator

SUFFIXES = r"(?:py|rst|txt|md|ya?ml|ipynb|test|feature)"
VERDICTS = r"(?:SUB)?(?:PASSED|FAILED|SKIPPED)|SUB(?:FAIL|PASS|SKIP)|ERROR|XFAIL|XPASS|RERUN|RETRY"
# The reports of the plugins flaky and pytest-retry, which give a test's name without its file.
RETRIED = r" failed (?:\(\d+ runs remaining out of \d+\)\.|on attempt \d+! Retrying!)$"
# The commonest progress lines, whole: a pass after its test, and xdist's starts and verdicts.
_PLAIN_NODE = (
    rb"[A-Za-z0-9_./-]{1,500}+(?<=.\.py)::[A-Za-z0-9_:]{1,500}+"  # faster than with `\w`
    rb"(?:\[[^\[\]\n]{0,1500}+(?:\[[^\[\]\n]{0,200}+\][^\[\]\n]{0,200}+){0,3}+\])?+"
)
PLAIN_PASS = re.compile(
    rb"(%b) (?:<- [\w./-]+ )?PASSED(?: \[[\d.]+s\])?(?: +\[[ \d]{3}%%\])? ?\n" % _PLAIN_NODE
)
PLAIN_XDIST = re.compile(
    rb"(?:\[(gw\d+)\] \[[ \d]{3}%%\] (PASSED|SKIPPED) )?+(%b) ?\n" % _PLAIN_NODE
)

# Marks of tests and subtests, after their file's name unless pytest is quiet or the line wrapped.
DOTS = r"[.FEsxXR,uy-]+(?: +(?:\[[ \d]+(?:%|/\d+)\]|\d[\d.hm ]{0,12}[um]?[sm]))?"

_DOTS = re.compile(rf"(?:(?:\.\.[/\\])*+([^\s:]+\.{SUFFIXES}) )?({DOTS})")
_NODE = re.compile(rf"[^\s:\[\]'\"`(]*(?::[\\/][^\s:]*)?\.{SUFFIXES}::[^\s\[`'\",]++")
_FILE = re.compile(r"[\w./\\:@+-]+\.py(?= - |\s*$)")
_OLD_NODE = re.compile(r"(\S+\.py):\d+: ((?:\w+\.)*test\w*)(\[.*\])? ([A-Z]{5,7})")
_FOLDER = re.compile(r"(?=\S*test)[\w.-]+(?:/[\w-]+)*(?= - [\w.]+(?:Error|Exception))")
_GROUP = re.compile(r"@[^\s`,]+")
_BRACKET = re.compile(r"[\[\]]")
_CLOSING = re.compile(r"\](?= - | [A-Z]{5}|\s*$)")
_DURATION = r" +\d[\d.hm ]{0,12}[um]?[sm]$"  # console_output_style = times
# With -s, any output may be glued to a verdict. `ERROR` also starts log lines, so it must end one.
_VERDICT = re.compile(
    r"(?:<- \S+ )?(?:\(')?(?:(?P<word>PASSED|FAILED|SKIPPED|XFAIL|XPASS|RERUN|RETRY)"
    rf"(?=$|[^\s:.,!_]| +[\[(]|{_DURATION})|(?P<error>ERROR)(?= *$| +\[[ \d.]+[%s/]|{_DURATION})"
    r"|(?:\[.{0,200}?\] |\(.{0,200}?\) ){0,2}(?P<sub>SUBFAIL|SUBPASS|SUBSKIP))"
)
_TRAILING_VERDICT = re.compile(r"(PASSED|SKIPPED|XFAIL)(?: +\[ *\d+%\])?$")
_WORKER = re.compile(rf"\[(gw\d+)\] (?:\[[ \d%/]+\] )?({VERDICTS})")
_LISTED = re.compile(
    r"(?<![A-Za-z])(FAIL(?:ED)?|ERROR|PASSED|XFAIL|XPASS|RERUN|SUBFAIL(?:ED)?)"
    r"(?:(?: ?\[[^\]]{0,200}\])?(?: ?\([^)]{0,200}\))?| CONSISTENTLY:) +"
)
_NEXT_LISTED = re.compile(r"\s(?=(?:FAILED|ERROR) \S{1,300}\.py::)")
_TOTALS = re.compile(
    r"(=* *)((?:\d{1,9} (?:subtests |pytest-)?[a-z]+(?:, )?)+ in \d+\.\d+(?:s| seconds)"
    r"|no tests ran in \d+\.\d+s)(?: \([\d:, days]+\))?[ =]*"
)
_COUNT = re.compile(r"(\d+) ((?:subtests )?[a-z]+)")
_COLLECTED_ONLY = re.compile(
    r"(=* *)(?:[\d/]{1,19}|no) tests? collected(?: \(\d+ deselected\))? in \d+\.\d+s[ =]*"
)
_KNOWN_COUNTS = frozenset(
    ("passed", "failed", "error", "skipped", "deselected", "xfailed", "xpassed", "warning")
)


def node_at(text: str, start: int = 0) -> tuple[str, str] | None:
    """Read the node id that starts here. Return it and the rest of the line."""
    match = _NODE.match(text, start)
    if match is None:
        old = _OLD_NODE.fullmatch(text, start)  # `py.test -v` before 2.6
        return (f"{old[1]}::{old[2].replace('.', '::')}{old[3] or ''}", old[4]) if old else None
    end = match.end()
    if text.startswith("[", end):
        end = _end_of_parameters(text, end)
        end = group.end() if (group := _GROUP.match(text, end)) else end
    return text[start:end], text[end:].lstrip()


def _end_of_parameters(text: str, start: int) -> int:
    """Parameters may hold spaces, dashes, verdicts and brackets, paired or not."""
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] == "[" else -1
        if depth <= 0 and text[bracket.end() : bracket.end() + 1] in ("", " ", "`", ",", "@"):
            return bracket.end()
    if closing := _CLOSING.search(text, start):
        return closing.end()
    cut = text.find(" - ", start)
    return len(text) if cut < 0 else cut


def dots(text: str) -> tuple[str | None, str] | None:
    """Read `tests/test_a.py ..F. [ 40%]`. Return the file, if the line names it, and the marks."""
    match = _DOTS.fullmatch(text)
    return (match[1], match[2].partition(" ")[0]) if match else None


def verdict_at_start(text: str) -> str | None:
    match = _VERDICT.match(text)
    return (match["word"] or match["error"] or match["sub"]) if match else None


def verdict_at_end(text: str) -> str | None:
    match = _TRAILING_VERDICT.search(text[-40:])
    return match[1] if match else None


def worker_verdict(text: str) -> tuple[str, str, str] | None:
    """Read xdist's `[gw0] [ 50%] PASSED id`. Return the worker, the verdict and the node id."""
    match = _WORKER.search(text)
    if match is None:
        return None
    node = node_at(text, match.end() + 1)
    if node is None and match[2].startswith("SUB"):  # the subtest's parameters come first
        end = max(text.rfind(") "), text.rfind("] "))
        node = node_at(text, end + 2)
    return (match[1], match[2], node[0]) if node else None


def listed(text: str) -> Iterator[tuple[str, str, str]]:
    """Read each `FAILED id - reason` on a line. Yield the verdict, the node id and the reason."""
    for part in _NEXT_LISTED.split(text):
        for match in _LISTED.finditer(part):
            node = node_at(part, match.end())
            if node is None and match[1] == "ERROR" and (file := _file_at(part, match)):
                node = file[0], part[file.end() :].lstrip()
            if node:
                yield match[1], node[0], node[1][2:] if node[1].startswith("- ") else ""
                break


def _file_at(text: str, verdict: re.Match[str]) -> re.Match[str] | None:
    """A folder fails to be collected when its `conftest.py` does."""
    folder = None if verdict.start() else _FOLDER.match(text, verdict.end())
    return _FILE.match(text, verdict.end()) or folder


def totals(text: str) -> tuple[Counter[str], bool] | None:
    """Read `1 failed, 2 passed in 0.1s`. Return the counts, and whether `=` signs frame them."""
    match = _TOTALS.fullmatch(text)
    if match is None:
        listing = _COLLECTED_ONLY.fullmatch(text)
        return (Counter(), "=" in listing[1]) if listing else None
    counts = Counter({word.removesuffix("s"): int(n) for n, word in _COUNT.findall(match[2])})
    if counts and _KNOWN_COUNTS.isdisjoint(counts) and not match[2].startswith("no tests"):
        return None
    return counts, "=" in match[1]
