"""Elixir: ExUnit."""

from bot.parsing.languages.elixir import exunit
from bot.parsing.languages.elixir.traces import STYLE, ElixirTraces
from bot.parsing.languages.language import Language, Runner
from bot.parsing.syntax.named import NamedSources

LANGUAGE = Language(
    "elixir",
    (".ex", ".exs"),
    r"[\w.]+_test\.exs",
    runners=(
        Runner("exunit", exunit.EXUNIT.format(), exunit.command, "Add `--trace` to `mix test`"),
    ),
    traces=(ElixirTraces,),
    junit_name=exunit.in_junit,
    junit_error=lambda lines, test: STYLE.read(lines) if test.runner == "exunit" else None,
    sources=NamedSources(title=r"\b(?:test|property|feature)"),
)
