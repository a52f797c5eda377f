"""One place that runs rules in transactions, and tells the listeners what was committed."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.app import fairness
from bot.app.fairness import Lines
from bot.app.games import Games
from bot.app.long_jobs import LongJobs
from bot.app.posted_cards import PostedCards
from bot.common.dice.macro_commands import Edit
from bot.common.dice.macros import Macro
from bot.core import recording
from bot.core.card import Card
from bot.core.dice.source import Dice, SameDice
from bot.core.recording import Played
from bot.core.turn import Actor, Rule, Turn
from bot.store.database import Connection, Database, StoreError, Work
from bot.store.messages import pages
from bot.store.play import campaigns, macros, turns
from bot.store.play.campaigns import Place
from bot.store.play.scales import TooHeavy
from bot.store.play.turns import Request

__all__ = ["App", "Listener", "Request"]

log = logging.getLogger(__name__)

_APART = 3  # turns on threads, or waiting for one, each with a connection

T = TypeVar("T")
# Called after each commit, before the reply is sent. It must not block: slow work belongs in a task.
Listener = Callable[[Request, Played], None]


class App:
    def __init__(
        self, database: Database, dice: Dice, games: Games, listeners: Iterable[Listener] = ()
    ) -> None:
        self.database = database
        self.dice = dice
        self.games = games
        self.listeners = list(listeners)
        self.posted_cards = PostedCards(database)
        self.jobs = LongJobs(database)
        self._writers, self._readers, self._apart = Lines(), Lines(), Lines()
        self._room_apart = asyncio.Semaphore(_APART)

    def request(self, place: Place, actor: Actor, interaction_id: int | None = None) -> Request:
        return Request(self.games, self.dice, place, actor, interaction_id)

    def in_any_game(self, request: Request) -> Request:
        """For handing over, exporting and erasing, which reach a campaign even if its game is left out."""
        return replace(request, games=self.games.known)

    async def commit(self, request: Request, rule: Rule, *, heavy: bool = False) -> Played:
        """Lock the campaign, run a rule and keep what it changes.

        A turn that reads much, or is known to be `heavy`, is played on a thread and then takes the lock.
        """
        dice = SameDice(request.dice)
        light = replace(request, dice=dice, light=True)
        async with self._writers[request.server]:
            if not heavy:
                with suppress(TooHeavy):
                    return self.committed(
                        request, await self.database.write(lambda db: turns.commit(db, light, rule))
                    )
            dice.rewind()
            again = replace(request, dice=dice)
            turn = await self.read_apart(request, lambda db: turns.play_apart(db, again, rule))
            return self.committed(request, await self.database.write(lambda db: turns.keep(db, again, *turn)))

    async def commit_all(self, request: Request, rules: Sequence[Rule]) -> Played:
        """Several turns in one transaction, with one reply that begins with the last turn's card."""
        done = await self.write(request, lambda db: turns.commit_all(db, request, rules))
        *earlier, last = [self.committed(request, played) for played in done]
        return replace(last, earlier=earlier)

    async def start(self, request: Request, game: str, rule: Rule) -> Played:
        """The same in a new campaign."""
        played = await self.write(request, lambda db: turns.start(db, request, game, rule))
        return self.committed(request, played)

    async def read_only(self, request: Request, rule: Rule) -> Played:
        """Run a rule that only shows something, and so needs no lock."""
        return await self.query(request, lambda turn: recording.show(turn, rule))

    async def query(self, request: Request, question: Callable[[Turn], T]) -> T:
        return await self.look(request, lambda db, request: turns.query(db, request, question))

    async def look(self, request: Request, work: Callable[[Connection, Request], T]) -> T:
        """A read that loads the campaign, and so moves to a thread if that is big."""
        async with self._readers[request.server]:
            with suppress(TooHeavy):
                return await self.database.read(lambda db: work(db, replace(request, light=True)))
            return await self.read_apart(request, lambda db: work(db, request))

    async def read_apart(self, request: Request, work: Work[T]) -> T:
        """On a thread, and outside the lines that the server's commands wait in."""
        async with self._apart[request.server], self._room_apart:
            return await self.database.read_apart(work, partial(fairness.heavy, request.server))

    async def write(self, request: Request, work: Work[T]) -> T:
        """A transaction, when the request's server has its turn."""
        async with self._writers[request.server]:
            return await self.database.write(work)

    async def read(self, request: Request, work: Work[T]) -> T:
        async with self._readers[request.server]:
            return await self.database.read(work)

    @asynccontextmanager
    async def alone(self, server: int) -> AsyncIterator[None]:
        """Keep a server's other commands waiting. Within it, go straight to the database."""
        async with self._writers[server], self._readers[server]:
            yield

    def committed(self, request: Request, played: Played) -> Played:
        """Tell the listeners. The change is saved, so nothing that they do can fail the command."""
        for listener in self.listeners:
            try:
                listener(request, played)
            except Exception:
                log.exception("A listener failed")
        return played

    async def close(self) -> None:
        await self.posted_cards.save()
        await self.database.close()

    async def campaigns_on(self, place: Place) -> dict[str, str]:
        return await self.database.read(lambda db: campaigns.on_server(db, place))

    async def macros(self, request: Request) -> list[Macro]:
        return await self.read(request, lambda db: macros.load(db, request))

    async def edit_macros(self, request: Request, rule: Callable[[list[Macro]], Edit]) -> Card:
        return await self.write(request, lambda db: macros.edit(db, request, rule))

    async def keep_pages(self, campaign_id: str, body: str) -> str:
        return await self.database.write(lambda db: pages.keep(db, campaign_id or None, body))

    async def kept_pages(self, key: str) -> str | None:
        return await self.database.read(lambda db: pages.find(db, key))

    async def require_free(self, request: Request, channels: tuple[int, ...]) -> None:
        await self.read(request, lambda db: turns.require_free(db, request, channels))

    async def reveal(self, request: Request, message_id: int, rolled_in: int, title: str | None) -> bool:
        """True once for each secret roll's card. In a campaign, the roll also enters everyone's history."""
        return await self.write(request, lambda db: turns.reveal(db, request, message_id, rolled_in, title))

    async def unreveal(self, message_id: int) -> None:
        """Let a card that could not be posted be revealed again."""
        try:
            await self.database.write(lambda db: turns.unreveal(db, message_id))
        except StoreError as error:
            log.warning("A roll that was not posted stays revealed: %s", error)
