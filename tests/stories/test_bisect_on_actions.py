"""Bisecting through the example workflow, which the bot dispatches on main."""

from dataclasses import replace
from pathlib import Path

import pytest

from bot.rules import REPOSITORY_FILE
from bot.sandbox import Result, checkout, failed, passed
from tests.features.jobs import Step, dots, go, gradle, job
from tests.shop import TEST, green, red
from tests.stories.steering import replies, say
from tests.stories.story import Story, comment_of, said

WORKFLOW = ".github/workflows/bisect.yml"
EXAMPLE = (Path(__file__).parents[2] / "examples/pytest-actions/bisect.yml").read_text()


class Probed(Story):
    """Only the window's ends have run. Commits go by their place in it, from 1."""

    def __init__(self, sandbox, repo, settle):
        super().__init__(sandbox, repo, settle)
        repo.on_dispatch = self._on_dispatch
        self.probes, self.pulls, self.automatic = [], {}, True
        self.passing, self.failing = green(), red()
        self.odd = {}  # results of probes, by place
        self.checks_out = lambda run: run.inputs["sha"]

    async def break_at(self, culprit, *, of, rules="", workflow=EXAMPLE, body=None, link=False):
        self._culprit = culprit
        files = {REPOSITORY_FILE: f"bisect: {{workflow: bisect.yml, {rules}}}"}
        self.repo.commit("Allow bisecting", files | ({WORKFLOW: workflow} if workflow else {}))
        await self.build(self.passing)
        self._shas = [self.repo.head.sha]
        for place in range(1, of + 1):
            self.pulls[place] = self.repo.merge(f"Change {place}", {f"shop/p{place}.py": "a = 1\n"})
            self._shas.append(self.repo.head.sha)
        self.sandbox.advance(minutes=5)
        failure = await self.build(self.failing)
        return await self.report(failure.job("tests").url if link else body)

    @property
    def started(self):
        return [self._shas.index(run.inputs["sha"]) for run in self.probes]

    async def finish(self):
        run = self.probes[-1]
        run.job("probe").finish(self._result(run))
        await self.settle()

    def _result(self, run):
        place = self.started[-1]
        result = self.odd.get(place) or (self.failing if place >= self._culprit else self.passing)
        log = checkout(self.repo.head.sha) + checkout(self.checks_out(run)) + result.log
        return replace(result, log=log)

    def _on_dispatch(self, run):
        self.probes.append(run)
        return {"probe": self._result(run) if self.automatic else Result("running")}


@pytest.fixture
def main(sandbox, repo, settle):
    return Probed(sandbox, repo, settle)


async def test_it_proves_the_culprit_with_dispatches_alone(main, sandbox):
    issue = await main.break_at(4, of=6)
    await say(main, issue, "/sheriff bisect")
    culprit = main.pulls[4]
    assert f"PR {culprit.number} Change 4: confirmed." in said(issue)
    assert f"git revert {culprit.merge_commit.sha[:12]}" in said(issue)
    assert {3, 4} <= set(main.started)
    assert {(r.branch, r.inputs["job"], r.inputs["test"]) for r in main.probes} == {
        ("main", "tests", TEST)
    }
    assert len({run.inputs["probe"] for run in main.probes}) == len(main.probes)
    others = [w.route for w in sandbox.writes(main.repo) if "/issues/" not in w.route]
    assert {route.rpartition("/")[2] for route in others} <= {"dispatches", "labels"}


async def test_its_runs_never_enter_mains_history(main, bot):
    issue = await main.break_at(6, of=6)
    before = said(issue).partition("No suspect")[0]
    await say(main, issue, "/sheriff bisect")
    by_hand = {"probe": passed(checkout(main.repo.head.sha) + green().log)}
    main.repo.run(by_hand, workflow="Bisect", event="workflow_dispatch")
    await say(main, issue, "/sheriff retriage")
    assert (issue.state, said(issue).partition("Culprit")[0]) == ("open", before)
    assert "probe" not in said(issue)


async def test_a_whole_job_is_bisected_though_the_probe_has_other_steps(main):
    main.passing, main.failing = passed("Built.\n"), failed("FATAL: the price list is stale\n")
    issue = await main.break_at(2, of=3, body="### Failing job\n\ntests")
    await say(main, issue, "/sheriff bisect")
    assert ("Change 2: confirmed" in said(issue), main.probes[0].inputs["test"]) == (True, "")


@pytest.mark.parametrize(
    ("culprit", "answer"),
    [(0, "the last good commit now fails too"), (9, "it does not fail again")],
)
async def test_it_may_find_no_culprit(main, culprit, answer):
    issue = await main.break_at(culprit, of=3)
    await say(main, issue, "/sheriff bisect")
    assert f"Bisected to no culprit: {answer}" in said(issue)
    assert "Change" not in said(issue)


async def test_a_probe_that_checks_out_another_commit_counts_for_nothing(main):
    issue = await main.break_at(2, of=4)
    main.checks_out = lambda run: main.repo.head.sha if main.started[-1] < 4 else "f" * 40
    await say(main, issue, "/sheriff bisect")
    assert "do not show actions/checkout checking out the commit" in said(issue)
    assert (len(main.probes), "confirmed" in said(issue)) == (2, False)
    main.checks_out = lambda run: run.inputs["sha"]
    await say(main, issue, "/sheriff bisect")
    assert "Change 2: confirmed" in said(issue)


async def test_a_probe_that_runs_no_test_clears_no_commit(main):
    issue = await main.break_at(9, of=2)
    main.passing = passed("Nothing to do.\n")
    await say(main, issue, "/sheriff bisect")
    assert "the other commits could not be tested. Left: 2 commits." in said(issue)


@pytest.mark.parametrize("fault", ["lost_reply", "lost_reply_502"])
async def test_a_lost_reply_starts_no_second_run(main, bot, sandbox, fault):
    issue = await main.break_at(2, of=3)
    main.automatic = False
    with sandbox.fail("POST */dispatches", fault, times=None):
        await say(main, issue, "/sheriff bisect")
        sandbox.advance(minutes=30)
        await bot.restart()
        await bot.hurry()
        assert len(main.probes) == 1
        main.automatic = True
        await main.finish()
    assert "Change 2: confirmed" in said(issue)
    assert len({run.inputs["probe"] for run in main.probes}) == len(main.probes)


async def test_a_dispatch_that_never_arrived_is_made_up_for(main, bot, sandbox):
    issue = await main.break_at(2, of=3)
    with sandbox.fail("POST */dispatches", 502):
        await say(main, issue, "/sheriff bisect")
    assert main.probes == []
    sandbox.advance(minutes=11)
    await bot.hurry()
    await main.settle()
    assert "Change 2: confirmed" in said(issue)


async def test_a_pull_request_cannot_pass_its_run_off_as_the_probe(main, bot, sandbox):
    issue = await main.break_at(2, of=3)
    main.automatic = False
    with sandbox.fail("POST */dispatches", "lost_reply"):
        await say(main, issue, "/sheriff bisect")
    (own,) = main.probes
    forged = {"probe": passed(checkout(own.inputs["sha"]) + green().log)}
    pull = main.repo.open_pull("Mine", {"a": "b"})
    main.repo.run(forged, workflow="Bisect", pull=pull).title = own.title
    await bot.hurry()
    assert (len(main.probes), own.url in comment_of(issue).rendered.links) == (1, True)


@pytest.mark.parametrize(
    ("workflow", "told"),
    [
        (None, "main has no workflow .github/workflows/bisect.yml"),
        (EXAMPLE.replace("      probe:\n", "      id:\n", 1), "Unexpected inputs"),
    ],
    ids=["missing", "other inputs"],
)
async def test_a_workflow_that_cannot_be_dispatched_is_named(main, workflow, told):
    issue = await main.break_at(2, of=3, workflow=workflow)
    await say(main, issue, "/sheriff bisect")
    (reply,) = replies(issue)
    assert (reply.startswith("Cannot bisect"), told in reply) == (True, True)


async def test_a_run_name_without_the_probe_stops_it(main, bot, sandbox):
    issue = await main.break_at(2, of=3, workflow=EXAMPLE.replace("${{ inputs.probe }}", ""))
    await say(main, issue, "/sheriff bisect")
    for _ in range(3):
        sandbox.advance(minutes=11)
        await bot.hurry()
    assert (len(main.probes), "must hold its input probe" in said(issue)) == (2, True)


async def test_closing_the_issue_ends_it_and_says_so(main):
    issue = await main.break_at(2, of=6)
    main.automatic = False
    await say(main, issue, "/sheriff bisect")
    issue.close()
    await main.settle()
    await main.finish()
    assert ("Bisect stopped: the issue was closed." in said(issue), len(main.probes)) == (True, 1)
    assert "Bisecting" not in said(issue)


async def test_it_proves_first_failed_here_by_itself(main):
    issue = await main.break_at(1, of=1, rules="auto: true")
    assert ("Change 1: first failed here." in said(issue), main.probes) == (True, [])
    await main.land(red())
    assert ("Change 1: confirmed." in said(issue), sorted(set(main.started))) == (True, [0, 1])


async def test_a_dry_run_dispatches_nothing(main, bot):
    issue = await main.break_at(2, of=4)
    await bot.restart(dry_run=True)
    await say(main, issue, "/sheriff bisect")
    assert main.probes == []


LINT = Step("ruff check .", "shop/cart.py:1:1: F401 `os` imported but unused\n", fails=True)
TERSE = job(dots("pytest", "..")), job(dots("pytest", "F."))
IDLE = {
    "skipped": (*TERSE, job(dots("pytest", "s."))),
    "deselected": (*TERSE, job(dots("pytest", ".", deselected=1))),
    "another package": (
        job(go("go test ./...")),
        job(go("go test ./...", fails=True)),
        job(go("go test ./...", package="example.com/shop/other")),
    ),
    "cached": (
        job(go("go test -v ./...")),
        job(go("go test -v ./...", fails=True)),
        job(go("go test -v ./...", cached=True)),
    ),
    "its step skipped": (
        job(Step("true"), Step(LINT.command)),
        job(Step("true"), LINT),
        job(Step("true"), Step(LINT.command, skipped=True)),
    ),
}


@pytest.mark.parametrize("kind", IDLE)
async def test_a_green_probe_that_did_not_run_it_clears_no_commit(main, kind):
    main.passing, main.failing, main.odd[1] = IDLE[kind]
    issue = await main.break_at(1, of=2, link=True)
    await say(main, issue, "/sheriff bisect")
    assert ("could not be tested" in said(issue), "confirmed" in said(issue)) == (True, False)


async def test_a_gradle_task_that_passes_in_silence_will_do(main):
    main.passing, main.failing = job(gradle()), job(gradle(fails=True))
    issue = await main.break_at(2, of=2, link=True)
    await say(main, issue, "/sheriff bisect")
    assert "Change 2: confirmed" in said(issue)


async def test_another_leg_of_the_probe_clears_no_commit(main):
    issue = await main.break_at(1, of=2)
    main.odd[1] = failed("ERROR: No matching distribution found for prices\n")

    def with_two_legs(run):
        other = passed(checkout(run.inputs["sha"]) + green().log)
        return main._on_dispatch(run) | {"probe on an older Python": other}

    main.repo.on_dispatch = with_two_legs
    await say(main, issue, "/sheriff bisect")
    assert ("could not be tested" in said(issue), "confirmed" in said(issue)) == (True, False)


async def test_a_flake_is_taken_back_when_main_keeps_failing(main):
    issue = await main.break_at(9, of=2)
    await say(main, issue, "/sheriff bisect")
    assert "counts as flaky" in said(issue)
    await main.land(red())
    assert ("as the failing job does" in said(issue), "flaky" in said(issue)) == (True, False)
    main._culprit = 2
    await say(main, issue, "/sheriff bisect")
    assert "Change 2: confirmed" in said(issue)


async def test_a_force_push_that_drops_the_failure_ends_it(main, bot):
    issue = await main.break_at(2, of=4)
    main.automatic = False
    await say(main, issue, "/sheriff bisect")
    main.repo.push(main.pulls[1].merge_commit)
    await main.settle()
    await main.finish()
    assert ("main no longer has the commit" in said(issue), len(main.probes)) == (True, 1)


DEPLOY = "name: Deploy\non: {workflow_run: {workflows: [Bisect]}}\njobs: {ship: {}}\n"
ALSO_CI = EXAMPLE.replace("\non:\n", "\non:\n  push:\n") + "  tests: {}\n  ship: {needs: tests}\n"


@pytest.mark.parametrize(("path", "text"), [("deploy.yml", DEPLOY), ("bisect.yml", ALSO_CI)])
async def test_no_probe_starts_that_would_set_off_a_deploy(main, path, text):
    issue = await main.break_at(2, of=4)
    main.repo.commit("Ship", {f".github/workflows/{path}": text})
    await say(main, issue, "/sheriff bisect")
    assert (main.probes, "ship" in replies(issue)[0]) == ([], True)
