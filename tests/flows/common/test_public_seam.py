"""The Python that the manual promises to keep."""

import simcord

from bot.client import create_bot
from bot.demo.driver import Message
from bot.settings import Settings
from tests.support.dice import ScriptedDice


async def test_building_the_bot_touches_nothing_and_it_closes_unused(tmp_path):
    bot = create_bot(Settings(database_url=f"sqlite:///{tmp_path / 'new' / 'table.db'}"))
    await bot.close()
    assert bot.is_closed() and not list(tmp_path.iterdir())


async def test_the_bot_rolls_the_dice_that_it_is_given_and_releases_its_database(tmp_path):
    bot = create_bot(
        Settings(database_url=f"sqlite+aiosqlite:///{tmp_path / 'table.db'}"), dice=ScriptedDice(3, 4)
    )
    async with simcord.run(bot, settle_timeout=30) as env:
        server = env.create_guild()
        player = server.add_member(env.create_user("ann"))
        rolled = await player.slash(server.create_text_channel("play"), "roll", dice="2d6+1")
        assert "**8**" in Message(rolled.response.message).source
    await bot.close()
    assert [file.name for file in tmp_path.iterdir()] == [
        "table.db"
    ]  # the last connection takes the log away
