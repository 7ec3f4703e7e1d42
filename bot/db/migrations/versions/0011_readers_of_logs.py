"""Which version of the readers read each log"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("ci_jobs", sa.Column("readers", sa.Integer(), nullable=False, server_default="0"))
