"""The schema, the examples and the docs agree with the model."""

import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from bot.rules import default_rules, lay_over
from bot.rules.json_schema import json_schema
from bot.rules.schema import Labels, Operator, Rules, Then, When

ROOT = Path(__file__).parents[2]
FILES = [
    "rules.yml",
    *(f"examples/{name}/ci-sheriff.yml" for name in ("pytest-actions", "large-buildkite")),
]
FILES.append("examples/large-buildkite/operator.yml")
VALIDATOR = Draft202012Validator(json_schema())


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_shipped_schema_is_current():
    Draft202012Validator.check_schema(json_schema())
    fix = "run: ci-sheriff check-rules --schema > rules.schema.json"
    assert json.loads(read("rules.schema.json")) == json_schema(), fix


@pytest.mark.parametrize("name", FILES)
def test_a_shipped_file_is_valid_for_the_bot_and_for_editors(name):
    operator = not name.endswith("ci-sheriff.yml")
    rules = lay_over(default_rules(), read(name).encode(), name, operator=operator)
    assert (rules == default_rules()) == (name == "rules.yml")
    VALIDATOR.validate(yaml.safe_load(read(name)))


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("", True),
        ("close:", True),
        ("labels: {flaky: null}", True),
        ("replace: [errors.wrappers]", True),
        ("close: {pases: 1}", False),
        ("close: {passes: many}", False),
        ("replace: [close]", False),
        ("workflows: [{when: {}}]", False),
    ],
)
def test_the_schema_takes_parts_and_refuses_mistakes(text, valid):
    assert VALIDATOR.is_valid(yaml.safe_load(text)) == valid


@pytest.mark.parametrize("page", ["rules", "labels", "bisect", "ci", "commands", "suspects"])
def test_the_docs_snippets_are_valid(page):
    snippets = re.findall(r"```yaml\n(.*?)```", read(f"docs/{page}.md"), re.DOTALL)
    laid = [lay_over(default_rules(), text.encode(), page, operator=True) for text in snippets]
    assert laid and default_rules() not in laid


@pytest.mark.parametrize(
    ("model", "page"),
    [(Rules, "rules"), (Operator, "rules"), (Labels, "labels"), (When, "labels"), (Then, "labels")],
)
def test_the_docs_name_every_key(model, page):
    text = read(f"docs/{page}.md")
    assert [key for key in model.model_fields if not re.search(rf"[`.]{key}[`.]", text)] == []
