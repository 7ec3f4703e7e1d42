"""The one list of commands, from which the parser, `help` and the docs' table are made."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Access(IntEnum):
    """What someone may do on one issue; each level includes those below it."""

    NONE = 0
    AUTHOR = 1
    TRIAGE = 2
    WRITE = 3


class Argument(StrEnum):
    NONE = ""
    NUMBER = "#N"
    TEST = "TEST"
    JOB = "NAME"


class Verb(StrEnum):
    """The values are stored with commands that wait for an answer."""

    HELP = "help"
    STATUS = "status"
    RETRIAGE = "retriage"
    DUPLICATE = "duplicate"
    NOT_DUPLICATE = "not-duplicate"
    TRACK = "track"
    UNTRACK = "untrack"
    TRACK_JOB = "track job"
    UNTRACK_JOB = "untrack job"
    SUSPECT = "suspect"
    NOT_SUSPECT = "not-suspect"
    FIXED_BY = "fixed-by"
    FIXED_BY_NONE = "fixed-by none"
    FLAKY = "flaky"
    NOT_FLAKY = "not-flaky"
    HOLD = "hold"
    UNHOLD = "unhold"
    RERUN = "rerun"
    RERUN_TIMES = "rerun N"
    RERUN_CANCEL = "rerun cancel"
    BISECT = "bisect"
    BISECT_CANCEL = "bisect cancel"


@dataclass(frozen=True, slots=True)
class Definition:
    effect: str
    argument: Argument = Argument.NONE
    access: Access = Access.TRIAGE
    takes_remark: bool = False  # words may follow, because they cannot change what it means


DEFINITIONS = {
    Verb.HELP: Definition("List the commands", access=Access.AUTHOR, takes_remark=True),
    Verb.STATUS: Definition(
        "Say why the issue is still open", access=Access.AUTHOR, takes_remark=True
    ),
    Verb.RETRIAGE: Definition(
        "Read everything again, linked logs included", access=Access.AUTHOR, takes_remark=True
    ),
    Verb.DUPLICATE: Definition(
        "Close as a duplicate of that issue, which takes over the tests; reopen to undo",
        Argument.NUMBER,
    ),
    Verb.NOT_DUPLICATE: Definition("Never link these two issues again", Argument.NUMBER),
    Verb.TRACK: Definition("Add a test to what must pass", Argument.TEST, Access.AUTHOR),
    Verb.UNTRACK: Definition("Stop waiting for a test", Argument.TEST),
    Verb.TRACK_JOB: Definition("Add a whole job to what must pass", Argument.JOB, Access.AUTHOR),
    Verb.UNTRACK_JOB: Definition("Stop waiting for a job", Argument.JOB),
    Verb.SUSPECT: Definition("Pin a pull request as a suspect", Argument.NUMBER),
    Verb.NOT_SUSPECT: Definition("Clear a pull request for good", Argument.NUMBER),
    Verb.FIXED_BY: Definition(
        "Count passes only on commits that contain that pull request", Argument.NUMBER
    ),
    Verb.FIXED_BY_NONE: Definition("Count passes on any commit again"),
    Verb.FLAKY: Definition("Use the stricter close rule"),
    Verb.NOT_FLAKY: Definition("Use the ordinary close rule"),
    Verb.HOLD: Definition("Never close automatically", takes_remark=True),
    Verb.UNHOLD: Definition("Close automatically again"),
    Verb.RERUN: Definition(
        "Run the failing job again on the newest main commit", access=Access.WRITE
    ),
    Verb.RERUN_TIMES: Definition(
        "Run it up to N times, one after another, towards a flaky test's streak",
        access=Access.WRITE,
    ),
    Verb.RERUN_CANCEL: Definition("Start no more of those runs", access=Access.WRITE),
    Verb.BISECT: Definition(
        "Find the commit that broke it, by running the job on earlier ones", access=Access.WRITE
    ),
    Verb.BISECT_CANCEL: Definition("Stop bisecting", access=Access.WRITE),
}

_WHO = {Access.AUTHOR: "triage, or the author", Access.TRIAGE: "triage", Access.WRITE: "write"}


def usage(verb: Verb, prefix: str) -> str:
    return f"`{prefix} {verb} {DEFINITIONS[verb].argument}".rstrip() + "`"


def help_table(prefix: str) -> str:
    rows = (
        f"| {usage(verb, prefix)} | {definition.effect} | {_WHO[definition.access]} |"
        for verb, definition in DEFINITIONS.items()
    )
    return "\n".join(("| Command | Effect | Access needed |", "|---|---|---|", *rows))
