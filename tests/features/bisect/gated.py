"""A main branch whose costly job runs only when someone unblocks it."""

from bot.features.issues.assess import assess
from bot.features.issues.snapshot import Leads
from bot.features.suspects.blame import Confidence, Suspect, WindowCommit
from bot.features.suspects.decide import opinions, with_ranking, with_window
from bot.features.suspects.window import span_of_results
from bot.model import Trigger
from bot.sandbox import passed
from bot.sandbox.markdown import render
from tests.features.commands.ledger import HELD, RUNNING, Repo
from tests.shop import green, red

JOB = "tests"


class Gated(Repo):
    """Commits go by their place in the window, from 1."""

    def __init__(self, db):
        super().__init__(db)
        self.ci.on_start = lambda run: self._result(run) if self.automatic else RUNNING
        self.passing, self.failing, self.public = green(), red(), True
        self.pulls = {}
        self.odd = {}  # results that say nothing of the break
        self.unlucky = set()  # commits whose next run fails by chance
        self.automatic = True  # False: jobs run until `finish`

    def break_at(self, culprit, *, of, decoy=None, unbuilt=(), body=None, ever_passed=True):
        """Only the window's ends have run, the last at night. The decoy looks guilty."""
        self._culprit, self._decoy = culprit, decoy
        self.land(self.passing if ever_passed else HELD, public=self.public)
        self._base = self.main.commits[-1].position
        for place in range(1, of + 1):
            self.pulls[place], commit = self.github.add_pull(), self.commit()
            if place not in unbuilt:
                self.build({"lint": passed(), JOB: HELD}, commit, public=self.public)
        self.build(self.failing, trigger=Trigger.SCHEDULE, public=self.public)
        return self.report(body)

    @property
    def started(self):
        return [self.place(run.commit) for run in self.ci.started]

    @property
    def mentions(self):
        bodies = (each.body for issue in self.issues for each in issue.thread.comments)
        return [login for body in bodies for login in render(body).mentions]

    def place(self, commit):
        return commit.position - self._base

    def finish(self):
        self.ci.finish(self.ci.started[-1], self._result(self.ci.started[-1]))
        self.look()

    def leads(self, snapshot):
        """The window is the one that the results give, and the ranking is made up."""
        facts, triage = snapshot.facts, assess(snapshot)
        report, case = triage.evidence.report, facts.case
        blame = opinions(report, triage.overrides, ())
        results = triage.verdict.results
        span = span_of_results(report, facts.history, results, case.signatures, case.reported_at)
        if not (span and triage.is_open):
            return Leads(blame)
        cleared = {said.value for said in triage.overrides.not_suspects}
        commits, start = self.main.commits, max(span.start, 1)
        listed = tuple(map(self._listed, commits[start : span.end]))
        decoy = self.pulls.get(self._decoy)
        ranked = [
            Suspect(each.sha, each.pull, each.title, Confidence.LIKELY, share=0.8)
            if decoy and each.pull == decoy
            else Suspect(each.sha, each.pull, each.title)
            for each in sorted(listed, key=lambda each: each.pull != decoy)
            if each.pull not in cleared
        ]
        blame = with_window(blame, span, commits[start - 1].sha, listed, cleared)
        blame = with_ranking(blame, span, report, ranked)
        return Leads(blame)

    def _listed(self, commit):
        place = self.place(commit)
        return WindowCommit(commit.sha, self.pulls.get(place), f"Change {place}", "author")

    def _result(self, run):
        place = self.place(run.commit)
        if place in self.unlucky:
            self.unlucky.remove(place)
            return self.failing
        return self.odd.get(place) or (self.failing if place >= self._culprit else self.passing)
