"""Every table. A change here needs a revision in `migrations/`."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    text,
)

from bot.db.schema import SafeText, UtcDateTime
from bot.model import Outcome

# Named constraints are what lets a later migration drop or change them.
metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# Outcomes are most of the data, so each is a small number. Stored: add to it, never renumber.
OUTCOME_CODES = {
    Outcome.PASSED: 0,
    Outcome.SKIPPED: 1,
    Outcome.XFAILED: 2,
    Outcome.UNFINISHED: 3,
    Outcome.FLAKY: 4,
    Outcome.FAILED: 5,
    Outcome.UNCOLLECTED: 6,
}
TALLIED = -1  # a file or package of which the log gave only totals
OUTCOMES = {code: outcome for outcome, code in OUTCOME_CODES.items()}
FIRST_TROUBLE = OUTCOME_CODES[Outcome.UNFINISHED]


def _id() -> Column[int]:
    # SQLite numbers rows by itself only in a column of type INTEGER.
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def _repo_id(*, primary_key: bool = False) -> Column[int]:
    return Column(
        "repo_id", BigInteger, nullable=False, primary_key=primary_key, autoincrement=False
    )


def _required(name: str, type_: Any, **options: Any) -> Column[Any]:
    return Column(name, type_, nullable=False, **options)


mains = Table(
    "mains",
    metadata,
    _repo_id(primary_key=True),
    Column("synced_at", UtcDateTime),  # the stored head was main's head at this time
)

commits = Table(
    "main_commits",
    metadata,
    _repo_id(primary_key=True),
    Column("sha", Text, primary_key=True),
    _required("position", BigInteger),
    Column("parent", Text),
    _required("is_merge", Boolean),
    _required("title", SafeText),
    _required("committed_at", UtcDateTime),
    _required("seen_at", UtcDateTime),
    Column("absent_at", UtcDateTime),  # main did not have it yet
    UniqueConstraint("repo_id", "position"),
)

builds = Table(
    "ci_builds",
    metadata,
    _id(),
    _repo_id(),
    _required("provider", Text),
    _required("pipeline", SafeText),
    _required("number", BigInteger),
    _required("pipeline_name", SafeText),
    _required("sha", SafeText),
    _required("branch", SafeText),
    _required("trigger", Text),
    _required("url", SafeText),
    _required("created_at", UtcDateTime),
    _required("finished", Boolean),
    _required("disclosable", Boolean),
    _required("revision", SafeText),
    UniqueConstraint("repo_id", "provider", "pipeline", "number"),
    Index(None, "repo_id", "sha"),
)

job_keys = Table(
    "ci_job_keys",
    metadata,
    _id(),
    _repo_id(),
    _required("pipeline", SafeText),
    _required("name", SafeText),
    Column("summary", Text),  # JSON; null until it is first made
    _required("changes", Integer, server_default="0"),  # to its results, since the summary
    UniqueConstraint("repo_id", "pipeline", "name"),
)

jobs = Table(
    "ci_jobs",
    metadata,
    _id(),
    _repo_id(),
    _required("build_id", BigInteger),
    _required("key_id", BigInteger),
    _required("external_id", SafeText),
    _required("state", Text),
    _required("url", SafeText),
    _required("attempt", Integer),
    _required("shard", Integer),
    _required("shards", Integer),
    Column("started_at", UtcDateTime),
    Column("finished_at", UtcDateTime),
    Column("step_id", SafeText),
    Column("steps", JSON(none_as_null=True)),  # as the service lists them
    Column("script", SafeText),
    _required("log", Text),
    Column("problem", SafeText),  # why the log is unreadable
    Column("want", SmallInteger),
    Column("claimed_until", UtcDateTime),  # someone is reading it, or it is too soon to try again
    Column("failing_since", UtcDateTime),  # its download has failed ever since
    Column("read_at", UtcDateTime),
    Column("counts", JSON(none_as_null=True)),
    _required("has_tests", Boolean, default=False),
    _required("names_passes", Boolean, default=False),
    _required("cut_short", Boolean, default=False),
    Column("layout", JSON(none_as_null=True)),  # null too if an earlier release read the log
    _required("readers", Integer, server_default="0"),  # their version, when it was read
    UniqueConstraint("build_id", "external_id"),
    Index(None, "key_id"),
    Index(None, "repo_id", "want"),
)

tests = Table(
    "ci_tests",
    metadata,
    _id(),
    _repo_id(),
    _required("digest", BigInteger),  # of all its parts, which may be too long to index
    _required("name_digest", BigInteger),
    _required("text", SafeText),
    Column("file", SafeText),
    Column("name", SafeText),
    Column("scope", SafeText),
    Column("parameters", SafeText),
    Column("runner", Text),
    UniqueConstraint("repo_id", "digest"),
    Index(None, "repo_id", "name_digest"),
)

_TROUBLE = text(f"outcome >= {FIRST_TROUBLE}")
outcomes = Table(
    "ci_outcomes",
    metadata,
    Column("test_id", BigInteger, primary_key=True),
    Column("job_id", BigInteger, primary_key=True),
    _repo_id(),
    _required("outcome", SmallInteger),
    Column("executions", Text),
    Index(None, "job_id"),
    Index(
        "ix_ci_outcomes_trouble",
        "repo_id",
        "test_id",
        "job_id",
        "outcome",
        sqlite_where=_TROUBLE,
        postgresql_where=_TROUBLE,
    ),
    sqlite_with_rowid=False,
)

# What a log said about its failures, for issues that link to it.
reports = Table(
    "ci_reports",
    metadata,
    Column("job_id", BigInteger, primary_key=True, autoincrement=False),
    _repo_id(),
    _required("report", JSON),
)

causes = Table(
    "ci_causes",
    metadata,
    Column("job_id", BigInteger, primary_key=True),
    Column("ordinal", Integer, primary_key=True),  # the root cause is 0
    _repo_id(),
    _required("signature", Text),
    _required("version", Integer),  # of the algorithm that made the signature
    _required("infrastructure", Boolean),
    _required("wrapper", Boolean),
    _required("tests", JSON),
    _required("cause", JSON),
    Index(None, "repo_id", "signature"),
)

bisect_runs = Table(
    "ci_bisect_runs",
    metadata,
    Column("build_id", BigInteger, primary_key=True),
    Column("key_id", BigInteger, primary_key=True),
    _repo_id(),
    _required("earlier_jobs", JSON),  # these had run by themselves before
)

# A test that failed in a pull request, and passed on a retry of the same commit.
pull_flakes = Table(
    "ci_pull_flakes",
    metadata,
    _repo_id(primary_key=True),
    Column("digest", BigInteger, primary_key=True),  # of the failed job and the test
    _required("pipeline", SafeText),
    _required("at", UtcDateTime),
    _required("flake", JSON),
)

watches = Table(
    "watches",
    metadata,
    _repo_id(primary_key=True),
    Column("number", BigInteger, primary_key=True),
    _required("interest", JSON),
    _required("due", Integer, default=0),  # changes that it has not been woken for
    Column("closed_until", UtcDateTime),
)

# Answers from GitHub and CI that are worth keeping.
facts = Table(
    "ci_facts",
    metadata,
    _repo_id(primary_key=True),
    Column("key", Text, primary_key=True),
    _required("value", JSON),
    _required("expires_at", UtcDateTime),
)

pipelines = Table(
    "buildkite_pipelines",
    metadata,
    _repo_id(primary_key=True),
    Column("pipeline", Text, primary_key=True),
)


repositories = Table(
    "repositories",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("installation_id", BigInteger, nullable=False, index=True),
    Column("full_name", Text, nullable=False),
    Column("name_key", Text, nullable=False, index=True),  # GitHub's names ignore letter case
    Column("default_branch", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("archived", Boolean, nullable=False),
    Column("html_url", Text, nullable=False),
    Column("installed_at", UtcDateTime, nullable=False),
    Column("suspended", Boolean, nullable=False),
    Column("watch", Text),  # JSON: the rules that say which issues matter; null: not read yet
    Column("swept_at", UtcDateTime),  # issues changed before this were looked at; null: none were
    Column("hidden_at", UtcDateTime),  # when the App left it; null: it is installed
)


former_names = Table(
    "former_names",
    metadata,
    Column("name_key", Text, primary_key=True),
    _repo_id(),
)


rules_files = Table(
    "rules_files",
    metadata,
    _repo_id(primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("content", LargeBinary),
    Column("unreadable", SafeText),
    Column("last_good", LargeBinary),
    Column("checked_at", UtcDateTime),
    Column("announced", Boolean, nullable=False),
)


owner = Table(
    "owner",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # there is one row at most
    Column("server", SafeText, nullable=False),
    Column("app_id", BigInteger, nullable=False),
    Column("slug", SafeText, nullable=False),
    Column("api_url", Text, nullable=False),
    Column("issuer", Text, nullable=False),
)


sessions = Table(
    "sessions",
    metadata,
    Column("digest", Text, primary_key=True),  # of a random id that only the cookie holds
    Column("expires_at", UtcDateTime, nullable=False),
)


chores = Table(
    "chores",
    metadata,
    Column("name", Text, primary_key=True),
    Column("done_at", UtcDateTime, nullable=False),
)


# The key makes equal tasks merge: there is at most one in each state.
tasks = Table(
    "tasks",
    metadata,
    Column("digest", Text, primary_key=True),  # of the kind, key and arguments
    Column("state", Text, primary_key=True),
    Column("id", Text, nullable=False, index=True),  # also its workflow's id in the task engine
    Column("kind", Text, nullable=False),
    Column("key", SafeText, nullable=False),
    Column("args", JSON, nullable=False),
    Column("repo_id", BigInteger),
    Column("delivery", SafeText),
    Column("queued_at", UtcDateTime, nullable=False),
    Column("due_at", UtcDateTime, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("error", SafeText),
)


deliveries = Table(
    "deliveries",
    metadata,
    Column("id", SafeText, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("stored_at", UtcDateTime, nullable=False, index=True),
)


# Times here are seconds since 1970 on the database's clock.
workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("machine", Text, nullable=False),
    Column("pid", BigInteger, nullable=False),
    Column("alive_until", Double, nullable=False),
)


write_turns = Table(
    "write_turns",
    metadata,
    Column("installation_id", BigInteger, primary_key=True, autoincrement=False),
    Column("last_turn", Double, nullable=False),
)


recent_writes = Table(
    "recent_writes",
    metadata,
    Column("installation_id", BigInteger, nullable=False),
    Column("at", Double, nullable=False),
    Index(None, "installation_id", "at"),
)


# An issue keeps its place in the line however often it is looked at meanwhile.
edit_turns = Table(
    "edit_turns",
    metadata,
    Column("installation_id", BigInteger, primary_key=True),
    Column("repo_id", BigInteger, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("at", Double, nullable=False),
    Column("used", Boolean, nullable=False),
)


slots = Table(
    "storm_slots",
    metadata,
    _repo_id(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("at", UtcDateTime, nullable=False),
)


issues = Table(
    "issues",
    metadata,
    _repo_id(primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("title", SafeText, nullable=False),
    Column("created_at", UtcDateTime, nullable=False),
    Column("active", Boolean, nullable=False),  # False: unlabelled or muted
    Column("closed_at", UtcDateTime),
    Column("closed_as", Text),
    Column("closed_by_bot", Boolean, nullable=False),
    Column("signature", Text),  # the root cause's
    Column("signature_version", Integer, nullable=False, index=True),
    Column("fingerprint", JSON, nullable=False),
    Column("memory", JSON, nullable=False),
    Column("written", JSON),  # of the triage comment
    Column("look_again_at", UtcDateTime, index=True),
    Index(None, "repo_id", "closed_at"),
)


issue_keys = Table(
    "issue_keys",
    metadata,
    _repo_id(primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("key", Text, primary_key=True),
    Column("closed_at", UtcDateTime),
    Index(None, "repo_id", "key", "closed_at", "number"),
)


cards = Table(
    "board_cards",
    metadata,
    _repo_id(primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("test_names", SafeText, nullable=False),  # a cheap filter; "*" may be any test
    Column("withheld_through", BigInteger, nullable=False),  # the id of a decision
    Column("summary", Text, nullable=False),  # JSON
    Column("detail", Text, nullable=False),  # JSON
)


decisions = Table(
    "decisions",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("repo_id", BigInteger, nullable=False),
    Column("number", Integer, nullable=False),
    Column("at", UtcDateTime, nullable=False, index=True),
    Column("topic", Text, nullable=False),
    Column("markdown", SafeText, nullable=False),
    Index(None, "repo_id", "number"),
)


# Comments without commands are here too, so that an edit cannot add one later. None is
# pruned: the commands of an issue that is reopened years later would run again.
ledger = Table(
    "command_ledger",
    metadata,
    Column("repo_id", BigInteger, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("comment_id", BigInteger, primary_key=True),
    Column("author", SafeText),
    Column("access", Integer),
    Column("owed", JSON(none_as_null=True)),  # an Answer, until it is given
    Column("answered_at", UtcDateTime),  # null if the bot wrote nothing
    Column("replied", Boolean, nullable=False, default=False),
    Index(None, "repo_id", "answered_at"),
)


command_states = Table(
    "command_states",
    metadata,
    Column("repo_id", BigInteger, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("state", JSON, nullable=False),
)


duplicate_marks = Table(
    "duplicate_marks",
    metadata,
    Column("repo_id", BigInteger, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("original", BigInteger, nullable=False),
    Column("original_id", BigInteger, nullable=False),
    Column("said_by", SafeText, nullable=False),
    Column("said_at", UtcDateTime, nullable=False),
    Column("last_event_id", BigInteger, nullable=False),
    Column("targets", JSON, nullable=False),
    Index(None, "repo_id", "original"),
)


# The last word on each pair. The comment's id orders words said on different issues.
issue_pairs = Table(
    "issue_pairs",
    metadata,
    Column("repo_id", BigInteger, primary_key=True),
    Column("low", BigInteger, primary_key=True),
    Column("high", BigInteger, primary_key=True),
    Column("apart", Boolean, nullable=False),
    Column("said_by", SafeText, nullable=False),
    Column("comment_id", BigInteger, nullable=False),
    Index(None, "repo_id", "high"),
)


bisects = Table(
    "bisects",
    metadata,
    Column("repo_id", BigInteger, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("state", JSON, nullable=False),
)


# Apart from the searches, so that cancelling and asking again does not renew the budget.
bisect_starts = Table(
    "bisect_starts",
    metadata,
    Column("repo_id", BigInteger, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("probe", SafeText, primary_key=True),
    Column("started_at", UtcDateTime, nullable=False),
    Index(None, "repo_id", "started_at"),
)

pulls = Table(
    "pulls",
    metadata,
    _repo_id(primary_key=True),
    Column("number", BigInteger, primary_key=True),
    _required("looked_at", UtcDateTime),
    _required("state", JSON),
)

# The open pull requests that say they fix an issue, or that `fixed-by` names.
fix_pulls = Table(
    "fix_pulls",
    metadata,
    _repo_id(primary_key=True),
    Column("number", BigInteger, primary_key=True),  # the issue's
    Column("pull", BigInteger, primary_key=True, index=True),
    _required("branch", SafeText),
    _required("seen_at", UtcDateTime),
)
