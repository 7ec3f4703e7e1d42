"""What people do in the demo. All that the bot says in return is its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from bot.demo.project import UNLUCKY, recorded
from bot.demo.shop import NIGHTLY, Shop
from bot.sandbox import Issue, Result

LENGTH = timedelta(hours=27)  # a little more than the story takes on the sandbox's clock
TRIGGER = ["ci-failure"]


@dataclass(frozen=True, slots=True)
class Scene:
    """What has just been done. A title opens a chapter."""

    text: str
    issues: tuple[Issue, ...] = ()  # whose edited comments are worth showing again
    title: str = ""


# The story stops at each step until the bot is done. None is a step with nothing to tell.
Steps = Iterator[Scene | None]


def story(shop: Shop) -> Steps:
    for chapter in (_break, _flake, _bisect, _dependency, _unreported):
        yield from chapter(shop)


def _break(shop: Shop) -> Steps:
    shop.run_ci()
    shop.merge("readme", by="docs-team")
    shop.run_ci()
    yield None
    shop.merge("lamp", by="search-team")
    shop.merge("iso-codes", by="billing-team")
    shop.merge("any-case", by="search-team")
    run, _ = shop.run_ci()
    yield None
    body = _pasted("The unit tests fail on main.", run.job("unit").result)
    first = shop.repo.open_issue("Checkout tests are failing", body, labels=TRIGGER)
    yield Scene(
        "Three pull requests land together, and GitHub Actions turns red. Someone pastes the log, "
        f"in which pytest blames a worker that died, into issue #{first.number}.",
        (first,),
        "A change breaks main",
    )
    second = shop.repo.open_issue("CI is red", run.job("api").url, labels=TRIGGER, by="api-team")
    yield Scene(
        f"Someone else sees another test fail in another job. Issue #{second.number} holds nothing "
        "but a link to that job.",
        (first, second),
        "A second report, with only a link",
    )
    yield from _fix(shop, first, second)


def _fix(shop: Shop, first: Issue, second: Issue) -> Steps:
    fix = shop.merge("fix", by="billing-team")
    shop.run_ci()
    yield Scene(f"PR {fix.number} is merged, and both tests pass once.", (first,), "A fix lands")
    shop.merge("release", by="maintainer")
    shop.run_ci()
    yield Scene("They pass on the next commit too.")
    shop.run_nightly()


def _flake(shop: Shop) -> Steps:
    shop.merge("toaster", by="search-team")
    unlucky = recorded("unit", UNLUCKY)
    assert unlucky
    run, _ = shop.run_ci(unit=unlucky)
    yield None
    run.rerun({"unit": shop.result("unit", run.commit)})
    yield None
    body = _pasted("This failed on main, and I had to run it again.", unlucky)
    issue = shop.repo.open_issue("test_tags failed", body, labels=TRIGGER, by="search-team")
    yield Scene(
        f"A test fails, and passes when the same commit is run again. Issue #{issue.number} "
        "reports it.",
        (issue,),
        "A flaky test",
    )
    issue.comment("/sheriff status", by="search-team")
    yield Scene("Its reporter asks why it is still open: `/sheriff status`.", (issue,), "A command")


def _bisect(shop: Shop) -> Steps:
    for change, team in (
        ("austria", "billing-team"),
        ("whole-cents", "billing-team"),
        ("currency", "docs-team"),
        ("refunds", "ledger-team"),
        ("strip", "search-team"),
    ):
        shop.merge(change, by=team)
        shop.run_ci()
    job = shop.run_nightly().job(NIGHTLY)
    yield None
    body = _pasted("The nightly job failed.", job.result)
    issue = shop.repo.open_issue("Year-end balance is off", body, labels=TRIGGER, by="ledger-team")
    yield Scene(
        "A slow job runs only at night, so it finds a failure six commits after its last pass. "
        f"Issue #{issue.number} reports it.",
        (issue,),
        "A bisect on GitHub Actions",
    )
    issue.comment("/sheriff bisect")
    yield Scene(
        "Suspects are a guess from the diffs, and a harmless change can look the most guilty. "
        "A maintainer asks for proof with `/sheriff bisect`. The bot starts the project's "
        "`bisect.yml` workflow, which runs the job on older commits.",
        (issue,),
    )


def _dependency(shop: Shop) -> Steps:
    library = shop.library
    *_, shop.release = library.releases
    pull = shop.merge("german", by="docs-team")
    _, build = shop.run_ci()
    yield None
    result = build.job(library.job).result
    assert result
    body = _pasted("Buildkite has been red since the last merge.", result)
    issue = shop.repo.open_issue("The shipping job is broken", body, labels=TRIGGER, by="api-team")
    yield Scene(
        f"The shop does not pin `{library.name}`, which gets a new release. The next commit, a "
        f"translation in PR {pull.number}, turns a job on Buildkite red. Issue #{issue.number} "
        "reports it.",
        (issue,),
        "A dependency's release",
    )


def _unreported(shop: Shop) -> Steps:
    shop.merge("location", by="api-team")
    shop.run_ci()
    yield Scene(
        "One more change breaks a test, and nobody has reported it yet. The board shows it, with a "
        "link that opens an issue already filled in.",
        title="A failure without an issue",
    )


def _pasted(words: str, result: Result) -> str:
    return f"{words}\n\n```\n{result.log!s}```\n"
