"""`/sheriff bisect`, on a pipeline whose job waits behind a block step on most commits."""

import pytest

from bot.errors import MissingPermission, RetryLater, ServiceError
from bot.github import Role
from bot.sandbox import Result, failed, passed
from bot.sandbox.markdown import render
from tests.features.bisect.gated import JOB
from tests.shop import ERROR, OTHER_ERROR, TEST, green, red


def test_a_right_suspect_is_proved_in_few_runs(main):
    issue = main.break_at(4, of=6, decoy=4)
    issue.say("/sheriff bisect")
    assert (set(main.started), len(main.started)) == ({3, 4}, 4)
    assert {run.job.key.name for run in main.ci.started} == {JOB}
    assert f"PR {main.pulls[4]} Change 4: confirmed" in issue.said


def test_a_whole_job_can_be_bisected(main):
    main.passing, main.failing = passed("Built.\n"), failed("error: cannot find symbol Price\n")
    issue = main.break_at(2, of=5, body=f"### Failing job\n\n{JOB}")
    issue.say("/sheriff bisect")
    assert "Change 2: confirmed" in issue.said


def test_logs_that_name_no_passes_will_do(main):
    main.passing, main.failing = green(verbose=False), red(verbose=False)
    issue = main.break_at(2, of=5)
    issue.say("/sheriff bisect")
    assert "Change 2: confirmed" in issue.said


def test_a_private_pipeline_is_bisected_and_not_quoted(main):
    main.public = False
    issue = main.break_at(2, of=5, body=f"`{TEST}` fails.")
    issue.say("/sheriff bisect")
    assert ("Change 2: confirmed" in issue.said, ERROR in issue.said) == (True, False)


def test_without_a_known_pass_it_finds_one(main):
    issue = main.break_at(3, of=5, ever_passed=False)
    issue.say("/sheriff bisect")
    assert "Change 3: confirmed" in issue.said


def test_the_author_of_a_proven_culprit_is_mentioned_if_the_rules_say_so(main):
    main.set_rules("suspects: {mention_culprit: true}")
    issue = main.break_at(2, of=4, decoy=3)
    assert main.mentions == []
    issue.say("/sheriff bisect")
    assert render(issue.comment).mentions == {"author"}


def test_clearing_the_culprit_overrules_the_bisect(main):
    issue = main.break_at(2, of=4)
    issue.say("/sheriff bisect")
    issue.say(f"/sheriff not-suspect #{main.pulls[2]}")
    assert "confirmed" not in issue.said
    assert "A person has cleared that pull request" in issue.said


def test_a_pinned_suspect_outweighs_the_ranking(main):
    issue = main.break_at(2, of=30, decoy=26)
    issue.say(f"/sheriff suspect #{main.pulls[2]}\n/sheriff bisect")
    assert (len(main.started) <= 5, "Change 2: confirmed" in issue.said) == (True, True)


@pytest.mark.parametrize(
    ("result", "told"),
    [
        (red(OTHER_ERROR), "skipped: fails for another cause"),
        (failed("Error response from daemon: manifest unknown\n"), "skipped:"),
        (Result("canceled"), "skipped: the job gave no result"),
    ],
    ids=["another-cause", "infrastructure", "cancelled"],
)
def test_a_commit_that_gives_no_answer_is_gone_round(main, result, told):
    issue = main.break_at(3, of=8, decoy=6)
    main.odd[6] = result
    issue.say("/sheriff bisect")
    assert main.started[0] == 6
    assert told in issue.said
    assert f"PR {main.pulls[3]} Change 3: confirmed" in issue.said


def test_an_untestable_parent_leaves_a_range_and_no_proof(main):
    issue = main.break_at(3, of=5, unbuilt=[2])
    issue.say("/sheriff bisect")
    assert "Bisect stopped: the other commits could not be tested. Left: 2 commits." in issue.said
    assert "skipped: no build of it has the job" in issue.said
    assert "confirmed" not in issue.said


def test_cancelling_stops_it_and_asking_again_goes_on_from_there(main):
    issue = main.break_at(3, of=8, decoy=6)
    main.automatic = False
    first, second = issue.post("/sheriff bisect"), issue.post("/sheriff bisect")
    main.look()
    assert (issue.reactions_to(first), issue.reactions_to(second)) == (["+1"], ["+1"])
    assert [reply[:28] for reply in issue.replies] == ["A bisect is already running."]

    issue.say("/sheriff bisect cancel")
    main.finish()
    assert main.started == [6]
    assert "Bisect stopped: cancelled by maintainer." in issue.said
    issue.say("/sheriff bisect cancel")
    assert issue.replies[-1] == "No bisect is running on this issue."

    main.automatic = True
    issue.say("/sheriff bisect")
    assert main.started.count(6) == 1
    assert "Change 3: confirmed" in issue.said


def test_closing_the_issue_stops_it(main):
    issue = main.break_at(3, of=8, decoy=6)
    main.automatic = False
    issue.say("/sheriff bisect")
    issue.close()
    main.finish()
    assert (main.started, "Bisect stopped: the issue was closed." in issue.said) == ([6], True)
    issue.say("/sheriff bisect")
    assert issue.replies == ["The issue is closed. Reopen it to bisect."]


def test_the_budget_of_an_issue_is_not_renewed_by_asking_again(main):
    main.set_rules("bisect: {runs_per_issue: 2}")
    issue = main.break_at(2, of=12, decoy=10)
    issue.say("/sheriff bisect")
    assert "this issue has used its runs (bisect.runs_per_issue is 2). Left: " in issue.said
    again = issue.say("/sheriff bisect")
    assert (len(main.started), again) == (2, [])
    assert issue.replies[-1].startswith("Cannot bisect: this issue has used its runs")


def test_a_flaky_test_is_declined(main):
    issue = main.break_at(2, of=4)
    issue.say("/sheriff flaky\n/sheriff bisect")
    assert main.started == []
    assert issue.replies[0].startswith("The test is flaky")


def test_triage_access_is_not_enough(main):
    issue = main.break_at(2, of=4)
    main.github.roles["tess"] = Role.TRIAGE
    reactions = issue.say("/sheriff bisect", by="tess")
    assert (main.started, reactions) == ([], ["-1"])


def test_a_job_that_never_finishes_is_given_up(main):
    issue = main.break_at(3, of=8, decoy=6)
    main.odd[6] = Result("running")
    issue.say("/sheriff bisect")
    main.advance(hours=5)
    assert main.started == [6]
    for _ in range(2):
        main.advance(hours=7)
    assert "skipped: the job did not finish in time" in issue.said
    assert "Change 3: confirmed" in issue.said


def test_the_budget_of_a_day_pauses_it_until_the_next(main):
    main.set_rules("bisect: {runs_per_day: 1}")
    issue = main.break_at(3, of=5, decoy=3)
    issue.say("/sheriff bisect")
    assert (main.started, "Paused until" in issue.said) == ([3], True)
    main.advance(hours=25)
    assert (main.started, "Paused until" in issue.said) == ([3, 2], True)


def test_a_missing_scope_is_named(main):
    issue = main.break_at(2, of=4)
    main.ci.error = MissingPermission("write_builds")
    assert (issue.say("/sheriff bisect"), main.started) == ([], [])
    assert issue.replies == ["Cannot bisect: the bot lacks the permission write_builds."]


def test_an_outage_while_unblocking_starts_the_job_once(main):
    issue = main.break_at(3, of=4, decoy=3)
    main.ci.error = ServiceError("Buildkite is down", 503)
    issue.say("/sheriff bisect")
    assert (main.started, "service cannot be reached" in issue.said) == ([], True)
    main.ci.error = None
    for _ in range(2):
        main.advance(minutes=2)
    assert (main.started[:2], "confirmed" in issue.said) == ([3, 2], True)


def test_a_rate_limit_costs_no_run(main):
    main.set_rules("bisect: {runs_per_issue: 1}")
    issue = main.break_at(3, of=4, decoy=3)
    main.ci.error = RetryLater("too many requests", 60)
    issue.say("/sheriff bisect")
    main.ci.error = None
    main.advance(minutes=2)
    assert main.started == [3]


def test_a_backup_does_not_resume_a_cancelled_bisect(main):
    issue = main.break_at(3, of=8, decoy=6)
    main.automatic = False
    issue.say("/sheriff bisect")
    restore = main.backup()
    issue.say("/sheriff bisect cancel")
    main.finish()
    restore()
    assert (main.started, issue.replies) == ([6], [])
    assert "cancelled by maintainer" in issue.said
