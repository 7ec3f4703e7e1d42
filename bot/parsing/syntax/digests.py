"""Source text, reduced to whether it has changed."""

from collections.abc import Iterable
from hashlib import blake2b


def digest(parts: Iterable[str]) -> str:
    """Formatting does not count."""
    text = "\0".join("".join(part.split()).replace("'", '"').replace(",)", ")") for part in parts)
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
