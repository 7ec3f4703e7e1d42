"""The made-up project as it lives in the sandbox: its repository and its two CI services."""

from bot.demo.project import START, Project
from bot.sandbox import Build, Commit, Pull, Result, Run, Sandbox, gated
from bot.sandbox.github.git import edits_between

NAME = "acme/shop"
NIGHTLY = "nightly"
VISITOR = "you"
BUILDKITE_PATH = "/_buildkite"


class Shop:
    """GitHub Actions runs the quick jobs. Buildkite holds the slow one back until it is asked."""

    def __init__(self, sandbox: Sandbox, project: Project) -> None:
        self._sandbox, self._project = sandbox, project
        self.repo = sandbox.repo(NAME, files=project.versions[START].files)
        self.repo.grant(VISITOR, "write")
        self._versions = {self.repo.head: START}
        sandbox.buildkite.web_url = sandbox.url + BUILDKITE_PATH
        self.pipeline = sandbox.buildkite.pipeline(self.repo, "shop")
        self.pipeline.on_run = lambda job: self.result(job.name, job.commit)
        self.repo.on_rerun = lambda job: self.result(job.name, job.commit)

    def result(self, job: str, commit: Commit) -> Result:
        return self._project.result(job, self._versions[commit])

    def merge(self, change: str, *, by: str) -> Pull:
        self._sandbox.advance(minutes=40)
        version = self._project.versions[change]
        edits = edits_between(self.repo.head.files, version.files)
        pull = self.repo.merge(version.title, edits, by=by)
        self._versions[pull.merge_commit] = change
        self.pipeline.build(gated(NIGHTLY))
        return pull

    def run_actions(self, **instead: Result) -> Run:
        self._sandbox.advance(minutes=5)
        jobs = [job for job in self._project.jobs if job != NIGHTLY]
        return self.repo.run({job: self.result(job, self.repo.head) for job in jobs} | instead)

    def run_nightly(self) -> Build:
        self._sandbox.advance(hours=8)
        return self.pipeline.build({NIGHTLY: None}, source="schedule")
