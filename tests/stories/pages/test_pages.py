"""From a build or a report to what the pages show."""

from urllib.parse import unquote

from yarl import URL

from tests.features.suspects.harness import break_the_cart
from tests.shop import TEST, green, job, red, report
from tests.stories.acting import LEGS
from tests.stories.story import comment_of, said
from tests.web.pages.visitor import SCRIPT, numbers, rows

TOKEN = "ghp_" + "a1B2" * 9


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


async def test_a_failure_without_an_issue_has_its_first_commit_and_its_suspect(story, visitor):
    await story.land(dict.fromkeys(LEGS, green()))
    story.repo.merge("Tidy up", {"shop/far_away.py": "A = 1\n"})
    culprit = break_the_cart(story.repo)
    windows = {leg: red() if "windows" in leg else green() for leg in LEGS}
    await story.build(windows)
    await story.land(windows)

    (failure,) = (await visitor.json(visitor.board))["unreported"]
    assert failure["first_failure"]["sha"] == culprit.merge_commit.sha
    assert not failure["first_failure"]["at_least"]
    assert failure["job_names"] == ["tests (only Windows, 4 of 12)"]
    assert failure["suspect"]["pull"] == culprit.number
    for query, count in ((f"#{culprit.number}", 1), ("check each item", 1), ("tidy", 0)):
        assert (await visitor.json(visitor.board, q=query))["unreported_count"] == count


async def test_a_failure_on_another_branch_is_not_on_the_board(story, visitor):
    await story.land(green())
    commit = story.repo.commit("Try something", branch="trial")
    await story.build(red(), commit=commit, branch="trial")

    board = await visitor.json(visitor.board)
    assert (board["failing_jobs"], board["unreported"]) == (0, [])


async def test_people_can_part_a_group_and_take_an_issue_off_the_board(story, visitor):
    first, second = await story.report(), await story.report()
    second.comment(f"/sheriff not-duplicate #{first.number}")
    await story.settle()
    assert sorted(numbers(await visitor.json(visitor.board))) == [[first.number], [second.number]]

    second.unlabel("ci-failure")
    await story.settle()
    assert numbers(await visitor.json(visitor.board)) == [[first.number]]


async def test_a_log_that_was_not_read_is_never_shown_as_a_pass(story, visitor):
    await story.land(green(), green(), red())
    lost = story.ci.run({"tests": red()}, commit=story.repo.commit())
    lost.job("tests").expire_log()
    await story.settle()

    page = await visitor.json(visitor.history)

    # The last pass is read for the board's suspects.
    assert rows(page) == {"tests": ["job-passed", "passed", "failed", "unread"]}
    assert (page["failures"], page["unconfirmed"], page["runs"]) == (1, 1, 3)
    text = await visitor.text(visitor.history)
    assert "Logs not read 2" in text
    assert "nothing shows that this test ran" in text
    assert "this test may have failed there" in text
    assert TEST in URL(page["new_issue_url"]).query["body"]


async def test_the_comment_links_to_the_history_over_https(story, visitor, bot):
    await bot.restart(public_url="http://sheriff.example.com")
    issue = await story.broken()

    own = [url for url in comment_of(issue).rendered.links if "sheriff.example.com" in url]
    (link,) = [url for url in own if "/tests?" in url]

    assert {URL(url).scheme for url in own} == {"https"}
    assert rows(await visitor.json(URL(link).raw_path_qs)) == {"tests": ["passed", "failed"]}


async def test_peoples_text_stays_text(story, visitor):
    name = f"{TEST}[{SCRIPT}]"
    story.repo.merge(SCRIPT, {"shop/cart.py": "x = 1\n"})
    await story.build({SCRIPT: job({name: "FAILED"}, f"ValueError: {SCRIPT}")})
    answers = [await visitor.get(visitor.board)]
    issue = await story.report(report(name, f"ValueError: {SCRIPT}"), SCRIPT)
    answers += [await visitor.get(each) for each in (visitor.history, visitor.issue(issue))]
    answers += [
        await visitor.get(visitor.board, q=SCRIPT, job=SCRIPT),
        await visitor.get(visitor.history, case=SCRIPT),
    ]

    for answer in answers:
        assert SCRIPT in answer.document.text
        assert "script" not in [tag for tag, _ in answer.document.tags]
        assert not [key for _, attrs in answer.document.tags for key in attrs if key[:2] == "on"]


async def test_credentials_are_redacted_and_cannot_be_searched_for(story, visitor):
    error = f"ValueError: {TOKEN} was refused"
    await story.land(red(error))
    bodies = [(await visitor.get(visitor.board, format="json")).body]
    issue = await story.report(report(error=error), title=error)
    for path in (visitor.board, visitor.history, visitor.issue(issue)):
        bodies += [(await visitor.get(path, format=kind)).body for kind in ("html", "json")]

    assert all("[redacted]" in body and TOKEN[:12] not in unquote(body) for body in bodies)
    assert (await visitor.json(visitor.board, q=TOKEN[:8]))["groups"] == []
