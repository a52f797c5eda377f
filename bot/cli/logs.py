"""The running bot's log. At no level does the log hold a token, or anything that people typed."""

import logging
import re
import traceback
import warnings
from typing import TextIO

from pydantic import SecretStr, ValidationError

from bot.core.recording import BrokenRule
from bot.store.errors import StoreError
from bot.ui.transport import TransportError

log = logging.getLogger(__name__)

_OWN_LOGGERS = ("bot", "cogs")
# Whoever has an interaction's token can read the private reply, and the token is part of a request's path.
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")
# The messages of these errors describe the code, the machine or Discord. The message of any other error, such
# as a `KeyError` or a broken constraint, may quote a GM's secret.
_ERRORS_THAT_QUOTE_NO_PLAY = (
    AttributeError,
    BrokenRule,
    ImportError,
    IndexError,
    NameError,
    OSError,
    RecursionError,
    StoreError,
    TransportError,
    TypeError,
    ZeroDivisionError,
)


def start_logging(level: str, token: SecretStr) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(token))

    # At DEBUG, discord.py logs every event and reply, and aiosqlite logs every statement with its values. So
    # DEBUG applies to the bot's own loggers alone, and to no library, present or future.
    library_level = level
    if level == "DEBUG":
        library_level = "INFO"
    logging.basicConfig(handlers=[handler], level=library_level)
    for name in _OWN_LOGGERS:
        logging.getLogger(name).setLevel(level)

    logging.getLogger("alembic.runtime.plugins").setLevel(logging.WARNING)
    logging.getLogger("alembic.runtime.migration").addFilter(_is_worth_logging)
    warnings.showwarning = _log_warning_without_message


def _log_warning_without_message(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: TextIO | None = None,
    line: str | None = None,
) -> None:
    """Python would print a warning straight into the log, and pydantic's and openpyxl's quote values."""
    log.warning(
        "%s at %s:%d (its message is left out, as the message may quote play)",
        category.__name__,
        filename,
        lineno,
    )


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Alembic describes the database at every start. Only an actual migration is worth a line."""
    return not str(record.msg).startswith(("Context impl", "Will assume"))


class Formatter(logging.Formatter):
    """Keeps tokens out of the log, and the values that errors quote."""

    def __init__(self, token: SecretStr) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", "%Y-%m-%d %H:%M:%S", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record.message = record.getMessage()
        if record.name == "asyncio":
            # asyncio goes on to quote a callback's arguments in brackets, and a task's error on a new line.
            record.message = re.split(r"[(\n]", record.message)[0]
        record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        if record.exc_info and record.exc_info[1]:
            text += "\n" + _traceback_without_values(record.exc_info[1])
        text = _INTERACTION_TOKEN.sub(r"\1[token]", text)
        return text.replace(self._token.get_secret_value(), "[token]")


def _traceback_without_values(error: BaseException) -> str:
    """The tracebacks of an error and of its causes, the first cause first."""
    tracebacks = []
    for link in reversed(_chain_of_causes(error)):
        frames = "".join(traceback.format_tb(link.__traceback__))
        tracebacks.append(f"Traceback (most recent call last):\n{frames}{_describe(link)}")
    return "\n\nThat error led to this one:\n\n".join(tracebacks)


def _chain_of_causes(error: BaseException) -> list[BaseException]:
    chain = [error]
    while True:
        cause = chain[-1].__cause__
        if cause is None and not chain[-1].__suppress_context__:
            cause = chain[-1].__context__
        if cause is None or cause in chain:
            return chain
        chain.append(cause)


def _describe(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, _ERRORS_THAT_QUOTE_NO_PLAY):
        return f"{name}: {error}"
    if isinstance(error, ValidationError):
        kinds_of_fault = sorted({fault["type"] for fault in error.errors()})
        return f"{name} in {error.title}: {', '.join(kinds_of_fault)}"
    return f"{name} (its message is left out, as the message may quote play)"
