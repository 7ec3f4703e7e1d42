from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.features.commands.overrides import Handover, Override, Overrides
from bot.features.commands.parser import parse_commands
from bot.features.commands.render import OVERRIDES_HEADING, override_lines, read_overrides
from bot.features.commands.replay import CommentTrace, Presence, Treatment, replayable, treatment
from bot.features.issues.recalled import Recalled, read_waiting
from bot.history.model.flakiness import Flakiness
from bot.markdown import escape
from bot.model import Repository, Targets

REPOSITORY = Repository(1, "a/b", "main", False, "https://github.com/a/b")
UP, DOWN = frozenset({"+1"}), frozenset({"-1"})


def at(hour):
    return datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=hour)


def parse(*commands):
    return parse_commands("".join(f"/s {each}\n" for each in commands), "/s", REPOSITORY)


LOST = Presence(at(0), first=at(2), last=at(4), listed_at=at(4), forgotten=True)


@pytest.mark.parametrize(
    ("trace", "bot", "expected"),
    [
        (CommentTrace(at(1)), Presence(at(1)), "RUN"),
        (CommentTrace(at(1), edited=True), Presence(at(0), at(2), at(4)), "RUN"),
        (CommentTrace(at(1)), Presence(at(2)), "WAIT"),
        (CommentTrace(at(3)), Presence(at(9), first=at(2)), "RUN"),
        (CommentTrace(at(1), reactions=UP), LOST, "REPLAY"),
        (CommentTrace(at(3), reactions=DOWN), LOST, "SKIP"),
        (CommentTrace(at(3), replied=True), LOST, "SKIP"),
        (CommentTrace(at(3), edited=True, reactions=UP), LOST, "SKIP"),
        (CommentTrace(at(3), edited=True, reactions=UP), replace(LOST, listed_at=None), "DOUBT"),
        (CommentTrace(at(5), edited=True, reactions=UP), LOST, "DOUBT"),
        (CommentTrace(at(1)), LOST, "SKIP"),
        (CommentTrace(at(3)), LOST, "REPLAY"),
        (CommentTrace(at(3), edited=True), LOST, "SKIP"),
        (CommentTrace(at(5)), LOST, "RUN"),
        (CommentTrace(at(5), edited=True), LOST, "DOUBT"),
    ],
)
def test_a_comment_is_treated_by_its_traces(trace, bot, expected):
    assert treatment(trace, bot).name == expected


@pytest.mark.parametrize(
    ("trace", "how", "verbs"),
    [
        (
            CommentTrace(at(0), reactions=UP),
            "REPLAY",
            ["track job", "untrack job", "hold", "duplicate"],
        ),
        (CommentTrace(at(0), reactions=UP | DOWN), "REPLAY", ["track job"]),
        (
            CommentTrace(at(0), reactions=UP, replied=True),
            "REPLAY",
            ["track job", "hold", "duplicate"],
        ),
        (CommentTrace(at(0), reactions=UP), "DOUBT", ["track job", "hold"]),
    ],
)
def test_only_what_surely_ran_and_sets_state_is_replayed(trace, how, verbs):
    steps = parse("track job a", "untrack job b", "hold", "duplicate 3", "rerun", "bisect", "oops")
    assert [each.verb for each in replayable(steps, trace, Treatment[how])] == verbs


def section(*lines):
    return OVERRIDES_HEADING + "".join(f"\n- {line}" for line in lines)


@pytest.mark.parametrize(
    "command",
    [
        *("hold", "unhold", "flaky", "not-flaky", "fixed-by 7", "suspect 7", "not-suspect 7"),
        *("track tests/test_a.py::test_b[1-x]", "untrack `cart > adds prices`"),
        *("track job test (3.12)", "untrack job a `b` c", "track `cart > adds prices`"),
    ],
)
def test_an_override_is_read_back_from_its_line(command):
    said = Overrides().after(*parse(command), "ada")
    (deed,) = read_overrides(f"Text.\n\n{section(*override_lines(said))}\n\n- More.").deeds
    assert Overrides().after(*parse(deed.command), deed.by) == said


def test_other_issues_are_read_back():
    said = Overrides(
        duplicate_of=Override(1, "ada"),
        not_duplicates=(Override(2, "ada"),),
        inherited=(Handover(3, "ada", Targets()),),
    )
    listed = read_overrides(section(*override_lines(said)))
    assert [deed.command for deed in listed.deeds] == ["duplicate 1", "not-duplicate 2"]
    assert (listed.linked, listed.whole) == ({2, 3}, True)


@pytest.mark.parametrize("line", ["… and 3 more", "`a` added `te…`.", "`a` added `t[[redacted]]`."])
def test_what_is_cut_short_or_masked_is_not_read(line):
    listed = read_overrides(section(line))
    assert (listed.deeds, listed.whole) == ((), False)


def test_a_list_in_a_quoted_trace_is_not_the_bots():
    forged = escape.fence("a\n\n" + section("`ada` untracked `tests/test_a.py`."))
    assert read_overrides(f"<details>\n\n{forged}\n\n</details>").deeds == ()


TABLE = """\
| Test | Job | On main, newest last |
| --- | --- | --- |
| `t.py::test_a[x\\|y]` (2 cases) | `` gpu `a` `` | [❌](https://ci.example/1) |
| `t.py::test_b` | `as reported` |  |
| `t.py::test_c` | a private job | [❌](https://ci.example/2) |
| `t.py::test_cut…` | `gpu` | [❌](https://ci.example/3) |
|  | `lint` | [❌](https://ci.example/4) |
"""
FLAKY = (
    "**Closes after 17 passes on main:** It counts as flaky because {}, so it needs a long streak."
)
ROWS = (("t.py::test_a[x|y]", "gpu `a`"), ("t.py::test_b", None), ("t.py::test_c", None))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (TABLE, Recalled(ROWS, unseen=(("t.py::test_b", "as reported"),))),
        (FLAKY.format("it passed on a retry"), Recalled(flaky=(Flakiness.RETRY, 17))),
        (FLAKY.format("it failed again after closing"), Recalled(relapsed=True)),
        (FLAKY.format("it is marked as flaky"), Recalled()),
        (escape.fence(f"{TABLE}\n{FLAKY.format('it passed on a retry')}"), Recalled()),
    ],
)
def test_what_an_issue_waited_for_is_read_back(body, expected):
    assert read_waiting(body) == expected
