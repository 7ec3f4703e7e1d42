"""What people do in the demo. All that the bot says in return is its own."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from datetime import timedelta

from bot.demo.project import FLAKY, UNLUCKY, recorded
from bot.demo.shop import Shop
from bot.errors import ServiceError
from bot.sandbox import Issue, Pull, Run

LENGTH = timedelta(hours=24)  # a little more than the story takes on the sandbox's clock
TRIGGER = ["ci-failure"]


@dataclass(frozen=True, slots=True)
class Scene:
    """What has just been done. A title opens a chapter."""

    text: str
    issues: tuple[Issue, ...] = ()  # shown first, and again if their comments were edited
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
        "a worker that died. Nobody reports it. When the next commit fails too, the bot files one "
        "issue for both jobs, with the real error and a suspect.",
        (filed,),
        "Main turns red, and the bot files the issue",
    )
    waiting = yield from _contribution(shop)
    yield from _duplicate(shop, filed, run)
    yield from _flake(shop)
    yield from _night(shop)
    yield from _dependency(shop)
    yield from _fix(shop, filed, waiting)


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


def _contribution(shop: Shop) -> Generator[Scene, None, Pull]:
    pull = shop.propose("toaster", by="contributor", fork=True)
    shop.run_ci(pull)
    yield Scene(
        f"While main is red, a contributor opens PR {pull.number} from a fork, to add a product. "
        "Its CI fails, and the bot compares the failures with main's.",
        (pull,),
        "Is this failure mine?",
    )
    return pull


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
        run = shop.run_ci(instead={FLAKY: unlucky})
        yield None
        run.rerun({FLAKY: shop.result(FLAKY, run.commit)})
        yield None
    yield Scene(
        "Another test fails, and passes when the same commit is run again. The second time that "
        "happens, the bot files it as flaky.",
        (_just_filed(shop),),
        "A flaky test",
    )


def _night(shop: Shop) -> Steps:
    log = shop.run_nightly().job("ledger").result.log
    yield None
    body = f"The ledger job failed last night.\n\n```\n{log!s}```\n"
    issue = shop.repo.open_issue("Year-end balance is off", body, labels=TRIGGER, by="ledger-team")
    yield Scene(
        "Two slow jobs run only at night, and both fail. After one run the bot files nothing, and "
        "only lists them on its board. The ledger team does not wait for another night, and pastes "
        f"its job's log into #{issue.number}.",
        (issue,),
        "A pasted log, and a bisect",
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
        f"The shop does not pin `{shop.library.name}`, which gets a new release. A job on "
        "Buildkite is red from the next commit on, though that commit is only a translation.",
        (_just_filed(shop),),
        "A dependency's release",
    )


def _fix(shop: Shop, filed: Issue, waiting: Pull) -> Steps:
    claim = f"Fixes #{filed.number}"
    pull = shop.propose("fix", by="billing-team", body=claim)
    shop.run_ci(pull)
    yield Scene(
        f'Back to the first failure. PR {pull.number} says "{claim}". Its jobs pass, except the '
        "one that the release broke.",
        (pull, filed),
        "The fix is verified",
    )
    shop.merge(pull)
    yield Scene(
        f"PR {pull.number} is merged, so GitHub closes #{filed.number}. The bot keeps watching.",
        (filed,),
    )
    shop.run_ci()
    yield Scene(
        "CI runs on main, and the three tests pass. The bot comes back to the contributor who is "
        f"waiting in PR {waiting.number}, and to #{filed.number}.",
        (waiting, filed),
    )


def _just_filed(shop: Shop) -> Issue:
    *_, issue = shop.repo.issues.values()
    if issue.author is not shop.repo.hub.bot:
        raise ServiceError("the bot did not file the issue that the story goes on with")
    return issue
