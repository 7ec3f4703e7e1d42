"""Issues that people had steered when each dump was made. Never change it: dumps hold its ids."""

from datetime import UTC, datetime
from types import SimpleNamespace

from bot.rules import REPOSITORY_FILE
from bot.settings import Settings
from bot.web.server import running_bot
from tests.failures import FILES, break_main, pass_on_main, report

START = datetime(2026, 1, 1, tzinfo=UTC)


def bot_for(sandbox, database_url, now=None, **options):
    settings = {name.lower(): value for name, value in sandbox.environment().items()}
    settings = Settings(**settings, database_url=database_url, port=0)
    return running_bot(settings, now=now or sandbox.now, sweeps=False, **options)


def tell(sandbox):
    """No webhook is sent. Those that the bot worked off are in `deliveries`."""
    sandbox.webhooks.hold()
    repo = sandbox.repo("acme/shop", files=FILES | {REPOSITORY_FILE: "dry_run: false\n"})
    names = "total", "tax", "tip", "fee", "lock", "rate"
    pass_on_main(repo, *names, times=1)
    job = break_main(repo, *names)
    first, twin, unlinked, handed_over = (report(repo) for _ in range(4))
    held, tracking, flaky, fixed, dropped = (report(repo, name) for name in names[1:])
    linking = repo.open_issue("Red", job.url, labels=["ci-failure"])
    linking.comment(f"Similar to #{held.number}")
    unlinked.comment(f"/sheriff not-duplicate #{first.number}")
    handed_over.comment(f"/sheriff duplicate #{first.number}")
    held.comment("/sheriff hold")
    tracking.comment("/sheriff track tests/test_cart.py::test_total")
    flaky.comment("/sheriff flaky")
    dropped.close("not_planned")
    pass_on_main(repo, "tax", "tip", "fee", "lock")
    deliveries = sandbox.webhooks.drop(listed=False)
    return SimpleNamespace(
        repo=repo,
        job=job,
        first=first,
        twin=twin,
        unlinked=unlinked,
        held=held,
        tracking=tracking,
        flaky=flaky,
        fixed=fixed,
        linking=linking,
        deliveries=deliveries,
    )
