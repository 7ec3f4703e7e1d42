"""Every failure on main is on the board: under an issue, or among those without one."""

from yarl import URL

from tests.features.filing.jobs import *
from tests.shop import OTHER_ERROR, green, red


async def listed(visitor):
    await visitor._bot.sweep()
    return (await visitor.json(visitor.board))["unreported"]


async def test_a_new_error_in_a_job_that_has_an_issue(story, visitor):
    build = await story.land({"build": compiler(False)}, {"build": compiler()})
    await story.report(build.job("build").url)
    assert await listed(visitor) == []
    await story.land({"build": step("make", "KeyError: 'the version is missing'\n")})
    (failure,) = await listed(visitor)
    assert "version is missing" in failure["cause"]["message"]


async def test_a_new_test_in_a_job_that_has_an_issue(story, visitor):
    build = await story.land({"build": compiler(False)}, {"build": compiler()})
    await story.report(build.job("build").url)
    await story.land({"build": red()})
    assert len(await listed(visitor)) == 1


async def test_the_last_of_many_failing_tests(story, visitor):
    errors = dict.fromkeys(many(50), ERROR) | distinct(1)
    await story.land(pytest_job(errors))
    await story.report("\n".join(f"- `{t}`" for t in many(50)))
    (failure,) = await listed(visitor)
    assert "price table" in failure["cause"]["message"]


async def test_the_251st(story, visitor):
    await story.land(failing(many(250) + many(1, "tests/test_last.py"), "TimeoutError: timed out"))
    await story.report(f"All of `{FILE}` fails")
    (failure,) = await listed(visitor)
    assert failure["test_count"] == 1


async def test_a_tracked_test_whose_error_has_changed(story, visitor):
    await story.broken()
    await story.land(red(OTHER_ERROR))
    (failure,) = await listed(visitor)
    assert failure["cause"]["type"] == "TypeError"


async def test_more_than_ten_causes(story, visitor):
    await story.land(pytest_job(distinct(14)))
    assert len({failure["cause"]["message"] for failure in await listed(visitor)}) == 14


async def test_more_than_fifty_causes(story, visitor):
    await story.land(pytest_job({t: f"KeyError: 'k{n}'" for n, t in enumerate(many(60))}))
    board = await visitor.json(visitor.board)
    assert board["unreported_count"] == 51
    await story.report("\n".join(f"- `{t}`" for t in many(50)))
    assert "no error" not in await visitor.text(visitor.board)


async def test_a_filled_in_form_covers_all_its_tests(story, visitor):
    tests = many(14)
    await story.land(failing(tests, "TimeoutError: timed out"), files=source(tests))
    (failure,) = await listed(visitor)
    form = URL(failure["new_issue_url"]).query
    await story.report(form["body"], form["title"])
    assert await listed(visitor) == []
