"""A game of Marbles on a real database, with no Discord."""

from datetime import date

from bot.app import transfers
from bot.app.app import App
from bot.app.games import Games
from bot.common import campaigns, characters
from bot.common.archive.importing import Surroundings
from bot.core.card import Card
from bot.core.turn import Actor
from bot.store.database import Database
from bot.store.play import turns
from bot.store.play.campaigns import Place
from tests.support.dice import SeededDice
from tests.support.marbles import MARBLES, Kid


class Desk:
    def __init__(self, url, game=MARBLES):
        self.database, self.game = Database(url), game

    async def __aenter__(self):
        await self.database.open()
        return self

    async def __aexit__(self, *_):
        await self.database.close()

    def request(self, interaction=None, channel=10):
        place = Place(1, (channel,))
        return turns.Request({"marbles": self.game}, SeededDice(1), place, Actor(7, "gm"), interaction)

    async def start(self):
        """A campaign in which Ada and Bo have five marbles each."""
        await self.database.write(
            lambda db: turns.start(
                db, self.request(), "marbles", lambda turn: campaigns.start(turn, "Yard", 10)
            )
        )
        await self.play(lambda turn: characters.create(turn, "Ada", "Shooter", None, None))
        await self.play(lambda turn: characters.create(turn, "Bo", "Shooter", None, None))

    async def play(self, rule, interaction=None, channel=10):
        return await self.database.write(
            lambda db: turns.commit(db, self.request(interaction, channel), rule)
        )

    async def read(self, question, channel=10):
        return await self.database.read(lambda db: turns.query(db, self.request(channel=channel), question))

    @property
    def app(self):
        return App(self.database, SeededDice(1), Games([self.game]))

    async def export(self, channel=10):
        """The card, and its file."""
        card = await transfers.export(self.app, self.request(channel=channel), date(2026, 1, 2))
        return card, card.attachment.make()

    async def import_campaign(self, data, channel):
        async def download():
            return data

        around = Surroundings(channel, [], [])
        return await transfers.import_campaign(self.app, self.request(channel=channel), download, around)

    async def marbles(self):
        return await self.read(lambda turn: [kid.marbles for kid in turn.campaign.all(Kid)])

    async def history(self):
        return await self.read(lambda turn: turn.journal.entries(limit=10_000, secrets=True))


def win(turn):
    """A marble for each kid."""
    for kid in turn.campaign.all(Kid):
        kid.marbles += 1
    return Card("Win")
