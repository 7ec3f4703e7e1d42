"""The shape of a rules file. The defaults live in `rules.yml`; the descriptions are for editors."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.rules.patterns import NameOrPattern, Pattern, Phrase, TitlePattern
from bot.rules.values import (
    BotLogin,
    Handle,
    Label,
    LinkUrl,
    Login,
    Name,
    Prefix,
    Slugs,
    WorkflowFile,
)

# The upper bound keeps every date that is computed from one of these within the calendar.
Positive = Annotated[int, Field(ge=1, le=10_000)]
Count = Annotated[int, Field(ge=0, le=10_000)]
Rate = Annotated[int, Field(ge=1)]


def _about(description: str, default: object = ...) -> Any:
    return Field(default, description=description)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Labels(Section):
    """The names of labels. null turns one off."""

    trigger: Label | None = _about("The bot acts only on issues that have it.")
    flaky: Label | None = _about("Read and written: the stricter close rule applies.")
    keep_open: Label | None = _about("Read: never close automatically.")
    ignore: Label | None = _about("Read: leave the issue alone.")
    possible_duplicate: Label | None = _about("An older open issue has the same failure.")
    verifying: Label | None = _about("It has passed on main, but not often enough yet.")
    not_running: Label | None = _about("The test was deleted, or main builds without it.")
    needs_log: Label | None = _about("The report shows no test, job or error.")
    category: Label | None = _about("The root cause's category, which fills in {category}.")


class Commands(Section):
    prefix: Prefix = _about("What a command's line starts with.")
    bots: tuple[BotLogin, ...] = _about("Bots whose commands count, if they have the access.")


class Filing(Section):
    enabled: bool = _about("File an issue for a failure on main that has none.")
    after_failures: Positive = _about("Failed runs with one cause before it is filed.")
    per_day: Positive = _about("The most in 24 hours. One more issue lists the rest.")


class PullRequests(Section):
    notes: bool = _about("Say on a pull request which of its failures main has too.")


class Category(Section):
    name: Name
    patterns: tuple[Pattern, ...] = _about('Matched against "Type: message".', ())
    phrases: tuple[Phrase, ...] = _about("Plain words that count in any line of a log.", ())
    generic: bool = _about("Unrelated bugs fail like this.", False)
    infrastructure: bool = _about("The machine or the network failed, not the code.", False)


class Errors(Section):
    categories: tuple[Category, ...] = _about("The first that matches wins.")
    wrappers: tuple[Pattern, ...] = _about("Errors that only say that something else failed.")
    generic: tuple[Pattern, ...] = _about("Messages that unrelated bugs share.")


class Duplicates(Section):
    seen_before_days: Count = _about("A matching issue closed this recently is shown.")
    max_listed: Positive = _about("Issues named in one list of the comment.")


class LinkTemplate(Section):
    name: Name
    url: LinkUrl = _about("May use {repo}, {branch}, {test}, {file}, {name} and {job}.")


class Close(Section):
    enabled: bool = _about("Whether the bot closes issues whose tests pass.")
    passes: Positive = _about("Passes on main after the last failure.")
    quiet_hours: Positive | None = _about("One pass is enough if it stays the newest this long.")
    not_running_days: Positive = _about("Main has built this long without the test.")
    reopen_days: Count = _about("The same failure this soon after a close reopens the issue.")


class PathHint(Section):
    job: Pattern
    paths: tuple[Name, ...]


class Suspects(Section):
    path_hints: tuple[PathHint, ...] = _about("Paths that a job depends on.")
    mention_culprit: bool = _about("Mention the author of a change that is confirmed as the cause.")


class Bisect(Section):
    workflow: WorkflowFile | None = _about("The Actions workflow that runs one job at one commit.")
    auto: bool = _about("Start a bisect without being asked, when a failure repeats.")
    runs_per_issue: Count = _about("The most jobs that bisects and `rerun N` start for one issue.")
    runs_per_day: Count = _about("The most that they may start in 24 hours, per repository.")


class ReleaseGuard(Section):
    """rerun and bisect start nothing if other jobs might run too."""

    safe_jobs: tuple[NameOrPattern, ...] = _about("Other jobs that may run, even on an old commit.")
    own_block_steps: tuple[Pattern, ...] = _about(
        "Buildkite block steps, by key or else label, that hold back the step right after them."
    )


class Buildkite(Section):
    pipelines: Slugs = _about("Pipelines to poll, as organization/slug.")


class When(Section):
    """Every condition that is given must hold."""

    label: Label | None = _about("The issue has this label.", None)
    category: Name | None = _about("The root cause is of this category.", None)
    test: Pattern | None = _about("Matches a tracked test's id.", None)
    job: Pattern | None = _about("Matches the name of one of the issue's jobs.", None)
    error: Pattern | None = _about('Matches a cause\'s "Type: message".', None)
    path: Pattern | None = _about("Matches a file in a cause's trace.", None)
    state: Literal["failing", "verifying", "flaky", "not-running", "needs-log"] | None = None


class Then(Section):
    add_labels: tuple[Label, ...] = ()
    remove_labels: tuple[Label, ...] = ()
    assign: tuple[Login, ...] = _about("Logins.", ())
    mention: tuple[Handle, ...] = _about("Logins, or teams as organization/team.", ())
    assign_owners: bool = _about("Assign the failing file's owners, from CODEOWNERS.", False)
    mention_owners: bool = _about("Mention them, teams too.", False)
    note: str | None = _about("Markdown for the bot's comment.", None)
    passes: Positive | None = _about("Passes needed to close this issue.", None)
    hold: bool = _about("Never close automatically.", False)


class Workflow(Section):
    name: Name | None = _about("A named workflow does not fire again when it is edited.", None)
    when: When
    then: Then


class StormGuard(Section):
    """Writes per repository beyond these wait for the next hour."""

    comments_per_hour: Rate
    closes_per_hour: Rate
    reopenings_per_hour: Rate


class Operator(Section):
    """A repository's own file may not set these."""

    storm_guard: StormGuard
    buildkite_organizations: tuple[Name, ...] = _about("Searched for each repository's pipelines.")
    disclosed_pipelines: Slugs = _about("Private pipelines whose logs may be quoted in public.")
    test_suites: dict[str, Slugs] = _about("Test Engine suites by repository.")


class Rules(Section):
    dry_run: bool = _about("Plan and log, but write nothing to GitHub or CI.")
    labels: Labels
    title_patterns: tuple[TitlePattern, ...] = _about("A matching title gets the trigger label.")
    commands: Commands
    packages: tuple[Name, ...] = _about("More import names that are the project's own code.")
    errors: Errors
    duplicates: Duplicates
    filing: Filing
    pull_requests: PullRequests
    analytics: tuple[LinkTemplate, ...] = _about("Extra links beside each test.")
    close: Close
    suspects: Suspects
    bisect: Bisect
    release_guard: ReleaseGuard
    buildkite: Buildkite
    workflows: tuple[Workflow, ...] = _about("Each fires once per issue.")
    operator: Operator
