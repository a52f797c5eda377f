"""Campaigns, their documents and their journal."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_UNPRUNED = sa.text("images IS NOT NULL")


def _campaign_id_column(*, primary_key: bool = True) -> sa.Column[str]:
    foreign_key = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column(
        "campaign_id", sa.String, foreign_key, primary_key=primary_key, nullable=False, index=not primary_key
    )


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("server_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("clock", sa.Integer, nullable=False),
    )
    op.create_table(
        "documents",
        _campaign_id_column(),
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("owner", sa.BigInteger),
        sa.Column("bulky", sa.Boolean, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "channels",
        sa.Column("channel_id", sa.BigInteger, primary_key=True, autoincrement=False),
        _campaign_id_column(primary_key=False),
    )
    op.create_table("gms", _campaign_id_column(), sa.Column("user_or_role", sa.BigInteger, primary_key=True))
    op.create_table(
        "entries",
        _campaign_id_column(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("interaction_id", sa.BigInteger, unique=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("actor_id", sa.BigInteger),
        sa.Column("actor_name", sa.String, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("dice", sa.Text, nullable=False),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("guarded", sa.Boolean, nullable=False),
        sa.Column("undoable", sa.Boolean, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("reverts", sa.Integer),
        sa.Column("answers", sa.String),
        sa.Column("images", sa.Text),
        sa.Index("ix_entries_actor", "campaign_id", "actor_id", "number"),
        sa.Index("ix_entries_unpruned", "at", sqlite_where=_UNPRUNED, postgresql_where=_UNPRUNED),
    )
    op.create_table(
        "subjects",
        _campaign_id_column(),
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
    )
    op.create_table(
        "memos", sa.Column("key", sa.String, primary_key=True), sa.Column("value", sa.Text, nullable=False)
    )
