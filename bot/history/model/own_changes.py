"""Whether a pull request has changed the very file that fails."""

import re
from collections.abc import Sequence

from bot.history.model.fingerprint import file_name
from bot.model import Cause, TestId, same_path


def changes_it(paths: Sequence[str], test: TestId | None, causes: Sequence[Cause]) -> bool:
    """The test's own file; without a test, a file that an error is in."""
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


def _may_define(path: str, names: set[str]) -> bool:
    """Where a log names only a class, a module or Go's package."""
    *folders, name = path.split("/")
    in_package = name.endswith("_test.go") and (folders[-1:] or [""])[0] in {*names, ""}
    return in_package or name.partition(".")[0] in names
