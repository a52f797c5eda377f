"""A button of the GM notes carries facts, and none of the words on its label."""

import pytest

from bot.core.refusal import Refusal
from bot.games.winters_bones.gm import notes
from bot.games.winters_bones.state.secrets import Horror, Secrets
from tests.support.paper import GM


def add_horror(paper, number, **facts):
    horror = Horror(number=number, name="Wyrm", interval=2, due=9, **facts)
    paper.play(lambda turn: turn.campaign.one(Secrets).horrors.append(horror))


def button_key(paper, label):
    [button] = [control for control in paper.play(notes.notes, by=GM).controls if control.label == label]
    return button.argument


def test_a_button_works_after_its_label_has_changed(pair):
    add_horror(pair, 1)
    posted = pair.play(notes.notes, by=GM)
    key = button_key(pair, "Reveal Wyrm")
    add_horror(pair, 2)
    assert button_key(pair, "Reveal Wyrm #1") == key
    pair.press(posted, "Reveal Wyrm", by=GM)
    assert [horror.revealed for horror in pair.one(Secrets).horrors] == [True, False]


def test_a_second_press_shows_no_second_harbinger(pair):
    add_horror(pair, 1, harbingers=["Tracks", "A scream", "Bones"])
    key = button_key(pair, "Early harbinger: Wyrm")
    pair.play(notes.tell, key, by=GM)
    with pytest.raises(Refusal, match="done already"):
        pair.play(notes.tell, key, by=GM)
    assert pair.one(Secrets).horrors[0].triggered == 1


def test_a_button_does_not_reveal_another_site_that_has_taken_the_hex(village):
    village.play(lambda turn: turn.campaign.one(Secrets).sites.update(C5="The Old Boot"))
    key = button_key(village, "Reveal The Old Boot")
    village.play(lambda turn: turn.campaign.one(Secrets).sites.update(C5="The Well"))
    with pytest.raises(Refusal, match="things have changed"):
        village.play(notes.tell, key, by=GM)
