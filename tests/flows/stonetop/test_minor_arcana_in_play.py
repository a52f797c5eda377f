"""Minor arcana on the real bot: given, undone, pressed twice, and handed on while their spells last."""

import pytest

from tests.support.files import document, exported


async def sheet_of(village, name="Rhianna"):
    return document(await exported(village.gm), name)["body"]


async def hp_of(village, name="Rhianna"):
    sheet = await sheet_of(village, name)
    return sheet["hp"], sheet["max_hp"]


async def uses_of(village, kind, name="Rhianna"):
    sheet = await sheet_of(village, name)
    return sum(item["uses"] * item["count"] for item in sheet["gear"] if item["kind"] == kind)


async def show(village, name):
    return await village.ann.do("arcanum show", name=name)


async def unlocked(village, name):
    """The GM gives Rhianna an arcanum and fills its boxes, so that its steps cost her nothing."""
    await village.gm.do("arcanum give", name=name, character="Rhianna")
    more = await village.gm.press(await show(village, name), "More")
    await village.gm.pick(more, "Correct it", "Fill every box")
    return await village.ann.press(await show(village, name), "Unlock")


async def press(player, move, label, faces=()):
    return await player.press(await player.do("move", name=move), label, faces=faces)


async def roll(player, move, faces):
    card = await player.do("move", name=move, faces=faces)
    if "Keep this result" in card.labels:
        card = await player.press(card, "Keep this result")
    return card


async def test_a_step_that_costs_hp_and_a_debility_waits_until_both_can_be_paid(village):
    ann = village.ann
    await village.gm.do("arcanum give", name="A mummified hand", character="Rhianna")
    step = "Soak a red crystal (Value 1) a night in your blood: 5 HP, a debility"
    await ann.do("character set", field="debilities", value="weakened, dazed, miserable")
    card = await show(village, "A mummified hand")
    assert "cannot pay" in await village.refusal(ann.select(card, "Tick a step", step))

    await ann.do("character set", field="debilities", value="weakened, dazed")
    before = await village.state(prompts=False)
    await ann.pick(card, "Tick a step", step)
    rhianna = await sheet_of(village)
    assert (rhianna["hp"], len(rhianna["debilities"])) == (13, 3)
    await ann.do("undo")
    assert await village.state(prompts=False) == before


async def test_the_sinkhole_drains_hp_even_when_no_second_debility_is_left(village):
    await unlocked(village, "A giant's dormitory")
    await village.ann.do("character set", field="debilities", value="weakened, dazed")
    await village.ann.do("move", name="Sudden Sinkhole", faces=[4, 4, 4, 2, 3])
    assert await hp_of(village) == (13, 18)


async def test_a_galvanized_caster_can_end_the_spell_after_giving_the_scroll_away(village):
    ann = village.ann
    await unlocked(village, "An old scroll case")
    assert "Galvanized" not in (await ann.do("sheet")).text
    await ann.do("move", name="Galvanic Infusion", faces=[6, 6, 5])
    assert "Galvanized 1/1" in (await ann.do("sheet")).text
    await ann.do("item give", item="Laoj Daveth's Galvanic Infusion", to="Caradoc")
    assert await hp_of(village, "Caradoc") == (20, 20)

    card = await ann.do("move", name="Galvanic Infusion")
    _, second = await village.double_click(ann, card, "End the spell", faces=[2])
    assert second.refused
    assert await hp_of(village) == (18, 18)
    assert "Galvani" not in (await ann.do("sheet")).text
    await ann.do("undo")
    assert await hp_of(village) == (23, 23)


async def test_hp_in_ice_comes_back_to_its_weaver_who_has_given_the_codex_away(village):
    ann = village.ann
    await unlocked(village, "An oversized codex")
    await village.double_click(ann, await ann.do("move", name="Ice Weaving"), "Stone-hard: 1 HP")
    assert await hp_of(village) == (17, 17)
    await ann.do("item give", item="Ice Weaving", to="Caradoc")
    assert "The ice is gone" not in (await village.bob.do("move", name="Ice Weaving")).labels
    await ann.command("character set", field="consequences", value="none")
    await press(ann, "Ice Weaving", "The ice is gone")
    assert await hp_of(village) == (17, 18)


async def test_swapped_stats_can_be_swapped_back_with_no_jar_but_not_swapped_again(village):
    ann = village.ann
    await unlocked(village, "A large wooden jar")
    card = await press(ann, "Impudent Polymorph", "Demand: swap two stats")
    card = await ann.press(card, "Roll: +CHA", faces=[6, 6])
    which = await ann.press(card, "Impudent Polymorph: Swap two stats")
    await ann.pick(which, "Which?", "Rhianna: WIS and CHA swapped")
    await ann.do("item give", item="Impudent Polymorph", to="Caradoc")
    assert (await sheet_of(village))["stats"]["WIS"] == -1

    card = await ann.do("move", name="Impudent Polymorph")
    assert "Roll: +CHA" not in card.labels and "Demand: it lasts" not in card.labels
    await ann.press(card, "Swap your stats back")
    assert (await sheet_of(village))["stats"]["WIS"] == 2
    assert "swapped" not in (await ann.do("sheet")).text


async def test_the_pendant_loses_its_breath_when_it_is_handed_over(village):
    await unlocked(village, "A strange pendant")
    assert "Breath" not in (await village.ann.do("inventory")).text
    await roll(village.ann, "The Drowning Scale", [6, 6])
    assert "Breath 1/3" in (await village.ann.do("inventory")).text
    await village.ann.do("item give", item="The Drowning Scale", to="Caradoc")
    [pendant] = [item for item in (await sheet_of(village, "Caradoc"))["gear"] if item["arcanum"]]
    assert [track["value"] for track in pendant["tracks"]] == [0]
    await village.ann.do("undo")
    assert "Go an hour without air" in (await village.ann.do("move", name="The Drowning Scale")).labels


async def test_the_prayer_beads_feed_a_traveller_for_ten_days_for_each_preparation(village):
    ann = village.ann
    await ann.do("item add", name="Supplies", count=2)
    await village.bob.do("character retire", name="Caradoc")
    await unlocked(village, "A length of prayer beads")
    await ann.do("character set", field="preparation", value="2")
    await press(ann, "Cold Mind, Iron Body", "Live on this Preparation")
    supplies = await uses_of(village, "supplies")

    await ann.do("travel", days=9)
    assert (await sheet_of(village))["preparation"] == 2
    await ann.press(await ann.do("camp"), "Rest")
    assert (await sheet_of(village))["preparation"] == 1
    await ann.do("item drop", item="Cold Mind, Iron Body")
    await ann.do("travel", days=12)
    rhianna = await sheet_of(village)
    assert (rhianna["preparation"], rhianna["hunger"]) == (0, 0)
    assert await uses_of(village, "supplies") == supplies - 2


async def test_the_satchel_gives_one_use_a_day_whoever_holds_it(village):
    ann, bob = village.ann, village.bob
    await ann.do("item add", name="Supplies", count=3)
    await unlocked(village, "A beaded satchel")
    card = await press(ann, "Satchel of Plenty", "Take today's food", faces=[6])
    assert "Take today's food" not in card.labels
    await ann.do("item give", item="Satchel of Plenty", to="Caradoc")
    assert "Take today's food" not in (await bob.do("move", name="Satchel of Plenty")).labels
    supplies = await uses_of(village, "supplies")

    await ann.do("travel", days=4)  # Two people eat 8 uses, and the satchel gives 4 on those days.
    food_left = await uses_of(village, "supplies") + await uses_of(village, "provisions", "Caradoc")
    assert food_left == supplies - 8 + 4
    assert "Take today's food" in (await bob.do("move", name="Satchel of Plenty")).labels


async def test_the_metal_man_is_healed_by_repairs_and_not_by_rest(village):
    ann, gm = village.ann, village.gm
    await ann.do("item add", name="Supplies", count=2)
    await unlocked(village, "A metal man")
    await gm.do("harm", amount="10", character="Bronze protector")
    await ann.press(await ann.do("camp"), "Rest")
    assert "repairs" in await ann.refuse("recover", character="Bronze protector")
    await ann.do("follower dismiss", follower="Bronze protector")
    await press(ann, "Bronze Protector", "Light the stove")
    assert await hp_of(village, "Bronze protector") == (6, 13)
    await ann.do("heal", amount="4", character="Bronze protector")
    assert await hp_of(village, "Bronze protector") == (10, 13)


async def test_the_void_elemental_never_regains_loyalty(village):
    ann = village.ann
    await unlocked(village, "An oversized crown")
    card = await ann.do("move", name="Void Elemental")
    _, second = await village.double_click(ann, card, "The Words of Being")
    assert second.refused
    await ann.do("follower spend", follower="Void elemental")
    assert "never gains" in await ann.refuse("follower pay", follower="Void elemental")
    await ann.do("item give", item="Void Elemental", to="Caradoc")
    await press(village.bob, "Void Elemental", "The Words of Being")
    assert (await sheet_of(village, "Void elemental"))["loyalty"] == 2


async def test_the_bow_can_blow_up_only_on_double_ones(village):
    ann, label = village.ann, "Thunderbolt Bow: it blows up"
    await unlocked(village, "A bow with no string")
    assert label not in (await ann.do("move", name="Let Fly", faces=[2, 2])).labels
    await ann.press(await ann.do("move", name="Let Fly", faces=[1, 1]), label, faces=[1, 2, 3, 2, 2, 2])
    rhianna = await sheet_of(village)
    assert rhianna["hp"] == 12
    assert not [item for item in rhianna["gear"] if item["arcanum"]]
    await ann.do("undo")
    assert "Thunderbolt Bow" in await ann.suggestions("arcanum show", "name")


@pytest.mark.parametrize(("faces", "status"), [([5, 5], "active"), ([4, 4], "dead"), ([1, 2], "active")])
async def test_a_burial_in_the_goldleaf_cloak_fails_only_on_a_weak_hit(village, faces, status):
    ann, bob = village.ann, village.bob
    await unlocked(village, "A giant oak leaf")
    await ann.refuse("move", name="Goldleaf Burial")
    await ann.do("character set", field="hp", value="0")
    await ann.do("character retire", name="Rhianna", dead=True, heir="Caradoc")

    await roll(bob, "Goldleaf Burial", faces)
    rhianna = await sheet_of(village)
    cloaks = [item for item in (await sheet_of(village, "Caradoc"))["gear"] if item["arcanum"]]
    assert rhianna["status"] == status
    if status == "dead":
        assert len(cloaks) == 1
        return
    assert (rhianna["hp"], cloaks) == (18, [])
    assert "Rhianna" in (await ann.do("sheet")).text
    await bob.do("undo")
    assert (await sheet_of(village))["status"] == "dead"


async def test_thistlewisk_has_no_damage_to_deal(village):
    ann = village.ann
    card = await unlocked(village, "A stone idol")
    assert "Damage none" in " ".join(await ann.every_page(await ann.press(card, "Its back")))
    await press(ann, "The Angry Little God", "Beg it to wake")
    assert (await sheet_of(village, "All-mighty Thistlewisk"))["damage"] == "0"
    assert "Damage none" in (await ann.do("sheet", character="All-mighty Thistlewisk")).text
    assert "0 damage" in (await ann.do("damage", character="All-mighty Thistlewisk")).text
