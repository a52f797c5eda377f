"""The tables: columns for identity and for whatever is looked up, and JSON documents for game state."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite

all_tables = MetaData()


def dialect_insert(dialect: str, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT in one database's own dialect, which can say what to do on a conflict."""
    if dialect == "postgresql":
        return postgresql.insert(table)
    return sqlite.insert(table)


def _campaign_id_column(*, primary_key: bool = True) -> Column[str]:
    """The column that ties a row to its campaign. Deleting the campaign deletes the row."""
    foreign_key = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column(
        "campaign_id", String, foreign_key, primary_key=primary_key, nullable=False, index=not primary_key
    )


# Updating a campaign's row takes its lock.
campaigns = Table(
    "campaigns",
    all_tables,
    Column("id", String, primary_key=True),  # random, so that an old button never reaches a newer campaign
    Column("server_id", BigInteger, nullable=False, index=True),
    Column("game", String, nullable=False),
    Column("clock", Integer, nullable=False),  # rises with every turn, and numbers the entries
    Column("job", String),  # the stage of a long job that is under way; see `jobs.py`
    Column("job_cursor", Integer),  # the number of the last entry that the job has dealt with
    Column("job_notes", Text),
    # These two are set only while a deleted campaign waits to be restored. Its `server_id` is then 0.
    Column("deleted_from", BigInteger),  # the id of the campaign's server
    Column("deleted_at", DateTime(timezone=True)),
)

documents = Table(
    "documents",
    all_tables,
    _campaign_id_column(),
    Column("key", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("name", String, nullable=False),
    Column("owner", BigInteger),  # the id of the user whose document this is
    Column("bulky", Boolean, nullable=False),  # whether the body is fetched only when a rule asks for it
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),  # JSON
)

# `channels` and `gms` are copied from the setup document, whenever that document changes.
channels = Table(
    "channels",
    all_tables,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    _campaign_id_column(primary_key=False),
)

gms = Table("gms", all_tables, _campaign_id_column(), Column("user_or_role", BigInteger, primary_key=True))

_UNPRUNED = text("images IS NOT NULL")

# The journal, which users know as the history. `Record` in `bot/core/recording.py` explains the flags.
entries = Table(
    "entries",
    all_tables,
    _campaign_id_column(),
    Column("number", Integer, primary_key=True),
    Column("interaction_id", BigInteger, unique=True),  # so that a redelivered interaction applies once
    Column("at", DateTime(timezone=True), nullable=False),
    Column("actor_id", BigInteger),
    Column("actor_name", String, nullable=False),
    Column("title", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("dice", Text, nullable=False),  # JSON: [[sides, face], ...]
    Column("secret", Boolean, nullable=False),
    Column("guarded", Boolean, nullable=False),
    Column("undoable", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("reverts", Integer),  # the number of the entry that this entry undid
    Column("answers", String),  # the id of the prompt that this entry answered
    Column("images", Text),  # JSON: each changed document before and after; null once pruned
    Column("events", Text),  # JSON; null in an entry of format 1
    Column("posts", Text),  # ` channel/message` for each public card; pruned with the images
    Index("ix_entries_actor", "campaign_id", "actor_id", "number"),
    Index("ix_entries_unpruned", "at", sqlite_where=_UNPRUNED, postgresql_where=_UNPRUNED),
)

# The characters that an entry is about. A row's key is a character's id, or the `person_key` of a player
# whose sheet is unfinished or removed. Its number is the entry's number.
subjects = Table(
    "subjects",
    all_tables,
    _campaign_id_column(),
    Column("key", String, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", String, nullable=False),  # the name at that time, so that erasure finds former names
    Index("ix_subjects_number", "campaign_id", "number"),
)

# Messages that are kept up to date. A message belongs to one server, so no export has these rows.
live_cards = Table(
    "live_cards",
    all_tables,
    _campaign_id_column(),
    Column("name", String, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    Column("shown", String, nullable=False),  # a digest of what the message shows
    Column("reposted", Boolean, nullable=False),  # whether the message replaces a deleted message
)

# The remaining pages of each reply that was too long to post.
pages = Table(
    "pages",
    all_tables,
    Column("key", String, primary_key=True),
    Column("campaign_id", String, ForeignKey("campaigns.id", ondelete="CASCADE"), index=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("body", Text, nullable=False),
)

macros = Table(
    "macros",
    all_tables,
    Column("user_id", BigInteger, primary_key=True),
    Column("server_id", BigInteger, primary_key=True),
    Column("key", String, primary_key=True),  # the name, without case or accents
    Column("name", String, nullable=False),
    Column("dice", String, nullable=False),
)

# Who has asked to be forgotten, so that restoring an older backup does not bring those people back.
forgotten = Table(
    "forgotten",
    all_tables,
    Column("digest", String, primary_key=True),  # of the person's id
    Column("server_id", BigInteger, primary_key=True),  # 0 stands for every server
    Column("asked_at", DateTime(timezone=True), nullable=False),
)

# The servers that have removed the bot, and whose data is still stored.
removed_servers = Table(
    "removed_servers",
    all_tables,
    Column("server_id", BigInteger, primary_key=True, autoincrement=False),
    Column("since", DateTime(timezone=True), nullable=False),  # when the bot learned of the removal
)

# What the bot remembers for itself, such as the commands that it last synced.
memos = Table(
    "memos", all_tables, Column("key", String, primary_key=True), Column("value", Text, nullable=False)
)
