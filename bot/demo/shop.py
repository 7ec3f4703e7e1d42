"""The made-up project as it lives in the sandbox: its repository and its two CI services."""

from dataclasses import replace

from bot.demo.project import START, Project
from bot.sandbox import Commit, Pull, Result, Run, Sandbox, checkout
from bot.sandbox.github.git import edits_between

NAME = "acme/shop"
ON_PUSH, NIGHTLY = ("unit", "api", "search"), ("ledger", "exports")
VISITOR = "you"
BUILDKITE_PATH = "/_buildkite"


class Shop:
    """Buildkite runs the job that installs the library, and GitHub Actions the others."""

    def __init__(self, sandbox: Sandbox, project: Project) -> None:
        self._sandbox, self._project = sandbox, project
        self.repo = sandbox.repo(NAME, files=project.versions[START].files)
        self.repo.grant(VISITOR, "write")
        self._versions = {self.repo.head: START}
        self.library = project.library
        self.release = next(iter(self.library.releases))  # the newest so far
        sandbox.buildkite.web_url = sandbox.url + BUILDKITE_PATH
        self.pipeline = sandbox.buildkite.pipeline(self.repo, "shop")
        self.pipeline.permit_on_passed = True  # or a bisect could not retry the last pass
        self.pipeline.on_run = lambda job: self.result(job.name, job.commit)
        self.repo.on_rerun = lambda job: self.result(job.name, job.commit)
        self.repo.on_dispatch = self._probe

    def result(self, job: str, commit: Commit) -> Result:
        return self._project.result(job, self._versions[commit], self.release)

    def propose(self, change: str, *, by: str, body: str = "", fork: bool = False) -> Pull:
        self._sandbox.advance(minutes=20)
        version = self._project.versions[change]
        assert version.parent == self._versions[self.repo.head], "its logs are of other code"
        edits = edits_between(self.repo.head.files, version.files)
        pull = self.repo.open_pull(version.title, edits, body=body, by=by, fork=fork, branch=change)
        self._versions[pull.head] = change
        return pull

    def merge(self, pull: Pull) -> Pull:
        self._sandbox.advance(minutes=20)
        self._versions[pull.merge()] = self._versions[pull.head]
        return pull

    def land(self, change: str, *, by: str) -> Pull:
        return self.merge(self.propose(change, by=by))

    def run_ci(self, pull: Pull | None = None, instead: dict[str, Result] | None = None) -> Run:
        """What a push to main or to a pull request starts on each service."""
        self._sandbox.advance(minutes=5)
        commit = pull.head if pull else self.repo.head
        jobs = {job: self.result(job, commit) for job in ON_PUSH} | (instead or {})
        run = self.repo.run(jobs, pull=pull)
        self.pipeline.build({self.library.job: None}, pull=pull)
        return run

    def run_nightly(self) -> Run:
        self._sandbox.advance(hours=8)
        jobs = {job: self.result(job, self.repo.head) for job in NIGHTLY}
        return self.repo.run(jobs, workflow="Nightly", event="schedule")

    def _probe(self, run: Run) -> dict[str, Result]:
        """As the project's bisect.yml does it: check out main, then the commit, and run the job."""
        commit = next(each for each in self._versions if each.sha == run.inputs["sha"])
        result = self.result(run.inputs["job"], commit)
        log = checkout(run.commit.sha) + checkout(commit.sha) + str(result.log)
        return {"probe": replace(result, log=log)}
