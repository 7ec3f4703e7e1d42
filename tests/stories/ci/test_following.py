"""Keeping up with main: webhooks, polling, and which logs are read."""

import pytest

from bot.ci.buildkite import BuildkiteClient
from bot.sandbox import Result, failed, passed
from tests.history.sync.harness import junit
from tests.shop import ERROR, OTHER, TEST, green, job, red, report
from tests.stories.ci.traffic import logs_read, slug_of, unheard
from tests.stories.story import comment_of, said

USERS = job({"tests/test_user.py::test_login": "PASSED"})


@pytest.mark.parametrize("auth", ["token", "signature"])
async def test_both_kinds_of_buildkite_webhook_work(buildkite, sandbox, monkeypatch, auth):
    monkeypatch.setattr(sandbox.buildkite, "webhook_auth", auth)
    issue = await buildkite.broken()
    await buildkite.land(green(), green())
    assert issue.state == "closed"
    with monkeypatch.context() as patch:
        patch.setattr(sandbox.buildkite, "webhook_token", "another")
        await buildkite.build(red())
    assert (sandbox.webhooks.sent[-1].status, issue.state) == (401, "closed")


@pytest.mark.parametrize("known_by", ["link", "rules", "organization"])
async def test_buildkite_works_by_polling_alone(buildkite, bot, operator_rules, known_by):
    buildkite.ci.pipeline.sends_webhooks = False
    if known_by == "rules":
        rules = f"buildkite: {{pipelines: [{slug_of(buildkite)}]}}\n"
        buildkite.repo.commit("Add rules", {".github/ci-sheriff.yml": rules})
    elif known_by == "organization":
        await operator_rules("operator: {buildkite_organizations: [acme]}\n")
    build = await buildkite.land(green(), red())
    issue = await buildkite.report(build.url if known_by == "link" else report())
    with unheard(buildkite):
        await buildkite.land(green(), green())
    assert issue.state == "open"
    await bot.sweep()
    assert issue.state == "closed"


async def test_a_job_counts_before_its_build_has_finished(buildkite):
    issue = await buildkite.broken()
    await buildkite.land(*[{"tests": green(), "slow": Result("running")}] * 2)
    assert issue.state == "closed"


async def test_junit_files_alone_triage_and_close(story):
    broken = failed("exit 1", {"reports/junit.xml": junit([OTHER], [TEST])})
    mended = passed("done", {"reports/junit.xml": junit([TEST, OTHER])})
    issue = await story.report((await story.land(broken)).job("tests").url)
    assert "ValueError: the total is negative" in said(issue)
    await story.land(mended, mended)
    assert issue.state == "closed"
    assert "inferred" not in issue.bot_comments[-1].body


async def test_a_green_log_is_read_only_for_a_tracked_test_and_never_twice(story, bot):
    quiet = await story.land({"tests": green(), "users": USERS})
    assert logs_read(story) == []
    story.sandbox.webhooks.hold(story.repo)
    builds = [quiet, await story.land({"tests": red(), "users": USERS})]
    issues = [await story.report(), await story.report(report(OTHER) + builds[1].url)]
    builds.append(await story.land({"tests": green(), "users": USERS}))
    story.sandbox.webhooks.release(story.repo, repeat=3, shuffle=1, at_once=4)
    await story.settle()
    issues[0].comment("/sheriff retriage")
    await story.settle()
    await bot.restart()
    await bot.sweep()
    assert sorted(logs_read(story)) == sorted(str(build.job("tests").id) for build in builds)
    assert "1 so far" in said(issues[0])


async def test_the_comment_links_the_first_and_latest_failure_and_the_runs_on_main(story):
    await story.land(green())
    first, _, latest = [await story.land(red()) for _ in range(3)]
    issue = await story.report()
    body = comment_of(issue).body
    assert f"[first failure]({first.job('tests').url})" in body
    assert f"[latest failure]({latest.job('tests').url})" in body
    pipeline = getattr(story.ci, "pipeline", None)
    runs = f"{story.repo.url}/actions/workflows/ci.yml?query=branch%3Amain"
    builds = pipeline and f"[pipeline builds]({pipeline.url}/builds?branch=main)"
    assert (builds or f"[workflow runs]({runs})") in body
    assert f"pytest {TEST}" in said(issue)


def analytics_pages(issue):
    return [link for link in comment_of(issue).rendered.links if "/analytics/" in link]


async def test_the_test_engine_page_needs_no_set_up(buildkite):
    page = buildkite.ci.pipeline.suite().test(TEST).url
    issue = await buildkite.broken()
    await buildkite.land(red())
    assert [link.partition("&")[0] for link in analytics_pages(issue)] == [f"{page}?branch=main"]
    assert f"[Test Engine]({page}" in comment_of(issue).body
    calls = buildkite.sandbox.calls(buildkite.repo)
    assert len([call for call in calls if call.path.endswith("/tests/find")]) == 1


async def test_a_suite_is_the_operators_to_name_and_never_an_issues(buildkite, operator_rules):
    sandbox = buildkite.sandbox
    suite = sandbox.buildkite.pipeline(sandbox.repo(install=False)).suite()
    page = suite.test(TEST).url
    await buildkite.land(red())
    await buildkite.report(f"{report()}\n{suite.url}/tests")
    assert not [call for call in sandbox.calls() if suite.slug in call.path]
    suites = f"{{{buildkite.repo.full_name}: [acme/{suite.slug}]}}"
    await operator_rules(f"operator: {{test_suites: {suites}}}\n")
    assert analytics_pages(await buildkite.report())[0].startswith(f"{page}?branch=main")


async def test_at_buildkites_limit_the_bot_waits_and_is_never_refused(buildkite, bot, monkeypatch):
    sandbox, service = buildkite.sandbox, buildkite.sandbox.buildkite
    with unheard(buildkite):
        build = await buildkite.land(*[green(verbose=False)] * 6, red(verbose=False))
    on_the_sandboxs_clock = BuildkiteClient(
        bot.services.http,
        token=service.token,
        api_url=service.api_url,
        clock=lambda: sandbox.now().timestamp(),
    )
    monkeypatch.setattr(bot.services, "buildkite", on_the_sandboxs_clock)
    monkeypatch.setattr(service, "requests_a_minute", 10)
    sandbox.advance(minutes=2)
    issue = await buildkite.report(build.job("tests").url)
    assert ERROR in said(issue)
    assert "have not been read yet" in said(issue)
    for _ in range(5):
        sandbox.advance(seconds=61)
        await bot.hurry()
    assert "have not been read yet" not in said(issue)
    assert len(logs_read(buildkite)) == 7
    assert 429 not in {call.status for call in sandbox.calls(buildkite.repo)}
