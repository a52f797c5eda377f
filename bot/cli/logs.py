"""The running bot's log."""

import logging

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
    """Keeps the token out of the log."""

    def __init__(self, token: SecretStr) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", "%Y-%m-%d %H:%M:%S", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token.get_secret_value(), "[token]")
