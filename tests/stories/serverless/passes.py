"""Single passes over one repository of the sandbox, on its clock."""

import pytest

from bot.app.serverless.launch import open_pass
from bot.app.serverless.single_pass import Terms
from bot.settings import Settings

PERMISSIONS = {"actions": "write", "contents": "read", "issues": "write", "pull_requests": "write"}
WORKFLOWS = "github-actions[bot]"
ADDRESSES = ("GITHUB_API_URL", "GITHUB_SERVER_URL", "GITHUB_WRITE_INTERVAL", "BUILDKITE_API_URL")


def _with(**kinds):
    return pytest.mark.parametrize("passes", kinds.values(), ids=kinds, indirect=True)


kept_or_lost = _with(kept={}, lost={"forgetful": True})
always_lost = _with(lost={"forgetful": True})
with_a_persons_token = _with(
    kept={"person": "maintainer"}, lost={"person": "maintainer", "forgetful": True}
)


class Passes:
    def __init__(self, sandbox, repo, folder, *, forgetful=False, person=None):
        self.sandbox, self.repo, self.folder = sandbox, repo, folder
        self.forgetful, self.person, self.permissions = forgetful, person, dict(PERMISSIONS)
        self.database, self.refill = folder / "state.db", True
        self.said, self.calls, self.outcome = [], [], None

    def environment(self):
        """With a new token, as each run of a workflow has."""
        github, known = self.sandbox.github, self.sandbox.environment()
        token = github.workflow_token(self.repo, **self.permissions)
        return {name: known[name] for name in (*ADDRESSES, "BUILDKITE_API_TOKEN")} | {
            "GITHUB_TOKEN": github.user_token(self.person) if self.person else token,
            "DATABASE_URL": f"sqlite:///{self.database}",
        }

    def lose_state(self):
        for file in self.folder.glob("state.db*"):
            file.unlink()

    async def run(self, seconds=100, settings=None, **terms):
        if self.forgetful:
            self.lose_state()
        if self.refill:
            self.repo.workflow_quota.used = 0
        given = {name.lower(): value for name, value in self.environment().items()}
        settings, before = Settings(**given | (settings or {})), len(self.sandbox.wire.calls)
        terms = Terms(seconds, say=self.said.append, **terms)
        async with open_pass(settings, self.repo.full_name, terms, self.sandbox.now) as single:
            self.outcome = await single.run()
        self.calls = self.sandbox.wire.calls[before:]
        return self.outcome

    @property
    def counted(self):
        """The last pass's requests that use up GitHub's quota."""
        return [
            f"{c.method} {c.path}" for c in self.calls if c.service == "github" and c.status != 304
        ]

    @property
    def writes(self):
        return [f"{call.method} {call.path}" for call in self.calls if call.is_write]


def marked(issue, kind):
    return [c for c in issue.comments if c.body.startswith(f"<!-- ci-sheriff:{kind}")]
