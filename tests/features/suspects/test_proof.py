"""What main's own runs prove, and what they do not."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.sandbox import Result, failed, passed
from tests.features.suspects.harness import break_the_cart, merge_others
from tests.shop import FILE, FILES, OTHER, TEST, green, job, pytest_log, red, report

FAR_AWAY = {"shop/logo.py": "COLOUR = 'red'\n"}
EXIT = "##[error]Process completed with exit code 1."
MENTION = {".github/ci-sheriff.yml": "suspects: {mention_culprit: true}"}


def change_the_logo(shop, method="squash"):
    """Returns the parent, which is green, and the pull request, which is red."""
    shop.land(green())
    parent = shop.repo.head
    pull = shop.repo.open_pull("Change the logo", FAR_AWAY, by="ada")
    pull.commit("Answer the review", {"shop/logo.py": "COLOUR = 'blue'\n"})
    pull.merge(method)
    shop.build(red())
    return parent, pull


async def confirmed(shop, method="squash"):
    parent, pull = change_the_logo(shop, method)
    shop.land(red())
    await shop.retry(parent, green())
    return await shop.report(), pull


def quiet(passes, failures=0, skips=0):
    """As `pytest -q` prints it, with no file's name."""
    trace = pytest_log({TEST: "FAILED"}).partition("[100%]\n")[2].rpartition("\n=")[0]
    totals = {"failed": failures, "passed": passes, "skipped": skips}
    summary = ", ".join(f"{count} {word}" for word, count in totals.items() if count)
    dots = "F" * failures + "." * passes + "s" * skips
    log = f"$ pytest -q\n{dots} [100%]\n{trace * failures}\n{summary} in 0.5s\n"
    return failed(log) if failures else passed(log)


async def test_one_pass_and_failures_are_no_proof(shop):
    shop.repo.commit("Rules", MENTION)
    _, pull = change_the_logo(shop)
    issue = await shop.report()
    for _ in range(2):
        assert f"PR {pull.number} Change the logo: first failed here." in issue.said
        assert not ("confirmed" in issue.said or "revert" in issue.said or issue.rendered.mentions)
        shop.land(red())
        await shop.look(issue)
    assert shop.table.main.runs[0].job.url in issue.rendered.links


async def test_a_new_pass_of_the_parent_is_no_proof_until_the_failure_repeats(shop):
    parent, _ = change_the_logo(shop)
    await shop.retry(parent, green())
    issue = await shop.report()
    assert "first failed here" in issue.said
    await shop.retry(shop.repo.head, red())
    assert ": confirmed." in (await shop.look(issue)).said


async def test_a_run_of_the_parent_that_began_before_the_failure_is_no_proof(shop):
    issue, _ = await confirmed(shop)
    again = shop.table.main.runs[-1]
    again.job = replace(again.job, started_at=again.job.started_at - timedelta(hours=1))
    assert "first failed here" in (await shop.look(issue)).said


@pytest.mark.parametrize("method", ["squash", "merge", "rebase"])
async def test_proof_confirms_it_and_says_how_to_undo_it(shop, method):
    shop.repo.commit("Rules", MENTION)
    issue, pull = await confirmed(shop, method)
    assert f"PR {pull.number} Change the logo: confirmed." in issue.said
    shas = " ".join(commit.sha[:12] for commit in reversed(pull.landed))
    expected = {"merge": f"-m 1 {pull.merge_commit.sha[:12]}"}.get(method, shas)
    assert f"`git revert {expected}`" in issue.comment
    assert issue.rendered.mentions == {"ada"}


async def test_nobody_is_mentioned_by_default(shop):
    issue, _ = await confirmed(shop)
    assert (": confirmed." in issue.said, issue.rendered.mentions) == (True, set())


async def test_a_parent_that_fails_now_blames_nobody(shop):
    parent, _ = change_the_logo(shop)
    await shop.retry(parent, red())
    text = (await shop.report()).said
    assert ("passed and failed on the same commit" in text, "logo" in text) == (True, False)


async def test_a_later_pass_with_the_change_still_in_withdraws_it(shop):
    issue, _ = await confirmed(shop)
    shop.land(green())
    text = (await shop.look(issue)).said
    assert ("logo" in text, "passed since, with that change still in" in text) == (False, True)


async def test_a_pass_after_its_revert_does_not(shop):
    issue, pull = await confirmed(shop)
    shop.repo.merge(f'Revert "{pull.title}"', {"shop/logo.py": None})
    shop.build(green())
    text = (await shop.look(issue)).said
    assert ("Change the logo: confirmed." in text, "git revert" in text) == (True, False)


IDLE = {
    "no tests": (red(), passed("Nothing to test.\n")),
    "other tests": (red(), job({OTHER: "PASSED"})),
    "skipped": (red(), job({TEST: "SKIPPED", OTHER: "PASSED"})),
    "skipped, in dots": (
        red(verbose=False),
        job({TEST: "SKIPPED", OTHER: "PASSED"}, verbose=False),
    ),
    "few tests": (quiet(39, 1), quiet(3)),
    "one test less": (quiet(39, 1), quiet(39)),
    "one more skipped": (quiet(39, 1), quiet(39, skips=1)),
    "its step skipped": (
        replace(red(), steps={"Test": "failed"}),
        Result("passed", "", steps={"Test": "skipped"}),
    ),
}


@pytest.mark.parametrize("kind", IDLE)
async def test_a_green_job_that_did_not_run_the_test_clears_no_commit(shop, kind):
    failing, idle = IDLE[kind]
    shop.land(quiet(40) if "pytest -q" in failing.log else green())
    culprit = break_the_cart(shop.repo)
    shop.build(idle)
    merge_others(shop.repo, 1)
    shop.build(failing)
    text = (await shop.report()).said
    assert f"2 commits between the last pass and first failure: PR {culprit.number} " in text
    assert "Tidy" not in text


async def test_nor_does_it_end_a_streak_of_failures(shop):
    shop.land(green())
    culprit = break_the_cart(shop.repo)
    shop.build(red())
    shop.land(passed("Nothing to test.\n"), red())
    text = (await shop.report()).said
    assert f"PR {culprit.number} Check each item: first failed here." in text


async def test_a_change_that_also_adds_tests_is_still_where_it_first_failed(shop):
    shop.land(quiet(38), quiet(40))
    shop.repo.merge("Change the logo", FAR_AWAY)
    shop.build(quiet(42, 1))
    assert "Change the logo: first failed here." in (await shop.report()).said


@pytest.mark.parametrize("ran_before", [False, True])
async def test_the_change_that_added_a_test_which_never_passed_is_named(shop, ran_before):
    shop.repo.commit("Start afresh", {FILE: "def test_empty():\n    pass\n"})
    merge_others(shop.repo, 45)
    if ran_before:
        shop.build(job({OTHER: "PASSED"}))
    pull = shop.repo.merge("Cover the total", {FILE: FILES[FILE]})
    break_the_cart(shop.repo)
    shop.build(red())
    text = (await shop.report()).said
    assert f"PR {pull.number} Cover the total: likely. It adds the test" in text
    assert "Check each item" not in text


async def test_moving_a_test_is_not_adding_it(shop):
    shop.repo.commit("Move away", {FILE: None, "tests/test_old.py": FILES[FILE]})
    merge_others(shop.repo, 45)
    old = {"tests/test_old.py": "def test_other():\n    pass\n"}
    shop.repo.merge("Move back", {FILE: FILES[FILE]} | old)
    shop.build(red())
    assert "It did not pass in that job's runs" in (await shop.report()).said


async def test_with_no_error_and_no_test_nobody_is_named(shop):
    shop.land(passed("Done.\n"))
    shop.repo.merge("Speed up the tests job", FAR_AWAY)
    shop.build(failed(""))
    text = (await shop.report("### Failing job\n\ntests")).said
    assert ("No failing test or error is known" in text, "Speed up" in text) == (True, False)


@pytest.mark.parametrize("direct", [True, False])
async def test_with_no_failure_on_main_only_an_edit_of_the_traces_own_code_is_named(shop, direct):
    shop.land(green())
    aside = {"shop/price_list.py": "def price_list_currency():\n    return 'no currency'\n"}
    break_the_cart(shop.repo) if direct else shop.repo.merge("Price list currency", aside)
    merge_others(shop.repo, 2)
    shop.table.now = shop.app.sandbox.now()
    assert ("Suspects, of" in (await shop.report()).said) is direct


async def test_a_title_does_not_make_a_direct_push_a_pull_request(shop):
    bystander = shop.repo.merge("Innocent", {"shop/other.py": "A = 1\n"})
    shop.land(green())
    commit = shop.repo.commit(f"Fix the logo (#{bystander.number})", FAR_AWAY)
    shop.build(red())
    text = (await shop.report()).said
    assert f"{commit.sha[:7]} Fix the logo (#{bystander.number}): first failed here" in text
    assert f"PR {bystander.number}" not in text


async def test_of_the_numbers_that_people_blame_only_merged_pull_requests_are_listed(shop):
    issue, unmerged = shop.repo.open_issue("A matter"), shop.repo.open_pull("Later", FAR_AWAY)
    merged = shop.repo.merge("Done", FAR_AWAY)
    shop.blamed = issue.number, unmerged.number, merged.number, 999
    assert f"without proof: PR {merged.number}." in (await shop.report(report())).said


async def test_a_pass_of_the_parent_long_after_the_last_failure_is_no_proof(shop):
    parent, _ = change_the_logo(shop)
    await shop.retry(shop.repo.head, red())
    shop.table.advance(days=2)
    await shop.retry(parent, green())
    issue = await shop.report()
    assert "first failed here" in issue.said
    shop.land(red())
    assert ": confirmed." in (await shop.look(issue)).said


async def test_a_failure_after_its_revert_clears_a_change(shop):
    issue, pull = await confirmed(shop)
    shop.repo.merge(f'Revert "{pull.title}"', {"shop/logo.py": None})
    assert "git revert" not in (await shop.look(issue)).said
    shop.build(red())
    text = (await shop.look(issue)).said
    assert ("logo" in text, "still fails with that change reverted" in text) == (False, True)


async def test_a_change_that_landed_again_is_undone_there(shop):
    issue, pull = await confirmed(shop)
    shop.repo.merge(f'Revert "{pull.title}"', {"shop/logo.py": None})
    again = shop.repo.merge(f'Reapply "{pull.title}"', FAR_AWAY)
    shop.build(red())
    assert f"git revert {again.merge_commit.sha[:12]}" in (await shop.look(issue)).said


async def test_a_renamed_job_takes_its_window_from_the_old_name(shop):
    shop.land({"old": green()})
    culprit = break_the_cart(shop.repo)
    merge_others(shop.repo, 1)
    shop.build({"unit": red()})
    text = (await shop.report()).said
    assert f"2 commits between the last pass and first failure: PR {culprit.number} " in text


async def test_a_new_leg_does_not_blame_whoever_added_the_test(shop):
    shop.land({"old": green()}, {"old": green(), "new": red()})
    text = (await shop.report()).said
    assert ("Add the cart" in text, "did not pass in that job's runs" in text) == (False, True)


async def test_renaming_a_test_is_not_adding_it(shop):
    shop.repo.commit("An old name", {FILE: FILES[FILE].replace("test_total", "test_sum")})
    merge_others(shop.repo, 45)
    shop.repo.merge("A better name", {FILE: FILES[FILE]})
    shop.build(red())
    assert "A better name" not in (await shop.report()).said


async def test_a_job_that_tolerates_the_failure_has_not_passed_on_that_commit(shop):
    shop.land(green())
    shop.repo.merge("Change the logo", FAR_AWAY)
    shop.build(passed(red().log))
    assert "Change the logo: first failed here" in (await shop.report()).said


async def test_documentation_is_named_when_the_error_is_in_it(shop):
    shop.land(passed("Summary: 0 error(s)\n"))
    pull = shop.repo.merge("Explain", {"README.md": "#Shop\n"})
    merge_others(shop.repo, 1)
    error = "README.md:1:1 MD018/no-missing-space-atx No space after hash"
    shop.build(failed(f"##[group]Run lint\n##[endgroup]\n{error}\n{EXIT}\n"))
    text = (await shop.report("### Failing job\n\ntests")).said
    assert f"PR {pull.number} Explain: likely. Changes README.md, where the error is" in text
