import pytest

A, B, C = (f"tests/test_cart.py::test_{name}" for name in ("total", "tax", "empty"))


def ids(report):
    return [test.id for test in report.tests]


def test_what_surrounds_a_listed_test_is_not_listed(read, form):
    log = f"```\nFAILED {A}[1] - ValueError: no\nFAILED {A}[2] - ValueError: no\n```"
    report = read(form("`test_cart.py::test_total`\n`tests/test_cart.py`", log), "test_tot* fails")
    assert ids(report) == [f"{A}[1]", f"{A}[2]"]


def test_paths_from_different_folders_are_one_test(read, form):
    assert ids(read(form(A, "It is `test_cart.py::test_total` again."))) == [A]


def test_equal_names_in_two_folders_are_two_tests(read):
    both = ["a/test_x.py::test_y", "b/test_x.py::test_y"]
    assert ids(read("\n".join(both))) == both


def test_a_bare_name_gets_the_file_from_the_title(read, form):
    assert ids(read(form("`test_total`"), "[CI Failure]: Unit - tests/test_cart.py")) == [A]


def test_a_bare_name_gets_the_file_from_the_trace(read):
    trace = (
        'Traceback (most recent call last):\n  File "tests/test_cart.py", line 3, in test_total\n'
        "    total()\nKeyError: 'sku'"
    )
    assert ids(read(f"```\n{trace}\n```", "test_total is red")) == [A]


def test_a_file_named_by_its_stem_is_no_function(read, form):
    assert ids(read(form("tests/test_cart.py"), "CI stalls in `test_cart`")) == [
        "tests/test_cart.py"
    ]
    assert ids(read(form("test_cart", f"```\nFAILED {A} - KeyError: 1\n```"))) == [A]


@pytest.mark.parametrize(
    "body",
    [
        f"`{A}` fails, but `{B}` passes.",
        f"`{B}` passes and `{A}` fails.",
        f"{A} is red while {B} and {C} are fine",
        f"{B} is not affected. {A} is.",
        f"{A} does not pass. {B} no longer fails.",
        f"`{A}` fails, similar to `{B}` last month.",
        f"Failing:\n- {A}\n\nThese still pass:\n- {B}\n- {C}",
        f"These pass:\n\n```\n{B}\n```\n\nThis one fails:\n\n```\n{A}\n```",
        f"## Passing\n\n- {B}\n\n## Failing\n\n- {A}",
        f"| Test | Result |\n|---|---|\n| `{B}` | ✅ |\n| `{A}` | ❌ |",
        f"~~{B}~~\n{A}",
        f"<!-- for example {B} -->\n{A}",
        f"```\n{B} PASSED\n{A} FAILED\n{C} SKIPPED\n```",
        f"{B} some output\nPASSED\n{A} more output\nFAILED\n",
        f"===== warnings summary =====\n{B}\n  DeprecationWarning: old\n\nFAILED {A}",
        f"```\n===== warnings summary =====\n{B}\n```\n{A} fails",
    ],
)
def test_only_the_failing_test_is_listed(read, body):
    assert ids(read(body)) == [A]


@pytest.mark.parametrize(
    "body",
    [
        f"`{A}` passes locally but not in CI.",
        f"Alone, `{A}` passes; with the others it does not.",
        f"{A} used to pass",
        f"{A} passes on retry.",
    ],
)
def test_a_conditional_pass_is_a_failure(read, body):
    assert ids(read(body)) == [A]


def test_a_chain_of_commands_names_no_failure(read, form):
    chain = "`cd tests && pytest -v test_a.py && pytest -v test_cart.py && pytest api`"
    assert ids(read(form(chain))) == []
    assert ids(read(form(chain, f"```\nFAILED {A}\n```"))) == [A]


def test_one_command_in_a_chain_names_its_folder(read, form):
    chain = "`(nvidia-smi || true) && export A=1 && pytest -v -s api/orders -m 'not slow'`"
    assert [test.file for test in read(form(chain)).tests] == ["api/orders/"]


@pytest.mark.parametrize("joint", [", ", " and ", "`, `", " / "])
def test_a_file_written_once_for_several_functions(read, form, joint):
    assert ids(read(form(f"`{A}{joint}test_tax`"))) == [A, B]


def test_a_traced_folder_is_no_function(read):
    trace = '```\n  File "Lib/test_io/test_a.py", line 3, in test_read\n    go()\nKeyError: 1\n```'
    assert [test.name for test in read(trace, "test_io: test_read() fails").tests] == ["test_read"]


def test_a_doctest_is_listed_once(read):
    assert ids(read("```\nFAILED shop/a.py::shop.a.slug\n```")) == ["shop/a.py::shop.a.slug"]


def test_a_pasted_pass_on_retry_is_the_failure(read):
    log = f"{A} RERUN\n{A} PASSED\n{B} PASSED\n"
    assert ids(read(f"```\n{log}```")) == [A]
    assert ids(read(f"```\n{log}FAILED {C}\n```")) == [C]


def test_the_one_test_that_a_paste_shows_running(read, form):
    assert ids(read(form("test_cart.py", f"```\n{A} loading\nbus is gone\n```"))) == [A]
    assert ids(read(form("test_cart.py", f"```\n{A} loading\n{B} loading\n```"))) == [
        "test_cart.py"
    ]
    assert ids(read(form("test_till.py", f"```\n{A} loading\n```"))) == ["test_till.py"]


def test_list_items_narrow_a_file_down(read, form):
    items = "- `test_total` (de, fr)\n- `test_tax` (all)\n- `test_empty` passes"
    assert ids(read(form("tests/test_cart.py", items))) == [A, B]


def test_a_commit_status_is_no_folder(read, form):
    assert ids(read(form("`buildkite/ci/pr`"))) == []


def test_a_bare_trace_names_the_test_that_it_starts_in(read, form):
    trace = '```\n  File "tests/test_cart.py", line 3, in test_total\n    go()\nKeyError: 1\n```'
    assert ids(read(trace)) == ids(read(form("test_cart.py", trace))) == [A]
    assert ids(read(form("test_till.py", trace))) == ["test_till.py"]


@pytest.mark.parametrize(("method", "tests"), [("pays", ["shop.CartTest.pays"]), ("setUp", [])])
def test_a_bare_jvm_trace(read, method, tests):
    frames = (
        f"\tat shop.CartTest.check(CartTest.java:9)\n\tat shop.CartTest.{method}(CartTest.java:3)"
    )
    assert ids(read(f"```\njava.lang.IllegalStateException: closed\n{frames}\n```")) == tests


def test_a_continued_command(read):
    assert ids(read(f"To reproduce:\n```sh\npytest -x \\\n  {A}\n```")) == [A]


def test_a_passing_mention_adds_nothing_to_a_stated_test(read, form):
    report = read(form(A, "The fixture is shared with test_helpers_work, see test_other.py."))
    assert ids(report) == [A]


@pytest.mark.parametrize(
    ("title", "body", "names"),
    [
        ("Flaky: TestOpen, TestClose", "", ["TestOpen", "TestClose"]),
        ("DISABLED test_add_cuda (__main__.MathTest)", "", ["test_add_cuda"]),
        ("Race in Semaphore.IsFair", "", ["IsFair"]),
        ("`drains_the_queue` is flaky", "", ["drains_the_queue"]),
        ("CI is red", "The test `queue::tests::drains` gives a 409 at times.", ["drains"]),
        ("CI is red", "`orders::drains_the_queue` fails on macOS.", ["drains_the_queue"]),
        ("Nightly is red", "`std::vector::at` throws, and `Config.Load` is slow.", []),
        ("Docs build is red", "It needs `test_requirements.txt`.", []),
    ],
)
def test_names_in_titles_and_sentences(read, title, body, names):
    assert [test.name for test in read(body, title).tests] == names


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("HttpClientTest retriesOnClose is flaky", ["retriesOnClose"]),
        ("Flaky shop.CartTest::addsPrices", ["addsPrices"]),
        ("restarts_cleanly fails intermittently on CI", ["restarts_cleanly"]),
        ("Flaky `peer_reconnects` in p2p", ["peer_reconnects"]),
        ('The new "drying_rate" test is flaky', ["drying_rate"]),
        ("test_asyncio: test_close() fails on Windows", ["test_close"]),
        ("test/tree_test.cc::test_end.release is flaky", ["test_end"]),
        ("thread 'raft::elects' panicked at src/raft.rs:10:5: no leader", ["elects"]),
        ('Flaky test: "saves drafts"', ["saves drafts"]),
        ("[Flaky Test] should save drafts", ["should save drafts"]),
        ('Flaky test: "Unit Tests"', []),
        ("scaled_matmul fails on the new runners", []),
        ("`test.test_futures.test_wait` fails now and then", []),
        ("`shop.tests.test_cart` fails now and then", []),
    ],
)
def test_names_in_a_title(read, title, names):
    assert [test.name for test in read(title=title).tests] == names


@pytest.mark.parametrize(
    "written",
    ["tests.test_cart.test_total", "tests/test_cart.py/test_total", "tests/test_cart::test_total"],
)
def test_a_misspelled_node_id_keeps_its_file(read, form, written):
    [test] = read(form(written)).tests
    assert (test.file, test.name) == ("tests/test_cart.py", "test_total")


def test_a_link_to_a_test_file_counts_only_as_the_answer(read, form):
    link = "https://github.com/acme/shop/blob/main/tests/test_cart.py#L20"
    assert ids(read(form(link))) == ["tests/test_cart.py"]
    assert ids(read(form(description=f"The fixture is in {link}"))) == []


def test_a_test_that_was_fixed_is_not_failing(read, form):
    assert ids(read(form(A, f"Related: {B} was fixed last week."))) == [A]


def test_parameters_in_braces_are_a_case(read):
    [test] = read('```\nshop.BulkIT > testBulk {p0={"a":"b"}} FAILED\n```').tests
    assert (test.name, test.case) == ("testBulk", 'p0={"a":"b"}')


@pytest.mark.parametrize(
    "pasted",
    [
        "//shop:till_test   PASSED in 1.0s\n//shop:cart_test   FAILED in 3.2s",
        "---- shop::cart_test stdout ----\nError: the till is locked",
    ],
)
def test_a_failure_pasted_without_its_run(read, pasted):
    assert [test.name for test in read(f"```\n{pasted}\n```").tests] == ["cart_test"]


@pytest.mark.parametrize(
    ("body", "tests"),
    [
        ("The test `saves the failed draft` failed on main.", ["saves the failed draft"]),
        ('Test "saves the draft" is flaky', ["saves the draft"]),
        ("The test `saves the draft` passes.", []),
        ("The test `should keep the draft` fails.", ["should keep the draft"]),
        ("The test `make check -j 4` fails.", []),
        ("The test `npm run e2e` fails on main.", []),
        ("The test `docker compose up` fails.", []),
        ("The test `bash scripts/run.sh gpu` fails.", []),
        ('The test "timed out after 30s" and failed.', []),
        ('The test "times out after 30s" and fails.', []),
        ("### Name of test\n\n`tests/end-to-end-smoke-tests`", ["tests/end-to-end-smoke-tests"]),
        ("### Name of test\n\nreplay/clicks/test.ts:66:11", ["replay/clicks/test.ts"]),
        ("### Failing tests\n\nThe slow tests in `linux/v2-node-features-slow`", []),
    ],
)
def test_names_that_look_like_no_test(read, body, tests):
    report = read(body)
    assert (ids(report), report.causes) == (tests, ())
