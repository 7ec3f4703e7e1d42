"""Failures that are no test's."""

from bot.sandbox.results import Result, failed, passed
from tests.stories.story import comment_of, on_both_services, said

NOISE = "error: cannot reach the cache, going on without it\n"
REASON = "Preis fehlt: Tee"


def script(output):
    return f"##[group]Run ./check-prices\n./check-prices\nshell: bash\n##[endgroup]\n{output}"


async def test_the_comment_names_the_step_and_quotes_it(actions):
    log = script("[warn] <b>@someone</b>.js\n[warn] Code style issues found in the above file.")
    log += "\n##[error]Process completed with exit code 1."
    steps = {"Check out": "passed", "Check the style": "failed"}
    build = await actions.land({"lint": Result("failed", log, steps=steps)})
    issue = await actions.report(build.job("lint").url)
    assert said(issue).startswith(
        "Code style issues found in the above file. in the step Check the style (./check-prices)"
    )
    assert said(issue).count("[warn] <b>@someone</b>.js") == 1
    assert not comment_of(issue).rendered.mentions


@on_both_services
async def test_the_last_green_log_shows_which_line_is_new(story):
    await story.land({"lint": passed(NOISE)})
    build = await story.land({"lint": failed(f"{REASON}\n{NOISE}")})
    issue = await story.report(build.job("lint").url)
    assert said(issue).startswith(REASON)
    assert "cannot reach" not in said(issue)
    await story.land({"lint": passed(NOISE)}, {"lint": passed(NOISE)})
    assert issue.state == "closed"


async def test_without_a_green_log_the_failed_one_is_read_alone(actions):
    build = await actions.land({"lint": failed(f"{REASON}\n{NOISE}")})
    assert said(await actions.report(build.job("lint").url)).startswith(NOISE.strip())


async def test_a_silent_step_is_said_to_be_so(actions):
    build = await actions.land({"lint": failed(script(""))})
    issue = await actions.report(build.job("lint").url)
    assert "./check-prices" in said(issue)
    assert "The step printed nothing that says why it failed." in said(issue)


async def test_a_step_that_the_job_went_on_after_is_not_blamed(actions):
    end = "\n##[error]Process completed with exit code 1.\n"
    log = script("error: the docs have dead links") + end + script("error: no such bucket") + end
    steps = {"Links": "passed", "Deploy": "failed", "Post Cache": "passed"}
    build = await actions.land({"ship": Result("failed", log, steps=steps)})
    issue = await actions.report(build.job("ship").url)
    assert said(issue).startswith("error: no such bucket in the step Deploy")


async def test_only_the_same_finding_reopens_an_issue(actions):
    def audit(advisory):
        return {"audit": failed(f"error: vulnerable to {advisory}")}

    build = await actions.land({"audit": passed()}, audit("CVE-2023-44487"))
    issue = await actions.report(build.job("audit").url)
    await actions.land({"audit": passed()}, {"audit": passed()}, audit("CVE-2024-5535"))
    assert issue.state == "closed"
    await actions.land(audit("CVE-2023-44487"))
    assert issue.state == "open"
