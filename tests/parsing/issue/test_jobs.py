import pytest


@pytest.mark.parametrize(
    ("title", "job"),
    [
        ("[CI Failure]: Checkout Tests (2 GPUs)", "Checkout Tests (2 GPUs)"),
        ("[CI Failure]:  gpu100_1: Kernels Test %N", "gpu100_1: Kernels Test %N"),
        ("[CI Failure]: gpu100_2: Load Test - Large Carts", "gpu100_2: Load Test - Large Carts"),
        ("[CI Failure]: Load Test - Large Carts", "Load Test - Large Carts"),
        ("[Bug][Failing Test] api-test - tests/test_a.py::test_b", "api-test"),
        ("[CI Failure]: Orders 2 - test_total", "Orders 2"),
        ("[CI] Orders (Postgres): KeyError: 'sku'", "Orders (Postgres)"),
        ("[CI Failure]: ARM Test (test_cart.py)", "ARM Test"),
        ("[CI Failure]: Orders Test flake in test_cart.py", "Orders Test"),
        ("[CI Failure]: Quantization", "Quantization"),
        ("[Bug]: Browser Tests (Firefox) is red on main", "Browser Tests (Firefox)"),
        ("lint job fails on main", "lint"),
        ("The `build (macos, 3.12)` job times out", "build (macos, 3.12)"),
    ],
)
def test_job_in_the_title(read, title, job):
    assert read(title=title).jobs == (job,)


@pytest.mark.parametrize(
    "title",
    [
        "[CI Failure]:",
        "[CI Failure]: tests/test_cart.py::test_total",
        "[CI Failure]: KeyError in the cart",
        "[CI Failure]: Multiple tests failing",
        "[CI Failure]: Failed to upload the pipeline",
        "[CI] the cart forgets its total after a restart",
        "Quarantined cart backfill test is unstable",
        "CI is red",
        "[CI Flakiness] Assertion Error",
    ],
)
def test_no_job_in_the_title(read, title):
    assert read(title=title).jobs == ()


@pytest.mark.parametrize(
    ("body", "jobs"),
    [
        ("**Job:** unit (ubuntu, 3.12)", ("unit (ubuntu, 3.12)",)),
        ("Job: lint", ("lint",)),
        ("- **Affected jobs:** API (a, b), Docs", ("API (a, b)", "Docs")),
        (
            "### Which jobs are failing?\n\n- `unit`\n- `e2e`\n\n### Since when?\n\nMay",
            ("unit", "e2e"),
        ),
        ("### Which jobs are flaking?\n\nno idea", ()),
        ("### Failing job\n\n_No response_", ()),
        ("Step: [:docker: Build image](https://buildkite.com/a/b/builds/1)", ("Build image",)),
        ("### Name of failing test\n\nlint-and-deploy", ("lint-and-deploy",)),
        ("### Name of failing test\n\nlint", ("lint",)),
        ("### Name of failing test\n\nOrders E2E (ARM)", ("Orders E2E (ARM)",)),
        ("### Name of failing test\n\nit stopped while uploading", ()),
        ("[Orders Test](https://github.com/acme/shop/actions/runs/1/job/2)", ("Orders Test",)),
        ("[the log](https://github.com/acme/shop/actions/runs/1/job/2)", ()),
        ("The `docs` job is red.", ("docs",)),
        ("Affected jobs:\n\n| Test | Job |\n|---|---|\n| `test_a` | API |\n| b | |", ("API",)),
        ("| Failing job | Since |\n|:-|-|\n| `lint` | May |\n\n| A |\n|-|\n| B |", ("lint",)),
        ("| Job | Result |\n|-|-|\n| lint | passed |\n| e2e | failed |\n| docs | ✅ |", ("e2e",)),
        ("| Job | Linux | Mac |\n|-|-|-|\n| e2e | ✅ | ❌ |\n| N/A | | |", ("e2e",)),
        ("### Which jobs are failing?\n\ne2e-linux fails half the time", ("e2e-linux",)),
        ("### Which jobs are failing?\n\nEverything on the board is failing", ()),
        (
            "### Name of failing test\n\n```\nStack Trace\n  at pay (till.js:3)\nExit Code 1\n```",
            (),
        ),
        ("### Name of failing test\n\nAll of `Resize` tests in node-e2e", ()),
    ],
)
def test_jobs_in_the_body(read, body, jobs):
    assert read(body).jobs == jobs


def test_the_form_outranks_the_title(read):
    assert read("**Job:** Orders", "[CI] Cart Totals Wrong").jobs == ("Orders",)
