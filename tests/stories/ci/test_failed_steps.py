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
