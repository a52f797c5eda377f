"""Answering one interaction within Discord's rules for deferring and following up.

An interaction must be acknowledged once, within three seconds, by a message, an edit, a form or a deferral.
Deferring a command posts a "thinking…" placeholder, which is public or private for good. The first post then
fills that placeholder, and further posts are follow-ups.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import discord

from bot.store.messages.posts import Posted
from bot.ui import command_ids, transport
from bot.ui.render.markdown import markdown
from bot.ui.render.posts import Post, revision_arguments
from bot.ui.render.revising import revised
from bot.ui.replies.plan import PanelRedraw, ReplyPlan
from bot.ui.transport import Cause, TransportError

log = logging.getLogger(__name__)

T = TypeVar("T")

_SECONDS_TO_ACKNOWLEDGE = 3
_SECONDS_BETWEEN_REPORTS = 2


class Delivery:
    def __init__(self, interaction: discord.Interaction, age: float, *, private: bool) -> None:
        """`age` is the seconds since Discord created the interaction.

        `private` guesses whether the reply will be private, and decides who sees the placeholder.
        """
        self.acknowledged = False
        self.expired = False  # Discord refused the deferral as too late
        self.sent: list[Posted] = []  # the public messages of the reply
        self._interaction = interaction
        self._command_ids = command_ids.known_to(interaction.client)
        self._follow_up_ids: set[int] = set()  # of the messages that were sent after the first response
        self._defers_privately = private
        self._deadline = time.monotonic() - age + _SECONDS_TO_ACKNOWLEDGE
        self._deferral: asyncio.Task[None] | None = None
        self._has_placeholder = False  # a "thinking…" is waiting to be filled
        self._has_pointer = False  # the placeholder was filled with words such as "Posted below."
        self._progress_report: asyncio.Task[None] | None = None
        self._next_report_at = 0.0

    @property
    def can_still_reply(self) -> bool:
        """Whether a reply can be counted on to reach the user."""
        if self._deferral and self._deferral.done():
            return self.acknowledged
        return time.monotonic() < self._deadline

    def defer(self) -> asyncio.Task[None]:
        """Start the deferral, if it has not started. When the task ends, `acknowledged` has the result."""
        if self._deferral is None:
            self._deferral = asyncio.create_task(self._defer())
        return self._deferral

    def report_progress(self, progress: str) -> None:
        """Show how far a long job has come, unless the last report is recent or still being sent."""
        if not self.acknowledged or time.monotonic() < self._next_report_at:
            return
        if self._progress_report and not self._progress_report.done():
            return
        self._next_report_at = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        self._progress_report = asyncio.create_task(self._show_progress(progress))

    def edit_by_token(self, posted: Posted) -> Callable[..., Awaitable[object]]:
        """The function that edits a message of this reply for as long as the interaction's token lasts."""
        if posted.message_id in self._follow_up_ids:
            return partial(self._interaction.followup.edit_message, posted.message_id)
        return self._interaction.edit_original_response

    async def carry_out(self, plan: ReplyPlan) -> None:
        """Send and edit all that the plan holds."""
        self.sent += plan.sent
        await self._end_progress_reports(plan)
        await self._finish_any_deferral(plan)

        modal = plan.modal
        if modal and not self._deferral:
            await self._acknowledge(lambda: self._interaction.response.send_modal(modal))
            return

        # If the user may have to click again, the clicked message keeps its button until the posts are sent.
        may_need_second_click = plan.if_unsent is not None
        if plan.changes_clicked_message and not may_need_second_click:
            await self._edit_clicked_message(plan)
        await self._send_posts(plan.posts)
        if plan.changes_clicked_message and may_need_second_click:
            await self._edit_clicked_message(plan)

        if self._has_pointer and plan.is_full:  # the pointer would be one message too many
            with suppress(TransportError):
                await transport.call(self._interaction.delete_original_response)
        if plan.panel_redraw:
            await self._redraw_panel(plan.panel_redraw)

    async def _end_progress_reports(self, plan: ReplyPlan) -> None:
        """Wait for the last report, and clear the report from a clicked message that will not be replaced."""
        if self._progress_report is None:
            return
        await self._progress_report
        if self._interaction.message and not plan.replacement:
            await self._show_progress("")

    async def _finish_any_deferral(self, plan: ReplyPlan) -> None:
        """Defer now if the plan's first step cannot be the acknowledgement, and wait for any deferral."""
        if not self._deferral and (plan.starts_with_slow_upload or plan.if_unsent):
            if plan.posts:
                self._defers_privately = plan.posts[0].private
            self.defer()
        if self._deferral:
            await self._deferral

    async def _defer(self) -> None:
        needs_placeholder = self._interaction.message is None  # a click has its own message to edit
        response = self._interaction.response
        try:
            await self._acknowledge(
                lambda: response.defer(ephemeral=self._defers_privately, thinking=needs_placeholder)
            )
            self._has_placeholder = needs_placeholder
        except TransportError as error:
            self.expired = error.cause is Cause.EXPIRED
            log.warning("Could not defer: %s", error)

    async def _acknowledge(self, respond: Callable[[], Awaitable[T]]) -> T | None:
        """Send the first response. The result is None if a try that seemed to fail had got through."""
        try:
            result = await transport.call(respond)
        except TransportError as error:
            if error.cause is not Cause.ANSWERED:
                raise
            result = None
        self.acknowledged = True
        return result

    def _deferral_got_through(self, response: object) -> bool:
        """Whether a first response was turned away because a deferral that seemed to fail had arrived."""
        return response is None and self._deferral is not None

    async def _edit_clicked_message(self, plan: ReplyPlan) -> None:
        """Edit the clicked message. A failure merely to tidy its buttons does not stop the posts."""
        interaction = self._interaction

        def changes() -> dict[str, Any]:
            if plan.replacement:
                return plan.replacement.edit_arguments(self._command_ids)
            if plan.revision:
                return revision_arguments(plan.revision)
            return {}

        try:
            if not self.acknowledged:
                response = await self._acknowledge(lambda: interaction.response.edit_message(**changes()))
                if not self._deferral_got_through(response):
                    return
            await self._edit_original(changes)
        except TransportError as error:
            if plan.replacement or not plan.posts:
                raise
            log.info("Could not change a card's buttons: %s", error)

    async def _send_posts(self, posts: list[Post]) -> None:
        for post in posts:
            message_id = await self._send(post)
            if message_id and not post.private:
                post.posted = Posted(self._interaction.channel_id or 0, message_id)
                self.sent.append(post.posted)

    async def _send(self, post: Post) -> int | None:
        """Send a post in whichever way Discord now allows. Returns the message's id, if the id is known."""
        interaction = self._interaction
        ids = self._command_ids
        if not self.acknowledged:
            # An edit pings nobody, so a post with a ping is not deferred. Its file is attached afterwards.
            first = post.without_file()
            response = await self._acknowledge(
                lambda: interaction.response.send_message(**first.send_arguments(ids), ephemeral=post.private)
            )
            if not self._deferral_got_through(response):
                if post.file:
                    await self._edit_original(partial(post.edit_arguments, ids))
                if response is None:  # the post got through on a try whose answer, with the id, was lost
                    return await self._fetch_original_id()
                return int(response.message_id or 0)
            # The post was turned away. The deferral left a placeholder, unless the interaction is a click.
            self._has_placeholder = interaction.message is None

        if self._has_placeholder:
            if self._defers_privately == post.private and not post.ping:
                message = await self._edit_original(partial(post.edit_arguments, ids))
                self._has_placeholder = False
                return message.id
            await self._fill_placeholder_with_pointer(post)

        follow_up: discord.WebhookMessage = await transport.call(
            lambda: interaction.followup.send(**post.send_arguments(ids), ephemeral=post.private, wait=True)
        )
        self._follow_up_ids.add(follow_up.id)
        return follow_up.id

    async def _fill_placeholder_with_pointer(self, post: Post) -> None:
        """Point to a post that cannot go in the placeholder, as the post pings or has another audience."""
        pointer = "Posted below."
        if post.private:
            pointer = "Answered privately."
        await self._edit_original(lambda: {"content": pointer})
        self._has_placeholder = False
        self._has_pointer = True

    async def _edit_original(self, make_arguments: Callable[[], dict[str, Any]]) -> discord.Message:
        """Edit the first response, or the clicked message. Each try makes its arguments and files afresh."""
        return await transport.call(lambda: self._interaction.edit_original_response(**make_arguments()))

    async def _fetch_original_id(self) -> int | None:
        try:
            message = await transport.call(self._interaction.original_response)
        except TransportError:
            return None
        return message.id

    async def _show_progress(self, progress: str) -> None:
        """Show a report in the placeholder, or above the clicked card. Empty text clears the report."""
        clicked_message = self._interaction.message
        with suppress(TransportError):
            if clicked_message is None:
                await self._edit_original(lambda: {"content": progress})
                return
            view = revised(clicked_message, note=markdown(progress))
            if view:
                await self._edit_original(lambda: revision_arguments(view))

    async def _redraw_panel(self, redraw: PanelRedraw) -> None:
        channel = self._interaction.client.get_partial_messageable(self._interaction.channel_id or 0)
        panel = channel.get_partial_message(redraw.message_id)
        try:
            await transport.call(lambda: panel.edit(**redraw.post.edit_arguments(self._command_ids)))
        except TransportError as error:  # the panel catches up when it is next clicked
            log.info("Could not redraw a panel: %s", error)
