"""A simulated server with the real bot on it, and a SQLite file that lasts as long as the demo."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

import simcord

from bot.client import create_bot
from bot.core.dice.source import Dice
from bot.demo.driver import Seat
from bot.demo.simulation import Simulation
from bot.settings import Settings
from bot.ui.live.keeper import SECONDS_PER_BEAT


class Stage:
    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        self.server = env.create_guild("Haversack demo")
        self.members = [
            self.server.add_member(env.create_user(name)) for name in ("Player 1", "Player 2", "GM")
        ]

    def table(self, name: str) -> list[Seat]:
        """Seat two players and their GM in a new channel."""
        channel = self.server.create_text_channel(name)
        return [Seat(member, channel) for member in self.members]

    def preview(self, seat: Seat) -> simcord.Preview:
        """A page on loopback that shows the seat's channel, where anyone at the table can type and click."""
        others = [member for member in self.members if member is not seat.member]
        viewers = [seat.member, *others]  # the page opens as the first viewer
        now = datetime.now(UTC)  # The history has real times, and the simulator's own clock does not.
        return self.env.preview(seat.channel, viewers=viewers, layout="channel", presentation_time=now)


@asynccontextmanager
async def stage(dice: Dice | None = None) -> AsyncIterator[Stage]:
    with tempfile.TemporaryDirectory(prefix="haversack-demo-") as folder:
        # No environment and no .env file: the demo never sees an operator's token or database.
        settings = Settings.model_construct(database_url=f"sqlite:///{Path(folder) / 'demo.db'}")
        bot = create_bot(settings, dice)
        simulation = Simulation(bot, seconds_per_action=SECONDS_PER_BEAT)  # so that live cards are redrawn
        simulation.backend.bot_user.name = "Haversack"
        try:
            await simulation.start()
            yield Stage(simulation)
        finally:
            await simulation.shutdown()
            await bot.app.database.close()
