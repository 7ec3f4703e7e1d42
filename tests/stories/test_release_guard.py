"""`bisect` and `rerun` start the wanted job and no other, unless the rules allow it."""

import pytest

from bot.sandbox import gated, passed
from bot.sandbox.results import Result
from tests.shop import green, red
from tests.stories.gated import JOB, Gated
from tests.stories.steering import replies, say, set_rules

SHIP = "Terraform apply (prod)"


@pytest.fixture
def main(sandbox, repo, settle):
    return Gated(sandbox, repo, settle)


def record(started):
    def on_start(job):
        started.append(job.name)
        return green()

    return on_start


async def test_a_block_step_for_each_job_needs_one_line_of_rules(main):
    main.steps = {**gated("docs", by="key"), **gated(JOB, by="key"), **gated(SHIP, by="key")}
    issue = await main.break_at(4, of=6, decoy=4)
    await say(main, issue, "/sheriff bisect")
    assert (main.started, "release_guard.own_block_steps" in replies(issue)[0]) == ([], True)
    await set_rules(main, "release_guard: {own_block_steps: ['^block-']}")
    await say(main, issue, "/sheriff bisect")
    assert ({3, 4} <= set(main.started), {job.name for job in main.jobs}) == (True, {JOB})


async def test_rerun_on_actions_runs_only_dependents_that_the_rules_allow(story):
    started, odd = [], "@octocat `ship` <b>it</b>"
    story.repo.on_rerun = record(started)
    issue = await story.broken()
    jobs = {"lint": passed(), JOB: red(), "pack": Result("skipped"), odd: Result("skipped")}
    story.repo.run(jobs, commit=story.repo.commit(), needs={"pack": [JOB], odd: ["pack"]})
    await story.settle()
    await say(story, issue, "/sheriff rerun")
    assert (started, story.repo.mentions) == ([], [])
    assert f"may also start pack, {odd}." in replies(issue)[0]
    await set_rules(story, "release_guard: {safe_jobs: [pack, '.*ship.*']}")
    await say(story, issue, "/sheriff rerun")
    assert started == [JOB, "pack", odd]
