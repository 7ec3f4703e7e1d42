"""A better source beats a worse one."""

from dataclasses import replace

from bot.features.commands.overrides import Override, Overrides
from bot.features.issues.evidence import fill_gaps, weigh
from bot.features.issues.proposals import open_questions, proposed, settle
from bot.history.model.fingerprint import fingerprint
from bot.history.model.names import InTree, Knowledge, Known
from bot.history.model.sameness import compare
from bot.model import AttachmentLink, Cause, LinkedLog, LogState, Report, TestId
from bot.model.source import Source
from bot.parsing.languages import make_test

TOTAL = make_test("pytest", "tests/test_cart.py", None, "test_total")
NAMESAKE = make_test("pytest", "tests/test_till.py", None, "test_total")
EMPTY = make_test("pytest", "tests/test_cart.py", None, "test_empty")
BARE = TestId("test_total", name="test_total", source=Source.PROSE)
SAID = Cause("KeyError", "'price'", source=Source.PROSE)
PRINTED = Cause("ValueError", "no currency", tests=(TOTAL,))


def failing(test):
    return Report(tests=(test,), causes=(replace(PRINTED, tests=(test,)),))


def evidence(body, *, main=(), log=None, comments=()):
    link = AttachmentLink("http://127.0.0.1/log", "files/1/log", "log")
    linked = [LinkedLog(link, LogState.READ, log)] * bool(log)
    shown = [test for each in (*comments, log) if each for test in each.tests]
    knowledge = Knowledge(tuple(map(Known, main)), InTree(listed=True, searched=True), synced=True)
    names = [settle(test, knowledge, shown, ()) for test in proposed([body], Overrides())]
    return weigh(body, fill_gaps(body, comments, names), linked, names)


def test_a_real_test_is_not_swapped_for_what_else_failed():
    found = evidence(Report(tests=(BARE,), causes=(SAID,)), main=[TOTAL], log=failing(EMPTY))
    assert (found.targets.tests, found.report.causes) == ((TOTAL,), (SAID,))


def test_a_name_that_is_no_test_yields_to_a_log_or_a_comment():
    body = Report(tests=(BARE,))
    assert evidence(body, log=failing(EMPTY)).targets.tests == (EMPTY,)
    assert evidence(body, comments=[failing(EMPTY)]).targets.tests == (EMPTY,)


def test_a_name_that_is_no_test_leaves_no_job_to_close_on():
    found = evidence(Report(tests=(BARE,), jobs=("tests",)))
    assert (found.report.tests, found.targets.tests, found.targets.jobs) == ((), (), ())


def test_a_name_that_is_no_test_leaves_no_words_to_suspect_a_change_by():
    body = Report(title="Red: test_total", description="test_total hangs", tests=(BARE,))
    found = evidence(body).report
    assert (found.title, found.description) == ("Red: ", " hangs")
    assert evidence(body, main=[TOTAL]).report.title == body.title


def test_a_forms_answer_is_never_set_aside():
    assert evidence(Report(tests=(replace(BARE, source=Source.FIELD),))).targets.tests == (BARE,)


def test_only_its_own_failure_settles_an_ambiguous_name():
    body, main = Report(tests=(BARE,), jobs=("tests",)), [TOTAL, NAMESAKE]
    assert evidence(body, main=main, log=failing(NAMESAKE)).targets.tests == (NAMESAKE,)
    for other in ({"log": failing(EMPTY)}, {"comments": [failing(EMPTY)]}):
        found = evidence(body, main=main, **other)
        assert (found.targets.tests, found.targets.jobs, found.report.causes) == ((), (), ())


def test_tracking_one_of_the_namesakes_settles_it():
    names = evidence(Report(tests=(BARE,)), main=[TOTAL, NAMESAKE]).names
    for test, is_open in ((TOTAL, False), (EMPTY, True)):
        said = Overrides(tracked_tests=(Override(test, "ann"),))
        assert bool(open_questions(names, said)) == is_open


def test_an_error_in_prose_yields_to_output_but_a_pasted_one_does_not():
    said, pasted = (Report(tests=(TOTAL,), causes=(c,)) for c in (SAID, Cause("KeyError", "'a'")))
    for better in ({"log": failing(TOTAL)}, {"comments": [failing(TOTAL)]}):
        assert evidence(said, **better).report.causes == (PRINTED,)
        assert evidence(pasted, **better).report.causes == pasted.causes


def test_an_error_in_prose_that_the_log_shows_is_the_one_meant():
    own = replace(SAID, source=Source.OUTPUT, tests=(EMPTY,))
    log = Report(tests=(TOTAL, EMPTY), causes=(PRINTED, own))
    assert evidence(Report(causes=(SAID,)), log=log).report.causes == (own,)


def test_copies_part_only_when_comments_tell_of_two_failures():
    body = Report(jobs=("tests",), text_digest="0" * 16)
    other = Report(tests=(EMPTY,), causes=(SAID,))
    plain, one, two = (fingerprint(fill_gaps(body, c)) for c in ([], [failing(TOTAL)], [other]))
    assert (compare(plain, one).same, compare(one, two)) == (True, None)
