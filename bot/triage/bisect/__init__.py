"""Bisecting: which commit to try next, and what the runs so far have shown."""

from bot.triage.bisect.findings import read_finding
from bot.triage.bisect.opening import Refusal, open_search
from bot.triage.bisect.search import Bisection, Doubt, Ending, Finding, Search, Step, Subject

__all__ = [
    "Bisection",
    "Doubt",
    "Ending",
    "Finding",
    "Refusal",
    "Search",
    "Step",
    "Subject",
    "open_search",
    "read_finding",
]
