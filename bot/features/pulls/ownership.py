"""What makes a failure a pull request's own, even though main has it too. No I/O."""

import re
from collections.abc import Sequence

from bot.github.threads import Pull
from bot.history.model.fingerprint import file_name
from bot.model import Cause, TestId, same_path

_RELAND = re.compile(r"""(?i)\bre-?(?:land|appl[yi]|introduc|submit)|\brevert\W{1,3}revert""")
_PULL_NUMBER = re.compile(r"\s*\(#(\d+)\)")


def relands(pull: Pull, window: Sequence[tuple[str, str]]) -> bool:
    """It has the title of a commit that may have broken main, or says that it brings one back."""
    text, title = f"{pull.title}\n{pull.body}", _bare(pull.title)
    says_so = bool(_RELAND.search(text))
    for sha, subject in window:
        numbers = _PULL_NUMBER.findall(subject) or re.findall(
            r"^Merge pull request #(\d+)", subject
        )
        named = any(re.search(rf"(?:#|/pull/){number}\b", text) for number in numbers)
        quoted = bool(_bare(subject)) and _bare(subject) in title
        if _bare(subject) == title or (says_so and (named or quoted or sha[:7] in text)):
            return True
    return bool(window) and bool(_RELAND.search(pull.title)) and not re.search(r"#\d", text)


def changes_it(paths: Sequence[str] | None, test: TestId | None, causes: Sequence[Cause]) -> bool:
    """The test's own file; without a test, a file that an error is in."""
    if paths is None:
        return True
    if test is None:
        files = [frame.file for cause in causes for frame in cause.frames if frame.in_project]
        texts = " ".join(cause.excerpt or cause.message for cause in causes)
        return any(path in texts or any(same_path(path, f) for f in files) for path in paths)
    if test.file:
        return any(TestId("", test.file).covers(TestId("", path)) for path in paths)
    frames = (frame for cause in causes for frame in cause.frames if frame.in_project)
    files = [frame.file for frame in frames if re.search(r"(?i)test|spec", frame.file)]
    names = {file_name(test).partition("$")[0], *re.split(r"[.:/]+", test.scope or "")[-2:]}
    return any(
        any(same_path(path, file) for file in files) or _may_define(path, names) for path in paths
    )


def _bare(title: str) -> str:
    return " ".join(re.findall(r"\w+", _PULL_NUMBER.sub("", title).casefold()))


def _may_define(path: str, names: set[str]) -> bool:
    """Where a log names only a class, a module or Go's package."""
    *folders, name = path.split("/")
    in_package = name.endswith("_test.go") and (folders[-1:] or [""])[0] in {*names, ""}
    return in_package or name.partition(".")[0] in names
