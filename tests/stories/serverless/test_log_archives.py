"""A pass takes the logs of a run's legs from one archive, where each is surely the job's own."""

import io
import zipfile

import pytest

from tests.shop import OTHER, OTHER_ERROR, TEST, green, job, red
from tests.stories.acting import LEGS
from tests.stories.story import comment_of, said

OTHER_RED = job({TEST: "PASSED", OTHER: "FAILED"}, OTHER_ERROR)
LONG = "tests (" + "a long value, " * 8


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def downloads(passes):
    """Of archives, and of single logs."""
    logs = [call for call in passes.counted if call.endswith("/logs")]
    return sum("/attempts/" in call for call in logs), sum("/jobs/" in call for call in logs)


def broken(story, jobs):
    story.ci.run(dict.fromkeys(jobs, green()), commit=story.repo.commit())
    return story.ci.run(jobs, commit=story.repo.commit())


async def test_twelve_legs_cost_one_request_a_run(story, passes):
    broken(story, dict.fromkeys(LEGS, red()))

    issue = await story.report()

    assert ("all 12 legs" in said(issue), downloads(passes)) == (True, (2, 0))


@pytest.mark.parametrize(
    "names",
    [
        ["unit / a: 1", "unit / b: 1", "unit / c: 1"],
        ["a/b", "ab", "ab (1)"],
        [f"{LONG}1)", f"{LONG}2)", f"{LONG}3)"],
        ["one", "two", f"{LONG}3)"],
    ],
    ids=["changed", "numbered", "cut alike", "cut"],
)
async def test_each_job_gets_its_own_log_whatever_the_archive_calls_it(story, passes, names):
    run = broken(story, {names[0]: OTHER_RED, names[1]: OTHER_RED, names[2]: red()})

    issue = await story.report()

    linked = [name for name in names if run.job(name).url in comment_of(issue).body]
    assert linked == names[2:], comment_of(issue).body


@pytest.mark.parametrize(
    "archive",
    [
        b"PK\3\4 cut short",
        zipped({"tests/1_Run.txt": "a step"}),
        zipped({f"{n}_{leg}.txt": "" for n, leg in enumerate(LEGS)}),
        zipped({f"{n}_{leg}.txt": "one of two" for leg in LEGS for n in (0, -1)}),
    ],
    ids=["damaged", "steps only", "empty", "twice"],
)
async def test_what_the_archive_lacks_is_asked_for_by_job(story, passes, archive):
    broken(story, dict.fromkeys(LEGS, red())).attempts[0].archive = archive

    issue = await story.report()

    assert ("all 12 legs" in said(issue), downloads(passes)) == (True, (2, 12))


@pytest.mark.parametrize("status", [404, 403, 502])
async def test_a_refused_archive_loses_no_log(story, passes, sandbox, status):
    broken(story, dict.fromkeys(LEGS, red()))
    sandbox.fail("GET */attempts/1/logs", status, repo=story.repo, times=100)

    issue = await story.report()

    assert ("all 12 legs" in said(issue), passes.outcome.errors) == (True, {})


async def test_a_retry_is_not_given_the_first_attempts_log(story, passes):
    broken(story, dict.fromkeys(LEGS, OTHER_RED)).rerun(dict.fromkeys(LEGS, red()))

    issue = await story.report()

    assert "all 12 legs" in said(issue)
