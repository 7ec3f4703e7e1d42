"""Settings that are alike for every runner."""

from collections.abc import Callable
from dataclasses import replace

from .edits import Edit, append, command, select, through, wrap
from .runner import Edits, Setting

SHELL_SCRIPT = append("ci/test.sh", "set -e\n@COMMAND@\n") + through(
    "ci/test.sh", "bash ci/test.sh"
)


def common(
    plain: Setting,
    paths: Callable[[list[str]], str],
    skip_old: Edits,
    verbose: str | None = None,
    script: Edit = SHELL_SCRIPT,
) -> dict[str, Setting]:
    """`plain` must have the hide `filter`. `verbose` is the command that names each test."""
    others = {"other files only": select("stock users")}
    affected = (
        "if git diff --name-only HEAD^ | grep -qi cart; then\n"
        f"  echo {paths(['cart'])}\nelse\n  echo {paths(['stock', 'users'])}\nfi\n"
    )
    return {
        "plain": replace(
            plain,
            file_hides={**plain.file_hides, **others},
            retries={**plain.retries, "in the shell": wrap("{command} || {command}")},
            noise={**plain.noise, **({"verbose": command(verbose)} if verbose else {})},
        ),
        "script": Setting(script, hides={"filter": plain.hides["filter"]}, file_hides=others),
        "shards": Setting(
            select("cart stock", "users"),
            "shards",
            file_hides={"in no shard": select("stock", "users")},
            noise={
                "rebalanced": select("cart", "stock users"),
                "moved": select("stock", "cart users"),
            },
        ),
        "pair": Setting(layout="pair", hides=skip_old),
        "affected": Setting(append("ci/affected.sh", affected), "affected"),
    }
