"""Which commits are searched for the change that broke a test."""

import pytest

from bot.model import Trigger
from tests.features.suspects.harness import break_the_cart, links_range, merge_others
from tests.shop import OTHER, OTHER_ERROR, green, job, red, report


async def test_from_the_last_pass_to_the_first_failure(shop):
    shop.land(green(), green())
    good, pull = shop.repo.head, break_the_cart(shop.repo)
    shop.land(red())
    bad = shop.repo.head
    shop.land(red(), files={"shop/cart.py": "def total(items):\n    return 0\n"})
    issue = await shop.report()
    assert f"2 commits between the last pass and first failure: PR {pull.number}" in issue.said
    assert links_range(issue, good, bad)


async def test_an_earlier_failure_with_another_cause_is_neither_end(shop):
    shop.land(green())
    good = shop.repo.head
    shop.land(red(OTHER_ERROR))
    pull = break_the_cart(shop.repo)
    shop.build(red())
    issue = await shop.report()
    assert links_range(issue, good, shop.repo.head)
    assert f"PR {pull.number} Check each item: likely." in issue.said


async def test_a_green_job_whose_dots_count_the_test_starts_a_window(shop):
    shop.land(green(verbose=False))
    good, pull = shop.repo.head, break_the_cart(shop.repo)
    shop.build(red(verbose=False))
    issue = await shop.report()
    assert links_range(issue, good, shop.repo.head)
    assert f"PR {pull.number} Check each item: first failed here." in issue.said


async def test_a_job_that_fails_as_a_whole_has_a_window_too(shop):
    shop.land({"Cart checks": green()})
    good, pull = shop.repo.head, break_the_cart(shop.repo)
    shop.land({"Cart checks": red()})
    issue = await shop.report("### Name of failing job\n\nCart checks\n")
    assert links_range(issue, good, shop.repo.head)
    assert f"PR {pull.number} Check each item: likely." in issue.said


async def test_for_a_flaky_test_it_reaches_further_back_and_is_uncertain(shop):
    for n in range(40):  # or else the commit that added the test is a suspect too
        shop.repo.commit(f"Tidy up (#{1000 + n})")
    shop.land(green())
    pull = break_the_cart(shop.repo)
    shop.land(green(), red(), green(), red())
    text = (await shop.report()).said
    assert "can pass by luck, so the cause may be older than these commits." in text
    assert f"PR {pull.number} Check each item: possible." in text
    assert "likely" not in text


async def test_a_pass_and_a_failure_on_one_commit_blame_no_commit(shop):
    break_the_cart(shop.repo)
    shop.build(green())
    shop.build(red(), Trigger.SCHEDULE)
    assert "it both passed and failed on the same commit" in (await shop.report()).said


async def test_a_test_that_never_passed_gets_only_the_range(shop):
    shop.land(job({OTHER: "PASSED"}))
    absent = shop.repo.head
    break_the_cart(shop.repo)
    shop.land(red(), red())
    issue = await shop.report()
    assert "No suspect among 2 commits up to the earliest failure seen on main." in issue.said
    assert "It did not pass in that job's runs on main that were read." in issue.said
    assert links_range(issue, absent, shop.repo.head.parents[0])


@pytest.mark.parametrize("by", ["commit", "pull request"])
async def test_without_history_the_first_failure_that_the_report_names_ends_it(shop, by):
    merge_others(shop.repo, 1)
    shop.repo.commit("Start afresh", {"shop/cart.py": "def total(items):\n    return 0\n"})
    for n in range(40):
        shop.repo.commit(f"Tidy up (#{1000 + n})")
    culprit = break_the_cart(shop.repo)
    named = shop.repo.merge("Tidy up", {"shop/far_away.py": "A = 1\n"})
    shop.repo.merge("Too late", {"shop/cart.py": "def total(items):\n    return 1\n"})
    since = named.merge_commit.sha[:9] if by == "commit" else f"PR #{named.number}"
    text = (await shop.report(f"Failing since {since}.\n\n{report()}")).said
    assert f"40 commits up to the first failure that the report names: PR {culprit.number}" in text
    assert "Too late" not in text
    assert "Start afresh" not in text


async def test_no_change_is_suspected_while_the_test_passes_on_main(shop):
    break_the_cart(shop.repo)
    shop.build(green())
    assert "uspect" not in (await shop.report()).said.partition("Trace")[0]
