"""The running bot's log."""

import logging

import aiohttp
from pydantic import SecretStr


def start_logging(level: str, token: SecretStr) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(token))

    logging.basicConfig(handlers=[handler], level=level)
    logging.getLogger("alembic.runtime.plugins").setLevel(logging.WARNING)
    logging.getLogger("alembic.runtime.migration").addFilter(_is_worth_logging)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Alembic describes the database at every start. Only an actual migration is worth a line."""
    return not str(record.msg).startswith(("Context impl", "Will assume"))


class Formatter(logging.Formatter):
    """Keeps the token out of the log, and gives a lost connection one line in place of a traceback."""

    def __init__(self, token: SecretStr) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", "%Y-%m-%d %H:%M:%S", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "discord.shard":
            _shorten_lost_connection(record)
        return super().format(record).replace(self._token.get_secret_value(), "[token]")


def _shorten_lost_connection(record: logging.LogRecord) -> None:
    """Replace the traceback of a lost connection with the error's text. A lost connection is not a bug."""
    if not record.exc_info:
        return
    _, error, _ = record.exc_info
    if isinstance(error, aiohttp.ClientError | OSError):
        reason = str(error) or type(error).__name__
        record.msg = f"{record.getMessage()} ({reason})"
        record.args = None
        record.exc_info = None
