"""Finds the change that added a test."""

import re
from collections.abc import Sequence

from bot.features.suspects.changes import Change, by_pull, changed_lines
from bot.features.suspects.paths import holds, is_test
from bot.model import FileChange, TestId

MAX_TESTS = 20


def added_by(tests: Sequence[TestId], changes: Sequence[Change]) -> str | None:
    """Its last commit, if one change added all of these tests."""
    whole = by_pull(changes)[::-1]
    adders = {
        next((each.candidate.sha for each in whole if _adds(each, test)), None)
        for test in tests[:MAX_TESTS]
    }
    return adders.pop() if len(adders) == 1 else None


def _adds(change: Change, test: TestId) -> bool:
    """Not if it only moved or edited the test, which also removes a line with its name."""
    own = [file for file in change.files if holds(file.path, test)]
    if test.name is None:
        return bool(own) and all(file.status == "added" for file in own)
    name = re.compile(rf"(?<!\w){re.escape(test.name)}(?!\w)")
    files = own if own or test.file else [file for file in change.files if is_test(file.path)]
    is_new = any(_brings(file, name) and not _shows(file, " ", name) for file in files)
    return is_new and not any(_shows(file, "-", name) for file in change.files)


def _brings(file: FileChange, name: re.Pattern[str]) -> bool:
    """Not in place of another test's first line, as a rename does."""
    replaced: list[str] = []
    for line in (file.patch or "").split("\n"):
        if line.startswith("-"):
            replaced.append(line[1:])
        elif not line.startswith("+"):
            replaced = []
        elif found := name.search(line):
            return not any(old.startswith(line[1 : found.start()]) for old in replaced)
    return False


def _shows(file: FileChange, sign: str, name: re.Pattern[str]) -> bool:
    return any(map(name.search, changed_lines(file, sign)))
