import pytest
from yarl import URL

from bot.sandbox import Result, failed, passed
from tests.stories.pages.scene import SHIP, SLOW
from tests.stories.shop import OTHER, OTHER_ERROR, TEST, green, job, red, report, said


def numbers(board):
    return [group["numbers"] for group in board["groups"]]


def unreported(board):
    return sorted(job["name"] for failure in board["unreported"] for job in failure["jobs"])


async def test_duplicates_share_a_group_and_failing_issues_come_first(on_duty, day):
    board = await on_duty.json(on_duty.board)

    assert numbers(board) == [[day.broken.number, day.duplicate.number], [day.vague.number]]
    assert board["failing_jobs"] == 3
    cause = board["groups"][0]["cause"]
    assert (cause["type"], cause["site"]) == ("ValueError", "shop/cart.py:2")


async def test_an_issue_shows_its_results_suspect_and_progress(on_duty):
    issue = (await on_duty.json(on_duty.board))["groups"][0]["issues"][0]

    (track,) = issue["tracks"]
    assert [seen["result"] for seen in track["results"]][-3:] == ["passed", "failed", "failed"]
    assert (track["test"]["id"], track["job"]) == (TEST, "unit")
    assert issue["suspect"]["title"] == "Read the currency from the price list"
    text = await on_duty.text(on_duty.board)
    for words in ("Failing", "0 of 2 passes", f"PR {issue['suspect']['pull']}", "Needs a log"):
        assert words in text


async def test_below_are_unreported_failures_flaky_tests_and_closes(on_duty, day):
    board = await on_duty.json(on_duty.board)

    assert unreported(board) == ["lint", "shipping"]
    assert [test["id"] for each in board["unreported"] for test in each["tests"]] == [SHIP]
    (flake,) = board["flaky"]
    assert (flake["test"]["id"], flake["failures"], flake["builds"]) == (SLOW, 2, 6)
    assert [issue["number"] for issue in board["closed"]] == [day.mended.number]


@pytest.mark.parametrize(
    ("query", "issues", "failures", "flakes", "closed"),
    [
        ({"q": "CURRENCY price"}, 2, 0, 0, 0),
        ({"q": "just me"}, 1, 0, 0, 0),
        ({"q": "postcode"}, 0, 1, 0, 0),
        ({"q": "test_refund"}, 0, 0, 0, 1),
        ({"q": "%"}, 0, 0, 0, 0),
        ({"q": "\0"}, 0, 0, 0, 0),
        ({"job": "stock"}, 0, 0, 1, 0),
        ({"job": "unit"}, 2, 0, 0, 0),
        ({"state": "failing"}, 2, 2, 0, 0),
        ({"state": "needs-log"}, 1, 0, 0, 0),
        ({"state": "flaky"}, 0, 0, 1, 0),
        ({"state": "failing", "job": "lint"}, 0, 1, 0, 0),
        ({"q": "", "job": "", "category": "", "state": ""}, 3, 2, 1, 1),
    ],
)
async def test_a_filter_applies_to_every_list(on_duty, query, issues, failures, flakes, closed):
    board = await on_duty.json(on_duty.board, **query)

    counts = ("matching_issues", "unreported_count", "flaky_count", "closed_count")
    assert [board[name] for name in counts] == [issues, failures, flakes, closed]


async def test_every_link_to_the_bots_own_pages_works(on_duty):
    links = (await on_duty.get(on_duty.board)).document.links
    own = {link for link in links if link.startswith("/")}

    assert len(own) > 6
    for link in own:
        assert (await on_duty.get(link)).status == 200, link


async def test_filter_by_category(story, visitor):
    memory = await story.report(report(OTHER, "MemoryError: out of memory"))
    await story.report()

    assert "oom" in (await visitor.json(visitor.board))["categories"]
    assert numbers(await visitor.json(visitor.board, category="oom")) == [[memory.number]]


async def test_an_empty_board_says_what_to_do_next(visitor):
    text = await visitor.text(visitor.board)

    assert "No build of main seen yet" in text
    assert "label it ci-failure" in text


async def test_the_filled_in_issue_is_one_that_the_bot_can_read(story, visitor):
    await story.land(green(), red())
    (failure,) = (await visitor.json(visitor.board))["unreported"]
    form = URL(failure["new_issue_url"])

    assert form.path == f"/{story.repo.full_name}/issues/new"
    issue = await story.report(form.query["body"], form.query["title"], [form.query["labels"]])

    assert TEST in said(issue)
    board = await visitor.json(visitor.board)
    assert board["unreported"] == []
    assert board["groups"][0]["cause"]["signature"] == failure["cause"]["signature"]


async def test_an_issue_about_a_whole_job_covers_it(story, visitor):
    await story.land({"lint": passed()}, {"lint": failed("it is not tidy\n")})
    (failure,) = (await visitor.json(visitor.board))["unreported"]
    form = URL(failure["new_issue_url"]).query

    await story.report(form["body"], form["title"])

    assert (await visitor.json(visitor.board))["unreported"] == []
    assert "The whole job lint" in await visitor.text(visitor.board)


async def test_one_cause_in_several_jobs_is_one_failure(story, visitor):
    await story.land({"linux": red(), "mac": red()})

    (failure,) = (await visitor.json(visitor.board))["unreported"]
    assert failure["job_count"] == 2


async def test_only_a_pass_ends_a_failure(story, visitor):
    await story.land(red(), Result("canceled", ""))
    await story.build(green(), kind="manual")
    assert unreported(await visitor.json(visitor.board)) == ["tests"]

    await story.land(green())
    assert "No job is failing on main" in await visitor.text(visitor.board)


async def test_a_failure_on_another_branch_is_not_on_the_board(story, visitor):
    await story.land(green())
    commit = story.repo.commit("Try something", branch="trial")
    await story.build(red(), commit=commit, branch="trial")

    board = await visitor.json(visitor.board)
    assert (board["failing_jobs"], board["unreported"]) == (0, [])


async def test_a_job_that_was_removed_while_red_leaves_the_board(story, visitor):
    await story.land({"old": red(), "lint": passed()}, {"lint": passed()})
    assert unreported(await visitor.json(visitor.board)) == ["old"]

    await story.land({"lint": passed()})
    board = await visitor.json(visitor.board)
    assert (board["failing_jobs"], board["unreported"]) == (0, [])


async def test_two_breakages_with_different_causes_are_no_flake(story, visitor):
    await story.land(red(), green(), red(OTHER_ERROR), green())

    assert (await visitor.json(visitor.board))["flaky"] == []


async def test_a_pass_on_a_retry_is_a_flake(story, visitor):
    build = await story.land(red())
    story.ci.retry(build, "tests", green())
    await story.settle()

    board = await visitor.json(visitor.board)
    (flake,) = board["flaky"]
    assert (flake["test"]["id"], flake["retries"], board["unreported"]) == (TEST, 1, [])


async def test_a_mass_failure_makes_no_test_flaky(story, visitor):
    everything = job({f"{TEST}_{n}": "FAILED" for n in range(30)})
    await story.land(everything, green(), everything)

    board = await visitor.json(visitor.board)
    assert board["flaky"] == []
    assert [failure["test_count"] for failure in board["unreported"]] == [30]


async def test_a_group_holds_together_when_its_oldest_issue_closes(story, visitor):
    oldest, *others = [await story.report() for _ in range(5)]
    assert f"Also #{others[2].number}, #{others[3].number}" in await visitor.text(visitor.board)

    oldest.close()
    await story.settle()

    board = await visitor.json(visitor.board)
    assert numbers(board) == [[issue.number for issue in others]]
    assert board["closed"] == []  # a person closed it


async def test_people_can_part_a_group_and_take_an_issue_off_the_board(story, visitor):
    first, second = await story.report(), await story.report()
    second.comment(f"/sheriff not-duplicate #{first.number}")
    await story.settle()
    assert sorted(numbers(await visitor.json(visitor.board))) == [[first.number], [second.number]]

    second.unlabel("ci-failure")
    await story.settle()
    assert numbers(await visitor.json(visitor.board)) == [[first.number]]
