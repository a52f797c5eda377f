"""A command changes the thing that was meant, and no other when it is repeated."""

import pytest

from bot.common import characters, gear
from bot.core.refusal import Refusal
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.steading.steading_sheet import steading_fields
from tests.support.paper import GM, labels, words


@pytest.mark.parametrize(
    ("typed", "added"),
    [
        *((name, name) for name in ("Tin", "Walnut", "Wag", "Root", "Extra")),
        ("tinder box", "Tinderbox"),
        ("torches", "Torch"),
        ("bow", "Bow & arrows"),
    ],
)
def test_item_add_takes_listed_gear_only_by_its_whole_name(village, typed, added):
    village.do("item add", name=typed)
    assert village.gear("Rhianna") == [added]


@pytest.mark.parametrize(
    ("label", "item", "marks"),
    [("Small item", "Tin", (2, 3)), ("2 load", "Tin", (0, 4)), ("I meant: Tinderbox", "Tinderbox", (2, 3))],
)
def test_have_asks_the_load_of_an_unlisted_item(village, label, item, marks):
    village.outfit("Rhianna", "2 undefined")
    asked = village.do("have", item="Tin")
    assert asked.private and village.gear("Rhianna") == []
    assert not village.press(asked, label).private
    hero = village["Rhianna"]
    assert (village.gear("Rhianna"), (hero.undefined, hero.undefined_small)) == ([item], marks)


@pytest.mark.parametrize("unpack", [("outfit", {"items": "rope"}), ("home", {})])
@pytest.mark.parametrize("pack", [("outfit", {"items": "sword, 3 harps"}), ("have", {"item": "sword"})])
def test_packing_a_special_item_and_unpacking_it_does_not_grant_it(village, pack, unpack):
    village.add("Rhianna", "Harp", load=1)
    village.outfit("Rhianna", "harp, 1 undefined")
    for command, options in (pack, unpack):
        village.do(command, **options)
    assert inv.names_of(village["Rhianna"].possessions) == "Harp"


def test_one_that_is_theirs_or_is_bought_once_packed_is_kept(village):
    village.outfit("Rhianna", "sword, lantern, mace")
    village.do("item edit", item="sword", field="owned", value="yes")
    village.press(village.do("trade", item="lantern", dice=[6, 6]), "Buy it")
    assert "hands back Mace" in words(village.do("home"))
    assert inv.names_of(village["Rhianna"].possessions) == "Sword, Lantern"


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("item drop", {"item": "idol"}),
        ("item give", {"item": "idol", "to": "Caradoc"}),
        ("character set", {"field": "moves", "value": "-wolf"}),
        ("heal", {"condition": "lame", "character": "Wolfhound"}),
        ("follower dismiss", {"follower": "wolf"}),
        ("steading set", {"field": "assets", "value": "-wagon"}),
    ],
)
def test_repeating_a_removal_never_lands_on_something_else(village, command, options):
    for name in ("Idol", "Idol of Danu"):
        village.add("Rhianna", name, load=0)
    village.set("Rhianna", moves="Wolf, Wolf Pack")
    village.recruit("Wolf")
    village.recruit("Wolfhound", tags="lame, lame paw")
    village.set_steading(assets="+Wagon wheel")
    options = {"character": "Rhianna"} | options if command != "steading set" else options
    village.do(command, who=GM, **options)
    with pytest.raises(Refusal):
        village.do(command, who=GM, **options)


def test_a_part_of_its_name_is_enough_to_give_something_away(village):
    village.add("Rhianna", "Amber bead", load=0)
    village.do("item give", item="amber", to="Caradoc")
    assert village.gear("Caradoc") == ["Amber bead"]


def test_a_follower_is_dismissed_only_by_its_whole_name(village):
    village.recruit("Wolfhound")
    with pytest.raises(Refusal, match="name it in full"):
        village.do("follower dismiss", follower="Wolf")


def test_plus_two_adds_two_to_every_figure_that_has_no_sign(village):
    village.recruit("Crew", members=2)
    village.add("Rhianna", "Salve", load=0, uses=1)
    village.add("Rhianna", "rope")
    for name in ("Rhianna", "Crew"):
        village.set(name, hp=1)
    sheets = [{"character": "Rhianna"}, {"character": "Crew"}, {"character": "Crew", "member": "1"}]
    places = [
        *(
            (
                "character set",
                one,
                lambda turn, one=one: characters.fields(turn, village[one["character"]], one.get("member")),
            )
            for one in sheets
        ),
        (
            "item edit",
            {"item": "rope", "character": "Rhianna"},
            lambda turn: gear.editable_fields(turn, village["Rhianna"], "rope"),
        ),
        ("steading set", {}, steading_fields),
    ]
    tried = set()
    for command, options, fields in places:
        for field in fields(village.turn()):
            if (was := field.shown()).isdigit():
                village.do(command, who=GM, field=field.name, value="+2", **options)
                [now] = [one.shown() for one in fields(village.turn()) if one.name == field.name]
                assert int(now) == int(was) + 2, field.name
                village.do("undo", who=GM)
                tried.add(field.name)
    assert {"HP", "XP", "Surplus", "Loyalty", "Members", "#1: HP", "Supplies", "Count", "Year"} <= tried
    village.do("item edit", item="salve", field="uses", value="+2")
    assert village.item("Rhianna", "Salve").uses == 3


def test_plus_two_adds_to_a_damage_die_and_sets_a_signed_figure(village):
    village.add("Rhianna", "sword")
    for value, die in (("+2", "d8+2"), ("+2", "d8+4"), ("-4", "d8")):
        village.set("Rhianna", damage=value)
        assert village["Rhianna"].damage == die
    village.do("item edit", item="sword", field="damage", value="+2")
    assert village["Rhianna"].gear[0].damage == 2


def test_held_advantages_from_two_sources_are_both_kept_until_the_next_roll(village):
    village.set("Rhianna", advantage="yes")
    for _ in range(2):
        village.pick(village.move("Aid", who="Caradoc"), "for whom", "Rhianna", by=GM)
    village.set("Caradoc", name="Bram")
    held = [(edge.cause, edge.giver) for edge in village["Rhianna"].advantage]
    assert held == [("called for", ""), ("Aid", village["Bram"].id)]
    assert "Advantage held: called for, Aid from Bram\n" in words(village.do("sheet"))
    assert "advantage: called for, Aid from Bram" in village.move("Clash", [1, 2, 3]).working
    assert village["Bram"].id in village.played.record.about and village["Rhianna"].advantage == []


@pytest.mark.parametrize(
    ("mode", "dice", "total"), [(None, [2], 2), ("advantage", [2, 5], 5), ("disadvantage", [2, 5], 2)]
)
def test_the_die_of_fate_takes_a_mode(village, mode, dice, total):
    assert f"= {total}" in words(village.do("move", name="Die of Fate", mode=mode, dice=dice))


@pytest.fixture
def defending(village):
    """Caradoc has a shield, and so 1 armor and 4 Readiness."""
    village.outfit("Caradoc", "shield")
    return village.move("Defend", [5, 5], who="Caradoc")


@pytest.mark.parametrize(("struck", "hp"), [("Caradoc", 20 - (3 - 1)), ("Rhianna", 18 - 3)])
@pytest.mark.parametrize("beforehand", [False, True])
def test_halving_an_attack_rounds_up_and_comes_before_armor(village, defending, beforehand, struck, hp):
    if beforehand:
        village.press(defending, "Halve an attack", by=GM)
    harmed = village.do("harm", who=GM, amount="5", character=struck)
    if not beforehand:
        with pytest.raises(Refusal, match="not yours"):
            village.press(harmed, "Halve an attack · Caradoc")
        village.press(harmed, "Halve an attack · Caradoc", by=GM)
    assert (village[struck].hp, village["Caradoc"].readiness) == (hp, 3)
    village.do("harm", who=GM, amount="4", ignores_armor=True, character=struck)
    assert village[struck].hp == hp - 4


def test_halving_can_save_the_fallen_but_is_not_offered_where_it_changes_nothing(village, defending):
    harmed = village.do("harm", amount="30")
    village.press(harmed, "Halve an attack · Caradoc", by=GM)
    assert village["Rhianna"].hp == 3
    with pytest.raises(Refusal, match="no longer down"):
        village.press(harmed, "Death's Door")
    assert labels(village.do("harm", amount="30")) == ["Death's Door", "Take the hit · Caradoc"]


def test_an_old_blow_cannot_be_halved_once_hp_has_moved(village, defending):
    harmed = village.do("harm", amount="6")
    village.do("heal", amount="1")
    with pytest.raises(Refusal, match="changed since"):
        village.press(harmed, "Halve an attack · Caradoc", by=GM)
