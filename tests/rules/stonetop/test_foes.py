"""Fights with the GM's foes."""

import pytest

from bot.common.fights import fight_card, naming
from bot.common.fights.kinds import FoeDamage, parse_damage
from bot.common.fights.state import Fight
from bot.common.tables import importing
from bot.core.card import Menu
from bot.core.events import Felled
from bot.core.refusal import Refusal
from bot.core.tables.formats import read_file
from tests.support.paper import FRIEND, GM, PLAYER, labels, words


def foes(village):
    return {label: foe.hp_left for label, foe in village.turn().campaign.one(Fight).by_label.items()}


@pytest.fixture
def ambush(village):
    """Three crinwin of 3 HP and 1 armor. Caradoc has a spear and 1 armor."""
    village.outfit("Caradoc", "spear, warhammer, thick hides")
    village.do("foe add", who=GM, name="Crinwin", count=3, hp=3, armor=1, damage="d6", notes="Fears fire")
    return village


def test_the_gm_gets_the_figures_and_the_table_one_card_without_them(village):
    added = village.do(
        "foe add", who=GM, name="Crinwin", count=6, hp=37, armor=11, damage="d12", notes="Fears fire"
    )
    assert added.secret and "Crinwin 1 to 6: HP 37/37 · Armor 11" in words(added) and "d12" in words(added)
    [card] = added.then
    assert (
        not card.private
        and "Crinwin 1, 2, 3, 4, 5, 6: unhurt" in words(card)
        and "Rhianna: HP 18/18" in words(card)
    )
    assert not [secret for secret in ("37", "11", "d12", "fire") if secret in words(card)]
    assert not village.do("foe add", who=GM, name="crin").then  # the open card is edited
    assert foes(village)["Crinwin 7"] == 37


def test_a_damage_roll_is_applied_with_one_more_tap_through_armor(ambush):
    clash = ambush.do("move", name="Clash", who=FRIEND, dice=[3, 3])
    ambush.pick(clash, "Weapon", "Spear", by=FRIEND)
    dealt = ambush.press(clash, "Deal damage", by=FRIEND, dice=[3])
    with pytest.raises(Refusal, match="not yours"):
        ambush.press(dealt, "Apply to Crinwin 2", by=PLAYER)
    assert "Crinwin 2 is hurt" in words(ambush.press(dealt, "Apply to Crinwin 2", by=FRIEND))
    assert foes(ambush) == {"Crinwin 1": 3, "Crinwin 2": 1, "Crinwin 3": 3}
    with pytest.raises(Refusal):
        ambush.press(dealt, "Apply to Crinwin 1", by=FRIEND)


def test_piercing_gets_through_and_a_foe_that_is_down_is_no_target(ambush):
    assert "Crinwin 1 is down" in words(
        ambush.do("damage", item="warhammer", target="Crinwin 1", who=FRIEND, dice=[3])
    )
    assert [felling.foe for felling in ambush.noted(Felled)] == ["Crinwin"]
    with pytest.raises(Refusal, match="down already"):
        ambush.do("damage", target="Crinwin 1")
    assert labels(ambush.do("damage", dice=[1])) == ["Apply to Crinwin 2", "Apply to Crinwin 3"]


def test_two_people_aim_at_one_foe_and_the_slower_keeps_their_roll(ambush):
    hers, his = ambush.do("damage", dice=[8]), ambush.do("damage", who=FRIEND, dice=[2])
    ambush.press(hers, "Apply to Crinwin 1")
    with pytest.raises(Refusal, match="pending"):
        ambush.press(his, "Apply to Crinwin 1", by=FRIEND)
    ambush.press(his, "Apply to Crinwin 3", by=FRIEND)
    assert foes(ambush) == {"Crinwin 1": 0, "Crinwin 2": 3, "Crinwin 3": 2}


def test_an_area_attack_rolls_for_each_target(ambush):
    ambush.add("Rhianna", "Naphtha")
    thrown = ambush.do("damage", item="naphtha", dice=[1])
    ambush.pick(thrown, "Apply to", "Crinwin 1", "Crinwin 3", dice=[2])
    assert foes(ambush) == {"Crinwin 1": 2, "Crinwin 2": 3, "Crinwin 3": 1}  # it ignores armor
    ambush.do("damage", target="Crinwin 1-2", who=FRIEND, dice=[1, 3])
    assert foes(ambush) == {"Crinwin 1": 2, "Crinwin 2": 1, "Crinwin 3": 1}


def test_many_foes_go_in_menus(village):
    village.do("foe add", who=GM, name="Rat", count=30, hp=1)
    assert [len(one.options) for one in village.do("damage", dice=[1]).controls if isinstance(one, Menu)] == [
        25,
        5,
    ]


def test_a_player_undoes_their_own_blow_past_somebody_elses_and_learns_nothing(ambush):
    ambush.do("harm", amount="2", character="Crinwin 1")
    ambush.do("harm", amount="9", character="Crinwin 2", who=FRIEND)
    assert ambush.do("undo").lines[0] == "Crinwin 1 hurt → unhurt"
    assert foes(ambush) == {"Crinwin 1": 3, "Crinwin 2": 0, "Crinwin 3": 3}


def test_a_foe_attacks_through_armor_and_its_dice_are_the_gms(ambush):
    attack = ambush.do("foe attack", who=GM, foe="Crinwin", target="Caradoc, Rhianna", dice=[4, 5])
    assert (ambush["Caradoc"].hp, ambush["Rhianna"].hp) == (17, 13)
    *public, dice = [attack, *attack.then]
    assert "d6" not in " ".join(map(words, public)) + ambush.played.record.text
    assert dice.private and "Caradoc: d6 [4]" in words(dice)


def test_several_attackers_roll_the_best_die_and_add_one_for_each_other(ambush):
    ambush.do("foe add", who=GM, name="Chief", hp=9, damage="club d10 (close, 1 piercing)")
    ambush.do("foe attack", who=GM, foe="Crinwin 1, 2, Chief", target="Caradoc", dice=[10])
    assert ambush["Caradoc"].hp == 20 - 12


def test_whoever_falls_to_it_gets_deaths_door(ambush):
    ambush.set("Rhianna", hp=2)
    attack = ambush.do("foe attack", who=GM, foe="Crinwin 1", target="everyone", dice=[6, 6])
    assert any("Death's Door" in labels(card) for card in (attack, *attack.then))
    assert "Rhianna" in ambush.played.record.text and "Caradoc" in ambush.played.record.text


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("d6", ("d6", 0, False)),
        ("3", ("3", 0, False)),
        ("2d6+1", ("2d6+1", 0, False)),
        ("d8+2 (close, 1 piercing, messy)", ("d8+2", 1, False)),
        ("claws, teeth d8 (hand)", ("d8", 0, False)),
        ("d10 2 piercing", ("d10", 2, False)),
        ("d6 ignores armor", ("d6", 0, True)),
        ("spear d6 w/advantage (close)", ("d6 advantage", 0, False)),
        ("spear (d6)", ("d6", 0, False)),
        ("Great claws (2d8+1, 1 piercing)", ("2d8+1", 1, False)),
        ("d4 damage, ignores armour", ("d4", 0, True)),
    ],
)
def test_damage_is_read_as_a_stat_block_prints_it(written, read):
    assert parse_damage(written) == FoeDamage(*read)


@pytest.mark.parametrize("written", ["nasty", "d6 or d8", "bite d6 (hand), tail d10 (reach)"])
def test_or_is_refused(written):
    with pytest.raises(Refusal):
        parse_damage(written)


def test_foes_are_no_part_of_the_party(ambush):
    assert "2 mouths" in words(ambush.do("camp")) and "Crinwin" not in words(ambush.do("party"))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("foe add", {"name": "Crinwin"}),
        ("foe list", {}),
        ("foe set", {"foe": "Crinwin 1", "field": "hp"}),
        ("foe attack", {"foe": "Crinwin 1", "target": "Caradoc"}),
        ("foe remove", {"foe": "Crinwin 1"}),
        ("heal", {"amount": "1", "character": "Crinwin 1"}),
        ("fight end", {}),
    ],
)
def test_the_foes_are_the_gms(ambush, command, options):
    with pytest.raises(Refusal, match="Only a GM"):
        ambush.do(command, **options)


def test_every_figure_can_be_corrected_and_healed(ambush):
    ambush.do("foe set", who=GM, foe="all", field="max hp", value="8")
    ambush.do("foe set", who=GM, foe="Crinwin 2", field="hp", by=-5)
    assert ambush.do("heal", who=GM, amount="2", character="Crinwin 2").secret
    ambush.do("foe set", who=GM, foe="Crinwin 3", field="name", value="Chief")
    assert foes(ambush) == {"Crinwin 1": 8, "Crinwin 2": 5, "Chief": 8}
    ambush.do("foe set", who=GM, foe="Chief", field="hp", value="12/18")
    ambush.do("harm", who=GM, amount="3 damage", character="Crinwin 1", ignores_armor=True)
    ambush.do("heal", who=GM, amount="full", character="Crinwin 2")
    assert foes(ambush) == {"Crinwin 1": 5, "Crinwin 2": 8, "Chief": 12}


def test_damage_that_a_kind_lacked_is_remembered_and_one_foes_own_is_not(ambush):
    ambush.do("foe add", who=GM, name="Bear", hp=9)
    for foe in ("Bear", "Crinwin 1"):
        ambush.do("foe set", who=GM, foe=foe, field="damage", value="d12")
    assert "d12" in words(ambush.do("foe add", who=GM, name="Bear"))
    assert "d6" in words(ambush.do("foe add", who=GM, name="Crinwin"))


def test_removing_twice_takes_one_foe(village):
    village.do("foe add", who=GM, name="Rat", count=12, hp=1)
    village.do("foe remove", who=GM, foe="Rat 1")
    with pytest.raises(Refusal):
        village.do("foe remove", who=GM, foe="Rat 1")
    assert len(foes(village)) == 11


def test_an_old_cards_end_button_does_not_end_the_next_fight(ambush):
    end = ambush.do("fight show").controls[-1]
    assert "Still standing: Crinwin 1" in words(ambush.play(fight_card.end, end.argument, by=GM))
    ambush.do("foe add", who=GM, name="Crinwin")
    with pytest.raises(Refusal, match="earlier fight"):
        ambush.play(fight_card.end, end.argument, by=GM)
    assert foes(ambush) == {"Crinwin": 3}


def test_a_new_kind_needs_its_hp_and_a_slip_makes_none(ambush):
    with pytest.raises(Refusal, match="give its HP"):
        ambush.do("foe add", who=GM, name="Owlbeast")
    with pytest.raises(Refusal, match="Did you mean Crinwin"):
        ambush.do("foe add", who=GM, name="Crinwen")
    with pytest.raises(Refusal, match="name on a sheet"):
        ambush.do("foe add", who=GM, name="Caradoc", hp=5)


def test_kinds_come_from_a_spreadsheet_which_is_secret_and_outranks_memory(ambush):
    rows = (
        'Name,HP,Armor,Damage,Notes\nCrinwin,4,0,d4,\nCave bear,16,1 (hide),"d10+4 (close, messy)",Hungry\n'
    )
    for name, said in ("Monsters", "import it as foes"), ("Foes", "/foe add now knows"):
        reading = read_file(name, rows.encode())
        assert said in words(ambush.play(importing.keep, reading, by=GM))
    assert "HP 16/16 · Armor 1 · d10+4 (close, messy)" in words(
        ambush.do("foe add", who=GM, name="cave bear")
    )
    ambush.do("foe add", who=GM, name="Crinwin")
    assert foes(ambush)["Crinwin 4"] == 4
    with pytest.raises(Refusal, match="no table called"):
        ambush.do("table roll", name="Foes")
    with pytest.raises(Refusal, match="The row “Wolf” cannot be used"):
        ambush.play(lambda turn: importing.keep(turn, read_file("foes", b"name,hp\nWolf,lots\nBat,1")), by=GM)


def test_a_round_for_four_and_two_foes_takes_six_commands(ambush):
    for name in ("Vahid", "Blodwen"):
        ambush.do("character create", name=name, archetype="Fox", stats="1 2 1 0 0 -1")
    for name, move, foe in [
        ("Caradoc", "Clash", 1),
        ("Rhianna", "Let Fly", 2),
        ("Vahid", "Clash", 2),
        ("Blodwen", "Let Fly", 3),
    ]:
        rolled = ambush.do("move", name=move, character=name, who=GM, dice=[6, 6])
        dealt = ambush.press(rolled, labels(rolled)[0], by=GM, dice=[2])
        ambush.press(dealt, f"Apply to Crinwin {foe}", by=GM)
    for foe, name in ((1, "Vahid"), (3, "Caradoc")):
        ambush.do("foe attack", who=GM, foe=f"Crinwin {foe}", target=name, dice=[3])
    assert foes(ambush) == {"Crinwin 1": 1, "Crinwin 2": 1, "Crinwin 3": 2}  # the warhammer pierces
    assert (ambush["Vahid"].hp, ambush["Caradoc"].hp) == (13, 18)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Crinwin 1 to 3", "Crinwin 1, Crinwin 2, Crinwin 3"),
        ("crinwin 3-2", "Crinwin 2, Crinwin 3"),
        ("Crinwin 1 3", "Crinwin 1, Crinwin 3"),
        ("crin 2 and bear", "Crinwin 2, Cave bear"),
        ("Crinwin #2 & 3", "Crinwin 2, Crinwin 3"),
        ("cave bear 1", "Cave bear"),
        ("crinwins", "Crinwin 1, Crinwin 2, Crinwin 3"),
        ("all the crinwin, Tooth and Claw", "Crinwin 1, Crinwin 2, Crinwin 3, Tooth and Claw"),
        ("3", "Crinwin 3"),
    ],
)
def test_foes_are_named_as_people_write_them(ambush, typed, meant):
    for name in ("Cave bear", "Tooth and Claw"):
        ambush.do("foe add", who=GM, name=name, hp=9)
    fight = ambush.turn().campaign.one(Fight)
    assert ", ".join(map(fight.label, naming.find_foes(fight, typed))) == meant


def test_a_kinds_name_is_enough_for_the_last_that_stands(ambush):
    with pytest.raises(Refusal, match="could be Crinwin 1, Crinwin 2 or Crinwin 3"):
        ambush.do("damage", target="crinwin")
    ambush.do("harm", character="Crinwin 1 and 3", amount="9")
    assert "Crinwin 2 is hurt" in words(ambush.do("damage", target="crinwin", dice=[2]))
    assert (
        ambush.do("foe attack", who=GM, foe="crin", target="Rhianna", dice=[1]).title
        == "Crinwin 2 attacks · Rhianna"
    )


def test_a_blow_at_a_foe_that_has_fled_does_not_land_on_a_longer_number(village):
    village.do("foe add", who=GM, name="Rat", count=10, hp=1)
    village.do("foe remove", who=GM, foe="Rat 1")
    with pytest.raises(Refusal, match="no foe called “Rat 1”"):
        village.do("damage", target="Rat 1")


def test_a_whole_kind_attacks_and_flees(ambush):
    ambush.do("foe add", who=GM, name="Chief", hp=9)
    ambush.do("foe attack", who=GM, foe="crinwins", target="Caradoc and Rhianna", dice=[1, 2])
    assert (ambush["Caradoc"].hp, ambush["Rhianna"].hp) == (20 - (1 + 1 - 1), 18 - 2)
    ambush.do("foe remove", who=GM, foe="all crinwin")
    assert foes(ambush) == {"Chief": 9}


@pytest.mark.parametrize(
    ("typed", "joined"),
    [
        ("2 crinwins", ["Crinwin 4", "Crinwin 5"]),
        ("Wolf x2", ["Wolf 1", "Wolf 2"]),
        ("the crinwin", ["Crinwin 4"]),
        ("bandit 2", ["bandit 2"]),
        ("Three Eyed Hagr", ["Three Eyed Hagr"]),
        ('"Two Heads"', ["Two Heads"]),
    ],
)
def test_a_count_in_the_name_is_a_count(ambush, typed, joined):
    ambush.do("foe add", who=GM, name=typed, hp=3)
    assert list(foes(ambush))[3:] == joined


def test_an_attack_on_everyone_hits_each_of_a_crew(ambush):
    ambush.recruit("Crew", members=2)
    ambush.do("foe attack", who=GM, foe="Crinwin 1", target="everyone", dice=[1, 1, 2, 3])
    assert [body.hp for body in ambush["Crew"].bodies] == [4, 3]
    ambush.do("foe attack", who=GM, foe="Crinwin 1", target="Rhianna, Crew", member="2", dice=[1, 1])
    assert [body.hp for body in ambush["Crew"].bodies] == [4, 2]
    with pytest.raises(Refusal):
        ambush.do("foe attack", who=GM, foe="Crinwin 1", target="Rhianna", member="2")
    with pytest.raises(Refusal, match="goes in its name"):
        ambush.do("harm", character="Crinwin 1", member="2", amount="1")


def test_the_first_card_has_every_result_when_the_choices_do_not_all_fit(ambush):
    ambush.do("character create", name="Vahid", archetype="Fox", stats="1 2 1 0 0 -1")
    ambush.set("Caradoc", readiness=2)
    attack = ambush.do("foe attack", who=GM, foe="Crinwin 1", target="everyone", dice=[4, 5, 6])
    assert all(left in words(attack) for left in ("14/18", "16/20", "10/16"))
    assert sum(card.has_choices for card in attack.then) == 3


def test_a_foes_conditions_are_public_and_anyones_to_mark_and_clear(ambush):
    ambush.do("harm", character="Crinwin 1-2", condition="Prone")
    with pytest.raises(Refusal, match="already"):
        ambush.do("harm", character="Crinwin 1", condition="prone", who=FRIEND)
    cleared = ambush.do("heal", character="Crinwin 2-3", condition="prone", who=FRIEND)
    assert not cleared.private and words(cleared).endswith("Crinwin 2, 3: unhurt")
    assert "Crinwin 1: unhurt, Prone" in words(ambush.do("fight show"))


def test_foes_that_come_after_all_are_down_bring_the_card_back(ambush):
    ambush.do("harm", character="all", amount="9")
    added = ambush.do("foe add", who=GM, name="Crinwin")
    assert "/fight end" in words(added) and "Crinwin 4: unhurt" in words(added.then[0])


def test_harm_goes_to_a_newcomer_who_has_a_foes_name(ambush):
    ambush.do("foe add", who=GM, name="Wolf", hp=9)
    ambush.recruit("Wolf")
    ambush.do("harm", character="Wolf", amount="2")
    assert (foes(ambush)["Wolf"], ambush["Wolf"].hp) == (9, 4)


def test_the_card_has_only_what_a_fight_needs(ambush):
    ambush.recruit("Crew", members=3)
    ambush.do("harm", character="Crew", member="2", amount="4")
    ambush.do("harm", character="Caradoc", condition="dazed", who=FRIEND)
    ambush.set("Caradoc", readiness=2)
    shown = words(ambush.do("fight show"))
    assert "\nCaradoc: HP 20/20 · Armor 1 · Readiness 2 · dazed\nCrew: HP 6, 2, 6 of 6\n" in shown


def test_several_attackers_have_the_tags_of_them_all(village):
    """The book's example: six with d6 and 1 piercing, and one with d8+3, deal d8+9 with 1 piercing."""
    village.outfit("Caradoc", "hauberk")
    village.do("foe add", name="Coedwig", count=6, hp=3, damage="d6 (1 piercing)", who=GM)
    village.do("foe add", name="Birdwraig", hp=9, damage="d8+3", who=GM)
    village.do("foe attack", foe="Coedwig 1-6, Birdwraig", target="Caradoc", who=GM, dice=[2])
    assert village["Caradoc"].hp == 20 - (2 + 9 - 1)
