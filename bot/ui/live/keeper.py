"""When live cards are redrawn.

A commit only notes its campaign. Every few seconds the noted ones are looked at, each in a task of its own,
so no command waits for an edit and no table waits for another's.

Another process may edit the same message, and the edits can cross. So whoever edits looks once more, and
edits again unless the campaign still is as they drew it. The last edit to land is then a true one.
"""

import asyncio
import logging
from collections import Counter
from functools import partial

import discord
from discord.ext import tasks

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
from bot.ui.render.posts import Post
from bot.ui.transport import Cause, TransportError

log = logging.getLogger(__name__)

BEAT, _GRACE = 3, 1  # seconds
_ASKED, _REDRAWN = 2000, 30  # campaigns in one beat; with two cards each, under half of Discord's limit
_REST = 10  # beats, after Discord or the database has said no


class Keeper:
    def __init__(self, app: App, client: discord.Client) -> None:
        self._app, self._client = app, client
        self._due: dict[str, None] = {}  # campaigns, the longest waiting first
        self._unchecked: list[str] = []  # since the start; they take what room the others leave
        self._resting: Counter[str] = Counter()
        self._busy: dict[str, asyncio.Task[None]] = {}
        self._drawn: dict[str, dict[int, str]] = {}  # what our last look drew: digests by message

    def listen(self, _: Request, played: Played) -> None:
        if played.changes or played.erased:
            self.look_at(played.campaign_id)

    def look_at(self, campaign_id: str) -> None:
        self._due[campaign_id] = None
        if not (self._beat.is_running() or self._client.is_closed()):
            self._beat.start()

    async def adopt(self, interaction: discord.Interaction, campaign_id: str, post: Post) -> str:
        """Keep a post up to date, if it went out in public. Returns whatever its sender should know."""
        if not (post.live and post.posted):
            return ""
        card = LiveCard(campaign_id, post.live.live, *post.posted, post.live.digest)
        try:
            return await messages.adopt(self._app, interaction, card)
        except StoreError as error:
            log.warning("Could not note a live card: %s", error)
            return "I cannot keep that card up to date, as the database is out of reach. Ask for it again."
        finally:
            self.look_at(campaign_id)  # something may have changed since it was drawn

    async def catch_up(self) -> None:
        """With whatever changed just before the last stop."""
        self._unchecked = list(await self._app.database.read(live_cards.servers))
        if self._unchecked:
            self.look_at(self._unchecked.pop())

    async def close(self) -> None:
        self._beat.cancel()
        if running := [task for task in (self._beat.get_task(), *self._busy.values()) if task]:
            _, slow = await asyncio.wait(running, timeout=_GRACE)
            for task in slow:
                task.cancel()

    @tasks.loop(seconds=BEAT)
    async def _beat(self) -> None:
        if self._beat.current_loop == 0:  # that one comes at once
            return
        self._resting -= Counter(self._resting.keys())
        while self._unchecked and len(self._due) < _REDRAWN:
            self._due[self._unchecked.pop()] = None
        await self._start_looks()
        if not (self._unchecked or self._due or self._busy or self._resting):
            self._beat.stop()

    async def _start_looks(self) -> None:
        waiting = [one for one in self._due if one not in self._busy and one not in self._resting][:_ASKED]
        for campaign_id in waiting:
            del self._due[campaign_id]
        try:
            servers = (
                await self._app.database.read(partial(live_cards.servers, among=waiting)) if waiting else {}
            )
        except StoreError as error:
            log.warning("Could not look for live cards: %s", error)
        else:
            waiting = [one for one in waiting if one in servers]
            for campaign_id in waiting[:_REDRAWN]:
                self._busy[campaign_id] = asyncio.create_task(self._look(campaign_id, servers[campaign_id]))
            del waiting[:_REDRAWN]
        self._due = dict.fromkeys(waiting) | self._due

    async def _look(self, campaign_id: str, server: int) -> None:
        # Whoever is forgotten leaves the card too, even that of a game that is left out.
        request = self._app.in_any_game(self._app.request(Place(server, campaign_id=campaign_id), Actor(0)))
        try:
            cards = await self._app.look(request, live_cards.as_they_stand)
            drawn = self._drawn.pop(campaign_id, {})
            for kept, card in cards:
                if {kept.shown, drawn.get(kept.message_id, kept.shown)} != {card.digest}:
                    await self._redraw(kept, card)
        except StoreError as error:
            log.warning("Could not keep a card up to date: %s", error)
            self._due[campaign_id], self._resting[campaign_id] = None, _REST
        except Refusal as refusal:  # the campaign is gone, or needs a later release
            log.info("Could not keep a card up to date: %s", refusal)
        except Exception:
            log.exception("Could not keep a card up to date")
        finally:
            del self._busy[campaign_id]

    async def _redraw(self, kept: LiveCard, card: Card) -> None:
        drawn = self._drawn.setdefault(kept.campaign_id, {})
        drawn[kept.message_id] = ""  # unknown, until Discord has answered
        try:
            await messages.redraw(self._app, self._client, kept, card)
            drawn[kept.message_id] = card.digest
        except TransportError as error:
            log.info("Could not redraw a card: %s", error)
            self._resting[kept.campaign_id] = _REST
            if error.cause not in (Cause.LIMITED, Cause.UNREACHABLE):  # it waits for the next change
                return
        self._due[kept.campaign_id] = None
