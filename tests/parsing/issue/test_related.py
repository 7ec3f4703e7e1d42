"""The issues that a writer calls similar."""

import pytest

from bot.model import Project
from bot.parsing.issue import parse_issue
from bot.rules import default_rules

URL = "https://github.com/acme/shop/issues"
SAID = {
    "Similar to #12": (12,),
    "**Duplicate of #12.**": (12,),
    "Probably a dup of #12?": (12,),
    "dupe of GH-12": (12,),
    "This duplicates #12": (12,),
    "Duplicate: #12": (12,),
    "It is the same failure as in #12": (12,),
    "Looks similar to issue #12, #13 and #14": (12, 13, 14),
    "Similar issues:\n- #12\n- #13\n\nFixed by\n- #14": (12, 13),
    f"Same as {URL}/12#issuecomment-7 and {URL}/13": (12, 13),
    f"Duplicate of [the old one]({URL}/12)": (12,),
    "Duplicate of Acme/Shop#12": (12,),
    "Duplicate of acme/till#11 and #12": (12,),
    "Not a duplicate of #11, but similar to #12": (12,),
    "Not sure if this is a duplicate of #12": (12,),
    "Duplicate of #12, and #13 fixes it": (12,),
    "Not a duplicate of #12": (),
    "This isn\u2019t the same as #12": (),
    "I don't think that it is a duplicate of #12": (),
    "I thought it was a dup of #12, but it is not.": (),
    "~~Duplicate of #12~~": (),
    "#11 is a duplicate of #12": (),
    "> Duplicate of #12": (),
    'Someone wrote "duplicate of #12"': (),
    "Write `Duplicate of #12` to mark it": (),
    "```\nsimilar to #12\n```": (),
    "<!-- Duplicate of #12 -->": (),
    "- [ ] Duplicate of #12": (),
    "Duplicate of acme/till#12": (),
    "Duplicate of https://git.example.com/acme/shop/issues/12": (),
    "Similar to https://github.com/acme/shop/pull/12": (),
    "Similar to #12abc": (),
    "It fails since #12": (),
}


def related(body, full_name="acme/shop"):
    return parse_issue("", body, default_rules(), Project(full_name=full_name)).related


@pytest.mark.parametrize("body", SAID)
def test_what_counts(body):
    assert related(body) == SAID[body]


def test_offline_only_a_bare_number_counts():
    assert related(f"Same as {URL}/11, acme/shop#12 and #13", None) == (13,)
