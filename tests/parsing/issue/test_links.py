import pytest

from bot.model import ActionsLink, AnalyticsLink, AttachmentLink, BuildkiteLink
from bot.parsing.issue.links import MAX_LINKS, find_links

GITHUB = "https://github.com"
RUN = f"{GITHUB}/acme/shop/actions/runs/71"
BUILD = "https://buildkite.com/acme/ci/builds/9"
SUITE = "https://buildkite.com/organizations/acme/analytics/suites/unit"
JOB = "0190aaaa-0000-4000-8000-00000000000a"
STEP = "0190bbbb-0000-4000-8000-00000000000b"


@pytest.mark.parametrize(
    ("ending", "job", "step"),
    [
        ("", None, None),
        ("/steps/canvas", None, None),
        (f"#{JOB}", JOB, None),
        (f"#{JOB.upper()}/L565", JOB, None),
        (f"/steps?jid={JOB}&amp;tab=output", JOB, None),
        (f"/jobs/{JOB}/log", JOB, None),
        (f"/list?sid={STEP}&tab=output", None, STEP),
        (f"/canvas?sid={STEP}#{JOB}/12-34", JOB, STEP),
        (f"/tests?sid={STEP}&jid={JOB}", JOB, STEP),
        ("?jid=../../evil", None, None),
    ],
)
def test_buildkite(ending, job, step):
    url = BUILD + (f"#{job}" if job else f"/steps/canvas?sid={step}" if step else "")
    assert find_links(BUILD + ending, GITHUB) == (BuildkiteLink(url, "acme", "ci", 9, job, step),)


@pytest.mark.parametrize(
    ("ending", "rebuilt", "job", "attempt"),
    [
        ("", "", None, None),
        ("/job/5?pr=3#step:4:10", "/job/5", 5, None),
        ("/jobs/5", "/job/5", 5, None),
        ("/attempts/2", "/attempts/2", None, 2),
        ("/workflow", "", None, None),
    ],
)
def test_actions(ending, rebuilt, job, attempt):
    expected = ActionsLink(RUN + rebuilt, "acme/shop", 71, job, attempt)
    assert find_links(RUN + ending, GITHUB) == (expected,)


@pytest.mark.parametrize("text", ["({}).", "[log]({})", "<{}>", "**{}**", '<a href="{}">', "`{}`,"])
def test_punctuation_is_not_part_of_a_link(text):
    assert [link.url for link in find_links(text.format(RUN), GITHUB)] == [RUN]


def test_analytics_keeps_only_known_filters():
    text = f"{SUITE}/tests/{JOB}?period=7days&next=https://example.com&query=%29%5Bx"
    url = f"{SUITE}/tests/{JOB}?period=7days"
    assert find_links(text, GITHUB) == (AnalyticsLink(url, "acme", "unit", JOB),)


@pytest.mark.parametrize("folder", ["/user-attachments/files/8", "/acme/shop/files/8"])
def test_attachments(folder):
    path = f"{folder}/my%20run.log"
    expected = AttachmentLink(GITHUB + path, path, "my run.log")
    assert find_links(f"[log]({GITHUB}{path}?x=1)", GITHUB) == (expected,)


def test_github_links_are_read_against_the_server():
    server = "http://127.0.0.1:8080/hub"
    own = f"{server}/acme/shop/actions/runs/3"
    assert [link.url for link in find_links(f"{RUN} {own}", server + "/")] == [own]


@pytest.mark.parametrize(
    "url",
    [
        "https://github.com.example.org/acme/shop/actions/runs/1",
        "https://github.com@example.org/acme/shop/actions/runs/1",
        "https://github.com:8443/acme/shop/actions/runs/1",
        f"https://example.org/?next={RUN}",
        "https://notbuildkite.com/acme/ci/builds/9",
        "https://buildkite.com/../ci/builds/9",
        f"{GITHUB}/acme/../actions/runs/1",
        f"{GITHUB}/acme/shop/actions/runs/{'9' * 30}",
        f"{GITHUB}/user-attachments/files/8/..%2F..%2Fsettings",
        f"{GITHUB}/user-attachments/assets/{JOB}",
    ],
)
def test_other_links_are_ignored(url):
    assert find_links(url, GITHUB) == ()


def test_links_are_distinct_and_capped():
    text = " ".join(f"{BUILD}{n} {BUILD}{n}/steps" for n in range(200))
    assert [link.number for link in find_links(text, GITHUB)] == [
        int(f"9{n}") for n in range(MAX_LINKS)
    ]
