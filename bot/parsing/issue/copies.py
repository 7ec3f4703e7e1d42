"""A digest of an issue's text, by which its copies are known whatever was found in it."""

import re
from hashlib import blake2b
from unicodedata import normalize

# Fewer words than this, such as "CI is red", are the title of many unrelated reports.
_TITLE_WORDS = 4

_LOST_IN_COPYING = str.maketrans("", "", "'\"`\u2018\u2019“”)]}")
_WORD = re.compile(r"\w+")
_TITLE_PREFIX = re.compile(r"(?:\[[^\]]{0,60}\]:? *)*(?:[\w -]{1,30}:$)?")
# What a form or template supplies: headings, boxes, labels, tags, and its prompts.
_TEMPLATE = re.compile(
    r"""
      \#{1,6}\ .* | \*\*[^*]+\*\*:? | [-*+]\ \[[\ x]\].* | .{1,80}: | (?:```|~~~)\w*
    | (?:<summary>.*</summary>|</?\w+>)+ | <[^<>]*> | \[[^\[\]]*\]
    | [\W\d_]*(?:[\w\ ()/]{1,40}:[*\ ]*)?
      (?: no\ response | n/?a | none | tbd | todo | x | see\ error |
        | (?:see|as(?:\ in|\ per)?)\ (?:the\ )?(?:title|above|subject)(?:\ says)?
        | (?:the\ )?title\ says\ it\ all | (?:cc:?\ )?@[\w/-]++(?:[,\ ]++@[\w/-]++)*+
        | (?: \[?e\.g\. | thank(?:s|\ you)\ for | a\ clear\ and | add\ any | if\ applicable
            | go\ to\ ' | click\ on\ ' | scroll\ down | your\ output
            | (?:please\ )?(?:describe|paste|provide|insert|enter|explain|replace\ this)\b ).*
      )[\W_]*
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MAX_PROMPT = 300


def text_digest(title: str, body: str, *, has_findings: bool) -> str:
    """Empty for an empty or untouched template, which is no report."""
    lines = [line.strip() for line in body.splitlines()]
    own_title = len(_WORD.findall(_TITLE_PREFIX.sub("", title, count=1)))
    written = any(len(line) > _MAX_PROMPT or not _TEMPLATE.fullmatch(line) for line in lines)
    if not (written or own_title >= (1 if has_findings else _TITLE_WORDS)):
        return ""
    kept = (line.translate(_LOST_IN_COPYING).rstrip(".…> ") for line in (title, *lines))
    text = normalize("NFC", " ".join(" ".join(kept).split()))
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
