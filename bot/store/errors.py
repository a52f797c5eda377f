"""What goes wrong with a database."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc


class StoreError(Exception):
    """The database could not be reached, or could not take a change. The message holds no password."""


@contextmanager
def store_errors(preface: str = "") -> Iterator[None]:
    """Turn whatever a driver or the disk raises into a `StoreError` of one line."""
    try:
        yield
    except (exc.IntegrityError, sqlite3.IntegrityError):
        raise  # A broken constraint is a bug in the bot, and not trouble with the database.
    except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, OSError) as error:
        raise StoreError(preface + one_line_cause(error)) from error


def one_line_cause(error: Exception) -> str:
    """The first line of the driver's own message. SQLAlchemy keeps the driver's error in `orig`."""
    driver_error = getattr(error, "orig", error)
    first_line, _, _ = str(driver_error).partition("\n")
    if not first_line:  # A timeout has no message.
        return "no answer came in time"
    return first_line
