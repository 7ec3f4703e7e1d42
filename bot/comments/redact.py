"""Hides credentials in text that the bot repeats.

Every pattern starts at a word's edge or a literal and never gives back what it took, so the time
is linear in the text.
"""

import re

REDACTED = "[redacted]"

_PRIVATE_KEY = re.compile(
    # A key cut off by the end of an excerpt has no END line.
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:.*?-----END [A-Z0-9 ]{0,40}-----|.*)",
    re.DOTALL,
)
_KEY_TAIL = re.compile(r"-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----")
_KEY_LINE = re.compile(r"(?<![\w+/])[A-Za-z0-9+/]{16,}+={0,2}")

# Tokens that their issuers made recognisable. Lengths are lower bounds: issuers lengthen them.
_TOKEN = re.compile(
    r"""(?:(?<![A-Za-z0-9])|(?<=\\n)|(?<=%3[AD])|(?<=%20))(?:
        ghs_\d++_[\w.-]{20,}+
      | gh[pousr]_[A-Za-z0-9]{20}\w*+
      | github_pat_\w{20,}+
      | gl(?:pat|rt|dt|cbt|ptt)-[\w.-]{20,}+
      | bk[a-z]{1,4}_[A-Za-z0-9]{20}[\w.-]*+
      | (?:hf|npm|[sr]k_live|[sr]k_test|whsec)_[A-Za-z0-9]{20,}+
      | dckr_pat_[\w-]{20,}+
      | pypi-Ag[\w-]{30,}+
      | sk-(?:(?:ant|proj|svcacct|admin)-[\w-]{20,}+|[A-Za-z0-9]{20,}+)
      | (?:xox[abeoprs]|xapp)-[\w-]{10,}+
      | (?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9])
      | AIza[\w-]{35}
      | ya29\.[\w-]{20,}+
      | hv[sb]\.[\w-]{20,}+
      | SG\.[\w-]{22}\.[\w-]{43}
      | eyJ[\w-]{8,500}+\.[\w-]{8,}+(?:\.[\w-]*+)?
    )""",
    re.VERBOSE | re.ASCII,
)

# In these, the first group stays and the rest of the match goes.
_AFTER_A_LEAD = (
    re.compile(r"(://[^\s/:@]{0,200}+:)[^\s/]{1,2000}(?=@)"),
    re.compile(r"(://)[\w-]{20,200}+(?=@)"),
    re.compile(r"(hooks\.slack\.com/\w{1,20}/|discord(?:app)?\.com/api/webhooks/)[\w/-]++"),
    re.compile(
        r"(?i)([?&](?:sig|jwt|key|(?:x-amz-|x-goog-)?(?:signature|credential))=)[^\s&\"'<>]{8,}+"
    ),
    re.compile(
        r"(?i)(authorization[\"']?[ ]?[:=][ ]?b?[\"']?"
        r"(?:(?:bearer|basic|token|negotiate)[ ]++|(?=[\w.+/=-]{16})))[\w.~+/=-]{6,}+"
    ),
    re.compile(r"(?i)(\bbearer )(?=[a-z_-]{0,40}+[\d.])[\w.~+/=-]{16,}+"),
    re.compile(r"(?i)(\bcookie[\"']?: ?[\"']?)[\w.-]{1,100}+=[^\n\"']++"),
    re.compile(r"(\s(?:-u|--user)[ =][\"']?[A-Za-z][\w.@-]{0,100}+:)[^\s\"']{6,}+"),
    re.compile(r"(\b(?:login [^\n]{0,200}? |sshpass )-p[ ]?[\"']?)[^\s\"']++"),
    re.compile(
        r"(?i)((?<!\S)--(?:[a-z]{1,20}-){0,3}(?:password|token|secret|api-key)[ ][\"']?)"
        r"(?=\S{0,40}\d)[^\s\"'$-][^\s\"']{5,}+"
    ),
)

_SECRET_NAME = (
    r"password|passwd|passphrase|[_-]pass|[_-]pwd|[_-]pat|secret|token|credentials?|_auth"
    r"|(?:api|access|secret|private|signing|encryption|account|license|master|deploy)[_-]?key"
    r"(?:_base)?"
)
_ASSIGNMENT = re.compile(
    rf"""(?P<name>{_SECRET_NAME})(?P<sign>\\?["']?\]?[ ]{{0,8}}(?:=>|=(?!=)|:(?!:))[ ]{{0,8}})
        (?:(?P<quote>b?\\?["'])(?P<quoted>[^"'\n]++)|(?P<bare>[^\s"'&,;)\]}}]++))""",
    re.VERBOSE | re.IGNORECASE,
)
# Masked already, a variable, or a word that says that there is none.
_PLACEHOLDER = re.compile(
    r"(?i)\*+|\[redacted\]?|\$[{(A-Z_].*|<.*|\{.*|none|null|nil|true|false|undefined|str|string"
)
_CODE = re.compile(r"[A-Za-z_][\w.]*+[(\[].*|[A-Za-z_]++(?:\.[A-Za-z_]++)++")


def redact(text: str) -> str:
    """Replace tokens, keys and passwords, and keep the words that say what stood there."""
    text = _PRIVATE_KEY.sub(REDACTED, text)
    if tail := _KEY_TAIL.search(text):
        text = _KEY_LINE.sub(REDACTED, text[: tail.start()]) + text[tail.start() :]
    text = _TOKEN.sub(REDACTED, text)
    for pattern in _AFTER_A_LEAD:
        text = pattern.sub(rf"\1{REDACTED}", text)
    return _ASSIGNMENT.sub(_redact_assignment, text)


def _redact_assignment(match: re.Match[str]) -> str:
    if not _holds_secret(match):
        return match[0]
    return f"{match['name']}{match['sign']}{match['quote'] or ''}{REDACTED}"


def _holds_secret(match: re.Match[str]) -> bool:
    """Tell `HF_TOKEN=abc` from `eos_token=2`, `token = next(it)` and `Unexpected token: }`."""
    name, value = match["name"], match["quoted"] or match["bare"]
    if _PLACEHOLDER.fullmatch(value) or (match["bare"] and _CODE.fullmatch(value)):
        return False
    if name.isupper():  # an environment variable
        return len(value) >= 4
    assigned = bool(match["quoted"]) or match["sign"] == "="
    wordlike = re.fullmatch(r"[A-Za-z_.:-]+", value) is not None
    if name.lower() in ("token", "_pass", "-pass", "_pat", "-pat"):  # common in other senses
        return len(value) >= 12 and " " not in value and not wordlike
    if value.lower().endswith(name.lower().lstrip("_-")) and not match["quoted"]:
        return False  # password=password, in a line of source
    return len(value) >= 4 and (assigned or not wordlike or len(value) >= 20)
