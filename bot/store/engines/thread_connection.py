"""A connection that a worker thread can read through."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.errors import StoreError


class ThreadConnection:
    """Stands in for the reading methods of SQLAlchemy's `Connection`.

    An async connection belongs to the event loop. So each statement runs on the loop while the thread waits,
    and the result comes back with all of its rows fetched.
    """

    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._closed = False

    def execute(self, *arguments: Any) -> Any:
        return self._call_on_loop(self._connection.execute, arguments)

    def scalar(self, *arguments: Any) -> Any:
        return self._call_on_loop(self._connection.scalar, arguments)

    def scalars(self, *arguments: Any) -> Any:
        return self._call_on_loop(self._connection.scalars, arguments)

    def close(self) -> None:
        self._closed = True

    def _call_on_loop(
        self, method: Callable[..., Coroutine[Any, Any, Any]], arguments: tuple[Any, ...]
    ) -> Any:
        if self._closed:  # The task that was waiting for this thread has ended or been cancelled.
            raise StoreError("the read was given up")
        return asyncio.run_coroutine_threadsafe(method(*arguments), self._loop).result()
