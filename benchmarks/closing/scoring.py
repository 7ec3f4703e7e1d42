"""Sets what the bot did against what the oracle knows."""

import re
from dataclasses import dataclass

from . import oracle
from .histories import compose
from .play import play

ADVICE = re.compile(r"Add `|Run `cargo|Upload Surefire|Run it without the cache|Turn retries off")


@dataclass(frozen=True)
class Score:
    seed: int
    mode: str
    kind: str
    wrong: tuple[str, ...]  # closes and reopenings, each with the oracle's reason
    closed_in_time: bool | None  # None: no close was due
    advised: bool  # the comment said what to add
    reopened_in_time: bool | None


def score_seed(seed, mode=None):
    history = compose(seed, mode)
    due = oracle.due(history)
    return score(history, play(history, due and due.deadline))


def score(history, played):
    closes = sorted(filter(None, (*played.closes, played.closed_by_fix)))
    wrong = [f"close: {why}" for at in played.closes if (why := oracle.wrong_close(history, at))]
    for at in played.reopenings:
        closed = max(each for each in closes if each <= at)
        if why := oracle.wrong_reopening(history, closed, at):
            wrong.append(f"reopening: {why}")
    due = None if played.closed_by_fix else oracle.due(history)
    relapse = oracle.reopening_due(history, closes[0]) if closes else None
    return Score(
        history.seed,
        history.mode,
        history.kind,
        tuple(wrong),
        due and any(at <= due.deadline for at in played.closes),
        bool(ADVICE.search(played.comment)),
        relapse and bool(played.reopenings),
    )
