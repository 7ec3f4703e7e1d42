"""Where the bot cannot read what selects a test, only a named pass counts."""

import pytest

from tests.features.jobs import Step, job
from tests.stories.story import said

FILE = "test/cart_test.rb"
FAILURE = f"  1) Failure:\nCartTest#test_total [{FILE}:3]:\nExpected: 4\n  Actual: 3\n\n"
WRITTEN = "class CartTest < Minitest::Test\n  def test_total\n  end\nend\n"
GENERATED = 'class CartTest < Minitest::Test\n  define_method("test_#{NAME}") {}\nend\n'


def minitest(output="", failures=0):
    totals = f"1 runs, 1 assertions, {failures} failures, 0 errors, 0 skips\n"
    return job(Step("rake test", output + totals, fails=bool(failures)))


@pytest.mark.parametrize("source", [WRITTEN, GENERATED], ids=["written", "generated"])
async def test_it_closes_on_a_named_pass_and_not_on_a_green_job(story, source):
    await story.land(minitest(FAILURE, 1), files={FILE: source})
    issue = await story.report("`CartTest#test_total` fails on main")
    await story.land(*[minitest()] * 3)
    assert issue.state == "open"
    await story.land(*[minitest("CartTest#test_total = 0.01 s = .\n")] * 2)
    assert issue.state == "closed"


async def test_a_test_whose_source_is_never_found_is_not_taken_for_deleted(story):
    failure = "[info] CartSpec:\n[info] - should add prices *** FAILED ***\n[info]   3 is not 4\n"
    totals = "[info] Tests: succeeded 1, failed 0, canceled 0, ignored 0, pending 0\n"
    source = 'class CartSpec extends AnyFlatSpec {\n  it should "add prices" in {}\n}\n'
    files = {"src/test/scala/CartSpec.scala": source}
    await story.land(job(Step("sbt test", failure, fails=True)), files=files)
    issue = await story.report(f"```\n{failure}```")
    await story.land(*[job(Step("sbt test", totals))] * 3)
    assert issue.state == "open"


SPEC = (
    "• [FAILED] [0.1 seconds]\nCart [It] adds prices\n/src/cart/cart_test.go:5\n\n"
    "  [FAILED] the total is 3\n  In [It] at: /src/cart/cart_test.go:6\n"
)
VERDICT = "--- FAIL: TestCart (0.1s)\n"
SUITE = (
    'package cart\n\nfunc TestCart(t *testing.T) {\n\tRunSpecs(t, "Cart")\n}\n\n'
    'var _ = Describe("Cart", func() {\n\tIt("adds prices", func() {})\n})\n'
)


def ginkgo(flag, *, fails=False, case=None, flaked=""):
    output = "=== RUN   TestCart\n" if flag else ""
    if fails:
        output += f"{SPEC}{'-' * 30}\nFAIL! -- 0 Passed | 1 Failed\n--- FAIL: TestCart (0.1s)\n"
    elif flag:
        output += f"SUCCESS! -- 1 Passed | 0 Failed{flaked}\n--- PASS: TestCart (0.1s)\n"
    output += f"{'FAIL' if fails else 'ok  '}\ta.io/shop/cart\t0.1s\n"
    xml = f'<testsuite><testcase name="[It] Cart adds prices">{case}</testcase></testsuite>'
    artifacts = None if case is None else {"junit.xml": xml}
    return job(Step(f"go test {flag} ./...", output, fails=fails), artifacts=artifacts)


@pytest.mark.parametrize("verdict", ["", VERDICT], ids=["bare", "in its Go test"])
@pytest.mark.parametrize("flag", ["", "-v"])
async def test_a_ginkgo_spec_closes_only_on_its_own_pass_in_junit(story, flag, verdict):
    await story.land(ginkgo(flag, fails=True), files={"cart/cart_test.go": SUITE})
    issue = await story.report(f"```\n{SPEC}{verdict}```")
    await story.land(*[ginkgo(flag)] * 3)
    assert (issue.state, "pload JUnit XML" in said(issue)) == ("open", True)
    await story.land(*[ginkgo(flag, case="<skipped/>")] * 2)
    assert issue.state == "open"
    await story.land(*[ginkgo(flag, case="")] * 2)
    assert issue.state == "closed"


async def test_a_bare_spec_is_found_in_the_job_where_it_still_fails(story):
    jobs = {"red": ginkgo("-v", fails=True), "green": ginkgo("-v", case="")}
    await story.land(jobs, files={"cart/cart_test.go": SUITE})
    issue = await story.report(f"```\n{SPEC}```")
    await story.land(jobs, jobs)
    assert issue.state == "open"


async def test_a_ginkgo_spec_does_not_close_while_its_suite_needs_retries(story):
    await story.land(ginkgo("-v", fails=True), files={"cart/cart_test.go": SUITE})
    issue = await story.report(f"```\n{SPEC}```")
    await story.land(*[ginkgo("-v", case="", flaked=" | 1 Flaked")] * 2)
    assert issue.state == "open"
