"""What makes a failure a pull request's own, even though main has it too. No I/O."""

import re
from collections.abc import Sequence

from bot.features.pulls.record import Record
from bot.features.pulls.snapshot import Snapshot
from bot.features.pulls.verdicts import Why
from bot.github.threads import Pull
from bot.history.model.own_changes import changes_it
from bot.model import TestId
from bot.parsing.step_output.remarks import is_remarked_on

_RELAND = re.compile(r"""(?i)\bre-?(?:land|appl[yi]|introduc|submit)|\brevert\W{1,3}revert""")
_REVERT = re.compile(r"(?i)\W*revert\b")
_MENDS = re.compile(r"(?i)\b(?:fix|de-?flak|repair|stabili[sz]|unbreak)")
_PULL_NUMBER = re.compile(r"\s*\(#(\d+)\)")
_MERGE = re.compile(r"^Merge pull request #(\d+)")
_TELLING_WORDS = 3  # a shorter title, such as "Fix tests", is part of many others


def owned(snapshot: Snapshot, record: Record) -> Why | None:
    pull, commits = snapshot.pull, snapshot.main.commits
    if record.test and _says_it_mends(pull.title, record.test):
        return Why.NAMES_IT
    for spell in record.spells:
        window = [commits[at] for at in spell.window if at in commits]
        if _relands(pull, window, reverted=record.was_reverted(spell)):
            undoes = _REVERT.match(pull.title) and not _RELAND.search(pull.title)
            return Why.NAMES_IT if undoes else Why.RELANDS
    if snapshot.paths is None:
        return Why.TOO_MANY_FILES
    if changes_it(snapshot.paths, record.test, record.causes):
        return Why.CHANGES_IT
    remarked = any(is_remarked_on(path, c) for c in record.causes for path in snapshot.paths)
    return Why.FINDING_IN_IT if remarked else None


def _says_it_mends(title: str, test: TestId) -> bool:
    named = test.name and re.search(rf"(?<!\w){re.escape(test.name)}(?!\w)", title)
    return bool(named and _MENDS.search(title))


def _relands(pull: Pull, window: Sequence[tuple[str, str]], *, reverted: bool) -> bool:
    """It has the title of a commit that may have broken main, or says that it brings one back."""
    text, title = f"{pull.title}\n{pull.body}", _bare(pull.title)
    says_so = bool(_RELAND.search(text))
    for sha, subject in window:
        bare, numbers = _bare(subject), _PULL_NUMBER.findall(subject) or _MERGE.findall(subject)
        quoted = f" {bare} " in f" {title} " and (says_so or len(bare.split()) >= _TELLING_WORDS)
        named = sha[:7] in text or any(re.search(rf"(?:#|/pull/){n}\b", text) for n in numbers)
        if (bare and (bare == title or quoted)) or (named and (says_so or reverted)):
            return True
    return reverted and bool(_RELAND.search(pull.title)) and not re.search(r"#\d", pull.title)


def _bare(title: str) -> str:
    return " ".join(re.findall(r"\w+", _PULL_NUMBER.sub("", title).casefold()))
