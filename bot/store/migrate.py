"""Bringing a database's tables up to date, with Alembic. A revision is the id of a migration."""

from functools import cache
from importlib import resources

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.store.errors import StoreError


def revision(db: Connection) -> str | None:
    """The last migration that the database had, or None if the database is empty."""
    return MigrationContext.configure(db).get_current_revision()


def require_known(database_revision: str | None) -> None:
    """Refuse a database that a newer release has migrated."""
    if database_revision is not None and database_revision not in revisions():
        raise StoreError(
            f"That database was written by a newer Haversack (format {database_revision}; "
            f"this one reads up to {revisions()[0]}), and has been left as it is. "
            "Upgrade Haversack, or restore an older backup."
        )


def is_behind(database_revision: str | None) -> bool:
    """Whether a database at this revision needs migrating. A database from a newer release is refused."""
    require_known(database_revision)
    return database_revision != revisions()[0]


def upgrade(db: Connection, to: str = "head") -> None:
    config = _config()
    config.attributes["connection"] = db
    command.upgrade(config, to)


@cache
def revisions() -> list[str]:
    """Every revision that this release knows, newest first."""
    scripts = ScriptDirectory.from_config(_config())
    return [script.revision for script in scripts.walk_revisions()]


def _config() -> Config:
    folder = str(resources.files("migrations"))
    config = Config()
    config.set_main_option("script_location", folder.replace("%", "%%"))  # Alembic interpolates a bare %.
    return config
