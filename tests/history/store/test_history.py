from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import func, select

from bot.db import tables
from bot.history.store import builds, chain, logs, outcomes, retention, runs, watches
from bot.history.store.logs import ParsedLog
from bot.model import (
    Build,
    BuildRef,
    Cause,
    Commit,
    Job,
    JobKey,
    JobState,
    LogState,
    Outcome,
    Report,
    TestId,
    Trigger,
)

REPO, NOW = 7, datetime(2026, 7, 1, 12, tzinfo=UTC)
KEY = JobKey("ci.yml", "unit")
TOTAL = TestId("tests/test_cart.py::test_total", "tests/test_cart.py", "test_total")
PASSING = ParsedLog(LogState.READ, Report(results={TOTAL: Outcome.PASSED}, names_passes=True))


def build(number, **change):
    ref = BuildRef("actions", KEY.pipeline, number)
    made = Build(ref, f"{number:040}", "main", Trigger.PUSH, "url", NOW, True)
    return replace(made, **change)


def land(connection, number, state=JobState.FAILED, repo=REPO, **change):
    """A commit and its build; returns the row id of its one job."""
    new, head = build(number, **change), chain.head(connection, repo)
    commit = Commit(new.sha, (head.sha,) if head else (), "Change", NOW)
    base = head and head.position
    chain.advance(connection, repo, expected=head, base=base, new=[commit], asked_at=NOW, now=NOW)
    builds.save(connection, repo, [(new, [Job(str(number), KEY, state, "url")])], NOW)
    (job_id,) = builds.get(connection, repo, new.ref)[1]
    return job_id


def read(connection, job_id, reading=PASSING, repo=REPO):
    logs.save(connection, repo, logs.get(connection, [job_id])[job_id], reading, NOW)


def history(connection, repo=REPO):
    latest = [
        runs.latest_of(connection, key) for key in builds.main_keys(connection, repo).values()
    ]
    return list(
        runs.load(connection, repo, latest, outcomes.matching(connection, repo, TOTAL)).values()
    )


def rows(connection, table):
    return connection.scalar(select(func.count()).select_from(table))


@pytest.fixture
def connection(db):
    with db.engine.begin() as connection:
        yield connection


def test_known_introduced_and_new_tests_each_get_their_own_outcome(connection):
    read(connection, land(connection, 1))
    read(connection, land(connection, 1, repo=8), repo=8)
    early, late, broken = (replace(TOTAL, id=name, name=name) for name in "abc")
    (known,) = outcomes.digested(
        Report(results=dict.fromkeys((TOTAL, early), Outcome.PASSED))
    ).values()
    outcomes.introduce(connection, REPO, known)
    results = dict.fromkeys((TOTAL, early, late), Outcome.PASSED) | {broken: Outcome.FAILED}
    read(
        connection, job_id := land(connection, 2), ParsedLog(LogState.READ, Report(results=results))
    )
    for test, outcome in results.items():
        (test_id,) = outcomes.matching(connection, REPO, test)
        assert outcomes.of_jobs(connection, [test_id], [job_id]) == {
            job_id: [(test_id, outcome, ())]
        }
    assert (rows(connection, tables.tests), rows(connection, tables.outcomes)) == (5, 6)


def test_an_older_answer_does_not_undo_a_jobs_result(connection):
    land(connection, 1)
    builds.save(connection, REPO, [(build(1), [Job("1", KEY, JobState.RUNNING, "url")])], NOW)
    assert [run.job.state for run in history(connection)] == [JobState.FAILED]


def test_a_build_is_read_again_only_when_the_list_shows_a_change(connection):
    land(connection, 1, revision="a")
    same, triggered = build(1, revision="a"), build(1, revision="a", trigger=Trigger.MANUAL)
    assert builds.changed(connection, REPO, [same, triggered]) == []
    assert len(builds.changed(connection, REPO, [build(1, revision="b"), build(2)])) == 2


def test_a_log_has_one_reader_until_its_claim_runs_out(connection):
    job_id, until = land(connection, 1), NOW + timedelta(minutes=1)
    assert logs.claim(connection, job_id, NOW, until)
    assert not logs.claim(connection, job_id, NOW, until)
    assert logs.waiting(connection, REPO, NOW, 5) == []
    assert logs.claim(connection, job_id, until, until)
    read(connection, job_id)
    assert not logs.claim(connection, job_id, until, until)


def test_a_log_that_two_workers_both_read_is_kept_once(connection):
    stored = logs.get(connection, [job_id := land(connection, 1)])[job_id]
    for _ in range(2):
        logs.save(connection, REPO, stored, PASSING, NOW)
    assert rows(connection, tables.outcomes) == 1


def test_a_log_that_keeps_failing_goes_last_and_is_given_up_after_a_day(connection):
    first, second = land(connection, 1), land(connection, 2)
    stored = logs.get(connection, [first])[first]
    logs.note_failure(connection, REPO, stored, NOW)
    assert logs.waiting(connection, REPO, NOW, 5) == [second, first]
    logs.note_failure(connection, REPO, stored, NOW + timedelta(days=1))
    assert [run.log for run in history(connection)] == [LogState.UNREADABLE, LogState.UNREAD]


@pytest.mark.parametrize(
    ("earlier", "state", "waited_for"),
    [
        (PASSING.report, JobState.FAILED, False),
        (replace(PASSING.report, cut_short=True), JobState.FAILED, True),
        (replace(PASSING.report, names_passes=False), JobState.PASSED, True),
        (Report(), JobState.PASSED, False),
        (Report(), JobState.FAILED, True),
    ],
)
def test_an_unread_failure_matters_unless_its_jobs_tests_are_known(
    connection, earlier, state, waited_for
):
    read(connection, land(connection, 1, state), ParsedLog(LogState.READ, earlier))
    unread = land(connection, 2)
    assert runs.unread_failures(connection, REPO) == [unread] * waited_for


def test_a_test_is_stored_once_and_any_text_survives(connection):
    odd = replace(TOTAL, id=f"{TOTAL.id}[%_'\"{'x' * 9000}]", case=f"%_'\"{'x' * 9000}")
    cause = Cause("ValueError", "a \0 and a lone \udc80", tests=(odd,))
    report = Report(tests=(odd,), causes=(cause,), results={odd: Outcome.FAILED})
    for number in (1, 2):
        read(connection, job_id := land(connection, number), ParsedLog(LogState.READ, report))
    assert rows(connection, tables.tests) == 1
    assert [result.test for run in history(connection) for result in run.results] == [odd, odd]
    assert logs.reports_of(connection, [job_id]) == {job_id: report}


def test_repositories_share_nothing(connection):
    read(connection, land(connection, 1, repo=8), repo=8)
    land(connection, 1)
    assert [run.results for run in history(connection)] == [()]


def test_a_change_during_a_wake_up_is_not_lost(connection):
    watches.register(connection, REPO, 1, watches.Interest(tests=(TOTAL,)))
    read(connection, land(connection, 1))
    woken = watches.due(connection, REPO)
    read(connection, land(connection, 2))
    watches.mark_woken(connection, REPO, woken.items())
    assert list(watches.due(connection, REPO)) == [1]


def test_old_builds_go_with_all_their_rows_but_a_quiet_repository_keeps_some(
    connection, monkeypatch
):
    monkeypatch.setattr(retention, "KEEP_BUILDS", 2)
    gone = replace(TOTAL, id="gone", name="gone")
    failing = Report(causes=(Cause("E", "m"),), results={gone: Outcome.FAILED})
    for number, days in enumerate((200, 150, 100), 1):
        job_id = land(connection, number, created_at=NOW - timedelta(days=days))
        read(connection, job_id, ParsedLog(LogState.READ, failing) if number == 1 else PASSING)
    retention.prune(connection, NOW)
    assert [run.build.ref.number for run in history(connection)] == [2, 3]
    kept = (tables.jobs, tables.outcomes, tables.tests, tables.causes)
    assert [rows(connection, table) for table in kept] == [2, 2, 1, 0]
