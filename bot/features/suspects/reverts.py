"""What has become of a window's commits since: taken back, or put back again."""

from collections.abc import Mapping, Sequence

from bot.features.suspects.blame import Fate
from bot.features.suspects.window import Span
from bot.history.model.reverts import find_reverts
from bot.history.store.chain import MainCommit


def fates(
    span: Span, window: Sequence[MainCommit], later: Sequence[MainCommit]
) -> Mapping[str, Fate]:
    """Of those that were ever reverted. `later` has at least the commits that may undo one."""
    commits = {each.position: each for each in (*window, *later)}
    reverts = find_reverts((place, each.title) for place, each in commits.items())
    undone_by = {each.undone: each.position for each in reverts}
    found = {}
    for commit in (each for each in window if each.position in undone_by):
        turns = [commit.position]  # it landed, was reverted, landed again, and so on
        while turns[-1] in undone_by:
            turns.append(undone_by[turns[-1]])
        landed = commits[turns[-1]] if len(turns) % 2 else None
        found[commit.sha] = Fate(
            passed_without=_is_out(turns, span.passed_at),
            failed_without=_is_out(turns, span.failed_at),
            landed_again=(landed.sha, landed.is_merge) if landed else None,
        )
    return found


def _is_out(turns: Sequence[int], at: int | None) -> bool:
    return at is not None and sum(turn <= at for turn in turns[1:]) % 2 == 1
