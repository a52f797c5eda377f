"""A button of the GM notes carries facts, and none of the words on its label."""

import pytest

from bot.core.refusal import Refusal
from bot.games.winters_bones.gm import actions, notes
from bot.games.winters_bones.state.secrets import Horror, Secrets
from tests.support.paper import GM, labels, words


def add_horror(paper, number, **facts):
    horror = Horror(number=number, name="Wyrm", interval=2, due=9, **facts)
    paper.play(lambda turn: turn.campaign.one(Secrets).horrors.append(horror))


def button_key(paper, beside):
    [[button]] = [row.controls for row in paper.play(notes.notes, by=GM).rows if beside in row.text]
    return button.argument


def test_a_button_works_after_its_horrors_label_has_changed(pair):
    add_horror(pair, 1)
    posted = pair.play(notes.notes, by=GM)
    key = button_key(pair, "Wyrm")
    add_horror(pair, 2)
    assert button_key(pair, "Wyrm #1") == key
    pair.press(posted, "Reveal", by=GM)
    assert [horror.revealed for horror in pair.one(Secrets).horrors] == [True, False]


def test_a_second_press_shows_no_second_harbinger(pair):
    add_horror(pair, 1, harbingers=["Tracks", "A scream", "Bones"])
    key = button_key(pair, "Wyrm")
    pair.play(actions.tell, key, by=GM)
    with pytest.raises(Refusal, match="done already"):
        pair.play(actions.tell, key, by=GM)
    assert pair.one(Secrets).horrors[0].triggered == 1


def test_a_button_does_not_reveal_another_site_that_has_taken_the_hex(village):
    village.play(lambda turn: turn.campaign.one(Secrets).sites.update(C5="The Old Boot"))
    key = button_key(village, "The Old Boot")
    village.play(lambda turn: turn.campaign.one(Secrets).sites.update(C5="The Well"))
    with pytest.raises(Refusal, match="things have changed"):
        village.play(actions.tell, key, by=GM)


def all_pages(paper, card):
    pages = [card]
    while "Next" in labels(pages[-1]):
        pages.append(paper.press(pages[-1], "Next", by=GM))
    return pages


def test_every_horror_has_its_button_on_some_page_and_a_due_harbinger_comes_first(pair):
    for number in range(1, 10):
        add_horror(pair, number, harbingers=["Tracks"])
    pair.do("horror set", horror="Wyrm #9", field="due day", value="1", who=GM)
    pages = all_pages(pair, pair.play(notes.notes, by=GM))
    assert len(pages) > 1 and all(page.secret for page in pages)
    keys = [row.controls[0].argument for page in pages for row in page.rows]
    assert [key.split(":")[1] for key in keys] == list("912345678")


def test_a_horror_is_read_from_the_list_and_acted_on_there(pair):
    for number in range(1, 7):
        add_horror(pair, number, harbingers=[f"Sign {number}", "Bones"])
    last_page = all_pages(pair, pair.do("horror list", who=GM))[-1]
    dossier = pair.press(last_page, "Read", beside="#6", by=GM)
    assert dossier.secret and "Sign 6" in words(dossier) and "Bones" in words(dossier)
    assert pair.press(dossier, "All Horrors", by=GM) == last_page
    pair.press(dossier, "Show early", by=GM)
    assert [horror.triggered for horror in pair.one(Secrets).horrors] == [0, 0, 0, 0, 0, 1]

    pair.do("horror remove", horror="Wyrm #6", who=GM)
    with pytest.raises(Refusal, match="gone"):
        pair.press(last_page, "Read", beside="#6", by=GM)


def test_a_player_can_neither_turn_the_pages_nor_read_a_horror(pair):
    for number in range(1, 10):
        add_horror(pair, number)
    listed = pair.do("horror list", who=GM)
    first_page = pair.play(notes.notes, by=GM)
    for card, label, beside in [(listed, "Next", None), (listed, "Read", "#1"), (first_page, "Next", None)]:
        with pytest.raises(Refusal, match="Only a GM"):
            pair.press(card, label, beside)


def test_a_revealed_echo_is_faced_by_a_button_once_and_only_in_its_hex(village):
    village.do("game set", setting="season", value="winter", who=GM)
    village.do("map set", hex="C5", echo=True, who=GM)
    revealed = village.press_note("Reveal", beside="Echo")
    village.press(revealed, "Face the Echo", dice=[19])
    assert village.mouse("Xavier").echoes_faced == ["C5"]
    with pytest.raises(Refusal, match="already"):
        village.press(revealed, "Face the Echo")

    village.do("map set", hex="C4", echo=True, revealed=True, who=GM)
    road = village.do("travel", to="C4", dice=[20])
    with pytest.raises(Refusal, match="not there"):
        village.press(revealed, "Face the Echo")
    village.press(road, "Face the Echo", dice=[19])
    assert village.mouse("Xavier").echoes_faced == ["C5", "C4"]
