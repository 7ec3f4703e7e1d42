"""A main branch on Buildkite whose costly job runs only when someone unblocks it."""

from bot.sandbox import Result, gated, passed
from tests.shop import green, red
from tests.stories.story import Buildkite, Story

JOB = "tests"
SUSPICIOUS = "def total(items):\n    raise ValueError('the price list has no currency')\n"


class Gated(Story):
    """Commits go by their place in the window, from 1."""

    def __init__(self, sandbox, repo, settle):
        super().__init__(sandbox, repo, settle, Buildkite)
        self.pipeline = self.ci.pipeline
        self.pipeline.on_run = self._on_run
        self.steps = gated(JOB)
        self.pulls, self.passing, self.failing = {}, green(), red()
        self.automatic = True  # False: jobs run until `finish`
        self.jobs = []  # that were unblocked

    async def break_at(self, culprit, *, of, decoy=None, body=None):
        """Only the window's ends have run, the last at night. The decoy looks guilty."""
        self._culprit = culprit
        await self.land(self.passing)
        self.pipeline.sends_webhooks = False  # one catch-up is much quicker than an event each
        for place in range(1, of + 1):
            title, files = f"Change {place}", {f"shop/part_{place}.py": f"size = {place}\n"}
            if place == decoy:
                title, files = "Demand a currency in the price list", {"shop/cart.py": SUSPICIOUS}
            self.pulls[place] = self.repo.merge(title, files)
            self.pipeline.build({"lint": passed(), **self.steps})
        self.pipeline.sends_webhooks = True
        await self.build(self.failing, kind="schedule")
        return await self.report(body)

    @property
    def started(self):
        return [self._place(job) for job in self.jobs]

    def result_on(self, place):
        return self.failing if place >= self._culprit else self.passing

    async def finish(self):
        job = self.jobs[-1]
        job.finish(self.result_on(self._place(job)))
        await self.settle()

    def _place(self, job):
        return next((n for n, pull in self.pulls.items() if pull.merge_commit is job.commit), 0)

    def _on_run(self, job):
        self.jobs.append(job)
        return self.result_on(self._place(job)) if self.automatic else Result("running")
