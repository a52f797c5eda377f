"""A Stonetop fight that is played from its cards, with no typing once the foes are in."""

import pytest


@pytest.fixture
async def fight(village):
    """The card of a fight with seven crinwin, of 3 HP and no armor. Rhianna has a crew of three.

    Caradoc is Dangerous, so he rolls two dice of damage and keeps the higher.
    """
    await village.ann.do("follower add", name="Crew", members=3, tags="archers")
    await village.gm.do("foe add", name="Crinwin", count=7, hp=3, armor=0, damage="d6")
    return await village.gm.do("fight show")


async def documents(table):
    return list((await table.state()).values())


async def sheet(table, name):
    [found] = [document for document in await documents(table) if document.get("name") == name]
    return found


async def crew_hp(table):
    return [member["hp"] for member in (await sheet(table, "Crew"))["members"]]


async def harm_to_foes(table):
    [fight] = [document for document in await documents(table) if "rounds" in document]
    return [foe["harm"] for foe in fight["foes"]]


async def clash(player, fight, faces):
    return await player.press(await player.press(fight, "Attack"), "Clash", faces)


async def test_the_foe_that_a_weak_clash_fells_strikes_back_once_and_only_for_the_gm(village, fight):
    damage = await village.bob.press(await clash(village.bob, fight, [3, 3]), "Deal damage", [5, 1])
    dealt = await village.bob.pick(damage, "Apply to", "Crinwin 2")
    await village.refusal(village.bob.click(dealt, "Foe strikes back"))
    harmed, again = await village.double_click(village.gm, dealt, "Foe strikes back", [4])
    assert again.refused and "Crinwin 2 attacks" in harmed.text
    assert (await sheet(village, "Caradoc"))["hp"] == 20 - 4

    await village.bob.press(harmed, "Undo")
    assert (await sheet(village, "Caradoc"))["hp"] == 20
    assert await harm_to_foes(village) == [0, 3, 0, 0, 0, 0, 0]


async def test_on_a_miss_the_gm_picks_the_foes_and_the_victim_is_known(village, fight):
    missed = await clash(village.ann, fight, [1, 2])
    panel = await village.gm.press(missed, "Foe strikes back")
    assert panel.private and "Foe strikes back" not in village.now(missed).labels
    panel = await village.gm.pick(panel, "Which foes", "Crinwin 1", "Crinwin 5")
    harmed = await village.gm.press(panel, "Roll damage", [4])
    assert not harmed.private and (await sheet(village, "Rhianna"))["hp"] == 18 - (4 + 1)


async def test_a_clash_that_was_answered_before_its_damage_is_not_answered_again(village):
    await village.gm.do("foe add", name="Drake", hp=9, damage="d8")
    weak = await village.bob.do("move", name="Clash", faces=[3, 3])
    await village.gm.press(weak, "Foe strikes back", [2])
    damage = await village.bob.press(village.now(weak), "Deal damage", [5, 1])
    assert "Foe strikes back" not in damage.labels
    assert (await sheet(village, "Caradoc"))["hp"] == 20 - 2


@pytest.mark.parametrize(
    ("way", "faces", "is_open"), [("Damage, and keep clear", [2, 1], False), ("Damage +1d6", [2, 1, 2], True)]
)
async def test_a_weak_hit_that_becomes_strong_is_open_only_if_it_strikes_hard(
    village, fight, way, faces, is_open
):
    weak = await clash(village.bob, fight, [3, 4])
    await village.bob.pick(await village.bob.press(weak, "Adjust"), "Change it by", "+1")
    strong = village.now(weak)
    assert "Foe strikes back" not in strong.labels
    assert ("Foe strikes back" in (await village.bob.press(strong, way, faces)).labels) == is_open


async def test_nothing_strikes_back_from_a_fight_that_has_ended(village, fight):
    missed = await clash(village.ann, fight, [1, 2])
    await village.gm.press(fight, "End (GM)")
    await village.gm.do("foe add", name="Drake", hp=9, damage="d8")
    await village.refusal(village.gm.click(missed, "Foe strikes back"))


async def test_one_attacker_rolls_again_for_each_foe_that_is_picked(village, fight):
    """Page 215: one Clash, and a separate roll of damage for each foe."""
    damage = await village.bob.press(
        await clash(village.bob, fight, [6, 6]), "Damage, and keep clear", [2, 1]
    )
    dealt = await village.bob.pick(
        damage, "Apply to", "Crinwin 1", "Crinwin 2", "Crinwin 7", faces=[9, 1, 1, 1]
    )
    assert await harm_to_foes(village) == [2, 3, 0, 0, 0, 0, 1]
    assert (await village.ann.press(dealt, "Attack")).private


async def test_some_of_a_crew_shoot_with_a_tag_that_fits(village, fight):
    panel = await village.ann.pick(await village.ann.press(fight, "Attack"), "Who attacks", "Crew")
    panel = await village.ann.pick(panel, "All members", "#1", "#3")
    panel = await village.ann.pick(panel, "A tag or move", "archers")
    shot, again = await village.double_click(village.ann, panel, "Let Fly", [4, 5])
    assert again.refused and "Strong hit" in shot.text
    await village.ann.pick(await village.ann.press(shot, "Deal damage", [1]), "Apply to", "Crinwin 1")
    assert (await harm_to_foes(village))[0] == 1 + 1


async def test_two_players_attack_at_once_and_an_onlooker_cannot(village, fight):
    anns, bobs = await village.ann.press(fight, "Attack"), await village.bob.press(fight, "Attack")
    assert "Caradoc" in (await village.bob.pick(bobs, "no roll", "No weapon", faces=[3, 1])).text
    assert "Rhianna" in (await village.ann.press(anns, "Defend", [5, 5])).text
    await village.refusal(village.cat.click(fight, "Attack"))
    await village.refusal(village.ann.click(fight, "Foe attacks (GM)"))


async def test_the_gm_shares_foes_out_and_each_fallen_member_has_a_row(village, fight):
    panel = await village.gm.press(fight, "Foe attacks (GM)")
    await village.refusal(village.gm.click(panel, "Roll damage"))
    panel = await village.gm.pick(panel, "Which foes", "Crinwin 1", "Crinwin 2", "Crinwin 3")
    panel = await village.gm.pick(panel, "Whom", "Crew (#3)", "Crew (#1)")
    harmed = await village.gm.press(panel, "Roll damage", [5, 6])
    assert await crew_hp(village) == [0, 6, 0]

    await village.gm.press(harmed, "Dead", beside="#3")
    await village.ann.press(village.now(harmed), "Death's Door", [6, 6], beside="#1")
    members = (await sheet(village, "Crew"))["members"]
    assert (members[0]["hp"], members[2]["status"]) == (1, "dead")


async def test_a_picked_foe_that_falls_before_the_roll_does_not_attack(village, fight):
    panel = await village.gm.press(fight, "Foe attacks (GM)")
    panel = await village.gm.pick(panel, "Which foes", "Crinwin 1", "Crinwin 2")
    panel = await village.gm.pick(panel, "Whom", "Rhianna")
    await village.ann.do("harm", character="Crinwin 2", amount="3")
    await village.gm.press(panel, "Roll damage", [4])
    assert (await sheet(village, "Rhianna"))["hp"] == 18 - 4


async def test_foes_that_a_crew_felled_strike_back_at_the_members_whom_the_gm_picks(village, fight):
    weak = await village.ann.do("order", follower="Crew", move="Clash", member="1, 2", faces=[4, 4])
    damage = await village.ann.press(weak, "Deal damage", [4])
    dealt = await village.ann.pick(damage, "Apply to", "Crinwin 1", "Crinwin 2", faces=[3])
    panel = await village.gm.press(dealt, "Foe strikes back")
    await village.gm.press(
        await village.gm.pick(panel, "Whom", "Crew (#1)", "Crew (#2)"), "Roll damage", [1, 2]
    )
    assert await crew_hp(village) == [5, 4, 6]


async def test_a_clash_can_be_undone_after_its_offer_has_lapsed(village, fight):
    damage = await village.bob.press(await clash(village.bob, fight, [3, 3]), "Deal damage", [5, 1])
    dealt = await village.bob.pick(damage, "Apply to", "Crinwin 1", "Crinwin 2", faces=[1, 1])
    await village.gm.press(dealt, "Foe strikes back")
    for _step in ("Apply to", "Deal damage", "Clash"):
        await village.bob.do("undo")
    assert await harm_to_foes(village) == [0] * 7


async def test_open_panels_and_offers_are_not_pending_and_go_with_an_erased_player(village, fight):
    await clash(village.bob, fight, [1, 1])
    await village.bob.press(fight, "Attack")
    await village.gm.press(fight, "Foe attacks (GM)")
    for player in (village.gm, village.bob, village.ann):
        pending = await player.do("pending")
        assert not {"Clash", "Roll damage", "Foe strikes back"} & set(pending.labels)
    await village.bob.press(await village.bob.do("forget-me"), "Forget me")
    assert not any("victim" in document or "attacker" in document for document in await documents(village))


async def test_defy_danger_asks_for_its_stat_and_then_rolls_in_public(village, fight):
    asked = await village.ann.press(await village.ann.press(fight, "Attack"), "Defy Danger")
    rolled = await village.ann.press(asked, "WIS +2", [4, 4])
    assert not rolled.private and "Strong hit" in rolled.text


async def test_foes_flee_from_the_panel_and_undo_brings_them_back(village, fight):
    panel = await village.gm.press(fight, "Foe attacks (GM)")
    fled = await village.gm.press(
        await village.gm.pick(panel, "Which foes", "Crinwin 6", "Crinwin 7"), "They flee"
    )
    assert len(await harm_to_foes(village)) == 5
    await village.gm.press(fled, "Undo")
    assert len(await harm_to_foes(village)) == 7


async def test_the_take_the_hit_menu_moves_one_members_wound(village, fight):
    await village.ann.do("character set", character="Crew", field="readiness", value="1")
    await village.bob.do("move", name="Defend", faces=[5, 5])
    harmed = await village.gm.do("harm", character="Crew", member="1, 2", amount="6")
    await village.refusal(village.ann.select(harmed, "Take the hit", "Caradoc for #2"))
    await village.bob.pick(harmed, "Take the hit", "Caradoc for #2")
    caradoc = await sheet(village, "Caradoc")
    assert (await crew_hp(village), caradoc["hp"], caradoc["readiness"]) == ([0, 6, 6], 14, 2)


async def test_when_a_whole_crew_falls_the_defenders_menu_also_halves(village):
    await village.ann.do("follower add", name="Crew", members=6)
    await village.bob.do("move", name="Defend", faces=[5, 5])
    harmed = await village.gm.do("harm", character="Crew", member="all", amount="8")
    await village.refusal(village.ann.select(harmed, "or halve it", "Halve an attack · Caradoc"))
    halved = await village.bob.pick(harmed, "or halve it", "Halve an attack · Caradoc")
    assert await crew_hp(village) == [6 - 4] * 6 and "Death's Door" not in halved.labels


async def test_one_card_runs_two_groups_fights_apart(village, fight):
    await village.bob.do("party", group="scouts")
    await village.gm.do("foe add", name="Drake", hp=9, damage="d8", group="scouts")
    both = await village.gm.do("fight show")
    panel = await village.gm.press(both, "Foe attacks (GM)")
    await village.refusal(village.gm.select(panel, "Which foes", "Crinwin 1", "Drake"))
    panel = await village.gm.pick(panel, "Which foes", "Drake")
    assert [option.label for option in panel.menu("Whom")[1].options] == ["Caradoc"]

    await village.gm.press(await clash(village.bob, both, [1, 1]), "Foe strikes back", [3])
    assert (await sheet(village, "Caradoc"))["hp"] == 20 - 3
    await village.gm.press(both, "End (GM) · scouts")
    assert len(await harm_to_foes(village)) == 7
    await village.refusal(village.gm.click(both, "End (GM) · scouts"))
