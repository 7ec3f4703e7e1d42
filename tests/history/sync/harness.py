"""One repository and its CI in the sandbox, with tasks run by hand."""

from contextlib import suppress
from datetime import timedelta

import pytest

from bot.context.repo import open_repo
from bot.errors import TROUBLE
from bot.features.issues.verdict.case import Case
from bot.features.issues.verdict.judge import judge
from bot.history.sync.ingest import ingest_build, poll_builds, wake_issues
from bot.history.sync.links import follow_links
from bot.history.sync.loading import load_history
from bot.model import BuildRef, RepoRef, Targets, TestId
from bot.parsing.issue import parse_issue
from bot.sandbox import failed, passed

FILE = "tests/test_cart.py"
TOTAL, TAX = f"{FILE}::test_total", f"{FILE}::test_tax"
SOURCE = "def test_total():\n    pass\n\n\ndef test_tax():\n    pass\n"
ERROR = "ValueError: the total is negative"

only_actions = pytest.mark.parametrize("ci", ["actions"], indirect=True)
only_buildkite = pytest.mark.parametrize("ci", ["buildkite"], indirect=True)


def pytest_id(node):
    file, _, name = node.partition("::")
    return TestId(node, file, name or None, runner="pytest")


def pytest_log(passing=(), failing=(), *, dots=False):
    lines = ["=" * 20 + " test session starts " + "=" * 20]
    lines += [f"collected {len(passing) + len(failing)} items", ""]
    if dots:
        lines += [f"{FILE} {'.' * len(passing)}{'F' * len(failing)}    [100%]"]
    else:
        lines += [f"{test} PASSED    [ 50%]" for test in passing]
        lines += [f"{test} FAILED    [100%]" for test in failing]
    if failing:
        lines += ["", "=" * 20 + " FAILURES " + "=" * 20]
        for test in failing:
            lines += ["_" * 20 + f" {test.partition('::')[2]} " + "_" * 20, ""]
            lines += [f"E       {ERROR}", "", "shop/cart.py:12: ValueError"]
        lines += ["=" * 20 + " short test summary info " + "=" * 20]
        lines += [f"FAILED {test} - {ERROR}" for test in failing]
    counts = {"failed": len(failing), "passed": len(passing)}
    summary = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
    return "\n".join([*lines, f"{'=' * 20} {summary} in 0.12s {'=' * 20}", ""])


def junit(passing=(), failing=()):
    def case(test, body=""):
        file, _, name = test.partition("::")
        module = file.removesuffix(".py").replace("/", ".")
        return f'<testcase classname="{module}" name="{name}" time="0.1">{body}</testcase>'

    failure = f'<failure message="{ERROR}">E   {ERROR}</failure>'
    cases = "".join([*map(case, passing), *(case(test, failure) for test in failing)])
    suite = f'<testsuite name="pytest">{cases}</testsuite>'
    return f'<?xml version="1.0"?><testsuites>{suite}</testsuites>'


GREEN, RED = passed(pytest_log([TOTAL, TAX])), failed(pytest_log([TAX], [TOTAL]))
GREEN_DOTS = passed(pytest_log([TOTAL, TAX], dots=True))
RED_DOTS = failed(pytest_log([TAX], [TOTAL], dots=True))
OTHER = passed(pytest_log(["tests/test_user.py::test_login"]))


class Ci:
    """The same words for both providers."""

    def __init__(self, sandbox, repo, provider, **options):
        self.sandbox, self.repo, self.provider = sandbox, repo, provider
        self.pipeline = None
        if provider == "buildkite":
            self.pipeline = sandbox.buildkite.pipeline(repo, **options)

    def build(self, jobs, **options):
        """A list of results is a job's shards."""
        if self.pipeline:
            return self.pipeline.build(jobs, **options)
        flat = {}
        for name, result in jobs.items():
            if isinstance(result, list):
                flat |= {f"{name} (shard {n}/{len(result)})": r for n, r in enumerate(result, 1)}
            else:
                flat[name] = result
        return self.repo.run(flat, **options)

    def land(self, jobs, files=None, **change):
        """A new commit on main, and its build."""
        self.repo.commit(files=files, **change)
        return self.build(jobs)

    def retry(self, build, name, result):
        if self.pipeline:
            build.job(name).retry(result)
        else:
            build.rerun({name: result})

    def ref(self, build):
        if self.pipeline:
            return BuildRef("buildkite", f"acme/{self.pipeline.slug}", build.number)
        return BuildRef("actions", build.workflow.path, build.id)

    def calls(self):
        return self.sandbox.calls(self.repo)

    def logs_read(self):
        """The id of the job of each log that was asked for."""
        paths = [call.path for call in self.calls() if call.service != "storage"]
        return [path.split("/")[-2] for path in paths if path.endswith(("/log", "/logs"))]


class Tasks:
    """A queue that only takes notes."""

    def __init__(self):
        self.taken = []

    async def put(self, task, *, delivery=None, delay=0):
        self.taken.append((task, delay))


class Follower:
    """Calls what tasks call, each time in a fresh scope."""

    def __init__(self, services, ci):
        self.services, self.ci = services, ci
        self.pipelines = (f"acme/{ci.pipeline.slug}",) if ci.pipeline else ()

    async def scope(self):
        repo = self.ci.repo
        ref = RepoRef(repo.installation.id, repo.id, repo.full_name)
        scope = await open_repo(self.services, ref)
        scope.providers["buildkite"].follow(self.pipelines)
        return scope

    async def ingest(self, build):
        await ingest_build(scope := await self.scope(), self.ci.ref(build))
        await wake_issues(scope)

    async def hear_of(self, build):
        """While a service is in trouble, the task may fail."""
        with suppress(*TROUBLE):
            await self.ingest(build)

    async def poll(self):
        await poll_builds(scope := await self.scope())
        await wake_issues(scope)

    async def follow(self, text, **options):
        scope = await self.scope()
        links = parse_issue("CI fails", text, scope.rules, scope.project).links
        return await follow_links(scope, links, **options)

    async def load(self, *tests, jobs=(), seen_in=(), link="", number=1, **options):
        tracked = tuple(pytest_id(t) if isinstance(t, str) else t for t in tests)
        linked = await self.follow(link) if link else ()
        targets = Targets(tracked, tuple(jobs), tuple(seen_in))
        return await load_history(await self.scope(), number, targets, linked, **options)

    async def verdict(self, confirm=True, **options):
        """On `TOTAL`, as before a close. It was reported as main's first build began."""
        history = await self.load(TOTAL, confirm=confirm, **options)
        reported_at = min(
            (run.build.created_at for run in history.runs), default=self.services.now()
        )
        case = Case(Targets((pytest_id(TOTAL),)), history, reported_at - timedelta(seconds=1))
        return judge(case, self.services.rules.close, self.services.now())

    def queued(self, kind):
        """And forgets every task so far."""
        taken, self.services.queue.taken = self.services.queue.taken, []
        return [(task, delay) for task, delay in taken if task.kind == kind]

    def woken(self):
        return sorted({task.args["number"] for task, _ in self.queued("reconcile")})


def outcomes(history, job="unit"):
    """Each run of a job in main's order: its results, or else its log's state."""
    runs = [run for run in history.runs if run.job.key.name == job]
    runs.sort(key=lambda run: (run.position, run.job.attempt, run.job.shard))
    return [" ".join(result.outcome for result in run.results) or f"({run.log})" for run in runs]


def failing_tests(linked):
    return [test.id for log in linked if log.report for test in log.report.tests]
