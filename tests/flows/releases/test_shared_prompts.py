"""Rolled damage, fights and refused forms, as 0.2.0 stored them and as they open today."""

import json

import pytest

from bot.common.kinds import kinds_of
from bot.core.campaign import Campaign
from bot.core.text import bold, strike
from bot.games.other.game import OTHER
from tests.support.releases import Scene, assert_reads, since


@pytest.fixture
def database(kept):
    return kept / "scenes.sqlite"


def opened(kind, version, **body):
    return Campaign(kinds_of(OTHER)).parse(kind, version, json.dumps(body))


def old_damage(lines, amount, **more):
    return opened("damage", 1, characters=["1"], title="Damage · Rhianna", lines=lines, amount=amount, **more)


@pytest.mark.parametrize(
    ("line", "amount", "weapon", "roll"),
    [
        (f"Bow · 1d6 [4] = {bold(4)} damage", 4, "Bow", {"dice": "1d6", "faces": [4]}),
        (f"2d6 [1, 5] + 1 = {bold(7)} damage", 7, "", {"dice": "2d6 + 1", "faces": [1, 5]}),
        (f"2d8kh1 [{strike(2)}, 7] = {bold(7)} damage", 7, "", {"dice": "2d8kh1", "faces": [2, 7]}),
        (f"A · B = C · {bold(3)} damage", 3, "A · B = C", {"dice": "3", "faces": []}),
        (f"Axe · 2dF [+1, -1] + 2 = {bold(2)} damage", 2, "Axe", {"dice": "2", "faces": []}),
    ],
)
def test_damage_keeps_its_weapon_and_its_dice_or_at_least_its_total(line, amount, weapon, roll):
    damage = old_damage([line], amount)
    assert (damage.amount, damage.weapon, damage.roll.model_dump(), damage.hits) == (amount, weapon, roll, [])
    assert "Rhianna" not in damage.model_dump_json()


def test_the_damage_of_a_foe_or_a_remembered_kind_becomes_its_only_attack():
    hagr = {"name": "Hagr", "hp": 20, "armor": 2, "damage": "d10+2 (reach)", "notes": "Fears fire"}
    wisp = {"name": "Wisp", "hp": 1, "damage": ""}
    fight = opened(
        "fight", 2, foes=[hagr | {"id": "1.0", "number": 1, "harm": 3}, wisp | {"id": "2.0", "number": 1}]
    )
    assert fight.foes[0].hp_left == 17
    for new_hagr, new_wisp in (fight.foes, opened("bestiary", 1, kinds=[hagr, wisp]).kinds):
        assert (new_hagr.name, new_hagr.hp, new_hagr.armor, new_hagr.notes) == ("Hagr", 20, 2, "Fears fire")
        assert [attack.damage for attack in new_hagr.attacks] == ["d10+2 (reach)"]
        assert new_wisp.attacks == []


def test_an_area_attack_keeps_each_foe_that_it_struck_and_drops_what_only_narrated():
    lines = [
        "Flames leap at every foe ahead.",
        f"Damage: d8 [5] = {bold(5)}",
        f"Rat 1 is {bold('hurt')}.",
        f"1d8 [8] = {bold(8)} damage · Rat 2 is {bold('down')}.",
    ]
    damage = old_damage(lines, 5, dice="d8", struck=["4.0", "4.1"])
    assert (damage.amount, damage.dice, damage.roll) == (5, "d8", None)
    assert [hit.model_dump() for hit in damage.hits] == [
        {"wound": {"foe": "4.0", "name": "Rat 1", "state": "hurt"}, "roll": None},
        {"wound": {"foe": "4.1", "name": "Rat 2", "state": "down"}, "roll": {"dice": "1d8", "faces": [8]}},
    ]
    assert "Flames" not in damage.model_dump_json()


@pytest.mark.parametrize(
    ("stored", "acted"),
    [
        ({"round": 0, "acting": "", "acted": None}, []),
        ({"round": 1, "acting": "slow", "acted": None}, ["quickest", "quick", "foes"]),
        ({"round": 1, "acting": "slow", "acted": ["foes"]}, ["foes"]),
    ],
)
def test_a_fight_lists_who_has_acted(stored, acted):
    fight = opened("fight", 2, initiative={"slow": -1, "quick": 0, "quickest": 4}, **stored)
    assert fight.round_of("main").acted == acted


@since("0.2.0")
async def test_kept_damage_is_drawn_as_it_was(table, database, kept):
    scene = Scene.of(table, kept, "plain sheets")
    await assert_reads(scene.ann, "pending", "Damage · Rhianna", "Bow · 1d6 [4] = 4 damage")


@since("0.2.0")
async def test_a_kept_refused_form_can_be_mended_from_pending(table, database, kept):
    scene = Scene.of(table, kept, "stonetop forms")
    pending = await scene.gm.command("pending")
    while "Mend it" not in pending.labels:
        pending = await scene.gm.click(pending, "Show older")
    form = await scene.gm.press(pending, "Mend it")
    assert form.result.modal["components"][0]["component"]["value"].startswith("a very long way " * 11)
