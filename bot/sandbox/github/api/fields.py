"""What GitHub accepts in the fields of issues, comments and labels."""

from typing import Any

from bot.sandbox.github.api.routing import invalid

LONGEST_TITLE, LONGEST_BODY = 256, 65_536


def issue_title(title: Any) -> str:
    if not isinstance(title, str | int) or not str(title).strip():
        raise invalid("Issue", "title", "missing_field")
    return _issue_text("title", str(title), LONGEST_TITLE)


def issue_body(body: Any) -> str | None:
    return None if body is None else _issue_text("body", body, LONGEST_BODY)


def _issue_text(field: str, text: Any, longest: int) -> str:
    if not isinstance(text, str):
        raise invalid("Issue", field, "invalid")
    if len(text) > longest:
        message = f"{field} is too long (maximum is {longest} characters)"
        raise invalid("Issue", field, "invalid", message)
    return text


def comment_body(body: Any) -> str:
    if not isinstance(body, str) or not body.strip():
        raise invalid("IssueComment", "body", "missing_field")
    if len(body) > LONGEST_BODY:
        message = f"Body is too long (maximum is {LONGEST_BODY} characters)"
        raise invalid("IssueComment", "data", "unprocessable", message)
    return body


def label_names(given: Any) -> list[str]:
    if not isinstance(given, list):
        raise invalid("Label", "labels", "invalid")
    names = [each.get("name") if isinstance(each, dict) else each for each in given]
    return [label_name(name) for name in names]


def label_name(name: Any) -> str:
    if not isinstance(name, str) or not 0 < len(name.strip()) <= 50:
        raise invalid("Label", "name", "invalid")
    return name
