"""PostgreSQL, through asyncpg."""

from typing import Any

from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.engines import urls
from bot.store.errors import StoreError, one_line_cause

STATEMENT_TIMEOUT = 20  # seconds without an answer to a statement, after which the connection is given up


def engine(server: urls.Postgres, *, patient: bool) -> AsyncEngine:
    """A `patient` engine has no timeout for its statements."""
    try:
        import asyncpg
    except ImportError:
        raise StoreError(
            "PostgreSQL needs Haversack's postgres extra. In its folder, run: pip install '.[postgres]'"
        ) from None

    statement_timeout: int | None = STATEMENT_TIMEOUT
    if patient:
        statement_timeout = None

    async def connect() -> Any:
        try:
            return await asyncpg.connect(
                server.dsn, timeout=server.timeout, command_timeout=statement_timeout
            )
        except Exception as error:  # asyncpg's errors have no common base class.
            # The original error is dropped, because its traceback may quote the URL and its password.
            raise StoreError(f"Could not connect to PostgreSQL: {one_line_cause(error)}") from None

    return create_async_engine(
        "postgresql+asyncpg://", async_creator=connect, pool_pre_ping=True, hide_parameters=True
    )
