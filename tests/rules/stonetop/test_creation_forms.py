"""Making a character with the Create form and the Answer together form."""

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.characters.playbooks.questions import open_questions
from bot.games.stonetop.content.playbook import NAMES, playbooks
from tests.rules.stonetop.test_playbook_creation import BOOK
from tests.support.limits import check_card
from tests.support.paper import FRIEND, labels, words

STATS = {"+2": "WIS", "+1": ["DEX", "CON"], "-1": "CHA"}


def make(band, playbook, background, instinct="Decide later"):
    """The panel that follows the Create form."""
    form = band.press(band.do("character create", name="Ann", archetype=playbook), "Create")
    [panel] = band.fill(form, STATS | {"background": background, "instinct": instinct}).then
    return panel


def first_of_each(form):
    """An answer to each of a form's choices. No two choices get the same option."""
    answers = {}
    taken = []
    for choice in form.choices:
        answers[choice.key] = [option.label for option in choice.options if option.label not in taken]
        del answers[choice.key][choice.most :]
        taken += answers[choice.key]
    return answers


@pytest.mark.parametrize("playbook", NAMES)
def test_forms_give_each_playbook_what_the_book_says(band, playbook):
    form = band.press(band.do("character create", name="Ann", archetype=playbook), "Create")
    check_card(form)
    [panel] = band.fill(form, first_of_each(form)).then
    while "Answer together" in labels(panel):
        form = band.press(panel, "Answer together")
        check_card(form)
        panel = band.fill(form, first_of_each(form))
    while panel.controls:
        menu = panel.controls[0]
        panel = band.answer(panel, [option.label for option in menu.options[: menu.most]])

    ann = band["Ann"]
    assert sorted(ann.stats.values()) == sorted(playbooks()[playbook].stats)
    assert (len(ann.moves), len(ann.specials)) == BOOK[playbook][1:]
    assert open_questions(band.turn(), ann) == []


def test_a_ranger_takes_two_forms_and_one_undo_takes_back_the_second(band):
    panel = make(band, "Ranger", "Mighty Hunter", "Wonder")
    before = band["Ann"]
    answers = {"possessions:2": ["Trapping gear", "Distillery"], "moves:1": "Call the Shot"}
    done = band.fill(band.press(panel, "Answer together"), answers | {"appearance": "Lean"})
    ann = band["Ann"]
    assert done.controls == []
    assert ann.stats == {"STR": 0, "DEX": 1, "INT": 0, "WIS": 2, "CON": 1, "CHA": -1}
    assert ann.moves == ["Home on the Range", "Expert Tracker", "Stalker", "Call the Shot"]
    assert {"Trapping gear", "Distillery"} < set(ann.specials) and ann.appearance == "Lean"
    band.do("undo")
    assert band["Ann"] == before


def test_every_background_and_move_can_be_read_in_full_before_it_is_chosen(band):
    book = playbooks()["Ranger"]
    backgrounds = band.press(band.do("character create", name="Ann", archetype="Ranger"), "Read them")
    assert all(background.about in words(backgrounds) for background in book.entries("backgrounds"))

    page = band.press(make(band, "Ranger", "Mighty Hunter"), "Read them")
    read = words(page)
    while "Next" in labels(page):
        page = band.press(page, "Next")
        read += words(page)
    for question in open_questions(band.turn(), band["Ann"]):
        assert all(option.about in read for option in question.options)


def test_a_companion_is_built_and_named_in_one_form(band):
    form = band.press(make(band, "Ranger", "Beast-Bonded", "Wonder"), "Answer together")
    form = band.press(band.fill(form, first_of_each(form) | {"companion:1": "Brute"}), "Answer together")
    options = ["Large: +4 HP, +1 damage, close", "+2 damage, forceful", "quick"]
    band.fill(form, first_of_each(form) | {form.choices[0].key: options, band["Companion"].id: "Bruin"})
    assert (band["Bruin"].max_hp, band["Bruin"].damage) == (16, "d6+3")


def test_a_question_left_empty_is_asked_again(band):
    form = band.press(make(band, "Ranger", "Mighty Hunter"), "Answer together")
    panel = band.fill(form, {"possessions:2": "Distillery"})
    keys = [choice.key for choice in band.press(panel, "Answer together").choices]
    assert keys == ["instinct:1", "possessions:1", "moves:1"]


def test_a_move_that_the_background_gives_is_not_also_the_free_move(band):
    form = band.press(make(band, "Ranger", "Decide later"), "Answer together")
    with pytest.raises(Refusal, match="already gives you"):
        band.fill(form, {"background:1": "Mighty Hunter", "moves:1": "Stalker"})
    assert band["Ann"].moves == ["Home on the Range"]


def test_a_form_that_two_people_had_open_counts_once(band):
    form = band.press(make(band, "Judge", "Legacy", "Zeal"), "Answer together")
    with pytest.raises(Refusal, match="not yours"):
        band.fill(form, {"moves:2": "Improved Stat"}, by=FRIEND)
    band.fill(form, {"moves:2": "Improved Stat"})
    with pytest.raises(Refusal, match="has been answered"):
        band.fill(form, {"moves:2": "Improved Stat"})
    assert band["Ann"].moves.count("Improved Stat") == 1


def test_more_picks_than_are_due_are_refused(band):
    form = band.press(make(band, "Ranger", "Mighty Hunter"), "Answer together")
    with pytest.raises(Refusal, match="no more than 1"):
        band.fill(form, {"moves:1": ["Call the Shot", "Mental Map"]})
