"""GitHub is asked who may give a command."""

from tests.stories.steering import reactions, say, set_rules


async def test_a_denied_comment_costs_one_reaction_and_nothing_else(story, sandbox):
    issue = await story.broken()
    before = len(sandbox.writes(story.repo))
    await say(story, issue, "/sheriff hold\n/sheriff help\n/sheriff nonsense", by="stranger")
    (write,) = sandbox.writes(story.repo)[before:]
    assert write.path.endswith("/reactions")


async def test_a_command_waits_while_the_permission_cannot_be_read(story, sandbox, bot):
    issue = await story.report()
    with sandbox.fail("GET */permission", 502, times=None):
        asked = await say(story, issue, "/sheriff hold")
    assert reactions(asked) == []
    await bot.hurry()
    assert (reactions(asked), "keep-open" in issue.labels) == (["+1"], True)


async def test_a_listed_app_may_steer_only_the_issue_that_it_opened(story):
    await set_rules(story, "commands: {bots: [Agent]}")
    own, other = await story.report(by="agent[bot]"), await story.report()
    asked = [await say(story, each, "/sheriff status", by="agent[bot]") for each in (own, other)]
    assert list(map(reactions, asked)) == [["+1"], ["-1"]]
