"""Main as it grows: commits land, builds run, and the clock moves on."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Literal

from .jobs import Interruption, run_jobs
from .model import Build, Commit, Report, Trigger
from .recordings import Suite, Take
from .wiring import Wiring
from .workflows import NIGHT, NIGHTLY, USUAL, workflow_files

START = datetime(2026, 3, 2, 9, tzinfo=UTC)
DAY = timedelta(days=1)
CHORES = ("Mend a typo", "Reword the guide", "Explain refunds", "Update the contact page")


class Timeline:
    def __init__(
        self, rng: Random, suite: Suite, wiring: Wiring, about: Literal["test", "job"]
    ) -> None:
        self.rng, self.suite, self.wiring, self.about = rng, suite, wiring, about
        self.take = suite.takes["good"]
        self.now = START + timedelta(minutes=rng.randrange(24 * 60))
        self.commits: list[Commit] = []
        self.builds: list[Build] = []
        self.details: list[str] = []
        self.report: Report | None = None
        self._night = START.replace(hour=NIGHT) + DAY
        if self._night <= self.now:
            self._night += DAY
        self._docs = {"docs/cart.md": "# Cart\n", "docs/stock.md": "# Stock\n"}
        self.commits.append(self._commit(self.take, wiring, "Open the shop [skip ci]", self._docs))

    def wait(self, hours: float) -> None:
        until = self.now + timedelta(seconds=int(hours * 3600))
        while self._night <= until:
            if self.wiring.runs_at_night:
                self._build(self.commits[-1], self.take, "schedule", self._night)
            self._night += DAY
        self.now = until

    def pause(self) -> None:
        """The time between two commits, which is too short to be quiet."""
        self.wait(self.rng.uniform(0.3, 6))

    def settle(self) -> None:
        """Wait until the head has run in the place where the test fails."""
        if self.wiring.fails_at_night:
            self.wait((self._night - self.now).total_seconds() / 3600 + 0.5)

    def land(
        self,
        name: str | None = None,
        title: str | None = None,
        *,
        wiring: Wiring | None = None,
        interruption: Interruption | None = None,
        built: bool = True,
        reverts: Commit | None = None,
        closes_issue: bool = False,
    ) -> Commit:
        """Commit the take of that name. Without a title, only a page of the docs changes."""
        self.pause()
        take = self.suite.takes[name] if name else self.take
        self.wiring = wiring or self.wiring
        if title is None:
            page = "docs/stock.md" if take.name.startswith("elsewhere") else "docs/cart.md"
            self._docs = {**self._docs, page: f"# Notes\n\nRevision {len(self.commits)}.\n"}
        commit = self._commit(take, self.wiring, title or self.rng.choice(CHORES), self._docs)
        if reverts:
            body = f"This reverts commit {reverts.sha}."
            commit = replace(commit, body=body, reverts=reverts.sha)
        if closes_issue:
            commit = replace(commit, closes_issue=True)
        if built and self.wiring.queue:
            build = self._build(commit, take, "merge_group", self.now, interruption)
            commit = replace(commit, time=build.finished + timedelta(seconds=5))
            self.builds[-1] = replace(build, commit=commit)
        elif built:
            self._build(commit, take, "push", self.now + timedelta(seconds=5), interruption)
        self.commits.append(commit)
        self.take = take
        self.wait(0.25)
        return commit

    def change(self, name: str | None, title: str, wiring: Wiring | None = None) -> Commit:
        commit = self.land(name, title, wiring=wiring)
        self.settle()
        return commit

    def go_on(self, runs: int, name: str | None = None) -> None:
        """Unrelated commits, until there have been so many more runs where the test fails."""
        for _ in range(runs):
            if self.wiring.fails_at_night and self.rng.random() < 0.3:
                self.settle()
                continue
            self.land(name)
            self.settle()

    def run_by_hand(self) -> None:
        self.wait(0.3)
        self._build(self.commits[-1], self.take, "workflow_dispatch", self.now)
        self.wait(0.25)

    def turn_away(self, name: str, title: str) -> None:
        """A merge queue's run whose commit never reaches main."""
        self.pause()
        take = self.suite.takes[name]
        self._build(
            self._commit(take, self.wiring, title, self._docs), take, "merge_group", self.now
        )
        self.wait(0.25)

    def _commit(self, take: Take, wiring: Wiring, title: str, docs: dict[str, str]) -> Commit:
        made = [pair for pair in take.renames if pair not in self.take.renames]
        undone = [(new, old) for old, new in self.take.renames if (old, new) not in take.renames]
        return Commit(
            sha=f"{self.rng.getrandbits(160):040x}",
            parent=self.commits[-1].sha if self.commits else None,
            time=self.now,
            title=title,
            files={**take.files, **workflow_files(self.suite, take, wiring), **docs},
            renames=(*made, *undone),
        )

    def _build(
        self,
        commit: Commit,
        take: Take,
        trigger: Trigger,
        started: datetime,
        interruption: Interruption | None = None,
    ) -> Build:
        at_night = trigger == "schedule"
        jobs, facts = run_jobs(self.suite, take, self.wiring, at_night, self.about, interruption)
        name, path = NIGHTLY if at_night and self.wiring.arrangement == "nightly" else USUAL
        finished = started + timedelta(seconds=max(job.seconds for job in jobs))
        self.builds.append(Build(commit, name, path, trigger, started, finished, jobs, facts))
        return self.builds[-1]
