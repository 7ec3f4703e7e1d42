"""`ci-sheriff suspects`: rank a local clone's commits against a report."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bot.cli import BadInput
from bot.cli.analysis import printable
from bot.errors import InputError
from bot.features.suspects.blame import Blame, Confidence, Suspect
from bot.features.suspects.changes import Change, change_of
from bot.features.suspects.clues import shows_failure
from bot.features.suspects.decide import hinted_paths, is_infrastructure
from bot.features.suspects.paths import MAX_SOURCE, files_to_read
from bot.features.suspects.ranking import rank
from bot.git import Clone
from bot.model import Commit, Project, Report
from bot.parsing.files import parse_file
from bot.rules import Rules, default_rules, load_rules

MAX_COMMITS = 2000  # all their patches are held in memory
SHOWN = 5  # in a terminal; the JSON has every candidate


@click.command()
@click.option("--json", "want_json", is_flag=True, help="Print every candidate, as JSON.")
@click.option(
    "--repo",
    type=click.Path(path_type=Path),
    default=".",
    metavar="DIR",
    help="A clone, bare or not. Default: the current folder.",
)
@click.option(
    "--range",
    "span",
    required=True,
    metavar="GOOD..BAD",
    help="The last commit that passed, and the first that failed.",
)
@click.option(
    "--rules",
    "rules_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Rules to lay over the defaults.",
)
@click.argument("source", metavar="FILE")
def suspects(want_json: bool, repo: Path, span: str, rules_file: Path | None, source: str) -> None:
    """Rank the changes that may have caused a failure.

    FILE is an issue's text, a CI log or JUnit XML; - is standard input. Nothing is fetched or sent.
    """
    try:
        rules = load_rules(rules_file) if rules_file else default_rules()
        clone = Clone(repo)
        commits = commits_in(clone, span)
        report = parse_file(source, rules, Project(packages=frozenset(rules.packages)))
        ranked = _rank(clone, commits, report, rules)
    except InputError as error:
        raise BadInput(printable(str(error))) from None
    if want_json:
        click.echo(json.dumps({"suspects": list(map(_as_json, ranked))}, indent=2))
    else:
        click.echo("\n".join(_lines(ranked, report)))


def commits_in(clone: Clone, span: str) -> list[Commit]:
    first, dots, last = span.partition("..")
    if not (first and dots) or last.startswith("."):
        raise InputError(f"--range must look like GOOD..BAD, not {span!r}")
    good, bad = clone.resolve(first), clone.resolve(last or "HEAD")
    if good == bad:
        raise InputError(f"{span} holds no commit: both ends are {good[:7]}")
    if not clone.is_ancestor(good, bad):
        hint = "; swap them" if clone.is_ancestor(bad, good) else ""
        raise InputError(f"{first} is not an ancestor of {last or 'HEAD'}{hint}")
    commits = clone.first_parents(good, bad)
    if len(commits) > MAX_COMMITS:
        raise InputError(f"{span} holds {len(commits)} commits; at most {MAX_COMMITS} are ranked")
    return commits


def read_window(
    clone: Clone, commits: Sequence[Commit], report: Report
) -> tuple[list[Change], dict[str, str]]:
    """The changes, and the failing tests' files as they are after the last."""
    bad = commits[-1].sha
    texts = {path: clone.file(bad, path) for path in files_to_read(report, clone.paths(bad))}
    sources = {path: text[:MAX_SOURCE] for path, text in texts.items() if text is not None}
    return [change_of(commit, clone.changes(commit)) for commit in commits], sources


def _rank(clone: Clone, commits: Sequence[Commit], report: Report, rules: Rules) -> list[Suspect]:
    if not (report.tests or report.jobs or report.causes or report.title or report.description):
        raise InputError("the report shows no failing test, job or error to rank changes against")
    hints = hinted_paths(rules.suspects.path_hints, report.jobs)
    ranked = rank(report, *read_window(clone, commits, report), hints)
    if is_infrastructure(report):
        return [replace(each, confidence=Confidence.WEAK) for each in ranked]
    return list(ranked)


def _as_json(suspect: Suspect) -> dict[str, Any]:
    return {
        "sha": suspect.sha,
        "pull": suspect.pull,
        "title": suspect.title,
        "confidence": suspect.confidence.value,
        "reasons": [reason.render() for reason in suspect.reasons],
    }


def _lines(ranked: Sequence[Suspect], report: Report) -> Iterator[str]:
    if is_infrastructure(report):
        yield "This looks like an infrastructure failure, not a change in the code.\n"
    elif not shows_failure(report):
        yield "The report shows no error and no failing test, so no change is named.\n"
    elif not Blame(suspects=tuple(ranked)).named:
        yield "The evidence is too weak to single out a change.\n"
    for place, each in enumerate(ranked[:SHOWN], 1):
        title = each.title.removesuffix(f" (#{each.pull})")
        name = f"{each.sha[:7]} #{each.pull}" if each.pull else each.sha[:7]
        level = click.style(f"{each.confidence:8}", bold=each.confidence is not Confidence.WEAK)
        yield f"{place}. {level} {name} {_one_line(title)}"
        yield from (f"     {_one_line(reason.render())}" for reason in each.reasons)
    if len(ranked) > SHOWN:
        yield f"and {len(ranked) - SHOWN} more; --json lists them all"


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")
