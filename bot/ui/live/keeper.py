"""Deciding when live cards are redrawn.

A commit only queues its campaign. On each beat, every few seconds, the queued campaigns are checked, each in
a task of its own. So no command waits for an edit, and no table waits for another table's edit.

Another process may edit the same message, and the two edits can arrive in either order. So after an edit the
campaign is checked once more, and the card is edited again unless the campaign still matches what this
process drew. The last edit to arrive is then always correct.

If Discord refuses an edit, because a thread is archived or the bot is shut out, the card is left stale. The
card is tried again when the campaign or the card's channel changes, and when somebody plays in that channel.
"""

import asyncio
import logging
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.app.app import App
from bot.core.card import Card
from bot.core.recording import Played
from bot.core.refusal import Refusal
from bot.core.turn import Actor
from bot.store.database import StoreError
from bot.store.messages import live_cards
from bot.store.messages.live_cards import LiveCard
from bot.store.play.campaigns import Place
from bot.store.play.turns import Request
from bot.ui.live import messages
from bot.ui.live.editor import CardEditor, Edit
from bot.ui.live.stale import StaleCards
from bot.ui.render.posts import Post
from bot.ui.transport import Cause, TransportError

log = logging.getLogger(__name__)

SECONDS_PER_BEAT = 3
_SECONDS_TO_CLOSE = 1
_MOST_LOOKED_UP_PER_BEAT = 2000  # campaigns; most of them turn out to have no live card
_MOST_CHECKED_PER_BEAT = 30  # campaigns; with two cards each, this is under half of Discord's rate limit
_BEATS_TO_PAUSE = 10  # for a campaign whose check failed at Discord or in the database
# A digest is a hash of all that a card shows. This value matches no card, and so forces a redraw.
_UNKNOWN_DIGEST = ""
_NOBODY = Actor(0)  # a card is redrawn on nobody's behalf, and so with no GM's rights


class Keeper:
    def __init__(self, app: App, client: commands.AutoShardedBot) -> None:
        self._app = app
        self._client = client
        self._editor = CardEditor(client)
        self._stale = StaleCards()
        # Each of these collections is of campaign ids, or is keyed by campaign id.
        self._queue: dict[str, None] = {}  # an ordered set, with the longest waiting first
        self._startup_backlog: list[str] = []  # not yet checked since the start; queued when there is room
        self._paused_beats: dict[str, int] = {}  # the beats left to wait after a failed check
        self._running_checks: dict[str, asyncio.Task[None]] = {}
        self._last_drawn: dict[str, dict[int, str]] = {}  # the digests that the last check drew, by message
        client.add_listener(self._on_thread_update, "on_raw_thread_update")
        client.add_listener(self._on_thread_join, "on_thread_join")
        client.add_listener(self._on_channel_update, "on_guild_channel_update")

    def listen(self, _: Request, played: Played) -> None:
        """Queue a campaign that has changed. The app calls this after every commit."""
        if played.changes or played.erased:
            self.queue_check(played.campaign_id)

    def queue_check(self, campaign_id: str) -> None:
        self._queue[campaign_id] = None
        if not self._beat.is_running() and not self._client.is_closed():
            self._beat.start()

    async def adopt(
        self, interaction: discord.Interaction, campaign_id: str, post: Post, edit_by_token: Edit | None
    ) -> str:
        """Start keeping a post up to date, if it was sent in public. Returns any warning for the user.

        `edit_by_token` edits the post through the interaction, if the post is a reply to the interaction.
        """
        card = post.live_card
        if card is None or post.posted is None:
            return ""
        live_card = LiveCard(
            campaign_id, card.live, post.posted.channel_id, post.posted.message_id, card.digest
        )
        if edit_by_token:
            self._editor.keep_token(post.posted, edit_by_token)
        self._stale.discard(campaign_id, live_card.name)  # the new message is up to date
        try:
            return await messages.adopt(self._app, self._editor, interaction, live_card, post)
        except StoreError as error:
            log.warning("Could not note a live card: %s", error)
            return "I cannot keep that card up to date, as the database is out of reach. Ask for it again."
        finally:
            self.queue_check(campaign_id)  # the campaign may have changed since the card was drawn

    async def release(self, campaign_id: str, name: str) -> bool:
        """Stop keeping the named card up to date. Returns whether the campaign had such a card."""
        self._stale.discard(campaign_id, name)
        return await messages.release(self._app, self._editor, campaign_id, name)

    def retry_here(self, interaction: discord.Interaction) -> None:
        """Try again with any stale card where an interaction happened, as the thread may be open again."""
        for campaign_id in self._stale.campaigns_in(interaction.channel_id or 0):
            self.queue_check(campaign_id)

    def take_stale_warning(self, interaction: discord.Interaction) -> str:
        """A warning that the bot cannot edit a card where an interaction happened. It is given only once."""
        if not self._stale.take_report(interaction.channel_id or 0):
            return ""
        return f"A card here is out of date, as I cannot edit it. {messages.remedy(interaction)}"

    async def catch_up(self) -> None:
        """Have every live card checked, as a campaign may have changed just before the bot last stopped."""
        self._startup_backlog = list(await self._app.database.read(live_cards.servers))
        if self._startup_backlog:
            self.queue_check(self._startup_backlog.pop())  # starts the beat, which queues the rest

    async def close(self) -> None:
        """Stop the beat, give the running checks a moment to finish, and then cancel them."""
        self._beat.cancel()
        running = list(self._running_checks.values())
        beat_task = self._beat.get_task()
        if beat_task:
            running.append(beat_task)
        if not running:
            return
        _, unfinished = await asyncio.wait(running, timeout=_SECONDS_TO_CLOSE)
        for task in unfinished:
            task.cancel()

    async def _on_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if not event.data["thread_metadata"]["archived"]:
            self._retry_without_pause(event.thread_id)

    async def _on_thread_join(self, thread: discord.Thread) -> None:
        if not thread.archived:
            self._retry_without_pause(thread.id)

    async def _on_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self._retry_without_pause(channel.id)

    def _retry_without_pause(self, channel_id: int) -> None:
        self._stale.set_shut_out(channel_id, False)  # until an edit is refused again
        for campaign_id in self._stale.campaigns_in(channel_id):
            self._paused_beats.pop(campaign_id, None)
            self.queue_check(campaign_id)

    @tasks.loop(seconds=SECONDS_PER_BEAT)
    async def _beat(self) -> None:
        if self._beat.current_loop == 0:
            return  # the first pass of the loop runs at once, without waiting for a beat
        self._count_down_pauses()
        while self._startup_backlog and len(self._queue) < _MOST_CHECKED_PER_BEAT:
            self._queue[self._startup_backlog.pop()] = None
        await self._start_checks()
        if not (self._startup_backlog or self._queue or self._running_checks or self._paused_beats):
            self._beat.stop()

    def _count_down_pauses(self) -> None:
        for campaign_id in list(self._paused_beats):
            self._paused_beats[campaign_id] -= 1
            if self._paused_beats[campaign_id] == 0:
                del self._paused_beats[campaign_id]

    async def _start_checks(self) -> None:
        """Start to check the queued campaigns that have a live card, as many as one beat allows."""
        ready = self._take_ready_campaigns()
        if not ready:
            return
        try:
            server_ids = await self._app.database.read(partial(live_cards.servers, among=ready))
        except StoreError as error:
            log.warning("Could not look for live cards: %s", error)
            self._put_back(ready)
            return

        for campaign_id in ready:
            if campaign_id not in server_ids:
                self._stale.discard_campaign(campaign_id)
        with_live_cards = [campaign_id for campaign_id in ready if campaign_id in server_ids]
        for campaign_id in with_live_cards[:_MOST_CHECKED_PER_BEAT]:
            check = self._check(campaign_id, server_ids[campaign_id])
            self._running_checks[campaign_id] = asyncio.create_task(check)
        self._put_back(with_live_cards[_MOST_CHECKED_PER_BEAT:])

    def _take_ready_campaigns(self) -> list[str]:
        """Take from the queue the campaigns that are neither paused nor being checked."""
        ready = [campaign_id for campaign_id in self._queue if self._is_ready(campaign_id)]
        taken = ready[:_MOST_LOOKED_UP_PER_BEAT]
        for campaign_id in taken:
            del self._queue[campaign_id]
        return taken

    def _is_ready(self, campaign_id: str) -> bool:
        return campaign_id not in self._running_checks and campaign_id not in self._paused_beats

    def _put_back(self, campaign_ids: list[str]) -> None:
        """Return campaigns to the front of the queue."""
        self._queue = dict.fromkeys(campaign_ids) | self._queue

    async def _check(self, campaign_id: str, server_id: int) -> None:
        """Redraw each of a campaign's live cards that may be out of date."""
        # Even in a game that is switched off, a card must stop showing a user who has been erased.
        request = self._app.request(Place(server_id, campaign_id=campaign_id), _NOBODY)
        request = self._app.in_any_game(request)
        try:
            cards = await self._app.read_campaign(request, live_cards.current_cards)
            last_drawn = self._last_drawn.pop(campaign_id, {})
            for live_card, card in cards:
                # `shown` is what any process last recorded, and `drawn_here` is what this process last sent.
                drawn_here = last_drawn.get(live_card.message_id, live_card.shown)
                if live_card.shown != card.digest or drawn_here != card.digest:
                    await self._redraw(live_card, card)
        except StoreError as error:
            log.warning("Could not keep a card up to date: %s", error)
            self._queue[campaign_id] = None
            self._paused_beats[campaign_id] = _BEATS_TO_PAUSE
        except Refusal as refusal:  # the campaign is gone, or needs a later release
            self._stale.discard_campaign(campaign_id)
            log.info("Could not keep a card up to date: %s", refusal)
        except Exception:
            log.exception("Could not keep a card up to date")
        finally:
            del self._running_checks[campaign_id]

    async def _redraw(self, live_card: LiveCard, card: Card) -> None:
        """Edit a live card's message, and queue the campaign to be checked once more."""
        last_drawn = self._last_drawn.setdefault(live_card.campaign_id, {})
        last_drawn[live_card.message_id] = _UNKNOWN_DIGEST  # until Discord has answered
        # Note the card before the edit, as its thread may reopen before Discord's refusal arrives.
        self._stale.add(live_card)
        try:
            await messages.redraw(self._app, self._editor, live_card, card)
            last_drawn[live_card.message_id] = card.digest
            self._stale.discard(live_card.campaign_id, live_card.name)
        except TransportError as error:
            log.info("Could not redraw a card: %s", error)
            self._stale.set_shut_out(live_card.channel_id, error.cause is Cause.FORBIDDEN)
            self._paused_beats[live_card.campaign_id] = _BEATS_TO_PAUSE
            if error.cause not in (Cause.LIMITED, Cause.UNREACHABLE):
                return  # waiting will not help, so the next try follows a change or a command
        self._queue[live_card.campaign_id] = None
