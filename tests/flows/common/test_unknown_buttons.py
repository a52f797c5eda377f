"""A control whose id is not understood changes nothing, and says so privately."""

import pytest

from bot.core.card import Card
from bot.demo.driver import seen
from bot.ui.custom_id import CustomId
from tests.support import marbles
from tests.support.files import rows


async def press(table, player, custom_id, component="button"):
    """Post a control with this id, as another release might have, and use it."""
    if component == "button":
        control = {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}
    else:
        control = {"type": 3, "custom_id": custom_id, "options": [{"label": "Old", "value": "old"}]}
    backend = table.env.backend
    rows_of_controls = [{"type": 1, "components": [control]}]
    backend.create_message(
        player.channel.id, backend.bot_user.id, "Old", components=rows_of_controls, broadcast=False
    )
    message = max(player.channel.history(viewer=player.member), key=lambda message: message.id)
    if component == "button":
        return seen(await player.member.click(message, custom_id=custom_id))
    return seen(await player.member.select(message, ["old"], custom_id=custom_id))


async def assert_not_understood(table, player, custom_id, component="button"):
    before = await rows(table.bot.app.database)
    refusal = table.checked(await press(table, player, custom_id, component))
    assert refusal.refused and refusal.private, custom_id
    assert "no longer understand" in refusal.text and "/pending" in refusal.text, custom_id
    assert await rows(table.bot.app.database) == before, custom_id


async def test_an_id_that_cannot_be_read_is_refused_and_the_choice_stays_open(yard):
    shot = await yard.ann.do("shoot", faces=[4])
    aggie = CustomId.parse(shot.messages[0].buttons[0].custom_id)
    campaign, gm = aggie.campaign_id, yard.gm.id
    for custom_id in (
        "hv:",
        f"hv:a:{campaign}:{aggie.target}",
        f"hv:z:{campaign}:{aggie.target}::Aggie",
        f"hv:a:{campaign}:{aggie.target}:panel:Aggie",
        f"hv:u:{campaign}:last::",
        f"hv:u:{campaign}:{2**63}::",
        f"hv:s:{campaign}:juggle::",
        f"hv:p:{campaign}:juggle::3",
        f"hv:s:{campaign}:weather::",  # another game's shortcut
        f"hv:s:{campaign}:page::",
        f"hv:s:{campaign}:more::abc:one:0",
        f"hv:p:{campaign}:delete::",
        f"hv:p:{campaign}:delete::{gm}",
        f"hv:p:{campaign}:forget::me:now",
    ):
        await assert_not_understood(yard, yard.gm, custom_id)
    await assert_not_understood(yard, yard.ann, "hv:a:short", component="menu")
    assert "Marbles 9" in (await yard.ann.press(await yard.ann.do("pending"), "Aggie")).text


async def test_a_shortcut_whose_argument_cannot_be_read_is_refused(yard):
    shot = await yard.ann.do("shoot", faces=[4])
    campaign = CustomId.parse(shot.messages[0].buttons[0].custom_id).campaign_id
    unreadable = {
        "undo": ["", "last", "9" * 30],
        "undo-instead": ["", "3", "3:mine"],
        "history": ["", ":older"],
        "pending": ["", "-1"],
        "recap": ["", "yesterday"],
        "table": ["Weather", "first:Weather"],
        "clock": ["", "doom:half"],
        "inventory": ["", "ann:Lowri:0", "ann::"],
        "inventory-item": ["", "ann::0"],
        "inventory-edit": ["", "ann::0"],
        "counter": ["", "ann:1:up:Luck"],
        "camp": ["", "a:b"],
        "sheet": ["", "a:b"],
        "again": ["", ":"],
    }
    for shortcut, arguments in unreadable.items():
        for argument in arguments:
            await assert_not_understood(yard, yard.gm, f"hv:s:{campaign}:{shortcut}::{argument}")


async def test_an_unknown_shortcut_is_refused_where_there_is_no_campaign(table):
    await assert_not_understood(table, table.ann, "hv:s::juggle::")


@pytest.mark.parametrize("place", ["99:0", "0:99"])
async def test_a_page_that_never_existed_is_refused(yard, monkeypatch, place):
    monkeypatch.setattr(marbles, "shoot", lambda turn, name: Card("Long", ["x" * 1000] * 40))
    pager = (await yard.ann.do("shoot")).holding("Next")
    button = CustomId.parse(pager.buttons[0].custom_id)
    key = button.action.partition(":")[0]
    await assert_not_understood(yard, yard.ann, str(button._replace(action=f"{key}:{place}")))
