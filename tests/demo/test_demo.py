"""The story is played once; then a visitor looks around."""

import html
import io
import re
from contextlib import redirect_stdout

import aiohttp
import pytest
from yarl import URL

from bot.demo.narrator import Narrator
from bot.demo.stage import open_stage
from tests.shop import report
from tests.stories.story import said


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
    return [issue for issue in stage.shop.repo.issues.values() if not issue.is_pull]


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


def test_the_bot_does_what_the_narrator_says(stage, issues):
    pasted, linked, flaky, *_ = issues
    first = pasted.render(pasted.bot_comments[0].earlier_bodies[0]).text
    assert re.search(r"KeyError: 'de'.*WorkerDiedError.*Key tax rates by ISO", first, re.DOTALL)
    assert "Sell desk lamps" not in first
    assert f"Same signature: #{pasted.number}" in said(linked)
    assert (pasted.closed_by, linked.closed_by) == (stage.sandbox.github.bot,) * 2
    assert (flaky.state, "flaky" in flaky.labels, len(flaky.bot_comments)) == ("open", True, 2)
    assert stage.shop.repo.mentions == []


def test_a_bisect_on_actions_overturns_the_guess(stage, issues):
    nightly, repo = issues[3], stage.shop.repo
    guess = nightly.render(nightly.bot_comments[0].earlier_bodies[0]).text
    assert ("ledger's balance: likely." in guess, "Simplify" in guess) == (True, False)
    culprit = next(each for each in repo.issues.values() if each.title.startswith("Simplify"))
    assert f"PR {culprit.number} {culprit.title}: confirmed." in said(nightly)
    assert f"git revert {culprit.merge_commit.sha[:12]}" in said(nightly)
    assert "ledger's balance" not in said(nightly)
    assert {(run.workflow.file, run.inputs["job"]) for run in probes(stage)} == {
        ("bisect.yml", "nightly")
    }


def test_a_release_blames_nobody(stage, issues):
    shipping = issues[4]
    assert "stampwise 1.4 → 2.0, and no commit in the range changes it." in said(shipping)
    assert "No suspect among 1 commit" in said(shipping)
    comment = shipping.bot_comments[0]
    assert not any("Translate" in body for body in (*comment.earlier_bodies, comment.body))
    assert any(link.startswith(stage.sandbox.buildkite.web_url) for link in comment.rendered.links)


async def test_it_ends_with_a_failure_that_has_no_issue(stage, browse, transcripts):
    assert re.findall(r"(?m)^\d\. (.*) ─", transcripts[False].getvalue())[-1] == (
        "A failure without an issue"
    )
    _, board = await browse(stage.board_url)
    assert board.count("/issues/new?") == 1


async def test_a_dispatched_run_shows_the_commit_that_it_tested(stage, issues, browse):
    links = issues[3].bot_comments[0].rendered.links
    assert probes(stage)
    for run in probes(stage):
        tested = stage.shop.repo.resolve(run.inputs["sha"])
        _, page = await browse(next(link for link in links if link.startswith(run.url)))
        assert f'/commit/{tested.sha}">' in page
        assert run.inputs["probe"] in page
        assert f"test_year_end_balance {run.job('probe').result.state.upper()}" in page


def test_every_comment_is_printed_as_it_was_written(issues, transcripts):
    rendered, markdown = (transcripts[each].getvalue() for each in (False, True))
    comments = [comment for issue in issues for comment in issue.bot_comments]
    for comment in comments:
        assert [*comment.earlier_bodies, comment.body][0] in markdown or comment.body in markdown
    assert rendered.count("ci-sheriff comments on") == len(comments)
    assert "tests/nightly/test_ledger.py::test_year_end_balance" in rendered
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
        "/tests?",
        "/issues/new?",
    ):
        assert any(part in url for url in seen), part


async def test_a_visitor_cannot_bisect_to_the_translation(issues, browse):
    shipping = issues[4]
    await browse(shipping.url, body="/sheriff bisect")
    assert "the last good commit now fails too" in said(shipping)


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
