"""The playbooks at the table, with the book's figures."""

import pytest

from bot.common.dice import odds
from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, GM, PLAYER, labels, offered, words

# Damage


def test_a_heavy_deals_damage_with_advantage(band):
    band.join("Ann", "Heavy")
    card = band.do("damage", dice=[3, 9])
    assert "= 9 damage" in words(card) and "advantage: Dangerous" in words(card)


def test_striking_back_cancels_it_and_naphtha_is_not_their_damage(band):
    band.join("Ann", "Heavy")
    card = band.press(band.move("Defend", [4, 4], who="Ann"), "Strike back", dice=[7])
    assert "= 7 damage" in words(card)
    band.add("Ann", "naphtha")
    assert "= 2 damage" in words(band.do("damage", item="naphtha", dice=[2]))


def test_a_damage_button_adds_only_its_own_die_even_once_it_is_applied(band):
    band.join("Ann", "Heavy", "Payback")
    band.do("foe add", name="Bear", hp=12, armor=1, who=GM)
    card = band.do("damage", target="Bear", dice=[3, 9])
    card = band.press(card, "Payback", dice=[4])
    assert "= 13 damage" in words(card) and "Bear is down" in words(card) and card.controls == []


def test_giant_slayer_comes_along_with_big_game_hunter(band):
    band.join("Ann", "Ranger", "Big Game Hunter", "Giant Slayer")
    card = band.do("damage", dice=[5])
    assert labels(card) == ["Big Game Hunter"]
    assert "= 9 damage" in words(band.press(card, "Big Game Hunter"))


def test_an_ambush_picks_and_then_deals_its_damage(band):
    band.join("Ann", "Fox", "Ambush", "Cheap Shot", stats="0 2 0 0 0 0")
    band.outfit("Ann", "knife")
    card = band.move("Ambush", [4, 4], who="Ann")
    assert "+2 DEX = 10" in words(card) and "Deal damage" not in labels(card)
    card = band.press(band.press(card, "Damage +1d4"), "Slip away")
    assert labels(card) == ["Deal damage"]
    [dealt] = band.press(card, "Deal damage", dice=[2, 7, 3]).then
    assert "= 10 damage" in words(dealt) and "advantage: Cheap Shot" in words(dealt)


def test_an_ambush_takes_the_knife_and_let_fly_the_throwing_blades(band):
    band.join("Ann", "Fox", "Ambush", "Cheap Shot", "All in the Wrist")
    band.outfit("Ann", "knife")
    card = band.press(band.move("Ambush", [4, 4], who="Ann"), "Slip away")
    told = words(band.press(card, "Deal damage", dice=[2, 7]).then[0])
    assert "Knife" in told and "advantage: Cheap Shot" in told
    shot = band.press(band.move("Let Fly", [5, 5], who="Ann"), "Deal damage", dice=[3])
    assert "Throwing blades" in words(shot)


def test_a_holy_light_is_a_weapon_only_when_it_is_chosen(band):
    band.join("Ann", "Lightbearer", "Purifying Flames", stats="0 0 0 2 0 0")
    plain = band.press(band.move("Clash", [4, 4], who="Ann"), "Deal damage", dice=[4])
    assert "Holy light" not in words(plain)
    card = band.press(band.move("Clash", [3, 3], who="Ann"), "Purifying Flames")
    assert "+2 WIS = 8" in words(card) and band["Ann"].xp == 0
    assert "= 10 damage · Holy light, 2 piercing, area" in words(band.press(card, "Deal damage", dice=[10]))


# Harm and death


def test_hard_to_kill(band):
    band.join("Ann", "Heavy", stats="2 0 0 0 1 0")
    card = band.press(band.do("harm", amount="20"), "Death's Door", dice=[3, 3])
    assert "+1 CON = 7" in words(card) and "CON: Hard to Kill" in words(card)
    [owed] = band.press(card, "Hard to Kill: a debility for 1 HP").then
    band.press(owed, "Dazed")
    assert (band["Ann"].hp, band["Ann"].debilities) == (1, ["dazed"])


@pytest.mark.parametrize(("con", "debility", "button"), [(-1, "", False), (2, "miserable", True)])
def test_hard_to_kill_is_never_forced_on_them(band, con, debility, button):
    band.join("Ann", "Heavy", CON=con, debilities=debility or "none", hp=0)
    card = band.move("Death's Door", [3, 3], who="Ann")
    assert "[3, 3] = 6" in words(card) and ("Hard to Kill" in labels(card)) == button


def test_unstoppable_marks_count_against_deaths_door_and_then_clear(band):
    band.join("Ann", "Heavy", "Unstoppable")
    assert "you can fight on" in words(band.do("harm", amount="20"))
    band.do("harm", amount="3")
    card = band.do("harm", amount="3")
    assert band.counter("Ann", "Unstoppable") == "2/5"
    assert "-2 Unstoppable = 8" in words(band.press(card, "Death's Door", dice=[5, 5]))
    assert band.counter("Ann", "Unstoppable") == "0/5"


def test_never_gonna_keep_me_down_works_once_a_session(band):
    band.join("Ann", "Would-be Hero", "Never Gonna Keep Me Down", hp=5)
    assert "HP 5 → 3" in words(band.do("harm", amount="d8", dice=[8, 2]))
    for hp in (1, 0):
        band.set("Ann", hp=0)
        band.move("Death's Door", [1, 1], who="Ann")
        assert band["Ann"].hp == hp
    band.press(band.move("End of Session", who="Ann"), "Mark XP", by=GM)
    assert "Strong hit" in words(band.move("Death's Door", [1, 1], who="Ann"))


def test_never_gonna_keep_me_down_is_named_whatever_the_dice_show(band):
    band.join("Ann", "Would-be Hero", "Never Gonna Keep Me Down", hp=0)
    told = "Never Gonna Keep Me Down: used for this session"
    assert told in words(band.move("Death's Door", [5, 5], who="Ann"))
    band.set("Ann", hp=0)
    assert told not in words(band.move("Death's Door", [5, 5], who="Ann"))


def test_uncanny_reflexes_rolls_one_more_die_and_needs_them_unarmored(band):
    band.join("Ann", "Heavy", "Uncanny Reflexes")
    card = band.press(band.do("harm", amount="d10+1", dice=[9]), "Uncanny Reflexes", dice=[2])
    assert "HP 20 → 17/20" in words(card) and band["Ann"].hp == 17
    assert labels(band.do("harm", amount="4")) == []
    band.outfit("Ann", "thick hides")
    assert labels(band.do("harm", amount="d6", dice=[6])) == []


def test_barkskin_does_not_stack_with_armor_but_does_with_a_shield(band):
    band.join("Ann", "Blessed", "Barkskin")
    band.outfit("Ann", "thick hides, shield")
    band.press(band.do("harm", amount="6"), "Barkskin")
    assert band["Ann"].hp == 15


def test_a_foes_attack_goes_through_their_effects_and_keeps_its_figures(band):
    band.join("Ann", "Blessed", "Barkskin")
    band.join("Bob", "Fox", by=FRIEND)
    band.do("foe add", name="Drake", hp=9, damage="d8+1 (1 piercing)", who=GM)
    band.press(band.move("Barkskin", who="Ann"), "Mark another")
    card = band.do("foe attack", foe="Drake", target="Bob", who=GM, dice=[5])
    with pytest.raises(Refusal, match="not yours"):
        band.press(card, "Barkskin mark")
    card = band.press(card, "Barkskin mark", by=FRIEND)
    assert (band["Bob"].hp, band.counter("Ann", "Stock")) == (11, "2/3")
    assert "d8" not in words(card) and "piercing" not in words(card)


def test_inspiration_keeps_an_ally_standing_and_then_leaves_their_sheet(band):
    band.join("Ann", "Marshal", "We Happy Few")
    band.join("Bob", "Fox", by=FRIEND)
    band.move("We Happy Few", [4, 4], who="Ann")
    fallen = band.do("harm", amount="30", who=FRIEND)
    card = band.press(fallen, "Inspiration", by=FRIEND)
    assert (band["Bob"].hp, band["Bob"].counters, labels(card)) == (1, [], [])


def test_parry_and_riposte_halves_and_strikes_for_one_readiness(band):
    band.join("Ann", "Fox", "Skill at Arms", "Parry & Riposte", readiness=2)
    card = band.press(band.do("harm", amount="7"), "Parry & Riposte", dice=[8, 3])
    assert (band["Ann"].hp, band["Ann"].readiness) == (12, 1) and "= 3 damage" in words(card.then[0])


def test_walk_it_off_stands_in_for_a_debility_and_clears_in_camp(band):
    band.join("Ann", "Ranger", "Walk It Off")
    band.outfit("Ann", "supplies")
    band.press(band.do("harm", condition="dazed"), "Walk It Off")
    assert (band["Ann"].debilities, band.counter("Ann", "Walk It Off")) == ([], "0/1")
    camp = band.do("camp")
    band.pick(band.press(camp, "My line"), "Pick", "Clear Walk It Off")
    band.press(camp, "Rest")
    assert band.counter("Ann", "Walk It Off") == "1/1"


# Rolls


def test_home_on_the_range_saves_a_struggle(band):
    band.join("Ann", "Ranger")
    band.join("Bob", "Heavy", by=FRIEND)
    panel = band.press(band.press(band.do("struggle"), "CON", dice=[2, 3]), "CON", dice=[2, 3], by=FRIEND)
    assert [label for label in labels(panel) if "Range" in label] == ["Home on the Range: Ann"]
    with pytest.raises(Refusal, match="not yours"):
        band.press(panel, "Home on the Range: Ann", by=FRIEND)
    assert "= 5, counted as 7-9" in words(band.press(panel, "Home on the Range: Ann"))
    assert (band["Ann"].xp, band["Bob"].xp) == (0, 1)


def test_diligence_is_lent_by_the_judge_alone_who_may_press_nothing_else(band):
    band.join("Ann", "Fox")
    band.join("Bob", "Judge", by=FRIEND)
    assert labels(band.move("Know Things", [3, 3], who="Ann")) == ["Take back XP"]
    band.press(band.move("Chronicler", who="Bob"), "Notes are shared", by=FRIEND)
    card, label = band.move("Know Things", [3, 3], who="Ann"), "Chronicler of Stonetop: Diligence · Bob"
    for pressed, by in ((label, PLAYER), ("Take back XP", FRIEND), ("Adjust", FRIEND)):
        with pytest.raises(Refusal, match="not yours"):
            band.press(card, pressed, by=by)
    assert "Weak hit · 7" in words(band.press(card, label, by=FRIEND))
    assert (band["Ann"].xp, band.counter("Bob", "Diligence")) == (1, "0/3")


def test_another_stat_brings_its_own_debility(band):
    band.join("Ann", "Fox", "Laugh at Danger", stats="0 0 0 0 0 1", miserable="yes")
    band.join("Bob", "Judge", "Well-Read", stats="0 0 0 2 0 0", by=FRIEND)
    assert "+1 CHA = 6" in words(band.press(band.move("Defend", [2, 3, 6], who="Ann"), "Laugh at Danger"))
    assert "+2 WIS = 7" in words(
        band.press(band.move("Know Things", [2, 3], who="Bob"), "Well-Read", by=FRIEND)
    )


def test_impetuous_youth_has_one_price(band):
    band.join("Ann", "Would-be Hero", background="Impetuous Youth")
    card = band.press(band.move("Clash", [1, 1], who="Ann"), "Impetuous Youth: get hurt", dice=[2, 3])
    assert (band["Ann"].hp, band["Ann"].xp, labels(card)) == (11, 0, ["Deal damage"])


def test_potential_for_greatness_is_once_a_level_and_its_six_marks_open_superior_stat(band):
    band.join("Ann", "Would-be Hero", xp=200)
    marks = [("+1 to the stat", stat) for stat in ("STR", "STR", "DEX", "CON")] + [
        ("+4 HP", "INT"),
        ("damage d8", "INT"),
    ]
    for mark, stat in marks:
        card = band.move("Defy Danger", [5, 5], who="Ann", stat=stat)
        card = band.press(card, f"Potential for Greatness: {mark}")
        assert labels(card) == ["Burn Brightly"]
        panel = band.move("Level Up", who="Ann")
        assert ("Superior Stat" in offered(panel)) == (mark == "damage d8")
    hero = band["Ann"]
    assert (hero.stats["STR"], hero.max_hp, hero.damage) == (2, 20, "d8")
    assert labels(band.move("Defy Danger", [5, 5], who="Ann", stat="WIS")) == ["Burn Brightly"]


def test_the_driven_burn_brightly_with_two_xp(band):
    band.join("Ann", "Would-be Hero", background="Driven", xp=2)
    band.press(band.move("Know Things", [4, 5], who="Ann"), "Burn Brightly")
    assert band["Ann"].xp == 0


def test_omens_rise_on_a_miss_and_go_on_a_hit(band):
    band.join("Ann", "Would-be Hero", background="Destined")
    band.move("Destined", [3, 3], who="Ann")
    assert (band.counter("Ann", "Omens"), band["Ann"].xp) == ("1/3", 0)
    assert "+1 Omens = 7" in words(band.move("Destined", [3, 3], who="Ann"))
    assert band.counter("Ann", "Omens") == "0/3"


def test_perceptive_asks_one_on_a_miss_and_four_on_a_strong_hit(band):
    band.join("Ann", "Fox", "Perceptive")
    assert "Ask 1 of these" in words(band.move("Seek Insight", [1, 1], who="Ann"))
    assert "Ask 4 of these" in words(band.move("Seek Insight", [5, 5], who="Ann"))


def test_a_guardian_holds_readiness_even_on_a_miss(band):
    band.join("Ann", "Heavy", "Guardian")
    assert "Draw attention" in labels(band.move("Defend", [1, 1], who="Ann")) and band["Ann"].readiness == 1
    band.outfit("Ann", "shield")
    band.move("Defend", [5, 5], who="Ann")
    assert band["Ann"].readiness == 5


def test_a_speech_that_misses_brings_its_doubts_unasked(band):
    band.join("Ann", "Marshal", "We Happy Few")
    band.join("Bob", "Fox", by=FRIEND)
    assert labels(band.move("We Happy Few", [1, 1], who="Ann")) == ["Take back XP"]
    assert band.counter("Bob", "Inspiration") == "1"
    assert "disadvantage: Nagging doubts" in words(band.move("Clash", [6, 2, 3], who="Ann"))
    band.do("counter", name="Nagging doubts", by=-1)
    assert "disadvantage" not in words(band.move("Clash", [2, 3], who="Ann"))


def test_a_shield_wall(band):
    band.join("Ann", "Marshal", "Shield Wall", background="Penitent")
    band.outfit("Crew", "shield, spear")
    band.press(band.order("Crew", "Defend", [4, 3], fits="warriors"), "Shield Wall · Ann", dice=[5])
    assert band["Crew"].readiness == 5
    band.press(band.order("Crew", "Clash", [4, 3]), "Still defending")
    assert band["Crew"].readiness == 5


def test_a_follower_can_hold_preparation(band):
    band.join("Ann", "Marshal", background="Penitent")
    band.press(band.move("Bolster", who="Crew"), "A week")
    assert "+1 Preparation = 7" in words(band.press(band.order("Crew", "Clash", [3, 3]), "Preparation"))
    assert band["Crew"].preparation == 0


def test_odds_know_a_playbooks_own_moves(band):
    band.join("Ann", "Heavy", "Formidable", background="Blood-Soaked Past", stats="0 0 0 0 2 -1")
    assert {"+2 CON", "CON: Blood-Soaked Past"} <= set(odds.ask(band.turn(), "Formidable").notes)


def test_a_move_that_is_not_theirs_is_refused_and_a_new_name_rolls_with_a_stat(band):
    band.join("Ann", "Heavy")
    with pytest.raises(Refusal, match="not on Ann's sheet"):
        band.move("Ambush", who="Ann")
    with pytest.raises(Refusal, match="Forage"):
        band.move("Forrage", who="Ann", stat="WIS")
    assert "Arm Wrestle · Ann" in words(band.move("Arm Wrestle", [3, 4], who="Ann", stat="STR"))
    assert "Which stat" not in words(band.move("Dangerous", who="Ann"))


# Counters


def test_nerve_is_held_and_a_double_click_spends_one(band):
    band.join("Ann", "Fox", "Silver Tongued")
    card = band.press(band.move("Silver Tongued", [5, 5], who="Ann"), "Spend Nerve")
    band.press(card, "Point elsewhere")
    with pytest.raises(Refusal, match="already taken"):
        band.press(card, "Point elsewhere")
    assert band.counter("Ann", "Nerve") == "2/3"
    assert "Roll: +CHA" in labels(band.move("Silver Tongued", who="Ann"))


def test_a_move_that_costs_stock_is_refused_without_any(band):
    band.join("Ann", "Blessed", "Danu's Grasp")
    card = band.press(band.move("Danu's Grasp", [4, 4], who="Ann"), "Crushed", dice=[2, 4])
    assert "= 6 damage · ignores armor" in words(card.then[0]) and labels(card) == []
    band.do("counter", name="Stock", value=0)
    with pytest.raises(Refusal, match="takes 1 Stock, and Ann has 0"):
        band.move("Danu's Grasp", who="Ann")


def test_rapport_is_two_for_them_and_one_for_the_other(band):
    band.join("Ann", "Would-be Hero", "Up With People")
    band.join("Bob", "Fox", by=FRIEND)
    card = band.press(band.move("Up With", who="Ann"), "Open up")
    assert "They hold 1 Rapport" in words(card)
    band.press(band.press(card, "The talk ends"), "Open up to a PC")
    assert (band.counter("Ann", "Rapport"), band.counter("Bob", "Rapport")) == ("2/2", "1")


def test_shared_souls_ends_with_the_beasts_third_loyalty(band):
    band.join("Ann", "Blessed", "Shared Souls", "Sir, Permission to Die, Sir")
    band.press(band.move("Shared Souls", who="Ann"), "Mark a beast")
    spent = [words(band.do("follower spend", follower="Marked beast")) for _ in range(3)]
    assert ["Shared Souls ends" in told for told in spent] == [False, False, True]
    band.set("Marked beast", loyalty=1)
    assert "Shared Souls ends" in words(band.press(band.move("Sir", who="Ann"), "Permission denied"))


def test_a_vessel_pays_in_hp(band):
    band.join("Ann", "Blessed", background="Vessel")
    band.do("counter", name="Stock", value=0)
    card = band.press(band.move("Danu's Grasp", who="Ann"), "2d4 HP for 1 Stock", dice=[1, 4])
    band.press(card, "Roll: +WIS", dice=[4, 4])
    assert (band["Ann"].hp, band.counter("Ann", "Stock")) == (13, "0/3")


def test_the_rites_are_once_a_season_and_a_sacrifice_helps_the_next_fortunes(band):
    band.join("Ann", "Blessed", "Rites of the Land")
    card = band.press(band.move("Rites", who="Ann"), "Rites with 1 Surplus")
    assert (band.counter("Ann", "Boon"), band.steading.surplus) == ("4/4", 0)
    band.do("counter", name="Boon", value=0)
    assert "Lead the rites" not in labels(band.press(card, "Sacrifice: better Fortunes"))
    assert "advantage: Danu's favor" in words(band.do("season", to="autumn", who=GM, dice=[1, 5, 5]))
    assert "Lead the rites" in labels(band.move("Rites", who="Ann"))
    assert "advantage" not in words(band.season("autumn", [5, 5]))


def test_a_season_resets_a_logbook_and_fills_a_laboratory(band):
    band.join("Ann", "Seeker", "Logbook", possessions="+Laboratory")
    assert "Strong hit" in words(band.press(band.move("Know Things", [1, 1], who="Ann"), "Logbook"))
    assert (band.counter("Ann", "Logbook"), band["Ann"].xp) == ("1/2", 0)
    band.do("season", to="spring", who=GM, dice=[5, 5, 3])
    assert band.counter("Ann", "Logbook") == "2/2"
    assert [(item.name, item.uses) for item in band["Ann"].possessions] == [("Naphtha", 2)]


@pytest.mark.parametrize(
    ("face", "moves", "left"),
    [(5, [], 1), (4, [], 2), (5, ["Glorious Servant"], 0), (4, ["Glorious Servant"], 1)],
)
def test_an_invocation_has_its_consequences(band, face, moves, left):
    band.join("Ann", "Lightbearer", *moves)
    card = band.move("Invoke the Sun God", [face, face], who="Ann")
    assert (f"Pick {left}." in words(card)) if left else labels(card) == []


def test_healing_light_and_an_auspicious_birth(band):
    band.join("Ann", "Lightbearer", background="Auspicious Birth", instinct="Hope")
    band.join("Bob", "Fox", by=FRIEND, hp=4)
    band.answer(band.finishing("Ann"), ["Bath of Healing Light", "Dancing Light"])
    card = band.press(band.move("Invoke the Sun God", [5, 5], who="Ann"), "Mark a debility")
    band.press(card.then[0], "Auspicious Birth")
    [whom] = band.press(band.press(card, "Bath of Healing Light"), "Heal 5 HP").then
    band.pick(whom, "For whom", "Bob")
    assert (band["Bob"].hp, band["Ann"].debilities, band.counter("Ann", "Auspicious Birth")) == (9, [], "0/1")


# The road


def test_trapping_gear_adds_one_use_to_a_forage(band):
    band.join("Ann", "Ranger", possessions="+Trapping gear")
    card = band.press(band.do("forage", dice=[5, 5, 3]), "Provisions: 4 uses", dice=[3])
    assert "d6 [3] +1 Trapping gear, 4 uses" in words(card)
    assert "Provisions 4 → 7" in words(band.press(card, "Extra provisions: 3 uses"))


def test_a_blessed_forages_for_stock(band):
    band.join("Ann", "Blessed")
    band.do("counter", name="Stock", value=0)
    band.press(band.do("forage", dice=[4, 4, 2]), "Stock: 2")
    assert band.counter("Ann", "Stock") == "2/3" and band.gear("Ann") == []


@pytest.mark.parametrize("presses", [["Healer's Arts: 1 Stock"], ["Healer's Arts", "Healer's Arts: 1 Stock"]])
def test_healers_arts_with_a_stock_heals_eleven(band, presses):
    band.join("Ann", "Blessed", "Healer's Arts", stats="0 0 0 2 0 0")
    band.join("Bob", "Heavy", by=FRIEND, hp=2)
    band.outfit("Bob", "supplies")
    card = band.do("recover", who=FRIEND)
    for label in presses:
        card = band.press(card, f"{label} · Ann")
    assert (band["Bob"].hp, band.counter("Ann", "Stock"), card.controls) == (13, "2/3", [])


def test_on_the_hoof_rolls_each_day_and_feeds_those_who_went_without(band):
    band.join("Ann", "Ranger", "On the Hoof")
    card = band.do("travel", days=2)
    assert band["Ann"].hunger == 2
    assert "Provisions 0 → 5" in words(band.press(card, "On the Hoof · Ann", dice=[3, 4]))
    assert band["Ann"].hunger == 0
    with pytest.raises(Refusal):
        band.press(card, "On the Hoof · Ann")
    band.set_steading(season="winter")
    card = band.do("travel")
    assert "On the Hoof: barren · Ann" not in labels(card)
    assert "Provisions 4 → 6" in words(band.press(card, "On the Hoof · Ann", dice=[6, 2]))


def test_the_camps_own_moves_are_on_its_panel(band):
    band.join("Ann", "Lightbearer", "Keep the Home-Fires Burning", stats="0 0 0 0 0 2", hp=1)
    band.join("Bob", "Judge", "Break Bread", by=FRIEND, hp=1)
    band.outfit("Ann", "supplies")
    camp = band.do("camp")
    with pytest.raises(Refusal, match="not yours"):
        band.pick(camp, "Camp moves", "Break Bread · Bob")
    band.pick(camp, "Camp moves", "Break Bread · Bob", by=FRIEND)
    band.pick(camp, "Camp moves", "Keep the Home-Fires Burning · Ann")
    band.press(camp, "Rest", dice=[3, 5])
    assert (band["Ann"].hp, band["Bob"].hp) == (1 + 9 + 2 + 3, 1 + 10 + 2 + 5)


def test_the_homecoming_offers_convalesce_refills_and_one_level_to_each(band):
    band.join("Ann", "Blessed", hp=3, xp=30)
    band.join("Bob", "Fox", by=FRIEND)
    band.do("counter", name="Stock", value=1)
    card = band.do("home")
    for label in ("Convalesce", "Refill", "Level Up"):
        with pytest.raises(Refusal):
            band.press(card, label, by=FRIEND)
        band.press(card, label)
    assert "Veil" in offered(band.press(card, "Level Up"))
    assert (band["Ann"].hp, band["Ann"].level, band.counter("Ann", "Stock")) == (18, 2, "3/4")
    band.do("travel")
    with pytest.raises(Refusal, match="homecoming is over"):
        band.press(card, "Convalesce")


def test_the_figures_that_moves_change_without_a_roll(band):
    band.join("Ann", "Heavy", "Armored", "Carved Out of Wood", "Cut from Granite", "All in the Wrist")
    packed = band.outfit("Ann", "hauberk, shield, knife")
    assert packed.outcome == "Load 3 (light)" and "Armor 4" in words(packed)
    assert band["Ann"].max_hp == 26 and "Knife" in offered(band.move("Let Fly", [5, 5], who="Ann"))
    band.join("Bob", "Blessed", "Borrow Power", by=FRIEND)
    band.press(band.move("Borrow Power", who="Bob"), "Store a power", by=FRIEND)
    assert band.counter("Bob", "Stock") == "2/2"


def test_a_mark_of_greatness_waits_while_the_damage_is_dealt(band):
    band.join("Ann", "Would-be Hero")
    card = band.press(band.move("Clash", [5, 5], who="Ann"), "Damage, and keep clear", dice=[4])
    assert "= 4 damage" in words(card.then[0]) and "Damage +1d6" not in labels(card)
    band.press(card, "Potential for Greatness: +4 HP")
    assert band["Ann"].max_hp == 20


def test_a_boon_pays_for_healers_arts(band):
    band.join("Ann", "Blessed", "Healer's Arts", "Rites of the Land", hp=1)
    band.outfit("Ann", "supplies")
    band.do("counter", name="Stock", value=0)
    band.do("counter", name="Boon", value=4)
    card = band.press(band.do("recover"), "Rites of the Land: 1 Boon for 1 Stock")
    band.press(card, "Healer's Arts: 1 Stock")
    assert (band["Ann"].hp, band.counter("Ann", "Boon"), band.counter("Ann", "Stock")) == (10, "3/4", "0/3")


def test_censure_leads_to_castigate(band):
    band.join("Ann", "Judge", "Castigate")
    card = band.press(band.press(band.move("Censure", who="Ann"), "Castigate"), "Deal damage", dice=[3])
    assert "= 3 damage · loud, ignores armor" in words(card.then[0])
