"""Tests whose names have no shape of their own: a phrase, or any identifier.

Only their place or the words around them give them away. Taken for nothing, they would leave the
issue waiting for the whole job, which turns green when the test is skipped.
"""

import re
from collections.abc import Iterable, Iterator

from bot.model import TestId
from bot.parsing.issue.document import BodyLine
from bot.parsing.issue.form import Field
from bot.parsing.issue.test_commands import is_command
from bot.parsing.issue.test_names import find_tests
from bot.parsing.issue.wording import Claim, claim_of
from bot.parsing.languages import make_test, shapes
from bot.parsing.languages.go import ginkgo

_MAX_TITLE = 400
_SUITES = re.compile(r" [›>] ")
_IDENTIFIER = re.compile(r"(?!\w*_(?:tests?|spec)$)(?:\w+[a-z\d]_\w+|[a-z]+[A-Z][a-z]\w+)")
# Ginkgo's labels in brackets, and the word that most titles start with.
_SURELY_A_TITLE = re.compile(r"\[[\w:. -]+\] \w.* [a-z]+ |(?<!\bit )(?<!\bwe )\b[Ss]hould \w+ ")
# People also answer with a sentence about the failure, a command or a job's name.
_NO_TITLE = re.compile(
    r"(?i)^(?:all|see|the|many|most|multiple|several|various|some|not?|none|any|every\w*|i|we|it)\b"
    r"|\b(?:tests?|jobs?|logs?|builds?|suites?|ci|main|below|above|fail(?:ing|ures?)|flak\w*|broken)\b"
    r"|\b(?:was|were|did|got|died|times out|(?<!the )\w+ed (?:the|an?|our|out|after))\b"
    r"|\bfail(?:s|ed)(?: on| in| with|$)|[:=|`]|\.$|^\W"
)
_PATH = re.compile(r"(?:[\w.-]+/)+[\w.-]+\.(?!sh$|ya?ml$|txt$|log$)[a-z]{1,5}")
_NAME = r"(?:[`\"“'](?P<quoted>[^`\"”]{3,300}?)[`\"”'](?!\w)|(?P<bare>\w{3,200}+)(?![./:-]\w))"
_FLAKY = r"(?i:flak(?:e?y|e|ing)|unstable|intermittent|failing)"
_NO_NOUN = r"(?<![a-z](?= (?!fail|flak)\w{5}))"  # as in "flaky page_cache eviction tests"
_CALLED_A_TEST = (
    re.compile(rf"\b(?:[Tt]est(?: case|s(?=:))?|{_FLAKY}(?! [Tt]est))[:\]]? +{_NAME}{_NO_NOUN}"),
    re.compile(
        rf"(?<![\w./:@-]){_NAME} (?:test\b|is {_FLAKY}|flakes|flake?y$|(?:sometimes|randomly) fails"
        r"|fails (?:intermittently|randomly|sporadically|occasionally|sometimes|at random))"
    ),
    re.compile(r"thread '(?P<thread>\w+)' panicked at .{0,300}\btests/"),  # Rust's name for a test
    re.compile(r"\b[Tt]est(?: case)?:? `(?P<word>[\w-]{3,200})`(?:$| (?:is|fails|flakes)\b)"),
)
# A title that is a test's sentence, between words that say that it fails.
_SENTENCE = re.compile(
    r"(?P<before>(?i:[\w\[ -]{0,30}(?:flak|fail|unstable)[\w -]{0,20}[:\]] *)*+)(?P<name>[^`\"]+?)"
    rf"(?P<after> (?:test )?(?:is |keeps )?(?:{_FLAKY}|flakes|fails|failed))?"
)
_IS_SPEC = re.compile(r" [›>] |\[It\] |\b[Ss]hould ")
_ANNOUNCES = re.compile(r"(?i)^(?!.*\b(?:on|in|for|since|without|with(?! the))\b).*\btests?\b")
_WISH = re.compile(r"(?i)\b(?:tests?|ci|we|it|this|they) should")
_SUBJECT = re.compile(r"`(?P<quoted>[^`]{3,300})` (?:still |now )?(?:fails|keeps failing)\b")


def answered_title(answer: str, least_words: int = 3) -> TestId | None:
    """The test that a line of the answer to "which test?" is, if it names none by shape."""
    text = re.sub(r'^"([^"]*)"$', r"\1", answer.strip("-*` ")).removesuffix("()")
    is_spec, text = "[It] " in text, ginkgo.AROUND_A_NAME.sub("", text)
    if len(text) > _MAX_TITLE or is_command(text) or "://" in text:
        return None
    if any(not mention.doubtful or " " not in text for mention in find_tests(text)):
        return None
    if _PATH.fullmatch(text):  # in a language that the bot does not know
        return make_test(None, text)
    if _IDENTIFIER.fullmatch(text) and not shapes.NOT_TESTS.fullmatch(text):
        return make_test(None, None, None, text)
    *suites, name = _SUITES.split(text)
    words = text.split()
    is_plain = len(words) >= least_words and " ".join(words[-2:]).islower()
    if (
        is_spec
        or (suites and " " in name)
        or _SURELY_A_TITLE.search(text)
        or (is_plain and not _NO_TITLE.search(text))
    ):
        return make_test("js", None, " › ".join(suites) or None, name)
    return None


def called_tests(text: str, *, any_subject: bool) -> Iterator[TestId]:
    """As in "the test `saves the draft` fails". With `any_subject`, whatever is said to fail."""
    for pattern in (*_CALLED_A_TEST, *[_SUBJECT] * any_subject):
        for found in pattern.finditer(text):
            test = answered_title(found[found.lastindex or 0], 1 + (found.lastgroup != "word"))
            if test and test.name and claim_of(text.replace(test.id, "")) is Claim.FAILS:
                yield test


def listed_tests(prose: Iterable[BodyLine]) -> Iterator[TestId]:
    """The bare names below words such as "these tests fail", but not "the tests fail on"."""
    is_announced = False
    for line in prose:
        items = re.split(r",? and |, ", line.text)
        tests = [test for x in items if " " not in x and (test := answered_title(x))]
        if len(tests) < len(items):
            is_announced = bool(_ANNOUNCES.search(line.text)) and claim_of(line.text) is Claim.FAILS
        elif is_announced or line.field is Field.TESTS:
            yield from tests


def sentence_in(title: str, lines: Iterable[BodyLine]) -> TestId | None:
    """As in "Flaky test: Cart should keep its items", but not "Flaky tests should be retried"."""
    # The body shows where the name ends and the reporter's words begin.
    texts = (re.split(r"\t|: \d", x.text)[0] for x in lines if _IS_SPEC.search(x.text))
    for test in filter(None, map(answered_title, texts)):
        if test.name and test.name.count(" ") > 1 and test.name in title:
            return test
    found, labelled = _SENTENCE.fullmatch(title), ginkgo.LABEL.search(title)
    if not found or not (found["before"] or found["after"] or labelled) or _WISH.search(title):
        return None
    is_path = _PATH.fullmatch(name := found["name"]) and "test" in title.lower()
    return answered_title(name) if labelled or is_path or "should " in name else None
