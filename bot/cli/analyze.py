"""`ci-sheriff analyze`: read reports offline, and show how they match."""

import gc
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from hashlib import file_digest
from pathlib import Path

import click

from bot.cli import BadInput
from bot.cli.analysis import Analysis, as_json, as_text, printable
from bot.errors import InputError
from bot.history.model.fingerprint import fingerprint
from bot.history.model.sameness import match_all
from bot.model import Project, Report
from bot.parsing.files import check_baseline, parse_file
from bot.rules import default_rules, load_rules


@click.command()
@click.option("--json", "want_json", is_flag=True, help="Print JSON.")
@click.option(
    "--rules",
    "rules_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Rules to lay over the defaults.",
)
@click.option(
    "--baseline",
    metavar="GREEN.log",
    help="A log of the same job that passed. Lines that it lacks are the best clue.",
)
@click.argument("sources", metavar="FILE...", nargs=-1, required=True)
def analyze(
    want_json: bool, rules_file: Path | None, baseline: str | None, sources: tuple[str, ...]
) -> None:
    """Find the failing tests, root causes and duplicates in files.

    Each FILE is an issue's text, a CI log or JUnit XML; - is standard input. A first line that
    starts with "# " or "[" is the issue's title. Nothing is sent anywhere.
    """
    gc.freeze()  # what the imports made stays to the end, and each full collection would walk it
    gc.set_threshold(50_000)  # a log's results stay too, and reading makes few cycles
    if sources.count("-") > 1:
        raise BadInput("standard input (-) can be read only once")
    if baseline == "-":
        raise BadInput("the baseline must be a file, as it is read once for each log")
    try:
        if baseline is not None:
            check_baseline(baseline)
        rules = load_rules(rules_file) if rules_file else default_rules()
        project = Project(packages=frozenset(rules.packages))
        reports = [parse_file(source, rules, project, baseline) for source in sources]
        reports = _with_digests(sources, reports)
    except (InputError, OSError) as error:
        raise BadInput(printable(str(error))) from None
    matches = match_all([fingerprint(report) for report in reports])
    analysis = Analysis(
        reports=tuple(zip(sources, reports, strict=True)),
        matches=tuple((sources[a], sources[b], match) for a, b, match in matches),
    )
    click.echo(json.dumps(as_json(analysis), indent=2) if want_json else as_text(analysis))


def _with_digests(sources: Sequence[str], reports: Sequence[Report]) -> list[Report]:
    """A log is streamed and has no digest, so it gets one if another file may be its copy."""
    sizes = {
        source: Path(source).stat().st_size
        for source, report in zip(sources, reports, strict=True)
        if (report.tests or report.causes) and not report.text_digest
        if source != "-" and Path(source).is_file()
    }
    counts, digests = Counter(sizes[each] for each in sources if each in sizes), {}
    for source in (source for source, size in sizes.items() if counts[size] > 1):
        with Path(source).open("rb") as file:
            digests[source] = file_digest(file, "sha256").hexdigest()[:16]
    return [
        replace(report, text_digest=digests.get(source, report.text_digest))
        for source, report in zip(sources, reports, strict=True)
    ]
