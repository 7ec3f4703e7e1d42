"""Secrets that a fixed form gives away, however short or regular they are."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import re2

Span = tuple[int, int]
# An RE2 pattern that the text must match, and the search that is then worth running.
Finder = tuple[str, Callable[[str], Iterable[Span]]]

_KEY_EDGE = re.compile(r"-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----")
_KEY_BODY = re.compile(r"(?s).{0,200}?[A-Za-z0-9+/]{32}|(?:\s|\\n)++[A-Za-z0-9+/]{12}")
_KEY_LINE = re.compile(r"(?<![\w+/])[A-Za-z0-9+/]{16,}+={0,2}")

# Most tokens are random words and need no entry here. Lengths are lower bounds.
_TOKEN = "|".join(
    (
        r"ghs_\d+_[\w.-]{20,}",
        r"gh[pousr]_[A-Za-z0-9]{20}\w*",
        r"github_pat_\w{20,}",
        r"gl(?:pat|rt|dt|cbt|ptt)-[\w.-]{20,}",
        r"bk[a-z]{1,4}_[A-Za-z0-9]{20}[\w.-]*",
        r"(?:hf|npm|[sr]k_live|[sr]k_test|whsec)_[A-Za-z0-9]{20,}",
        r"dckr_[po]at_[\w-]{20,}",
        r"pypi-Ag[\w-]{30,}",
        r"sk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|[A-Za-z0-9]{20,})",
        r"(?:xox[abeoprs]|xapp)-[\w-]{10,}",
        r"(?:AKIA|ASIA)[A-Z0-9]{16}\b",
        r"AIza[\w-]{35,}",
        r"(?:ya29|hv[sb])\.[\w-]{20,}",
        r"SG\.[\w-]{22}\.[\w-]{43,}",
        r"eyJ[\w-]{8,500}\.[\w-]{8,}(?:\.[\w-]*)?",
        r"[\w~.-]{3}[78]Q~[\w~.-]{31,}",
        r"pat[A-Za-z0-9]{14}\.[0-9a-f]{64}",
        r"[0-9a-f]{32}(?:-us\d\d?|\.[A-Za-z0-9]{16})\b",
        r"(?:sk|pat|token|secret)[_-](?:\w{1,5}-)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    )
)
_TOKENS = re2.compile(rf"(?:^|[^A-Za-z0-9]|\\n|%3[AD]|%20)({_TOKEN})".encode())

# Tools that take a secret after a flag of one letter.
_THEN = r"(?: |[\"'], ?)"
_FLAGS = {
    "login|sshpass|mongo(?:sh|dump)?|twine": f"-p{_THEN}?",
    r"mysql\w{0,5}|mariadb": "-p",
    "redis-cli": f"-a{_THEN}",
    "sqlcmd|bcp": f"-P{_THEN}",
    "nuget": f"-k{_THEN}",
    "codecov(?:cli)?": f"-t{_THEN}",
}
_ARGUMENT = r"[\"']?([^\s\"'`$,*-][^\s\"'`]{3,}+)"

# A hint, and a pattern whose group is the secret.
_PLACES = (
    (r"://\S*@", r"://[^\s/:@]{0,200}+:(?![$<{]|\*+@)([^\s/`]{1,2000})(?=@)"),
    (r"://\S*@", r"://([\w-]{20,200}+)(?::[\w-]{0,20}+)?@"),
    (r"@tcp\(", r"\w:([^\s:`]{4,200})@tcp\("),  # Go's MySQL driver
    (r"jdbc:oracle", r"jdbc:oracle:\w{1,9}:\w{1,99}/([^\s@`]{1,200})@"),
    (r"(?i)identified ", r"(?i)\bidentified (?:with \w{1,40} )?by '([^'\n`]{1,200})'"),
    (r"hooks", r"(?:hooks\.slack\.com/\w{1,20}|discord(?:app)?\.com/api/webhooks)/([\w/-]++)"),
    (
        r"(?i)[?&;](?:sig|jwt|key|x-amz-|x-goog-|signature|credential)",
        r"(?i)[?&;](?:sig|jwt|key|(?:x-amz-|x-goog-)?(?:signature|credential))=([^\s&\"'<>`]{8,}+)",
    ),
    (r"(?i)bearer ", r"(?i)\bbearer (?=[a-z_-]{0,40}+(?:\d|\.\w))([\w.~+/=-]{16,}+)"),
    (r"(?i)cookie", r"(?i)\bcookie[\"']?[:,] ?b?[\"']?([\w.-]{1,100}+=[^\n\"'`]++)"),
    (
        r"""[\s"']--?u""",
        r"[\s\"'](?:-u|--user)(?:[ =]|[\"'], ?)[\"']?[A-Za-z][\w.@-]{0,100}+:([^\s\"'`]{6,}+)",
    ),
    *(
        (rf"(?:{tool}).*{flag}", rf"\b(?:{tool})\b[^\n]{{0,200}}?[ \"']{flag}{_ARGUMENT}")
        for tool, flag in _FLAGS.items()
    ),
    (r"sonar\.login=", rf"sonar\.login={_ARGUMENT}"),
    (r"vault login ", r"vault login (?=[\w.-]{0,40}\d)([\w][\w.~+!#$%*^-]{7,}+)(?!=)"),
    (r"-SecureString ", rf"ConvertTo-SecureString (?:-String )?(?=[\"']){_ARGUMENT}"),
)


def _private_keys(text: str) -> Iterator[Span]:
    """An excerpt may have only one of a key's two edges."""
    start, body, position = None, 0, 0
    for edge in _KEY_EDGE.finditer(text):
        if edge[1] == "BEGIN":
            start, body = (edge.start(), edge.end()) if start is None else (start, body)
            continue
        if start is None:
            yield from (line.span() for line in _KEY_LINE.finditer(text, position, edge.start()))
        else:
            yield start, edge.end()
        start, position = None, edge.end()
    if start is not None and _KEY_BODY.match(text, body):  # and no error that quotes the edge
        yield start, len(text)


def _tokens(text: str) -> Iterator[Span]:
    # One byte for each character, so that the positions hold for the text.
    return (token.span(1) for token in _TOKENS.finditer(text.encode("ascii", "replace")))


def _place(hint: str, pattern: str) -> Finder:
    """The pattern is compiled when its hint first matches, which for most is never."""
    compiled = cache(lambda: re.compile(pattern))
    return hint, lambda text: (found.span(1) for found in compiled().finditer(text))


FINDERS: tuple[Finder, ...] = (
    ("PRIVATE KEY", _private_keys),
    (_TOKEN, _tokens),
    *(_place(*each) for each in _PLACES),
)
