"""GitHub's REST API as typed reads and writes."""

from bot.github.actions import Artifact, WorkflowJob, WorkflowRun
from bot.github.app import AppInfo, GitHubApp, HookConfig, HookDelivery, Installation
from bot.github.client import Moved, ReadOnly
from bot.github.code import CommitFiles, Comparison, Entry
from bot.github.codes import NewApp, convert_manifest
from bot.github.http import TooLarge
from bot.github.issues import Role
from bot.github.limits import Pacer
from bot.github.repo import RepoApi
from bot.github.threads import Pull
from bot.github.token import TokenGitHub

__all__ = [
    "AppInfo",
    "Artifact",
    "CommitFiles",
    "Comparison",
    "Entry",
    "GitHubApp",
    "HookConfig",
    "HookDelivery",
    "Installation",
    "Moved",
    "NewApp",
    "Pacer",
    "Pull",
    "ReadOnly",
    "RepoApi",
    "Role",
    "TokenGitHub",
    "TooLarge",
    "WorkflowJob",
    "WorkflowRun",
    "convert_manifest",
]
