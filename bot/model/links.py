"""The links in a report that the bot understands. No other URL is ever followed or repeated."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ActionsLink:
    url: str
    repository: str  # "owner/name", as the link claims
    run_id: int
    job_id: int | None = None
    attempt: int | None = None


@dataclass(frozen=True, slots=True)
class BuildkiteLink:
    url: str
    organization: str
    pipeline: str
    number: int
    job_id: str | None = None
    step_id: str | None = None


@dataclass(frozen=True, slots=True)
class AnalyticsLink:
    """A page of Buildkite Test Engine."""

    url: str
    organization: str
    suite: str
    test_id: str | None = None


@dataclass(frozen=True, slots=True)
class AttachmentLink:
    """A file uploaded to the GitHub server; `path` starts with a slash."""

    url: str
    path: str
    name: str


Link = ActionsLink | BuildkiteLink | AnalyticsLink | AttachmentLink
