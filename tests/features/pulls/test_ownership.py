"""Main has the failure too, and yet it is the pull request's own."""

import pytest

from tests.features.pulls.scene import NEW, ON_MAIN, Note
from tests.shop import FILE, green, red, report

CULPRIT = "Read the currency from the price list"


@pytest.mark.parametrize("claimed", [1, 2])
def test_it_claims_to_fix_the_issue_or_its_duplicate(repo, claimed):
    repo.broken()
    repo.report()
    note = Note(repo, red(), fixes=frozenset([claimed]))
    assert (note.headings, f"meant to fix #{claimed}" in note.said) == ([NEW], True)


def test_it_claims_an_issue_that_only_names_the_test(repo):
    repo.broken()
    repo.report("`tests/test_cart.py::test_total` fails on main.")
    assert Note(repo, red(), fixes=frozenset([2])).headings == [NEW]


def test_it_claims_to_fix_something_else(repo):
    repo.broken()
    repo.report(report("tests/test_pay.py::test_refund", "KeyError: 'postcode'"))
    assert Note(repo, red(), fixes=frozenset([2])).headings == [ON_MAIN]


@pytest.mark.parametrize("title", ["Fix test_total", "fix: make test_total pass again"])
def test_its_title_names_the_test(repo, title):
    repo.land(green(), red())
    assert Note(repo, red(), pull={"title": title}).headings == [NEW]


@pytest.mark.parametrize(
    ("paths", "heading"),
    [
        ((FILE,), NEW),
        ((f"services/shop/{FILE}",), NEW),
        (("tests/test_stock.py", "README.md"), ON_MAIN),
        (("shop/cart.py",), ON_MAIN),
    ],
)
def test_it_changes_the_tests_own_file(repo, paths, heading):
    repo.land(green(), red())
    assert Note(repo, red(), paths=paths).headings == [heading]


def test_it_changes_more_files_than_github_lists(repo):
    repo.land(green(), red())
    note = Note(repo, red(), paths=None)
    assert (note.excuses, "changes the failing" in note.said) == (False, False)


def reverted(repo):
    repo.land(green())
    repo.build(red(), repo.commit(f"{CULPRIT} (#7)"))
    repo.build(green(), repo.commit(f'Revert "{CULPRIT}" (#8)'))


@pytest.mark.parametrize("base", [2, 3, 4])
@pytest.mark.parametrize(
    ("title", "body"),
    [
        (CULPRIT, ""),
        (f"{CULPRIT}, take 2", ""),
        (f'Reland "{CULPRIT}"', ""),
        (f'Revert "Revert "{CULPRIT}""', "Reverts acme/shop#8"),
        ("Currencies", "Relands #7"),
        ("Currencies", "A second try at #7."),
        ("Reland currencies", "Fixes #55"),
    ],
)
def test_it_relands_the_culprit(repo, title, body, base):
    reverted(repo)
    assert Note(repo, red(), base=base, pull={"title": title, "body": body}).headings == [NEW]


@pytest.mark.parametrize("base", [2, 4])
def test_it_relands_the_culprit_under_another_name(repo, base):
    reverted(repo)
    assert not Note(repo, red(), base=base).excuses


def test_a_breakage_that_was_reverted_twice_is_no_flake(repo):
    reverted(repo)
    repo.build(red(), repo.commit("Currencies (#9)"))
    repo.build(green(), repo.commit('Revert "Currencies" (#10)'))
    assert Note(repo, red()).headings == [NEW]


def test_a_bystander_of_a_revert_is_told_to_update(repo):
    reverted(repo)
    assert "update your branch" in Note(repo, red(), base=3).said
