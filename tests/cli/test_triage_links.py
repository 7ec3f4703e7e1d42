"""`ci-sheriff triage` on a run, a job, a build or a pull request."""

import json
from datetime import timedelta

import pytest

from bot.sandbox import Result, failed, passed
from tests.cli.triaging import story, triage
from tests.shop import ERROR, FILE, OTHER, OTHER_ERROR, TEST, green, job, red, report
from tests.stories.story import Buildkite, on_both_services

__all__ = ["story", "triage"]

BREAKING = {"shop/cart.py": "def total(items):\n    check(items)\n"}
HARMLESS = {"shop/tax.py": "RATE = 0.2\n"}
RUNNING, SKIPPED = Result("running"), job({TEST: "SKIPPED", OTHER: "PASSED"})


def other_red():
    return job({TEST: "PASSED", OTHER: "FAILED"}, OTHER_ERROR)


@pytest.fixture
def say(story, triage):
    async def say(target, *flags, **variables):
        token = {"BUILDKITE_API_TOKEN": story.sandbox.buildkite.token}
        result = await triage(
            target, *flags, **(token if isinstance(story.ci, Buildkite) else {}) | variables
        )
        assert result.exit_code == 0, result.output
        return result.stdout

    return say


@pytest.fixture
def ask(say):
    async def ask(target, **variables):
        return json.loads(await say(target, "--json", **variables))

    return ask


async def break_main(story):
    """Returns the culprit, and the two red builds."""
    await story.land(green())
    culprit = story.repo.merge("Check the currency", BREAKING)
    return culprit, await story.build(red()), await story.land(red())


def verdicts(answer):
    return [(each["verdict"], each["tests"]) for each in answer["causes"]]


@on_both_services
async def test_a_run_of_main_gets_its_cause_onset_and_suspect(story, ask, say):
    culprit, first, last = await break_main(story)
    for url in (first.url, last.url, last.job("tests").url):
        (cause,) = (await ask(url))["causes"]
        assert (cause["verdict"], cause["tests"], cause["issue"]) == ("failing", [TEST], None)
        assert cause["error"]["type"] == "ValueError"
        assert (cause["since"]["sha"], cause["since"]["at_least"]) == (first.commit.sha, False)
        assert [each["pull"] for each in cause["suspects"]] == [culprit.number]
    text = await say(last.url)
    assert f"Failing on main: {ERROR}" in text
    assert f"Since     {first.commit.sha[:7]}" in text
    assert f"Suspects  #{culprit.number} Check the currency" in text


@on_both_services
async def test_its_issue_is_named_from_the_list_alone(story, ask):
    *_, last = await break_main(story)
    await story.report("`tests/test_tax.py::test_rate` fails.\n\nKeyError: 'rate'")
    issue = await story.report(title="The total fails")
    (cause,) = (await ask(last.url))["causes"]
    assert (cause["issue"]["number"], cause["issue"]["state"]) == (issue.number, "open")
    assert not [call for call in story.sandbox.calls() if "/issues/" in call.path]


@pytest.mark.parametrize(
    ("body", "result"),
    [(f"`{TEST}` fails on main.", red()), ("The job `tests` fails on main.", failed("Oh no"))],
)
async def test_an_issue_that_names_only_the_test_or_job_is_found(story, ask, body, result):
    build = await story.land(green(), result)
    issue = await story.report(body)
    assert (await ask(build.url))["causes"][0]["issue"]["number"] == issue.number


async def test_a_silent_or_timed_out_job_is_not_taken_for_a_gate(story, ask):
    build = await story.land({"tests": red(), "quiet": failed(), "slow": Result("timed_out")})
    legs = {each["legs"] for each in (await ask(build.url))["causes"]}
    assert legs == {"tests", "quiet", "slow"}


@pytest.mark.parametrize("story", [Buildkite], indirect=True)
async def test_a_job_that_may_fail_is_explained_only_by_its_own_link(story, ask):
    build = await story.land(green(), Result("soft_failed", red().log))
    whole = await ask(build.url)
    assert (whole["state"], whole["remarks"]) == ("passed", ["Failed, but allowed to: tests."])
    assert (await ask(build.job("tests").url))["causes"][0]["soft"]


@pytest.mark.parametrize("story", [Buildkite], indirect=True)
async def test_a_short_rate_limit_is_waited_for(story, ask):
    await break_main(story)
    pull = story.repo.open_pull("Add a tax", HARMLESS)
    await story.build(red(), pull=pull)
    story.sandbox.fail("GET */log", "rate_limit", seconds=1)
    answer = await ask(pull.url)
    assert (verdicts(answer), answer["gaps"]) == ([("failing", [TEST])], [])


async def test_a_suspect_that_people_cleared_on_the_issue_is_not_named(story, ask):
    culprit, _, last = await break_main(story)
    story.repo.grant("visitor", "write")
    (await story.report()).comment(f"/sheriff not-suspect #{culprit.number}")
    assert (await ask(last.url))["causes"][0]["suspects"] == []


@on_both_services
async def test_an_old_failure_is_fixed_and_keeps_its_onset_and_closed_issue(story, ask):
    culprit, first, last = await break_main(story)
    issue = await story.report()
    fix = await story.land(green(), files={"shop/cart.py": "def total(items):\n    return 0\n"})
    issue.close()
    (cause,) = (await ask(last.url))["causes"]
    assert (cause["verdict"], cause["shown_by"]) == ("fixed", fix.job("tests").url)
    assert (cause["since"]["sha"], cause["issue"]["state"]) == (first.commit.sha, "closed")
    assert cause["suspects"][0]["pull"] == culprit.number


@pytest.mark.parametrize(
    ("later", "verdict", "words"),
    [
        ([red(OTHER_ERROR)], "unknown", "now fails otherwise"),
        ([green(), red()], "failing", "now fails again"),
        ([red(), green(), red(), red(), green()], "fixed", "has been fixed"),
        ([SKIPPED] * 3, "unknown", "did not run"),
        ([SKIPPED, SKIPPED, green()], "fixed", "has been fixed"),
        ([green(), green(), red(), green(), green(), red(), green()], "flaky", "comes and goes"),
    ],
)
async def test_what_main_did_next_decides(story, ask, later, verdict, words):
    build = await story.land(green(), red())
    await story.land(*later)
    (cause,) = (await ask(build.url))["causes"]
    assert cause["verdict"] == verdict
    assert words in cause["reason"]


async def test_legs_are_folded_and_a_gate_is_left_out(story, ask):
    names = [f"test ({os}, {v})" for os in ("ubuntu", "windows") for v in ("3.11", "3.12")]
    await story.land(dict.fromkeys([*names, "all green"], green()))
    legs = {name: red() if "windows" in name else green() for name in names}
    build = await story.land(legs | {"all green": failed("Some jobs failed")})
    (cause,) = (await ask(build.url))["causes"]
    assert (cause["legs"], len(cause["jobs"])) == ("test (only Windows, 2 of 4)", 2)


async def test_an_onset_is_found_beyond_the_first_builds_and_never_made_up(story, ask):
    last = await story.land(red(), red())
    assert (await ask(last.url))["causes"][0]["since"]["at_least"]
    first = await story.land(green(), red())
    last = await story.land(*[red()] * 17)
    since = (await ask(last.url))["causes"][0]["since"]
    assert (since["sha"], since["at_least"]) == (first.commit.sha, False)


async def test_a_fresh_break_costs_the_same_however_long_mains_history_is(story, ask):
    await story.land(*[green()] * 40)
    *_, last = await break_main(story)
    await ask(last.url)
    assert len(story.sandbox.calls()) <= 55


@on_both_services
async def test_a_retry_is_told_apart_from_the_failure_before_it(story, ask):
    build = await story.land(green(), red())
    url = build.job("tests").url
    story.ci.retry(build, "tests", green())
    whole = await ask(build.url)
    assert (whole["state"], whole["causes"]) == ("passed", [])
    assert url in whole["remarks"][0]
    assert verdicts(await ask(url)) == [("flaky", [TEST])]


async def test_an_attempt_is_taken_as_it_stood(story, ask, triage):
    build = await story.land(green(), red())
    build.rerun({"tests": green()})
    assert verdicts(await ask(f"{build.url}/attempts/1?pr=1")) == [("flaky", [TEST])]
    assert (await ask(f"{build.url}/attempts/2"))["state"] == "passed"
    assert "has no attempt 3" in (await triage(f"{build.url}/attempts/3")).stderr


@on_both_services
async def test_a_pull_request_gets_the_notes_verdicts_by_any_of_its_links(story, ask):
    culprit, first, _ = await break_main(story)
    issue = await story.report()
    await story.land({"tests": red(), "api": green()})
    pull = story.repo.open_pull("Add a tax", HARMLESS, fork=True)
    build = await story.build({"tests": red(), "api": other_red()}, pull=pull)
    for target in (f"{pull.url}/files?w=1#diff-1", f"acme/shop#{pull.number}", build.url):
        answer = await ask(target)
        assert (answer["pull"], answer["state"]) == (pull.number, "failed")
        assert verdicts(answer) == [("new", [OTHER]), ("failing", [TEST])]
        new, old = answer["causes"]
        assert (new["since"], new["issue"], new["suspects"]) == (None, None, [])
        assert (old["since"]["sha"], old["since"]["at_least"]) == (first.commit.sha, False)
        assert (old["issue"]["number"], old["suspects"][0]["pull"]) == (
            issue.number,
            culprit.number,
        )
    assert verdicts(await ask(build.job("api").url)) == [("new", [OTHER])]


@on_both_services
async def test_a_pull_request_is_told_that_main_has_been_fixed(story, ask):
    _, first, _ = await break_main(story)
    pull = story.repo.open_pull("Add a tax", HARMLESS)
    await story.build(red(), pull=pull)
    await story.land(green())
    (cause,) = (await ask(pull.url))["causes"]
    assert (cause["verdict"], cause["since"]["sha"]) == ("fixed", first.commit.sha)


async def test_a_pull_request_that_changes_the_failing_file_is_not_excused(story, ask):
    await break_main(story)
    pull = story.repo.open_pull("Tidy", {FILE: "def test_total():\n    assert 1\n"})
    await story.build(red(), pull=pull)
    assert verdicts(await ask(pull.url)) == [("new", [TEST])]


async def test_a_pull_request_into_another_branch_is_read_but_not_compared(story, ask):
    await break_main(story)
    story.repo.branches["release"] = story.repo.head
    pull = story.repo.open_pull("Backport", HARMLESS, into="release")
    await story.build(red(), pull=pull)
    (cause,) = (await ask(pull.url))["causes"]
    assert (cause["verdict"], cause["tests"]) == ("unknown", [TEST])
    assert "only for a pull request into main" in cause["reason"]


@on_both_services
async def test_a_branch_without_a_pull_request_is_compared_too(story, ask):
    await break_main(story)
    story.repo.branches["try"] = story.repo.head
    story.repo.commit("Try a tax", HARMLESS, branch="try")
    answer = await ask((await story.build(red(), branch="try")).url)
    assert (answer["pull"], verdicts(answer)) == (None, [("failing", [TEST])])


@on_both_services
@pytest.mark.parametrize(
    ("result", "state", "words"),
    [
        (passed(), "passed", "It passed."),
        (RUNNING, "running", "still running"),
        (Result("canceled"), "stopped", "cancelled"),
    ],
)
async def test_without_a_failure_it_says_so_and_reads_no_history(
    story, ask, say, result, state, words
):
    build = await story.land(green(), result)
    assert (await ask(build.url))["state"] == state
    assert len(story.sandbox.calls()) <= 10
    pull = story.repo.open_pull("Add a tax", HARMLESS)
    await story.build(result, pull=pull)
    for url in (build.job("tests").url, pull.url):
        assert words in await say(url)


@on_both_services
async def test_a_failure_is_explained_while_other_jobs_run(story, ask):
    answer = await ask((await story.land(green(), {"tests": red(), "docs": RUNNING})).url)
    assert verdicts(answer) == [("failing", [TEST])]
    assert answer["remarks"] == ["Still running: docs."]


@on_both_services
async def test_an_expired_log_is_named(story, say):
    build, pull = await story.land(green(), red()), story.repo.open_pull("Add a tax", HARMLESS)
    for each in (build, await story.build(red(), pull=pull)):
        each.job("tests").expire_log()
        ended = "finished_at" if isinstance(story.ci, Buildkite) else "completed_at"
        setattr(each.job("tests"), ended, story.sandbox.now() - timedelta(days=1))
        assert "Its error is not known: the log has expired." in await say(each.url)


async def test_trouble_with_main_still_gives_the_causes_and_says_what_is_lacking(story, ask, say):
    *_, last = await break_main(story)
    story.sandbox.fail("GET */issues", 403, times=None)
    answer = await ask(last.url)
    assert verdicts(answer) == [("failing", [TEST])]
    assert "The issues could not all be read" in answer["gaps"][0]
    assert "Issue     not known" in await say(last.url)


async def test_a_private_pipeline_is_quoted_only_if_the_rules_disclose_it(
    story, say, tmp_path_factory
):
    story.ci = Buildkite(story.sandbox, story.repo)
    story.ci.pipeline.public = False
    build = await story.land({"secret job": green()}, {"secret job": red()})
    pull = story.repo.open_pull("Add a tax", HARMLESS)
    own = await story.build({"secret job": red(), "secret wait": RUNNING}, pull=pull)
    for target in (build.url, build.job("secret job").url, own.url, pull.url, "acme/shop"):
        shown = await say(target) + await say(target, "--json")
        assert "Its pipeline is private" in shown
        assert not [word for word in ("secret", "currency", "test_total") if word in shown]
    assert not [call for call in story.sandbox.calls() if call.path.endswith("/log")]
    rules = tmp_path_factory.mktemp("operator") / "rules.yml"
    rules.write_text(f"operator: {{disclosed_pipelines: [acme/{story.ci.pipeline.slug}]}}")
    assert ERROR in await say(build.url, RULES_PATH=str(rules))


async def test_other_peoples_text_is_redacted_and_cannot_drive_the_terminal(story, say):
    secret = "ghp_" + "aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dE3fG5"
    title = f"\x1b]0;owned\x07 \u202e {secret}"
    await story.land(green())
    story.repo.merge(title, BREAKING)
    await story.build(red(f"ValueError: the price list refused {secret}"))
    pull = story.repo.open_pull(title, HARMLESS)
    await story.build(red(f"ValueError: the price list refused {secret}"), pull=pull)
    for target in (pull.url, "acme/shop"):
        shown = await say(target) + await say(target, "--json")
        assert "owned" in shown
        assert not [each for each in ("\x1b", "\x07", "\u202e", secret) if each in shown]


@on_both_services
async def test_a_repository_lists_what_fails_without_an_issue(story, ask, say):
    await story.land({"tests": green(), "api": green()})
    culprit = story.repo.merge("Check the currency", BREAKING)
    first = await story.build({"tests": red(), "api": other_red()})
    assert "2 failures on main without an issue" in await say("acme/shop")
    await story.report(report(OTHER, OTHER_ERROR))
    (cause,) = (await ask("acme/shop"))["unreported"]
    assert (cause["tests"], cause["since"]["sha"]) == ([TEST], first.commit.sha)
    assert cause["suspects"][0]["pull"] == culprit.number


async def test_no_run_at_all_does_not_read_as_a_pass(story, ask):
    assert "No run of main was found" in (await ask("acme/shop"))["gaps"][0]
    answer = await ask(story.repo.open_pull("Add a tax", HARMLESS).url)
    assert answer["state"] == "not-built"
    assert "BUILDKITE_API_TOKEN" in answer["gaps"][0]


async def test_a_bad_link_is_named(story, triage):
    run = await story.land(red())
    pipeline = story.sandbox.buildkite.pipeline(story.repo)
    foreign = story.sandbox.buildkite.pipeline(story.repo, "x", repository="git@git.test:a/b.git")
    token = {"BUILDKITE_API_TOKEN": story.sandbox.buildkite.token}
    for url, variables, words in [
        (f"{story.repo.url}/actions/runs/987654", {}, "runs/987654 does not exist"),
        (f"{run.url}/job/987654", {}, "has no such job"),
        (f"{story.repo.url}/pull/9", {}, "acme/shop#9 does not exist"),
        (run.url, {"GITHUB_TOKEN": None}, "GITHUB_TOKEN is not set"),
        (f"{pipeline.url}/builds/1", {}, "BUILDKITE_API_TOKEN is not set"),
        (f"{pipeline.url}/builds/1", {"BUILDKITE_API_TOKEN": "no"}, "Buildkite refused"),
        (f"{pipeline.url}/builds/9", token, "builds/9 does not exist"),
        (f"{pipeline.url}-gone/builds/1", token, "does not exist, or BUILDKITE_API_TOKEN"),
        (f"{foreign.url}/builds/1", token, "builds no repository of"),
    ]:
        result = await triage(url, **variables)
        assert (result.exit_code, result.stdout) == (2, "")
        assert words in result.stderr


@pytest.mark.parametrize("method", ["squash", "merge"])
async def test_a_merged_pull_request_is_not_excused_by_what_it_did_to_main(story, ask, method):
    await story.land(green())
    culprit, bystander = (story.repo.open_pull(title, {title: ""}) for title in "ab")
    build = await story.build(red(), pull=culprit)
    culprit.merge(method)
    await story.build(red())
    await story.build(red(), pull=bystander)
    bystander.merge(method)
    await story.build(red())
    for url in (culprit.url, build.url):
        (cause,) = (await ask(url))["causes"]
        assert (cause["verdict"], cause["since"]) == ("new", None)
    assert verdicts(await ask(bystander.url)) == [("failing", [TEST])]


async def test_an_earlier_commit_is_judged_by_its_own_changes(story, ask):
    await break_main(story)
    before = story.repo.head.files[FILE]
    pull = story.repo.open_pull("Tidy", {FILE: "def test_total():\n    assert 0\n"})
    build = await story.build(red(), pull=pull)
    pull.commit("Undo that", {FILE: before} | HARMLESS)
    assert verdicts(await ask(build.url)) == [("new", [TEST])]


@on_both_services
async def test_a_merge_queues_run_is_its_pull_requests(story, ask):
    await break_main(story)
    issue = await story.report()
    pull = story.repo.open_pull("Mend it", HARMLESS, body=f"Fixes #{issue.number}").enqueue()
    answer = await ask((await story.build(red(), queued=pull)).url)
    assert (answer["pull"], verdicts(answer)) == (pull.number, [("new", [TEST])])


async def test_a_branch_from_before_mains_failure_is_not_excused(story, ask):
    await story.land(green())
    story.repo.commit("Backport", HARMLESS, branch="release")
    await break_main(story)
    (cause,) = (await ask((await story.build(red(), branch="release")).url))["causes"]
    assert (cause["verdict"], cause["suspects"]) == ("unknown", [])


async def test_a_forks_main_is_not_called_main(story, ask):
    pull = story.repo.open_pull("Tidy", HARMLESS, fork=True, branch="main")
    build = await story.build(red(), pull=pull)
    pull.close()
    assert (await ask(build.url))["branch"] == "author:main"


async def test_an_ended_failure_gets_the_issue_of_its_own_time(story, ask):
    unreported = await story.land(green(), red(OTHER_ERROR))
    *_, last = await break_main(story)
    own, copy = await story.report(), await story.report()
    copy.close("duplicate", duplicate_of=own)
    await story.land(green())
    own.close()
    again = await story.land(red(), red())
    later = await story.report()
    assert (await ask(unreported.url))["causes"][0]["issue"] is None
    (cause,) = (await ask(again.url))["causes"]
    assert (cause["issue"]["number"], cause["intermittent"]) == (later.number, True)
    await story.land(green())
    later.close()
    for build, issue in ((last, own), (again, later)):
        assert (await ask(build.url))["causes"][0]["issue"]["number"] == issue.number


async def test_a_repository_names_the_closed_issue_of_what_still_fails(story, ask):
    issue = await story.broken()
    issue.close("not_planned")
    (cause,) = (await ask("acme/shop"))["unreported"]
    assert (cause["issue"]["number"], cause["issue"]["state"]) == (issue.number, "closed")


async def test_an_onset_after_an_expired_log_is_not_certain(story, ask):
    _, first, last = await break_main(story)
    first.expire()
    pull = story.repo.open_pull("Add a tax", HARMLESS)
    await story.build(red(), pull=pull)
    for url in (last.url, pull.url):
        assert (await ask(url))["causes"][0]["since"]["at_least"]


async def test_a_pull_request_passes_only_if_jobs_ran(story, ask):
    pull = story.repo.open_pull("Add a tax", HARMLESS)
    story.repo.run({"deploy": Result("skipped")}, pull=pull, workflow="Preview")
    assert (await ask(pull.url))["state"] == "stopped"
    story.repo.run({"lint": passed()}, pull=pull, workflow="Lint")
    assert (await ask(pull.url))["state"] == "passed"
    invalid = story.repo.run({}, pull=pull)
    answer = await ask(pull.url)
    assert (answer["state"], invalid.url in answer["remarks"][0]) == ("stopped", True)


async def test_a_green_pull_request_is_told_of_its_failure_in_the_queue(story, ask):
    pull = story.repo.open_pull("Add a tax", HARMLESS)
    await story.build(green(), pull=pull)
    queued = await story.build(red(), queued=pull.enqueue())
    assert queued.url in (await ask(pull.url))["remarks"][0]
    await story.build(green(), queued=pull.enqueue())
    assert (await ask(pull.url))["remarks"] == []


@pytest.mark.parametrize("story", [Buildkite], indirect=True)
async def test_a_service_that_was_not_read_does_not_read_as_a_pass(story, say):
    await story.land(green(), files={".buildkite/pipeline.yml": "steps: []"})
    pull = story.repo.open_pull("Add a tax", HARMLESS)
    await story.build(red(), pull=pull)
    story.repo.run({"lint": passed()}, pull=pull)
    story.sandbox.fail("GET */builds", 403, times=None)
    for target in (pull.url, "acme/shop"):
        assert "in what could be read" in await say(target)
        assert "set BUILDKITE_API_TOKEN" in await say(target, BUILDKITE_API_TOKEN=None)


async def test_cancelled_legs_are_counted_among_all(story, ask):
    stopped = dict.fromkeys(("t (mac)", "t (win)"), Result("canceled"))
    build = await story.land({"t (linux)": red()} | stopped)
    assert "2 of 3" in (await ask(build.url))["remarks"][0]
