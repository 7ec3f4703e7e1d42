"""The story is played once; then a visitor looks around."""

import html
import io
import re
from collections import namedtuple
from contextlib import redirect_stdout

import aiohttp
import pytest
from yarl import URL

from bot.demo.narrator import Narrator
from bot.demo.stage import open_stage
from tests.shop import report
from tests.stories.story import said

Issues = namedtuple("Issues", "filed duplicate flaky nightly shipping")


@pytest.fixture(scope="module")
def transcripts():
    return {False: io.StringIO(), True: io.StringIO()}


@pytest.fixture(scope="module")
async def stage(transcripts):
    narrators = {markdown: Narrator(markdown=markdown) for markdown in transcripts}
    with pytest.MonkeyPatch.context() as patch:
        # Whoever runs the demo may have a deployment's settings at hand.
        for name, value in {"DRY_RUN": "1", "RULES_PATH": "none.yml", "HOST": "?"}.items():
            patch.setenv(name, value)
        async with open_stage() as stage:
            async for scene in stage.play():
                for markdown, narrator in narrators.items():
                    with redirect_stdout(transcripts[markdown]):
                        narrator.tell(scene, stage.shop.repo.issues.values())
            yield stage


@pytest.fixture(scope="module")
def issues(stage):
    every = [issue for issue in stage.shop.repo.issues.values() if not issue.is_pull]
    return Issues(*every)


@pytest.fixture
async def browse(stage):
    async with aiohttp.ClientSession() as session:

        async def browse(url, **form):
            assert url.startswith((f"{stage.sandbox.url}/", f"{stage.bot.url}/"))
            async with session.request("POST" if form else "GET", url, data=form or None) as reply:
                return reply.status, await reply.text()

        yield browse


def probes(stage):
    return [run for run in stage.shop.repo.runs.values() if run.event == "workflow_dispatch"]


def pull(stage, title):
    return next(each for each in stage.shop.repo.issues.values() if each.title.startswith(title))


def versions(issue):
    """The text of the bot's first comment after each edit."""
    comment = issue.bot_comments[0]
    bodies = (*comment.earlier_bodies, comment.body)
    return [" ".join(issue.render(body).text.split()) for body in bodies]


def panels(transcript):
    """The title and the text of each box in the terminal."""
    boxes = re.findall(r"╭─ (.*?) ─+╮(.*?)╰", transcript.getvalue(), re.DOTALL)
    return [(title, " ".join(text.replace("│", "").split())) for title, text in boxes]


def test_it_opens_with_the_bot_filing_one_issue_for_both_jobs(stage, issues, transcripts):
    filed = issues.filed
    title, body = panels(transcripts[False])[0]
    assert title == f"ci-sheriff files #{filed.number}: {filed.title}"
    for words in ("test_post_order", "test_total", "KeyError: 'de'", "pytest tests/"):
        assert words in body
    first = versions(filed)[0]
    assert re.search(r"KeyError: 'de'.*WorkerDiedError.*Key tax rates by ISO", first)
    assert "Sell desk lamps" not in first


def test_the_bot_files_what_the_narrator_says_and_mentions_nobody(stage, issues):
    own = [issue for issue in issues if issue.author is stage.sandbox.github.bot]
    assert own == [issues.filed, issues.flaky, issues.shipping]
    assert (issues.flaky.state, "flaky" in issues.flaky.labels) == ("open", True)
    assert stage.shop.repo.mentions == []


def test_the_contributor_hears_that_main_fails_too_and_then_that_it_is_fixed(stage, issues):
    toaster = pull(stage, "Sell toasters")
    first, *_, last = versions(toaster)
    assert (len(toaster.bot_comments), toaster.source is stage.shop.repo) == (1, False)
    assert re.search(rf"Failing on main.*KeyError: 'de'.*#{issues.filed.number}\b", first)
    assert ("update your branch" in first, "update your branch" in last) == (False, True)
    assert f"See #{issues.filed.number}." in last


def test_a_link_is_enough_to_find_the_duplicate(stage, issues):
    assert f"Same signature: #{issues.filed.number}" in versions(issues.duplicate)[0]
    assert issues.duplicate.closed_by is stage.sandbox.github.bot


def test_it_ends_with_the_fix_verified(stage, issues, transcripts):
    fix, filed = pull(stage, "Accept country codes"), issues.filed
    edit = f"ci-sheriff edits its comment on #{filed.number};"
    shown = panels(transcripts[False])
    proposed, merged, verified = (text for title, text in shown if title.startswith(edit))
    assert f"#{fix.number} is open" in proposed
    assert ("yet to pass" in merged, "Verified" in merged) == (True, False)
    assert re.search(rf"Verified on main.*{fix.merge_commit.sha[:7]}", verified)
    assert not re.search("Closes after|Failing since|Seen before|is updated", verified)
    assert (shown[-1][1], filed.state) == (verified, "closed")


def test_a_bisect_on_actions_overturns_the_guess(stage, issues):
    nightly = issues.nightly
    guess = versions(nightly)[0]
    assert ("ledger's balance: likely." in guess, "Simplify" in guess) == (True, False)
    culprit = pull(stage, "Simplify")
    assert f"PR {culprit.number} {culprit.title}: confirmed." in said(nightly)
    assert f"git revert {culprit.merge_commit.sha[:12]}" in said(nightly)
    assert "ledger's balance" not in said(nightly)
    assert {(run.workflow.file, run.inputs["job"]) for run in probes(stage)} == {
        ("bisect.yml", "ledger")
    }


def test_a_release_blames_nobody(stage, issues):
    shipping = issues.shipping
    assert "stampwise 1.4 → 2.0, and no commit in the range changes it." in said(shipping)
    assert "No suspect among 1 commit" in said(shipping)
    comment = shipping.bot_comments[0]
    assert not any("Translate" in body for body in (*comment.earlier_bodies, comment.body))
    assert any(link.startswith(stage.sandbox.buildkite.web_url) for link in comment.rendered.links)


async def test_the_board_leaves_one_failure_for_the_visitor_to_file(stage, browse):
    _, board = await browse(stage.board_url)
    (link,) = re.findall(r'href="([^"]*/issues/new\?[^"]*)"', board)
    _, form = await browse(html.unescape(link))
    assert "test_export" in form


async def test_a_pull_request_shows_its_note_its_checks_and_its_changes(stage, browse):
    repo, toaster = stage.shop.repo, pull(stage, "Sell toasters")
    _, listing = await browse(f"{repo.url}/pulls")
    assert f'href="{toaster.url}"' in listing
    assert listing.count(">Open<") == 1
    number = toaster.number
    for path in (f"pull/{number}", f"issues/{number}", f"pulls?q=is%3Apr+{number}"):
        _, page = await browse(f"{repo.url}/{path}")
        assert toaster.bot_comments[0].rendered.html in page
    checks = dict(re.findall(r'>(\w+)</a> <span class="tag">(\w+)', page))
    assert checks == {"unit": "failed", "api": "failed", "search": "passed", "shipping": "passed"}
    assert re.search(r'class="added">\+PRODUCTS.*toaster', page)
    assert (await browse(f"{repo.url}/pulls?q=is%3Apr+999"))[0] == 404


async def test_a_dispatched_run_shows_the_commit_that_it_tested(stage, issues, browse):
    links = issues.nightly.bot_comments[0].rendered.links
    assert probes(stage)
    for run in probes(stage):
        tested = stage.shop.repo.resolve(run.inputs["sha"])
        _, page = await browse(next(link for link in links if link.startswith(run.url)))
        assert f'/commit/{tested.sha}">' in page
        assert run.inputs["probe"] in page
        assert f"test_year_end_balance {run.job('probe').result.state.upper()}" in page


def test_all_that_the_bot_wrote_is_printed_as_it_was_written(stage, issues, transcripts):
    rendered, markdown = (transcripts[each].getvalue() for each in (False, True))
    comments = [each for issue in stage.shop.repo.issues.values() for each in issue.bot_comments]
    for comment in comments:
        assert any(body in markdown for body in (*comment.earlier_bodies, comment.body))
    for issue in (issues.filed, issues.flaky, issues.shipping):
        assert (issue.body in markdown, issue.title in rendered) == (True, True)
    assert rendered.count("ci-sheriff comments on") == len(comments)
    assert "tests/ledger/test_ledger.py::test_year_end_balance" in rendered
    assert not re.search(r"<!--|<details|\]\(|\x1b", rendered)


async def test_every_link_leads_to_a_page_on_this_machine(stage, browse):
    seen, waiting = set(), {f"{stage.sandbox.url}/", stage.board_url}
    while waiting:
        seen.add(url := waiting.pop())
        status, page = await browse(url)
        assert status == 200, url
        for href in re.findall(r'href="([^"#]+)', page):
            link = str(URL(url).join(URL(html.unescape(href), encoded=True)))
            if link not in seen and not link.startswith("data:"):
                waiting.add(link)
    for part in (
        "/blob/",
        "/bisect.yml",
        "/job/",
        "/builds/",
        "/compare/",
        "/pull/",
        "/tests?",
        "/issues/new?",
    ):
        assert any(part in url for url in seen), part


async def test_a_visitor_cannot_bisect_to_the_translation(issues, browse):
    shipping = issues.shipping
    await browse(shipping.url, body="/sheriff bisect")
    assert "the last good commit now fails too" in said(shipping)


async def test_a_visitor_asks_on_a_pull_request(stage, browse):
    toaster = pull(stage, "Sell toasters")
    status, page = await browse(toaster.url, body="/sheriff status")
    assert (status, "/sheriff status</p>" in page) == (200, True)
    assert (toaster.comments[-1].reactions, len(toaster.bot_comments)) == (["+1"], 1)


async def test_a_visitor_pastes_a_failure_and_gives_a_command(stage, browse):
    repo = stage.shop.repo
    body = report(error="ValueError: <script>alert(1)</script>") + "<script>alert(2)</script>"
    status, page = await browse(f"{repo.url}/issues/new", title="<script>", body=body)
    issue = repo.issues[len(repo.issues)]
    assert (status, "<script" in page) == (200, False)
    assert "ValueError: <script>alert(1)" in said(issue)
    assert issue.bot_comments[0].rendered.html in page

    _, page = await browse(issue.url, body="/sheriff help")
    assert "/sheriff bisect" in page
    await browse(issue.url, state="closed")
    assert issue.state == "closed"


@pytest.mark.parametrize(
    ("body", "words"), [(" ", "paste something"), ("x" * 70_000, "65,536")], ids=["empty", "long"]
)
async def test_a_paste_that_github_would_refuse_brings_the_form_back(stage, browse, body, words):
    repo, before = stage.shop.repo, len(stage.shop.repo.issues)
    status, page = await browse(f"{repo.url}/issues/new", body=body)
    assert (status, words in page, f">{body.strip()}</textarea>" in page) == (422, True, True)
    assert len(repo.issues) == before
