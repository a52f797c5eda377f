"""Mice against foes. Xavier's Dexterity is 12, and Casper's 9."""

import json

import pytest

from bot.common import party
from bot.common.fights import fight_card
from bot.common.fights.state import Fight
from bot.core.refusal import Refusal
from bot.games.winters_bones.fights import roll_initiative
from bot.games.winters_bones.saves import save
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.skills import INITIATIVE
from tests.support.paper import FRIEND, GM, PLAYER, labels, words


@pytest.fixture
def rats(pair):
    pair.do("foe add", who=GM, name="Rat", count=2, hp=6, damage="d6")
    return pair


def left(paper):
    return [foe.hp_left for foe in paper.one(Fight).foes]


def test_the_card_keeps_the_order_from_the_initiative_saves(rats):
    rats.do("save", skill="Initiative", dice=[12])
    assert "Yet to roll: Casper" in words(rats.do("fight show"))
    rats.play(roll_initiative, "", by=FRIEND, dice=[8])
    with pytest.raises(Refusal, match="rolls again"):
        rats.play(roll_initiative, "", by=FRIEND)
    card = rats.do("fight show")
    assert "Casper → the foes → Xavier" in words(card) and "Initiative" not in labels(card)
    called = [words(rats.do("fight next")) for _ in range(4)]
    assert called == [
        "Round 1\nIt is Casper's turn.",
        "Round 1\nIt is the foes' turn.",
        "Round 1\nIt is Xavier's turn.",
        "Round 2\nIt is Casper's turn.",
    ]


def test_two_presses_pass_one_turn(rats):
    [button] = [one for one in rats.do("fight show").controls if one.label == "Next turn"]
    assert "▶ the foes" in words(rats.play(fight_card.next_turn, button.argument, by=PLAYER))
    with pytest.raises(Refusal, match="has passed"):
        rats.play(fight_card.next_turn, button.argument, by=FRIEND)


def test_initiative_rolled_just_before_the_foes_are_typed_counts_for_that_fight_alone(pair):
    pair.do("save", skill="Initiative", dice=[3])
    [card] = pair.do("foe add", who=GM, name="Rat", hp=6).then
    assert "Xavier → the foes\nYet to roll: Casper" in words(card)
    pair.do("fight end", who=GM)
    assert "Yet to roll: Xavier and Casper" in words(pair.do("foe add", who=GM, name="Rat").then[0])


def test_a_weapon_with_no_die_asks_for_one(rats):
    rats.do("item edit", item="Light Weapons", field="Damage", value="none")
    with pytest.raises(Refusal, match="/item edit field:Damage"):
        rats.do("damage")
    rats.do("item edit", item="Light Weapons", field="Damage", value="d6")
    rats.press(rats.do("damage", bonus=1, dice=[3]), "Apply to Rat 2")
    assert left(rats) == [6, 2] and "Rat 2: Resolve 2/6" in words(rats.do("foe list", who=GM))


def test_each_of_several_attackers_rolls_its_own_damage(rats):
    attack = rats.do("foe attack", who=GM, foe="all", target="Xavier", dice=[2, 3])
    assert rats.mouse("Xavier").resolve == 11 - 5 and "d6" not in words(attack)


def test_a_coup_de_grace_is_applied_like_any_damage_and_fire_reaches_every_foe(rats):
    rats.write("Xavier", calling="Ashen One")
    rats.pick(rats.do("calling coup", dice=[6]), "Apply to", "Rat 1", "Rat 2", dice=[2])
    assert left(rats) == [0, 4]


def test_a_horror_joins_and_is_revealed_until_that_is_undone(pair):
    pair.do("horror add", who=GM, name="The Hollow Owl", dice=[3])
    added = pair.do("foe add", who=GM, name="the hollow owl", hp=20, damage="d12")
    assert "The Hollow Owl: unhurt" in words(added.then[0]) and pair.one(Secrets).horrors[0].revealed
    pair.do("harm", amount="7", character="The Hollow Owl")
    assert left(pair) == [13]
    pair.do("undo")
    pair.do("undo", who=GM)
    assert left(pair) == [] and not pair.one(Secrets).horrors[0].revealed


def called(paper, turns):
    return [words(paper.do("fight next")).replace("\nIt is", "").removesuffix(" turn.") for _ in range(turns)]


def test_a_mouse_that_rolls_on_its_own_turn_gives_nobody_a_second_one(rats):
    rats.do("save", skill="Initiative", dice=[20])
    assert called(rats, 3) == ["Round 1 the foes'", "Round 1 Xavier's", "Round 1 Casper's"]
    rats.play(roll_initiative, "", by=FRIEND, dice=[1])
    assert called(rats, 2) == ["Round 2 Casper's", "Round 2 the foes'"]


def test_a_mouse_that_rolls_late_and_well_does_not_lose_its_turn(rats):
    assert called(rats, 1) == ["Round 1 the foes'"]
    rats.play(roll_initiative, "", by=FRIEND, dice=[1])
    assert called(rats, 3) == ["Round 1 Casper's", "Round 1 Xavier's", "Round 2 Casper's"]
    rats.do("undo")
    assert called(rats, 1) == ["Round 2 Casper's"]


def test_a_fight_stored_with_no_list_of_who_has_acted_goes_on_in_order(rats):
    called(rats, 2)
    old_body = rats.one(Fight).model_dump()
    acting = old_body.pop("rounds")["main"]["acting"]
    old_body |= {"group": "main", "round": 1, "acting": acting, "acted": None}
    rats.stored["fight"] = rats.stored["fight"]._replace(version=2, body=json.dumps(old_body))
    assert called(rats, 2) == ["Round 1 Casper's", "Round 2 the foes'"]


def test_the_card_has_only_what_a_fight_needs(rats):
    rats.do("harm", amount="2", condition="Frightened")
    rats.do("counter", name="Luck", value=1)
    assert "\nXavier: Resolve 9/11 · Luck 1 · Frightened\n" in words(rats.do("fight show"))


@pytest.mark.parametrize("typed", ["Needle (d6)", "Needle d6", "a Needle, d6 damage"])
def test_a_weapon_is_added_with_its_die(rats, typed):
    rats.do("item add", name=typed)
    assert rats.item("Xavier", "Needle").damage == "d6"
    assert "Needle · 1d6 [4]" in words(rats.do("damage", item="Needle", target="Rat 1", dice=[4]))
    assert left(rats) == [2, 6]


def test_a_blow_can_be_any_dice_that_the_gm_gives(rats):
    rats.do("damage", item="d4", bonus=1, target="Rat 2", dice=[2])
    assert left(rats) == [6, 3]


def test_a_horror_is_the_same_horror_without_its_article(pair):
    pair.do("horror add", who=GM, name="The Hollow Owl", dice=[3])
    pair.do("foe add", who=GM, name="hollow owl", hp=20)
    assert pair.one(Secrets).horrors[0].revealed


def test_a_foe_that_is_down_does_not_attack(rats):
    rats.do("harm", character="Rat 1", amount="6")
    with pytest.raises(Refusal):
        rats.do("foe attack", who=GM, foe="Rat 1", target="Xavier")
    rats.do("foe attack", who=GM, foe="Rat 1-2", target="Xavier", dice=[2])
    assert rats.turn().any_character(Mouse, "Xavier").resolve == 11 - 2


def test_each_group_has_its_own_turn_order(rats):
    rats.do("fight next", who=GM)
    rats.play(party.regroup, "Casper", "scouts", by=GM)
    rats.play(lambda turn: save(turn, turn.any_character(Mouse, "Casper"), INITIATIVE), dice=[1])
    rats.do("fight next", who=GM)  # the main group's fight goes on before the scouts' foes are typed in
    main_round = rats.one(Fight).round_of("main")
    rats.do("foe add", who=GM, name="Owl", hp=9, group="scouts")
    rats.do("fight next", who=FRIEND)
    fight = rats.one(Fight)
    casper = rats.turn().any_character(Mouse, "Casper")
    assert (fight.round_of("scouts").number, fight.round_of("scouts").acting) == (1, casper.id)
    rats.do("fight end", who=GM, group="scouts")
    assert rats.one(Fight).rounds == {"main": main_round}
