from dataclasses import replace

from bot.features.duplicates.decide import Relatives
from bot.features.issues.evidence import Evidence
from bot.features.issues.render.comment import SHORTENED, triage_comment
from bot.features.issues.triage import Triage
from bot.features.issues.workflows import WorkflowEffects
from bot.model import Outcome, Report, Repository
from bot.parsing.languages.python.ids import pytest_id
from bot.rules import default_rules
from bot.sandbox.markdown import render
from tests.history.runs import TEST, case, run, streak, verdict

REPOSITORY = Repository(1, "acme/shop", "main", False, "http://127.0.0.1/acme/shop")
CASES = tuple(pytest_id(f"test_a.py::test_b[{n}]") for n in range(4))
ANOTHER = pytest_id("test_a.py::test_c")


def triage_of(tests, runs=()):
    facts = case(runs, tests=tests)
    evidence = Evidence(Report(tests=tests), facts.targets)
    judged = verdict(runs, tests=tests)
    rules = default_rules()
    return Triage(
        REPOSITORY, 1, rules, evidence, facts.targets, facts.history, judged, Relatives(1)
    )


def text_of(triage):
    return " ".join(render(triage_comment(triage)).text.split())


def test_cases_of_one_function_are_one_row_one_reason_and_one_command():
    text = text_of(triage_of((TEST, *CASES), streak("FP")))
    assert "test_a.py::test_b (4 cases)" in text
    assert text.count("No result on main") == 1
    assert "No result on main has been seen for test_a.py::test_b yet" in text
    assert text.count("pytest 'test_a.py::test_b[") == 1


def test_tests_that_were_all_never_seen_share_one_sentence():
    text = text_of(triage_of((*CASES, ANOTHER)))
    assert text.count("No result on main") == 1
    assert "has been seen for them yet" in text


def test_passes_get_a_column_only_when_rows_differ():
    assert "0 of 2" not in text_of(triage_of((TEST, ANOTHER), [run(1, Outcome.FAILED)]))
    assert "1 of 2" in text_of(triage_of((TEST, ANOTHER), streak("FP")))


def test_a_comment_over_the_limit_loses_whole_sections_and_says_so():
    triage = triage_of((TEST,), streak("FP"))
    assert SHORTENED not in triage_comment(triage)
    comment = triage_comment(replace(triage, workflows=WorkflowEffects(notes=("é" * 70_000,))))
    assert len(comment) < 65_536
    assert comment.endswith(f"</details>\n\n{SHORTENED}")
    assert "Closes after 2 passes" in comment
