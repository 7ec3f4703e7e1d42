"""Workflows assign and mention the failing file's owners, from CODEOWNERS."""

import pytest

from tests.features.filing.jobs import compiler
from tests.shop import FILE, green, red
from tests.stories.acting import FILING, filed, turn_on
from tests.stories.story import on_both_services

OWNERS = f"* @bob\n/{FILE} @ada @acme/cart cy@example.com\n/src/ @cy\n"


async def asking_for(story, then, files=None):
    for login in ("ada", "bob", "cy"):
        story.repo.grant(login, "write")
    story.repo.commit("Name the owners", files or {".github/CODEOWNERS": OWNERS})
    await turn_on(story, f"{FILING}workflows: [{{when: {{}}, then: {{{then}}}}}]\n")


def told(story, issue):
    """Who is assigned, and who was mentioned."""
    return [[each.login for each in people] for people in (issue.assignees, story.repo.mentions)]


@on_both_services
@pytest.mark.parametrize(
    ("then", "expected"),
    [("assign_owners: true", [["ada"], []]), ("mention_owners: true", [[], ["acme/cart", "ada"]])],
)
async def test_people_are_assigned_and_teams_mentioned_too(story, then, expected):
    await asking_for(story, then)
    await story.land(green(), red(), red(), red())
    assert told(story, *filed(story)) == expected


async def test_an_owner_who_leaves_the_issue_is_not_assigned_again(story):
    await asking_for(story, "assign_owners: true")
    issue = await story.broken()
    issue.unassign("ada")
    await story.land(red(), green())
    assert told(story, issue) == [[], []]


async def test_owners_are_assigned_when_the_failing_file_becomes_known(story):
    await asking_for(story, "assign_owners: true")
    issue = await story.report("Something is wrong")
    assert told(story, issue) == [[], []]
    issue.edit(body=f"`{FILE}::test_total` fails")
    await story.settle()
    assert told(story, issue) == [["ada"], []]


async def test_without_a_test_it_is_the_owners_of_the_crash_site(story):
    await asking_for(story, "assign_owners: true", {"CODEOWNERS": OWNERS, "src/cart.c": ""})
    await story.land({"build": compiler()}, {"build": compiler()})
    assert told(story, *filed(story)) == [["cy"], []]


@pytest.mark.parametrize(
    ("files", "assigned"),
    [
        ({"docs/CODEOWNERS": "* @cy"}, ["cy"]),
        ({".github/CODEOWNERS": "*.js @ada", "CODEOWNERS": "* @bob"}, []),
        ({"shop/CODEOWNERS": "* @bob"}, []),
    ],
    ids=["the last place", "only the first", "none"],
)
async def test_the_file_is_the_one_that_github_reads(story, files, assigned):
    await asking_for(story, "assign_owners: true", files)
    assert told(story, await story.broken()) == [assigned, []]
