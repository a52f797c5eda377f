"""Every request to Discord goes through `call`, which turns every failure into a `TransportError`.

try:
    await transport.call(lambda: message.edit(embed=embed))
except TransportError as error:
    if error.cause is Cause.GONE: ...
"""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any, TypeVar

import aiohttp
import discord

T = TypeVar("T")

LONGEST_WAIT = 30  # seconds of a rate limit that are waited out; discord.py accepts no lower value
_MOST_TRIES = 3
_LONGEST_MESSAGE = 300  # characters; an error may hold a proxy's whole web page


class Cause(Enum):
    EXPIRED = auto()  # the interaction or its token has expired
    ANSWERED = auto()  # the interaction is already acknowledged, perhaps by a try that seemed to fail
    GONE = auto()  # the message, channel or member no longer exists
    FORBIDDEN = auto()  # the bot lacks a permission
    CLOSED = auto()  # the thread is archived or locked
    LIMITED = auto()  # a rate limit is too long to wait out
    UNREACHABLE = auto()  # Discord gave no answer, so the request may or may not have been carried out
    REJECTED = auto()  # the request is malformed or too big


_CAUSE_BY_ERROR_CODE = {
    10015: Cause.EXPIRED,  # unknown webhook
    10062: Cause.EXPIRED,  # unknown interaction
    50027: Cause.EXPIRED,  # invalid webhook token
    40060: Cause.ANSWERED,
    50083: Cause.CLOSED,  # archived
    160005: Cause.CLOSED,  # locked
    30046: Cause.LIMITED,  # too many edits to an old message
}
_CAUSE_BY_HTTP_STATUS = {403: Cause.FORBIDDEN, 404: Cause.GONE, 429: Cause.LIMITED}


class TransportError(Exception):
    def __init__(self, cause: Cause, error: Exception) -> None:
        message = " ".join(str(error).split())[:_LONGEST_MESSAGE]
        super().__init__(message or type(error).__name__)
        self.cause = cause


# asyncio holds tasks weakly, so a request whose caller was cancelled needs a reference here.
_running_requests: set[asyncio.Task[Any]] = set()


async def call(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request, and make the request again if the connection is lost.

    `request` may run more than once, so it must build any file afresh.

    The caller may be cancelled or timed out safely, because the request then carries on in its own task.
    Cancelling a request that is waiting out a global rate limit would block all later requests until a
    restart.
    """
    task = asyncio.create_task(_request_with_retries(request))
    _running_requests.add(task)
    task.add_done_callback(_forget_request)
    return await asyncio.shield(task)


def _forget_request(task: asyncio.Task[Any]) -> None:
    _running_requests.remove(task)
    if not task.cancelled():
        task.exception()  # if the caller is gone, asyncio would log the exception as never retrieved


async def _request_with_retries(request: Callable[[], Awaitable[T]]) -> T:
    """Retry after a lost connection. discord.py itself retries only after a 429 or a 5xx."""
    tries = 0
    while True:
        tries += 1
        try:
            return await request()
        except discord.RateLimited as error:
            raise TransportError(Cause.LIMITED, error) from error
        except discord.HTTPException as error:
            raise TransportError(_cause_of(error), error) from error
        except (aiohttp.ClientError, OSError) as error:
            if tries == _MOST_TRIES or isinstance(error, TimeoutError):
                raise TransportError(Cause.UNREACHABLE, error) from error


def _cause_of(error: discord.HTTPException) -> Cause:
    if error.code in _CAUSE_BY_ERROR_CODE:
        return _CAUSE_BY_ERROR_CODE[error.code]
    if error.status in _CAUSE_BY_HTTP_STATUS:
        return _CAUSE_BY_HTTP_STATUS[error.status]
    if error.status >= 500:
        return Cause.UNREACHABLE
    return Cause.REJECTED
