"""The JVM's tests in a repository."""

import re
from collections.abc import Iterator

from bot.model import TestId
from bot.parsing.syntax.braces import BraceSources, Outline
from bot.parsing.syntax.sources import quote
from bot.parsing.syntax.tree import Statement, without_comments

SUFFIXES = (".java", ".kt", ".scala", ".groovy")

_SELECTS = re.compile(r"(?i)test|include|exclude")
_RETRY_MARK = re.compile(r"@\w*Retry\w*|retryAnalyzer")
# JUnit has no retries of its own, so people wrap the test in a rule or an extension.
_RETRY_RULE = re.compile(
    r"(?is)@(?:(?:Class)?Rule|RegisterExtension|ExtendWith)\b.*(?:retry|rerun|flak)"
)
_SUREFIRE = re.compile(
    r"<artifactId>maven-(?:surefire|failsafe)-plugin<.*?</plugin>|<(?:\w*[sS]kip\w*|maven\.test\.\w+"
    r"|surefire\.\w+|groups|excludedGroups|test)>[^<]*|<modules>.*?</modules>|<activation>.*?</activation>",
    re.DOTALL,
)
_GRADLE_NOISE = re.compile(
    r"^\s*(?:\w*(?:mplementation|untimeOnly|ompileOnly)|api|classpath|version|events)\b.*",
    re.MULTILINE,
)


class JvmSources(BraceSources):
    configuration = (
        r"pom\.xml|(?:build|settings)\.gradle(?:\.kts)?|gradle\.properties|build\.(?:xml|sbt)"
    )
    test = r"@(?:[\w.]+\.)?\w*Test\b"
    group = r"\b(?:class|object)\s"
    skip = r"@(?:[\w.]+\.)?(?:Disabled|Enabled|Ignore)|\bassum\w+\(|SkipException|enabled\s*="
    inversion = r"\bexpected(?:Exceptions)?\s*=|@ExpectedToFail|@PendingFeature"
    multiplies = (
        r"@(?:\w+Test|Test\w*(?:Factory|Template)|Nested|RunWith)\b|dataProvider|\bextends\b"
    )
    listed_elsewhere = r"(?:Method|Enum|Field|File|Arguments)Source|dataProvider"

    def named(self, name: str) -> str:
        return rf"\b(?:void|fun|def)\s+[`\"']?{quote(name.removesuffix('()'))}[`\"']?\s*\("

    def plain_head(self, head: str) -> str:
        return super().plain_head(_RETRY_MARK.sub("", head))

    def retries_of(self, source: str, outline: Outline | None) -> int:
        if outline is None:
            return int(bool(_RETRY_MARK.search(source)))
        marked = any(_RETRY_MARK.search(each.head) for each in (*outline.own, *outline.around))
        return marked + sum(map(_is_retry_rule, outline.near))

    def endings(self, scope: list[str]) -> Iterator[str]:
        return ("/".join(scope) + suffix for suffix in SUFFIXES)

    def guesses(self, test: TestId, endings: list[str]) -> list[str] | None:
        folders = {".java": "java", ".kt": "kotlin"}
        paths = [f"src/test/{folders[x]}/{e}" for e in endings for x in folders if e.endswith(x)]
        return None if test.file else paths

    def selecting_code(self, name: str, text: str) -> list[str] | None:
        if name == "pom.xml":
            plugins = "".join(_SUREFIRE.findall(text))
            return [re.sub(r"<(?:version|rerun\w+)>[^<]*<[^>]*>", "", plugins)]
        if name in ("build.xml", "build.sbt"):
            return [line for line in text.splitlines() if _SELECTS.search(line)]
        return [_GRADLE_NOISE.sub("", without_comments(text)[0])] if ".gradle" in name else None


def _is_retry_rule(statement: Statement) -> bool:
    if _RETRY_RULE.search(statement.code):
        return True
    calls = sum(".evaluate()" in each.code for each in statement.children)
    return calls > 1 or bool(
        calls and statement.parent and re.match(r"(?:for|while)\b", statement.parent.code)
    )
