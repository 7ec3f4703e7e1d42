"""Where in a job each result came from"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("ci_jobs", sa.Column("steps", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("ci_jobs", sa.Column("layout", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("ci_jobs", sa.Column("script", sa.Text(), nullable=True))
    op.add_column("ci_outcomes", sa.Column("executions", sa.Text(), nullable=True))
