"""A playbook's follower who dies or leaves: what Level Up then offers, and how a successor comes."""

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.state import Follower
from tests.support.paper import FRIEND, GM, labels, offered, words

FOR_THE_CREW = {"Veteran Crew", "Heroes to the Last", "Front Line Leader", "Shield Wall"}
FOR_THE_COMPANION = {"Magnificent Specimen", "Beast of Legend"}


def in_play(band):
    return [follower.name for follower in band.turn().in_play(Follower)]


def kill(band, name):
    return band.press(band.do("harm", amount="40", character=name, who=GM), "Dead", by=GM)


def offered_at_level_up(band):
    band.set("Ann", xp=40)
    moves = set(offered(band.move("Level Up", who="Ann")))
    band.do("undo", who=GM)
    return moves


def skip_to(band, panel, question):
    while question not in words(panel):
        panel = band.press(panel, "By hand", by=GM)
    return panel


@pytest.fixture
def ranger(band):
    """Ann is at level 6, with a wolf that Magnificent Specimen has improved."""
    band.join("Ann", "Ranger", level=6)
    panel = band.change("Ann", "moves", "+Animal Companion, +Magnificent Specimen")
    options = ["+4 HP", "agile", "clever", "fast", "patient"]
    band.answer(panel, "Predator", options, "to eat", "your time and affection")
    band.press(skip_to(band, band.finishing("Ann"), "Which other move"), "By hand", by=GM)
    return band


@pytest.fixture
def marshal(band):
    """Ann is a Scion at level 6, whose veteran crew has 8 HP each."""
    band.join("Ann", "Marshal", level=6, background="Scion")
    panel = skip_to(band, band.finishing("Ann"), "Which tags")
    band.answer(panel, ["archers", "brave"], "to go too far", "revelry together", "2 more HP each")
    return band


def test_level_up_offers_no_move_for_a_dead_companion_and_says_how_to_get_another(ranger):
    assert offered_at_level_up(ranger) >= FOR_THE_COMPANION
    death = kill(ranger, "Companion")
    assert not offered_at_level_up(ranger) & FOR_THE_COMPANION
    ranger.set("Ann", xp=40)
    sheets = [ranger.do("sheet", character=name) for name in ("Ann", "Companion")]
    for card in (death, *sheets, ranger.move("Level Up", who="Ann")):
        assert "/move name:Animal Companion" in words(card)


def test_a_level_up_card_from_before_the_death_gives_no_move_for_the_companion(ranger):
    ranger.set("Ann", xp=40)
    panel = ranger.move("Level Up", who="Ann")
    kill(ranger, "Companion")
    with pytest.raises(Refusal):
        ranger.answer(panel, "Beast of Legend")
    assert ranger["Ann"].moves_due == 1


def test_a_new_companion_gets_every_pick_that_the_moves_have_earned(ranger):
    assert "New follower" not in labels(ranger.move("Animal Companion", who="Ann"))
    kill(ranger, "Companion")
    ranger.recruit("Mule")
    card = ranger.move("Animal Companion", who="Ann")
    with pytest.raises(Refusal, match="not yours"):
        ranger.press(card, "New follower", by=FRIEND)
    panel = ranger.press(card, "New follower")
    with pytest.raises(Refusal):
        ranger.press(card, "New follower")

    options = ["+4 HP", "+1 armor", "clever", "fast", "mimic", "stealthy"]  # a bird's four, and two more
    panel = ranger.answer(panel, "Bird", options, "to take fright", "a while to wander free")
    bird = ranger["Companion of Ann"]
    assert (bird.max_hp, bird.armor, bird.instinct, panel.controls) == (9, 2, "to take fright", [])
    assert (ranger["Companion"].status, ranger["Companion"].max_hp) == ("dead", 12)
    assert "Loyal to the End" in labels(ranger.do("harm", amount="40", character="Companion of Ann"))
    assert offered_at_level_up(ranger) >= FOR_THE_COMPANION


def test_undo_takes_back_the_search_for_a_successor(ranger):
    kill(ranger, "Companion")
    before = ranger.state(prompts=False)
    ranger.press(ranger.move("Animal Companion", who="Ann"), "New follower")
    assert ranger.state(prompts=False) != before
    ranger.do("undo")
    assert ranger.state(prompts=False) == before


def test_a_companion_who_is_brought_back_needs_no_successor(ranger):
    kill(ranger, "Companion")
    card = ranger.move("Animal Companion", who="Ann")
    ranger.set("Companion", status="active")
    with pytest.raises(Refusal):
        ranger.press(card, "New follower")
    assert offered_at_level_up(ranger) >= FOR_THE_COMPANION


def test_a_companion_who_is_made_an_ordinary_follower_can_be_replaced(ranger):
    ranger.set("Companion", insert="none")
    assert not offered_at_level_up(ranger) & FOR_THE_COMPANION
    ranger.answer(ranger.press(ranger.move("Animal Companion", who="Ann"), "New follower"), "Steed")
    assert in_play(ranger) == ["Companion", "Companion of Ann"]


def test_the_bond_grows_only_while_there_is_a_beast(band):
    band.join("Ann", "Ranger", level=2, xp=10)
    band.answer(band.change("Ann", "background", "Beast-Bonded"), "Find it", "Bird")
    kill(band, "Companion")
    assert band.answer(band.move("Level Up", who="Ann"), "Stalker").controls == []
    panel = band.press(band.move("Animal Companion", who="Ann"), "New follower")
    assert "Call it" in offered(panel)


def test_a_crew_that_is_gone_is_not_trained_and_does_not_come_back_unasked(marshal):
    assert offered_at_level_up(marshal) >= FOR_THE_CREW
    assert "/move name:Crew" in words(marshal.do("follower dismiss", follower="Crew"))
    assert not offered_at_level_up(marshal) & FOR_THE_CREW
    assert marshal.change("Ann", "moves", "+Heroes to the Last").controls == []
    marshal.change("Ann", "background", "Penitent")
    assert in_play(marshal) == []


def test_a_new_crew_has_its_backgrounds_tag_and_picks_for_veteran_crew(marshal):
    marshal.set("Crew", status="dead")
    panel = marshal.press(marshal.move("Crew", who="Ann"), "New follower")
    marshal.answer(panel, ["hardy", "patient"], "to go too far", "revelry together", "Damage d8")
    crew = marshal["Crew of Ann"]
    assert (crew.heads, crew.max_hp, crew.damage) == (6, 6, "d8")
    assert crew.tags == ["group", "respected", "hardy", "patient"]


def test_a_marshal_is_asked_whether_another_group_is_the_new_crew(marshal):
    marshal.set("Crew", status="dead")
    marshal.recruit("Porters", members=3)
    panel = marshal.press(marshal.move("Crew", who="Ann"), "New follower")
    marshal.answer(panel, "Porters", ["hardy", "patient"])
    assert (in_play(marshal), marshal["Porters"].tags) == (["Porters"], ["respected", "hardy", "patient"])


def test_one_initiate_joins_for_each_who_dies_and_the_dead_do_not_return(band):
    band.join("Ann", "Blessed")
    band.answer(band.change("Ann", "background", "Initiate"), ["Enfys", "Afon", "Olwin"])
    assert labels(band.move("Initiate", who="Ann")) == []
    assert "/move name:Initiate" in words(kill(band, "Afon"))
    card = band.move("Initiate", who="Ann")
    assert labels(card) == ["New follower: Gwendyl", "New follower: Seren the Eldest"]
    band.press(card, "New follower: Gwendyl")
    assert labels(band.move("Initiate", who="Ann")) == []

    kill(band, "Enfys")
    kill(band, "Olwin")
    band.press(band.move("Initiate", who="Ann"), "New follower: Seren the Eldest")
    assert in_play(band) == ["Gwendyl", "Seren the Eldest"]
    assert labels(band.move("Initiate", who="Ann")) == []


@pytest.mark.parametrize(
    ("possession", "name", "answer"),
    [("Hounds", "Hounds", "Two"), ("Mastiffs", "Mastiffs", "Three"), ("A good dog", "Good dog", "Herder")],
)
def test_dogs_can_be_replaced(band, possession, name, answer):
    band.join("Ann", "Ranger")
    band.answer(band.change("Ann", "possessions", f"+{possession}"), answer)
    band.set(name, status="dead")
    band.answer(band.press(band.move(possession, who="Ann"), "New follower"), answer)
    assert in_play(band) == [f"{name} of Ann"]
