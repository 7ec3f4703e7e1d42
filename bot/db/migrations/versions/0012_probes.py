"""Let a bisect run a commit more than once, and keep when each job started"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

bisects = sa.table(
    "bisects", sa.column("repo_id"), sa.column("number"), sa.column("state", sa.JSON)
)


def upgrade() -> None:
    op.add_column("ci_jobs", sa.Column("started_at", sa.DateTime(), nullable=True))
    # So far each commit had one probe, so its hash will do as the id.
    op.alter_column("bisect_starts", "sha", new_column_name="probe")
    connection = op.get_bind()
    for repo_id, number, state in connection.execute(sa.select(bisects)).all():
        if search := state.get("search"):
            _convert(search)
            this = bisects.update().filter_by(repo_id=repo_id, number=number)
            connection.execute(this.values(state=state))


def _convert(search: dict[str, Any]) -> None:
    commits, favourite = search["commits"], search.pop("favourite", None)
    old_pass = commits[0]["sha"] if search.pop("old_pass", False) else None
    search["subject"]["provider"] = "buildkite"  # only it could bisect
    search["weights"] = [len(commits) if each["sha"] == favourite else 1 for each in commits[1:]]
    for step in search.get("steps", ()):
        step["fresh"] = step["sha"] != old_pass
        step["probe"] = None if step["finding"] in ("good", "bad", "flaky") else step["sha"]
