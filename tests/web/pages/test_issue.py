import pytest

from tests.shop import green, red, report


def decisions(page, topic):
    return [made["markdown"] for made in page["decisions"] if made["topic"] == topic]


async def test_every_decision_is_there_with_its_reason(table, visitor):
    issue = table.broken()
    table.land(green(), green())

    page = await visitor.json(visitor.issue(issue))

    assert (page["issue"]["state"], page["issue"]["closed_by_bot"]) == ("closed", True)
    assert "the price list has no currency" in decisions(page, "cause")[0]
    newest, between, oldest = decisions(page, "status")
    assert ("2 passes" in newest, "1 so far" in between, "none so far" in oldest) == (True,) * 3
    assert table.main.commits[-1].sha[:7] in decisions(page, "state")[0]
    text = await visitor.text(visitor.issue(issue))
    assert text.index("Removed sheriff:verifying") < text.index("Added sheriff:verifying")


async def test_it_says_why_an_issue_stays_open(table, visitor):
    issue = table.broken()
    issue.say("/sheriff hold")

    assert "maintainer put this on hold" in await visitor.text(visitor.issue(issue))
    assert "On hold" in await visitor.text(visitor.board)


async def test_other_issues_are_links(table, visitor):
    first, second = table.report(), table.report()

    links = (await visitor.get(visitor.issue(second))).document.links

    assert any(link.endswith(f"/issues/{first.number}") for link in links)


async def test_looking_again_adds_no_decision(table, visitor):
    issue = table.broken()
    before = await visitor.json(visitor.issue(issue))

    issue.label("urgent")

    assert (await visitor.json(visitor.issue(issue)))["decisions"] == before["decisions"]


async def test_an_issue_that_the_bot_does_not_follow(table, visitor):
    issue = table.report(labels=[])

    answer = await visitor.get(visitor.issue(issue))

    assert answer.status == 404
    assert "once it has the ci-failure label" in answer.document.text
    assert visitor.board in answer.document.links


@pytest.mark.parametrize(
    ("reason", "style", "said"),
    [
        ("not_planned", "not-planned", "closed as not planned by a person"),
        ("duplicate", "duplicate", "closed as a duplicate by a person"),
        ("completed", "by-hand", "closed by a person"),
        (None, "closed", "closed by the bot"),
    ],
)
async def test_only_a_close_after_passes_is_green(table, visitor, reason, style, said):
    issue = table.broken()
    table.land(green())
    issue.close(reason) if reason else table.land(green())

    for path in (visitor.issue(issue), visitor.history):
        document = (await visitor.get(path)).document
        styles = [attrs.get("class", "") for _, attrs in document.tags]
        assert said in document.text
        assert [each for each in styles if each.startswith("state ")] == [f"state {style}"]
        assert ("progress" in styles) is (reason is None)


async def test_a_long_error_is_cut_in_a_row_and_whole_on_the_issues_page(table, visitor):
    advice = "To mend this, " + "read the manual and " * 8 + "try again"
    error = f"ValueError: The list in v1.2 has no currency, e.g. EUR. {advice}"
    table.land(red(error))
    issue = table.report(report(error=error))

    for path in (visitor.board, visitor.history):
        text = await visitor.text(path)
        assert ("no currency, e.g. EUR. …" in text, "To mend" in text) == (True, False)
    assert (await visitor.text(visitor.issue(issue))).split("Decisions")[0].count(advice) == 1
    assert advice in (await visitor.json(visitor.board))["groups"][0]["cause"]["message"]
