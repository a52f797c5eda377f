"""/roll and /odds from a user's own install. The simulator cannot send such an interaction."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.loopback.play import GM

ANN = 101
ON_A_SERVER, WITH_THE_BOT, AMONG_USERS = 0, 1, 2  # Discord's contexts


@pytest.fixture
async def bot(host, discord):
    discord.application["integration_types_config"] = {"0": {}, "1": {}}
    host.hurried = True
    return await host.start()


@pytest.fixture
async def ann_has_a_sheet(bot, discord, server):
    await discord.do(server, GM, "game start", system="stonetop")
    await discord.do(server, ANN, "character create", name="Wenna", archetype="Ranger", stats="0 1 0 2 1 -1")
    await discord.do(server, ANN, "macro save", name="sword", dice="d1+40")


def installed(discord, context, *, on_server=None):
    owners = {"1": str(ANN)}
    if on_server:
        owners["0"] = str(on_server)
    discord.more = {"context": context, "authorizing_integration_owners": owners}


def stored_rows(host):
    with closing(sqlite3.connect(host.folder / "data/haversack.db")) as database:
        return [line for line in database.iterdump() if line.startswith("INSERT")]


async def test_only_roll_and_odds_can_be_installed_by_a_user(bot, discord):
    installable = {
        command["name"]: command for command in discord.commands if 1 in command["integration_types"]
    }
    assert set(installable) == {"roll", "odds"}
    assert installable["roll"]["contexts"] == [ON_A_SERVER, WITH_THE_BOT, AMONG_USERS]


async def test_no_command_can_be_if_the_application_does_not_allow_it(host, discord):
    await host.start()
    assert all(command["integration_types"] == [0] for command in discord.commands)


@pytest.mark.parametrize("context", [ON_A_SERVER, AMONG_USERS])
async def test_where_the_bot_is_not_installed_nothing_is_read_or_stored(
    ann_has_a_sheet, host, discord, server, context
):
    before = stored_rows(host)
    installed(discord, context)  # The server has removed the bot, and its campaign waits.

    rolled = await discord.do(server, ANN, "roll", dice="d1+5")
    assert "= 6" in rolled.text and "Wenna" not in rolled.text
    assert "= 6" in (await discord.click(rolled, "Roll again")).text
    secret = await discord.do(server, ANN, "roll", dice="d1+7", secret=True)
    assert "= 8" in (await discord.click(secret, "Reveal")).text
    assert "41.7%" not in (await discord.do(server, ANN, "odds", dice="2d6")).text  # no moves' bands

    for dice in ("2d6+WIS", "sword"):
        assert not (await (await discord.send(server, ANN, "roll", dice=dice))).succeeded
    assert not (await discord.autocomplete(server, ANN, "roll", "character")).choices
    assert stored_rows(host) == before


async def test_a_server_that_has_the_bot_keeps_its_sheets_and_macros(ann_has_a_sheet, discord, server):
    installed(discord, ON_A_SERVER, on_server=server)
    assert "= 3" in (await discord.do(server, ANN, "roll", dice="d1+WIS")).text
    assert "= 41" in (await discord.do(server, ANN, "roll", dice="sword")).text


async def test_a_direct_message_to_the_bot_keeps_the_macros(ann_has_a_sheet, discord, server):
    installed(discord, WITH_THE_BOT)
    assert "= 41" in (await discord.do(server, ANN, "roll", dice="sword")).text
