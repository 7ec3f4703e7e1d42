"""`bisect.auto`, and what a confirmed culprit does for other issues."""

import pytest

from bot.model import Trigger
from bot.sandbox import failed
from tests.shop import OTHER, OTHER_ERROR, green, red, report


@pytest.fixture
def auto(main):
    main.set_rules("bisect: {auto: true}")
    return main


def fail_again(main, result=None):
    main.build(result or red(), main.commit(), Trigger.SCHEDULE)


def test_it_is_off_by_default(main):
    main.break_at(2, of=4)
    fail_again(main)
    assert main.started == []


def test_it_starts_when_the_failure_repeats_and_not_before(auto):
    issue = auto.break_at(2, of=4)
    assert auto.started == []
    fail_again(auto)
    assert "Change 2: confirmed" in issue.said
    assert issue.replies == []
    runs = len(auto.started)
    fail_again(auto)
    assert len(auto.started) == runs


def test_another_error_is_no_repeat(auto):
    auto.break_at(2, of=4)
    fail_again(auto, red(OTHER_ERROR))
    assert auto.started == []


def test_the_parent_of_first_failed_here_is_tested_again(auto):
    issue = auto.break_at(1, of=1)
    assert "Change 1: first failed here" in issue.said
    fail_again(auto)
    assert (0 in auto.started, "Change 1: confirmed" in issue.said) == (True, True)


def test_it_keeps_to_the_budget(main):
    main.set_rules("bisect: {auto: true, runs_per_issue: 2}")
    issue = main.break_at(7, of=20)
    for _ in range(3):
        fail_again(main)
    assert (len(main.started), "has used its runs" in issue.said) == (2, True)


@pytest.mark.parametrize("lose_database", [False, True])
def test_a_person_who_cancels_it_has_the_last_word(auto, lose_database):
    issue = auto.break_at(3, of=8)
    auto.automatic = False
    fail_again(auto)
    assert "Bisecting, as the failure has repeated." in issue.said
    issue.say("/sheriff bisect cancel")
    auto.finish()
    if lose_database:
        auto.backup(empty=True)()
    fail_again(auto)
    assert len(auto.started) == 1


def test_it_stops_when_main_passes_again(auto):
    issue = auto.break_at(3, of=8)
    auto.automatic = False
    fail_again(auto)
    auto.build(green(), auto.commit(), Trigger.SCHEDULE)
    auto.finish()
    assert (len(auto.started), "stopped: main passes again." in issue.said) == (1, True)


def test_neither_a_flaky_test_nor_the_infrastructure_is_bisected(auto):
    auto.break_at(2, of=4).say("/sheriff flaky")
    fail_again(auto)
    auto.failing = failed("Error: No space left on device\n")
    auto.break_at(2, of=4, body="### Failing job\n\ntests")
    fail_again(auto, auto.failing)
    assert auto.started == []


def test_duplicates_share_one_bisect_and_its_culprit(auto):
    first = auto.break_at(2, of=4, decoy=3)
    second = auto.report()
    assert "Change 3: likely" in second.said
    auto.only_woken = True
    auto.main.build({"tests": red()}, auto.commit(), auto.tick(), Trigger.SCHEDULE)
    auto.look([second])
    assert auto.started == []
    auto.look([first])
    assert f"PR {auto.pulls[2]} Change 2 is confirmed on #1, a duplicate." in second.said
    assert "Change 3" not in second.said
    assert second.card.detail.suspect.pull == auto.pulls[2]


def test_a_related_issue_shows_it_beside_its_own_suspects(main):
    first = main.break_at(2, of=4, decoy=3)
    other = main.report(report(OTHER, function="refund").replace("test_total", "test_empty"))
    first.say("/sheriff bisect")
    assert "Change 2 is confirmed on #1, a related issue." in other.said
    assert other.card.detail.suspect is None


def test_what_is_withdrawn_or_cleared_goes_from_the_duplicates_too(main):
    first, second, third = main.break_at(2, of=4), main.report(), main.report()
    first.say("/sheriff bisect")
    second.say(f"/sheriff not-suspect #{main.pulls[2]}")
    assert ("confirmed" in second.said, "confirmed" in third.said) == (False, True)
    first.say(f"/sheriff not-suspect #{main.pulls[2]}")
    assert "confirmed" not in third.said


def test_an_issue_that_a_person_called_similar_shows_it_too(main):
    first, other = main.break_at(2, of=4), main.report("Similar to #1, but in the nightly build.")
    main.only_woken = True
    first.post("/sheriff bisect")
    main.look([first])
    assert "Change 2 is confirmed on #1, a related issue." in other.said


def test_turning_it_off_stops_it(auto):
    issue = auto.break_at(3, of=8)
    auto.automatic = False
    fail_again(auto)
    auto.set_rules("bisect: {auto: false}")
    auto.finish()
    assert (len(auto.started), "cancelled by the rules" in issue.said) == (1, True)
