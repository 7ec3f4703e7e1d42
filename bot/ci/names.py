"""Taking a shard's number out of a job's name."""

import re

SHARD_WORDS = r"shards?|splits?|chunk|partition|slice"

_GAP = "\0"
_LEAD = re.compile(
    rf"(?:(?<![a-z])(?:{SHARD_WORDS}|part|group|batch)[ _:=#-]{{0,2}}|#)?{_GAP}", re.IGNORECASE
)
_ALONE = re.compile(rf"[(\[]\s?{_GAP}\s?[)\]]")
_FIRST = re.compile(rf"(^|[(\[])\s?{_GAP}[ ,:|/_-]*")
_LATER = re.compile(rf"[ ,:|/_-]{{0,3}}{_GAP}")


def without_span(name: str, start: int, end: int) -> str:
    """The name without that part, and without the word and punctuation that went with it."""
    text = _LEAD.sub(_GAP, name[:start] + _GAP + name[end:])
    text = _LATER.sub("", _FIRST.sub(r"\1", _ALONE.sub("", text)))
    return " ".join(text.split()) or "shard"
