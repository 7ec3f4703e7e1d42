"""Turns the model's validation errors into problems with a line and a likely fix."""

import re
from collections.abc import Iterator
from typing import get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from bot.rules.document import Document, Location
from bot.rules.problems import Problem, quoted, suggest
from bot.rules.schema import Rules

_EXPECTED = {
    "bool_type": "true or false",
    "int_type": "a whole number",
    "string_type": "text",
    "tuple_type": "a list",
    "model_type": "keys and values",
    "dict_type": "keys and values",
}


def explain(error: ValidationError, document: Document) -> list[Problem]:
    details = error.errors()
    # A misspelt key is also a missing one; saying so twice would only confuse.
    misspelt = {each["loc"][:-1] for each in details if each["type"] == "extra_forbidden"}
    return [
        document.problem(each["loc"], _describe(each))
        for each in details
        if not (each["type"] == "missing" and each["loc"][:-1] in misspelt)
    ]


def dotted(location: Location) -> str:
    return ".".join(part[:60] for part in location if isinstance(part, str))


def section_at(location: Location) -> type[BaseModel] | None:
    """The model of the section at this place, or of the entries of the list there."""
    model: type[BaseModel] | None = Rules
    for part in location:
        if isinstance(part, str):
            field = model.model_fields.get(part) if model else None
            model = _model_in(field.annotation) if field else None
    return model


def _model_in(annotation: object) -> type[BaseModel] | None:
    options = (annotation, *get_args(annotation))
    return next((o for o in options if isinstance(o, type) and issubclass(o, BaseModel)), None)


def _describe(error: ErrorDetails) -> str:
    kind, location, value = error["type"], error["loc"], error["input"]
    key, context = dotted(location), error.get("ctx", {})
    if kind == "extra_forbidden":
        return f"unknown key {quoted(key)}. {_place_for(location)}"
    if kind == "missing":
        return f'an entry of {dotted(location[:-1])} lacks "{location[-1]}". Add it.'
    if kind == "value_error":
        return f"{key}: {context['error']}"
    if kind == "literal_error":
        choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return f"{key} cannot be {_shown(value)}. {suggest(str(value), choices)}"
    if kind in _EXPECTED:
        fix = _type_fix(kind, location, value)
        return f"{key} must be {_EXPECTED[kind]}, not {_shown(value)}. {fix}".rstrip()
    return f"{key} cannot be {_shown(value)}. {error['msg'].replace('Input should', 'It must')}."


def _place_for(location: Location) -> str:
    name, section = str(location[-1]), section_at(location[:-1])
    nearest = suggest(name, section.model_fields if section else ())
    if tuple(name.split(".")) in _every_key(Rules) and "." in name:
        return "Put each part on a line of its own, indented under the one before."
    homes = [".".join(path) for path in _every_key(Rules) if path[-1] == name]
    if homes and not nearest.startswith("Did"):
        return f'Did you mean "{homes[0]}"? Check the indentation.'
    return nearest


def _every_key(model: type[BaseModel]) -> Iterator[tuple[str, ...]]:
    for name, field in model.model_fields.items():
        yield (name,)
        if inner := _model_in(field.annotation):
            yield from ((name, *rest) for rest in _every_key(inner))


def _type_fix(kind: str, location: Location, value: object) -> str:
    if kind == "tuple_type":
        return 'Put it in [brackets], or start each entry with "- ".'
    if kind == "model_type" and isinstance(value, str) and re.match(r"\w+:\S", value):
        return "Put a space after the colon."
    if kind == "model_type" and (section := section_at(location)):
        return f"Its keys are: {', '.join(section.model_fields)}."
    if value is False and (kind, location[0]) == ("string_type", "labels"):
        return "Write null to turn it off."
    if value is False and location == ("close", "quiet_hours"):
        return "Write null to turn it off."
    if kind == "string_type":
        return "Give one value, in single quotes."
    if isinstance(value, str) and (value.isdigit() or value.lower() in ("true", "false")):
        return "Remove the quotes."
    return "Write the number alone." if kind == "int_type" and isinstance(value, str) else ""


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return "keys and values"
    if isinstance(value, list):
        return "a list"
    if value is None:
        return "empty"
    return quoted(value) if isinstance(value, str) else str(value).lower()
