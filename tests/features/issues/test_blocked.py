"""What the status says of a job that main's builds do not run."""

import pytest

from bot.features.issues.recalled import read_waiting
from bot.history.model.flakiness import Flakiness
from bot.model import Trigger
from bot.sandbox import Result
from bot.writes.plan import PutComment
from tests.features.table import Repo
from tests.shop import green, red

HELD, BLOCKED = Result("skipped"), "Blocked on main: the newest push build did not run"


@pytest.fixture
def repo():
    return Repo()


@pytest.mark.parametrize(("public", "name"), [(True, "gpu"), (False, "a private job")])
def test_the_comment_and_the_reply_say_so_and_offer_a_rerun(repo, public, name):
    repo.land({"gpu": red()}, public=public)
    issue = repo.report()
    assert "Blocked" not in issue.said
    repo.land({"gpu": HELD}, public=public)
    issue.say("/sheriff status")
    for text in (issue.said, issue.replies[0]):
        assert f"{BLOCKED} {name}," in text
        assert ("/sheriff rerun asks CI" in text, "gpu" in text) == (True, public)


@pytest.mark.parametrize("builds", [[HELD] * 6, [HELD, red()] * 3])
def test_only_the_first_such_build_causes_an_edit_and_that_is_rationed(repo, builds):
    issue = repo.broken()
    before = len(issue.written(PutComment))
    repo.land(*builds)
    assert [write.routine for write in issue.written(PutComment)[before:]] == [True]


def test_it_ends_when_the_job_runs(repo):
    issue = repo.broken()
    repo.land(HELD, green())
    assert "Blocked" not in issue.said


def test_a_nightly_build_that_leaves_out_a_job_of_pushes_is_no_news(repo):
    issue = repo.broken()
    repo.land(HELD, trigger=Trigger.SCHEDULE)
    issue.say("/sheriff status")
    assert "Blocked" not in issue.replies[0]


def test_a_nightly_flake_is_offered_a_series_and_its_streak_is_still_read_back(repo):
    repo.land(red(), green(), red(), trigger=Trigger.SCHEDULE)
    issue = repo.report()
    repo.land(HELD)
    assert "so it has to pass in one. For a quicker streak, /sheriff rerun N" in issue.said
    assert read_waiting(issue.comment).flaky == (Flakiness.RECURRED, 10)
