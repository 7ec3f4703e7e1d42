"""Follow pull requests, and summarize each job by cause"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "ci_pull_flakes",
        sa.Column("repo_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.BigInteger(), nullable=False),
        sa.Column("pipeline", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("flake", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("repo_id", "digest", name=op.f("pk_ci_pull_flakes")),
    )
    op.create_table(
        "pulls",
        sa.Column("repo_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("looked_at", sa.DateTime(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("repo_id", "number", name=op.f("pk_pulls")),
    )
    op.create_table(
        "fix_pulls",
        sa.Column("repo_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("pull", sa.BigInteger(), nullable=False),
        sa.Column("branch", sa.Text(), nullable=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("repo_id", "number", "pull", name=op.f("pk_fix_pulls")),
    )
    op.create_index(op.f("ix_fix_pulls_pull"), "fix_pulls", ["pull"])
    # A summary is made from the stored results, so nothing is lost.
    op.execute("UPDATE ci_job_keys SET summary = NULL")
