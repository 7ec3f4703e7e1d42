"""What the sections beside the results say of a private pipeline."""

from dataclasses import replace

import pytest

from benchmarks.bisect import SUBJECT
from bot.features.bisect.search import Bisection, Ending, Search, Step
from bot.features.suspects.blame import Blame, NoSuspect, Window, WindowCommit, WindowKind
from bot.features.suspects.trials import Finding
from bot.model import Releases
from tests.features.issues.render.test_comment import text_of, triage_of
from tests.features.issues.verdict.test_private import private
from tests.history.runs import TEST, streak


@pytest.mark.parametrize("public", [True, False])
def test_the_kind_of_failure_and_a_stored_bisects_job_names_need_a_public_pipeline(public):
    runs = streak("PF") if public else private(streak("PF"))
    good, bad = (each.build.sha for each in runs)
    refused = Step(bad, Finding.UNSAFE, releases=Releases(1, ("Ship moonshot",)))
    commits = (WindowCommit(good, None, "A"), WindowCommit(bad, None, "B"))
    triage = replace(
        triage_of((TEST,), runs),
        blame=Blame(Window(WindowKind.RESULTS, good, bad), no_suspect=NoSuspect.INFRASTRUCTURE),
        bisection=Bisection(
            Search("maintainer", SUBJECT, commits, steps=(refused,), ending=Ending.UNSAFE)
        ),
    )

    text = text_of(triage)

    assert ("moonshot" in text, "infrastructure" in text) == (public, public)
    assert ("No suspect" in text, "Bisect stopped" in text) == (True, True)
