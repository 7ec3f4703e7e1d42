from datetime import UTC, datetime

from yarl import URL

from bot.history.model.streaks import FailedRun, Streak
from bot.history.model.summary import FailingJob, Finding
from bot.history.model.unreported import Failure
from bot.model import Cause, JobKey, LogState, Repository, TestId
from bot.web.pages.new_issue import MAX_URL, new_issue_url
from bot.web.pages.views import Site

HOME = "https://github.example.com/acme/shop"
SITE = Site(Repository(1, "acme/shop", "main", False, HOME), "", "ci-failure")
LOG = f"{HOME}/actions/runs/1/job/2"


def form_for(tests, job, cause):
    at, sha = datetime(2026, 1, 1, tzinfo=UTC), "a" * 40
    run = FailedRun(1, sha, 1, LOG, at, at)
    finding = Finding(cause, Streak(run, (run,), 1, after_pass=True, automatic=True), tuple(tests))
    failing = FailingJob(JobKey("ci.yml", job), LOG, sha, at, LogState.READ, False)
    return new_issue_url(SITE, Failure([(failing, finding)]))


def test_a_huge_failure_still_fits_in_an_address_and_keeps_its_log():
    tests = [TestId(f"test_{n}[{'長' * 3000}]") for n in range(50)]

    url = form_for(tests, "長" * 500, Cause("ValueError", "長" * 9000))

    assert len(URL(url, encoded=True).raw_query_string) <= MAX_URL
    assert LOG in URL(url).query["body"]


def test_a_log_cannot_make_the_reporter_mention_anyone():
    form = URL(form_for([TestId("@team")], "unit", Cause("ValueError", "```\n@everyone"))).query

    assert "- `@team`" in form["body"]
    assert "````text\nValueError: ```\n@everyone\n````" in form["body"]
    assert form["title"] == "[CI Failure]: @\u2060team fails on main with ValueError"
