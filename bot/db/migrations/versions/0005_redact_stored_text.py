"""Hide the secrets in stored text

Earlier releases hid them only on the way out. Rows are read a page at a time, and only those that
held a secret are written.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import count
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.history.model.fingerprint import Fingerprint
from bot.history.model.signature import MAX_LENGTH, digest, mask, short_path, signature
from bot.history.store import codec
from bot.model import TestId
from bot.redaction import redact, redact_error, redact_markdown, redact_name, redact_test

revision = "0005"
down_revision = "0004"

PAGE = 100
LONG_AGO = datetime(2000, 1, 1)  # noqa: DTZ001
# Of the strings in JSON, by key. Any other is a name.
PROSE = {"message", "excerpt", "title", "description", "problem", "patch", "site", "type"}
MARKDOWN = {"advice", "replies", "rerun_result"}
OF_AN_ISSUE = {"decisions", "board_cards", "command_states", "bisects"}
TEST_PARTS = ("id", "file", "name", "scope", "case")

Row = sa.RowMapping


def upgrade() -> None:
    hide("main_commits", title=redact)
    hide("ci_builds", pipeline_name=redact_name)
    hide("ci_jobs", problem=redact)
    hide("ci_reports", report=in_json)
    hide("watches", interest=in_json)
    hide("duplicate_marks", targets=in_json)
    hide("command_states", state=in_json)
    hide("command_ledger", owed=in_json)
    hide("bisects", state=in_json)
    hide("tasks", error=redact)
    hide("decisions", markdown=redact_markdown)
    hide("board_cards", test_names=in_lines, summary=in_json_text, detail=in_json_text)
    hide_in_facts()
    hide_in_causes()
    hide_in_tests()
    hide_in_job_names()
    hide_in_issues()
    if op.get_bind().dialect.name == "sqlite":
        op.execute("PRAGMA user_version = 1")  # `Database.open` then vacuums


def hide(name: str, **hiders: Callable[[Any], Any]) -> None:
    table = reflect(name)
    of_an_issue = {"repo_id", "number"} if name in OF_AN_ISSUE else set()
    for row in rows(table, *hiders, *of_an_issue):
        hidden = {key: row[key] and hider(row[key]) for key, hider in hiders.items()}
        if write(table, row, hidden) and of_an_issue:
            look_again(repo_id=row["repo_id"], number=row["number"])


def hide_in_facts() -> None:
    table = reflect("ci_facts")
    # A ranking quotes single words of a patch, out of their context. It is made again when needed.
    op.execute(table.delete().where(table.c.key.startswith("ranking:")))
    for row in rows(table, "value"):
        if row["key"].startswith("test-sources:"):
            value = {path: redact(source) for path, source in row["value"].items()}
        elif row["key"].startswith(("attachment:", "commit-change:")):
            value = in_json(row["value"])
        else:
            continue
        write(table, row, {"value": value})


def hide_in_causes() -> None:
    table = reflect("ci_causes")
    for row in rows(table, "tests", "cause", "signature"):
        cause = in_json(row["cause"])
        if write(table, row, {"tests": in_json(row["tests"]), "cause": cause}):
            write(table, row, {"signature": signature(codec.load_cause(cause))})


def hide_in_tests() -> None:
    table, columns = reflect("ci_tests"), ("text", "file", "name", "scope", "parameters")
    for row in rows(table, "repo_id", *columns):
        old = [row[column] for column in columns]
        if (new := test_parts(old)) == old:
            continue
        # Where two tests end up with one name, both keep their rows and their outcomes.
        key = codec.digest(*new)
        if is_taken(table, repo_id=row["repo_id"], digest=key):
            key = codec.digest(*new, row["id"])
        hidden = dict(zip(columns, new, strict=True))
        write(table, row, hidden | {"digest": key, "name_digest": codec.digest(hidden["name"])})


def hide_in_job_names() -> None:
    table = reflect("ci_job_keys")
    for row in rows(table, "repo_id", "pipeline", "name"):
        if (name := redact_name(row["name"])) == row["name"]:
            continue
        place = {"repo_id": row["repo_id"], "pipeline": row["pipeline"]}
        names = (name if number == 1 else f"{name} ({number})" for number in count(1))
        write(table, row, {"name": next(n for n in names if not is_taken(table, **place, name=n))})


def hide_in_issues() -> None:
    table, keys = reflect("issues"), reflect("issue_keys")
    for row in rows(table, "title", "fingerprint", "memory", "active", "closed_at"):
        identity = {"repo_id": row["repo_id"], "number": row["number"]}
        fingerprint, memory = in_fingerprint(row["fingerprint"]), dict(row["memory"])
        if "announced" in memory:
            memory["announced"] = in_fingerprint(memory["announced"])
        hidden = {"title": redact(row["title"]), "fingerprint": fingerprint, "memory": memory}
        if write(table, row, hidden):
            look_again(**identity)
        if fingerprint == row["fingerprint"]:
            continue
        new = Fingerprint.from_json(fingerprint)
        write(table, row, {"signature": next(iter(new.signatures), None)})
        op.execute(keys.delete().filter_by(**identity))
        for key in new.keys() if row["active"] else ():
            op.execute(keys.insert().values(**identity, key=key, closed_at=row["closed_at"]))
    look_again(closed_at=None)


def look_again(**which: Any) -> None:
    """The next sweep wakes these issues, and the bot then mends its comments on them."""
    plain = ("repo_id", "number", "closed_at", "active")
    issues = sa.table("issues", *map(sa.column, plain), sa.column("look_again_at", sa.DateTime))
    op.execute(issues.update().filter_by(active=True, **which).values(look_again_at=LONG_AGO))


def in_fingerprint(data: Any) -> Any:
    """With the signatures that the same report would get today, so that its duplicates match."""
    old = Fingerprint.from_json(data)
    errors = []
    for error in old.errors:
        whole = error.text + "…" * (len(error.text) >= MAX_LENGTH)  # a secret may be cut there
        if (text := redact(whole)) != whole:
            text = mask(text)
            name = digest(error.type, text, short_path(error.file, 2), error.function)
            error = replace(error, text=text, signature=f"v{old.version}:{name}")
        errors.append(error)
    tests = (
        TestId("", _name(t.file), _name(t.name), _name(t.scope), _name(t.case)) for t in old.tests
    )
    new = replace(old, errors=tuple(errors), tests=tuple(tests))
    return data if new == old else new.to_json()


def in_json(value: Any, key: str = "") -> Any:
    if isinstance(value, str):
        if key in MARKDOWN:
            return redact_markdown(value)
        return redact(value) if key in PROSE else redact_name(value)
    if isinstance(value, list):
        return [in_json(item, key) for item in value]
    if not isinstance(value, dict):
        return value
    if isinstance(value.get("id"), str) and value.keys() <= {*TEST_PARTS, "runner"}:
        parts = zip(TEST_PARTS, test_parts([value.get(part) for part in TEST_PARTS]), strict=True)
        return value | {name: part for name, part in parts if name in value}
    if isinstance(value.get("message"), str) and value.get("excerpt"):
        value = value | {"message": redact_error(value["message"], value["excerpt"])[0]}
    return {name: in_json(item, key if key in MARKDOWN else name) for name, item in value.items()}


def in_json_text(text: str) -> str:
    old = json.loads(text)
    return text if (new := in_json(old)) == old else json.dumps(new, separators=(",", ":"))


def in_lines(text: str) -> str:
    return "\n".join(map(redact_name, text.split("\n")))


def test_parts(parts: list[Any]) -> list[Any]:
    test = redact_test(TestId(*parts))
    return [getattr(test, part) for part in TEST_PARTS]


def reflect(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind())


def rows(table: sa.Table, *columns: str) -> Iterator[Row]:
    key = list(table.primary_key)
    query = sa.select(*{*key, *(table.c[name] for name in columns)}).order_by(*key).limit(PAGE)
    page = op.get_bind().execute(query).mappings().all()
    while page:
        yield from page
        last = (sa.literal(page[-1][column.name], column.type) for column in key)
        later = sa.tuple_(*key) > sa.tuple_(*last)
        page = op.get_bind().execute(query.where(later)).mappings().all()


def this(table: sa.Table, row: Row) -> sa.ColumnElement[bool]:
    return sa.and_(*(column == row[column.name] for column in table.primary_key))


def is_taken(table: sa.Table, **values: Any) -> bool:
    return op.get_bind().execute(sa.select(table).filter_by(**values)).first() is not None


def write(table: sa.Table, row: Row, values: dict[str, Any]) -> bool:
    changed = {name: new for name, new in values.items() if name not in row or new != row[name]}
    if changed:
        op.execute(table.update().where(this(table, row)).values(changed))
    return bool(changed)


def _name(part: str | None) -> str | None:
    return part and redact_name(part)
