"""What the repository and the timeline add to telling failures apart."""

import pytest

from bot.sandbox import passed
from tests.assertions import (
    GO,
    RUST,
    TOTAL,
    fails,
    fenced,
    passes,
    pytest_summary,
    pytest_trace,
)
from tests.shop import FILE, OTHER, OTHER_ERROR, TEST, green, job, red, report
from tests.stories.steering import say
from tests.stories.story import said

SOURCE = f"def test_total():\n    cart = make()\n\n\n\n    {TOTAL}\n    cart.pay()\n    {TOTAL}\n"


async def fixed(story, files, broken, mended, body):
    await story.land(broken, files=files)
    issue = await story.report(body)
    await story.land(mended, mended)
    assert issue.state == "closed"
    return issue


@pytest.mark.parametrize("runner", [GO, RUST], ids=["go", "rust"])
async def test_a_statement_that_no_log_quotes_is_read_from_the_repository(story, runner):
    first, second = runner.lines
    broken, files = runner.fails(first), {runner.file: runner.source}
    issue = await fixed(story, files, broken, passed(runner.green), fenced(broken.log))
    # The second assertion moves to where the first was, and then both move again.
    lines = runner.source.split("\n")
    del lines[first - 2 + (runner is RUST) : second - 2 + (runner is RUST)]
    await story.land(broken, files={runner.file: "\n".join(lines)})
    assert issue.state == "closed"
    await story.land(runner.fails(first + 9), files={runner.file: "\n" * 9 + runner.source})
    assert issue.state == "open"


async def test_one_statement_twice_in_a_test_is_two_assertions(story):
    issue = await fixed(story, {FILE: SOURCE}, fails(), passes(), fenced(pytest_trace()))
    await story.land(fails(TOTAL, 8))
    assert issue.state == "closed"
    await story.land(fails())
    assert issue.state == "open"


@pytest.mark.parametrize("moved", ["tests/test_basket.py", "tests/unit/test_cart.py"])
async def test_an_assertion_in_a_renamed_file_reopens_it(story, moved):
    issue = await fixed(story, {FILE: SOURCE}, fails(), passes(), fenced(pytest_summary()))
    await story.land(fails(file=moved), rename={FILE: moved})
    assert issue.state == "open"


async def test_a_path_that_fits_two_services_makes_no_duplicate(story):
    files = {FILE: None, f"api/{FILE}": SOURCE, f"tax/{FILE}": SOURCE}
    mended = {"api": passes(folder=None), "tax": passes(folder=None)}
    broken, body = fails(folder=None), fenced(pytest_trace())
    issue = await fixed(story, files, mended | {"api": broken}, mended, body)
    await story.land(mended | {"tax": broken})
    assert issue.state == "closed"
    await story.land(mended | {"api": broken})
    assert issue.state == "open"
    assert f"Related: #{issue.number}" in said(await story.report(body, "Red again"))
    limits = [await story.report(fenced(pytest_summary(f"{n} >= 66"))) for n in (52, 53)]
    assert "possible-duplicate" not in limits[1].labels


async def test_a_path_that_fits_one_file_is_that_file(story):
    await story.land(green(), files={FILE: None, f"api/{FILE}": SOURCE})
    await story.report(fenced(fails(folder="api").log))
    assert "possible-duplicate" in (await story.report(fenced(pytest_trace()))).labels


@pytest.mark.parametrize("timeline", [True, False])
async def test_a_merged_fix_that_fails_reopens_it(story, timeline):
    issue = await story.broken()
    before = story.repo.commit()
    if not timeline:
        story.sandbox.fail("GET */timeline", 404, times=None)
    story.repo.merge("Mend the total", body=f"Fixes #{issue.number}")
    if timeline:
        story.repo.commit()
    await story.build(red(), commit=before)
    assert issue.state == "closed"
    await story.land(red())
    assert (issue.state, "flaky" in issue.labels) == ("open", False)


async def test_a_mention_or_a_fix_from_before_a_reopening_is_no_fix(story):
    issue = await story.broken()
    story.repo.merge("Mend the total", body=f"Fixes #{issue.number}")
    story.sandbox.advance(minutes=5)
    issue.reopen()
    story.repo.merge("Log the total", body=f"See #{issue.number}, fixes #{issue.number}0")
    issue.close()
    await story.land(red())
    assert issue.state == "closed"


async def test_a_merged_fix_that_skips_the_test_gets_one_note(story):
    issue = await story.broken()
    story.repo.merge("Skip it", body=f"Closes {issue.url}")
    issue.close()
    await story.settle()
    skipped = job({TEST: "SKIPPED", OTHER: "PASSED"})
    await story.land(skipped, skipped)
    assert [("only skipped" in each.body) for each in issue.bot_comments] == [False, True]


async def test_another_error_after_a_pass_has_its_own_suspect(story):
    await story.land(green())
    old = story.repo.merge("Drop the currency", {"shop/cart.py": "def total(): 1\n"})
    await story.build(red())
    issue = await story.report()
    assert f"PR {old.number}" in said(issue)
    await story.land(green())
    new = story.repo.merge("Add discounts", {"shop/cart.py": "def total(): 2\n"})
    await story.build(red(OTHER_ERROR))
    assert [f"PR {pull.number}" in said(issue) for pull in (old, new)] == [False, True]


async def test_a_flaky_issue_that_is_closed_as_a_duplicate_makes_its_original_flaky(story):
    original = await story.broken()
    copy = await story.report(
        report("tests/test_tax.py::test_tax", OTHER_ERROR), title="Flaky again"
    )
    await say(story, copy, f"/sheriff duplicate #{original.number}")
    assert "flaky" in original.labels
