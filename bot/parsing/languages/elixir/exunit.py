"""ExUnit. A test's name has its `describe` in front, and lacks the word "test"."""

from bot.model import TestId
from bot.parsing.formats.base import Landmark
from bot.parsing.formats.declared import Output, named
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.languages.elixir.traces import STYLE

_TEST = named("exunit", " ")
_KINDS = ("doctest ", "property ", "feature ", "scenario ")
_NAME = rf"(?:test |(?={'|'.join(_KINDS)}))(?P<name>.+)"
_MODULE = r"(?P<scope>[A-Z][\w.]*)"

EXUNIT = Output(
    _TEST,
    triggers=(
        r"^\s*\d+\)(?: |$)",
        r"\) \[L#\d+\]$",
        r"^\d+ (?:doctests?|propert\w+|features?|scenarios?|tests?), ",
    ),
    error=STYLE.read,
    landmarks=(Landmark(r"\d\) (?:doc)?test ", lead=r"\d*"),),
    failed=(rf"\d+\) {_NAME} \({_MODULE}\)", rf"\d+\) {_MODULE}: failure on setup_all .*"),
    details=(r"(?P<file>[^\s:]+\.exs):\d+",),
    ends=r"Finished in .*|The following output was logged:|[.*?]+|\* .*\[L#\d+\]",
    indented=True,
    home=r"_test\.exs$",
    # `--trace` prints this for a test that fails too, and then its failure.
    passed=(rf"\* {_NAME} \([\d.]+ms\) \[L#\d+\]",),
    skipped=(rf"\* {_NAME} \((?:skipped|excluded)\) \[L#\d+\]",),
    context=(rf"{_MODULE} \[(?P<file>\S+\.exs)\]",),
    totals=(r"(?P<counts>(?:\d+ [dfpst]\w+, )+\d+ failures?(?:, \d+ \w+)*)(?: \(\d+ excluded\))?",),
    totals_below=r"Finished in .*",
)


def command(test: TestId, file: str) -> list[str]:
    is_plain = test.name and not test.name.startswith(_KINDS)
    only = ["--only", f"test:{'test ' if is_plain else ''}{test.name}"] if test.name else []
    return ["mix", "test", *filter(None, [file]), *only]


def in_junit(case: JUnitCase) -> TestId | None:
    if not case.classname.startswith("Elixir."):
        return None
    scope, name = case.classname.removeprefix("Elixir."), case.name.removeprefix("test ")
    file = case.file.partition(":")[0]
    return _TEST({"scope": scope, "name": name} | ({"file": file} if file else {}))
