"""PostgreSQL, through asyncpg."""

import asyncio
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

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
            tls_context = None
            if server.system_roots:
                tls_context = await asyncio.to_thread(server.system_roots.context)  # reads many certificates
            return await asyncpg.connect(
                server.dsn,
                ssl=tls_context,
                timeout=server.timeout,
                command_timeout=statement_timeout,
                # Behind a pooler in transaction mode, the next transaction may run in a session that lacks
                # this connection's named statements. With no cache, asyncpg gives no statement a name.
                statement_cache_size=0,
            )
        except Exception as error:  # asyncpg's errors have no common base class.
            # The original error is dropped, because its traceback may quote the URL and its password.
            raise StoreError(f"Could not connect to PostgreSQL: {one_line_cause(error)}") from None

    return create_async_engine(
        "postgresql+asyncpg://", async_creator=connect, pool_pre_ping=True, hide_parameters=True
    )


async def try_to_lock(connection: AsyncConnection, name: str) -> bool:
    """Try to take an advisory lock, and return whether the lock was free.

    The lock lasts as long as the transaction that this function leaves open. A session's lock would not do:
    a pooler hands the session to other clients, and keeps the session after this process has gone.
    """
    if not await connection.scalar(select(func.pg_try_advisory_xact_lock(int.from_bytes(name.encode())))):
        await connection.rollback()  # A process that waits must not keep one of the pooler's connections.
        return False
    # Some hosts end a transaction that stays idle, which would release the lock under its holder.
    await connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
    return True
