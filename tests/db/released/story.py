"""What had happened on GitHub when each dump was made. Add to its end only: dumps hold its ids."""

from datetime import UTC, datetime
from types import SimpleNamespace

from bot.rules import REPOSITORY_FILE
from bot.settings import Settings
from bot.web.server import running_bot
from tests.failures import FILES, break_main, pass_on_main, report

START = datetime(2026, 1, 1, tzinfo=UTC)


def bot_for(sandbox, database_url, *, worker=True, alone=False):
    settings = {name.lower(): value for name, value in sandbox.environment().items()}
    settings = Settings(**settings, database_url=database_url, port=0)
    return running_bot(settings, now=sandbox.now, worker=worker, sweeps=False, alone=alone)


def tell(sandbox):
    """No webhook is sent: those that the bot worked off, and those that it only stored."""
    sandbox.webhooks.hold()
    repo = sandbox.repo("acme/shop", files=FILES | {REPOSITORY_FILE: "dry_run: false\n"})
    pass_on_main(repo, "total", "tax", times=1)
    job = break_main(repo, "total", "tax")
    first, twin, fixed = report(repo, link=job.url), report(repo), report(repo, "tax")
    twin.comment("/sheriff flaky")
    pass_on_main(repo, "tax")
    done = sandbox.webhooks.drop(listed=False)
    sandbox.webhooks.hold()
    late = report(repo)
    queued = sandbox.webhooks.drop(listed=False)
    return SimpleNamespace(
        repo=repo,
        job=job,
        jobs=[each for run in repo.runs.values() for each in run.jobs],
        first=first,
        fixed=fixed,
        late=late,
        done=done,
        queued=queued,
    )
