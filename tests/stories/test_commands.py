"""Commands that need more of GitHub than the thread, and that they stay done."""

from tests.shop import OTHER, OTHER_ERROR, TEST, green, red
from tests.stories.steering import reactions, say
from tests.stories.story import said


async def test_retriage_reads_a_linked_log_again(story):
    nightly = story.repo.run({"nightly": red(OTHER_ERROR)}).job("nightly")
    nightly.expire_log(404)
    issue = await story.report(nightly.url)
    nightly.expired_status = None
    await say(story, issue, "Any news?")
    assert OTHER_ERROR not in said(issue)
    asked = await say(story, issue, "/sheriff retriage")
    assert (reactions(asked), OTHER_ERROR in said(issue)) == (["+1"], True)


async def test_suspect_and_not_suspect_undo_each_other(story):
    await story.land(green())
    source = "def total(items):\n    raise ValueError('the price list has no currency')\n"
    pull = story.repo.merge("Demand a currency in the price list", {"shop/cart.py": source})
    await story.build(red())
    issue = await story.report()
    assert f"first failure: PR {pull.number}" in said(issue)

    await say(story, issue, f"/sheriff not-suspect {pull.url}")
    assert f"first failure: PR {pull.number}" not in said(issue)
    assert f"maintainer cleared PR {pull.number}" in said(issue)
    await say(story, issue, f"/sheriff suspect #{pull.number}")
    assert "Pinned by maintainer." in said(issue)
    assert "cleared" not in said(issue).lower()


async def test_fixed_by_counts_only_commits_with_the_fix(story):
    issue = await story.broken()
    fix = story.repo.open_pull("Add a currency", {"shop/prices.py": "CURRENCY = 'EUR'\n"})
    await say(story, issue, f"/sheriff fixed-by #{fix.number}")
    await story.land(green(), green())
    assert f"The fix, PR {fix.number}, is not on main yet" in said(issue)
    fix.merge()
    await story.build(green())
    assert (issue.state, "1 so far" in said(issue)) == ("open", True)
    await story.land(green())
    assert issue.state == "closed"


async def test_overrides_survive_a_restart_a_retriage_and_the_loss_of_their_comment(story, bot):
    issue, twin = await story.broken(), await story.report()
    pinned, cleared, fix = (story.repo.merge(f"Change {n}") for n in range(3))
    commands = [
        f"track {OTHER}",
        f"untrack {TEST}",
        "track job docs",
        f"not-duplicate #{twin.number}",
        f"suspect #{pinned.number}",
        f"not-suspect #{cleared.number}",
        f"fixed-by #{fix.number}",
        "flaky",
        "hold",
    ]
    given = await say(story, issue, "\n".join(f"/sheriff {each}" for each in commands))
    before, labels = said(issue), issue.labels
    assert before.partition("Overrides:")[2].count("maintainer") == len(commands)

    given.delete()
    await story.settle()
    await bot.restart()
    asked = await say(story, issue, "/sheriff retriage")
    assert (reactions(asked), said(issue), issue.labels) == (["+1"], before, labels)
