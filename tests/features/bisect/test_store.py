from datetime import UTC, datetime, timedelta

from bot.ci.provider import BuildJobs
from bot.features.bisect import store as bisects
from bot.features.bisect.snapshot import BisectState, Booking
from bot.features.issues.lifecycle import Lifecycle, StoredIssue
from bot.features.issues.store import issues
from bot.history.model.fingerprint import fingerprint
from bot.model import Probe, Report
from bot.rules.schema import Bisect
from tests.features.commands.ledger import HELD, Repo

NOW = datetime(2026, 1, 1, tzinfo=UTC)
BUDGET = Bisect(workflow=None, auto=False, runs_per_issue=1, runs_per_day=2)


async def test_issues_share_their_repositorys_day_and_a_probe_is_booked_once(database):
    own, other = Repo(database), Repo(database)
    own.land(HELD, HELD)
    a, b = own.main.runs

    async def book(repo, number, run, hours=0):
        whole, now = BuildJobs(run.build, (run.job,)), NOW + timedelta(hours=hours)
        booking = Booking(Probe(run.build.sha, run.build.sha, run.job.key), whole, BUDGET, now)
        return await database.run(bisects.save, repo.id, number, booking)

    assert [await book(own, 1, a), await book(own, 1, a)] == [True, True]
    assert not await book(own, 1, b)
    assert [await book(own, 2, a, 1), await book(own, 3, a, 2)] == [True, False]
    spent = await database.read(bisects.spent, own.id, 3, NOW + timedelta(hours=2))
    assert spent.paused_until(BUDGET, a.build.sha) == NOW + timedelta(days=1)
    assert [await book(other, 3, a, 2), await book(own, 3, a, 24)] == [True, True]


async def test_a_bisect_is_kept_for_as_long_as_its_issue(database):
    repo_id, state = Repo(database).id, BisectState(replies={7: (True, "")})
    issue = StoredIssue(1, "Red", NOW, fingerprint(Report()), Lifecycle())
    await database.run(issues.save, repo_id, issue)
    for number in (1, 2):
        await database.run(bisects.save, repo_id, number, state)
    await database.run(bisects.prune, NOW)
    kept = [await database.read(bisects.load, repo_id, number) for number in (1, 2)]
    assert kept == [state, BisectState()]
