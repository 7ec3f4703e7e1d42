"""Processes are killed, frozen and stopped in the middle of their work."""

import asyncio
import random
import signal
import time
from dataclasses import replace

import pytest

from tests.failures import is_triaged, name_of, report, triage_comments
from tests.processes import failed_tasks
from tests.waiting import until

pytestmark = pytest.mark.faults

API_TROUBLE = [500, 502, 503, "disconnect", "cut_off", "lost_reply", "lost_reply_502"]


async def test_a_burst_with_kills_and_a_failing_api_loses_and_doubles_nothing(
    sandbox, deployment, db, repo
):
    apart = [("serve", "--no-worker"), ("worker",), ("worker",)]
    commands = [("serve",)] if db.is_sqlite else apart
    running = list(await asyncio.gather(*(deployment.start(*each) for each in commands)))
    await deployment.settle(db)

    hooks = sandbox.webhooks
    hooks.hold()
    issues = [report(repo, name_of(number)) for number in range(125)]
    burst = [replace(each) for each in hooks.drop(listed=False) * 2]
    random.Random(1).shuffle(burst)
    assert len(burst) == 500

    # A sweep would find a lost issue, and so hide the loss.
    routes = ("GET /app/installations*", "GET /app/hook/deliveries")
    no_sweep = [sandbox.fail(route, 403, times=None) for route in routes]
    trouble = sandbox.fail("*", API_TROUBLE, times=None, probability=0.2, seed=1)
    sent = []
    for turn, part in enumerate((burst[:100], burst[100:250], burst[250:])):
        hooks.held.extend(part[:20])
        sent += hooks.release(at_once=16)
        writes = len(sandbox.writes())
        await until(lambda writes=writes: len(sandbox.writes()) > writes)  # work is under way
        hooks.held.extend(part[20:])
        sent += (rest := hooks.release(at_once=16))
        await until(lambda rest=rest: rest[len(rest) // 3].sent_at)
        victim = running.pop(turn % len(running))
        await victim.kill()
        running.insert(turn, await deployment.start(*victim.args))

    acknowledged = {each.payload["issue"]["number"] for each in sent if each.status == 202}
    assert len(acknowledged) > 50
    assert {each.status for each in sent} <= {0, 202}
    await until(lambda: all(is_triaged(repo.issues[n]) for n in acknowledged), seconds=600)
    assert trouble.hits > 100
    assert any(each.has_logged("took over tasks") for each in deployment.started)

    for fault in (trouble, *no_sweep):
        fault.stop()
    await deployment.settle(db)
    assert (await deployment.run("jobs", "retry", "--all"))[0] == 0
    await until(lambda: all(map(is_triaged, issues)), seconds=120)
    await deployment.settle(db)
    assert [len(issue.bot_comments) for issue in issues] == [1] * 125
    assert [call for call in sandbox.writes() if call.method == "DELETE"] == []
    assert await failed_tasks(db) == []

    logged = [event for each in deployment.started[:-1] for event in each.events()]
    deliveries = {event.get("delivery") for event in logged if event["event"] == "task ended"}
    assert len(deliveries & {each.guid for each in burst}) > 50
    secrets = [*sandbox.github.tokens, sandbox.github.app.webhook_secret, "PRIVATE KEY", "Bearer"]
    assert [secret for secret in secrets if secret in str(logged)] == []


async def report_and_hang(sandbox, repo, seconds=3600):
    """An issue whose job is stuck in its first call to GitHub."""
    fault = sandbox.fail("GET */issues/1", "timeout", seconds=seconds)
    issue = report(repo, labels=())
    issue.label("ci-failure")  # one event, so that no second job does the work of the first
    await until(lambda: fault.hits)
    return issue


async def test_a_kill_between_posting_and_saving_leaves_one_comment(sandbox, deployment, db, repo):
    first = await deployment.start("serve")
    await deployment.settle(db)
    issue = report(repo)
    publish = issue.publish

    def kill_before_the_reply(*args):
        issue.publish = publish
        first.process.kill()

    issue.publish = kill_before_the_reply
    await asyncio.wait_for(first.process.wait(), 60)
    second = await deployment.start("serve")
    await deployment.settle(db)
    assert second.has_logged("took over tasks")
    assert is_triaged(issue)
    assert len([call for call in sandbox.writes() if call.path.endswith("/comments")]) == 1


async def test_a_frozen_worker_is_replaced_and_does_no_harm_when_it_wakes(
    sandbox, deployment, db, repo
):
    deployment.env["WORKER_TIMEOUT"] = "3"
    _, frozen = await asyncio.gather(
        deployment.start("serve", "--no-worker"), deployment.start("worker")
    )
    await deployment.settle(db)
    issue = await report_and_hang(sandbox, repo)
    # Inside a transaction of ours, so that it is not frozen with SQLite's write lock in hand.
    await db.run(lambda _: frozen.process.send_signal(signal.SIGSTOP))
    other = await deployment.start("worker")
    await until(lambda: other.has_logged("took over tasks") and is_triaged(issue), seconds=90)
    frozen.process.send_signal(signal.SIGCONT)
    await until(lambda: "silent for too long" in frozen.log.read_text())
    assert await other.terminate() == 0
    later = report(repo, "later")
    await until(lambda: is_triaged(later))
    assert is_triaged(issue)


async def test_sigterm_lets_a_job_finish(sandbox, deployment, db, repo):
    bot = await deployment.start("serve")
    await deployment.settle(db)
    issue = await report_and_hang(sandbox, repo, seconds=1)
    assert await bot.terminate() == 0
    assert is_triaged(issue)


async def test_sigterm_hands_back_a_job_that_hangs(sandbox, deployment, db, repo):
    bot = await deployment.start("serve")
    await deployment.settle(db)
    issue = await report_and_hang(sandbox, repo)
    other = await deployment.start("worker")
    assert await bot.terminate() == 0
    assert [event for event in bot.events() if "exception" in event] == []
    await until(lambda: other.has_logged("took over tasks"), seconds=30)
    await until(lambda: triage_comments(issue))
    assert is_triaged(issue)


async def test_two_workers_share_one_pace(sandbox, deployment, db, repo):
    deployment.env["GITHUB_WRITE_INTERVAL"] = "0.5"
    await asyncio.gather(deployment.start("serve"), deployment.start("worker"))
    await deployment.settle(db)
    before, started = len(sandbox.writes()), time.monotonic()
    issues = [report(repo, name_of(number)) for number in range(8)]
    await until(lambda: all(map(is_triaged, issues)))
    assert time.monotonic() - started >= (len(sandbox.writes()) - before - 1) * 0.5
