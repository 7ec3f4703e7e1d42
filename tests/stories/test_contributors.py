"""What a contributor reads in a note, in situations that come up on a busy project."""

from bot.sandbox import Result, failed, passed
from tests.shop import FILE, FILES, OTHER, OTHER_ERROR, TEST, green, job, red
from tests.stories.acting import headings, note_of
from tests.stories.story import on_both_services, said
from tests.stories.test_notes import (
    FLAKY,
    NEW,
    ON_MAIN,
    UNCLEAR,
    ask,
    fails,
    is_one_line,
    main_is,
    open_pull,
)

UNDEFINED = 'shop/tax.py:3: error: Name "rate" is not defined  [name-defined]\n'


async def test_the_original_is_linked_and_not_its_duplicate(story):
    await main_is(story, green(), red())
    first, second = await story.report(), await story.report()
    second.comment(f"/sheriff duplicate #{first.number}")
    pull, claims = await fails(story), await fails(story, body=f"Fixes #{second.number}")
    assert ("Seen before" in said(first), "possible-duplicate" in second.labels) == (False, False)
    assert claims.bot_comments == []
    await story.land(green(), green())
    assert (first.state, f"See #{first.number}." in note_of(pull)) == ("closed", True)


@on_both_services
async def test_the_type_checker_is_red_on_main(story):
    await main_is(story, passed(), failed(UNDEFINED))
    pull = await fails(story, failed(UNDEFINED), fork=True, by="ada")
    assert headings(pull) == [ON_MAIN]
    pull.commit("Go on", {"shop/coupon.py": "y\n"})
    await story.build(failed(UNDEFINED + UNDEFINED.replace("tax", "coupon")), pull=pull)
    assert headings(pull) == [UNCLEAR]


async def test_main_gains_a_second_finding_after_my_run(story):
    await main_is(story, passed(), failed(f"{UNDEFINED}Found 1 error in 1 file\n"))
    pull = await fails(story, failed(f"{UNDEFINED}Found 1 error in 1 file\n"))
    more = UNDEFINED + UNDEFINED.replace("tax", "zone")
    await story.land(failed(f"{more}Found 2 errors in 2 files\n"))
    await ask(story, pull)
    assert headings(pull) == [ON_MAIN]


async def test_a_module_that_cannot_be_imported_on_main(story):
    log = (
        "=== test session starts ===\ncollected 0 items / 1 error\n\n=== ERRORS ===\n"
        f"___ ERROR collecting {FILE} ___\n{FILE}:1: in <module>\n    import shop.cart\n"
        "shop/cart.py:1: in <module>\n    import money\n"
        "E   ModuleNotFoundError: No module named 'money'\n"
        f"=== short test summary info ===\nERROR {FILE}\n"
        "!!! Interrupted: 1 error during collection !!!\n=== 1 error in 0.12s ===\n"
    )
    await main_is(story, green(), failed(log))
    assert headings(await fails(story, failed(log))) == [ON_MAIN]


async def test_main_is_fixed_and_breaks_again(story):
    await main_is(story, green(), red(), red())
    pull = await fails(story)
    await story.land(green())
    await story.land(red(), red())
    assert "update your branch" not in note_of(pull)
    assert NEW not in headings(pull)


async def test_main_moves_on_to_another_error(story):
    await main_is(story, green(), red())
    pull = await fails(story)
    await story.land(red(OTHER_ERROR))
    assert (headings(pull), "update your branch" in note_of(pull)) == ([UNCLEAR], True)


async def test_main_skips_the_broken_test(story):
    await main_is(story, green(), red())
    pull = await fails(story)
    await story.land(job({TEST: "SKIPPED", OTHER: "PASSED"}))
    assert (NEW in headings(pull), "update your branch" in note_of(pull)) == (False, True)


async def test_main_deletes_the_broken_test(story):
    await main_is(story, green(), red())
    pull = await fails(story)
    await story.land(job({OTHER: "PASSED"}))
    assert (NEW in headings(pull), "update your branch" in note_of(pull)) == (False, True)


async def test_i_updated_my_branch_and_it_still_fails(story):
    await main_is(story, green(), red(), red())
    pull = await fails(story)
    await story.land(green())
    pull.update_branch()
    await story.build(red(), pull=pull)
    assert (headings(pull), "update your branch" in note_of(pull)) == ([NEW], False)


async def test_i_revert_the_culprit_and_it_still_fails(story):
    await main_is(story, green())
    story.repo.merge("Read the shop currency", {"shop/currency.py": "x\n"})
    await story.build(red())
    title = 'Revert "Read the shop currency"'
    await ask(story, pull := await fails(story, title=title, files={"shop/currency.py": None}))
    assert "meant to fix it" in note_of(pull)


async def test_i_rename_the_failing_tests_file(story):
    await main_is(story, green(), red())
    moved = "tests/test_basket.py"
    result = failed(red().log.replace(FILE, moved))
    await ask(story, pull := await fails(story, result, files={FILE: None, moved: FILES[FILE]}))
    assert not {ON_MAIN, FLAKY}.intersection(headings(pull))


@on_both_services
async def test_a_rerun_of_my_failed_job_passes(story):
    await main_is(story, green(), red())
    build = await story.build(red(), pull=(pull := open_pull(story, fork=True)))
    story.ci.retry(build, "tests", green())
    await story.settle()
    assert is_one_line(pull)


async def test_a_cancelled_run_of_a_new_push_takes_the_old_verdict_away(story):
    await main_is(story, green(), red())
    pull = await fails(story)
    pull.commit("Go on", {"shop/coupon.py": ""})
    await story.build(Result("canceled"), pull=pull)
    assert is_one_line(pull)
