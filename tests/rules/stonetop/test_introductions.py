"""The introductions, a character's ties, and the review at Level Up."""

import pytest

from bot.common.story.notes import StoryNote
from bot.common.undo import undo
from bot.core.refusal import Refusal
from bot.games.stonetop.content.playbook import NAMES
from bot.games.stonetop.people import introductions
from bot.games.stonetop.people.residents import residents
from tests.support.paper import FRIEND, GM, labels, words


def at_round(village, number, name="Rhianna"):
    card = village.play(introductions.start, village[name].id, by=GM)
    for _ in range(number - 1):
        card = village.press(card, "Next", by=GM)
    return card


def ties_of(village, name="Rhianna"):
    return [(tie.relation, tie.name or tie.sheet) for tie in village[name].ties]


def name_family(village, card, names, about=""):
    return village.fill(village.press(card, "Answer 1"), {"names": names, "about": about})


def resident_names(village):
    return [note.name for note in residents(village.turn())]


@pytest.mark.parametrize("playbook", NAMES)
def test_each_playbook_has_four_questions_of_each_sort_and_all_can_be_answered(village, playbook):
    village.set("Rhianna", playbook=playbook)
    card = at_round(village, 4)
    for number in (1, 2, 3, 4):
        card = village.fill(village.press(card, f"Answer {number}"), {"names": f"Villager {number}"})
    card = village.press(card, "Next")
    for number in (1, 2, 3, 4):
        card = village.fill(village.press(card, f"Ask {number}"), {"who": "Caradoc"})
    assert len(resident_names(village)) == 4
    assert len(village["Rhianna"].ties) == 8


def test_only_a_finished_sheet_offers_introductions_until_they_are_done(band):
    band.join("Bran", "Fox")
    assert "Introductions" not in labels(band.do("sheet"))
    kit = ["Hidden stash", "Distillery"]
    panel = band.finishing("Bran")
    done = band.answer(panel, "The Natural", "Trickery", "Ambush", "Perceptive", kit, "Silver Tongued")
    assert "Introductions" in labels(done.then[0])
    band.press(at_round(band, 6, "Bran"), "Done")
    assert "Introductions" not in labels(band.do("sheet"))
    band.set("Bran", introduced="no")
    assert "Introductions" in labels(band.do("sheet"))


def test_the_first_round_takes_pronouns_and_origin(village):
    form = village.press(at_round(village, 1), "Describe")
    village.fill(form, {"pronouns": "she/her", "origin": "Barrier Pass"})
    assert (village["Rhianna"].pronouns, village["Rhianna"].place_of_origin) == ("she/her", "Barrier Pass")
    sheet = words(village.do("sheet"))
    assert "she/her" in sheet and "Barrier Pass" in sheet


def test_several_people_in_one_answer_are_each_filed_once(village):
    card = at_round(village, 4)
    name_family(village, card, "Bryn, Nia and Old Tegid.", "Tanners.")
    name_family(village, card, "bryn")
    assert resident_names(village) == ["Bryn", "Nia", "Old Tegid"]
    assert all(note.paragraphs == ["Tanners."] for note in residents(village.turn()))
    assert ties_of(village) == [("Nearest family", name) for name in ("Bryn", "Nia", "Old Tegid")]


def test_two_characters_name_one_person_whose_note_shows_both(village):
    name_family(village, at_round(village, 4), "Bryn")
    his_form = village.press(at_round(village, 4, "Caradoc"), "Answer 4", by=FRIEND)
    village.fill(his_form, {"names": "Bryn"}, by=FRIEND)
    village.set("Rhianna", Name="Wenna")
    assert resident_names(village) == ["Bryn"]
    note = words(village.do("note show", name="Bryn"))
    assert "Wenna" in note and "Caradoc" in note


def test_a_character_or_a_neighbour_who_is_named_does_not_become_a_resident(village):
    village.do("note add", name="Brennan", text="A marshal.", home="Marshedge")
    name_family(village, at_round(village, 4), "Caradoc & Brennan")
    assert resident_names(village) == []
    assert ties_of(village) == [("Nearest family", village["Caradoc"].id), ("Nearest family", "Brennan")]


def test_naming_someone_neither_touches_nor_shows_a_secret_note(village):
    village.do("note add", name="Bryn", text="A changeling.", secret=True, who=GM)
    form = village.press(at_round(village, 4), "Answer 1", by=GM)
    card = village.fill(form, {"names": "Bryn"}, by=GM)
    assert "changeling" not in words(card) + words(village.do("note show", name="Bryn"))
    assert [note.secret for note in village.turn().campaign.all(StoryNote)] == [True, False]


@pytest.mark.parametrize(
    "typed",
    [
        "Bryn, my sister",
        "Bryn, the smith",
        "Bryn (a smith)",
        "Bryn - a smith",
        "Nobody.",
        "Rhianna",
        ", ,",
        "a, b, c, d, e, f",
        "x" * 61,
    ],
)
def test_an_answer_that_is_not_a_few_names_is_refused(village, typed):
    with pytest.raises(Refusal):
        name_family(village, at_round(village, 4), typed)


def test_an_early_answer_is_undone_by_itself(village):
    card = name_family(village, at_round(village, 4), "Bryn")
    first_answer = village.played.record.number
    card = name_family(village, card, "Nia")
    village.press(card, "Next")
    village.play(undo.undo_number, first_answer)
    assert resident_names(village) == ["Nia"]
    assert ties_of(village) == [("Nearest family", "Nia")]


def test_asking_again_corrects_who_said_yes(village):
    card = at_round(village, 5)
    village.fill(village.press(card, "Ask 2"), {"who": "Caradoc"})
    assert ties_of(village) == [("Showed me beauty", village["Caradoc"].id)]
    village.fill(village.press(card, "Ask 2"), {"who": []})
    assert ties_of(village) == []


def test_a_lone_character_has_nobody_to_ask(village):
    village.do("character retire", name="Caradoc", who=FRIEND)
    assert labels(at_round(village, 5)) == ["Previous", "Next"]


def test_a_double_click_turns_one_round_and_another_player_turns_none(village):
    card = at_round(village, 1)
    village.press(card, "Next")
    with pytest.raises(Refusal):
        village.press(card, "Next")
    with pytest.raises(Refusal, match="not yours"):
        village.press(at_round(village, 1), "Next", by=FRIEND)
    assert at_round(village, 1).footer == "Round 2 of 6"


def test_a_form_that_is_sent_after_the_card_has_turned_still_counts(village):
    card = at_round(village, 3)
    form = village.press(card, "Write it down")
    village.press(card, "Next", by=GM)
    village.fill(form, {"story": "Something walks the foothills."})
    assert village["Rhianna"].notes == "Something walks the foothills."


def test_a_home_is_filed_as_a_place(village):
    village.fill(village.press(at_round(village, 6), "Name your home"), {"place": "The hut by the wall"})
    [note] = village.turn().campaign.all(StoryNote)
    assert (note.name, note.category) == ("The hut by the wall", "place")
    assert resident_names(village) == []


def test_ties_are_corrected_by_hand(village):
    village.set("Rhianna", ties="+Rival: Bryn, +Friend: caradoc")
    village.set("Rhianna", ties="-Rival: Bryn")
    assert ties_of(village) == [("Friend", village["Caradoc"].id)]
    with pytest.raises(Refusal, match="colon"):
        village.set("Rhianna", ties="+Bryn")
    village.set("Rhianna", ties="none")
    assert ties_of(village) == []


# The review at Level Up


@pytest.fixture
def level_up(band):
    band.join("Bran", "Fox", xp=8, instinct="Comfort", appearance="A young pup")
    return band.move("Level Up", who="Bran")


def test_level_up_offers_a_review_before_and_after_the_new_move(band, level_up):
    reviewed = band.fill(band.press(level_up, "Review"), {"picked": "Conscience", "appearance": "Greying"})
    assert reviewed.fresh
    assert band["Bran"].instinct.startswith("Conscience") and band["Bran"].appearance == "Greying"

    finished = band.answer(level_up, "Catlike")
    band.fill(band.press(finished, "Review"), {"instinct": "To settle down"})
    assert (band["Bran"].instinct, band["Bran"].appearance) == ("To settle down", "Greying")
    band.do("undo")
    assert band["Bran"].instinct.startswith("Conscience") and "Catlike" in band["Bran"].moves


def test_a_review_that_changes_nothing_makes_no_history(band, level_up):
    assert band.fill(band.press(level_up, "Review"), {}).private
    assert band.played.record is None


def test_a_review_refuses_two_instincts_and_another_player(band, level_up):
    with pytest.raises(Refusal, match="one instinct"):
        band.fill(band.press(level_up, "Review"), {"picked": "Freedom", "instinct": "To settle down"})
    with pytest.raises(Refusal, match="not yours"):
        band.press(level_up, "Review", by=FRIEND)


def test_a_name_may_have_a_title_or_a_hyphen(village):
    name_family(village, at_round(village, 4), "The Widow, Bryn the Red and Mair-Wen")
    assert resident_names(village) == ["Bryn the Red", "Mair-Wen", "The Widow"]
