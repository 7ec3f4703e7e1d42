"""What the Action costs: `python -m benchmarks.passes`.

Its real steps run as processes against the sandbox, but for the install. Exits with 1 on a miss.
"""

import argparse
import asyncio
import random
import sys
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.sandbox import Sandbox
from tests.action.project import project_files
from tests.action.runner import Runner
from tests.shop import OTHER, OTHER_ERROR, TEST, green, job, red, report
from tests.stories.acting import LEGS

COMMITS, PULL_RUNS = 20, 60
PASS = timedelta(minutes=1)  # with a runner's start; events in that time share the next pass
STATE = 3  # requests that fetch it, beside those of `run`
RED = {4: red(), 5: red(), 6: red(), 7: red()}
RED |= dict.fromkeys((13, 14, 15), job({TEST: "PASSED", OTHER: "FAILED"}, OTHER_ERROR))


def land(repo, result, legs):
    repo.run(dict.fromkeys(legs, result), commit=repo.merge("Change", None).merge_commit)


async def small(sandbox, folder):
    """Twelve commits with one job, the last two red; two reports of that, and a pull request."""
    repo = sandbox.repo(files=project_files(), install=False)
    runner = Runner(sandbox, repo, folder, install=False)
    for result in (*[green()] * 10, red(), red()):
        land(repo, result, ["tests"])
    for _ in range(2):
        repo.open_issue("Red", report(), labels=["ci-failure"])
    repo.run({"tests": red()}, pull=repo.open_pull("Reword", {"README.md": "Shop\n"}))
    await runner.play()  # it also compiles the code, which is not timed
    runner.passes[-1].run.expire()
    cold = runner.passes[0]
    cold.seconds = (await runner.play()).seconds
    return cold, await runner.play()


async def day(sandbox, folder, hours):
    """Main breaks twice in all legs. A pull request fails with it, and one in five by itself."""
    repo, dice = sandbox.repo(files=project_files(), install=False), random.Random(1)
    runner = Runner(sandbox, repo, folder, install=False)
    for _ in range(COMMITS):  # the day before
        land(repo, green(), LEGS)
    await runner.play()
    sandbox.advance(hours=12)
    runner.passes.clear()
    start, main, landed = sandbox.now(), green(), 0
    kinds = ["commit"] * COMMITS + ["pull"] * PULL_RUNS
    agenda = [(timedelta(hours=dice.random() * hours), kind) for kind in kinds]
    agenda += [(timedelta(hours=hour), "schedule") for hour in range(0, hours, 3)]
    agenda.sort()
    for (at, kind), (following, _) in zip(agenda, [*agenda[1:], (timedelta.max, "")], strict=True):
        sandbox.advance(max(timedelta(), start + at - sandbox.now()))
        if kind == "commit":
            main, landed = RED.get(landed, green()), landed + 1
            land(repo, main, LEGS)
        elif kind == "pull":
            pull = repo.open_pull("Reword", {"README.md": str(at)}, fork=dice.random() < 0.5)
            own = red("KeyError: 'sku'") if dice.random() < 0.2 else main
            repo.run(dict.fromkeys(LEGS, own), pull=pull)
        else:
            runner.events.append(("schedule", {}))
        if following - at > PASS:
            await runner.settle()
    return repo, runner.passes


async def main(hours):
    async with Sandbox() as sandbox:
        with TemporaryDirectory() as first, TemporaryDirectory() as second:
            cold, idle = await small(sandbox, Path(first))
            repo, passes = await day(sandbox, Path(second), hours)
    hour = timedelta(hours=1)
    busiest = max(sum(p.requests for p in passes if s.at <= p.at < s.at + hour) for s in passes)
    busy = median(p.requests for p in passes), median(p.seconds for p in passes)
    rows = {
        "Cold, small repository": (cold.requests - 1, cold.seconds, 60),  # it lists its runs
        "Idle": (idle.requests - STATE, idle.seconds, 5),
        "Busy, median of the day": (busy[0] - STATE, busy[1], None),
    }
    print("| Pass | Requests of `run` | Target | Seconds | Against idle |\n" + "|---" * 5 + "|")
    for name, (requests, seconds, most) in rows.items():
        ratio = seconds / idle.seconds
        print(f"| {name} | {requests:g} | {most or ''} | {seconds:.1f} | {ratio:.1f} times |")
    issues = [issue.state for issue in repo.issues.values() if not issue.is_pull]
    notes = sum(bool(pull.bot_comments) for pull in repo.issues.values() if pull.is_pull)
    print(f"\nThe day: {len(passes)} passes and {sum(p.requests for p in passes)} requests.")
    print(f"Its busiest hour: {busiest} (target: under 300). Issues: {issues}. Notes: {notes}.")
    worked = issues == ["closed"] * 2 and notes > 0
    worked &= all(p.run.conclusion == "success" for p in passes)
    within = all(most is None or requests <= most for requests, _, most in rows.values())
    return worked and within and busiest < 300


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.passes")
    parser.add_argument("--hours", type=int, default=10, help="that the day's work falls in (10)")
    sys.exit(0 if asyncio.run(main(parser.parse_args().hours)) else 1)
