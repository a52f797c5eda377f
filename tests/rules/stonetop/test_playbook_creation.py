"""Making a character of each playbook, levelling them, and correcting their moves by hand."""

import json

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.content.playbook import NAMES
from bot.games.stonetop.state import Hero
from tests.support.paper import FRIEND, GM, labels, offered, words

# Fixed moves; all moves, and special possessions, once the first option is picked each time.
BOOK = {
    "Blessed": (["Spirit Tongue", "Call the Spirits"], 4, 3),
    "Fox": ([], 4, 3),  # A Life of Crime gives one more of each
    "Heavy": (["Dangerous", "Hard to Kill"], 3, 2),
    "Judge": (["Censure", "Chronicler of Stonetop"], 4, 3),
    "Lightbearer": (["Consecrated Flame", "Invoke the Sun God"], 3, 2),
    "Marshal": (["Crew", "Logistics"], 4, 2),
    "Ranger": (["Home on the Range"], 3, 3),
    "Seeker": (["Well Versed", "Work With What You've Got"], 3, 3),
    "Would-be Hero": (["Anger is a Gift", "Potential for Greatness"], 4, 2),
}


def first_of_everything(band, panel):
    while panel.controls:
        menu = [one for one in panel.controls if hasattr(one, "options")][-1]
        panel = band.pick(panel, menu.placeholder, *offered(panel)[: menu.most], by=GM)
    return panel


@pytest.mark.parametrize("playbook", NAMES)
def test_each_playbook_starts_as_the_book_says_and_can_rise_ten_levels(band, playbook):
    fixed, moves, possessions = BOOK[playbook]
    assert band.join("Ann", playbook).moves == fixed
    [sheet] = first_of_everything(band, band.finishing("Ann")).then
    assert (len(band["Ann"].moves), len(band["Ann"].specials)) == (moves, possessions)
    assert {"Introductions", "Outfit", "Moves", "Inventory", "Download"} <= set(labels(sheet))
    assert ("Draw arcana" in labels(sheet)) == (playbook == "Seeker")
    whole_sheet = "\n".join(sheet.record())
    assert "Instinct: " in whole_sheet and "Background: " in whole_sheet
    band.set("Ann", xp=200)
    for _ in range(10):
        first_of_everything(band, band.move("Level Up", who="Ann"))
    assert (band["Ann"].level, band["Ann"].moves_due) == (11, 0)
    assert "Finish sheet" not in labels(band.do("sheet", character="Ann"))


def test_a_marshal_with_a_crew_takes_one_command_and_its_panel(band):
    panel = band.do("character create", name="Rhianna", archetype="Marshal")
    answers = {"+2": "CHA", "+1": ["STR", "WIS"], "-1": "DEX", "background": "Penitent", "instinct": "Honor"}
    [panel] = band.fill(band.press(panel, "Create"), answers).then
    panel = band.answer(panel, ["Distillery", "Weapons of war"])
    assert offered(panel) == ["Sword", "Battleaxe", "Steel long spear", "Composite bow"]
    panel = band.answer(band.press(band.answer(panel, ["Sword"]), "Later"), "Stentorian")
    assert "warriors" not in offered(panel)
    done = band.answer(panel, ["archers", "brave"], "to go too far", "revelry together")
    crew = band["Crew"]
    assert ([one.hp for one in crew.members], crew.max_hp, crew.damage, crew.armor) == ([6] * 6, 6, "d6", 0)
    assert (crew.tags, crew.leader) == (["group", "warriors", "archers", "brave"], band["Rhianna"].id)
    assert [item.name for item in band["Rhianna"].possessions] == ["Sword"]
    assert "Command 0/2" in words(done.then[0])
    assert offered(band.finishing("Rhianna")) == ["Battleaxe", "Steel long spear", "Composite bow"]


def test_a_crew_grows_by_its_moves(band):
    band.join("Ann", "Marshal", level=6, background="Scion")
    band.answer(band.change("Ann", "moves", "+Veteran Crew"), "Damage d8", "2 more HP each")
    band.answer(band.change("Ann", "moves", "+Heroes to the Last"), "A larger damage die")
    panel = band.change("Ann", "moves", "+Heroes to the Last")
    assert "A larger damage die" not in offered(panel)
    band.answer(panel, "4 more HP each")
    assert (band["Crew"].damage, band["Crew"].max_hp, band["Crew"].members[5].hp) == ("d10", 12, 12)
    band.change("Ann", "moves", "-Heroes to the Last")
    assert (band["Crew"].damage, band["Crew"].max_hp, band["Crew"].members[5].hp) == ("d10", 8, 8)


def test_a_companion_is_built_from_its_kinds_options(band):
    band.join("Ann", "Ranger")
    options = ["Large: +4 HP, +1 damage, close", "+2 damage, forceful", "quick"]
    band.answer(
        band.change("Ann", "moves", "+Animal Companion"),
        "Brute",
        options,
        "to eat",
        "your time and affection",
    )
    bear = band["Companion"]
    assert (bear.hp, bear.armor, bear.damage, bear.damage_tags) == (
        16,
        0,
        "d6+3",
        ["hand", "close", "forceful"],
    )
    band.answer(band.change("Ann", "moves", "+Magnificent Specimen"), ["+1 armor", "Messy, 1 piercing"])
    assert band["Companion"].armor == 1
    band.set("Companion", loyalty=1)
    fallen = band.do("harm", character="Companion", amount="30")
    card = band.press(fallen, "Loyal to the End", dice=[1, 3, 4])
    assert "Weak hit · 7" in words(card) and "injured" in band["Companion"].tags


def test_initiates_are_two_or_three(band):
    band.join("Ann", "Blessed")
    panel = band.answer(
        band.finishing("Ann"), "Initiate", "Nurture", "Sealed", ["Apiary", "Goat herd"], "Veil"
    )
    assert (panel.controls[0].least, panel.controls[0].most) == (2, 3)
    panel = band.answer(panel, ["Afon", "Seren the Eldest"])
    assert panel.controls == [] and "Rites of the Land" in band["Ann"].moves
    assert (band["Afon"].hp, band["Afon"].armor) == (8, 2)
    assert (band["Seren"].hp, band["Seren"].damage, band["Seren"].exceptional) == (3, "d4", True)


def test_two_marshals_each_have_their_own_crew(band):
    band.join("Ann", "Marshal", background="Luminary")
    band.join("Bob", "Marshal", by=FRIEND, background="Penitent")
    assert band["Crew"].tags == ["group", "devoted"] and band["Crew of Bob"].owner == FRIEND


def test_a_second_click_never_answers_the_next_question(band):
    band.join("Ann", "Judge", background="Legacy", instinct="Zeal")
    panel = band.answer(band.finishing("Ann"), "Makerglass shield", ["Smithy"])
    band.answer(panel, "Improved Stat")
    with pytest.raises(Refusal, match="has been answered"):
        band.answer(panel, "Improved Stat")
    with pytest.raises(Refusal, match="not yours"):
        band.press(band.do("sheet", character="Ann"), "Finish sheet", by=FRIEND)
    band.do("undo", who=GM)
    assert "Improved Stat" not in band["Ann"].moves


def test_describe_takes_an_appearance_and_a_followers_name(band):
    band.join("Ann", "Marshal", background="Scion")
    form = band.press(band.finishing("Ann"), "Describe")
    band.fill(form, {"appearance": "grizzled", band["Crew"].id: "The Old Guard"})
    assert band["Ann"].appearance == "grizzled" and band["The Old Guard"].heads == 6


def test_stock_grows_at_even_levels_and_with_big_magic(band):
    band.join("Ann", "Blessed", xp=8)
    assert band.counter("Ann", "Stock") == "3/3"
    assert "Stock 3/3 → 4/4" in words(band.move("Level Up", who="Ann"))
    band.set("Ann", level=6)
    assert band.counter("Ann", "Stock") == "6/6" and "Load 0" in words(band.do("sheet"))
    band.change("Ann", "moves", "+Big Magic")
    assert band.counter("Ann", "Stock") == "8/8"


def test_level_up_offers_only_what_they_qualify_for(band):
    band.join("Ann", "Heavy", xp=8, stats="1 1 0 0 2 -1")
    moves = offered(band.move("Level Up", who="Ann"))
    assert {"Seasoned Warrior", "Unstoppable", "Improved Stat", "Carved Out of Wood"} <= set(moves)
    assert not {"Dangerous", "Musclebound", "Berserker", "Superior Stat", "Nemesis", "Ambush"} & set(moves)


def test_level_up_applies_the_move_and_asks_nothing_else(band):
    band.join("Ann", "Heavy", xp=18)
    done = band.answer(band.move("Level Up", who="Ann"), "Carved Out of Wood")
    assert (band["Ann"].max_hp, band["Ann"].hp, done.controls) == (24, 24, [])
    assert "Level 1 → 2" in words(done) and "Max HP 20 → 24" in words(done)
    band.set("Ann", STR=2)
    panel = band.answer(band.move("Level Up", who="Ann"), "Improved Stat")
    assert "STR" not in offered(panel)
    assert "DEX +0 → +1" in words(band.answer(panel, "DEX"))
    assert "Improved Stat (DEX)" in words(band.do("sheet"))


def test_another_playbooks_move_is_never_a_stat_or_one_that_is_its_own(band):
    band.join("Ann", "Would-be Hero", xp=8)
    panel = band.answer(band.move("Level Up", who="Ann"), "Versatile")
    panel = band.pick(panel, "which playbook", "Heavy")
    assert "Hard to Kill" in offered(panel)
    assert not {"Dangerous", "Improved Stat", "Seasoned Warrior", "Unstoppable"} & set(offered(panel))
    band.pick(panel, "Which move", "Carved Out of Wood")
    assert band["Ann"].max_hp == 20
    band.change("Ann", "moves", "-Versatile")
    assert band["Ann"].max_hp == 16 and "Carved Out of Wood" not in band["Ann"].moves


def test_an_even_level_brings_an_invocation(band):
    band.join("Ann", "Lightbearer", xp=18, background="Soul on Fire", instinct="Hope")
    band.answer(band.finishing("Ann"), ["Blinding Light", "Dancing Light"])
    panel = band.move("Level Up", who="Ann")
    assert len(offered(panel)) == 8
    assert band.answer(panel, ["Cleansing Light"], "Piety").controls == []
    assert band.answer(band.move("Level Up", who="Ann"), "Lamplighter").controls == []


def test_a_move_that_replaces_another(band):
    band.join("Ann", "Judge", "Bulwark", "A Mighty Rampart", level=6)
    assert "Bulwark" not in band["Ann"].moves
    band.set("Ann", xp=18)
    assert "Bulwark" not in offered(band.move("Level Up", who="Ann"))
    band.change("Ann", "moves", "-A Mighty Rampart")
    assert "Bulwark" in band["Ann"].moves


@pytest.mark.parametrize(
    ("move", "warning"),
    [
        ("Cut from Granite", "needs level 6 and Carved Out of Wood"),
        ("Ambush", "not in the Heavy's playbook"),
        ("Pay Bak", "only words on the sheet. Did you mean Payback?"),
    ],
)
def test_a_move_set_by_hand_warns_and_is_allowed(band, move, warning):
    band.join("Ann", "Heavy")
    assert warning in words(band.change("Ann", "moves", f"+{move}")) and move in band["Ann"].moves


def test_a_move_set_by_hand_answers_level_up(band):
    band.join("Ann", "Heavy", xp=8)
    panel = band.move("Level Up", who="Ann")
    band.change("Ann", "moves", "+Payback")
    with pytest.raises(Refusal, match="all been chosen"):
        band.answer(panel, "Guardian")


def test_nothing_that_was_entered_by_hand_is_counted_twice(band):
    band.join("Ann", "Heavy", max_hp=24, counted_hp=4)
    band.join("Bob", "Heavy", by=FRIEND, max_hp=24)
    assert "counts it already" in words(band.change("Ann", "moves", "+Carved Out of Wood"))
    card = band.change("Bob", "moves", "Dangerous, Carved Out of Wood, Improved Stat")
    assert (band["Ann"].max_hp, band["Bob"].max_hp, card.controls) == (24, 24, [])


def test_a_sheet_of_the_first_release_keeps_its_figures_and_gains_its_effects(band):
    hero = band.join("Ann", "Heavy", level=6)
    moves = [
        "Raised by Wolves",
        "Carved out of wood",
        "Cut from Granite",
        "Improved Stat",
        "Dangerous",
        "Old Grudge",
    ]
    old = {
        "id": hero.id,
        "name": "Ann",
        "owner": hero.owner,
        "playbook": "Heavy",
        "level": 6,
        "damage": "d10",
    }
    old |= {"hp": 26, "max_hp": 26, "armor": 1, "moves": moves, "advantage": "", "disadvantage": ""}
    band.stored[hero.id] = band.stored[hero.id]._replace(version=1, body=json.dumps(old))
    assert "HP 26/26 · Armor 1" in words(band.do("sheet"))
    assert "= 9 damage" in words(band.do("damage", dice=[3, 9]))
    panel = band.finishing("Ann")
    while panel.controls:
        assert "Which stat" not in words(panel)
        panel = band.press(panel, "Later")
    assert band["Ann"].moves == [*moves[1:], "Hard to Kill", "Trackless Step"]
    assert (band["Ann"].max_hp, band["Ann"].background) == (26, "Raised by Wolves")


def test_a_crew_that_was_added_by_hand_is_the_crew(band):
    band.join("Ann", "Marshal")
    band.recruit("The Lads", members=6, tags="brave")
    band.set("The Lads", insert="crew")
    band.change("Ann", "background", "Luminary")
    assert (
        band["The Lads"].tags == ["brave", "devoted"]
        and len(band.turn().followers(type(band["The Lads"]), band["Ann"])) == 1
    )


def test_changing_a_background_takes_back_what_it_gave(band):
    band.join("Ann", "Ranger", background="mighty hunter")
    band.change("Ann", "background", "Wide Wanderer")
    assert band["Ann"].moves == ["Home on the Range", "Mental Map"]


def test_the_sheet_and_end_of_session_show_who_they_are(band):
    band.join("Ann", "Fox", instinct="comfort", appearance="lithe", wounds="+a sprained ankle", notes="one")
    band.change("Ann", "notes", "+two")
    shown = words(band.do("sheet"))
    assert "Instinct: Comfort, to live well" in shown and "lithe" in shown
    assert "Wounds: a sprained ankle" in shown
    assert "one · two" in shown
    [ann] = band.move("End of Session", who="Ann").controls[1].options
    assert ann.description.startswith("Comfort, to live well")


def test_a_possessions_kit_is_there_for_the_taking_and_goes_back(band):
    band.join("Ann", "Fox", "All in the Wrist", possessions="+Burglar's kit, +Distillery")
    card = band.outfit("Ann", "grappling hook, fine whisky, 1 undefined")
    assert "Load 2" in words(card) and "special item" not in words(card)
    assert band["Ann"].undefined_small == 3 and "Throwing blades" in band.gear("Ann")
    assert "not yet chosen 1 → 0" in words(band.do("have", item="prybar"))
    band.do("home")
    assert [item.name for item in band["Ann"].possessions] == ["Throwing blades"]


def test_a_move_with_commas_in_its_name_is_one_move(band):
    band.join("Ann", "Marshal")
    band.change("Ann", "moves", "+Sir, Permission to Die, Sir, +Stentorian")
    assert band["Ann"].moves[2:] == ["Sir, Permission to Die, Sir", "Stentorian"]
    band.change("Ann", "moves", "-sir, permission to die, sir")
    assert band["Ann"].moves[2:] == ["Stentorian"]


def test_what_is_borrowed_grows_only_from_then_on(band):
    band.join("Ann", "Seeker", "Initiate of the Secret Arts", level=5)
    assert band.counter("Ann", "Stock") == "3/3"
    band.set("Ann", level=6)
    assert band.counter("Ann", "Stock") == "4/4"
    band.set("Ann", level=7)
    assert "Pick 2." in words(band.change("Ann", "moves", "+Invoke the Sun God"))


def test_a_move_is_offered_until_its_boxes_are_full(band):
    band.join("Ann", "Blessed", "Big Magic", "Big Magic", xp=8)
    assert "Big Magic" not in offered(band.move("Level Up", who="Ann"))
    assert "only 2 boxes" in words(band.change("Ann", "moves", "+Big Magic"))


def test_a_destiny_is_three_or_four_words(band):
    band.join("Ann", "Would-be Hero")
    panel = band.change("Ann", "background", "Destined")
    assert "Pick 3 or 4." in words(panel)
    assert band.answer(panel, ["foretold", "protect", "the Stone"]).controls == []
    assert "Background: Destined (foretold, protect, the Stone)" in words(band.do("sheet"))
    assert labels(band.move("Destined", [4, 4], who="Ann")) == []


def test_a_move_of_another_playbook_warns_of_all_that_it_needs(band):
    band.join("Ann", "Seeker")
    told = words(band.change("Ann", "moves", "+Alpha"))
    assert "not in the Seeker's playbook" in told and "level 6 and Wild Speech or Spirit Tongue" in told


# Picks by hand


def lightbearer(band, *invocations):
    band.join("Ann", "Lightbearer", background="Soul on Fire", instinct="Hope", xp=8)
    panel = band.finishing("Ann")
    return band.answer(panel, list(invocations)) if invocations else band.press(panel, "By hand")


@pytest.mark.parametrize("field", ["moves", "picks", "invocations"])
def test_an_invocation_that_was_left_to_the_table_goes_in_by_hand(band, field):
    lightbearer(band)
    told = words(band.change("Ann", field, "+bath of healing light, +Dancing Light"))
    assert "Bath of Healing Light" in told and "not in the playbooks" not in told and "GM's call" not in told
    assert "Heal 5 HP" in labels(band.move("Bath of Healing Light", who="Ann"))
    assert "has Dancing Light already" in words(band.change("Ann", field, "+Dancing Light"))
    panel = band.move("Level Up", who="Ann")
    assert "Pick 1." in words(panel) and len(offered(panel)) == 8


@pytest.mark.parametrize("field", ["moves", "picks"])
def test_an_invocation_that_was_picked_comes_off_and_is_asked_for_again(band, field):
    lightbearer(band, "Blinding Light", "Dancing Light")
    band.answer(band.change("Ann", field, "-Blinding Light"), ["Cleansing Light"])
    assert "Invoke the Sun God (Cleansing Light, Dancing Light)" in words(band.do("sheet"))
    with pytest.raises(Refusal, match="not on Ann's sheet"):
        band.move("Blinding Light", who="Ann")


def test_invocations_that_are_listed_among_the_moves_are_known_and_counted(band):
    band.join("Ann", "Lightbearer", background="Soul on Fire", instinct="Hope", xp=8)

    def as_an_older_sheet(turn):
        turn.any_character(Hero, "Ann").moves += ["bath of healing light", "Warmth of the Sun"]

    band.play(as_an_older_sheet)
    assert "Heal 5 HP" in labels(band.move("Bath of Healing Light", who="Ann"))
    assert "Warmth of the Sun" in labels(band.do("harm", amount="2"))
    assert words(band.do("sheet")).lower().count("bath of healing light") == 1
    assert "Which Invocations" not in words(band.finishing("Ann"))
    panel = band.move("Level Up", who="Ann")
    assert "Pick 1." in words(panel) and len(offered(panel)) == 8
    band.change("Ann", "moves", "-Bath of Healing Light")
    assert band["Ann"].moves[2:] == ["Warmth of the Sun"]


def test_an_invocation_works_for_whoever_the_gm_gives_it_to(band):
    band.join("Ann", "Fox")
    for typed in ("+Go Back to the Shadow", "Ambush, go back to the shadow"):
        band.change("Ann", "moves", "none")
        assert "needs Invoke the Sun God" in words(band.change("Ann", "moves", typed))
        assert "Deal damage" in labels(band.move("Go Back to the Shadow", who="Ann"))


def test_a_pick_beyond_the_book_warns_and_outlasts_other_changes(band):
    lightbearer(band, "Blinding Light", "Dancing Light")
    assert "GM's call" in words(band.change("Ann", "picks", "+Cleansing Light"))
    band.change("Ann", "moves", "-Consecrated Flame")
    band.change("Ann", "moves", "Invoke the Sun God, Piety")
    band.change("Ann", "background", "Auspicious Birth")
    assert "(Blinding Light, Cleansing Light, Dancing Light)" in words(band.do("sheet"))


@pytest.mark.parametrize(
    ("playbook", "background", "first", "second"),
    [
        ("Seeker", "none", "The Fae", "The wild and its spirits"),
        ("Ranger", "Beast-Bonded", "Call it", "Lend it strength"),
        ("Blessed", "none", "Sealed", "Hallowed"),
    ],
)
def test_any_pick_is_entered_and_changed_by_hand(band, playbook, background, first, second):
    band.join("Ann", playbook, background=background)
    band.change("Ann", "moves", f"+{first}")
    assert f"({first})" in words(band.do("sheet"))
    assert f"Picks {first} → {second}" in words(band.change("Ann", "picks", second))
    assert f"({second})" in words(band.do("sheet"))
    for typed in ("+Juggling", f"-{first}"):
        with pytest.raises(Refusal):
            band.change("Ann", "picks", typed)


def test_a_pick_in_a_list_of_moves_says_where_it_goes(band):
    band.join("Ann", "Seeker")
    assert "field:picks value:+The Fae" in words(band.change("Ann", "moves", "Well Versed, the fae"))


def test_a_list_of_picks_leaves_the_other_questions_answers(band):
    band.join("Ann", "Would-be Hero", picks="Unfairness, Needless cruelty, Fear of fire")
    band.change("Ann", "picks", "Fear of monsters")
    assert "(Needless cruelty, Unfairness, Fear of monsters)" in words(band.do("sheet"))


def test_marks_that_were_earned_on_paper_are_recorded_and_not_given_again(band):
    band.join("Ann", "Would-be Hero", stats="2 2 1 0 0 -1", level=7, max_hp=20, damage="d8")
    assert "field:marks" in words(band.change("Ann", "moves", "Anger is a Gift, Potential for Greatness"))
    assert "only recorded" in words(band.change("Ann", "marks", "STR, dexterity, DEX, +4 HP, d8"))
    band.change("Ann", "marks", "+INT")
    hero = band["Ann"]
    assert ([*hero.stats.values()], hero.max_hp, hero.damage) == ([2, 2, 1, 0, 0, -1], 20, "d8")
    with pytest.raises(Refusal, match="Only 4 marks"):
        band.change("Ann", "marks", "+WIS")
    assert labels(band.move("Defy Danger", [6, 6], who="Ann", stat="INT")) == []
    band.set("Ann", xp=20)
    assert "Superior Stat" in offered(band.move("Level Up", who="Ann"))
    band.change("Ann", "marks", "-HP")
    assert band["Ann"].max_hp == 20 and "all 6 marks" in words(band.change("Ann", "moves", "+Superior Stat"))


@pytest.mark.parametrize(("armor", "told"), [(1, "field:armor value:0"), (0, "Armor 0 → 1")])
def test_cut_from_granite_counts_once_on_a_copied_sheet(band, armor, told):
    band.join("Ann", "Heavy", level=6, max_hp=26, armor=armor)
    moves = "Dangerous, Hard to Kill, Carved Out of Wood, Cut from Granite"
    assert told in words(band.change("Ann", "moves", moves))
    band.set("Ann", armor=0)
    assert "Armor" not in words(band.change("Ann", "moves", f"{moves}, Payback"))
    assert "/26 · Armor 1" in words(band.do("sheet"))
    assert "so the sheet shows Armor 2" in words(band.change("Ann", "armor", 1))
