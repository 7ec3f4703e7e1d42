"""Commits in the sandbox, results in memory, and `find_suspects` between them and `decide`."""

from dataclasses import dataclass, replace
from datetime import datetime

from bot.features.issues.assess import assess
from bot.features.issues.snapshot import Leads
from bot.features.suspects.gather import find_suspects
from bot.history.sync.commits import position_of
from bot.model import Trigger
from tests.features.table import REPOSITORY, Repo
from tests.shop import FILES, green, red

BREAKING = {
    "shop/cart.py": FILES["shop/cart.py"].replace("    return", "    check(items)\n    return")
}


COMMIT_READ = "/commits/{ref}"


def merge_others(repo, count, method="squash"):
    first = len(repo.commits)
    for n in range(first, first + count):
        repo.merge(f"Tidy part {n}", {f"shop/part{n}.py": f"SIZE = {n}\n"}, method=method)


def break_the_cart(repo, **options):
    return repo.merge("Check each item", BREAKING, by="ada", **options)


def commits_read(sandbox, repo):
    return [call.path for call in sandbox.calls(repo) if call.route.endswith(COMMIT_READ)]


def links_range(issue, good, bad):
    return f"{REPOSITORY.html_url}/compare/{good.sha}...{bad.sha}" in issue.rendered.links


@dataclass(frozen=True)
class Commit:
    sha: str
    position: int
    at: datetime
    tree: frozenset = frozenset()
    title: str = ""
    renames: tuple = ()


class Shop:
    """`repo` has the commits, and `table` the builds and the issue."""

    def __init__(self, app):
        self.app, self.table, self._builds = app, Repo(), []
        self.repo = app.sandbox.repo(files={"shop/__init__.py": "", "README.md": "A shop.\n"})
        self.repo.commit("Add the cart", FILES)
        self.blamed = ()  # in the issue's thread
        self.table.now = app.sandbox.now()
        self.table.main.commits.clear()

    def build(self, jobs, trigger=Trigger.PUSH):
        self._builds.append((self.repo.head.sha, jobs, trigger))

    async def retry(self, commit, result):
        """The job's latest run on that commit."""
        await self._sync()
        runs = [run for run in self.table.main.runs if run.build.sha == commit.sha]
        self.table.retry(runs[-1].build, result)

    def land(self, *builds, files=None):
        for jobs in builds:
            self.repo.commit(files=files)
            self.build(jobs)

    def regress(self, change=break_the_cart):
        """Green, then one telling change between two others, then red."""
        self.land(green())
        merge_others(self.repo, 1)
        result = change(self.repo)
        merge_others(self.repo, 1)
        self.build(red())
        return result

    async def report(self, body=None):
        await self._sync()
        return await self.look(self.table.report(body))

    async def look(self, issue):
        context, snapshot = await self._sync(), issue.snapshot()
        triage, case = assess(snapshot), snapshot.facts.case
        blame = await find_suspects(
            context,
            report=replace(triage.evidence.report, tests=triage.targets.tests),
            history=triage.history,
            results=triage.verdict.results,
            overrides=triage.overrides,
            reported_at=case.reported_at,
            signatures=case.signatures,
            blamed_in_thread=self.blamed,
        )
        issue.extra["leads"] = Leads(blame)
        self.table.look()
        return issue

    async def _sync(self):
        """Only the stored chain can give the commits their positions."""
        context, table = await self.app.context(self.repo), self.table
        table.rules = context.rules
        known = {commit.sha: commit for commit in table.main.commits}
        for sha, jobs, trigger in [*self._builds, (self.repo.head.sha, None, None)]:
            if sha not in known:
                known[sha] = Commit(sha, await position_of(context, sha), table.tick())
                table.main.commits.append(known[sha])
            if jobs:
                table.build(jobs, known[sha], trigger)
        self._builds.clear()
        return context
