"""A test that is named only in prose is checked against main's results and its files."""

from tests.shop import FILE, FILES, OTHER, TEST, green, job, red
from tests.stories.story import comment_of, said

TILL = "tests/test_till.py"
NAMESAKE, TILL_FILES = f"{TILL}::test_total", {TILL: "def test_total():\n    pass\n"}


def table_of(issue):
    return "".join(line for line in comment_of(issue).body.splitlines() if line.startswith("|"))


async def test_a_bare_name_is_completed_once_and_closes(story):
    await story.land(green(), red())
    issue = await story.report("test_total fails on main.")
    assert f"Read test_total as {TEST}." in said(issue)
    made = len(story.sandbox.calls(story.repo))
    await story.land(red())
    calls = story.sandbox.calls(story.repo)[made:]
    assert [call.path for call in calls if "/trees/" in call.path or FILE in call.path] == []
    await story.land(green(), green())
    assert issue.state == "closed"


async def test_a_name_cut_short_is_completed_from_the_source(story):
    await story.land(green(verbose=False))
    issue = await story.report("test_emp fails on main.")
    assert OTHER in table_of(issue)


async def test_a_completed_name_follows_its_file(story):
    await story.land(green(), red())
    issue = await story.report("test_total fails on main.")
    moved = job({NAMESAKE: "PASSED", f"{TILL}::test_empty": "PASSED"})
    await story.land(moved, moved, rename={FILE: TILL})
    assert issue.state == "closed"


async def test_an_ambiguous_name_waits_for_a_person(story):
    await story.land(green(), files=TILL_FILES)
    issue = await story.report("test_total fails on main.")
    await story.land(green(), green())
    assert f"test_total fits several tests ({TEST}, {NAMESAKE})" in said(issue)
    assert (issue.state, "/sheriff track" in said(issue)) == ("open", True)
    issue.comment(f"/sheriff track {NAMESAKE}")
    await story.land(*[job({TEST: "PASSED", NAMESAKE: "PASSED"})] * 2)
    assert issue.state == "closed"


async def test_a_name_that_is_no_test_is_set_aside_until_main_has_it(story):
    await story.land(green())
    first = await story.report("test_timeout fails on main.\n\nFailing job: tests")
    second = await story.report("Since today, test_timeout fails.")
    await story.land(green(), green())
    assert ("Set aside test_timeout" in said(first), table_of(first)) == (True, "")
    assert (first.state, f"#{first.number}" in said(second)) == ("open", False)
    files = {FILE: f"{FILES[FILE]}\ndef test_timeout():\n    pass\n"}
    await story.land(job({f"{FILE}::test_timeout": "FAILED"}), files=files)
    assert f"{FILE}::test_timeout" in table_of(first)


async def test_a_person_who_has_named_the_test_is_not_asked_again(story):
    await story.land(green())
    issue = await story.report("test_totl fails on main.")
    issue.comment(f"/sheriff track {TEST}")
    await story.settle()
    assert ("Set aside" in said(issue), "To wait for one" in said(issue)) == (True, False)


async def test_a_tree_that_cannot_be_listed_refutes_nothing(story):
    story.sandbox.fail("GET */git/trees/*", 404, times=None)
    await story.land(green())
    issue = await story.report("test_timeout fails on main.")
    assert ("Set aside" in said(issue), "test_timeout" in table_of(issue)) == (False, True)


async def test_a_private_pipeline_completes_no_name(story):
    secret = "internal/test_launch.py::test_launch_date"
    pipeline = story.sandbox.buildkite.pipeline(story.repo, public=False)
    pipeline.build({"tests": job({secret: "FAILED"})})
    await story.settle()
    whole = await story.report("test_launch_date fails on main.")
    part = await story.report("test_launch_d fails on main.")
    assert "test_launch_date" in table_of(whole)
    assert "internal" not in said(whole) + said(part)
    assert "test_launch_date" not in said(part)
