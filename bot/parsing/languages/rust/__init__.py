"""Rust: `cargo test` and nextest."""

from bot.parsing.languages.language import Language, Runner
from bot.parsing.languages.rust import names
from bot.parsing.languages.rust.cargo import Cargo
from bot.parsing.languages.rust.installs import INSTALLS
from bot.parsing.languages.rust.nextest import Nextest
from bot.parsing.languages.rust.sources import RustSources

LANGUAGE = Language(
    "rust",
    (".rs",),
    r"(?:test_\w+|\w+_tests?)\.rs",
    runners=(
        Runner("nextest", Nextest, names.command, "Add `--status-level pass` to nextest"),
        Runner("cargo", Cargo, names.command, "Run `cargo test` without `-q`"),
    ),
    read_word=names.in_prose,
    read_on=names.read_on,
    junit_name=names.in_junit,
    sources=RustSources(),
    installs=INSTALLS,
)
