"""A JSON Schema for editors, made from the model."""

from typing import Any

from bot.rules.layering import list_keys
from bot.rules.loading import default_rules
from bot.rules.schema import Rules


def json_schema() -> dict[str, Any]:
    """The model describes complete rules; this describes a file, which may leave anything out."""
    schema = Rules.model_json_schema()
    defaults = default_rules().model_dump(mode="json")
    _make_partial(schema, defaults, schema["$defs"])
    schema["properties"]["replace"] = {
        "description": "Lists that this file replaces instead of adding to.",
        "type": ["array", "null"],
        "items": {"enum": list_keys(defaults)},
    }
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | schema | {"title": "ci-sheriff rules"}


def _make_partial(section: dict[str, Any], defaults: Any, definitions: dict[str, Any]) -> None:
    """Entries of lists keep their required keys, as nothing lies beneath them."""
    section.pop("required", None)
    section["type"] = ["object", "null"]
    for name, key in section["properties"].items():
        if "$ref" in key:
            _make_partial(definitions[key["$ref"].rpartition("/")[2]], defaults[name], definitions)
        elif key.get("type") in ("array", "object"):
            key["type"] = [key["type"], "null"]
        else:
            key["default"] = defaults[name]
