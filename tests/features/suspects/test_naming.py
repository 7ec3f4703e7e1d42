"""Who is named, and how: merges, weak evidence, proof, and the cost in requests."""

from datetime import timedelta

import pytest

from bot.features.suspects import gather
from bot.features.suspects.store import MAX_REQUESTS
from tests.features.suspects.harness import BREAKING, break_the_cart, commits_read, merge_others
from tests.features.table import REPOSITORY
from tests.shop import FILES, green, red, report


@pytest.mark.parametrize("method", ["squash", "merge", "rebase"])
async def test_a_pull_request_is_one_suspect_however_it_was_merged(shop, method):
    def change(repo):
        pull = repo.open_pull("Check each item", BREAKING)
        pull.commit("Answer the review", {"shop/cart.py": BREAKING["shop/cart.py"] + "    pass\n"})
        pull.merge(method)
        return pull

    pull = shop.regress(change)
    text = (await shop.report()).said
    assert f"PR {pull.number} Check each item: likely. Changes total in shop/cart.py" in text
    assert text.count(f"PR {pull.number} ") == 1
    assert "Tidy" not in text


async def test_a_direct_push_is_named_by_its_commit(shop):
    commit = shop.regress(lambda repo: repo.commit("Check each item", BREAKING))
    issue = await shop.report()
    assert f"{commit.sha[:7]} Check each item: likely." in issue.said
    assert f"{REPOSITORY.html_url}/commit/{commit.sha}" in issue.rendered.links


async def test_nobody_is_mentioned_and_no_backlink_lands(shop):
    bystander = shop.repo.open_issue("Another matter")
    title = f"Fix #{bystander.number} for @grace `x` ![a](http://127.0.0.1:9/a.png)"
    pull = shop.regress(lambda repo: repo.merge(title, BREAKING, by="ada"))
    issue = await shop.report()
    shown = issue.rendered
    assert f"PR {pull.number} Fix #{bystander.number} for @grace" in issue.said
    assert not (shown.mentions or shown.references or shown.images)


async def test_weak_evidence_gives_only_the_range(shop):
    shop.regress(lambda repo: merge_others(repo, 1))
    text = (await shop.report()).said
    assert "No suspect among 3 commits between the last pass and first failure." in text
    assert "No change stands out" in text
    assert "Tidy" not in text


async def test_an_infrastructure_failure_blames_no_change(shop, sandbox):
    error = "OSError: [Errno 28] No space left on device"
    shop.land(green())
    break_the_cart(shop.repo)
    shop.build(red(error))
    text = (await shop.report(report(error=error))).said
    assert "No suspect among 1 commit" in text
    assert "looks like an infrastructure failure" in text
    assert not commits_read(sandbox, shop.repo)


async def test_a_change_that_was_reverted_before_the_failure_drops_out(shop):
    def change(repo):
        pull = break_the_cart(repo)
        repo.merge(f'Revert "{pull.title}"', {"shop/cart.py": FILES["shop/cart.py"]})

    shop.regress(change)
    assert "No suspect among 4 commits" in (await shop.report()).said


async def test_the_option_to_mention_spares_a_mere_suspect(shop):
    shop.repo.commit("Rules", {".github/ci-sheriff.yml": "suspects: {mention_culprit: true}"})
    shop.regress()
    issue = await shop.report()
    assert ": likely." in issue.said
    assert not issue.rendered.mentions


async def test_documentation_is_not_confirmed_though_it_came_between_pass_and_failure(shop):
    shop.land(green())
    shop.repo.merge("Explain the cart's total", {"README.md": "See total in shop/cart.py.\n"})
    shop.build(red())
    assert "No suspect among 1 commit" in (await shop.report()).said


async def test_path_hints_tie_a_change_to_a_job(shop):
    rules = "suspects: {path_hints: [{job: ^tests, paths: [native/]}]}"
    shop.repo.commit("Rules", {".github/ci-sheriff.yml": rules})
    pull = shop.regress(lambda repo: repo.merge("Go faster", {"native/a.c": "int a;\n"}))
    text = (await shop.report()).said
    assert f"PR {pull.number} Go faster: possible. Touches native/a.c, which the rules tie" in text


async def test_a_window_too_long_to_rank_is_not_read(shop, sandbox, monkeypatch):
    monkeypatch.setattr(gather, "MAX_COMMITS", 2)
    shop.regress()
    assert "They are too many to rank." in (await shop.report()).said
    assert not commits_read(sandbox, shop.repo)


async def test_a_large_window_is_ranked_in_a_child_process(shop, monkeypatch):
    monkeypatch.setattr(gather, "RANKED_HERE", 0)
    pull = shop.regress()
    assert f"PR {pull.number} Check each item: likely." in (await shop.report()).said


async def test_one_commit_that_cannot_be_read_leaves_the_rest_ranked_with_doubt(shop, sandbox):
    pull = shop.regress()
    with sandbox.fail(f"GET */commits/{shop.repo.head.sha}", 502, times=None, repo=shop.repo):
        issue = await shop.report()
        assert f"PR {pull.number} Check each item: possible." in issue.said
    assert issue.wake_at - shop.table.now < timedelta(minutes=1)
    await shop.look(issue)
    assert f"PR {pull.number} Check each item: likely." in issue.said


async def test_a_long_window_is_read_over_several_looks_within_the_cap(shop, sandbox):
    shop.land(green())
    pull = break_the_cart(shop.repo)
    for n in range(MAX_REQUESTS // 2 + 5):
        shop.repo.commit(f"Tidy up (#{1000 + n})")
    shop.build(red())
    issue = await shop.report()
    assert len(commits_read(sandbox, shop.repo)) == MAX_REQUESTS // 2
    assert issue.wake_at - shop.table.now < timedelta(minutes=1)
    await shop.look(issue)
    assert f"of 86 commits between the last pass and first failure: PR {pull.number}" in issue.said
    assert len(commits_read(sandbox, shop.repo)) == 86
