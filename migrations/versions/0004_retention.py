"""A deleted campaign waits to be restored. Requests to be forgotten, and removed servers, get tables."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("deleted_from", sa.BigInteger))
    op.add_column("campaigns", sa.Column("deleted_at", sa.DateTime(timezone=True)))

    op.create_table(
        "forgotten",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("server_id", sa.BigInteger, primary_key=True),
        sa.Column("asked_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "removed_servers",
        sa.Column("server_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
    )
