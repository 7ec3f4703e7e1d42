"""JavaScript and TypeScript: Jest, Vitest, Mocha, Playwright, Jasmine and Node's runner."""

from bot.parsing.languages.js import jasmine, junit, names
from bot.parsing.languages.js.installs import INSTALLS
from bot.parsing.languages.js.jest import Jest
from bot.parsing.languages.js.mocha import Mocha
from bot.parsing.languages.js.node import NodeTest
from bot.parsing.languages.js.playwright import Playwright
from bot.parsing.languages.js.sources import SUFFIXES, ScriptSources
from bot.parsing.languages.js.stacks import SEPARATOR, NodeErrors
from bot.parsing.languages.js.vitest import Vitest
from bot.parsing.languages.language import Language, Runner, spelled

LANGUAGE = Language(
    "js",
    SUFFIXES,
    r"(?:[\w*.@-]+[.-](?:test|spec|cy|e2e)|test-[\w*.-]+)\.[cm]?[jt]sx?",
    runners=(
        Runner("jest", Jest, names.npx("jest", by_name="-t"), "Add `--verbose` to Jest"),
        Runner(
            "vitest",
            Vitest,
            names.npx("vitest", "run", by_name="-t"),
            "Add `--reporter verbose` to Vitest",
        ),
        # Before Mocha, which would take its numbered failures.
        Runner("jasmine", jasmine.JASMINE.format(), jasmine.command),
        Runner("karma", jasmine.KARMA.format()),
        Runner("mocha", Mocha, names.npx("mocha", by_name="-g"), "Add `--reporter spec` to Mocha"),
        Runner(
            "playwright",
            Playwright,
            names.npx("playwright", "test", by_name="-g"),
            "Add `--reporter list` to Playwright",
        ),
        Runner("node", NodeTest, names.node),
    ),
    traces=(NodeErrors,),
    spell=spelled(SEPARATOR, with_file=True, case=""),
    read_word=names.in_prose,
    read_on=names.read_on,
    junit_name=junit.name_of,
    junit_error=junit.error_of,
    sources=ScriptSources(),
    installs=INSTALLS,
)
