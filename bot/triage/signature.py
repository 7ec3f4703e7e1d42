"""A short, versioned name for one failure: its type, masked message and crash site."""

from hashlib import blake2b

from bot.model import Cause
from bot.triage.masking import masked_message

# Raise it when masking changes, or what a fingerprint means: stored ones are then computed again.
SIGNATURE_VERSION = 1

# Whether a path includes these depends on the folder that the tests were started in.
_ROOTS = frozenset({"", ".", "..", "src", "lib", "test", "tests"})


def signature(cause: Cause) -> str:
    """The same for two runs of one failure, whatever their lines, pids, sizes and folders."""
    site = cause.site
    folder_and_file = short_path(site.file, 2) if site else ""
    function = (site.function or "") if site else ""
    parts = digest(error_type(cause), masked_message(cause), folder_and_file, function)
    return f"v{SIGNATURE_VERSION}:{parts}"


def error_type(cause: Cause) -> str:
    """The class without its module, which runners print or omit as they like."""
    return (cause.type or "").rsplit(".", 1)[-1]


def short_path(path: str, length: int) -> str:
    return "/".join([part for part in path.split("/") if part not in _ROOTS][-length:])


def digest(*parts: str) -> str:
    return blake2b("\0".join(parts).encode(errors="replace"), digest_size=8).hexdigest()
