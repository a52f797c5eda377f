"""The one place that runs rules in transactions, and tells the listeners what was committed.

A turn runs on the event loop with a read budget: a limit on the characters that the turn may read from the
database. A turn that needs more would hold up every server, and so is moved to a thread.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.app import fairness
from bot.app.fairness import PerServerLocks
from bot.app.games import Games
from bot.app.long_jobs import LongJobs
from bot.app.posted_cards import PostedCards
from bot.app.retention import Retention
from bot.common.dice.macro_commands import MacroEdit
from bot.common.dice.macros import Macro
from bot.core import recording
from bot.core.card import Card
from bot.core.dice.source import Dice, ReplayableDice
from bot.core.recording import Played
from bot.core.turn import Actor, Rule, Turn
from bot.store.database import Connection, Database, StoreError, Work
from bot.store.messages import pages, reveals
from bot.store.play import campaigns, macros, turns
from bot.store.play.campaigns import Place
from bot.store.play.read_budget import OverBudget
from bot.store.play.turns import Request

__all__ = ["App", "Listener", "Request"]

log = logging.getLogger(__name__)

_MOST_READS_IN_THREADS = 3  # Each holds a connection, even while it waits for a thread.

T = TypeVar("T")
# A listener is called after each commit, before the reply is sent. It must put any slow work in a task.
Listener = Callable[[Request, Played], None]


class App:
    def __init__(
        self,
        database: Database,
        dice: Dice,
        games: Games,
        listeners: Iterable[Listener] = (),
        *,
        retention: Retention | None = None,
    ) -> None:
        self.database = database
        self.dice = dice
        self.games = games
        self.retention = retention or Retention()
        self.listeners = list(listeners)
        self.posted_cards = PostedCards(database)
        self.jobs = LongJobs(database)
        # These locks are not the campaign's lock, which is in the database. They only make servers take
        # turns: each server has one write, one read and one read on a thread under way at most.
        self._write_locks = PerServerLocks()
        self._read_locks = PerServerLocks()
        self._thread_locks = PerServerLocks()
        self._thread_slots = asyncio.Semaphore(_MOST_READS_IN_THREADS)

    async def close(self) -> None:
        await self.posted_cards.save()
        await self.database.close()

    # Requests

    def request(self, place: Place, actor: Actor, interaction_id: int | None = None) -> Request:
        return Request(self.games, self.dice, place, actor, interaction_id)

    def in_any_game(self, request: Request) -> Request:
        """Let a request reach a campaign whose game is switched off, to hand it over, export or erase it.

        With Manage Server, such a request also reaches a campaign whose channels the actor cannot view.
        """
        return replace(request, games=self.games.known, is_administrative=True)

    # Running rules

    async def commit(self, request: Request, rule: Rule, *, heavy: bool = False) -> Played:
        """Lock the campaign, run a rule, and save what the rule changes.

        A turn that goes over its read budget starts again on a thread, with the same dice. A turn that is
        known to be `heavy` goes straight to the thread.
        """
        async with self._write_locks[request.server]:
            if heavy:
                played = await self._run_in_thread(request, rule)
            else:
                played = await self._run_within_budget(request, rule)
            self.tell_listeners(request, played)
        return played

    async def commit_all(self, request: Request, rules: Sequence[Rule]) -> Played:
        """Play several turns in one transaction. The one reply begins with the last turn's card."""
        all_played = await self.write(request, lambda db: turns.commit_all(db, request, rules))
        for played in all_played:
            self.tell_listeners(request, played)
        *earlier, last = all_played
        return replace(last, earlier=earlier)

    async def start(self, request: Request, game: str, rule: Rule) -> Played:
        """Create a campaign, and run a rule as its first turn."""
        played = await self.write(request, lambda db: turns.start(db, request, game, rule))
        self.tell_listeners(request, played)
        return played

    async def read_only(self, request: Request, rule: Rule) -> Played:
        """Run a rule that only shows something, and so needs no lock."""
        return await self.query(request, lambda turn: recording.show(turn, rule))

    async def query(self, request: Request, question: Callable[[Turn], T]) -> T:
        """Load the campaign, and return the answer to a question about it."""
        return await self.read_campaign(request, lambda db, request: turns.query(db, request, question))

    def tell_listeners(self, request: Request, played: Played) -> None:
        """The turn is saved by now, so a listener that fails must not fail the command."""
        for listener in self.listeners:
            try:
                listener(request, played)
            except Exception:
                log.exception("A listener failed")

    async def _run_within_budget(self, request: Request, rule: Rule) -> Played:
        """Play a turn on the event loop, and move the turn to a thread if it reads too much."""
        dice = ReplayableDice(request.dice)
        budgeted = replace(request, dice=dice, has_read_budget=True)
        with suppress(OverBudget):
            return await self.database.write(lambda db: turns.commit(db, budgeted, rule))
        dice.rewind()
        return await self._run_in_thread(replace(request, dice=dice), rule)

    async def _run_in_thread(self, request: Request, rule: Rule) -> Played:
        """Play a turn on a thread with no lock, and then take the campaign's lock only to save the turn."""
        campaign, played = await self.read_in_thread(
            request, lambda db: turns.play_unlocked(db, request, rule)
        )
        return await self.database.write(
            lambda db: turns.save_unless_overtaken(db, request, campaign, played)
        )

    # Transactions, at which servers take turns

    async def write(self, request: Request, work: Work[T]) -> T:
        async with self._write_locks[request.server]:
            return await self.database.write(work)

    async def read(self, request: Request, work: Work[T]) -> T:
        async with self._read_locks[request.server]:
            return await self.database.read(work)

    async def read_campaign(self, request: Request, work: Callable[[Connection, Request], T]) -> T:
        """Run a read that loads the campaign. If the read goes over its budget, run it again on a thread."""
        budgeted = replace(request, has_read_budget=True)
        async with self._read_locks[request.server]:
            with suppress(OverBudget):
                return await self.database.read(lambda db: work(db, budgeted))
            return await self.read_in_thread(request, lambda db: work(db, request))

    async def read_in_thread(self, request: Request, work: Work[T]) -> T:
        """Run a slow read on a thread. The server's other commands do not wait for this read."""
        async with self._thread_locks[request.server], self._thread_slots:
            return await self.database.read_in_thread(work, partial(fairness.run_in_thread, request.server))

    @asynccontextmanager
    async def pausing_commands(self, server: int) -> AsyncIterator[None]:
        """Keep a server's commands waiting until the block ends.

        Inside the block, call `self.database` directly. `self.read` and `self.write` would wait for ever for
        the locks that the block holds.
        """
        async with self._write_locks[server], self._read_locks[server]:
            yield

    # What is stored outside a campaign's documents

    async def campaigns_on(self, place: Place, actor: Actor) -> dict[str, str]:
        """The ids of the campaigns on a server that the actor may know of, by name."""
        return await self.database.read(lambda db: campaigns.known_to(db, place, actor))

    async def require_free_channel(self, request: Request, channels: tuple[int, ...]) -> None:
        """Refuse a channel that belongs to another GM's campaign. `channels` is as in `Place`."""
        await self.read(request, lambda db: turns.require_free_channel(db, request, channels))

    async def macros(self, request: Request) -> list[Macro]:
        return await self.read(request, lambda db: macros.load(db, request))

    async def edit_macros(self, request: Request, rule: Callable[[list[Macro]], MacroEdit]) -> Card:
        return await self.write(request, lambda db: macros.edit(db, request, rule))

    async def keep_pages(self, campaign_id: str, body: str) -> str:
        """Store the remaining pages of a long reply, and return the key for `kept_pages`."""
        return await self.database.write(lambda db: pages.keep(db, campaign_id or None, body))

    async def kept_pages(self, key: str) -> str | None:
        return await self.database.read(lambda db: pages.find(db, key))

    async def reveal(
        self, request: Request, message_id: int, roll_interaction_id: int, title: str | None
    ) -> bool:
        """Put a secret roll in everyone's history. Return False if its card had been revealed before.

        `message_id` is the roll's private card, and `roll_interaction_id` is the command that made the roll.
        """
        return await self.write(
            request, lambda db: reveals.reveal(db, request, message_id, roll_interaction_id, title)
        )

    async def unreveal(self, message_id: int) -> None:
        """Let a card that could not be posted be revealed again."""
        try:
            await self.database.write(lambda db: reveals.unreveal(db, message_id))
        except StoreError as error:
            log.warning("A roll that was not posted stays revealed: %s", error)
