"""`/sheriff duplicate` never leaves a failure without an open issue."""

from tests.shop import OTHER, OTHER_ERROR, report


def test_a_closed_original_is_refused_until_it_is_reopened(repo):
    original, copy = repo.broken(), repo.report()
    original.close()
    assert copy.say(f"/sheriff duplicate #{original.number}") == []
    assert (copy.state, "Reopen it first" in copy.replies[0]) == ("open", True)
    original.reopen()
    copy.say(f"/sheriff duplicate #{original.number}")
    assert copy.state == "closed"


def test_the_end_of_a_chain_must_be_open(repo):
    original, middle = repo.broken(), repo.report()
    middle.say(f"/sheriff duplicate #{original.number}")
    first, second = repo.report(), repo.report(report(OTHER, OTHER_ERROR))
    first.say(f"/sheriff duplicate #{middle.number}")
    original.close()
    second.say(f"/sheriff duplicate #{middle.number}")
    assert (first.state, second.state) == ("closed", "open")
    assert f"#{original.number} is closed" in second.replies[0]
