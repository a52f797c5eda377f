"""A connection for another thread to read through."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.errors import StoreError


class Remote:
    """Each statement runs on the event loop while the thread waits, and comes back with all its rows."""

    def __init__(self, connection: AsyncConnection) -> None:
        self._connection, self._loop = connection, asyncio.get_running_loop()
        self._closed = False

    def execute(self, *statement: Any) -> Any:
        return self._call(self._connection.execute, statement)

    def scalar(self, *statement: Any) -> Any:
        return self._call(self._connection.scalar, statement)

    def scalars(self, *statement: Any) -> Any:
        return self._call(self._connection.scalars, statement)

    def close(self) -> None:
        self._closed = True

    def _call(self, method: Callable[..., Coroutine[Any, Any, Any]], statement: tuple[Any, ...]) -> Any:
        if self._closed:  # nobody is waiting for the thread any more
            raise StoreError("the read was given up")
        return asyncio.run_coroutine_threadsafe(method(*statement), self._loop).result()
