"""Ranks the changes of a window against a report."""

from collections.abc import Mapping, Sequence

from bot.model import Report, same_path
from bot.triage.suspects.blame import Confidence, Reason, Suspect
from bot.triage.suspects.changes import Change, by_pull, undone
from bot.triage.suspects.paths import holds, is_documentation


def rank(
    report: Report,
    commits: Sequence[Change],
    sources: Mapping[str, str],
    hints: Sequence[str] = (),
) -> tuple[Suspect, ...]:
    """Every pull request and direct push among `commits` (oldest first), best first."""
    changes, found = by_pull(commits), []
    gone = undone(changes)
    trace = [frame.file for cause in report.causes for frame in cause.frames]
    for change in reversed(changes):
        it, paths = change.candidate, [file.path for file in change.files]
        reasons = [
            Reason("touches {}, which is in the trace", (path,))
            for path in paths
            if any(same_path(path, file) for file in trace)
            or any(holds(path, t) for t in report.tests)
        ]
        out = it.sha in gone or all(map(is_documentation, paths))
        level = Confidence.POSSIBLE if reasons and not out else Confidence.WEAK
        found.append(Suspect(it.sha, it.pull, it.title, level, tuple(reasons), ruled_out=out))
    return tuple(sorted(found, key=lambda each: (each.ruled_out, -len(each.reasons))))
