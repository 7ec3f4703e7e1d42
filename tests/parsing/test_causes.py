import pytest

from bot.model import Project
from tests.parsing.logs import START, errors, read, site, traceback

REAL = "RuntimeError: the price table is corrupt"
WRAPPER = "EngineDeadError: See the trace above for the root cause."
LIBRARY = "/venv/lib/python3.12/site-packages"


@pytest.mark.parametrize("order", [(REAL, WRAPPER), (WRAPPER, REAL)])
def test_a_wrapper_gives_way_wherever_it_is_printed(order):
    report = read("".join(map(traceback, order)))
    assert (errors(report), report.causes[0].reported_as) == ([REAL], "EngineDeadError")


def test_a_lone_wrapper_is_reported_as_one():
    [cause] = read(traceback(WRAPPER)).causes
    assert (cause.type, cause.wrapper) == ("EngineDeadError", True)


def test_an_error_quoted_in_another_is_one_cause():
    echo = traceback("Exception: Call to total failed: the price table is corrupt", "/app/rpc.py:f")
    assert errors(read(traceback(REAL) + echo)) == [REAL]


def test_peers_that_lose_their_connection_are_aftermath():
    peer = traceback("ConnectionResetError: Connection reset by peer", "/app/shop/peer.py:wait")
    assert errors(read(peer + traceback(REAL))) == [REAL]


def test_an_error_at_exit_is_not_the_cause():
    ignored = "Exception ignored in: <function Till.__del__>\n" + traceback("TypeError: late")
    assert errors(read(ignored + traceback(REAL))) == [REAL]


def test_a_trace_that_a_passing_test_printed_is_not_the_cause():
    log = f"{START}t.py::test_a\n{traceback(REAL)}PASSED\nt.py::test_b FAILED\n"
    log += f"FAILED t.py::test_b - {WRAPPER}\n===== 1 failed, 1 passed in 0.10s =====\n"
    assert errors(read(log)) == [WRAPPER]


def test_one_error_from_many_processes_is_one_cause():
    log = "".join(traceback(REAL, prefix=f"[rank{rank}]: ") for rank in range(8))
    assert errors(read(log)) == [REAL]


def test_two_missing_modules_are_two_causes():
    log = "".join(f"FAILED t.py::test_{m} - ImportError: No module named '{m}'\n" for m in "ab")
    assert [[test.name for test in c.tests] for c in read(log).causes] == [["test_a"], ["test_b"]]


@pytest.mark.parametrize(
    "root",
    [
        LIBRARY,
        "/home/runner/work/shop/shop",
        "/var/lib/buildkite-agent/builds/agent-1/acme/ci",
        "D:\\a\\shop\\shop",
        "/Users/ann/code/shop",
    ],
)
def test_the_site_is_the_innermost_frame_of_the_project(root):
    places = f"{root}/shop/cart.py:total", f"{LIBRARY}/numpy/core.py:dot"
    for project in (Project(frozenset({"shop"})), Project()):
        assert site(read(traceback(REAL, *places), project).causes[0]) == "shop/cart.py:total"


def test_a_package_that_the_tree_did_not_show_is_guessed():
    log = traceback(REAL, f"{LIBRARY}/shop/cart.py:total", f"{LIBRARY}/torch/x.py:f")
    assert site(read(log, Project(frozenset({"tools"}))).causes[0]) == "shop/cart.py:total"


def test_nothing_is_guessed_when_a_known_package_is_in_the_trace():
    log = traceback(REAL, f"{LIBRARY}/shop/cart.py:total", *[f"{LIBRARY}/rare/x.py:f"] * 3)
    assert site(read(log, Project(frozenset({"shop"}))).causes[0]) == "shop/cart.py:total"


def test_a_trace_through_libraries_alone_has_no_site():
    log = traceback(REAL, "/usr/lib/python3.12/json/decoder.py:decode", f"{LIBRARY}/torch/x.py:f")
    assert read(log).causes[0].site is None
