"""Which change broke a test: the window of commits, and their ranking."""

from bot.triage.suspects.blame import (
    Blame,
    Candidate,
    Confidence,
    Pin,
    Reason,
    Silence,
    Suspect,
    Window,
    WindowKind,
)

__all__ = [
    "Blame",
    "Candidate",
    "Confidence",
    "Pin",
    "Reason",
    "Silence",
    "Suspect",
    "Window",
    "WindowKind",
]
