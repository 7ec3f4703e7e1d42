import json
from math import log

import pytest

from benchmarks.suspects.__main__ import left_out, main
from benchmarks.suspects.calibrate import calibrate, importance
from benchmarks.suspects.cases import Cut, load, windows
from benchmarks.suspects.mine import fixes
from benchmarks.suspects.model import Choice, fit
from tests.cli.test_suspects import BROKEN, Work
from tests.shop import report


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Two projects. The first has three regressions, the second one and a flake."""
    clones, cases = tmp_path_factory.mktemp("clones"), tmp_path_factory.mktemp("cases")
    for project, blamed in (("big", [True] * 3), ("small", [True, False])):
        work = Work(clones / f"acme+{project}")
        culprit = work.commit("Take the dearest", {"shop/cart.py": BROKEN})
        tidy = [work.commit("Tidy", {f"shop/part{n}.py": "A = 1\n"}) for n in range(3)]
        for number, guilty in enumerate(blamed):
            label = {"good": work.good, "culprit": culprit} if guilty else {"good": culprit}
            label = {"repository": f"acme/{project}", "bad": tidy[-1], "culprit": None} | label
            (cases / f"{project}{number}.json").write_text(json.dumps(label))
            (cases / f"{project}{number}.md").write_text(report())
    return clones, cases


@pytest.fixture(scope="module")
def every(corpus):
    return [window for case in load(*corpus) for window in windows(case)]


def test_the_fit_finds_the_odds():
    choices = [Choice([[1], [0]], 3), Choice([[0], [1]], 1)]
    assert fit(choices, [0], [1e-6]) == pytest.approx([log(3)], abs=0.01)


def test_a_window_holds_the_culprit_only_if_it_says_so(every):
    assert {window.cut for window in every} == set(Cut)
    for window in every:
        shas = {change.candidate.sha for change in window.changes}
        assert (window.case.culprit in shas) == bool(window.culprit)


def test_projects_weigh_equally(every):
    whole = {w: weight for w, weight in importance(every).items() if w.cut is Cut.WHOLE}
    big = sum(weight for window, weight in whole.items() if window.case.project == "acme/big")
    assert big == pytest.approx(sum(whole.values()) / 2)


def test_a_fold_never_sees_its_project(every):
    others = [window for window in every if window.case.project != "acme/small"]
    assert dict(left_out(every))["acme/small"] == calibrate(others) != calibrate(every)


def test_the_report(corpus, capsys):
    main(corpus[0], [corpus[1]])
    assert capsys.readouterr().out.split("\n")[1].split()[:4] == ["as", "given", "4/4", "4/4"]


def test_a_fix_that_blames_a_commit_and_a_flakes_fix_are_mined():
    titles = ["Tidy"] * 200 + [
        "Go faster (#123)",
        "Fix TestTotal\n\nIt was broken by #123.",
        "Deflake TestOther",
        "Add TestMore",
    ]
    messages = [f"{place:07}{'a' * 33} {title}" for place, title in enumerate(titles)]
    assert list(fixes(messages)) == [(201, "TestTotal", 200), (202, "TestOther", None)]
