"""Undo and /forget-me, on Stonetop's sheets."""

import pytest

from tests.support.files import exported, found_in


async def undone(player, card):
    return (await player.press(card, "Undo")).text.splitlines()[1:]


async def test_one_item_does_not_stand_in_anothers_way(village):
    ann = village.ann
    bedroll = await ann.do("item add", name="bedroll")
    await ann.do("item add", name="chalk")
    assert await undone(ann, bedroll) == ["Rhianna: Load 1 (light) → 0 (light) · −Bedroll"]
    sheet = (await ann.do("sheet")).text
    assert "Chalk" in sheet and "Bedroll" not in sheet


async def test_nor_one_member_of_a_crew_in_anothers(village):
    bob = village.bob
    await bob.do("follower add", name="Crew", members=3)
    first = await bob.do("harm", amount="2", character="Crew", member="1")
    await bob.do("harm", amount="3", character="Crew", member="2")
    assert await undone(bob, first) == ["Crew: #1 HP 4/6 → 6/6"]


async def test_a_stat_and_a_debility_are_shown(village):
    ann = village.ann
    stat = await ann.do("character set", field="WIS", value="+3")
    dazed = await ann.do("harm", condition="dazed")
    await ann.do("character set", field="STR", value="+1")
    await ann.do("harm", condition="weakened")
    assert await undone(ann, stat) == ["Rhianna: WIS +3 → +2"]
    assert await undone(ann, dazed) == ["Rhianna: Debilities −dazed"]


async def test_forgetting_flint_leaves_flint_and_steel_and_everyones_undo(village):
    ann, bob, cat = village.ann, village.bob, village.cat
    await cat.do("character create", name="Flint", archetype="Fox", stats="0 0 0 0 0 0")
    await ann.do("item add", name="Flint and steel", load=0, count=2)
    await ann.do("item give", item="Flint and steel", to="Flint")
    await bob.do("harm", amount="3")
    await bob.do("character set", field="notes", value="Flint owes me a drink")
    before = (await exported(village.gm))["history"]
    await cat.press(await cat.do("forget-me"), "Forget me")

    after = (await exported(village.gm))["history"]
    assert [one for one in after if one.get("actor_id") == str(bob.id)] == [
        one for one in before if one.get("actor_id") == str(bob.id)
    ]
    history = await ann.history(character="Rhianna")
    assert (
        "Gift · Rhianna to someone — ann\nFlint and steel\n" in history and "someone and steel" not in history
    )
    assert "Notes Flint owes me a drink → none" in (await bob.do("undo")).text
    assert "Flint and steel ×1 → ×2" in (await ann.do("undo")).text
    assert "HP 17/20 → 20/20" in (await village.gm.do("undo")).text


async def test_the_others_keep_their_picks_in_a_shared_choice(village):
    ann, bob = village.ann, village.bob
    struggle = await ann.press(await village.gm.do("struggle"), "WIS", faces=[6, 6])
    await bob.press(struggle, "STR", faces=[1, 1])
    camp = await village.gm.do("camp")
    for player in (ann, bob):
        await player.pick(await player.press(camp, "My line"), "Food", "Fed some other way")
    await ann.press(await ann.do("forget-me"), "Forget me")
    assert await found_in(village.bot.app.database, ann.id, "Rhianna") == []
    waiting = (await bob.do("pending")).text
    assert "Caradoc: 2d6 [1, 1]" in waiting and "0 mouths" in waiting


@pytest.mark.database
async def test_a_sheet_that_the_gm_began_for_them_goes_too(village):
    await village.gm.do("character create", name="Sorrel", archetype="Fox", player=village.cat)
    await village.gm.do(
        "character create", name="Dock", archetype="Fox", stats="0 0 0 0 0 0", player=village.cat
    )
    await village.gm.press(await village.gm.do("undo"), "Remove")
    await village.cat.press(await village.cat.do("forget-me"), "Forget me")
    assert await found_in(village.bot.app.database, village.cat.id, "Sorrel", "Dock") == []


async def test_an_aider_is_erased_from_the_sheet_the_roll_and_the_choice_that_it_left_open(village):
    ann, bob = village.ann, village.bob
    await bob.pick(await bob.do("move", name="Aid"), "for whom", "Rhianna")
    foraged = await ann.press(await ann.do("forage", faces=[6, 6, 6, 1]), "Discovery")
    await bob.pick(await bob.do("move", name="Aid"), "for whom", "Rhianna")
    await bob.press(await bob.do("forget-me"), "Forget me")
    assert await found_in(village.bot.app.database, bob.id, "Caradoc") == []
    assert "advantage: Aid" in (await ann.press(foraged, "Avoid danger")).text.splitlines()
    assert "Advantage held: Aid" in (await ann.do("sheet")).text


async def test_erasing_an_aider_leaves_the_attack_on_its_damage_card(village):
    ann, bob = village.ann, village.bob
    await bob.pick(await bob.do("move", name="Aid"), "for whom", "Rhianna")
    damage = await ann.press(await ann.do("move", name="Clash", faces=[1, 4, 4]), "Deal damage", faces=[3])
    await bob.press(await bob.do("forget-me"), "Forget me")
    await ann.pick(await ann.press(damage, "Adjust"), "Change it by", "+1")
    assert "Weak hit · 8" in village.now(damage).text
