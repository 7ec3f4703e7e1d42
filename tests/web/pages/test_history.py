from bot.history.store import by_test
from bot.model import Trigger
from bot.sandbox import failed, passed
from tests.shop import FILE, OTHER, OTHER_ERROR, TEST, green, job, red
from tests.web.pages.visitor import rows


async def test_results_by_commit_and_job(table, visitor):
    table.land({"linux": green(), "mac": green()})
    first = table.land({"linux": red(), "mac": green()})
    culprit = table.main.commits[-1].sha
    table.land({"linux": red(OTHER_ERROR)}, {"linux": red(), "mac": red()})
    issue = table.report()

    page = await visitor.json(visitor.history)

    assert rows(page) == {
        "linux": ["passed", "failed", "failed", "failed"],
        "mac": ["passed", "passed", None, "failed"],
    }
    assert page["failure_rate"] == 4 / 7
    assert page["first_failure"]["commit"]["sha"] == culprit
    assert page["first_failure"]["url"] == table.main.run_of(first, "linux").job.url
    causes = [(seen["cause"]["type"], seen["count"]) for seen in page["causes"]]
    assert causes == [("ValueError", 3), ("TypeError", 1)]
    assert [each["number"] for each in page["issues"]] == [issue.number]
    assert "57% Failed in 4 of 7 runs" in await visitor.text(visitor.history)


async def test_commits_without_a_run_are_counted(table, visitor):
    table.land(red())
    table.commit(), table.commit()
    table.land(red(), {"lint": passed()})

    page = await visitor.json(visitor.history)

    assert [commit["not_run_before"] for commit in page["commits"]] == [0, 2]
    assert page["not_run_after"] == 1
    assert "No run seen on 3 commits" in await visitor.text(visitor.history)


async def test_each_kind_of_run_has_its_own_result(table, visitor):
    table.broken()
    retried = table.land(red())
    table.retry(retried, green())
    table.land(job({TEST: "SKIPPED"}), job({f"{FILE}::test_empty": "PASSED"}))
    table.land(green(verbose=False))

    page = await visitor.json(visitor.history)

    assert rows(page)["tests"][2:] == ["flaky", "skipped", "absent", "unnamed"]


async def test_a_function_stands_for_its_cases(table, visitor):
    table.land(job({f"{TEST}[eur]": "FAILED", f"{TEST}[a b&c]": "PASSED"}))

    page = await visitor.json(visitor.history)
    cases = {case["id"]: rows(await visitor.json(case["page"])) for case in page["cases"]}

    assert rows(page) == {"tests": ["failed"]}
    assert cases == {f"{TEST}[eur]": {"tests": ["failed"]}, f"{TEST}[a b&c]": {"tests": ["passed"]}}


async def test_of_too_many_cases_those_that_failed_are_counted(table, visitor, monkeypatch):
    monkeypatch.setattr(by_test, "MAX_CASES", 2)
    table.land(job({f"{TEST}[{n}]": "FAILED" if n == 4 else "PASSED" for n in range(5)}))

    assert rows(await visitor.json(visitor.history)) == {"tests": ["failed"]}
    assert "Only 2 are counted" in await visitor.text(visitor.history)


async def test_earlier_commits_are_on_further_pages(table, visitor, monkeypatch):
    monkeypatch.setattr(by_test, "COMMITS", 2)
    table.land(red())
    table.land(green(), green(), read=False)

    newest = await visitor.json(visitor.history)
    older = await visitor.json(newest["older"])

    assert rows(newest) == {"tests": ["job-passed", "job-passed"]}
    assert (rows(older), older["older"]) == ({"tests": ["failed"]}, None)
    assert newest["first_failure"]["commit"]["sha"] == older["commits"][0]["sha"]
    assert "No earlier results" in await visitor.text(visitor.history, before=-5)


async def test_a_test_without_results_says_why(visitor):
    assert "No results for this test yet" in await visitor.text(visitor.history)


async def test_a_first_failure_after_unbuilt_commits_is_not_laid_on_its_commit(table, visitor):
    table.land(green())
    table.commit()
    table.commit()
    table.land(red())

    assert (await visitor.json(visitor.history))["first_failure"]["commit"]["not_run_before"] == 2
    assert "may have broken on the 2 commits before" in await visitor.text(visitor.history)


async def test_beyond_its_commits_the_page_gives_the_boards_figures(table, visitor, monkeypatch):
    monkeypatch.setattr(by_test, "COMMITS", 2)
    table.land(red(), green(), red(), red(), red())

    page, board = await visitor.json(visitor.history), await visitor.json(visitor.board)

    assert page["flakes"] == board["flaky"]
    assert page["failing_since"] == board["unreported"][0]["since"] == table.main.commits[3].sha
    assert "Lately in tests: 4 of 5" in await visitor.text(visitor.history)


async def test_it_is_flaky_for_as_long_as_its_issue_says_so(table, visitor):
    table.land(red(), green(), red())
    issue = table.report()
    table.advance(days=35)
    table.land(red())

    assert ("flaky" in issue.labels, (await visitor.json(visitor.history))["flaky"]) == (True, True)


async def test_the_rate_counts_every_attempt(table, visitor):
    build = table.land(green(), red())
    for result in (red(), green(), green()):
        table.retry(build, result)

    page = await visitor.json(visitor.history)

    assert (page["failures"], page["runs"], page["causes"][0]["count"]) == (2, 5, 2)
    assert rows(page) == {"tests": ["passed", "flaky"]}
    assert len({run["url"] for run in page["jobs"][0]["results"][1]["runs"]}) == 4
    assert "Of 5 runs on 2 commits" in await visitor.text(visitor.history)


async def test_the_rate_counts_every_build_of_a_commit(table, visitor):
    table.land(red(), trigger=Trigger.SCHEDULE)
    table.build(green(), trigger=Trigger.SCHEDULE)
    table.build(green(), trigger=Trigger.MANUAL)

    assert "33% Failed in 1 of 3 runs" in await visitor.text(visitor.history)


async def test_a_retry_of_another_shard_is_no_run_of_the_test(table, visitor):
    build = table.land([red(), job({OTHER: "FAILED"})])
    first = table.main.run_of(build)
    again = {"attempt": first.job.attempt + 1, "shard": 1, "shards": 2}
    table.main.run_job(
        first.commit, build, first.job.key, job({OTHER: "PASSED"}), table.tick(), **again
    )

    assert "Failed in 1 of 1 run" in await visitor.text(visitor.history)


async def test_it_offers_the_boards_form_though_a_closed_issue_tracked_the_test(table, visitor):
    table.land({"linux": red(), "mac": job({OTHER: "FAILED"})})
    table.report().close("not_planned")
    table.land({"linux": red(), "mac": job({OTHER: "FAILED"}), "lint": failed("untidy\n")})

    board = await visitor.json(visitor.board)
    (form,) = [each["new_issue_url"] for each in board["unreported"] if each["tests"]]

    assert (await visitor.json(visitor.history))["new_issue_url"] == form
    links = (await visitor.get(visitor.history)).document.links
    assert [link for link in links if "/issues/new" in link] == [form]


async def test_it_offers_no_form_while_an_open_issue_has_the_failure(table, visitor):
    table.broken()

    assert "File an issue" not in await visitor.text(visitor.history)
