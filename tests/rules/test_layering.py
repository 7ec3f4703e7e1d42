"""How a file is laid over the rules below it."""

import codecs

import pytest

from bot.rules import RulesError, default_rules, lay_over

PACKAGED = default_rules()


def laid(text, base=PACKAGED, *, operator=False):
    return lay_over(base, text.encode(), "rules.yml", operator=operator)


def test_a_key_changes_only_itself_and_the_later_file_wins():
    operators = laid("close: {passes: 3, reopen_days: 7}", operator=True)
    rules = laid("close: {passes: 5}", operators)
    assert (rules.close.passes, rules.close.reopen_days) == (5, 7)
    assert rules.model_copy(update={"close": PACKAGED.close}) == PACKAGED


def test_null_turns_a_value_off_but_leaves_a_section_or_list_alone():
    rules = laid("labels: {flaky: null}\nclose:\nerrors:\n  wrappers:\n  #  - '^Old'\n")
    assert rules.labels.flaky is None
    assert (rules.close, rules.errors) == (PACKAGED.close, PACKAGED.errors)


def test_new_entries_go_first_and_known_ones_are_not_repeated():
    assert laid("packages: [c, a]", laid("packages: [a, b]")).packages == ("c", "a", "b")


def test_replace_drops_the_entries_below():
    assert laid("replace: [errors.wrappers]\nerrors: {wrappers: []}").errors.wrappers == ()


def test_a_known_category_keeps_its_place_and_flags_and_gains_patterns():
    text = "errors: {categories: [{name: gpu, patterns: [TPU]}, {name: disk, patterns: [EIO]}]}"
    old, new = PACKAGED.errors.categories, laid(text).errors.categories
    assert [each.name for each in new] == ["disk", *(each.name for each in old)]
    before, after = (next(c for c in each if c.name == "gpu") for each in (old, new))
    assert after == before.model_copy(update={"patterns": ("TPU", *before.patterns)})


def test_a_workflow_replaces_the_one_of_its_name():
    below = laid("workflows: [{name: a, when: {label: x}, then: {hold: true}}]")
    (workflow,) = laid("workflows: [{name: a, when: {}, then: {passes: 4}}]", below).workflows
    assert (workflow.when.label, workflow.then.hold, workflow.then.passes) == (None, False, 4)


def test_only_the_operator_sets_the_operators_keys():
    text = "operator: {disclosed_pipelines: [acme/secret]}"
    assert laid(text, operator=True).operator.disclosed_pipelines == ("acme/secret",)
    with pytest.raises(RulesError, match="only the operator may set"):
        laid(text)


def test_a_repository_cannot_drop_the_operators_lists_or_end_a_dry_run():
    below = laid("dry_run: true\noperator: {buildkite_organizations: [acme]}", operator=True)
    rules = laid("dry_run: false\nreplace: [operator.buildkite_organizations]", below)
    assert (rules.dry_run, rules.operator) == (True, below.operator)


def test_the_packaged_rules_laid_over_themselves_change_nothing():
    assert laid(PACKAGED.model_dump_json(), operator=True) == PACKAGED


@pytest.mark.parametrize("content", [b"", b"\n", codecs.BOM_UTF8, b"# later\r\n", b"---\n", b"{}"])
def test_an_empty_file_is_fine(content):
    assert lay_over(PACKAGED, content, "rules.yml", operator=False) == PACKAGED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_editors_save_it_in_many_ways(encoding, newline):
    content = f"labels:{newline}  flaky: état{newline}".encode(encoding)
    assert lay_over(PACKAGED, content, "rules.yml", operator=False).labels.flaky == "état"


def test_anchors_and_merge_keys_work():
    text = """
workflows:
  - {when: {label: a}, then: &urgent {hold: true, passes: 3}}
  - {when: {label: b}, then: {<<: *urgent, passes: 5}}
"""
    assert [(w.then.hold, w.then.passes) for w in laid(text).workflows] == [(True, 3), (True, 5)]
