"""The shop, set up as `ci-sheriff init` would."""

from bot.cli.scaffold import RULES, WORKFLOW, rules_text, workflow_text
from bot.rules import default_rules, lay_over
from tests.shop import FILES


def project_files(rules=None, buildkite=False):
    text = rules_text(buildkite) if rules is None else rules
    laid = lay_over(default_rules(), text.encode(), RULES, operator=False)
    workflow = workflow_text("acme/ci-sheriff@main", ["CI"], buildkite, laid)
    return FILES | {"shop/__init__.py": "", RULES: text, WORKFLOW: workflow}
