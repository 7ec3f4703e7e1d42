"""Reading the commands in a comment."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.commands.definitions import DEFINITIONS, Verb, help_table, usage
from bot.features.commands.parser import MAX_COMMANDS, Command, Mistake, parse_commands
from bot.model import Repository

URL = "https://github.com/acme/shop"
SHOP = Repository(1, "acme/shop", "main", False, URL)
HOLD = [Command(Verb.HOLD)]


def parse(body, prefix="/sheriff"):
    return parse_commands(body, prefix, SHOP)


def test_the_docs_table_is_the_one_that_help_shows():
    page = Path(__file__).parents[3] / "docs/commands.md"
    assert help_table("/sheriff") in page.read_text(encoding="utf-8")


@pytest.mark.parametrize("verb", Verb)
def test_every_usage_is_a_command(verb):
    line = usage(verb, "/sheriff").strip("`").replace("#N", "#7").replace("TEST", "test_total")
    (command,) = parse(line.replace("rerun N", "rerun 7"))
    assert (command.verb, command.access) == (verb, DEFINITIONS[verb].access)


@pytest.mark.parametrize(
    "body",
    [
        "/sheriff hold",
        "/SHERIFF Hold",
        "  /sheriff \t hold  ",
        "\ufeff/sheriff\u00a0hold",
        "Hi,\r\n/sheriff hold\r\nthanks",
        "/sheriff hold.",
        "/sheriff: hold",
        "/sheriff `hold`",
        "/sheriff hold until `v2` is out",
        "/sheriff hold <!-- why -->",
        "```\ncode\n```\n/sheriff hold",
        "> a quote\n\n/sheriff hold",
        "A stray ` mark\n\n/sheriff hold\n\nand ` another",
        "`<!--`\n/sheriff hold",
    ],
)
def test_a_command_is_found_however_it_is_typed(body):
    assert parse(body) == HOLD


@pytest.mark.parametrize(
    "body",
    [
        "Say /sheriff hold",
        "/sheriffs hold",
        "`/sheriff hold`",
        "`a\n/sheriff hold\nb`",
        "```\n/sheriff hold\n```",
        "~~~sh\n/sheriff hold\n~~~",
        "````\n```\n/sheriff hold\n````",
        "```\n/sheriff hold",
        "- item\n  ```\n  /sheriff hold\n  ```",
        "Text\n\n    /sheriff hold",
        "> /sheriff hold",
        "> Markdown takes the next line into the quote\n/sheriff hold",
        "> ```\n> /sheriff hold",
        "<!-- /sheriff hold -->",
        "text <!--\n/sheriff hold\n-->",
        "<!--\n\n/sheriff hold",
        "<pre>\n/sheriff hold\n</pre>",
        "<blockquote>\n\n/sheriff hold\n\n</blockquote>",
    ],
)
def test_what_is_only_shown_is_no_command(body):
    assert parse(body) == []


@pytest.mark.parametrize(
    "name",
    [
        *("#7", "7", "`#7`", "GH-7", "of #7", "#7.", "Acme/Shop#7"),
        *(f"{URL}/issues/7", f"<{URL}/pull/7/files>", f"[that]({URL}/issues/7#issuecomment-1)"),
    ],
)
def test_a_number_has_many_spellings(name):
    assert parse(f"/sheriff duplicate {name}") == [Command(Verb.DUPLICATE, number=7)]


@pytest.mark.parametrize(
    "name", ["other/shop#7", f"{URL}2/issues/7", "https://example.com/acme/shop/issues/7"]
)
def test_another_repositorys_number_is_not_taken_for_ours(name):
    (mistake,) = parse(f"/sheriff duplicate {name}")
    assert "only within this repository" in mistake.advice


@pytest.mark.parametrize(
    "name",
    [
        "tests/test_a.py::TestB::test_c[Big one-1]",
        "tests/test_a.py",
        "test_total",
        "TestCart/empty",
    ],
)
def test_a_test_keeps_its_case_and_spaces(name):
    for written in (name, f"`{name}`"):
        (command,) = parse(f"/sheriff TRACK {written}")
        assert [test.id for test in command.tests] == [name]


def test_a_job_keeps_its_words():
    assert parse("/sheriff Track Job `Unit  (3.12)`") == [
        Command(Verb.TRACK_JOB, job="Unit (3.12)")
    ]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("hodl", "Did you mean `/sheriff hold`?"),
        ("dupe #3", "Did you mean `/sheriff duplicate #N`?"),
        ("retry", "Did you mean `/sheriff rerun`?"),
        ("hold cancel", "Did you mean `/sheriff unhold`?"),
        ("not a duplicate #3", "Did you mean `/sheriff not-duplicate #N`?"),
        ("track the cart", "in backticks if it is plain words"),
        ("xyzzy", "`/sheriff help` lists them."),
        ("duplicate", "Usage: `/sheriff duplicate #N`."),
        ("duplicate #3 #4", "Usage: `/sheriff duplicate #N`."),
        ("duplicate #0", "Usage:"),
        (f"duplicate #{'9' * 30}", "Usage:"),
        ("fixed-by", "`/sheriff fixed-by #N` or `/sheriff fixed-by none`"),
        ("track", "Name a test as its runner does"),
        ("track job", "`/sheriff track job NAME`"),
        ("bisect stop", "`/sheriff bisect` or `/sheriff bisect cancel`"),
        ("unhold after Friday", "Usage: `/sheriff unhold`."),
    ],
)
def test_a_mistake_gets_the_usage_or_the_nearest_verb(line, advice):
    (mistake,) = parse(f"/sheriff {line}")
    assert advice in mistake.advice


def test_the_prefix_alone_asks_for_help():
    assert parse("/sheriff") == [Command(Verb.HELP)]


def test_a_prefix_is_no_pattern():
    assert (parse(".ci hold", ".ci"), parse("xci hold .ci", ".ci")) == (HOLD, [])


def test_one_comment_runs_only_so_many():
    *commands, last = parse("/sheriff hold\n" * 1000)
    assert (commands, type(last)) == (HOLD * MAX_COMMANDS, Mistake)


PIECES = [
    "/sheriff ",
    *Verb,
    " ",
    "\n",
    "`",
    "```",
    "<!--",
    "-->",
    "> ",
    "#7",
    "@ada",
    "\\",
    "\0",
    "[",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_advice_never_repeats_the_writers_words(body):
    for step in parse(f"/sheriff {body}"):
        assert isinstance(step, Command) or "@" not in step.advice
