"""PHP: PHPUnit and Pest."""

from bot.parsing.languages.language import Language, Runner
from bot.parsing.languages.php import phpunit
from bot.parsing.languages.php.traces import PhpTraces
from bot.parsing.syntax.named import NamedSources

LANGUAGE = Language(
    "php",
    (".php",),
    r"\w+Test\.php",
    runners=(
        Runner("phpunit", phpunit.PHPUNIT.format(), phpunit.command),
        Runner("testdox", phpunit.TESTDOX.format()),
        Runner("pest", phpunit.PEST.format(), phpunit.command),
    ),
    traces=(PhpTraces,),
    read_word=phpunit.in_prose,
    junit_name=phpunit.in_junit,
    junit_error=phpunit.junit_error,
    sources=NamedSources(r"\bfunction\s+{}\s*\(", r"\b(?:it|test)", (".php",)),
)
