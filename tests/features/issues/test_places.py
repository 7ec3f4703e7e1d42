"""A pass counts only where the test, or the job, failed."""

import pytest

from bot.model import Trigger
from tests.features.jobs import Step, cargo, dots, gradle, inside, job, pytest_step
from tests.shop import FILE, OTHER, TEST, green, red, report
from tests.shop import job as named

NIGHT = {"trigger": Trigger.SCHEDULE}


def tox(**outcomes):
    parts = [
        (f"{env}: commands[0]> pytest -v", pytest_step("", each)) for env, each in outcomes.items()
    ]
    return job(inside("tox", *(part for pair in parts for part in pair)))


def backends(old="PASSED", new="PASSED", command="pytest -v", **options):
    return job(
        pytest_step(command, old, name="old", env="BACKEND: old"),
        pytest_step(command, new, name="new", env="BACKEND: new", **options),
    )


def script(*outcomes):
    return job(inside("./ci.sh", *(pytest_step("", each) for each in outcomes)))


def first(outcome, **options):
    return job(pytest_step("pytest -v -m db", outcome, **options), pytest_step("pytest -v"))


PLACES = {
    "skipped in its environment": (
        tox(old="PASSED", new="FAILED"),
        tox(old="PASSED", new="SKIPPED"),
        tox(old="PASSED", new="PASSED"),
    ),
    "its environment dropped": (
        tox(old="PASSED", new="FAILED"),
        tox(old="PASSED"),
        tox(new="PASSED"),
    ),
    "failed in both": (
        tox(old="FAILED", new="FAILED"),
        tox(old=None, new="PASSED"),
        tox(old="PASSED", new="PASSED"),
    ),
    "deselected in its step": (
        backends(new="FAILED"),
        backends(new=None),
        backends(command="pytest -rA"),
    ),
    "its step skipped": (backends(new="FAILED"), backends(skipped=True), backends()),
    "skipped, before a step that was never reached": (
        first("FAILED"),
        first("PASSED", skipped=True),
        first("PASSED"),
    ),
    "removed, likewise": (first("FAILED"), job(pytest_step("pytest -v")), first("PASSED")),
    "one of a script's two runs dropped": (
        script("PASSED", "FAILED"),
        script("PASSED"),
        script("PASSED", "PASSED"),
    ),
    "one of them skipped": (
        script("FAILED"),
        script("SKIPPED", "PASSED"),
        script("PASSED", "PASSED"),
    ),
}


@pytest.mark.parametrize(("broken", "hidden", "fixed"), PLACES.values(), ids=PLACES)
def test_passes_in_another_place_of_the_job_do_not_count(repo, broken, hidden, fixed):
    repo.land(broken)
    issue = repo.report()
    repo.land(*[hidden] * 3)
    assert (issue.state, "none so far" in issue.said) == ("open", True)
    repo.land(fixed, fixed)
    assert issue.state == "closed"


def test_a_step_that_ran_it_all_along_is_known_from_a_green_run(repo):
    repo.land(first("PASSED"), first("FAILED"))
    issue = repo.report()
    repo.land(*[first(None)] * 2)
    assert (issue.state, "did not run" in issue.said) == ("open", True)


def test_a_named_pass_counts_though_its_step_was_rewritten(repo):
    repo.land(job(pytest_step("make test", "FAILED")))
    issue = repo.report()
    repo.land(*[job(pytest_step("uv run pytest -v"))] * 2)
    assert issue.state == "closed"


@pytest.mark.parametrize(
    ("command", "state"), [("cargo test", "open"), ("cargo test --all-features", "closed")]
)
def test_a_feature_is_part_of_the_place(repo, command, state):
    repo.land(job(cargo("cargo test --features simd", fails=True)))
    issue = repo.report("```\ntest tests::adds ... FAILED\n```")
    repo.land(*[job(cargo(command))] * 2)
    assert issue.state == state


def test_what_fails_only_at_night_must_pass_at_night(repo):
    repo.land(green())
    repo.build(red(), **NIGHT)
    issue = repo.report()
    repo.land(*[green()] * 3)
    repo.build(red(), **NIGHT)
    repo.land(*[green()] * 3)
    assert (issue.state, "flaky" in issue.labels) == ("open", False)
    repo.build(green(), **NIGHT)
    repo.build(green(), **NIGHT)
    assert issue.state == "closed"


def test_a_nightly_run_that_passed_all_along_never_counts(repo):
    issue = repo.broken()
    repo.build(green(), **NIGHT)
    repo.land(green())
    repo.build(green(), **NIGHT)
    assert issue.state == "open"


@pytest.mark.parametrize(
    "text",
    [
        "### CI job\n\nmi325_1: Unit Tests\n",
        "### CI job\n\nwindows-nightly\n",
        "See https://jenkins.example.org/job/windows-nightly/12/console\n",
    ],
)
def test_a_job_that_the_bot_cannot_see_blocks_the_close(repo, text):
    repo.land({"Unit Tests": red()})
    issue = repo.report(f"{report()}\n{text}")
    repo.land(*[{"Unit Tests": green()}] * 3)
    assert (issue.state, "has not been seen on main" in issue.said) == ("open", True)
    issue.say(
        f"/sheriff untrack job {'mi325_1: Unit Tests' if 'mi325' in text else 'windows-nightly'}"
    )
    assert issue.state == "closed"


@pytest.mark.parametrize(("start", "state"), [(red(), "closed"), (green(), "open")])
def test_a_title_that_only_looks_like_a_job_yields_to_a_failure_on_main(repo, start, state):
    repo.land(start)
    issue = repo.report(title="Checkout tests fail")
    repo.land(green(), green())
    assert issue.state == state


def test_a_failure_that_never_healed_is_not_forgotten(repo):
    repo.land({"gpu": red(), "cpu": green()})
    repo.advance(days=20)
    issue = repo.report()
    repo.land(*[{"gpu": named({OTHER: "PASSED"}), "cpu": green()}] * 2)
    assert issue.state == "open"
    repo.land({"gpu": green(), "cpu": named({OTHER: "PASSED"})})
    assert (issue.state, "cpu" in issue.said) == ("open", False)


def test_an_old_failure_of_a_case_that_is_long_gone_yields_to_a_new_one(repo):
    repo.land(named({f"{TEST}[old]": "FAILED"}))
    repo.advance(days=20)
    repo.land(named({f"{TEST}[new]": "FAILED"}))
    issue = repo.report()
    repo.land(*[named({f"{TEST}[new]": "PASSED"})] * 2)
    assert issue.state == "closed"


@pytest.mark.parametrize(
    ("old", "new", "state"),
    [
        ("test", "unit tests", "closed"),
        ("test (3.11)", "unit (3.11)", "closed"),
        ("test (3.9)", "test (3.13)", "open"),
        ("test (postgres)", "test (sqlite)", "open"),
        ("test-windows", "test-linux", "open"),
    ],
)
def test_a_job_is_followed_through_a_rename_but_not_to_another_platform(repo, old, new, state):
    repo.land({old: red()})
    issue = repo.report()
    repo.land(*[{new: green()}] * 3)
    assert issue.state == state


def test_numbered_jobs_that_both_run_the_test_are_not_shards(repo):
    repo.land({"test (1)": red(), "test (2)": green()})
    issue = repo.report()
    repo.land(*[{"test (1)": named({OTHER: "PASSED"}), "test (2)": green()}] * 2)
    assert issue.state == "open"


def build(command="make all", **options):
    return job(Step("make lint"), Step(command, name="Build", **options))


ABOUT_THE_JOB = f"### CI job\n\nbuild\n\nIt cannot compile {FILE.rpartition('/')[0]}."
STEPS = {
    "skipped": (build(skipped=True), "was skipped"),
    "removed": (job(Step("make lint")), "was skipped"),
    "tolerated": (build(fails=True, tolerated=True), "still fails"),
    "rewritten and tolerated": (build("ninja", fails=True, tolerated=True), "still fails"),
    "silenced": (build("make all || true"), "ignore its failure"),
}


@pytest.mark.parametrize(("hidden", "why"), STEPS.values(), ids=STEPS)
def test_the_step_that_failed_must_run_and_succeed(repo, hidden, why):
    repo.land({"build": build(fails=True)})
    issue = repo.report(ABOUT_THE_JOB)
    repo.land(*[{"build": hidden}] * 3)
    assert (issue.state, why in issue.said) == ("open", True)
    repo.land(*[{"build": build("make -j4 all")}] * 2)
    assert issue.state == "closed"


def test_a_step_that_is_always_allowed_to_fail_is_not_the_one(repo):
    def jobs(**options):
        return {"build": job(Step("audit", fails=True, tolerated=True), Step("make", **options))}

    repo.land(jobs(), jobs(fails=True))
    issue = repo.report(ABOUT_THE_JOB)
    repo.land(jobs(), jobs())
    assert issue.state == "closed"


def test_a_step_that_only_reports_anothers_failure_may_be_skipped(repo):
    repo.land({"build": job(Step("make", fails=True, tolerated=True), Step("exit 1", fails=True))})
    issue = repo.report(ABOUT_THE_JOB)
    repo.land(*[{"build": job(Step("make"), Step("exit 1", skipped=True))}] * 2)
    assert issue.state == "closed"


@pytest.mark.parametrize(
    ("later", "state"),
    [
        (build(), "closed"),
        (job(Step("mkdocs")), "open"),
        (job(Step("make lint"), Step("zip dist")), "open"),
    ],
)
def test_a_new_job_stands_for_one_that_is_gone_only_if_it_has_the_step(repo, later, state):
    repo.land({"build": job(Step("make all", name="Build", fails=True))})
    issue = repo.report(ABOUT_THE_JOB)
    repo.land(*[{"compile": later}] * 3)
    assert issue.state == state


def junit(*outcomes):
    cases = (f'<testcase classname="tests.test_cart" name="test_{name}"/>' for name in outcomes)
    return {"junit.xml": f"<testsuite>{''.join(cases)}</testsuite>"}


@pytest.mark.parametrize(("marks", "state"), [("s.", "open"), ("..", "closed")])
def test_a_junit_file_may_be_a_later_steps(repo, marks, state):
    def step(backend, marks):
        return dots("pytest -q", marks, stock="")._replace(name=backend, env=f"BACKEND: {backend}")

    repo.land(job(step("old", "F."), step("new", "..")))
    issue = repo.report()
    later = job(step("old", marks), step("new", ".."), artifacts=junit("total", "empty"))
    repo.land(later, later)
    assert issue.state == state


def test_a_test_may_move_to_another_numbered_job(repo):
    rest = named({OTHER: "PASSED"})
    repo.land({"test (1)": red(), "test (2)": rest})
    issue = repo.report()
    repo.land(*[{"test (1)": rest, "test (2)": green()}] * 2)
    assert issue.state == "closed"


def test_a_job_whose_failed_task_is_replayed_has_not_passed(repo):
    repo.land({"build": job(gradle(fails=True))})
    issue = repo.report(ABOUT_THE_JOB)
    repo.land(*[{"build": job(gradle(outcome="FROM-CACHE"))}] * 2)
    assert issue.state == "open"


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("./configure --prefix /opt\n# make all", {}),
        ("./configure --prefix /opt\nmake all", {"Makefile": "all:\n\t-cc shop.c\n"}),
        ("./configure --prefix /opt\nmake all", {"ci/cc.sh": "cc shop.c || true\n"}),
    ],
    ids=["commented out", "by make", "by a script"],
)
def test_a_step_may_be_silenced_from_inside(repo, command, files):
    repo.main.files |= {"Makefile": "all:\n\tci/cc.sh\n", "ci/cc.sh": "cc shop.c\n"}
    repo.land({"build": build("./configure --prefix /opt\nmake all", fails=True)})
    issue = repo.report(ABOUT_THE_JOB)
    repo.main.files |= files
    repo.land(*[{"build": build(command)}] * 2)
    assert issue.state == "open"


def test_the_comment_names_the_place(repo):
    repo.land(tox(old="PASSED", new="FAILED"))
    issue = repo.report()
    repo.land(tox(old="PASSED"))
    assert "where it failed, in the environment new." in issue.said


def test_adding_the_flag_that_a_sibling_has_does_not_make_it_that_step(repo):
    sibling = pytest_step("pytest -v", env="BACKEND: old")
    repo.land(job(sibling, dots("pytest", "F.")._replace(env="BACKEND: new", name="new")))
    issue = repo.report()
    repo.land(*[job(sibling, pytest_step("pytest -v", env="BACKEND: new", name="new"))] * 2)
    assert issue.state == "closed"


def test_a_step_that_was_rewritten_whole_keeps_counting(repo):
    repo.land({"build": job(Step("make all", fails=True))})
    issue = repo.report(ABOUT_THE_JOB)
    repo.land(*[{"build": job(Step("ninja"))}] * 2)
    assert issue.state == "closed"


def test_nor_does_a_file_tell_which_of_a_scripts_commands_is_left(repo):
    both = inside(
        "A=1 pytest -q\nA=2 pytest -q", dots("-q", "..", stock=""), dots("-q", "F.", stock="")
    )
    repo.land(job(both, artifacts=junit("empty")))
    issue = repo.report()
    repo.land(*[job(dots("A=1 pytest -q", "..", stock=""), artifacts=junit("total", "empty"))] * 2)
    assert issue.state == "open"
