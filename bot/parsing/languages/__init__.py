"""A folder for each language, with all that is known about it."""

from bot.model import TestId
from bot.parsing.languages import (
    bazel,
    dart,
    dotnet,
    elixir,
    go,
    js,
    jvm,
    native,
    php,
    python,
    ruby,
    rust,
    swift,
    tap,
)
from bot.parsing.languages.language import Language, Runner

# Where two would read one name, the first does.
LANGUAGES = (
    python.LANGUAGE,
    rust.LANGUAGE,
    native.LANGUAGE,
    js.LANGUAGE,
    go.LANGUAGE,
    ruby.LANGUAGE,
    dotnet.LANGUAGE,
    php.LANGUAGE,
    jvm.LANGUAGE,
    elixir.LANGUAGE,
    dart.LANGUAGE,
    swift.LANGUAGE,
    bazel.LANGUAGE,
    tap.LANGUAGE,
)
RUNNERS: dict[str | None, Runner] = {
    runner.name: runner for language in LANGUAGES for runner in language.runners
}
_BY_RUNNER: dict[str | None, Language] = {
    name: language
    for language in LANGUAGES
    for name in (language.name, *(runner.name for runner in language.runners))
}
_UNKNOWN = Language("", (), "")


def language_of(path: str | None = None, runner: str | None = None) -> Language:
    by_suffix = (each for each in LANGUAGES if path and path.endswith(each.suffixes))
    return next(by_suffix, None) or _BY_RUNNER.get(runner, _UNKNOWN)


def make_test(
    runner: str | None,
    file: str | None,
    scope: str | None = None,
    name: str | None = None,
    case: str | None = None,
) -> TestId:
    """Build a test whose `id` is spelled as its runner would."""
    own = RUNNERS[runner].spell if runner in RUNNERS else None
    spell = own or language_of(runner=runner).spell
    return TestId(spell(file, scope, name, case), file, name, scope, case, runner)
