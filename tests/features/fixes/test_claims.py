import pytest

from bot.features.fixes.claims import claimed_issues, may_claim
from tests.features.table import REPOSITORY

CLAIMS = {
    "Fixes #12": [12],
    "closes: #12, and resolves #3.": [12, 3],
    "Fixed acme/shop#12": [12],
    "FIX GH-12": [12],
    f"Fixes {REPOSITORY.html_url}/issues/12": [12],
    "Fixes #12, #13": [12],
    "Fixes other/shop#12": [],
    "Prefixes #12": [],
    "See #12": [],
    "Fixes #12abc": [],
    "<!-- Fixes #12 -->": [],
    "Write `Fixes #12` there.": [],
    "```\nFixes #12\n```\nFixes #3": [3],
}


@pytest.mark.parametrize(("text", "numbers"), CLAIMS.items())
def test_what_claims_a_fix(text, numbers):
    assert claimed_issues(text, REPOSITORY) == numbers
    assert may_claim(text) or not numbers
