"""Counting what an evening on the simulator costs its players: commands, clicks and words to read."""

import re
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from types import SimpleNamespace

from bot.demo.driver import Message, Seen
from bot.demo.stage import stage
from tests.support.dice import ScriptedDice
from tests.support.table import Player, Table

_WORD = re.compile(r"\S*\w\S*")  # A figure such as 9/18 is a word, and a dot or an arrow is not.


class Tally:
    """Acts for the players, and counts each action."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._earlier_messages = len(table.channel.history())
        self._actions: Counter[str] = Counter()

    @property
    def commands(self) -> int:
        return self._actions["command"]

    @property
    def clicks(self) -> int:
        """Buttons pressed, menus answered and forms sent."""
        return self._actions["click"]

    def public_cards(self) -> list[str]:
        """The text of each public card that was posted since the count began, as the card stands now."""
        return [Message(message).text for message in self._table.channel.history()[self._earlier_messages :]]

    def posted_card_with(self, label: str) -> Seen:
        """The newest public card that has a button with this label."""
        for posted in reversed(self._table.channel.history()):
            card = Seen(None, [Message(posted)])
            if label in card.labels:
                return card
        raise LookupError(f"No card has a button called {label}.")

    def public_words(self) -> int:
        return sum(len(_WORD.findall(text)) for text in self.public_cards())

    async def types(self, player: Player, command: str, /, faces: tuple[int, ...] = (), **options) -> Seen:
        self._actions["command"] += 1
        return await player.do(command, faces, **options)

    async def presses(self, player: Player, card: Seen, label: str, *faces: int) -> Seen:
        self._actions["click"] += 1
        return await player.press(card, label, faces)

    async def picks(
        self, player: Player, card: Seen, menu: str, *labels: str, faces: tuple[int, ...] = ()
    ) -> Seen:
        self._actions["click"] += 1
        return await player.pick(card, menu, *labels, faces=faces)

    async def fills(self, player: Player, form: Seen, answers: dict[str, str]) -> Seen:
        self._actions["click"] += 1
        return await player.fill(form, answers)


@asynccontextmanager
async def simulated_table() -> AsyncIterator[Table]:
    """A table whose dice are scripted where a script is given, and otherwise seeded."""
    dice = ScriptedDice()
    dice.seed(1)
    async with stage(dice) as simulated:
        table = Table(simulated.env, None, dice, SimpleNamespace(records=[]))
        await simulated.env.settle()
        yield table
