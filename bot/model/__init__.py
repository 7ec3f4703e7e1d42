"""The types that every layer shares."""

from bot.model.builds import (
    COMPLETED_STATES,
    FAILING_STATES,
    STOPPED_STATES,
    Build,
    BuildRef,
    Job,
    JobKey,
    JobState,
    Trigger,
)
from bot.model.definition import Choice, Definition
from bot.model.history import History, LinkedLog, LogState, Result, Revert, Run, Targets
from bot.model.layout import UNPLACED, Execution, Layout, Place, Step, Tally
from bot.model.links import ActionsLink, AnalyticsLink, AttachmentLink, BuildkiteLink, Link
from bot.model.outcomes import QUIET_OUTCOMES, Counts, Outcome
from bot.model.probe import Probe, probe_id, probed_issue
from bot.model.releases import Releases
from bot.model.report import Cause, Frame, Project, Report, Statement
from bot.model.repository import Commit, FileChange, RepoRef, Repository
from bot.model.source import Source
from bot.model.test_id import TestId, same_path

__all__ = [
    "COMPLETED_STATES",
    "FAILING_STATES",
    "QUIET_OUTCOMES",
    "STOPPED_STATES",
    "UNPLACED",
    "ActionsLink",
    "AnalyticsLink",
    "AttachmentLink",
    "Build",
    "BuildRef",
    "BuildkiteLink",
    "Cause",
    "Choice",
    "Commit",
    "Counts",
    "Definition",
    "Execution",
    "FileChange",
    "Frame",
    "History",
    "Job",
    "JobKey",
    "JobState",
    "Layout",
    "Link",
    "LinkedLog",
    "LogState",
    "Outcome",
    "Place",
    "Probe",
    "Project",
    "Releases",
    "RepoRef",
    "Report",
    "Repository",
    "Result",
    "Revert",
    "Run",
    "Source",
    "Statement",
    "Step",
    "Tally",
    "Targets",
    "TestId",
    "Trigger",
    "probe_id",
    "probed_issue",
    "same_path",
]
