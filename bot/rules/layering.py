"""Lays one rules file over the rules so far."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from bot.rules.document import Document, Location, read_document
from bot.rules.explain import dotted, explain
from bot.rules.patterns import PatternBudget
from bot.rules.problems import Problem, RulesError, quoted, suggest
from bot.rules.schema import Rules

_READ_LABELS = ("trigger", "flaky", "keep_open", "ignore")


def lay_over(base: Rules, content: bytes, file: str, *, operator: bool) -> Rules:
    """Apply a file to `base`, or raise RulesError. Only the operator's may set `operator`."""
    document = read_document(content, file)
    below = base.model_dump(mode="json")
    problems = [] if operator else list(_take_operator_keys(document))
    replaced = document.data.pop("replace", None) or []
    problems += _check_replaced(document, replaced, below)
    try:
        # With lists left unmerged, an error's place in the data is its place in the file.
        own = _validate(_merge(below, document.data, (), list_keys(below)))
    except ValidationError as error:
        raise RulesError(problems + explain(error, document)) from None
    if problems:
        raise RulesError(problems)
    try:
        rules = _validate(_merge(below, document.data, (), replaced))
    except ValidationError as error:  # its patterns fit the budget, but not with those below
        raise RulesError(explain(error, document)) from None
    if problems := list(_contradictions(document, own, rules)):
        raise RulesError(problems)
    if base.dry_run and not operator:
        return rules.model_copy(update={"dry_run": True})
    return rules


def list_keys(data: dict[str, Any], location: Location = ()) -> list[str]:
    """The dotted names of all lists."""
    keys = []
    for name, value in data.items():
        if isinstance(value, list):
            keys.append(dotted((*location, name)))
        elif isinstance(value, dict):
            keys += list_keys(value, (*location, name))
    return keys


def _validate(data: dict[str, Any]) -> Rules:
    # As JSON, because strict validation then takes a list for a tuple, but not `true` for 1.
    return Rules.model_validate_json(json.dumps(data), strict=True, context=PatternBudget())


def _merge(below: Any, above: Any, location: Location, replaced: list[str]) -> Any:
    if above is None and isinstance(below, dict | list):
        return below  # a key whose entries are all commented out
    if isinstance(below, dict) and isinstance(above, dict):
        return below | {
            key: _merge(below.get(key), value, (*location, key), replaced)
            for key, value in above.items()
        }
    if isinstance(below, list) and isinstance(above, list) and dotted(location) not in replaced:
        return _merge_lists(below, above, location)
    return above


def _merge_lists(below: list[Any], above: list[Any], location: Location) -> list[Any]:
    """New entries go first, where they win. One with a known name keeps that one's place."""
    named = {name: entry for entry in above if (name := _name(entry))}
    kept = []
    for entry in below:
        same = named.pop(_name(entry), None)
        if same is not None and location == ("errors", "categories"):
            kept.append(_merge(entry, same, (*location, 0), []))
        else:
            kept.append(entry if same is None else same)
    new = [e for e in above if (_name(e) in named if _name(e) else e not in below)]
    return new + kept


def _name(entry: Any) -> str:
    return (entry.get("name") or "") if isinstance(entry, dict) else ""


def _take_operator_keys(document: Document) -> Iterator[Problem]:
    if document.data.pop("operator", None) is not None:
        message = 'only the operator may set "operator". Move it to the file named by RULES_PATH.'
        yield document.problem(("operator",), message)


def _check_replaced(document: Document, replaced: Any, below: dict[str, Any]) -> Iterator[Problem]:
    if not isinstance(replaced, list):
        yield document.problem(("replace",), "replace must be a list, such as [errors.wrappers].")
        return
    lists = list_keys(below)
    for index, key in enumerate(replaced):
        if key not in lists:
            message = f"replace: {quoted(key)} is not a list. {suggest(str(key), lists)}"
            yield document.problem(("replace", index), message)


def _contradictions(document: Document, own: Rules, rules: Rules) -> Iterator[Problem]:
    """Mistakes that no single value shows."""
    named: dict[Location, list[str | None]] = {
        ("workflows",): [workflow.name for workflow in own.workflows],
        ("analytics",): [link.name for link in own.analytics],
        ("errors", "categories"): [category.name for category in own.errors.categories],
    }
    for location, names in named.items():
        for index, name in enumerate(names):
            if name and names.index(name) < index:
                message = f"{dotted(location)} has two entries named {quoted(name)}. Rename one."
                yield document.problem((*location, index), message)
    categories = [*(category.name for category in rules.errors.categories), "other"]
    for index, workflow in enumerate(own.workflows if document.data.get("workflows") else ()):
        if (category := workflow.when.category) and category not in categories:
            message = f"there is no category {quoted(category)}. {suggest(category, categories)}"
            yield document.problem(("workflows", index, "when", "category"), message)
    yield from _empty_conditions(document)
    yield from _unmeant_labels(document)
    yield from _shared_labels(document, rules)


def _empty_conditions(document: Document) -> Iterator[Problem]:
    """One would count as not given, and the workflow would fire on every issue."""
    for index, workflow in enumerate(document.data.get("workflows") or ()):
        for key in (key for key, value in workflow["when"].items() if value is None):
            message = f"workflows.when.{key} is empty. Give a value in single quotes, or remove it."
            yield document.problem(("workflows", index, "when", key), message)


def _unmeant_labels(document: Document) -> Iterator[Problem]:
    for key, name in (document.data.get("labels") or {}).items():
        if (name or "").lower() == "none":
            message = (
                f"labels.{key} would be a label named {quoted(name)}. Write null to turn it off."
            )
            yield document.problem(("labels", key), message)
        elif key == "category" and re.search(r"\{(?!category\})\w+\}", name or ""):
            message = "labels.category has an unknown placeholder. Write {category}."
            yield document.problem(("labels", key), message)


def _shared_labels(document: Document, rules: Rules) -> Iterator[Problem]:
    """A label that steers the bot must not also be one that it writes for another reason."""
    labels = {key: name.casefold() for key, name in rules.labels.model_dump().items() if name}
    for key in document.data.get("labels") or ():
        for other, name in labels.items():
            if other != key and name == labels.get(key) and {key, other} & set(_READ_LABELS):
                message = f"labels.{key} is the same label as labels.{other}. Rename one."
                yield document.problem(("labels", key), message)
                return
