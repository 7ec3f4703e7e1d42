"""How long a reporter waits for the comment, and GitHub for its answer."""

import asyncio
import time
from statistics import median, quantiles

from benchmarks.production.rig import Row, cpu_seconds, rig
from benchmarks.production.sender import Webhook, connection
from bot.sandbox import failed
from tests.failures import break_main, log_of, name_of

ISSUES = 21
LOG_BYTES, WEBHOOKS_A_SECOND, LEAST_ANSWERS = 100_000_000, 40, 300


async def to_comment():
    names = [name_of(number) for number in range(ISSUES)]
    async with rig() as r:
        job = break_main(r.repo, *names)
        await r.settle()
        cpu = cpu_seconds(r.pid)
        times = [await r.triage(name, link=job.url) for name in names]
        cpu = (cpu_seconds(r.pid) - cpu) / ISSUES
    details = f"{ISSUES} issues, slowest {max(times):.2f} s; CPU {cpu:.2f} s each"
    middle = median(times)
    title = "Webhook to comment, idle, pacing off"
    return Row(title, "median under 0.3 s", f"{middle:.2f} s", middle < 0.3, details)


def large_log():
    """A server's chatter, a passing test every 50 lines, and the failure at the very end."""
    stamp = "2026-01-01T10:00:00.1234567Z "
    chatter = "".join(
        f"{stamp}INFO 01-01 10:00:00 [engine.py:{n}] Finished request {n * 7919} in 0.{n} s\n"
        for n in range(49)
    )
    passes = LOG_BYTES // len(chatter)
    blocks = (
        f"{chatter}{stamp}tests/test_stock.py::test_count[{n}] PASSED [ 50%]\n"
        for n in range(passes)
    )
    # Passes that the summary does not count would be neither believed nor stored.
    end = log_of("large").replace("1 failed in", f"1 failed, {passes} passed in")
    return ("".join(blocks) + end).encode()


async def under_a_large_log():
    log, answers, parsed = large_log(), [], []
    async with rig() as r:
        webhook = Webhook(r, ["ci-failure"])

        async def time_one():
            started = time.perf_counter()
            async with connection(r.deployment.port, 202) as send:
                await send(webhook.request())
            answers.append(time.perf_counter() - started)

        while len(answers) < LEAST_ANSWERS:
            r.repo.commit()
            job = r.repo.run({"tests": failed(log)}).job("tests")
            issue = r.repo.open_issue("CI is red", job.url, labels=["ci-failure"])
            started = time.perf_counter()
            # On a fixed beat, so that a stall is met by as many webhooks as it lasts.
            async with asyncio.timeout(600), asyncio.TaskGroup() as group:
                while not any("the large is wrong" in each.body for each in issue.comments):
                    group.create_task(time_one())
                    await asyncio.sleep(1 / WEBHOOKS_A_SECOND)
            parsed.append(time.perf_counter() - started)
    p99 = quantiles(answers, n=100, method="inclusive")[-1] * 1000
    details = (
        f"{len(answers)} answers, median {median(answers) * 1000:.0f} ms, slowest "
        f"{max(answers) * 1000:.0f} ms; {median(parsed):.0f} s from the log to its comment"
    )
    title = "99th percentile of the webhook answer while a 100 MB log is parsed"
    return Row(title, "under 250 ms", f"{p99:.0f} ms", p99 < 250, details)
