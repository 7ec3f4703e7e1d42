"""Webhooks answered a second, against a bare handler."""

import asyncio
import sys
import time
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.production.rig import Row, cpu_seconds, rig
from benchmarks.production.sender import Webhook, connection
from bot.store import tasks
from tests.processes import free_port

CONNECTIONS, ROUNDS, SECONDS = 32, 7, 1


async def flood(pid, port, status, next_request):
    """The answers, their rate a second, and the server's CPU seconds for each."""

    async def send_all():
        sent = 0
        async with connection(port, status) as send:
            while time.perf_counter() < started + SECONDS:
                await send(next_request())
                sent += 1
        return sent

    started, cpu = time.perf_counter(), cpu_seconds(pid)
    total = sum(await asyncio.gather(*(send_all() for _ in range(CONNECTIONS))))
    return total, total / (time.perf_counter() - started), (cpu_seconds(pid) - cpu) / total


@asynccontextmanager
async def bare_server(secret):
    port, script = free_port(), Path(__file__).with_name("bare.py")
    process = await asyncio.create_subprocess_exec(
        sys.executable, script, str(port), secret, stdout=asyncio.subprocess.PIPE
    )
    try:
        await process.stdout.readline()
        yield process.pid, port
    finally:
        process.kill()
        await process.wait()


async def measure():
    async with rig() as r, bare_server(r.sandbox.github.app.webhook_secret) as bare:
        await r.deployment.started[0].terminate()
        web = await r.deployment.start("serve", "--no-worker")
        bot = (web.process.pid, r.deployment.port)
        unlabelled, labelled = Webhook(r, ["bug"]).request(), Webhook(r, ["ci-failure"])
        numbers = count(1)  # each for another issue, so that none merge
        loads = {
            "bare": (*bare, 200, lambda: unlabelled),
            "ignored": (*bot, 200, lambda: unlabelled),
            "stored": (*bot, 202, lambda: labelled.request(next(numbers))),
        }
        rounds = [{n: await flood(*load) for n, load in loads.items()} for _ in range(ROUNDS)]
        assert (await r.db.read(tasks.counts))["ready"] == sum(each["stored"][0] for each in rounds)
    return [
        _row("Ignored webhooks a second", 0.7, rounds, "ignored"),
        _row("Stored webhooks a second, `--no-worker`", 0.07, rounds, "stored"),
    ]


def _row(title, target, rounds, name):
    ratios = [each[name][1] / each["bare"][1] for each in rounds]
    rate, bare_rate = (median(each[n][1] for each in rounds) for n in (name, "bare"))
    cpu, bare_cpu = (median(each[n][2] for each in rounds) * 1e6 for n in (name, "bare"))
    return Row(
        f"{title}, against a bare handler",
        f"{target} times",
        f"{median(ratios):.2f} times",
        median(ratios) >= target,
        f"{rate:,.0f} against {bare_rate:,.0f}; rounds {min(ratios):.2f} to {max(ratios):.2f}; "
        f"CPU {cpu:.0f} against {bare_cpu:.0f} µs each",
    )
