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
    except (exc.IntegrityError, sqlite3.IntegrityError):  # our own fault, which no waiting will mend
        raise
    except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, OSError) as error:
        raise StoreError(preface + cause(error)) from error


def cause(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0] or "no answer came in time"
