"""Where the bot cannot read what selects a test, only a named pass counts."""

import pytest

from tests.features.jobs import Step, job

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
