"""Give bisects the second version of their signatures

Those of logs and issues are computed again as they are read. A bisect keeps no cause of its own,
so its signatures are translated through the causes of its repository's logs.
"""

from collections import defaultdict

import sqlalchemy as sa
from alembic import op

from bot.history.model.signature import signature
from bot.history.store import codec

revision = "0010"
down_revision = "0009"

bisects = sa.table(
    "bisects", sa.column("repo_id"), sa.column("number"), sa.column("state", sa.JSON)
)
causes = sa.table(
    "ci_causes", sa.column("repo_id"), sa.column("signature"), sa.column("cause", sa.JSON)
)


def upgrade() -> None:
    connection = op.get_bind()
    for repo_id, number, state in connection.execute(sa.select(bisects)).all():
        subject = (state.get("search") or {}).get("subject") or {}
        if not (old := subject.get("signatures")):
            continue
        new: dict[str, set[str]] = defaultdict(set)
        its = sa.select(causes).where(causes.c.repo_id == repo_id, causes.c.signature.in_(old))
        for row in connection.execute(its):
            new[row.signature].add(signature(codec.load_cause(row.cause)))
        subject["signatures"] = sorted({each for name in old for each in new[name] or [name]})
        this = bisects.update().filter_by(repo_id=repo_id, number=number)
        connection.execute(this.values(state=state))
