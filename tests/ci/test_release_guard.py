"""A provider starts the wanted job and no other, unless the rules allow it."""

import pytest

from bot.ci.provider import SafeJobs, WouldRelease
from bot.errors import MissingPermission, ServiceError
from bot.model import Probe
from bot.rules.schema import ReleaseGuard
from bot.sandbox import Block, Step, Trigger, Wait, gated, passed
from tests.history.sync.harness import Ci, Follower
from tests.shop import green, red

JOB, SHIP = "tests", "Terraform apply (prod)"
GATE = {"Run e2e?": Block("e2e")}


class Starter:
    def __init__(self, sandbox, services, provider):
        self.repo, self.started = sandbox.repo(), []
        self.ci, self._services = Ci(sandbox, self.repo, provider, public=True), services
        self.repo.on_rerun = self._on_start
        if self.ci.pipeline:
            self.ci.pipeline.on_run = self._on_start

    async def start(self, how, build, safe_jobs=(), own_block_steps=()):
        context = await Follower(self._services, self.ci).scope()
        provider = context.providers[self.ci.provider]
        whole = await provider.get_build(self.ci.ref(build))
        (job,) = (each for each in whole.jobs if each.key.name == JOB)
        safe = SafeJobs(ReleaseGuard(safe_jobs=safe_jobs, own_block_steps=own_block_steps))
        if how == "rerun":
            await provider.rerun(whole.build, job, safe)
        else:
            probe = Probe("id", whole.build.sha, job.key, earlier=(job.id,) * (how == "retry"))
            await provider.start_probe(probe, whole, safe)

    async def refused(self, how, build):
        with pytest.raises(WouldRelease) as refusal:
            await self.start(how, build)
        assert (self.started, self.ci.sandbox.writes(self.repo)) == ([], [])
        return refusal.value.releases

    def _on_start(self, job):
        self.started.append(job.name)
        return green()


@pytest.fixture
def buildkite(app):
    return Starter(app.sandbox, app.services, "buildkite")


@pytest.fixture
def actions(app):
    return Starter(app.sandbox, app.services, "actions")


@pytest.mark.parametrize(
    ("steps", "named"),
    [
        ({**GATE, JOB: None, SHIP: None}, SHIP),
        ({**GATE, JOB: None, "-": Wait(), "Deploy and test": Trigger()}, "Deploy and test"),
        ({**GATE, JOB: None, "Ship?": Block(), SHIP: Step(depends_on=["e2e"])}, SHIP),
    ],
    ids=["beside-it", "trigger-after-a-wait", "round-its-own-block-step"],
)
async def test_no_step_is_opened_that_may_hold_another_job(buildkite, steps, named):
    build = buildkite.ci.build({"lint": passed(), **steps})
    assert (await buildkite.refused("unblock", build)).names == (named,)


@pytest.mark.parametrize("by", ["depends_on", "key", "position"])
async def test_of_a_block_step_for_each_job_only_its_own_is_opened(buildkite, by):
    earlier = {} if by == "position" else gated("docs", by=by)  # it would hold the job back too
    steps = {"lint": passed(), **earlier, **gated(JOB, by=by), **gated("deploy", by=by)}
    build = buildkite.ci.build(steps)
    await buildkite.start("unblock", build, own_block_steps=("^(block-|gate-|Gate )",))
    assert buildkite.started == [JOB]


async def test_a_private_pipelines_jobs_are_counted_and_not_named(buildkite):
    buildkite.ci.pipeline.public = False
    build = buildkite.ci.build({**GATE, JOB: None, SHIP: None})
    releases = await buildkite.refused("unblock", build)
    assert (releases.count, releases.names) == (1, ())


@pytest.mark.parametrize(
    "steps",
    [{JOB: red(), "-": Wait(), SHIP: None}, {**GATE, JOB: None, SHIP: None}],
    ids=["retry", "unblock"],
)
async def test_a_rerun_on_buildkite_releases_only_what_the_rules_allow(buildkite, steps):
    build = buildkite.ci.build(steps)
    assert (await buildkite.refused("rerun", build)).names == (SHIP,)
    await buildkite.start("rerun", build, safe_jobs=("Terraform.*",))
    assert buildkite.started == [JOB, SHIP]


async def test_a_retry_leaves_a_deploy_behind_its_block_step(buildkite):
    await buildkite.start("rerun", buildkite.ci.build({JOB: red(), "Ship?": Block(), SHIP: None}))
    assert buildkite.started == [JOB]


async def test_a_rerun_on_actions_sets_off_no_other_workflow(actions, sandbox):
    build = actions.ci.build({JOB: red()})
    follower = "name: CD\non: {workflow_run: {workflows: [CI]}}\njobs: {ship: {}}"
    actions.repo.commit("Ship what passes", {".github/workflows/cd.yml": follower})
    assert (await actions.refused("rerun", build)).names == ("CD / ship",)
    outage = sandbox.fail("GET */workflows/cd.yml", 502, times=None)
    with outage, pytest.raises(ServiceError) as failure:
        await actions.start("rerun", build)
    assert (actions.started, failure.value.transient) == ([], False)


async def test_actions_names_the_missing_permission(actions):
    actions.repo.installation.set_permissions(actions="read")
    with pytest.raises(MissingPermission) as lack:
        await actions.start("rerun", actions.ci.build({JOB: red()}))
    assert (lack.value.permission, actions.started) == ("actions: write", [])


@pytest.mark.parametrize(("how", "steps"), [("rerun", {JOB: red()}), ("unblock", gated(JOB))])
async def test_buildkite_names_the_missing_scope(buildkite, sandbox, monkeypatch, how, steps):
    monkeypatch.setattr(sandbox.buildkite, "scopes", sandbox.buildkite.scopes - {"write_builds"})
    with pytest.raises(MissingPermission) as lack:
        await buildkite.start(how, buildkite.ci.build(steps))
    assert (lack.value.permission, buildkite.started) == ("write_builds", [])


async def test_an_outage_while_unblocking_is_not_taken_for_a_start(buildkite, sandbox):
    build = buildkite.ci.build(gated(JOB))
    with sandbox.fail("PUT */unblock", 503, times=None), pytest.raises(ServiceError) as failure:
        await buildkite.start("unblock", build)
    assert (failure.value.transient, buildkite.started) == (True, [])
    await buildkite.start("unblock", build)
    assert buildkite.started == [JOB]
