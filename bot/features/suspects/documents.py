"""Documentation breaks nothing, except the jobs that build or lint it."""

import re
from collections.abc import Iterator, Sequence

from bot.features.suspects.blame import Reason
from bot.features.suspects.changes import Change, by_pull, undone
from bot.features.suspects.paths import is_documentation
from bot.model import Report, same_path

MAX_CAUSES, MAX_PLACES = 5, 50
_PLACE = re.compile(r"(?<![\w/.-])([\w/.-]++)[:(]\d")


def broken_documents(report: Report, commits: Sequence[Change]) -> Iterator[tuple[str, Reason]]:
    """The changes that edit a document in which the error gives a line, or whose doctest fails."""
    causes, changes = report.causes[:MAX_CAUSES], by_pull(commits)
    places = [path for cause in causes for path in _PLACE.findall(cause.message)]
    places += [cause.site.file for cause in causes if cause.site]
    places += [test.file for test in report.tests if test.file]
    documents = [path for path in dict.fromkeys(places) if is_documentation(path)][:MAX_PLACES]
    cancelled = undone(changes) if documents else {}
    for change in changes:
        edited = (f.path for f in change.files if any(same_path(f.path, d) for d in documents))
        if change.candidate.sha not in cancelled and (path := next(edited, None)):
            yield change.candidate.sha, Reason("changes {}, where the error is", (path,))
