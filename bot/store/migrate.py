"""Bringing a database's tables up to date."""

from importlib import resources

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection


def upgrade(db: Connection) -> None:
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(resources.files("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
