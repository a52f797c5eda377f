"""Answering one interaction within Discord's rules for deferring and following up."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot.store.messages.posts import Posted
from bot.ui import transport
from bot.ui.render.posts import Post
from bot.ui.replies.placement import Plan
from bot.ui.transport import Cause, TransportError

log = logging.getLogger(__name__)

_ALLOWED = 3  # seconds in which to acknowledge
_BETWEEN_REPORTS = 2  # seconds


class Delivery:
    def __init__(self, interaction: discord.Interaction, age: float, *, private: bool) -> None:
        """`private` is the likely audience, which a deferral has to fix before it is known."""
        self._interaction = interaction
        self._private = private
        self._deadline = time.monotonic() - age + _ALLOWED
        self._deferral: asyncio.Task[None] | None = None
        self._placeholder = False  # there is a "thinking…" to fill
        self._pointer = False  # it was filled with no more than a pointer to the reply
        self._report: asyncio.Task[None] | None = None
        self._next_report = 0.0
        self.acknowledged = self.expired = False
        self.sent: list[Posted] = []  # the public messages of the reply

    @property
    def alive(self) -> bool:
        """Whether a reply can be counted on to reach whoever is waiting for it."""
        if self._deferral and self._deferral.done():
            return self.acknowledged
        return time.monotonic() < self._deadline

    def defer(self) -> asyncio.Task[None]:
        """Buy time. It is tried once, however often this is called, and `acknowledged` says how it went."""
        self._deferral = self._deferral or asyncio.create_task(self._defer())
        return self._deferral

    def report(self, progress: str) -> None:
        """Show how far a long job has come, now and then."""
        due = time.monotonic() >= self._next_report and (self._report is None or self._report.done())
        if self.acknowledged and due:
            self._next_report = time.monotonic() + _BETWEEN_REPORTS
            self._report = asyncio.create_task(self._show_progress(progress))

    async def carry_out(self, plan: Plan) -> None:
        self.sent += plan.sent
        if self._report:
            await self._report
            if self._interaction.message and not plan.replacement:
                await self._show_progress(None)
        if not self._deferral and (plan.starts_with_a_file or plan.if_unsent):
            self._private = plan.posts[0].private if plan.posts else self._private
            self.defer()
        if self._deferral:
            await self._deferral

        if (modal := plan.modal) and not self._deferral:
            await self._respond(lambda: self._interaction.response.send_modal(modal))
            return
        edits = plan.replacement or plan.edit
        if edits and not plan.if_unsent:
            await self._edit(plan)
        for post in plan.posts:
            message_id = await self._send(post)
            if message_id and not post.private:
                post.posted = Posted(self._interaction.channel_id or 0, message_id)
                self.sent.append(post.posted)
        if edits and plan.if_unsent:
            await self._edit(plan)
        if self._pointer and plan.full:
            with suppress(TransportError):
                await transport.call(self._interaction.delete_original_response)
        if plan.redraw:
            await self._redraw(*plan.redraw)

    async def _defer(self) -> None:
        thinking = self._interaction.message is None
        try:
            await self._respond(
                lambda: self._interaction.response.defer(ephemeral=self._private, thinking=thinking)
            )
            self._placeholder = thinking
        except TransportError as error:
            self.expired = error.cause is Cause.EXPIRED
            log.warning("Could not defer: %s", error)

    async def _respond(self, response: Callable[[], Awaitable[Any]]) -> Any:
        """Acknowledge. None if that had been done already, as by a try that seemed to fail."""
        try:
            result = await transport.call(response)
        except TransportError as error:
            if error.cause is not Cause.ANSWERED:
                raise
            result = None
        self.acknowledged = True
        return result

    async def _edit(self, plan: Plan) -> None:
        """Change the message that was clicked. If that only tidies its buttons, the rest matters more."""
        interaction = self._interaction
        try:
            if not self.acknowledged:
                edited = await self._respond(lambda: interaction.response.edit_message(**plan.changes()))
                if edited or not self._deferral:
                    return
            await transport.call(lambda: interaction.edit_original_response(**plan.changes()))
        except TransportError as error:
            if plan.replacement or not plan.posts:
                raise
            log.info("Could not change a card's buttons: %s", error)

    async def _send(self, post: Post) -> int | None:
        interaction = self._interaction
        if not self.acknowledged:
            # An edit pings nobody, so a card with a ping cannot be deferred. Its file follows it instead.
            first = post.without_file()
            response = await self._respond(
                lambda: interaction.response.send_message(**first.to_send(), ephemeral=post.private)
            )
            if response or not self._deferral:
                if post.attachment:
                    await transport.call(lambda: interaction.edit_original_response(**post.to_attach()))
                return int(response.message_id or 0) if response else await self._original()
            self._placeholder = interaction.message is None  # the deferral did get through
        if self._placeholder:
            fits = self._private == post.private and not post.ping
            neutral = {"content": "Answered privately." if post.private else "Posted below."}
            filled = await transport.call(
                lambda: interaction.edit_original_response(**(post.to_edit() if fits else neutral))
            )
            self._placeholder, self._pointer = False, not fits
            if fits:
                return filled.id
        sent: discord.WebhookMessage = await transport.call(
            lambda: interaction.followup.send(**post.to_send(), ephemeral=post.private, wait=True)
        )
        return sent.id

    async def _original(self) -> int | None:
        with suppress(TransportError):
            return (await transport.call(self._interaction.original_response)).id
        return None

    async def _show_progress(self, progress: str | None) -> None:
        with suppress(TransportError):
            await transport.call(lambda: self._interaction.edit_original_response(content=progress))

    async def _redraw(self, message_id: int, post: Post) -> None:
        here = self._interaction.client.get_partial_messageable(self._interaction.channel_id or 0)
        try:
            await transport.call(lambda: here.get_partial_message(message_id).edit(**post.to_edit()))
        except TransportError as error:  # the panel catches up when it is next clicked
            log.info("Could not redraw a panel: %s", error)
