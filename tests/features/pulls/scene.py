"""A pull request beside the in-memory main of `tests/features/table.py`."""

from dataclasses import replace

from bot.features.duplicates.decide import IndexedIssue
from bot.features.pulls.decide import decide
from bot.features.pulls.snapshot import MainSide, Snapshot
from bot.github.threads import Issue, Pull, Thread
from bot.history.model.pull_jobs import latest_jobs
from bot.history.model.unreported import Coverage
from bot.model import Targets
from bot.writes.plan import PutComment
from tests.features.main_branch import PIPELINE, Main
from tests.features.table import BOT, REPOSITORY, text_of

NEW, UNCLEAR = "New in this pull request", "Cannot tell"
ON_MAIN, FLAKY = "Failing on main", "Known flaky"


def runs_of(repo, *attempts, public=True):
    """Of one build. One result is the job `tests`. Returns its jobs, and their logs."""
    side = Main()
    commit = side.commit(repo.tick())
    first, *retries = (each if isinstance(each, dict) else {"tests": each} for each in attempts)
    build = side.build(first, commit, repo.now, public=public)
    for attempt, jobs in enumerate(retries, 2):
        for name, result in jobs.items():
            key = side.run_of(build, name).job.key
            side.run_job(commit, build, key, result, repo.tick(), attempt=attempt)
    jobs = latest_jobs([(build, [run.job for run in side.runs])])
    return tuple(jobs), {run.job.url: run.report for run in side.runs if run.report}


def snapshot_of(repo, *attempts, base=None, flakes=(), public=True, pull=None, **fields):
    """`base` is a position on main, by default its head. Someone has asked for the status."""
    jobs, logs = runs_of(repo, *attempts, public=public)
    said = {"title": "Add a coupon", "base": "main", "sha": "a" * 40, "source_id": REPOSITORY.id}
    issue = Issue.model_construct(id=0, number=90, is_pull=True, created_at=repo.now)
    snapshot = Snapshot(
        repo.now,
        REPOSITORY,
        Pull(number=90, **said | (pull or {})),
        Thread(issue, login=BOT),
        asked=(1,),
        builds=tuple({each.build for each in jobs}),
        jobs=jobs,
        logs=logs,
        base=base or len(repo.main.commits),
        paths=("shop/coupon.py",),
        main=_main_side(repo, logs.values(), tuple(flakes)),
    )
    return replace(snapshot, **fields)


def _main_side(repo, reports, flakes):
    main, stored = repo.main, [each._stored for each in repo.issues]
    tests = tuple(dict.fromkeys(test for report in reports for test in report.tests))
    names = tuple({run.job.key.name for run in main.runs})
    return MainSide(
        main.history(Targets(tests=tests, jobs=names)),
        frozenset([PIPELINE]),
        {PIPELINE: tuple(run.commit.position for run in main.runs)},
        {commit.position: (commit.sha, commit.title) for commit in main.commits},
        flakes,
        tuple(IndexedIssue(i.number, i.fingerprint, i.closed_at, i.closed_as) for i in stored),
        Coverage({i.number: i.card.summary for i in repo.issues if i.state == "open"}),
        {i.number: None for i in stored if i.closed_as == "duplicate"},
    )


class Note:
    def __init__(self, repo, *attempts, **options):
        self.plan = decide(snapshot_of(repo, *attempts, **options))
        self.body = "".join(w.text for w in self.plan.writes if isinstance(w, PutComment))
        self.said = text_of(self.body)
        self.headings = [line[4:] for line in self.body.splitlines() if line.startswith("### ")]

    @property
    def excuses(self):
        return bool({ON_MAIN, FLAKY}.intersection(self.headings))
