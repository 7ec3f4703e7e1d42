"""What people do in the demo. All that the bot says in return is its own."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from datetime import timedelta

from bot.demo.project import FLAKY, UNLUCKY, recorded
from bot.demo.shop import Shop
from bot.errors import ServiceError
from bot.sandbox import Issue, Run

LENGTH = timedelta(hours=24)  # a little more than the story takes on the sandbox's clock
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
    shop.run_ci()
    shop.run_nightly()
    yield None
    run = yield from _break(shop)
    filed = _just_filed(shop)
    yield Scene(
        "Three pull requests land together, and two jobs on GitHub Actions turn red. pytest blames "
        "a worker that died. Nobody reports it. When the next commit fails too, the bot does.",
        (filed,),
        "Main turns red, and the bot files the issue",
    )
    yield from _contribution(shop)
    yield from _duplicate(shop, filed, run)
    yield from _flake(shop)
    yield from _night(shop)
    yield from _dependency(shop)
    yield from _fix(shop, filed)


def _break(shop: Shop) -> Generator[None, None, Run]:
    shop.land("lamp", by="search-team")
    shop.land("iso-codes", by="billing-team")
    shop.land("any-case", by="search-team")
    shop.run_ci()
    yield None
    shop.land("whole-cents", by="billing-team")
    run = shop.run_ci()
    yield None
    return run


def _contribution(shop: Shop) -> Steps:
    pull = shop.propose("toaster", by="contributor", fork=True)
    shop.run_ci(pull)
    yield Scene(
        f"A contributor opens PR {pull.number} from a fork, to add a product. Its CI fails.",
        (pull,),
        "Is this failure mine?",
    )


def _duplicate(shop: Shop, filed: Issue, run: Run) -> Steps:
    report = shop.repo.open_issue("CI is red", run.job("api").url, labels=TRIGGER, by="api-team")
    yield Scene(
        f"Someone who has not seen #{filed.number} opens #{report.number}, which holds nothing but "
        "a link to a job.",
        (report,),
        "A duplicate, and a command",
    )
    command = f"/sheriff duplicate #{filed.number}"
    report.comment(command)
    yield Scene(f"A maintainer agrees: `{command}`.", (report,))


def _flake(shop: Shop) -> Steps:
    unlucky = recorded(FLAKY, UNLUCKY)
    assert unlucky
    for change in ("refunds", "commas"):
        shop.land(change, by="ledger-team")
        run = shop.run_ci(**{FLAKY: unlucky})
        yield None
        run.rerun({FLAKY: shop.result(FLAKY, run.commit)})
        yield None
    yield Scene(
        "Twice, another test fails and then passes when the same commit is run again.",
        (_just_filed(shop),),
        "A flaky test",
    )


def _night(shop: Shop) -> Steps:
    log = shop.run_nightly().job("ledger").result.log
    yield Scene(
        "Two slow jobs run only at night, and both fail. The bot files nothing after one run, but "
        "its board shows each failure, with a link that opens an issue already filled in.",
        title="Failures without an issue",
    )
    body = f"The ledger job failed last night.\n\n```\n{log!s}```\n"
    issue = shop.repo.open_issue("Year-end balance is off", body, labels=TRIGGER, by="ledger-team")
    yield Scene(
        f"The ledger team does not wait for another night, and pastes its log into #{issue.number}.",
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
    *_, shop.release = shop.library.releases
    for change in ("german", "currency"):
        shop.land(change, by="docs-team")
        shop.run_ci()
        yield None
    yield Scene(
        f"The shop does not pin `{shop.library.name}`, which gets a new release. A job on Buildkite "
        "is red from the next commit on, though that is only a translation.",
        (_just_filed(shop),),
        "A dependency's release",
    )


def _fix(shop: Shop, filed: Issue) -> Steps:
    claim = f"Fixes #{filed.number}"
    pull = shop.propose("fix", by="billing-team", body=claim)
    shop.run_ci(pull)
    yield Scene(
        f'Back to the first failure. PR {pull.number} says "{claim}". Its jobs pass, but for the '
        "one that the release broke.",
        (pull, filed),
        "The fix is verified",
    )
    shop.merge(pull)
    yield None
    shop.run_ci()
    yield Scene(
        f"PR {pull.number} is merged, so GitHub closes #{filed.number}. The bot waits for the "
        "tests to run on main.",
        (filed,),
    )


def _just_filed(shop: Shop) -> Issue:
    *_, issue = shop.repo.issues.values()
    if issue.author is not shop.repo.hub.bot:
        raise ServiceError("the bot did not file the issue that the story goes on with")
    return issue
