"""Editing a live card through the token of the interaction that posted the card.

The bot's own token cannot edit a message in a channel that the bot cannot view, or in a private thread that
the bot has not been added to. The interaction's token can, for fifteen minutes.
"""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.store.messages.posts import Posted
from bot.ui import command_ids, transport
from bot.ui.render.posts import Post
from bot.ui.transport import Cause, TransportError

TOKEN_MINUTES = 15
Edit = Callable[..., Awaitable[object]]  # takes the keyword arguments of `Message.edit`


class _Token(NamedTuple):
    edit: Edit
    expires_at: float


class CardEditor:
    """Edits a card's message as the bot, or else through the interaction that posted the message."""

    def __init__(self, client: discord.Client) -> None:
        self.client = client
        self._tokens: dict[int, _Token] = {}  # by message id, with the oldest first

    def keep_token(self, posted: Posted, edit: Edit) -> None:
        """Remember how an interaction that has just been answered can edit its message."""
        self._forget_expired_tokens()
        self._tokens.pop(posted.message_id, None)
        self._tokens[posted.message_id] = _Token(edit, time.monotonic() + TOKEN_MINUTES * 60)

    def message(self, posted: Posted) -> discord.PartialMessage:
        return self.client.get_partial_messageable(posted.channel_id).get_partial_message(posted.message_id)

    async def edit(self, posted: Posted, post: Post) -> None:
        """Turn a message into a post. If no token can, the error is the refusal of the bot's own token."""
        make_arguments = partial(post.edit_arguments, command_ids.known_to(self.client))
        try:
            await transport.call(lambda: self.message(posted).edit(**make_arguments()))
        except TransportError as error:
            if error.cause is not Cause.FORBIDDEN:
                raise
            if not await self._edit_through_interaction(posted, make_arguments):
                raise

    async def _edit_through_interaction(
        self, posted: Posted, make_arguments: Callable[[], dict[str, Any]]
    ) -> bool:
        """Returns False if the message has no interaction whose token still works."""
        self._forget_expired_tokens()
        token = self._tokens.get(posted.message_id)
        if token is None:
            return False
        try:
            await transport.call(lambda: token.edit(**make_arguments()))
        except TransportError as error:
            if error.cause is not Cause.EXPIRED:
                raise
            if self._tokens.get(posted.message_id) is token:  # a click may have brought a newer token
                del self._tokens[posted.message_id]
            return False
        return True

    def _forget_expired_tokens(self) -> None:
        while self._tokens:
            oldest_id = next(iter(self._tokens))
            if self._tokens[oldest_id].expires_at > time.monotonic():
                return
            del self._tokens[oldest_id]
