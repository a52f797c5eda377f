"""Bringing a database's tables up to date."""

from functools import cache
from importlib import resources

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.store.errors import StoreError


def revision(db: Connection) -> str | None:
    """The last migration that this database had, or None if it is empty."""
    return MigrationContext.configure(db).get_current_revision()


def is_behind(found: str | None) -> bool:
    """Whether a database at this revision needs migrating. One from a newer release is refused."""
    if found is not None and found not in revisions():
        raise StoreError(
            f"That database was written by a newer Haversack (format {found}; this one reads up to "
            f"{revisions()[0]}), and has been left as it is. Upgrade Haversack, or restore an older backup."
        )
    return found != revisions()[0]


def upgrade(db: Connection, to: str = "head") -> None:
    config = _config()
    config.attributes["connection"] = db
    command.upgrade(config, to)


@cache
def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(resources.files("migrations")).replace("%", "%%"))
    return config
