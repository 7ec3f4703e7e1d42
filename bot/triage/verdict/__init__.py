"""Whether an issue may close or must reopen, from what ran on main."""

from bot.triage.verdict.case import Case, Closure, Moment
from bot.triage.verdict.judge import judge
from bot.triage.verdict.lanes import Lane
from bot.triage.verdict.observations import Mark, Observation
from bot.triage.verdict.relapse import Relapse, find_relapse
from bot.triage.verdict.result import Flakiness, Obstacle, Progress, State, Verdict, Why

__all__ = [
    "Case",
    "Closure",
    "Flakiness",
    "Lane",
    "Mark",
    "Moment",
    "Observation",
    "Obstacle",
    "Progress",
    "Relapse",
    "State",
    "Verdict",
    "Why",
    "find_relapse",
    "judge",
]
