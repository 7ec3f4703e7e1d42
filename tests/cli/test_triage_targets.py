"""What the argument of `ci-sheriff triage` names, as people paste it."""

import pytest

from bot.cli.targets import Named, read_target
from bot.errors import InputError
from bot.model import ActionsLink

SERVER = "https://github.com"
SHOP = f"{SERVER}/acme/shop"
RUN = f"{SHOP}/actions/runs/5"
UUID = "0190046e-e199-453b-a302-a21a4d649d31"


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("acme/shop", Named("acme/shop")),
        ("acme/shop.js#3", Named("acme/shop.js", 3)),
        (f"{SHOP}.git", Named("acme/shop")),
        (f"{SHOP}_", Named("acme/shop_")),
        (f"{SHOP}/?tab=readme-ov-file", Named("acme/shop")),
        (f"{SHOP}#readme", Named("acme/shop")),
        (f"{SHOP}/issues/3#issuecomment-1", Named("acme/shop", 3)),
        (f" <{SHOP}/pull/3> ", Named("acme/shop", 3, True)),
        (f"<{SHOP}/pull/3|the fix>", Named("acme/shop", 3, True)),
        (f"[{SHOP}/pull/2]({SHOP}/pull/3)", Named("acme/shop", 3, True)),
        (f'"{SHOP}/issues/3"', Named("acme/shop", 3)),
        ("acme/shop/actions/runs/5", ActionsLink(RUN, "acme/shop", 5)),
        (f"{SHOP}/pull/3.", Named("acme/shop", 3, True)),
        (f"{SHOP}/pull/3/checks?check_run_id=9", Named("acme/shop", 3, True)),
        ("www.github.com/acme/shop/pull/3/files#diff-1", Named("acme/shop", 3, True)),
        (f"{RUN}?pr=3", ActionsLink(RUN, "acme/shop", 5)),
        (f"{RUN}/attempts/2", ActionsLink(f"{RUN}/attempts/2", "acme/shop", 5, None, 2)),
        (f"{RUN}/job/7?pr=3#step:4:12", ActionsLink(f"{RUN}/job/7", "acme/shop", 5, 7)),
    ],
)
def test_it_is_read(text, target):
    assert read_target(text, SERVER) == target


@pytest.mark.parametrize("tail", [f"#{UUID}", f"#{UUID}/12-34", f"/steps/canvas?jid={UUID}"])
def test_a_buildkite_job_is_read(tail):
    assert read_target(f"buildkite.com/acme/shop/builds/4{tail}", SERVER).job_id == UUID


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("https://git.test/acme/shop/actions/runs/5", "git.test is neither github.com"),
        (f"https://git.test/?next={RUN}", "git.test is neither"),
        ("https://github.com@git.test/acme/shop/pull/3", "git.test is neither"),
        ("git.test/acme/shop", "git.test is neither"),
        (f"{SHOP}/runs/7?check_suite_focus=true", "Open it"),
        (f"{SHOP}/actions", "is not OWNER/REPO"),
        ("https://buildkite.com/acme/shop", "is not OWNER/REPO"),
        ("acme/..", "is not OWNER/REPO"),
        ("acme/..?x", "is not OWNER/REPO"),
        ("", "is not OWNER/REPO"),
        ("\x1b[2J", "is not OWNER/REPO"),
    ],
)
def test_anything_else_is_refused(text, words):
    with pytest.raises(InputError, match=words) as caught:
        read_target(text, SERVER)
    assert str(caught.value).isprintable()
