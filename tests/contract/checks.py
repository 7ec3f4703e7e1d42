"""Each check gives a list of the ways in which something departs from GitHub's description."""

import json
from datetime import datetime
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from bot.github.payload import Payload
from tests.contract.openapi import types_of

JSON_TYPES = {
    bool: {"boolean"},
    int: {"integer", "number"},
    str: {"string"},
    datetime: {"string"},
    dict: {"object"},
    tuple: {"array"},
}


def request_problems(spec, call):
    if (operation := spec.operation(call)) is None:
        return ["no such operation"]
    problems = _query_problems(spec, operation, call.query)
    as_installation = " ghs_" in call.headers.get("authorization", "")
    if as_installation and not operation["x-github"]["enabledForGitHubApps"]:
        problems.append("not open to Apps")
    described = spec.resolve(operation.get("requestBody", {}))
    if not call.body:
        return problems + ["the body is missing"] * described.get("required", False)
    body, schema = json.loads(call.body), spec.body_schema(described) or {}
    known = {name for shape in spec.shapes(schema) for name in shape.get("properties", ())}
    problems += [f"no such body key: {name}" for name in body.keys() - known]
    return problems + spec.violations(body, schema)


def _query_problems(spec, operation, query):
    parameters = map(spec.resolve, operation.get("parameters", ()))
    known = {each["name"]: each["schema"] for each in parameters if each["in"] == "query"}
    problems = []
    for name, text in query:
        if name not in known:
            problems.append(f"no such parameter: {name}")
        else:
            is_number = known[name].get("type") == "integer" and text.isdecimal()
            problems += spec.violations(int(text) if is_number else text, known[name])
    return problems


def reply_schema(spec, call):
    response = spec.operation(call)["responses"].get(str(call.status))
    return response and (spec.body_schema(response) or {})


def reply_problems(spec, call):
    if (schema := reply_schema(spec, call)) is None:
        return [f"no such status: {call.status}"]
    return spec.violations(json.loads(call.reply), schema) if call.reply else []


def descend(spec, shapes, step):
    """The shapes of an object's key, or of an array's items."""
    found = (
        shape.get("items") if isinstance(step, int) else shape.get("properties", {}).get(step)
        for shape in shapes
    )
    return [shape for schema in found if schema is not None for shape in spec.shapes(schema)]


def field_problems(spec, model, shapes):
    """Every field of the model is described, with its type, and is promised if it must be there."""
    problems = []
    for name, field in model.model_fields.items():
        alias, found, promised = field.validation_alias, shapes, True
        for step in getattr(alias, "path", [alias or name]):
            objects = [shape for shape in found if "properties" in shape]
            promised &= all(step in shape.get("required", ()) for shape in objects)
            found = descend(spec, objects, step)
            promised &= not any("null" in types_of(shape) for shape in found)
        where = f"{model.__name__}.{name}"
        if not found:
            problems.append(f"{where} is not described")
            continue
        if field.is_required() and not promised:
            problems.append(f"{where} may be missing or null")
        if not _is_converted(model, name):
            problems += _type_problems(spec, where, field.annotation, found)
    return problems


def _is_converted(model, name):
    validators = model.__pydantic_decorators__.field_validators.values()
    return any(name in each.info.fields and each.info.mode == "before" for each in validators)


def _type_problems(spec, where, annotation, shapes):
    while get_origin(annotation) in (Annotated, Union, UnionType):  # `Time | None` and the like
        annotation = get_args(annotation)[0]
    kind = get_origin(annotation) or annotation
    if kind is Any:  # only its presence is read
        return []
    if issubclass(kind, Payload):
        return field_problems(spec, kind, shapes)
    if (
        other := {each for shape in shapes for each in types_of(shape)}
        - JSON_TYPES[kind]
        - {"null"}
    ):
        return [f"{where} may be {' or '.join(sorted(other))}"]
    if kind is tuple:
        return _type_problems(spec, where, get_args(annotation)[0], descend(spec, shapes, 0))
    return []
