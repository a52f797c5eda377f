"""Threats (Book I, pp. 277–300), and the GM notes that offer to advance them."""

import pytest

from bot.common import help, prompts
from bot.common.help.lookup import explain
from bot.common.undo import undo
from bot.core.refusal import Refusal
from bot.games.stonetop.content.gm_lists import gm_lists
from bot.games.stonetop.game import STONETOP
from bot.games.stonetop.gm.threat import MOST_PORTENTS, MOST_THREATS, Threat
from tests.support.paper import FRIEND, GM, PLAYER, labels, words

PORTENTS = ["Sheep vanish", "A shepherd vanishes, and her dog"]
DOOM = "It rules the village"
STRONG, WEAK, MISS = [5, 5], [4, 4], [1, 1]


def add_swyn(village, name="Swyn", **options):
    options = {"type": "villain", "instinct": "to be adored", "doom": DOOM, **options}
    options.setdefault("portents", "; ".join(PORTENTS))
    return village.do("threat add", name=name, who=GM, **options)


def threat(village, name="Swyn"):
    campaign = village.turn().campaign
    return campaign.get(Threat, campaign.names(Threat)[name])


def passed(village, name="Swyn"):
    return [milestone.text for milestone in threat(village, name).milestones if milestone.passed]


def gm_notes(village):
    return village.play(prompts.gm_notes, by=GM)


def change(village, field, value, name="Swyn"):
    return village.do("threat set", name=name, field=field, value=value, who=GM)


def test_advancing_names_each_portent_in_turn_and_then_the_doom(village):
    add_swyn(village)
    for count, text in enumerate([*PORTENTS, DOOM], start=1):
        card = village.do("threat advance", name="swyn", who=GM)
        assert card.secret and text in card.lines[0]
        assert passed(village) == [*PORTENTS, DOOM][:count]
    with pytest.raises(Refusal, match="doom has come"):
        village.do("threat advance", name="Swyn", who=GM)


def test_a_name_is_enough_for_a_threat_which_then_cannot_advance(village):
    card = village.do("threat add", name="Tegwen", who=GM)
    assert labels(card) == ["Revise"]
    with pytest.raises(Refusal, match="no portents"):
        village.do("threat advance", name="Tegwen", who=GM)


def test_a_second_press_of_advance_is_refused_until_the_first_is_undone(village):
    card = add_swyn(village)
    village.press(card, "Advance", by=GM)
    with pytest.raises(Refusal, match="since that card"):
        village.press(card, "Advance", by=GM)
    undone = village.do("undo", who=GM)
    assert undone.secret and PORTENTS[0] in words(undone) and passed(village) == []
    village.press(card, "Advance", by=GM)
    assert passed(village) == PORTENTS[:1]


def test_a_button_follows_a_renamed_threat_and_is_refused_once_the_threat_is_gone(village):
    card = add_swyn(village)
    change(village, "name", "Sajra")
    village.press(card, "Advance", by=GM)
    assert passed(village, "Sajra") == PORTENTS[:1]
    with pytest.raises(Refusal, match="in full"):
        village.do("threat remove", name="Saj", who=GM)
    village.do("threat remove", name="Sajra", who=GM)
    with pytest.raises(Refusal, match="gone"):
        village.press(card, "Revise", by=GM)


def test_two_threats_never_share_a_name_even_through_undo(village):
    add_swyn(village)
    with pytest.raises(Refusal, match="already"):
        add_swyn(village, "SWYN")
    change(village, "name", "Sajra")
    renaming = village.played.record.number
    add_swyn(village)
    with pytest.raises(Refusal, match="taken"):
        village.play(undo.undo_number, renaming, by=GM)


@pytest.mark.parametrize(
    "options",
    [
        {"type": "dragon"},
        {"portents": "; ".join(f"Sign {number}" for number in range(MOST_PORTENTS + 1))},
        {"portents": "x" * 151},
        {"portents": "[x]"},
        {"doom": "x" * 151},
        {"notes": "x" * 1001},
    ],
)
def test_a_bad_write_up_is_refused(village, options):
    with pytest.raises(Refusal):
        add_swyn(village, **options)


def test_a_campaign_holds_only_so_many_threats_and_its_list_reaches_them_all(village):
    for number in range(MOST_THREATS):
        add_swyn(village, f"Swyn {number}")
    with pytest.raises(Refusal, match=str(MOST_THREATS)):
        add_swyn(village)
    card = village.do("threat show", who=GM)
    row_count = len(card.rows)
    while "Next" in labels(card):
        card = village.press(card, "Next", by=GM)
        row_count += len(card.rows)
    assert row_count == MOST_THREATS


def test_setting_the_portents_keeps_the_tick_of_an_unchanged_portent(village):
    add_swyn(village)
    village.do("threat advance", name="Swyn", who=GM)
    change(village, "portents", f"Dogs howl; {PORTENTS[0]}")
    change(village, "portents", "+A child vanishes")
    assert [portent.text for portent in threat(village).portents] == [
        "Dogs howl",
        PORTENTS[0],
        "A child vanishes",
    ]
    assert passed(village) == PORTENTS[:1]
    change(village, "doom", "none")
    change(village, "type", "magical")
    assert (threat(village).doom, threat(village).type_name) == (None, "Magical entity")


def test_the_form_ticks_and_unticks_portents_in_any_order(village):
    card = add_swyn(village, portents=f"[x] {PORTENTS[0]}; {PORTENTS[1]}")
    form = village.press(card, "Revise", by=GM)
    village.fill(form, {"portents": f"- {PORTENTS[0]}\n[X]{PORTENTS[1]}", "type": "Beast"}, by=GM)
    assert passed(village) == PORTENTS[1:]
    assert (threat(village).type_name, threat(village).next_milestone.text) == ("Beast", PORTENTS[0])
    village.do("undo", who=GM)
    assert (passed(village), threat(village).type_name) == (PORTENTS[:1], "Villain")


def test_the_form_keeps_an_advance_that_was_made_while_it_was_open(village):
    form = village.press(add_swyn(village), "Revise", by=GM)
    village.do("threat advance", name="Swyn", who=GM)
    assert prompts.waiting(village.turn(GM)) == []
    village.fill(form, {"notes": "Lairs in a tomb"}, by=GM)
    assert (passed(village), threat(village).notes) == (PORTENTS[:1], "Lairs in a tomb")


def test_a_player_can_use_no_control_of_a_threat(village):
    card = add_swyn(village)
    form = village.press(card, "Revise", by=GM)
    for label in ("Advance", "Revise"):
        with pytest.raises(Refusal, match="Only a GM"):
            village.press(card, label, by=PLAYER)
    with pytest.raises(Refusal, match="not yours"):
        village.fill(form, {}, by=FRIEND)


def test_each_type_has_as_many_moves_as_in_the_book():
    counts = {one.name: len(one.moves) for one in gm_lists().threat_types.values()}
    assert counts == {
        "Affliction": 12,
        "Beast": 9,
        "Institution": 11,
        "MacGuffin": 11,
        "Magical entity": 12,
        "Rabble": 11,
        "Villain": 14,
        "Wildcard": 13,
    }


def test_a_threats_pages_have_its_types_moves(village):
    add_swyn(village)
    card = village.do("threat show", name="Swyn", who=GM)
    text = words(card)
    while "Next" in labels(card):
        card = village.press(card, "Next", by=GM)
        text += words(card)
    assert all(move in text for move in gm_lists().threat_types["villain"].moves)


@pytest.mark.parametrize(
    ("typed", "bullets"),
    [
        ("GM moves", 13),
        ("exploration moves", 7),
        ("homefront moves", 10),
        ("principles", 13),
        ("agenda", 3),
        ("rabble", 11),
        ("magical entity moves", 12),
        ("threat moves", 93),
    ],
)
def test_help_has_the_gms_lists_whole(typed, bullets):
    assert words(explain(typed, help.topics([STONETOP]), {})).count("•") == bullets


@pytest.mark.parametrize("typed", ["threat", "grim portent", "impending doom"])
def test_help_explains_threats(typed):
    assert "/threat add" in words(explain(typed, help.topics([STONETOP]), {}))


# The GM notes


@pytest.mark.parametrize(
    ("season", "dice", "stirs"),
    [
        ("spring", STRONG, False),
        ("spring", WEAK, True),
        ("spring", MISS, True),
        ("summer", [*WEAK, 1], False),
        ("summer", [*MISS, 1], True),
        ("autumn", WEAK, True),
        ("winter", [1, *WEAK], False),
        ("winter", [1, *MISS], True),
    ],
)
def test_the_gm_notes_list_the_threats_when_the_season_stirs_them(village, season, dice, stirs):
    add_swyn(village)
    village.set_steading(fortunes=0)
    village.season(season, dice)
    assert ("Advance" in labels(gm_notes(village))) == stirs


def test_each_threat_has_its_own_button_and_the_notes_say_which_has_advanced(village):
    add_swyn(village)
    add_swyn(village, "Pox")
    village.season("spring", MISS)
    notes = gm_notes(village)
    village.press(notes, "Advance", beside="Pox", by=GM)
    assert (passed(village), passed(village, "Pox")) == ([], PORTENTS[:1])
    assert ["already" in row.text for row in gm_notes(village).rows] == [False, True]
    village.press(notes, "Advance", beside="Swyn", by=GM)
    assert passed(village) == PORTENTS[:1]


def test_with_no_threat_written_up_the_notes_say_how_to_add_one(village):
    village.season("spring", MISS)
    assert "/threat add" in words(gm_notes(village))


def test_a_roll_that_is_improved_or_undone_stirs_nothing(village):
    add_swyn(village)
    village.set("Rhianna", xp=8)
    card = village.season("spring", [4, 4])  # 9, with Fortunes +1
    assert "Advance" in labels(gm_notes(village))
    village.press(card, "Burn Brightly")
    assert labels(gm_notes(village)) == []
    village.do("undo", who=GM)
    assert "Advance" in labels(gm_notes(village))
    village.do("undo", who=GM)
    assert labels(gm_notes(village)) == []


def test_a_homecoming_stirs_the_threats_until_the_party_leaves_again(village):
    add_swyn(village)
    village.do("travel")
    assert "Advance" not in labels(gm_notes(village))
    assert "GM notes" in labels(village.do("home"))
    assert "Advance" in labels(gm_notes(village))
    village.do("travel")
    assert "Advance" not in labels(gm_notes(village))
    village.do("home")
    village.season("spring", STRONG)
    assert "Advance" not in labels(gm_notes(village))


def portents(village):
    return [(portent.text, portent.passed) for portent in threat(village).portents]


def test_a_minus_removes_a_portent_and_leaves_the_others_with_their_ticks(village):
    add_swyn(village, portents="Tracks; Raids; A siege")
    village.do("threat advance", name="Swyn", who=GM)
    change(village, "portents", "-raids")
    assert portents(village) == [("Tracks", True), ("A siege", False)]
    change(village, "portents", "+Fires; Famine; -A siege")
    assert portents(village) == [("Tracks", True), ("Fires", False), ("Famine", False)]
    with pytest.raises(Refusal):
        change(village, "portents", "-Floods")


def test_an_empty_box_unticks_a_portent_or_the_doom(village):
    add_swyn(village, portents="[x] Tracks; [x] Raids", doom="[x] Ruin")
    change(village, "portents", "Tracks; [ ] Raids")
    change(village, "doom", "[ ] Ruin")
    assert passed(village) == ["Tracks"]


def test_a_portent_that_is_listed_twice_is_ticked_and_undone_once(village):
    add_swyn(village, portents="A raid; A raid")
    for _ in range(2):
        village.do("threat advance", name="Swyn", who=GM)
    village.do("undo", who=GM)
    assert portents(village) == [("A raid", True), ("A raid", False)]
    change(village, "portents", "A raid; A raid; A siege")
    assert passed(village) == ["A raid"]
