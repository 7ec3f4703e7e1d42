"""A large project's day: its commits, pull requests, builds and reports."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from bot.features.issues.edits import ROUTINE_INTERVAL
from bot.queue import tasks
from bot.sandbox import Excluded, Result, failed, passed

COMMITS, JOBS, TESTS_PER_JOB = 50, 200, 40
FIXED = 6  # in the day; as many other tests break first, so that no fewer issues stay open
PULLS = 300  # whose runs fail; one in three has a failure of its own
OWN_TEST = TESTS_PER_JOB - 2  # which never fails on main
RULES = {".github/ci-sheriff.yml": "filing: {enabled: true}\npull_requests: {notes: true}\n"}
REPORTS = timedelta(minutes=2)  # apart
DAY, BUILD_TIME, SWEEPS = timedelta(days=1), timedelta(hours=1), timedelta(minutes=10)
RUNNING = Result("running")


@dataclass
class Day:
    start: datetime
    calls: list
    idle_writes: int
    wrong: list[str]


class Actions:
    left_out = Result("skipped")

    def __init__(self, sandbox, repo):
        self.start = repo.run


class Buildkite:
    left_out = Excluded()

    def __init__(self, sandbox, repo):
        pipeline = sandbox.buildkite.pipeline(repo)
        suite = pipeline.suite()
        for job in range(JOBS):
            for number in range(TESTS_PER_JOB):
                suite.test(_test(job, number))
        self.start = pipeline.build


class Project:
    """Each issue is about another test and error, and is woken by every run of its job."""

    def __init__(self, world, provider, share, issues, red_jobs):
        self.world, self.share, self.dice = world, share, random.Random(1)
        source = "".join(f"def test_{n}():\n    pass\n" for n in range(TESTS_PER_JOB))
        files = {_file(job): source for job in range(JOBS)} | {"shop/__init__.py": ""}
        self.repo = world.sandbox.repo(files=files)
        self.ci = provider(world.sandbox, self.repo)
        self.broken, self.issues = set(), {}  # by job and test
        self.fresh = []
        self.pulls = {}  # each with its own failure, if it has one
        self.backlog = [(n % red_jobs, n // red_jobs) for n in range(issues)]

    async def prepare(self):
        """The day before: the tests broke, and were reported one by one."""
        world, start = self.world, self.world.time
        world.at(start, partial(self._land, range(JOBS)))
        world.at(start + BUILD_TIME, partial(self._break, self.backlog))
        self._sweep()
        await world.run_until(start + 3 * BUILD_TIME + len(self.backlog) * REPORTS)
        self.repo.commit("Turn filing and notes on", RULES)
        await world.run_until(world.time + SWEEPS)

    async def live_a_day(self):
        world, start, first_call = self.world, self.world.time, len(self.world.calls)
        # Commits come at random, so builds overlap.
        times = sorted(start + self.dice.random() * (DAY - 2 * BUILD_TIME) for _ in range(COMMITS))
        self.fresh = fresh = [(JOBS - 1 - n, TESTS_PER_JOB - 1) for n in range(FIXED)]
        changes = {4 + 6 * n: partial(self._break_unreported, test) for n, test in enumerate(fresh)}
        changes |= {7 + 6 * n: partial(self._fix, self.backlog[n]) for n in range(FIXED)}
        for place, moment in enumerate(times):
            world.at(moment, changes.get(place, self._land))
        for number in range(PULLS):
            moment = start + self.dice.random() * (DAY - 2 * BUILD_TIME)
            world.at(moment, partial(self._open_pull, number))
        for hours in (11, 22):
            world.at(start + timedelta(hours=hours), self._full_run)
        await world.run_until(start + DAY)
        calls = world.calls[first_call:]
        return Day(start, calls, await self._writes_for_an_idle_build(), self._wrong())

    async def _writes_for_an_idle_build(self):
        """Every job runs but those of the open issues, which so get no new result.

        It is news only to those whose comment does not yet say that their job is left out.
        """
        world = self.world
        await world.run_until(world.time + 2 * ROUTINE_INTERVAL)  # edits that were put off
        first_call, told = len(world.calls), self._told_of_a_block()
        self._build(set(range(JOBS)) - {job for job, _ in self.broken}, self.repo.commit())
        await world.run_until(world.time + 2 * BUILD_TIME)
        writes = sum(call.is_write for _, call in world.calls[first_call:])
        return writes - len(self._told_of_a_block() - told)

    def _told_of_a_block(self):
        comments = (c for issue in self.repo.issues.values() for c in issue.bot_comments)
        return {comment.id for comment in comments if "**Blocked on main:**" in comment.body}

    def _wrong(self):
        """Few calls are worth nothing unless the bot has done its work."""
        wrong = [
            f"#{issue.number} is {issue.state}"
            for test, issue in self.issues.items()
            if (issue.state == "open") != (test in self.broken)
            or not any(_error(*test) in comment.body for comment in issue.bot_comments)
        ]
        own = [i for i in self.repo.issues.values() if i.author.login.endswith("[bot]")]
        for test in self.fresh:
            if (count := sum(f"{_test(*test)}`" in issue.body for issue in own)) != 1:
                wrong.append(f"{_test(*test)} is in {count} filed issues")
        return wrong + [
            f"PR {p.number}" for p, test in self.pulls.items() if not _is_noted(p, test)
        ]

    def _sweep(self):
        self.world.at(self.world.time + SWEEPS, self._sweep)
        self.world.at(self.world.time, partial(self.world.put, tasks.sweep()))

    def _break(self, tests):
        self.broken.update(tests)
        build = self._land_with(job for job, _ in tests)
        for place, test in enumerate(tests):
            moment = self.world.time + BUILD_TIME + place * REPORTS
            self.world.at(moment, partial(self._report, test, build.job(_name(test[0])).url))

    def _break_unreported(self, test):
        self.broken.add(test)
        self._land([test[0]])

    def _open_pull(self, number):
        """Each runs at least one job that has been red on main all day."""
        known = self.dice.choice(self.backlog[FIXED:])[0]
        own = (self.dice.randrange(JOBS), OWN_TEST) if number % 3 == 0 else None
        files = {f"shop/change_{number}.py": ""}
        pull = self.repo.open_pull(
            f"Change {number}", files, fork=number % 2 == 0, by="contributor"
        )
        self.pulls[pull] = own
        running = {known, *self._some_jobs(), *(own[:1] if own else ())}
        self._build(running, None, also_broken=own, pull=pull)

    def _some_jobs(self):
        return {job for job in range(JOBS) if self.dice.random() < self.share}

    def _fix(self, test):
        self.broken.remove(test)
        self._land([test[0]])

    def _report(self, test, url):
        body = f"`{_test(*test)}` fails: {url}"
        self.issues[test] = self.repo.open_issue("CI is red", body, labels=["ci-failure"])

    def _land(self, touched=()):
        self._land_with(touched)

    def _land_with(self, touched):
        return self._build(
            {*touched, *self._some_jobs()}, self.repo.merge("Change", None).merge_commit
        )

    def _full_run(self):
        kind = "source" if isinstance(self.ci, Buildkite) else "event"
        self._build(range(JOBS), self.repo.head, **{kind: "schedule"})

    def _build(self, running, commit, also_broken=None, **options):
        steps = {_name(job): RUNNING if job in running else self.ci.left_out for job in range(JOBS)}
        build = self.ci.start(steps, commit=commit, **options)
        broken = {*self.broken, also_broken}
        for job in sorted(running):
            end = self.world.time + BUILD_TIME * self.dice.uniform(0.1, 0.99)
            result = _result(job, [n for n in range(TESTS_PER_JOB) if (job, n) in broken])
            self.world.at(end, partial(build.job(_name(job)).finish, result))
        return build


def _is_noted(pull, own):
    """It has one note, which excuses main's failure and not its own."""
    if len(pull.bot_comments) != 1:
        return False
    _, heading, excused = pull.bot_comments[0].body.partition("### Failing on main")
    return bool(heading) and not (own and f"{_test(*own)}`" in excused)


def _word(job):
    return "".join(chr(ord("a") + int(digit)) for digit in f"{job:03}")


def _name(job):
    return f"Area {_word(job)}"


def _file(job):
    return f"tests/test_{_word(job)}.py"


def _test(job, number):
    return f"{_file(job)}::test_{number}"


def _error(job, number):
    return f"{_word(job).title()}{_word(number).title()}Error: the ledger does not balance"


def _result(job, broken):
    lines = ["===== test session starts =====", f"collected {TESTS_PER_JOB} items", ""]
    lines += [
        f"{_test(job, n)} {'FAILED' if n in broken else 'PASSED'}" for n in range(TESTS_PER_JOB)
    ]
    if not broken:
        return passed("\n".join([*lines, f"===== {TESTS_PER_JOB} passed in 9.12s ====="]))
    lines.append("===== FAILURES =====")
    for n in broken:
        site = f"shop/{_word(job)}_{_word(n)}.py:12: {_error(job, n).partition(':')[0]}"
        lines += [f"_____ test_{n} _____", f"E       {_error(job, n)}", "", site]
    lines.append("===== short test summary info =====")
    lines += [f"FAILED {_test(job, n)} - {_error(job, n)}" for n in broken]
    lines.append(f"===== {len(broken)} failed, {TESTS_PER_JOB - len(broken)} passed in 9.12s =====")
    return failed("\n".join(lines))
