"""What selects a test is read from the service and the repository, and kept in the database."""

import pytest

from bot.sandbox import Result, Step
from tests.features.jobs import dots, go, job, pytest_step
from tests.shop import FILE, FILES
from tests.stories.story import Buildkite, said

MORE = {FILE: f"{FILES[FILE]}\ndef test_new():\n    pass\n"}


@pytest.mark.parametrize("story", [Buildkite], indirect=True)
@pytest.mark.parametrize(
    ("command", "state"), [("pytest -q", "closed"), ("pytest -q -k new", "open")]
)
async def test_every_line_of_a_buildkite_script_counts(story, command, state):
    async def land(command, marks):
        script = f"cd tests\necho starting\n{command}"
        step = dots(command, marks)
        result = Result("failed" if step.fails else "passed", f"$ {script}\n{step.output}")
        await story.land(Step(result, command=script))

    await land("pytest -q", "F.")
    issue = await story.report()
    for _ in range(2):
        await land(command, "..")
    assert issue.state == state


@pytest.mark.parametrize("tree", [True, False], ids=["with a tree", "folder by folder"])
async def test_a_new_conftest_is_noticed(story, sandbox, tree):
    if not tree:
        sandbox.fail("GET */git/trees/*", 404, times=None)
    await story.land(job(dots("pytest -q", "F.")))
    issue = await story.report()
    hook = {"tests/conftest.py": "def pytest_collection_modifyitems(items):\n    del items[0]\n"}
    await story.land(*[job(dots("pytest -q", ".."))] * 2, files=MORE | hook)
    assert (issue.state, "configuration has changed" in said(issue)) == ("open", True)
    await story.land(*[job(dots("pytest -q", "..."))] * 2, files={"tests/conftest.py": None})
    assert issue.state == "closed"


async def test_a_file_that_has_not_changed_is_fetched_once(story, sandbox):
    await story.land(job(dots("pytest", "F.")))
    await story.report(labels=["ci-failure", "flaky"])
    await story.land(job(dots("pytest", "..")))
    sandbox.wire.calls.clear()
    await story.land(*[job(dots("pytest", ".."))] * 2)
    assert [call.path for call in sandbox.wire.calls if call.path.endswith(FILE)] == []


async def test_a_step_that_is_skipped_leaves_the_other_steps_passes_uncounted(story):
    def steps(outcome, **options):
        return job(pytest_step("pytest -v -m db", outcome, **options), pytest_step("pytest -v"))

    await story.land(steps("FAILED"))
    issue = await story.report()
    await story.land(*[steps("PASSED", skipped=True)] * 2)
    assert (issue.state, "where it failed" in said(issue)) == ("open", True)


async def test_a_cached_package_is_stored_as_a_replay(story):
    await story.land(job(go("go test -v ./...", fails=True)))
    issue = await story.report("`TestTotal` fails")
    await story.land(*[job(go("go test -v ./...", cached=True))] * 2)
    assert (issue.state, "-count=1" in said(issue)) == ("open", True)


async def test_a_mocha_title_finds_its_test(story):
    def mocha(mark, totals):
        return f"\n  cart\n    {mark} is free with a voucher\n\n  {totals}\n"

    error = "1 failing\n\n  1) cart\n       is free with a voucher:\n     Error: no price\n"
    await story.land(Result("failed", mocha("1)", f"0 passing (2ms)\n  {error}")))
    issue = await story.report("`cart is free with a voucher` fails on main")
    await story.land(*[Result("passed", mocha("-", "0 passing (2ms)\n  1 pending"))] * 2)
    assert issue.state == "open"
    await story.land(*[Result("passed", mocha("✔", "1 passing (2ms)"))] * 2)
    assert issue.state == "closed"


async def test_a_revert_is_known_by_the_stored_titles(story):
    issue = await story.broken()
    for title, outcome in (("Mend it", "PASSED"), ('Revert "Mend it"', "FAILED")):
        await story.build(job(pytest_step("pytest -v", outcome)), commit=story.repo.commit(title))
    assert "flaky" not in issue.labels
