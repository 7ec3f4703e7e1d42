"""Tables of `decide` in which commands and bisects go through their real readers and stores.

GitHub and the CI service are stubs over the table's own threads and builds.
"""

from dataclasses import replace
from datetime import timedelta
from itertools import count
from types import SimpleNamespace

from bot.ci.buildkite.starting import to_start
from bot.ci.provider import BuildJobs, Probed, SafeJobs, WouldRelease
from bot.errors import RetryLater, ServiceError
from bot.features.bisect import gather as bisect
from bot.features.bisect.snapshot import BisectState, Booking, Refund
from bot.features.commands import store
from bot.features.commands.decide import CommandRecord
from bot.features.commands.gather import read_commands
from bot.features.issues.decide import decide
from bot.features.issues.gather import with_started
from bot.features.issues.store.saving import save
from bot.github import Role
from bot.model import JobState, RepoRef
from bot.sandbox import Result
from bot.writes.plan import CommandReply, Ingest, Start, StartJob, Wake
from tests.features import table
from tests.features.commands import backups
from tests.shop import TRIGGER, report

HELD, RUNNING = Result("skipped"), Result("running")
_ids = count(1)


def run(coroutine):
    """The database is inline and the services are stubs, so nothing has to wait."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        return done.value
    raise AssertionError("it waits for something")


class GitHub:
    def __init__(self, issues):
        self._issues = issues
        self.roles, self.pulls = {"maintainer": Role.MAINTAIN}, {}

    def add_pull(self, state="closed", merged=True):
        number = 101 + len(self.pulls)
        self.pulls[number] = SimpleNamespace(is_pull=True, state=state, merged=merged)
        return number

    async def role(self, login):
        return self.roles.get(login, Role.NONE)

    async def pull(self, number):
        return self.pulls.get(number)

    async def issue(self, number):
        found = (each.thread.issue for each in self._issues if each.number == number)
        return next(found, self.pulls.get(number))

    async def events(self, number):
        return self._issues[number - 1].thread.events

    async def reactions(self, comment_id):
        return [r for each in self._issues for r in each.given.get(comment_id, ())]


class Ci:
    name, can_probe = "buildkite", True

    def __init__(self, repo):
        self._repo = repo
        self.started = []  # runs of `Main`
        self.on_start = lambda run: RUNNING
        self.releases = lambda run: ()  # the other jobs that would start with it
        self.error, self.retries_passed = None, True

    async def find_probe(self, probe):
        whole = await self.get_build(probe.build)
        return whole and Probed(whole, bool(to_start(probe, whole.jobs)))

    async def get_build(self, ref):
        runs = [run for run in self._repo.main.runs if run.build.ref == ref]
        return BuildJobs(runs[0].build, tuple(run.job for run in runs)) if runs else None

    def start_probe(self, probe, whole, safe):
        jobs = to_start(probe, whole.jobs)
        if not self.retries_passed and jobs[0].state is JobState.PASSED:
            return None
        for job in jobs:
            self.start(whole.build, job, safe)
        return whole.build.url

    def start(self, build, job, safe):
        (run,) = (each for each in self._repo.main.runs if each.job.id == job.id)
        safe.require(self.releases(run), private=not build.disclosable)
        if self.error:
            raise self.error
        self.started.append(run)
        if job.state is JobState.NOT_RUN:
            self.finish(run, self.on_start(run))
        else:
            self._run(run, self.on_start(run), job.attempt + 1)
        return job.url

    def finish(self, run, result):
        self._run(run, result, run.job.attempt)
        new = self._repo.main.runs.pop()
        run.job, run.report = replace(new.job, id=run.job.id, url=run.job.url), new.report

    def _run(self, run, result, attempt):
        repo = self._repo
        repo.main.run_job(run.commit, run.build, run.job.key, result, repo.now, attempt=attempt)


async def _once(text, context, parse, *args):
    return parse(*args)


class Repo(table.Repo):
    def __init__(self, db):
        super().__init__()
        self.db, self.id, self.installed_at = db, next(_ids), self.now
        self.github, self.ci = GitHub(self.issues), Ci(self)
        self.booked = {}  # builds whose jobs a bisect has started, with the attempts before that

    @property
    def context(self):
        return SimpleNamespace(
            ref=RepoRef(1, self.id, table.REPOSITORY.full_name),
            repository=table.REPOSITORY,
            rules=self.rules,
            installed_at=self.installed_at,
            now=lambda: self.now,
            db=self.db,
            api=self.github,
            providers={self.ci.name: self.ci},
            services=SimpleNamespace(pool=SimpleNamespace(once=_once), serverless=False),
        )

    def report(self, body=None):
        self.issues.append(Issue(self, "CI is red", body or report(), TRIGGER, ()))
        self.look()
        return self.issues[-1]

    def leads(self, snapshot):
        return snapshot.leads

    def backup(self, *, empty=False):
        """Returns what restores it. `empty` stands for a new database."""
        rows = {} if empty else run(self.db.read(backups.dump))
        kept = {} if empty else {each: (each._stored, each._written) for each in self.issues}

        def restore():
            self.now += timedelta(hours=1)
            run(self.db.run(backups.load, rows))
            for each in self.issues:
                each._stored, each._written = kept.get(each, (None, None))
                each.log.clear()
            self.look()

        return restore


class Issue(table.Issue):
    def __init__(self, *args):
        super().__init__(*args)
        self.given = {}  # reactions as GitHub lists them, by comment

    @property
    def overrides(self):
        return backups.overrides_in(self.comment)

    def post(self, body, by="maintainer"):
        """No time passes, and the bot does not hear of it."""
        return self._post(body, by, self.repo.now).id

    def say(self, body, by="maintainer"):
        self.repo.tick()
        self.last = self.post(body, by)
        self.repo.look()
        return self.reactions_to(self.last)

    def reactions_to(self, comment_id):
        return sorted(r.content for r in self.given.get(comment_id, ()) if r.author == table.BOT)

    def react(self, comment_id, content, by):
        given = SimpleNamespace(author=by, content=content, created_at=self.repo.now)
        self.given.setdefault(comment_id, []).append(given)

    def rewrite(self, comment_id, body):
        change = {"body": body, "updated_at": self.repo.tick()}
        comments = self.thread.comments
        new = (c.model_copy(update=change) if c.id == comment_id else c for c in comments)
        self.thread = replace(self.thread, comments=tuple(new))

    def delete(self, comment_id):
        left = tuple(each for each in self.thread.comments if each.id != comment_id)
        self.thread = replace(self.thread, comments=left)

    def look(self):
        repo, snapshot, started, before = self.repo, self.snapshot(), {}, self.thread
        while True:
            snapshot = run(with_started(repo.context, snapshot, started))
            self.plan = plan = decide(snapshot)
            for write in plan.writes:
                self.log.append(write)
                self._apply(write)
            started = {w.id: self._start(w) for w in plan.writes if isinstance(w, Start)}
            if not started:
                break
        if self.thread != before:
            run(repo.db.run(store.mark_read, repo.id, self.thread))
        self.wake_at = plan.wake_at
        woken = {n for write in plan.writes if isinstance(write, Wake) for n in write.numbers}
        return woken | {self.number for write in plan.writes if isinstance(write, Ingest)}

    def snapshot(self):
        context = self.repo.context
        batch = run(read_commands(context, self.thread))
        self._overrides = batch.overrides
        snapshot = super().snapshot()
        history, booked = snapshot.facts.history, self.repo.booked
        runs = tuple(
            replace(each, bisecting=each.job.id not in booked.get(each.build.ref, [each.job.id]))
            for each in history.runs
        )
        facts = replace(snapshot.facts, commands=batch, history=replace(history, runs=runs))
        known = run(bisect.load(context, self.number, batch.bisect))
        snapshot = replace(snapshot, facts=facts, bisect=known)
        return replace(snapshot, leads=self.repo.leads(snapshot))

    def _start(self, write):
        try:
            safe = SafeJobs(self.repo.rules.release_guard)
            if isinstance(write, StartJob):
                return self.repo.ci.start(write.build, write.job, safe)
            return self.repo.ci.start_probe(write.probe, write.whole, safe)
        except (WouldRelease, ServiceError, RetryLater) as error:
            return error

    def _apply(self, write):
        if isinstance(write, CommandReply):
            for content in write.reactions:
                self.react(write.comment_id, content, table.BOT)
        super()._apply(write)

    def _save(self, record):
        if not isinstance(record, CommandRecord | BisectState | Booking | Refund):
            return super()._save(record)
        assert run(self.repo.db.run(save, self.repo.id, self.number, record))
        if isinstance(record, Booking) and record.whole:
            self.repo.booked.setdefault(record.whole.build.ref, record.probe.earlier)
        return None
