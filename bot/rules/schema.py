"""The shape of a rules file. The defaults live in `rules.yml`."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, NonNegativeInt, PositiveInt

from bot.rules.patterns import Pattern


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Labels(Section):
    trigger: str | None
    flaky: str | None
    keep_open: str | None
    ignore: str | None
    possible_duplicate: str | None
    verifying: str | None
    not_running: str | None
    needs_log: str | None
    category: str | None


class Commands(Section):
    prefix: str


class Category(Section):
    name: str
    patterns: tuple[Pattern, ...]
    generic: bool = False
    infrastructure: bool = False


class Errors(Section):
    categories: tuple[Category, ...]
    wrappers: tuple[Pattern, ...]
    generic: tuple[Pattern, ...]


class Duplicates(Section):
    seen_before_days: NonNegativeInt
    max_listed: PositiveInt


class LinkTemplate(Section):
    name: str
    url: str


class Close(Section):
    enabled: bool
    passes: PositiveInt
    quiet_hours: PositiveInt | None
    not_running_days: PositiveInt
    reopen_days: NonNegativeInt


class PathHint(Section):
    job: Pattern
    paths: tuple[str, ...]


class Suspects(Section):
    path_hints: tuple[PathHint, ...]
    mention_culprit: bool


class Bisect(Section):
    runs_per_issue: NonNegativeInt
    runs_per_day: NonNegativeInt


class Buildkite(Section):
    pipelines: tuple[str, ...]


class When(Section):
    label: str | None = None
    category: str | None = None
    test: Pattern | None = None
    job: Pattern | None = None
    error: Pattern | None = None
    path: Pattern | None = None
    state: Literal["failing", "verifying", "flaky", "not-running", "needs-log"] | None = None


class Then(Section):
    add_labels: tuple[str, ...] = ()
    remove_labels: tuple[str, ...] = ()
    assign: tuple[str, ...] = ()
    mention: tuple[str, ...] = ()
    note: str | None = None
    passes: PositiveInt | None = None
    hold: bool = False


class Workflow(Section):
    name: str | None = None
    when: When
    then: Then


class StormGuard(Section):
    comments_per_hour: PositiveInt
    closes_per_hour: PositiveInt
    reopenings_per_hour: PositiveInt


class Operator(Section):
    storm_guard: StormGuard
    buildkite_organizations: tuple[str, ...]
    disclosed_pipelines: tuple[str, ...]
    test_suites: dict[str, tuple[str, ...]]


class Rules(Section):
    dry_run: bool
    labels: Labels
    title_patterns: tuple[Pattern, ...]
    commands: Commands
    packages: tuple[str, ...]
    errors: Errors
    duplicates: Duplicates
    analytics: tuple[LinkTemplate, ...]
    close: Close
    suspects: Suspects
    bisect: Bisect
    buildkite: Buildkite
    workflows: tuple[Workflow, ...]
    operator: Operator
