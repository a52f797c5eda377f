"""Winter's Bones and the plain sheet: a fight that is played from its card."""

import pytest

GAMES = {
    "winters-bones": {"archetype": "Palefur", "stats": "9 15 11 8 10 12 13 14 7"},
    "other": {"archetype": "Fletcher"},
}
HP_FIELDS = {"winters-bones": "Resolve", "other": "HP"}


@pytest.fixture(params=GAMES)
async def fight(table, request):
    """Sorrel has a needle and 4 hit points, and faces three rats of 9."""
    game = request.param
    await table.gm.do("game start", system=game)
    table.dice.seed(1)
    await table.ann.command("character create", name="Sorrel", **GAMES[game])
    await table.ann.do("character set", field=f"Max {HP_FIELDS[game]}", value="4")
    await table.ann.do("character set", field=HP_FIELDS[game], value="4")
    await table.ann.do("item add", name="Pin (d6)")
    await table.gm.do("foe add", name="Rat", count=3, hp=9, damage="d4")
    return await table.gm.do("fight show")


async def harm_to_foes(table):
    [fight] = [document for document in (await table.state()).values() if "rounds" in document]
    return [foe["harm"] for foe in fight["foes"]]


async def test_a_weapon_is_rolled_again_for_each_picked_foe(table, fight):
    damage = await table.ann.pick(await table.ann.press(fight, "Attack"), "Attack with", "Pin", faces=[5])
    assert not damage.private
    await table.ann.pick(damage, "Apply to several", "Rat 1", "Rat 3", faces=[2])
    assert await harm_to_foes(table) == [5, 0, 2]


async def test_plain_dice_stand_in_for_a_weapon(table, fight):
    damage = await table.ann.pick(await table.ann.press(fight, "Attack"), "Attack with", "d12", faces=[8])
    await table.ann.press(damage, "Apply to Rat 2")
    assert await harm_to_foes(table) == [0, 8, 0]


async def test_two_foes_each_roll_and_their_victim_has_one_line(table, fight):
    panel = await table.gm.pick(
        await table.gm.press(fight, "Foe attacks (GM)"), "Which foes", "Rat 1", "Rat 2"
    )
    harmed = await table.gm.press(await table.gm.pick(panel, "Whom", "Sorrel"), "Roll damage", [1, 2])
    assert "4 → 1/4" in harmed.text
