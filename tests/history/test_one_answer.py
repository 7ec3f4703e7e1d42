"""The same history gives the same answer in the comment, on the board and on the test's page."""

from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from bot.features.issues.decide import decide
from bot.features.issues.rows import rows_of
from bot.features.issues.verdict.result import State
from bot.history.model.flakiness import decisive, failure_rate
from bot.history.sync.selection import select_runs, to_history
from bot.model import Trigger
from bot.sandbox import Result, failed
from bot.web.pages.board import load_board
from bot.web.pages.filters import Filter
from bot.web.pages.history import load_test_page
from bot.web.pages.views import Site
from tests.features.table import REPOSITORY, Repo
from tests.history.stored import Copy
from tests.shop import OTHER, OTHER_ERROR, TEST, green, job, red

FULL_DISK = "OSError: [Errno 28] No space left on device"
FAILURES = {
    "fail": red(),
    "fail-otherwise": red(OTHER_ERROR),
    "fail-on-a-full-disk": red(FULL_DISK),
    "fail-and-be-cancelled": Result("canceled", red().log),
}
RED = FAILURES | {"unread-red": red(), "lose-the-machine": failed(FULL_DISK)}
RESULTS = RED | {
    "pass": green(),
    "unread-green": green(),
    "skip": job({TEST: "SKIPPED", OTHER: "PASSED"}),
    "absent": job({OTHER: "PASSED"}),
    "cancel": Result("canceled", ""),
}
SITE, EVERYTHING = Site(REPOSITORY, "", None), Filter(None, None, None, None)


class Step(NamedTuple):
    result: str
    trigger: Trigger = Trigger.PUSH  # only a push brings a new commit
    retry: str | None = None


class Answer(NamedTuple):
    since: str | None  # the commit; None when it is not failing
    flaky: bool
    rate: tuple[int, int] | None


results = st.sampled_from(["fail", "pass"]) | st.sampled_from(list(RESULTS))
steps = st.one_of(
    st.builds(Step, results, st.just(Trigger.PUSH), st.none()),
    st.builds(Step, results, st.sampled_from([Trigger.SCHEDULE, Trigger.MANUAL]), st.none()),
    st.builds(
        Step,
        st.sampled_from(list(RED)),
        st.sampled_from([Trigger.PUSH, Trigger.SCHEDULE]),
        st.sampled_from(["pass", "fail", "fail-otherwise", "skip", "cancel"]),
    ),
)


def play(history):
    repo = Repo()
    for result, trigger, retry in history:
        commit = repo.commit() if trigger is Trigger.PUSH else None
        build = repo.build(RESULTS[result], commit, trigger, read="unread" not in result)
        if retry:
            repo.retry(build, RESULTS[retry])
    return repo


def ask(db, history):
    """What the comment, the board and the test's page say, and that page's marks."""
    repo = play(history)
    issue, copy = repo.report(labels=[]), Copy(repo, REPOSITORY.id)
    snapshot = issue.snapshot()
    targets = snapshot.facts.targets
    with db.engine.connect() as connection, closing(connection.begin_nested()):  # rolled back
        copy.update(connection)
        board = load_board(connection, SITE, EVERYTHING, 1, repo.now)
        page = load_test_page(connection, SITE, targets.tests[0], None)
        found = select_runs(connection, REPOSITORY.id, targets, (), ())
        facts = replace(snapshot.facts, history=to_history(connection, REPOSITORY.id, found))
    verdict = decide(replace(snapshot, facts=facts)).triage.verdict
    (row,) = rows_of(verdict)
    since = row.failures[0].run.build.sha if verdict.state is State.FAILING else None
    listed = (each.since for each in board.unreported if TEST in [test.id for test in each.tests])
    rates = [(each.failures, each.builds) for each in board.flaky if each.test.id == TEST]
    return (
        Answer(since, verdict.flaky, failure_rate(decisive(row.progress.series))),
        Answer(next(listed, None), bool(rates), next(iter(rates), None)),
        Answer(page.failing_since, page.flaky, (page.failures, page.runs)),
        [cell.result for each in page.jobs for cell in each.results],
    )


def ends_with_a_verdict(history):
    """The board lists what the newest run shows. An issue waits for a pass, through skips too."""
    failing = {step.trigger for step in history if step.result in RED}
    for result, trigger, retry in reversed(history):
        last = retry if retry not in (None, "cancel") else result
        if last == "pass" and trigger is not Trigger.MANUAL and failing - {trigger}:
            continue  # it may be from elsewhere
        if last in FAILURES or (last == "pass" and trigger is not Trigger.MANUAL):
            return True
        if last != "cancel" and (last in RED or trigger is not Trigger.MANUAL):
            return False
    return True


def pushes(*names):
    return [Step(name) for name in names]


@settings(max_examples=40)
@given(st.lists(steps, min_size=1, max_size=7))
@example(pushes("pass", "fail-and-be-cancelled"))
@example(pushes("fail", "fail-otherwise", "fail", "cancel"))
@example(pushes("fail", "unread-green", "fail"))
@example(pushes("fail-on-a-full-disk", "pass", "fail-on-a-full-disk"))
@example(pushes("fail", "lose-the-machine"))
@example(pushes("fail", "skip"))
@example([Step("fail"), Step("pass", Trigger.MANUAL)])
def test_all_three_give_one_answer(db, history):
    # With two failures open at once, the comment dates the newer and the board the unhealed one.
    retried = {step.trigger for step in history if step.retry == "pass"}
    assume(not retried or len(retried | {s.trigger for s in history if s.result in RED}) == 1)
    comment, board, page, _ = ask(db, history)

    assert page.since == board.since or not board.since
    if "unread-green" not in [step.result for step in history]:  # an issue would have it read
        assert comment.since == page.since
    assert comment.flaky == board.flaky == page.flaky
    assert board.rate == (comment.rate if page.flaky else None)
    if not any(step.retry or step.trigger is Trigger.MANUAL for step in history):
        assert comment.rate == page.rate  # else the page counts those runs as well
    if board.since or ends_with_a_verdict(history):
        assert comment.since == board.since


def test_fail_skip_fail_is_flaky_nowhere(db):
    comment, board, page, marks = ask(db, pushes("fail", "skip", "fail"))

    first = play(pushes("fail")).main.commits[-1].sha
    assert comment == page == Answer(first, False, (2, 2))
    assert (board, marks) == (Answer(first, False, None), ["failed", "skipped", "failed"])


@pytest.mark.parametrize("night", [0, 4, 9])
def test_ten_nightly_runs_of_one_commit_count_as_ten(db, night):
    nights = [Step("fail" if n == night else "pass", Trigger.SCHEDULE) for n in range(10)]

    comment, board, page, _ = ask(db, nights)

    assert comment == page
    assert (page.rate, bool(page.since), bool(board.since)) == ((1, 10), night == 9, night == 9)
    assert not (page.flaky or board.flaky)
