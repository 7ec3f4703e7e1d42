"""Every failure on main is on the board: under an issue, or among those without one."""

import pytest
from yarl import URL

from tests.features.filing.jobs import compiler, distinct, failing, many, pytest_job, source, step
from tests.shop import ERROR, FILE, OTHER_ERROR, red


@pytest.fixture
def listed(bot, visitor):
    async def listed():
        await bot.sweep()
        return (await visitor.json(visitor.board))["unreported"]

    return listed


async def test_a_new_error_in_a_job_that_has_an_issue_is_listed(story, listed):
    build = await story.land({"build": compiler(False)}, {"build": compiler()})
    await story.report(build.job("build").url)
    assert await listed() == []
    await story.land({"build": step("make", "KeyError: 'the version is missing'\n")})
    (failure,) = await listed()
    assert "version is missing" in failure["cause"]["message"]


async def test_a_failing_test_in_a_job_that_has_an_issue_is_listed(story, listed):
    build = await story.land({"build": compiler(False)}, {"build": compiler()})
    await story.report(build.job("build").url)
    await story.land({"build": red()})
    assert len(await listed()) == 1


async def test_the_51st_failing_test_is_listed(story, listed):
    errors = dict.fromkeys(many(50), ERROR) | distinct(1)
    await story.land(pytest_job(errors))
    await story.report("\n".join(f"- `{t}`" for t in many(50)))
    (failure,) = await listed()
    assert "price table" in failure["cause"]["message"]


async def test_another_file_is_listed_after_more_tests_than_are_kept(story, listed):
    await story.land(failing(many(250) + many(1, "tests/test_last.py"), "TimeoutError: timed out"))
    await story.report(f"All of `{FILE}` fails")
    (failure,) = await listed()
    assert failure["test_count"] == 1


async def test_a_tracked_test_whose_error_has_changed_is_listed(story, listed):
    await story.broken()
    await story.land(red(OTHER_ERROR))
    (failure,) = await listed()
    assert failure["cause"]["type"] == "TypeError"


async def test_each_of_fourteen_causes_is_listed_with_its_error(story, listed):
    await story.land(pytest_job(distinct(14)))
    assert len({failure["cause"]["message"] for failure in await listed()}) == 14


async def test_past_fifty_causes_the_board_says_that_there_are_more(story, visitor):
    await story.land(pytest_job({t: f"KeyError: 'k{n}'" for n, t in enumerate(many(60))}))
    board = await visitor.json(visitor.board)
    assert board["unreported_count"] == 51
    await story.report("\n".join(f"- `{t}`" for t in many(50)))
    text = await visitor.text(visitor.board)
    assert ("more errors than the bot keeps" in text, "no error" in text) == (True, False)


async def test_a_filled_in_form_covers_all_its_tests(story, listed):
    tests = many(14)
    await story.land(failing(tests, "TimeoutError: timed out"), files=source(tests))
    (failure,) = await listed()
    form = URL(failure["new_issue_url"]).query
    await story.report(form["body"], form["title"])
    assert await listed() == []
