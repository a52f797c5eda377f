"""Arcana as a table plays them: found, kept secret, unlocked, passed on, and paid for."""

import subprocess
import sys

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop import help
from bot.games.stonetop.arcana import commands
from bot.games.stonetop.content.arcanum import arcanum_ids, printed_arcanum
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.load import total_load
from bot.games.stonetop.moves import odds
from bot.games.stonetop.moves.listed_moves import listed_moves
from bot.games.stonetop.printed_sheet import printed_sheet
from bot.games.stonetop.state import Follower
from tests.support.paper import FRIEND, GM, PLAYER, labels, offered, words

SWORD = "Blood-quenched Sword"
FLUTE = "A cracked flute"


def give(village, name, to="Rhianna", **options):
    card = village.do("arcanum give", name=name, character=to, who=GM, **options)
    return [card, *card.then][-1]


def card_of(village, name):
    return village.do("arcanum show", name=name)


def unlock(village, name, to="Rhianna"):
    more = village.press(give(village, name, to), "More", by=GM)
    return village.press(village.pick(more, "Correct it", "Fill every box", by=GM), "Unlock", by=GM)


def mark_consequence(village, name, consequence, dice=()):
    more = village.press(card_of(village, name), "More", by=GM)
    choice = village.press(more, "Mark a consequence", by=GM)
    return village.pick(choice, "Which", consequence, by=GM, dice=dice)


def progress(village, who, name):
    return village.item(who, name).arcanum


def armor(village, who):
    return inventory.armor(village.turn(), village[who])


# The Blood-quenched Sword, Book II, pp. 552-553


def test_the_sword_has_its_load_and_deals_its_damage(village):
    give(village, SWORD)
    assert total_load(village.turn(), village["Rhianna"]) == 1
    damage = village.do("damage", item=SWORD, dice=[5])
    assert damage.outcome == "6 damage"
    assert "1 piercing" in words(damage) and "messy" in words(damage)


def test_sheathing_the_sword_with_your_own_blood_ignores_armor(village):
    give(village, SWORD)
    village.set("Rhianna", armor=2)
    village.press(village.move("Draw the Sword"), "Give it your blood", dice=[3])
    assert village["Rhianna"].hp == 15


def test_five_marks_unlock_unquenched(village):
    card = give(village, SWORD)
    for _ in range(5):
        assert "Unlock" not in labels(card)
        card = village.press(card, "Mark")
    assert "Unquenched" not in labels(village.move("Clash", [3, 3]))
    village.press(card, "Unlock")
    assert "Unquenched" in labels(village.move("Clash", [3, 3]))


def test_unquenched_raises_a_clash_one_step_once_for_a_consequence(village):
    unlock(village, SWORD)
    raised = village.press(village.move("Clash", [2, 3]), "Unquenched")
    assert raised.outcome == "Weak hit" and village["Rhianna"].xp == 0
    assert "Unquenched" not in labels(raised)
    village.pick(raised.then[0], "Which", "Paranoia")
    assert village["Rhianna"].instinct.startswith("Paranoia")


@pytest.mark.parametrize(
    ("dice", "speed", "owes"), [([5, 4], 3, False), ([3, 3], 2, False), ([2, 3], 2, True)]
)
def test_three_consequences_give_a_flickering_flame(village, dice, speed, owes):
    unlock(village, SWORD)
    for consequence in ("Paranoia", "Never Out of Reach", "They Covet It"):
        with pytest.raises(Refusal):
            village.move("A Flickering Flame")
        mark_consequence(village, SWORD, consequence)
    card = village.move("A Flickering Flame", dice)  # Rhianna has CON +1.
    assert {counter.name: counter.value for counter in village["Rhianna"].counters} == {"Speed": speed}
    assert bool(card.then) == owes


# Marks


def test_a_second_press_of_mark_changes_nothing(village):
    card = give(village, SWORD)
    village.press(card, "Mark")
    with pytest.raises(Refusal, match="has changed"):
        village.press(card, "Mark")
    assert progress(village, "Rhianna", SWORD).marks == 1
    village.do("undo")
    village.press(card, "Mark")
    assert progress(village, "Rhianna", SWORD).marks == 1


def test_only_the_bearer_or_a_gm_marks(village):
    with pytest.raises(Refusal, match="not yours"):
        village.press(give(village, SWORD), "Mark", by=FRIEND)


def test_a_roll_that_is_raised_marks_only_once(village):
    give(village, FLUTE)
    village.set("Rhianna", xp=8)
    card = village.move("Practice the Flute", [5, 5])  # CHA -1 makes 9.
    assert progress(village, "Rhianna", FLUTE).marks == 0
    card = village.press(card, "Burn Brightly")
    assert card.outcome == "Strong hit · 10"
    assert progress(village, "Rhianna", FLUTE).marks == 1


def test_a_miss_that_is_bought_off_makes_no_mark(village):
    give(village, "Azure Hand")
    village.set("Rhianna", xp=8)
    card = village.press(village.move("Gather the Elements", [2, 3]), "Burn Brightly")
    assert card.outcome == "Weak hit · 7"
    assert progress(village, "Rhianna", "Azure Hand").marks == 0


def test_the_azure_hand_is_unlocked_again_for_each_move(village):
    card = unlock(village, "Azure Hand")
    assert progress(village, "Rhianna", "Azure Hand").marks == 0
    assert [option.label for option in card.controls[0].options] == ["Battery", "Eye of the Storm"]
    card = village.pick(card, "Choose", "Battery")
    for label in ("Mark", "Mark", "Mark", "Mark", "Unlock"):
        card = village.press(card, label)
    assert [option.label for option in card.controls[0].options] == ["Eye of the Storm"]


def test_lightning_fills_fury_once_the_storm_markings_are_full(village):
    village.press(unlock(village, "Storm Markings"), "Mark")
    assert [(counter.name, counter.value) for counter in village["Rhianna"].counters] == [("Fury", 3)]


# Where the marks go


def test_marks_go_with_the_item_and_a_consequence_stays_with_the_person(village):
    codex = "Hec'tumel Codex"
    old_card = give(village, codex, back=True)
    village.press(old_card, "Mark")
    mark_consequence(village, codex, "Hairless")
    mark_consequence(village, codex, "Scaled")
    village.do("item edit", item=codex, field="name", value="Old book")
    village.do("item give", item="Old book", to="Caradoc")

    passed_on = progress(village, "Caradoc", "Old book")
    assert (passed_on.marks, len(passed_on.consequences)) == (1, 2)
    assert (armor(village, "Rhianna"), armor(village, "Caradoc")) == (1, 0)
    with pytest.raises(Refusal):
        village.move("Cast a Codex Spell")
    village.move("Cast a Codex Spell", [6, 6], who="Caradoc")

    village.set("Rhianna", consequences="-Scaled")
    assert armor(village, "Rhianna") == 0
    village.pick(
        village.press(card_of(village, "Old book"), "More", by=FRIEND), "Correct", "Start afresh", by=FRIEND
    )
    assert progress(village, "Caradoc", "Old book").consequences == []


def test_an_arcanum_keeps_its_marks_at_home_and_with_an_heir(village):
    village.press(give(village, SWORD), "Mark")
    village.outfit("Rhianna", "supplies")
    assert SWORD not in village.gear("Rhianna")
    assert "Draw the Sword: strike first" not in labels(village.move("Clash", [3, 3]))
    village.outfit("Rhianna", f"{SWORD} x2")
    assert [bool(item.arcanum) for item in village["Rhianna"].gear if item.name == SWORD] == [True, False]
    village.do("character retire", name="Rhianna", heir="Caradoc", who=GM)
    assert [item.arcanum.marks for item in village["Caradoc"].all_items if item.arcanum] == [1]


def test_a_lasting_debility_comes_back_after_convalescing(village):
    give(village, "Noruba's Ice Sphere", back=True)
    mark_consequence(village, "Noruba's Ice Sphere", "Withered")
    village.move("Convalesce")
    assert village["Rhianna"].debilities == ["weakened"]


@pytest.mark.parametrize("attack", [{}, {"piercing": 2}, {"ignores_armor": True}])
def test_proof_against_harm_is_three_armor_against_anything(village, attack):
    village.pick(unlock(village, "Rune-laden Scales"), "Choose", "Proof Against Harm")
    village.do("harm", amount="7", **attack)
    assert (village["Rhianna"].hp, armor(village, "Rhianna")) == (14, 3)


@pytest.mark.parametrize(
    ("name", "consequence", "eaten"),
    [
        ("Shield of the Wisent Witch", "A Bison's Appetite", 8),
        ("Hec'tumel Codex", "Cold-blooded", 2),
        (SWORD, "Fed by Slaughter", 0),
    ],
)
def test_a_consequence_changes_what_four_days_eat(village, name, consequence, eaten):
    village.regroup("Caradoc", "away")
    village.outfit("Rhianna", "supplies x3")
    give(village, name, back=True)
    mark_consequence(village, name, consequence)
    village.do("travel", days=4)
    assert inventory.uses(village["Rhianna"], "Supplies") == 12 - eaten


def test_half_of_a_double_appetite_is_a_hungry_night(village):
    village.regroup("Caradoc", "away")
    give(village, "Shield of the Wisent Witch", back=True)
    mark_consequence(village, "Shield of the Wisent Witch", "A Bison's Appetite")
    village.add("Rhianna", "Supplies", uses=1)
    village.press(village.do("camp"), "Rest")
    assert village["Rhianna"].hunger == 1


def test_sap_and_timber_gives_hp_and_armor_and_bars_recover(village):
    give(village, "Redwood Effigy", back=True)
    mark_consequence(village, "Redwood Effigy", "Sap and Timber")
    assert (village["Rhianna"].max_hp, armor(village, "Rhianna")) == (22, 1)
    village.set("Rhianna", hp=5, supplies=4)
    with pytest.raises(Refusal, match="Sap and Timber"):
        village.do("recover")


def test_conduit_of_power_pays_for_a_consequence(village):
    village.set("Rhianna", moves="+Conduit of Power")
    give(village, "Hec'tumel Codex")
    [choice] = village.move("Cast a Codex Spell", [1, 1]).then
    village.press(choice, "Conduit of Power")
    assert progress(village, "Rhianna", "Hec'tumel Codex").consequences == []


# Followers


def test_the_andalau_keeps_its_loyalty_and_breaks_the_flute_without_any(village):
    unlock(village, FLUTE)
    card = village.press(village.move("Dancing Wind Spirit"), "Call the andalau")
    village.do("follower pay", follower="Andalau")
    card = village.press(village.press(card, "Dismiss it"), "Call the andalau")
    [andalau] = village.turn().campaign.all(Follower)
    assert (andalau.in_play, andalau.loyalty) == (True, 2)
    village.set("Andalau", loyalty=0)
    village.press(village.move("Dancing Wind Spirit"), "Dismiss it: the flute breaks")
    assert village["Rhianna"].all_items == [] and not village["Andalau"].in_play


def test_the_mighty_servants_miss_costs_its_leader_a_consequence(village):
    unlock(village, "Mindgem")
    [choice] = village.order("Mighty Servant", "Defy Danger", [1, 1]).then
    village.pick(choice, "Which", "It Learns War")
    servant = village["Mighty Servant"]
    assert (servant.max_hp, servant.armor, servant.damage) == (24, 4, "d10+5")
    assert "warrior" in servant.tags and "slow" not in servant.tags


def test_the_servants_of_daagon_are_built_from_their_dice(village):
    unlock(village, "Ring of Daagon")
    village.press(village.move("Call Up the Deep Ones"), "Call: a consequence", dice=[1, 4, 2, 2, 3])
    shaping = village.press(village.move("Shape the Deep Ones"), "Number: 1, a horde", dice=[2, 3])
    village.press(shaping, "Size: 4, large")
    servants = village["Servants of Daagon"]
    assert (servants.heads, servants.max_hp, servants.damage) == (5, 7, "d6+1")
    assert [member.hp for member in servants.members] == [7] * 5


# Spoilers


def test_a_player_cannot_tell_an_arcanum_that_is_not_in_play_from_none(village):
    give(village, SWORD)
    for command, option in (("arcanum show", "name"), ("arcanum give", "name"), ("move", "name")):
        refusals = []
        for name in ("Ring of Daagon", "Ring of Zzyzzx"):
            with pytest.raises(Refusal) as refusal:
                village.do(command, **{option: name})
            refusals.append(str(refusal.value).replace(name, ""))
        assert refusals[0] == refusals[1]
    players_turn = village.turn(PLAYER)
    assert list(commands.names_to_show(players_turn, {})) == [SWORD]
    assert list(commands.names_to_give(players_turn, {})) == []
    assert "Ring of Daagon" not in help.topics_at(players_turn)
    assert village.do("arcanum show", name="Ring of Daagon", who=GM).secret


def test_the_back_waits_for_the_gm(village):
    card = village.do("arcanum give", name="Dancing Wind Spirit", character="Rhianna", who=GM)
    assert card.discreet and "Dancing" not in words(card)
    with pytest.raises(Refusal, match="still to be learned"):
        village.press(card, "Its back")
    assert "Dancing Wind Spirit" not in help.topics_at(village.turn())
    assert "Dancing" not in repr(printed_sheet(village.turn(), village["Rhianna"]))

    back = village.press(card, "Its back", by=GM)
    with pytest.raises(Refusal, match="Only a GM"):
        village.press(back, "Hand it over")
    village.press(back, "Hand it over", by=GM)
    assert "andalau" in words(village.press(card, "Its back", by=FRIEND))
    assert "Dancing Wind Spirit" in help.topics_at(village.turn())


def test_an_arcanums_move_is_on_the_sheet_in_the_odds_and_in_the_pdf(village):
    give(village, FLUTE)
    turn, rhianna = village.turn(), village["Rhianna"]
    assert odds.checks(turn, rhianna)["Practice the Flute"].expression == "2d6-1"
    assert "Practice the Flute" in [move.name for move in listed_moves(turn, rhianna) if move.make]
    blocks = {block.title: repr(block) for block in printed_sheet(turn, rhianna).blocks}
    assert "Marks 0/3" in blocks["Arcana"] and "Practice the Flute" in blocks["Moves"]


def test_no_file_is_read_for_a_table_that_has_no_arcanum():
    script = (
        "from bot.games.stonetop.content.arcanum import printed_arcanum\n"
        "from tests.rules.stonetop.conftest import Band\n"
        "band = Band()\n"
        "band.join('Ann', 'Seeker')\n"
        "band.do('forage', dice=[1, 1])\n"
        "band.do('sheet')\n"
        "assert printed_arcanum.cache_info().currsize == 0\n"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


# Starting arcana


def test_a_seekers_background_gives_its_arcanum_with_one_mark(band):
    band.join("Vahid", "Seeker")
    band.answer(band.change("Vahid", "background", "Patriot"), "The Red Scepter")
    assert progress(band, "Vahid", "The Red Scepter").marks == 1
    band.outfit("Vahid", "The Red Scepter")
    band.press(band.move("Charge the Scepter", who="Vahid"), "Wet the crystal")
    assert [(track.name, track.value) for track in band.item("Vahid", "The Red Scepter").tracks] == [
        ("Blood charge", 1)
    ]


def test_a_storm_marked_heavy_starts_with_one_mark(band):
    band.join("Bram", "Heavy", background="Storm-Marked")
    assert progress(band, "Bram", "Storm Markings").marks == 1


def test_a_seeker_draws_three_minor_arcana(band):
    band.join("Vahid", "Seeker")
    first, second, third = (printed_arcanum(arcanum_id) for arcanum_id in arcanum_ids("minor")[:3])
    sheet = band.do("sheet")
    draw = band.press(band.press(sheet, "Draw arcana"), "Draw three", dice=[1, 1, 1])
    assert offered(band.press(sheet, "Draw arcana")) == [first.name, second.name, third.name]
    assert first.about in words(band.press(draw, "Read", beside=first.name))
    with pytest.raises(Refusal):
        band.press(draw, "Read", beside=first.name, by=FRIEND)
    band.pick(band.pick(draw, "mastered", third.name), "still locked", first.name)

    held = {item.arcanum.arcanum_id: item.arcanum.unlocks for item in band["Vahid"].all_items if item.arcanum}
    assert held == {third.id: 1, first.id: 0}
    assert second.name in band["Vahid"].notes
    assert "Draw arcana" not in labels(band.do("sheet"))


def test_a_bare_name_is_offered_the_real_thing(band):
    band.join("Vahid", "Seeker")
    band.add("Vahid", "Mindgem", load=2)
    band.add("Vahid", "Ring of Daagon")
    item_id = band.item("Vahid", "Mindgem").id
    offers = band.press(band.do("sheet"), "Arcana")
    assert "Ring of Daagon" not in words(offers)  # That is for the GM to allow.
    band.press(offers, "Make it real", beside="Mindgem")
    assert band.item("Vahid", "Mindgem").id == item_id and progress(band, "Vahid", "Mindgem")
    with pytest.raises(Refusal):
        band.press(offers, "Make it real", beside="Mindgem")

    give(band, "Ring of Daagon", to="Vahid")
    assert progress(band, "Vahid", "Ring of Daagon")


# The table's own


def write_the_glass_eye(village):
    front = {
        "about": "It follows you around the room.",
        "figures": "1 load, close, +2 damage",
        "steps": "- Polish it\n- Stare it down",
        "consequences": "You weep glass.",
    }
    saved = village.fill(village.do("arcanum add", name="Glass Eye", stat="WIS", who=GM), front, by=GM)
    back = {"name": "Second Sight", "trigger": "When you look through it.", "strong": "You see it all."}
    village.fill(village.press(saved, "Write the back", by=GM), back, by=GM)


def test_the_tables_own_arcanum_is_secret_until_given_and_plays_like_the_books(village):
    write_the_glass_eye(village)
    assert "Glass Eye" not in help.topics_at(village.turn())
    assert "Glass Eye" not in words(village.do("history"))

    card = give(village, "Glass Eye")
    eye = village.item("Rhianna", "Glass Eye")
    assert (eye.load, eye.damage, eye.tags) == (1, 2, ["close"])
    assert "You see it all." not in words(village.move("Second Sight", [6, 6], stat="WIS"))
    for step in ("Polish it", "Stare it down"):
        card = village.pick(card, "Tick a step", step)
    village.press(card, "Unlock")
    rolled = village.move("Second Sight", [4, 4])
    assert rolled.outcome == "Strong hit · 10" and "You see it all." in words(rolled)
    with pytest.raises(Refusal):
        village.move("Second Sight", who="Caradoc")
    assert "You weep glass." in words(mark_consequence(village, "Glass Eye", "No. 1"))

    with pytest.raises(Refusal, match="Rhianna has"):
        village.do("arcanum remove", name="Glass Eye", who=GM)


@pytest.mark.parametrize(
    "bad", [{"marks": "11"}, {"marks": "x"}, {"steps": "a\n" * 11}, {"figures": "99 load"}]
)
def test_a_front_that_cannot_be_read_is_refused(village, bad):
    form = village.do("arcanum add", name="Glass Eye", who=GM)
    with pytest.raises(Refusal):
        village.fill(form, {"about": "It is old.", **bad}, by=GM)
