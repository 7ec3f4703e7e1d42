"""What a change touches, in the terms that a failure can be compared with."""

from collections import Counter
from dataclasses import dataclass

from bot.features.suspects.changes import Change
from bot.features.suspects.headers import Header, is_source, suffix_of
from bot.features.suspects.hunks import Hunk, is_whole, read_hunks
from bot.features.suspects.paths import is_code, is_documentation, is_test, is_test_module
from bot.features.suspects.remarks import without_prose
from bot.features.suspects.words import count_words, names, words
from bot.model import FileChange

PATH_WORD = 3  # a word of a path counts as this many in a patch


@dataclass(frozen=True, slots=True)
class Edit:
    """One file's part of a change."""

    file: FileChange
    hunks: tuple[Hunk, ...]
    nests: frozenset[tuple[Header, ...]]  # the definitions around each changed line

    @property
    def path(self) -> str:
        return self.file.path

    @property
    def definitions(self) -> set[str]:
        return {header.name for nest in self.nests for header in nest}


@dataclass(frozen=True, slots=True)
class Footprint:
    edits: tuple[Edit, ...]  # without documentation, or edits of comments alone
    paths: frozenset[str]  # before and after a rename
    code: tuple[FileChange, ...]  # files that were there before, and that tests may run
    product: frozenset[str]  # paths of source code that is no test's, new or old
    title: str
    words: Counter[str]  # stems of its patches and paths
    names: frozenset[str]  # identifiers in changed code, outside tests
    definitions: frozenset[str]  # outside test modules


def footprint(change: Change) -> Footprint:
    read = (_edit(file) for file in change.files if not is_documentation(file.path))
    edits = tuple(edit for edit in read if not _only_remarks(edit))
    files = [edit.file for edit in edits]
    paths = frozenset(path for f in files for path in (f.path, f.previous_path or f.path))
    counts = count_words("\n".join(file.patch or "" for file in files))
    counts.update(dict.fromkeys(words(paths), PATH_WORD))
    return Footprint(
        edits,
        paths,
        tuple(file for file in files if file.status != "added" and is_code(file.path)),
        frozenset(p for p in paths if is_code(p) and is_source(p) and not is_test(p)),
        change.candidate.title if files or not change.whole else "",
        counts,
        frozenset(name for edit in edits if not is_test(edit.path) for name in _names(edit)),
        frozenset(n for edit in edits if not is_test_module(edit.path) for n in edit.definitions),
    )


def _edit(file: FileChange) -> Edit:
    hunks = tuple(read_hunks(file))
    return Edit(file, hunks, frozenset(line.inside for hunk in hunks for line in hunk.changed))


def _only_remarks(edit: Edit) -> bool:
    return not edit.hunks and edit.file.status == "modified" and is_whole(edit.file)


def _names(edit: Edit) -> set[str]:
    lines = (line.text for hunk in edit.hunks for line in hunk.changed)
    return names("\n".join(without_prose(line, suffix_of(edit.path)) for line in lines))
