"""What the App needs from GitHub. The manifest asks for this, and `doctor` checks it."""

from typing import NamedTuple

WEBHOOK_PATH = "/webhooks/github"
SIGN_IN_PATH = "/-/callback"


class Permission(NamedTuple):
    name: str
    level: str
    purpose: str

    def is_in(self, granted: dict[str, str]) -> bool:
        return granted.get(self.name) in (self.level, "write", "admin")


PERMISSIONS = (
    Permission("metadata", "read", "to see the repository, and who may give commands"),
    Permission("issues", "write", "to comment, label, close and reopen"),
    Permission("actions", "read", "to read runs, logs and JUnit files"),
    Permission("contents", "read", "to read commits and the rules file"),
    Permission("pull_requests", "read", "to name the pull request behind a commit"),
)
RERUN = Permission("actions", "write", "to re-run and to bisect jobs on Actions")
NOTES = Permission("pull_requests", "write", "to write notes on pull requests")

EVENTS = ("issues", "issue_comment", "push", "repository", "workflow_run")
PULL_EVENT = "pull_request"  # without it, a fix shows on its issue only after the next sweep
