"""A dependency's release breaks main, on either CI service."""

import pytest

from bot.sandbox import failed, passed
from tests.shop import FILE, TEST, green, pytest_log
from tests.stories.story import on_both_services, said

ERROR = "AttributeError: module 'numpy' has no attribute 'float_'"
TRANSLATION = {"shop/locale/de.po": 'msgid "Cart"\nmsgstr "Warenkorb"\n'}
REPORT = f"`{TEST}` fails.\n\n```\nFAILED {TEST} - {ERROR}\n```\n"


def installed(numpy, scipy):
    return f"$ pip install .\nSuccessfully installed numpy-{numpy} scipy-{scipy}\n$ pytest -v\n"


GREEN = passed(installed("1.26.4", "1.13.0") + green().log)
RED = failed(installed("2.0.0", "1.13.1") + pytest_log({TEST: "FAILED"}, ERROR))


@on_both_services
async def test_a_release_that_the_error_names_blames_no_commit(story, sandbox):
    await story.land(GREEN)
    await story.land(RED, files=TRANSLATION)
    issue = await story.report(REPORT)
    text = said(issue)
    assert "numpy 1.26.4 → 2.0.0, and no commit in the range changes it." in text
    assert text.index("numpy 1.26.4") < text.index("scipy 1.13.0 → 1.13.1")
    assert ("No suspect among 1 commit" in text, "first failed here" in text) == (True, False)
    before = len(sandbox.calls(story.repo))
    await story.report(REPORT.replace("fails", f"in {FILE} is red"))
    assert not [c.path for c in sandbox.calls(story.repo)[before:] if "/log" in c.path]


async def test_the_commit_that_moves_the_package_is_the_suspect(story):
    await story.land(GREEN, files={"requirements.txt": "numpy==1.26.4\n"})
    story.repo.merge("Translate the cart", TRANSLATION)
    bump = story.repo.merge("Weekly updates", {"requirements.txt": "numpy==2.0.0\n"})
    await story.build(RED)
    text = said(await story.report(REPORT))
    assert f"PR {bump.number} Weekly updates: likely. Moves numpy to 2.0.0" in text
    assert "no commit in the range" not in text


async def test_a_commit_that_fails_only_when_it_is_run_again_shows_the_difference(story):
    (await story.land(GREEN)).rerun({"tests": RED})
    await story.settle()
    text = said(await story.report(REPORT))
    assert ("on the same commit" in text, "numpy 1.26.4 → 2.0.0" in text) == (True, True)


async def test_nobody_is_named_while_the_logs_cannot_be_compared(story, sandbox, bot):
    await story.land(GREEN)
    await story.land(RED, files=TRANSLATION)
    with sandbox.fail("GET */logs", 502, times=None):
        issue = await story.report(REPORT)
        assert "first failed here" not in said(issue)
    await bot.hurry()
    assert "numpy 1.26.4 → 2.0.0" in said(issue)


@pytest.mark.parametrize(("numpy", "confirmed"), [("1.26.4", False), ("2.0.0", True)])
async def test_a_parent_that_passes_is_proof_only_with_the_new_version(story, numpy, confirmed):
    parent = await story.land(GREEN)
    await story.land(RED, RED, files=TRANSLATION)
    parent.rerun({"tests": passed(installed(numpy, "1.13.1") + green().log)})
    await story.settle()
    assert ("confirmed" in said(await story.report(REPORT))) is confirmed
