"""GitHub's OpenAPI files, as far as the checks need them."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

FOLDER = Path(__file__).parents[2] / ".cache/openapi"
SERVERS = ("api.github.com", "ghes-3.17")  # the second is the oldest Enterprise Server published


class Spec:
    def __init__(self, kind, server):
        path = FOLDER / kind / f"{server}.json"
        assert path.exists(), f"{path} is missing: run tests/contract/fetch.sh"
        self.document = json.loads(path.read_bytes(), object_hook=_as_json_schema)
        self._validator = Draft202012Validator({"components": self.document["components"]})

    def resolve(self, node):
        while "$ref" in node:
            steps, node = node["$ref"].split("/")[1:], self.document
            for step in steps:
                node = node[step]
        return node

    def operation(self, call):
        return self.document["paths"].get(call.route, {}).get(call.method.lower())

    def body_schema(self, request_or_response):
        content = self.resolve(request_or_response).get("content", {})
        return content.get("application/json", {}).get("schema")

    def webhooks(self, event):
        """The event's operations, by action."""
        operations = (each["post"] for each in self.document["webhooks"].values())
        named = (
            (each["operationId"].replace("-", "_").partition("/"), each) for each in operations
        )
        return {action or None: each for (name, _, action), each in named if name == event}

    def violations(self, value, schema):
        errors = self._validator.evolve(schema=schema).iter_errors(value)
        causes = (best_match([error]) for error in errors)
        return [f"{error.json_path}: {error.message[-150:]}" for error in causes]

    def shapes(self, schema):
        """Each form that a value may take, with references and combinations worked out."""
        schema = self.resolve(schema)
        shapes = [{key: schema[key] for key in schema.keys() - {"allOf", "anyOf"}}]
        choices = [[part] for part in schema.get("allOf", ())] + [schema.get("anyOf", [{}])]
        for parts in choices if schema.keys() & {"allOf", "anyOf"} else ():
            others = [shape for part in parts for shape in self.shapes(part)]
            shapes = [_both(one, other) for one in shapes for other in others]
        return shapes


@cache
def load(kind, server):
    return Spec(kind, server)


def types_of(shape):
    kinds = shape.get("type", "object" if "properties" in shape else [])
    return {kinds} if isinstance(kinds, str) else set(kinds)


def _both(one, other):
    properties = dict(one.get("properties", {}))
    for name, schema in other.get("properties", {}).items():
        properties[name] = {"allOf": [properties[name], schema]} if name in properties else schema
    merged = one | other | {"required": [*one.get("required", ()), *other.get("required", ())]}
    return merged | ({"properties": properties} if properties else {})


def _as_json_schema(node):
    """OpenAPI 3.0 has `nullable` for a null type, and GitHub's `oneOf` choices overlap."""
    if isinstance(node.get("oneOf"), list):
        node["anyOf"] = node.pop("oneOf")
    if node.get("nullable") is True:
        del node["nullable"]
        return {"anyOf": [node, {"type": "null"}]}
    return node
