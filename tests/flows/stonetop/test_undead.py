"""A Revenant and a Thrall at a table: a fight, a camp, an export and an erasure."""

from tests.support.files import attached, document, exported


async def sheet_of(village, name):
    return document(await exported(village.gm), name)["body"]


async def test_a_character_dies_in_a_fight_and_rises_as_a_revenant(village):
    gm, ann = village.gm, village.ann
    await gm.do("foe add", name="Brute", hp=10, damage="d12+8")
    fallen = await gm.do("foe attack", foe="Brute", target="Rhianna", faces=[12])
    missed = await ann.press(fallen, "Death's Door", faces=[2, 2])
    await ann.press(missed, "Lingers on")
    which = await ann.do("pending")
    assert "not yours" in await village.refusal(village.bob.click(which, "Revenant"))
    form = await ann.press(await ann.press(which, "Revenant"), "Make the choices")
    await ann.fill(
        form, {"instinct": "Ennui", "purpose": "Longing", "purpose_names": "Eira", "mark": "Nightkin"}
    )

    struck = await gm.do("foe attack", foe="Brute", target="Rhianna", faces=[3])
    assert (await sheet_of(village, "Rhianna"))["hp"] == 9 - 6  # half of 11, rounded up
    fallen = await gm.press(struck, "Undying: full damage")
    await ann.press(await ann.press(fallen, "Undying", faces=[5, 5]), "Maimed")
    await ann.press(await ann.do("move", name="Longing"), "Vigil: all HP")
    assert (await sheet_of(village, "Rhianna"))["hp"] == 18

    assert "Implacable" in await ann.suggestions("move", "name", "Impl")
    assert "CON" in (await ann.do("odds", dice="Undying")).text
    assert "Nightkin" in (await village.bob.do("help", topic="Revenant")).text
    _, pdf = await attached(await ann.press(await ann.do("sheet"), "Download"))
    assert pdf.startswith(b"%PDF")


async def test_an_insert_and_its_open_choices_survive_an_export(village):
    gm, bob = village.gm, village.bob
    await bob.do("character set", field="insert", value="Thrall")
    asked = await gm.do("game delete")
    await gm.press(asked, "Delete")
    await gm.do("game import", file=await attached(asked))

    form = await bob.press(await bob.do("pending"), "Make the choices")
    answers = {"master": "Hlad", "impulse": "Leave others wanting", "instinct": "Shame", "mark": "Red Wrath"}
    await bob.fill(form, answers)
    caradoc = await sheet_of(village, "Caradoc")
    assert (caradoc["undeath"]["master"], caradoc["max_hp"]) == ("Hlad", 18)


async def test_an_erased_thrall_leaves_nothing_behind(village):
    ann, bob = village.ann, village.bob
    await bob.do("character set", field="insert", value="Thrall")
    await bob.do("character set", field="master", value="Hlad the Maw")
    await bob.do("character set", field="marks", value="+Quicksilver Dreams")
    await bob.do("outfit", items="supplies")
    await ann.press(await ann.do("camp"), "Rest")
    await bob.press(await bob.do("forget-me"), "Forget me")

    export = await exported(village.gm)
    assert "Hlad" not in str(export) and "Caradoc" not in str(export)
    assert [edge["giver"] for edge in document(export, "Rhianna")["body"]["disadvantage"]] == [""]


async def test_the_counters_button_earns_the_reward_for_a_fourth_favor_once(village):
    await village.bob.do("character set", field="insert", value="Thrall")
    full = await village.bob.do("counter", name="Favor", value=3)
    await village.refusal(village.ann.click(full, "+1"))
    _, second_click = await village.double_click(village.bob, full, "+1")
    assert second_click.refused
    assert (await sheet_of(village, "Caradoc"))["undeath"]["rewards_due"] == 1
