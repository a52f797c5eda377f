"""The books' creatures as foes: adding them, their attacks, and the exceptions to their armor."""

import subprocess
import sys

import pytest

from bot.common.fights import attack_choice, creatures, foe_attack_panel, foes
from bot.common.fights.state import Bestiary, Fight
from bot.common.tables import importing
from bot.core.card import Shortcut
from bot.core.refusal import Refusal
from bot.core.tables.formats import read_file
from bot.games.stonetop.content.creature import all_creatures
from tests.support.paper import FRIEND, GM, PLAYER, labels, offered, words


def foe(village, label):
    return village.turn().campaign.one(Fight).by_label[label]


def press_attack(village, card, label, by=GM):
    [button] = [
        control for control in card.controls if isinstance(control, Shortcut) and control.label == label
    ]
    return village.play(foe_attack_panel.open_with_attack, button.argument, by=by)


def import_foes(village, text):
    table = read_file("foes", text.encode())
    village.play(importing.keep, table, by=GM)


# Adding


def test_a_name_is_enough_and_only_the_gm_sees_the_stat_block(village):
    added = village.do("foe add", who=GM, name="Crinwin", count=6)
    crinwin = foe(village, "Crinwin 6")
    assert (crinwin.hp, crinwin.armor, crinwin.damage) == (3, 1, "d6 (hand)")  # Book II, p. 61
    book = all_creatures()["crinwin"]
    secrets = ["hoarder", "reflexes", book.instinct, *book.moves, *book.qualities, "Book II, p. 61"]
    assert added.secret and all(secret in words(added) for secret in secrets)
    assert not any(secret in words(added.then[0]) for secret in secrets)
    assert village.turn().campaign.one(Bestiary).kinds == []


@pytest.mark.parametrize("typed", ["broodfather", "the Broodfathers", "Crinwin broodfather", "broodfa"])
def test_a_creature_is_found_by_a_plural_another_name_or_a_part(village, typed):
    village.do("foe add", who=GM, name=typed)
    assert foe(village, "Broodfather").hp == 12


@pytest.mark.parametrize("typed", ["spider", "drake"])
def test_a_later_word_of_a_name_adds_no_creature_by_guess(village, typed):
    with pytest.raises(Refusal, match="For a new kind"):
        village.do("foe add", who=GM, name=typed)
    village.do("foe add", who=GM, name=typed, hp=2)
    assert foe(village, typed).creature == ""


def test_only_a_gm_is_offered_creatures_and_attacks(village):
    village.do("foe add", who=GM, name="Broodfather")
    assert "Crinwin" in foes.addable(village.turn(GM))
    assert list(attack_choice.suggested_attacks(village.turn(GM), {"foe": "brood"}))[1:] == ["maw", "tongue"]
    with pytest.raises(Refusal):
        foes.addable(village.turn(PLAYER))
    with pytest.raises(Refusal):
        attack_choice.suggested_attacks(village.turn(PLAYER), {"foe": "brood"})
    with pytest.raises(Refusal):
        village.play(creatures.show_kind, f"{foe(village, 'Broodfather').id}:0", by=PLAYER)


@pytest.mark.slow
def test_every_creature_is_added_with_all_of_its_stat_block_and_a_button_for_each_attack(village):
    for creature in all_creatures().values():
        turn = village.turn(GM)
        cards = [foes.add(turn, foes.NewFoes(creature.name, hp=creature.hp or 5))]
        while "Read on" in labels(cards[-1]):
            cards.append(creatures.show_kind(turn, cards[-1].controls[-1].argument))
        [added] = turn.campaign.one(Fight).foes
        assert (added.creature, added.armor) == (creature.id, creature.armor)
        text = " ".join(map(words, cards))
        parts = [*creature.tags, *creature.qualities, creature.instinct, *creature.moves, creature.note]
        assert [part for part in parts if part not in text] == []
        attack_buttons = [label for card in cards for label in labels(card) if label.startswith("Attack")]
        if any(attack.at_hp for attack in creature.attacks):
            assert len(attack_buttons) == 1
        else:
            assert len(set(attack_buttons)) == len(creature.attacks)
        for attack in creature.attacks:
            [armed] = attack_choice.armed_with([added], attack_choice.label_meant([added], attack.name))
            assert armed.damage.startswith(attack.dice) and bool(armed.damage) == bool(attack.dice)


def test_a_given_figure_replaces_only_that_figure(village):
    added = village.do("foe add", who=GM, name="Broodfather", hp=20, damage="d12")
    broodfather = foe(village, "Broodfather")
    assert broodfather.hp == 20 and "Book II" in words(added)
    assert [attack.damage for attack in broodfather.attacks][:2] == ["d12", "d10+2 (hand, messy, 1 piercing)"]


def test_the_tables_own_foes_outrank_the_books(village):
    import_foes(
        village, 'name,hp,armor,damage\nBroodfathers,30,"4 (hide), 0 vs. iron",bite d8; tail d4 (reach)'
    )
    added = village.do("foe add", who=GM, name="Crinwin broodfather")
    own = foe(village, "Broodfathers")
    assert (own.hp, own.armor, list(map(str, own.armor_exceptions))) == (30, 4, ["0 against iron"])
    assert "Book II" not in words(added)
    village.do("foe attack", who=GM, foe="Broodfathers", target="Rhianna", attack="tail", dice=[4])
    assert village["Rhianna"].hp == 14


def test_a_creature_that_shares_a_followers_name_keeps_its_figures_under_another(village):
    village.recruit("Donkey")
    with pytest.raises(Refusal, match=r"Donkey \(foe\)"):
        village.do("foe add", who=GM, name="Donkey")
    village.do("foe add", who=GM, name="Donkey (foe)")
    assert foe(village, "Donkey (foe)").hp == 10


def test_the_creatures_are_not_read_at_start_up():
    check = (
        "import bot.client; from bot.games.stonetop.content.creature import all_creatures;"
        "assert all_creatures.cache_info().currsize == 0"
    )
    subprocess.run([sys.executable, "-c", check], check=True)


# Attacks


@pytest.mark.parametrize(("attack", "lost"), [(None, 4), ("maw", 7), ("TONGUE", 6)])
def test_a_foe_uses_the_named_attack_or_else_its_first(village, attack, lost):
    """The dice are d8, d10+2 with 1 piercing, and d6+2, against 1 armor."""
    village.outfit("Caradoc", "thick hides")
    village.do("foe add", who=GM, name="Broodfather")
    card = village.do("foe attack", who=GM, foe="Broodfather", target="Caradoc", attack=attack, dice=[5])
    assert village["Caradoc"].hp == 20 - lost
    assert card.title.startswith("Broodfather attacks") and card.discreet == (attack is not None)
    assert not any(secret in words(card) for secret in ("maw", "piercing", "d10", "grabby"))


def test_an_unknown_attack_is_refused_and_other_foes_use_their_own(village):
    village.do("foe add", who=GM, name="Broodfather")
    village.do("foe add", who=GM, name="Crinwin")
    with pytest.raises(Refusal, match="maw"):
        village.do("foe attack", who=GM, foe="Broodfather", target="Caradoc", attack="wings")
    village.do("foe attack", who=GM, foe="all", target="Caradoc, Rhianna", attack="maw", dice=[10, 6])
    assert (village["Caradoc"].hp, village["Rhianna"].hp) == (8, 12)


def test_an_attack_with_no_die_harms_nobody_and_tells_only_the_gm_its_effect(village):
    village.do("foe add", who=GM, name="Broodfather")

    def make_it_a_gaze(turn):
        attack = turn.campaign.one(Fight).foes[0].attacks[1]
        attack.name, attack.damage, attack.effect = "gaze", "", "Mark dazed."

    village.play(make_it_a_gaze)
    card = village.do("foe attack", who=GM, foe="Broodfather", target="Caradoc", attack="gaze")
    assert village["Caradoc"].hp == 20 and "dazed" not in words(card)
    assert card.then[0].private and "Mark dazed." in words(card.then[0])


def test_an_attacks_button_opens_the_panel_for_a_foe_that_still_stands(village):
    added = village.do("foe add", who=GM, name="Broodfather", count=3)
    with pytest.raises(Refusal):
        press_attack(village, added, "Attack · maw", by=PLAYER)
    village.do("foe remove", who=GM, foe="Broodfather 1")
    village.do("harm", who=GM, character="Broodfather 2", amount="12")
    panel = village.pick(press_attack(village, added, "Attack · maw"), "Whom", "Rhianna", by=GM)
    card = village.press(panel, "Roll damage", by=GM, dice=[10])
    assert village["Rhianna"].hp == 6 and "Broodfather 3" in card.title

    village.do("fight end", who=GM)
    village.do("foe add", who=GM, name="Broodfather")
    with pytest.raises(Refusal, match="left the fight"):
        press_attack(village, added, "Attack · maw")


def test_a_foe_with_several_attacks_strikes_back_with_the_one_that_the_gm_picks(village):
    village.do("foe add", who=GM, name="Broodfather")
    clash = village.do("move", name="Clash", who=FRIEND, dice=[1, 1])
    panel = village.pick(village.press(clash, "Foe strikes back", by=GM), "Which attack", "tongue", by=GM)
    village.press(panel, "Roll damage", by=GM, dice=[6])
    assert village["Caradoc"].hp == 12


def test_each_attack_can_be_corrected_or_taken_away(village):
    village.do("foe add", who=GM, name="Broodfather", count=2)
    village.do("foe set", who=GM, foe="Broodfather 1", field="maw", value="d4")
    village.do("foe set", who=GM, foe="Broodfather 1", field="tongue", value="none")
    assert list(map(str, foe(village, "Broodfather 1").attacks))[1:] == ["maw d4"]
    assert len(foe(village, "Broodfather 2").attacks) == 3


# Armor's exceptions


@pytest.fixture
def fae(village):
    """Two foes of 12 HP and 4 armor, but 0 against iron."""
    village.do("foe add", who=GM, name="Thistlewight", count=2, hp=12, armor=4, damage="d6")
    village.do("foe set", who=GM, foe="all", field="armor exceptions", value="0 vs. iron, 6 in moonlight")
    return village


def rule(village, card, case):
    return village.pick(village.press(card, "Armor (GM)", by=GM), "Which armor", case, by=GM)


def test_the_gm_applies_an_exception_and_the_table_is_not_told_what_it_is(fae):
    damage = fae.do("damage", who=FRIEND, target="Thistlewight 1", dice=[7])
    assert foe(fae, "Thistlewight 1").hp_left == 9
    with pytest.raises(Refusal, match="GM"):
        fae.press(damage, "Armor (GM)", by=FRIEND)
    panel = rule(fae, damage, "Against iron")
    assert foe(fae, "Thistlewight 1").hp_left == 5
    assert panel.secret and fae.played.record.secret
    assert "iron" not in repr(fae.played.still_open)

    fae.pick(panel, "Which armor", "Against iron", by=GM)  # a second press changes nothing
    assert foe(fae, "Thistlewight 1").hp_left == 5
    fae.pick(fae.press(damage, "Adjust", by=FRIEND), "Change it by", "+1d4", by=FRIEND, dice=[2])
    assert foe(fae, "Thistlewight 1").hp_left == 3
    rule(fae, damage, "The usual armor")
    assert foe(fae, "Thistlewight 1").hp_left == 7


def test_a_late_ruling_keeps_the_damage_that_others_dealt_since(fae):
    damage = fae.do("damage", who=FRIEND, target="all", dice=[7, 10])
    fae.do("damage", who=PLAYER, target="Thistlewight 1", dice=[6])
    rule(fae, damage, "Against iron")
    assert [foe(fae, f"Thistlewight {number}").hp_left for number in (1, 2)] == [3, 2]
    fae.do("undo", who=GM)
    assert [foe(fae, f"Thistlewight {number}").hp_left for number in (1, 2)] == [7, 6]


def test_higher_armor_stands_a_felled_foe_up_again(fae):
    damage = fae.do("damage", who=FRIEND, target="Thistlewight 1", bonus=6, dice=[10])
    assert foe(fae, "Thistlewight 1").is_down
    rule(fae, damage, "In moonlight")
    assert foe(fae, "Thistlewight 1").hp_left == 2


def test_the_button_does_not_tell_which_creatures_have_an_exception(village):
    village.do("foe add", who=GM, name="Broodfather")
    damage = village.do("damage", who=FRIEND, target="Broodfather", dice=[3])
    assert offered(village.press(damage, "Armor (GM)", by=GM)) == ["The usual armor", "No armor"]
    assert "Armor (GM)" not in labels(damage)  # It is a spare button, which nobody has to press.


def test_a_vortexs_armor_and_damage_follow_the_hp_that_it_has_left(village):
    village.do("foe add", who=GM, name="Water vortex", hp=25)  # Book II, p. 408: huge, Armor 3, d10+5
    attack = village.do("foe attack", who=GM, foe="Water vortex", target="Caradoc", dice=[1])
    assert "d10+5" in words(attack.then[-1])
    village.do("damage", who=FRIEND, target="Water vortex", dice=[10])
    assert foe(village, "Water vortex").hp_left == 18
    village.do("damage", who=FRIEND, target="Water vortex", dice=[10])  # Armor 2
    assert foe(village, "Water vortex").hp_left == 10
    attack = village.do("foe attack", who=GM, foe="Water vortex", target="Caradoc", dice=[1])
    assert "d8 (hand)" in words(attack.then[-1])


def test_a_vortexs_button_makes_the_attack_for_its_hp_when_it_is_pressed(village):
    card = village.do("foe add", who=GM, name="Water vortex", hp=25)
    assert "d10+5" in words(card) and "d8" not in words(card)
    village.do("foe set", who=GM, foe="Water vortex", field="HP", value="4")
    panel = press_attack(village, card, "Attack · at its present HP")
    panel = village.pick(panel, "Whom", "Caradoc", by=GM)
    assert "d8-2" in words(village.press(panel, "Roll damage", by=GM, dice=[5]).then[-1])


def test_figures_that_the_gm_gives_a_vortex_hold_at_any_hp(village):
    village.do("foe add", who=GM, name="Water vortex", hp=25, armor=0, damage="d4")
    village.do("foe add", who=GM, name="Fire vortex", hp=25)
    village.do("foe set", who=GM, foe="Fire vortex", field="Armor", value="0")
    assert foe(village, "Water vortex").usual_attack.damage == "d4"
    for label in ("Water vortex", "Fire vortex"):
        village.do("damage", who=FRIEND, target=label, dice=[5])
        assert foe(village, label).hp_left == 20


def test_an_exception_that_cannot_be_read_is_refused(fae):
    with pytest.raises(Refusal, match="0 against iron"):
        fae.do("foe set", who=GM, foe="all", field="armor exceptions", value="0 against iron, silver")
