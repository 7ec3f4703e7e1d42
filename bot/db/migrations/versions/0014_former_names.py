"""Keep repositories' former names, and have each open issue's card made anew"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "former_names",
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("repo_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("name_key", name=op.f("pk_former_names")),
    )
    # Any time in the past makes the next sweep look at the issue.
    op.execute("UPDATE issues SET look_again_at = created_at WHERE closed_at IS NULL AND active")
