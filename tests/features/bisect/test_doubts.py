"""Bisects that find no culprit, and results that are later shown wrong."""

import pytest

from bot.model import Trigger
from bot.sandbox import Result
from tests.shop import OTHER, green, red, report

MENTION = "suspects: {mention_culprit: true}"


def test_when_the_last_good_commit_fails_now_nobody_is_blamed(main):
    main.set_rules(MENTION)
    issue = main.break_at(0, of=3, decoy=1)
    assert "Change 1: likely" in issue.said
    issue.say("/sheriff bisect")
    assert "Bisected to no culprit: the last good commit now fails too" in issue.said
    assert ("Change 1" in issue.said, main.mentions, issue.card.detail.suspect) == (False, [], None)


def test_when_it_does_not_fail_again_it_is_a_flake_and_needs_a_long_streak(main):
    main.set_rules(MENTION)
    issue = main.break_at(9, of=3, decoy=2)
    issue.say("/sheriff bisect")
    assert "Bisected to no culprit: it does not fail again" in issue.said
    assert ("Change 2" in issue.said, main.mentions) == (False, [])
    main.land(green(), green(), green())
    assert (issue.state, "counts as flaky" in issue.said) == ("open", True)


def test_a_failure_by_chance_is_run_again_and_seen_through(main):
    issue = main.break_at(5, of=6, decoy=2)
    main.unlucky = {2}
    issue.say("/sheriff bisect")
    assert (main.unlucky, "Change 5: confirmed" in issue.said) == (set(), True)


def test_an_old_pass_that_cannot_be_run_again_proves_nothing(main):
    main.ci.retries_passed = False
    issue = main.break_at(1, of=3)
    issue.say("/sheriff bisect")
    assert "the other commits could not be tested. Left: 1 commit." in issue.said
    assert "neither unblocked nor retried" in issue.said
    assert "confirmed" not in issue.said
    main.retry(main.main.runs[0].build, green())
    main.retry(main.ci.started[main.started.index(1)].build, red())
    assert "Change 1: confirmed" in issue.said


def test_a_retry_is_waited_for(main):
    issue = main.break_at(2, of=3, decoy=2)
    main.automatic = False
    issue.say("/sheriff bisect")
    main.ci.finish(main.ci.started[0], red())
    main.retry(main.ci.started[0].build, Result("running"))
    assert len(main.started) == 1


@pytest.mark.parametrize(("place", "result"), [(2, green()), (1, red())], ids=["culprit", "parent"])
def test_the_opposite_result_on_a_later_retry_withdraws_it(main, place, result):
    issue = main.break_at(2, of=3, decoy=2)
    issue.say("/sheriff bisect")
    assert "confirmed" in issue.said
    main.retry(main.ci.started[main.started.index(place)].build, result)
    assert "Bisect stopped: later results contradict" in issue.said
    assert "confirmed" not in issue.said


def test_a_pass_on_main_with_the_change_still_in_withdraws_it(main):
    issue = main.break_at(2, of=3, decoy=2)
    issue.say("/sheriff bisect")
    assert "git revert" in issue.said
    main.land(green(), trigger=Trigger.SCHEDULE)
    assert "Main has passed since with it still in" in issue.said
    assert ("confirmed" in issue.said, "git revert" in issue.said) == (False, False)


def test_a_suspect_that_passes_is_no_longer_named(main):
    main.set_rules("bisect: {runs_per_issue: 2}")
    issue = main.break_at(11, of=12, decoy=2)
    issue.say("/sheriff bisect")
    assert ("has used its runs" in issue.said, "Change 2" in issue.said) == (True, False)


def test_a_result_does_not_carry_over_to_another_test(main):
    issue = main.break_at(2, of=3, decoy=2)
    issue.say("/sheriff bisect")
    issue.edit(body=report(OTHER).replace("test_total", "test_empty"))
    assert "Bisected" not in issue.said
