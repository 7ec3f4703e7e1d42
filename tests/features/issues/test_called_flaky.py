"""What people say makes an issue flaky: its text, its labels, and its duplicates."""

import pytest

from tests.shop import OTHER, OTHER_ERROR, TRIGGER, green, red, report


def test_a_report_that_says_so(repo):
    repo.land(green(), red())
    issue = repo.report(f"It is flaky, one run in five.\n\n{report()}")
    repo.land(green(), green())
    assert (issue.state, "Closes after 21 passes" in issue.said) == ("open", True)


@pytest.mark.parametrize(
    ("label", "state"),
    [
        ("flaky-test", "open"),
        ("kind/flake", "open"),
        ("Type: Flaky Test", "open"),
        ("A-intermittent", "open"),
        ("not-flaky", "closed"),
        ("flake8", "closed"),
        ("snowflake", "closed"),
    ],
)
def test_a_label_of_the_projects_own(repo, label, state):
    issue = repo.broken()
    issue.label(label)
    repo.land(green(), green())
    assert issue.state == state


def test_of_such_a_label_and_a_command_the_later_counts(repo):
    issue = repo.broken()
    issue.label("kind/flake")
    issue.say("/sheriff not-flaky")
    assert not issue.plan.triage.verdict.flaky
    issue.label("flaky-test")
    assert issue.plan.triage.verdict.flaky


@pytest.fixture
def twins(repo):
    repo.only_woken = True
    repo.land(green(), red())
    return repo.report(f"It fails about 10% of the time.\n\n{report()}"), repo.report()


def test_a_duplicate_of_a_flaky_issue(repo, twins):
    flaky, twin = twins
    other = repo.report(report(OTHER, OTHER_ERROR))
    repo.land(green(), green())
    assert [each.state for each in (flaky, twin, other)] == ["open", "open", "closed"]
    assert f"flaky in #{flaky.number}" in twin.said and "after 44 passes" in twin.said


def test_a_person_may_say_otherwise_of_either(repo, twins):
    flaky, twin = twins
    third = repo.report()
    third.say("/sheriff not-flaky")
    fourth = repo.report()
    assert [each.plan.triage.verdict.flaky for each in (twin, third)] == [True, False]
    flaky.say("/sheriff not-flaky")
    assert not any("flaky" in each.labels for each in (flaky, twin, third, fourth))


def test_a_flaky_issue_that_was_closed_lately_counts_too(repo):
    repo.land(green(), red(), green(), red())
    old = repo.report()
    old.close("not_planned")
    repo.main.runs.clear()
    repo.look()
    assert "flaky" in repo.report(labels=TRIGGER).labels
