"""Which issues a pull request says it fixes, in the words that make GitHub close them."""

import re

from bot.model import Repository

MAX_CLAIMS = 20

_KEYWORD = r"(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s{1,20}"
# Comments and code, as around a template's "Fixes #123".
_UNLINKED = re.compile(r"<!--(?:(?!<!--).)*?-->|```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)


def may_claim(text: str) -> bool:
    """Cheap enough for a webhook."""
    return bool(re.search(rf"{_KEYWORD}\S{{0,300}}\d", text))


def claimed_issues(text: str, repository: Repository) -> list[int]:
    name, url = re.escape(repository.full_name), re.escape(repository.html_url)
    issue = rf"(?:(?:{name})?#|GH-|{url}/issues/)([0-9]{{1,9}})\b"
    found = re.findall(_KEYWORD + issue, _UNLINKED.sub("\0", text))
    return list(dict.fromkeys(map(int, found)))[:MAX_CLAIMS]
