"""/npc, and the residents of the steading."""

import pytest

from bot.common.story.notes import SecretNote, StoryNote
from bot.core.refusal import Refusal
from bot.games.stonetop.content.people import people
from bot.games.stonetop.people.npc import NpcOffer
from bot.games.stonetop.people.residents import residents
from tests.support.paper import FRIEND, GM, labels, words

ONLOOKER = 900_000_000_000_000_009


def notes_of(village):
    return {note.name: note for note in village.turn().campaign.all(StoryNote)}


def resident_names(village):
    return [note.name for note in residents(village.turn(GM))]


def test_keep_files_a_villager_among_the_residents_and_can_be_undone(village):
    offer = village.do("npc", dice=[1, 2])
    assert offer.private and notes_of(village) == {}
    assert not village.press(offer, "Keep").private
    note = notes_of(village)["Aderyn"]  # the first of the book's names for Stonetop
    assert (note.category, note.home) == ("person", "Stonetop")
    assert people().traits[1] in note.paragraphs[0].lower()
    assert "Aderyn" in words(village.press(village.do("steading show"), "Residents"))

    with pytest.raises(Refusal):
        village.press(offer, "Keep")
    village.do("undo")
    assert notes_of(village) == {}


@pytest.mark.parametrize(
    ("typed", "home", "first_name"),
    [
        ("marshedge", "Marshedge", "Abben"),
        ("Marshege", "Marshedge", "Abben"),
        ("hillfolk", "The Steplands", "Adm"),
        ("steplands", "The Steplands", "Adm"),
        ("Lygos", "Lygos", "Agatte"),
        ("gordins delve", "Gordin's Delve", "Aderyn"),
        ("The Ruined Tower", "The Ruined Tower", "Aderyn"),
    ],
)
def test_a_neighbour_has_a_name_of_their_home_and_is_no_resident(village, typed, home, first_name):
    village.press(village.do("npc", home=typed, dice=[1, 1]), "Keep")
    assert notes_of(village)[first_name].home == home
    assert resident_names(village) == []


def test_a_name_that_a_note_or_a_sheet_has_is_not_drawn(village):
    village.press(village.do("npc", dice=[1, 1]), "Keep")
    village.set("Rhianna", Name="Aeronwen")
    assert village.do("npc", dice=[1, 1]).outcome == "Afanen"


def test_a_home_whose_names_are_used_up_borrows_from_the_other_lists(village):
    for _ in range(8):
        village.press(village.do("npc", home="Barrier Pass", dice=[1, 1]), "Keep")
    assert village.do("npc", home="Barrier Pass", dice=[1, 1]).outcome == "Aderyn"


def test_another_keeps_what_was_typed_and_closes_the_first_offer(village):
    first = village.do("npc", name="Old Mab", home="Lygos", dice=[1])
    second = village.press(first, "Another", dice=[2])
    with pytest.raises(Refusal):
        village.press(first, "Keep")
    village.press(second, "Keep")
    assert notes_of(village)["Old Mab"].home == "Lygos"


def test_a_person_has_three_offers_open_and_nobody_else_can_keep_them(village):
    theirs = village.do("npc", who=FRIEND, dice=[9, 1])
    offers = [village.do("npc", dice=[face, 1]) for face in (1, 2, 3, 4)]
    assert len(village.turn().campaign.ids(NpcOffer)) == 4
    with pytest.raises(Refusal, match="not yours"):
        village.press(theirs, "Keep")
    village.press(offers[1], "Keep")
    assert resident_names(village) == ["Aeronwen"]
    with pytest.raises(Refusal, match="GM or a player"):
        village.do("npc", who=ONLOOKER)


def test_keep_adds_to_the_note_of_someone_known_and_leaves_their_home(village):
    village.do("note add", name="Brennan", text="Marshal of the town.", home="Marshedge")
    village.press(village.do("npc", name="brennan", dice=[1]), "Keep")
    [note] = notes_of(village).values()
    assert (len(note.paragraphs), note.home) == (2, "Marshedge")


def test_a_place_is_not_turned_into_a_person(village):
    village.do("note add", name="The Maw", text="Deep.", kind="place")
    with pytest.raises(Refusal, match="as a place"):
        village.press(village.do("npc", name="The Maw", dice=[1]), "Keep")


def test_a_gms_offer_and_a_secret_npc_reach_no_player(village):
    offer = village.do("npc", name="Lord Ashby", who=GM, dice=[1])
    assert village.played.record.secret
    assert "Ashby" not in words(village.do("pending"))
    assert village.press(offer, "Keep it secret", by=GM).secret
    assert isinstance(notes_of(village)["Lord Ashby"], SecretNote)
    assert resident_names(village) == []

    players_offer = village.do("npc", name="Lord Ashby", dice=[2])
    assert "note" not in " ".join(players_offer.lines) and "Keep it secret" not in labels(players_offer)
    village.press(players_offer, "Keep")
    assert [len(note.paragraphs) for note in village.turn().campaign.all(StoryNote)] == [1, 1]


def test_note_add_moves_a_person_in_and_out_of_a_renamed_steading(village):
    village.press(village.do("npc", name="Bryn", dice=[1]), "Keep")
    village.set_steading(name="Highstone")
    village.do("note add", name="Nia", text="A potter.", home="highstone")
    assert resident_names(village) == ["Bryn", "Nia"]
    village.do("note add", name="Bryn", home="none")
    assert resident_names(village) == ["Nia"]


def test_every_resident_is_on_some_page(village):
    for _ in range(30):
        village.press(village.do("npc", dice=[1, 1]), "Keep")
    card = village.press(village.do("steading show"), "Residents")
    lines = list(card.sections[0].lines)
    while "Next" in labels(card):
        card = village.press(card, "Next")
        lines += card.sections[0].lines
    assert len(set(lines)) == len(lines) == 30


def test_someone_can_have_no_home(village):
    offer = village.press(village.do("npc", home="none", dice=[1, 1]), "Another", dice=[2, 1])
    village.press(offer, "Keep")
    assert [(note.category, note.home) for note in notes_of(village).values()] == [("person", "")]


def test_the_history_does_not_name_someone_whom_a_player_has_not_kept(village):
    village.do("npc", name="Bryn", dice=[1])
    assert "Bryn" not in words(village.do("history", who=FRIEND))
