"""Who may give which command, and what the others get."""

import pytest

from bot.features.commands.answers import OUTSIDERS_PER_ISSUE, REPLIES_PER_ISSUE, REPLIES_PER_PERSON
from bot.github import Role
from tests.features.table import BOT
from tests.shop import FILE, OTHER

# One command of each level.
LEVELS = {"author": f"track {OTHER}", "triage": "hold", "write": "rerun"}


@pytest.mark.parametrize(
    ("by", "role", "allowed"),
    [
        ("stranger", "NONE", []),
        ("reader", "READ", []),
        ("reporter", "NONE", ["author"]),
        ("tess", "TRIAGE", ["author", "triage"]),
        ("will", "WRITE", ["author", "triage", "write"]),
        ("max", "MAINTAIN", ["author", "triage", "write"]),
        ("ada", "ADMIN", ["author", "triage", "write"]),
    ],
)
def test_each_role_may_do_what_its_level_allows(repo, by, role, allowed):
    issue = repo.broken()
    repo.github.roles[by] = Role[role]
    given = {level: issue.post(f"/sheriff {text}", by) for level, text in LEVELS.items()}
    repo.look()
    for level, comment in given.items():
        assert issue.reactions_to(comment) == ["+1" if level in allowed else "-1"]
    done = {
        "author": OTHER in issue.said,
        "triage": "keep-open" in issue.labels,
        "write": repo.ci.started,
    }
    assert [level for level in LEVELS if done[level]] == allowed


def test_an_author_may_use_a_few_commands_and_only_on_their_own_issue(repo):
    own, other, pull = repo.broken(), repo.report(), repo.github.add_pull()
    other.edit(author="someone")
    allowed = ["help", "status", "retriage", f"track {OTHER}", "track job docs"]
    denied = [f"{verb} #{other.number}" for verb in ("duplicate", "not-duplicate")]
    denied += [f"{verb} #{pull}" for verb in ("suspect", "not-suspect", "fixed-by")]
    denied += [f"untrack {OTHER}", "untrack job docs", "fixed-by none", "flaky", "not-flaky"]
    denied += ["hold", "unhold", "rerun", "bisect", "bisect cancel"]
    given = [own.post(f"/sheriff {text}", by="reporter") for text in allowed + denied]
    assert (other.say("/sheriff status", by="reporter"), other.replies) == (["-1"], [])
    assert list(map(own.reactions_to, given)) == [["+1"]] * len(allowed) + [["-1"]] * len(denied)
    assert own.overrides.count("reporter") == 2


def test_access_is_asked_for_afresh_and_a_denied_command_does_not_run_later(repo):
    issue = repo.report()
    issue.say("/sheriff flaky", by="tess")
    repo.github.roles["tess"] = Role.TRIAGE
    issue.say("/sheriff hold", by="tess")
    repo.github.roles["tess"] = Role.READ
    issue.say("/sheriff unhold", by="tess")
    assert ("keep-open" in issue.labels, "flaky" in issue.labels) == (True, False)


def test_unlisted_bots_are_ignored_whatever_their_rights(repo):
    issue = repo.report()
    repo.github.roles["helper[bot]"] = Role.ADMIN
    assert issue.say("/sheriff hold", by="helper[bot]") == []
    assert "keep-open" not in issue.labels


@pytest.mark.parametrize("listed", ["helper[bot]", "Helper[bot]", "HELPER"])
def test_a_listed_bot_has_the_access_that_github_gives_it(repo, listed):
    own, other = repo.report(), repo.report()
    own.edit(author="helper[bot]")
    repo.set_rules(f"commands: {{bots: ['{listed}']}}")
    assert own.say(f"/sheriff track {OTHER}", by="helper[bot]") == ["+1"]
    assert own.say("/sheriff hold", by="helper[bot]") == ["-1"]
    assert other.say("/sheriff status", by="helper[bot]") == ["-1"]
    repo.github.roles["helper[bot]"] = Role.TRIAGE
    assert other.say("/sheriff hold", by="helper[bot]") == ["+1"]


@pytest.mark.parametrize(("has", "asks"), [("helper[bot]", "helper"), ("helper", "helper[bot]")])
def test_a_person_and_a_bot_of_one_name_share_no_access(repo, has, asks):
    issue = repo.report()
    issue.edit(author=has)
    repo.github.roles[has] = Role.ADMIN
    repo.set_rules("commands: {bots: [helper]}")
    assert issue.say("/sheriff status", by=asks) == ["-1"]


def test_the_bots_own_comments_never_count(repo):
    issue = repo.report()
    repo.github.roles[BOT] = Role.ADMIN
    repo.set_rules("commands: {bots: [ci-sheriff]}")
    assert (issue.say("/sheriff hold", by=BOT), "keep-open" in issue.labels) == ([], False)


def test_listing_a_bot_does_not_run_what_it_said_before(repo):
    issue = repo.report()
    repo.github.roles["helper[bot]"] = Role.ADMIN
    issue.say("/sheriff hold", by="helper[bot]")
    repo.set_rules("commands: {bots: [helper]}")
    assert "keep-open" not in issue.labels


def test_a_flood_of_mistakes_gets_few_replies_and_they_return_in_an_hour(repo):
    issue = repo.report()
    flood = [issue.post("/sheriff hodl") for _ in range(REPLIES_PER_PERSON + 3)]
    repo.look()
    assert len(issue.replies) == REPLIES_PER_PERSON
    assert issue.reactions_to(flood[-1]) == ["confused"]

    for number in range(REPLIES_PER_ISSUE):
        repo.github.roles[f"member{number}"] = Role.TRIAGE
        issue.post("/sheriff help", by=f"member{number}")
    repo.look()
    assert len(issue.replies) == REPLIES_PER_ISSUE

    repo.advance(minutes=61)
    issue.say("/sheriff hodl")
    assert len(issue.replies) == REPLIES_PER_ISSUE + 1


def test_a_flood_by_outsiders_causes_few_writes_and_shuts_no_maintainer_out(repo):
    issue = repo.report()
    before = issue.comment, issue.labels, []
    for number in range(2 * OUTSIDERS_PER_ISSUE):
        issue.post("/sheriff hold", by=f"stranger{number}")
    repo.look()
    # Each of these would otherwise cost an edit of the bot's comment.
    issue.say(f"/sheriff track {FILE}::test_other", by="reporter")
    assert sum(map(len, issue.given.values())) == OUTSIDERS_PER_ISSUE
    assert (issue.comment, issue.labels, issue.replies) == before
    assert issue.say("/sheriff hold") == ["+1"]
