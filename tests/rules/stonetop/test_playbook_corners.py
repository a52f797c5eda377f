"""The playbooks when play is untidy: late presses, second thoughts, and whatever was entered by hand."""

import json

import pytest

from bot.common.dice import odds
from bot.common.help import explain, topics
from bot.common.undo import undo
from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, GM, labels, offered, words


def as_first_released(band, card):
    """Store a card's roll as the first release did."""
    key = card.controls[0].prompt
    body = json.loads(band.body(key))
    roll, modifiers = body["roll"], body["roll"]["modifiers"]
    body["title"] = card.title
    body["roll"] = {name: roll[name] for name in ("earner", "spender", "dice", "dropped")}
    body["roll"] |= {"parts": modifiers["parts"], "marked": roll["marked_xp"], "causes": []}
    if modifiers["debility"]:
        body["roll"]["causes"] = [f"disadvantage: {modifiers['debility']}"]
    band.stored[key] = band.stored[key]._replace(version=1, body=json.dumps(body))
    return card


# Rolls


def test_a_hit_whose_reward_is_taken_cannot_become_less(band):
    band.join("Ann", "Would-be Hero")
    band.join("Bob", "Heavy", hp=0)
    grown = band.press(band.move("Know Things", [5, 5], who="Ann"), "Potential for Greatness: +4 HP")
    back = band.press(band.move("Death's Door", [3, 4], who="Bob"), "Hard to Kill: a debility for 1 HP")
    for card in (grown, back):
        with pytest.raises(Refusal, match="cannot become less"):
            band.adjust(card, "-1")
        assert "+1 adjusted" in words(band.adjust(card, "+1"))


def test_nor_can_a_struggles_ten_once_it_has_rescued_someone(band):
    for name, by in (("Ann", GM), ("Bob", FRIEND)):
        band.join(name, "Fox", by=by)
    band.join("Cat", "Fox")
    panel = band.press(band.press(band.do("struggle"), "STR", dice=[5, 5]), "STR", dice=[1, 1], by=FRIEND)
    side = band.pick(band.pick(panel, "out of a spot", "Bob"), "adjust", "Adjust: Cat")
    with pytest.raises(Refusal, match="cannot become less"):
        band.pick(side, "Change it by", "-1")


def test_a_holy_relic_is_not_offered_once_the_consequence_is_picked(band):
    band.join("Ann", "Lightbearer", possessions="+Holy relics")
    card = band.move("Invoke the Sun God", [5, 5], who="Ann")
    assert "Holy relics" in labels(card) and labels(band.press(card, "Reduced")) == []
    band.change("Ann", "moves", "+Glorious Servant")
    assert labels(band.move("Invoke the Sun God", [5, 5], who="Ann")) == []


@pytest.mark.parametrize(("move", "left"), [("Ambush", 0), ("Call the Shot", 0), ("Danger Sense", 2)])
def test_any_attack_costs_their_readiness(band, move, left):
    band.join("Ann", "Fox", move, readiness=2)
    card = band.move(move, [4, 4], who="Ann")
    assert band["Ann"].readiness == left
    if not left:
        band.press(card, "Still defending")
        assert band["Ann"].readiness == 2


def test_readiness_that_is_spent_stays_spent_when_the_roll_improves(band):
    band.join("Ann", "Fox")
    card = band.move("Defend", [4, 5], who="Ann")
    band.press(band.do("harm", amount="6"), "Halve an attack · Ann")
    band.adjust(card, "+1")
    assert band["Ann"].readiness == 2


def test_a_borrowed_power_is_kept_if_the_roll_becomes_a_strong_hit(band):
    band.join("Ann", "Blessed", "Borrow Power")
    card = band.press(band.move("Borrow Power", who="Ann"), "Store a power")
    card = band.press(card, "Roll: +WIS", dice=[4, 5])
    assert "Borrowed power" not in words(band.do("sheet"))
    band.adjust(card, "+1")
    assert (band.counter("Ann", "Borrowed power"), band.counter("Ann", "Stock")) == ("1", "2/2")


@pytest.mark.parametrize("doubted", [0, 1])
def test_a_speech_that_becomes_a_hit_takes_back_only_its_own_doubts(band, doubted):
    band.join("Ann", "Marshal", "We Happy Few", xp=8)
    band.join("Bob", "Fox", by=FRIEND)
    if doubted:
        band.do("counter", name="Nagging doubts", value=1)
    band.press(band.move("We Happy Few", [3, 3, 3][: 2 + doubted], who="Ann"), "Burn Brightly")
    assert ("Nagging doubts" in words(band.do("sheet"))) == doubted
    assert band.counter("Bob", "Inspiration") == "1"


def test_a_ten_that_no_stat_was_rolled_for_earns_no_mark(band):
    band.join("Ann", "Would-be Hero", "Big Damn Hero")
    card = band.press(band.move("Defend", [1, 1], who="Ann"), "Big Damn Hero")
    assert band["Ann"].readiness == 3 and not any("Potential" in label for label in labels(card))
    assert "Potential for Greatness: +4 HP" in labels(band.move("Defend", [5, 5], who="Ann"))


def test_a_full_pouch_is_not_offered_stock(band):
    band.join("Ann", "Blessed")
    assert not [label for label in labels(band.do("forage", dice=[4, 4, 1])) if "Stock" in label]


def test_a_survivalists_forage_of_the_first_release_keeps_its_picks(band):
    band.join("Ann", "Ranger", "Survivalist")
    card = band.press(as_first_released(band, band.do("forage", dice=[4, 4, 1])), "Useful item")
    assert "Pick 1 more" in words(card)


def test_advantage_cancels_the_disadvantage_of_a_roll_of_the_first_release(band):
    band.join("Ann", "Fox", dazed="yes")
    card = as_first_released(band, band.move("Know Things", [2, 3, 6], who="Ann"))
    assert "= 5" in words(band.adjust(card, "Advantage"))


def test_the_odds_of_damage_count_what_always_applies(band):
    band.join("Ann", "Heavy", "Payback")
    told = words(odds.answer(odds.ask(band.turn(), "damage")))
    assert "average 7.15" in told and "advantage: Dangerous" in told and "not counted: Payback" in told
    assert "average 5.5" in words(odds.answer(odds.ask(band.turn(), "damage dis")))


# Harm


@pytest.mark.parametrize(("mode", "hp"), [("advantage", 14), ("disadvantage", None)])
def test_disadvantage_cancels_a_foes_advantage_and_adds_nothing_to_its_own(band, mode, hp):
    band.join("Ann", "Heavy", "Uncanny Reflexes")
    band.do("foe add", name="Bear", hp=9, damage=f"d10+3 w/{mode}", who=GM)
    card = band.do("foe attack", foe="Bear", target="Ann", who=GM, dice=[3, 9])
    assert band["Ann"].hp == (8 if hp else 14) and labels(card) == ["Uncanny Reflexes"] * bool(hp)
    if hp:
        band.press(card, "Uncanny Reflexes")
        assert band["Ann"].hp == hp


def test_disadvantage_is_not_claimed_where_no_die_is_rolled(band):
    band.join("Ann", "Would-be Hero", "Never Gonna Keep Me Down", hp=5)
    assert "disadvantage" not in words(band.do("harm", amount="2"))


def test_harm_that_comes_to_nothing_does_not_let_them_recover_again(band):
    band.join("Ann", "Fox", hp=2)
    band.outfit("Ann", "supplies")
    band.do("recover")
    band.adjust(band.do("harm", amount="2"), "No damage at all")
    with pytest.raises(Refusal, match="Recovered already"):
        band.do("recover")


def test_the_recap_tells_rolls_and_harm_as_they_ended_up(band):
    band.join("Ann", "Ranger")
    band.adjust(band.do("harm", amount="20"), "Halve it")
    band.move("Defy Danger", [5, 5], who="Ann", stat="STR")
    band.press(band.move("Defy Danger", [1, 2], who="Ann", stat="STR"), "Home on the Range")
    told = words(band.do("recap"))
    assert "went down" not in told and "Best: Ann's 10" in told and "3 on Defy Danger (weak hit)" in told
    band.do("undo")
    assert "3 on Defy Danger (miss)" in words(band.do("recap"))


# Counters and the homecoming


def test_a_counter_that_is_typed_in_lower_case_still_pays(band):
    band.join("Ann", "Fox")
    band.do("counter", name="inspiration", value=2)
    band.press(band.do("damage", dice=[3]), "Inspiration", dice=[4])
    assert band.counter("Ann", "inspiration") == "1"


def test_a_counter_that_was_kept_by_hand_becomes_the_playbooks(band):
    band.join("Ann", "Seeker")
    band.do("counter", name="stock", value=2)
    band.change("Ann", "possessions", "+Sacred pouch")
    band.change("Ann", "moves", "+Call the Spirits")
    band.press(band.move("Call the Spirits", who="Ann"), "Call them")
    assert "\nstock 1/3\n" in words(band.do("sheet"))


def test_stock_that_a_borrowed_power_crowds_out_does_not_come_back_with_its_room(band):
    band.join("Ann", "Blessed", "Borrow Power")
    card = band.press(band.move("Borrow Power", who="Ann"), "Store a power")
    assert "Stock 3/3 → 2/2" in words(card)
    assert "The power is gone" in words(band.press(card, "Roll: +WIS", dice=[4, 4]))
    assert band.counter("Ann", "Stock") == "2/3"


@pytest.mark.parametrize("group", ["away", "scouts"])
def test_the_homecomings_buttons_outlast_the_first_to_leave(band, group):
    band.join("Ann", "Fox", hp=3)
    band.join("Bob", "Fox", hp=3, by=FRIEND)
    card = band.do("home")
    band.regroup("Ann", group)
    band.press(card, "Convalesce", by=FRIEND)
    assert (band["Ann"].hp, band["Bob"].hp) == (3, 16)


@pytest.mark.parametrize(("field", "name"), [("moves", "+Walk It Off"), ("background", "Auspicious Birth")])
def test_the_homecoming_offers_convalesce_for_whatever_it_refills(band, field, name):
    band.join("Ann", "Ranger", **{field: name})
    assert "Convalesce" not in labels(band.do("home"))
    band.do("counter", name=name.lstrip("+"), value=0)
    band.press(band.do("home"), "Convalesce")
    assert band.counter("Ann", name.lstrip("+")) == "1/1"


# The sheet


@pytest.mark.parametrize("move", ["Light, More Light", "Sir, Permission to Die, Sir"])
def test_a_name_with_commas_is_one_move(band, move):
    band.join("Ann", "Fox")
    for typed, moves in (
        (f"+{move.lower()}, +Ambush", [move, "Ambush"]),
        (f"-{move}", ["Ambush"]),
        (f"Ambush, {move}", ["Ambush", move]),
    ):
        band.change("Ann", "moves", typed)
        assert band["Ann"].moves == moves


def test_a_name_in_the_wrong_field_goes_where_it_belongs_and_comes_off_again(band):
    band.join("Ann", "Fox", background="natural")
    assert "Possessions +Ambush" in words(band.change("Ann", "possessions", "+Ambush"))
    assert "Moves +Distillery" in words(band.change("Ann", "moves", "+Distillery"))
    hero = band["Ann"]
    assert (hero.background, hero.moves[-1], hero.specials) == ("The Natural", "Ambush", ["Distillery"])
    band.change("Ann", "moves", "-Distillery")
    assert band["Ann"].specials == []


def test_another_playbook_brings_its_own_starting_moves(band):
    band.join("Ann", "Heavy")
    assert "Finish sheet" in words(band.change("Ann", "playbook", "Blessed"))
    band.finishing("Ann")
    assert "Spirit Tongue" in band["Ann"].moves and band.counter("Ann", "Stock") == "3/3"


def test_a_move_that_the_gm_gave_does_not_use_up_versatile(band):
    band.join("Ann", "Would-be Hero", "Ambush", xp=8)
    assert "Which move do you pick up?" in words(band.answer(band.move("Level Up", who="Ann"), "Versatile"))


def test_a_borrowed_move_that_was_written_down_is_not_asked_for_again(band):
    band.join("Ann", "Blessed", level=2, xp=10)
    assert band.change("Ann", "moves", "Wild Soul, Stalker").controls == []
    panel = band.answer(band.move("Level Up", who="Ann"), "Wild Soul")
    assert band.answer(panel, "Naturalist").controls == []


def test_a_move_of_their_own_playbook_is_not_borrowed(band):
    band.join("Ann", "Heavy", xp=8)
    panel = band.answer(band.move("Level Up", who="Ann"), "Seasoned Warrior")
    moves = offered(band.pick(panel, "which playbook", "Marshal"))
    assert "Logistics" in moves and "Armored" not in moves


def test_giving_up_a_move_leaves_what_something_else_gives_too(band):
    band.join("Ann", "Blessed", "Initiate of the Secret Arts")
    band.change("Ann", "moves", "-Initiate of the Secret Arts")
    assert band["Ann"].specials == ["Sacred pouch"]


def test_an_answer_is_not_undone_from_under_the_one_that_came_of_it(band):
    band.join("Ann", "Heavy", xp=8)
    panel, taken = band.answer(band.move("Level Up", who="Ann"), "Improved Stat"), band.clock - 1
    band.answer(panel, "STR")
    with pytest.raises(Refusal, match="choice first"):
        band.play(undo.undo_number, taken, by=GM)
    band.do("undo", who=GM)
    band.play(undo.undo_number, taken, by=GM)
    assert (band["Ann"].stats["STR"], band["Ann"].moves_due) == (0, 1)


def test_a_follower_that_was_added_by_hand_is_not_given_twice(band):
    band.join("Ann", "Ranger")
    band.recruit("hounds", members=2, hp=9)
    assert "already" in words(band.answer(band.change("Ann", "possessions", "+Hounds"), "Two"))
    assert band["Hounds"].max_hp == 9 and "Hounds of Ann" not in words(band.do("party"))


def test_a_new_companion_is_the_one_that_is_trained(band):
    band.join("Ann", "Ranger")
    band.answer(band.change("Ann", "moves", "+Animal Companion"), "Bird")
    band.change("Ann", "moves", "-Animal Companion")
    band.answer(band.change("Ann", "moves", "+Animal Companion"), "Brute", ["Large: +4 HP, +1 damage, close"])
    assert (band["Companion"].max_hp, band["Companion of Ann"].max_hp) == (5, 16)


@pytest.mark.parametrize("members", [3, 6])
def test_a_crew_that_is_taken_in_play_is_not_the_hired_help(band, members):
    band.join("Ann", "Heavy", level=2)
    band.recruit("Porters", members=members, hp=3, tags="hardy", cost="coin", instinct="to grumble")
    band.change("Ann", "moves", "+Seasoned Warrior")
    panel = band.answer(band.change("Ann", "moves", "+Crew"), ["archers", "brave"])
    assert "If Porters was the crew already" in words(panel)
    band.answer(panel, "to go too far", "revelry together")
    porters, crew = band["Porters"], band["Crew"]
    assert (porters.tags, porters.instinct, porters.cost) == (["hardy"], "to grumble", "coin")
    assert (crew.heads, crew.max_hp, crew.cost) == (6, 6, "revelry together")


@pytest.mark.parametrize("by_hand", [True, False])
def test_nobody_steps_into_a_dead_companions_place(band, by_hand):
    band.join("Ann", "Ranger")
    if by_hand:
        band.change("Ann", "moves", "Animal Companion")
        band.answer(band.press(band.recruit("Fang"), "Finish sheet"), "Fang")
    else:
        band.answer(band.change("Ann", "moves", "+Animal Companion"), "Bird")
    fallen = band.do("harm", amount="30", character="Fang" if by_hand else "Companion")
    assert "Loyal to the End" in labels(fallen)
    band.press(fallen, "Dead")
    band.recruit("Old Tam")
    assert labels(band.do("harm", amount="30", character="Old Tam")) == ["Death's Door", "Dead"]


def test_a_written_down_crew_gets_its_backgrounds_tag_once_it_is_named(band):
    band.join("Ann", "Marshal")
    band.change("Ann", "moves", "none")
    band.change("Ann", "moves", "Crew, Logistics")
    band.recruit("Porters", members=2)
    band.recruit("The Wolves", members=6)
    band.change("Ann", "background", "Scion")
    band.answer(band.finishing("Ann"), "The Wolves")
    assert (band["Porters"].tags, band["The Wolves"].tags) == ([], ["respected"])


def test_a_crew_that_could_be_either_waits_to_be_named(band):
    band.join("Ann", "Marshal", instinct="Honor")
    band.change("Ann", "moves", "none")
    band.change("Ann", "moves", "Crew, Logistics")
    for name in ("Porters", "The Wolves"):
        band.recruit(name, members=6)
    card = band.change("Ann", "background", "Scion")
    assert "For the crew, once you name it: respected" in words(card) and card.controls == []
    assert "Is Porters or The Wolves Ann's crew?" in words(card) and "Finish sheet" in words(card)
    assert "Finish sheet" in labels(band.do("sheet", character="Ann"))
    assert band["Porters"].tags == band["The Wolves"].tags == []
    band.set("The Wolves", insert="crew")
    band.answer(band.press(band.press(band.finishing("Ann"), "Later"), "Later"), "2 more HP each")
    assert (band["Porters"].max_hp, band["The Wolves"].max_hp) == (6, 8)
    assert "The Wolves is no longer the crew" in words(band.change("Porters", "insert", "crew"))


def test_a_companion_that_could_be_either_waits_to_be_named(band):
    band.join("Ann", "Ranger")
    band.change("Ann", "moves", "Animal Companion")
    assert "Is Old Tam Ann's animal companion?" in words(band.recruit("Old Tam"))
    band.recruit("Fang")
    assert "Is Old Tam or Fang Ann's animal companion?" in words(band.do("sheet", character="Ann"))
    for name in ("Old Tam", "Fang"):
        fallen = band.do("harm", amount="30", character=name)
        assert "Loyal to the End" not in labels(fallen) and "Finish sheet" in words(fallen)
    assert "Finish sheet" in labels(band.do("sheet", character="Ann"))
    band.set("Fang", insert="animal companion", hp=6)
    assert "Loyal to the End" in labels(band.do("harm", amount="30", character="Fang"))
    assert "Ann's animal companion?" not in words(band.do("sheet", character="Ann"))


def test_a_crew_of_one_can_be_joined(band):
    band.join("Ann", "Marshal", "Noble Mien")
    band.recruit("Lowri")
    band.set("Lowri", insert="crew")
    band.press(band.move("Noble Mien", who="Ann"), "They join the crew")
    assert band["Lowri"].heads == 2


def test_a_background_that_goes_leaves_a_tag_that_was_picked_too(band):
    band.join("Ann", "Marshal", background="Scion")
    panel = band.finishing("Ann")
    while "Which tags" not in words(panel):
        panel = band.press(panel, "Later")
    band.answer(panel, ["warriors", "brave"])
    band.change("Ann", "background", "Penitent")
    band.change("Ann", "background", "Luminary")
    assert band["Crew"].tags == ["group", "warriors", "brave", "devoted"]


def test_counter_changes_a_number_that_the_sheet_has_already(band):
    band.join("Ann", "Marshal", background="Penitent")
    band.do("counter", name="preparation", value=2, character="Crew")
    band.do("counter", name="Readiness", by=1)
    assert (band["Crew"].preparation, band["Crew"].counters) == (2, [])
    assert (band["Ann"].readiness, band["Ann"].counters) == (1, [])


def test_help_lists_the_invocations(band):
    shown = words(explain("invocations", topics([band.game]), {}))
    assert "Blinding Light" in shown and "Warmth of the Sun" in shown


@pytest.mark.parametrize(
    ("topic", "told"),
    [
        ("Afon", ["HP 8 · Armor 2 · Damage d6", "Fae-wise"]),
        ("Seren", ["HP 3 · Armor 0 · Damage d4", "exceptional"]),
        ("Animal Companion", ["Bird", "Critter", "Brute", "Predator", "Steed", "HP 12"]),
        ("Brute", ["HP 12", "easy-going"]),
        ("Predator", ["Seek Insight", "HP 8"]),
        ("Sealed", ["Sacred pouch"]),
    ],
)
def test_help_explains_what_a_playbook_leaves_to_choose(band, topic, told):
    shown = words(explain(topic, topics([band.game]), {}))
    assert [one for one in told if one not in shown] == []
