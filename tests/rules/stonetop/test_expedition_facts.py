"""The open choices of an expedition store facts, and use the effects that a roll's own card would."""

import pytest

from bot.core.erased_user import ErasedUser
from bot.core.events import Gained
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import BOLD
from bot.games.stonetop.effects import lookup
from bot.games.stonetop.effects.reading import read_effect
from bot.games.stonetop.expedition.homecoming import Homecoming
from bot.games.stonetop.gear import inventory
from tests.support.paper import FRIEND, GM, labels, words

THIRD = 900_000_000_000_000_004


def stored_prompts(paper):
    return "".join(prompt.model_dump_json() for prompt in paper.turn().campaign.all(Prompt))


@pytest.fixture
def give_everyone(monkeypatch):
    """Gives each sheet an effect that no playbook has."""

    def give(**table):
        effect = read_effect("break-bread", "Break Bread", {"id": "made-up", **table})
        from_playbooks = lookup._effects_of_entries
        monkeypatch.setattr(lookup, "_effects_of_entries", lambda held: [*from_playbooks(held), effect])

    return give


def test_no_open_choice_stores_a_name_or_a_rendered_line(village):
    village.set_steading(surplus=3, debilities="lacking, diminished")
    village.outfit("Rhianna", "supplies")
    village.add("Rhianna", "Bronze idol")
    village.set("Rhianna", hp=2)
    village.do("requisition", asset="cart", surplus=1, dice=[6, 6])
    stored = stored_prompts(village)
    village.press(village.do("forage", dice=[5, 5, 3]), "Provisions: 3 uses", dice=[1])
    stored += stored_prompts(village)
    village.do("camp")
    village.press(village.do("struggle"), "STR", dice=[1, 1])
    village.do("home", triumphant=True)
    stored += stored_prompts(village)
    for fact in ("stash loaded", "provisions foraged", "outlooks", "marked_xp", "Bronze idol"):
        assert fact in stored
    for rendered in ("Rhianna", "Stonetop", "→", BOLD, '"text"'):
        assert rendered not in stored


def test_a_homecoming_follows_a_new_name_and_forgets_by_id(village):
    village.do("requisition", asset="cart", dice=[6, 6])
    village.add("Rhianna", "Bronze idol")
    village.add("Caradoc", "Old crown")
    village.do("home")
    village.set("Rhianna", name="Wren")
    turn = village.turn()
    [homecoming] = turn.campaign.all(Homecoming)
    assert "Wren keeps Bronze idol" in words(homecoming.show(turn))

    homecoming.forget(ErasedUser(FRIEND, [village["Caradoc"].id]))
    assert "Bronze idol" in words(homecoming.show(turn))
    assert "Old crown" not in homecoming.model_dump_json()


def test_a_new_name_is_no_new_bill(village):
    village.outfit("Rhianna", "supplies")
    camp = village.do("camp")
    village.set("Caradoc", name="Cadoc")
    village.press(camp, "Rest")
    assert inventory.uses(village["Rhianna"], "Supplies") == 2


def test_one_way_of_a_comfort_switches_off_its_other_way(band):
    band.join("Ann", "Ranger", "A Safe Place")
    camp = band.pick(band.do("camp"), "Camp moves", "A Safe Place: known country · Ann")
    band.press(band.pick(camp, "Camp moves", "A Safe Place · Ann"), "Rest")
    assert band.counter("Ann", "Precaution") == "1/2"


def test_bread_is_broken_once_however_many_judges_there_are(band):
    band.join("Ann", "Judge", "Break Bread", hp=1)
    band.join("Bob", "Judge", "Break Bread", by=FRIEND)
    band.outfit("Ann", "supplies")
    camp = band.pick(band.do("camp"), "Camp moves", "Break Bread · Ann")
    camp = band.pick(camp, "Camp moves", "Break Bread · Bob", by=FRIEND)
    band.press(camp, "Rest", dice=[3])
    assert band["Ann"].hp == 1 + 10 + 3


def test_a_comfort_that_asks_a_question_gets_its_card(village, give_everyone):
    give_everyone(on="camp", when="it costs you", debility=True)
    camp = village.pick(village.do("camp"), "Camp moves", "Break Bread · Rhianna")
    [question] = village.press(camp, "Rest").then
    village.press(question, "Dazed")
    assert village["Rhianna"].debilities == ["dazed"]


def test_a_struggles_roll_that_asks_a_question_gets_its_card(village, give_everyone):
    give_everyone(on="roll.struggle-as-one", result="10+", debility=True)
    panel = village.press(village.do("struggle"), "WIS", dice=[4, 4])
    village.press(panel.then[0], "Dazed")
    assert village["Rhianna"].debilities == ["dazed"]


def test_a_roll_that_is_adjusted_to_a_ten_gets_what_a_ten_gives(village, give_everyone):
    give_everyone(on="roll.struggle-as-one", result="10+", debility=True)
    panel = village.press(village.do("struggle"), "WIS", dice=[3, 4])
    assert panel.then == []
    side_panel = village.pick(panel, "adjust", "Adjust: Rhianna")
    [question] = village.pick(side_panel, "Change it by", "+1").then
    village.press(question, "Dazed")
    assert village["Rhianna"].debilities == ["dazed"]


def test_a_rescued_roll_shows_only_the_xp_that_is_kept(band):
    band.join("Ann", "Would-be Hero", "In Over Your Head")
    band.join("Bob", "Fox", by=FRIEND)
    band.join("Cat", "Fox", by=THIRD)
    panel = band.press(band.do("struggle"), "STR", dice=[1, 1])
    band.press(panel, "STR", dice=[5, 5], by=FRIEND)
    panel = band.press(panel, "STR", dice=[1, 1], by=THIRD)
    band.pick(panel, "out of a spot", "Ann", by=FRIEND)
    ann, _, cat, *_ = band.pick(panel, "out of a spot", "Cat", by=GM).lines
    assert (band["Ann"].xp, band["Cat"].xp) == (1, 0)
    assert ann.count("→") == 1 and "XP 0 → 1" in ann
    assert "→" not in cat


def test_a_judge_outside_the_struggle_lends_diligence_and_presses_nothing_else(band):
    band.join("Ann", "Fox")
    band.join("Bob", "Judge", by=FRIEND)
    band.do("counter", name="Diligence", value=1, who=FRIEND)
    band.regroup("Bob", "scouts")
    panel = band.press(band.do("struggle"), "STR", dice=[3, 3])
    [diligence] = [label for label in labels(panel) if "Diligence" in label]
    with pytest.raises(Refusal, match="not yours"):
        band.press(panel, diligence)
    with pytest.raises(Refusal, match="not yours"):
        band.pick(panel, "adjust", "Adjust: Ann", by=FRIEND)
    band.press(panel, diligence, by=FRIEND)
    assert band["Ann"].xp == 0


def test_barren_ground_keeps_the_lower_die_and_a_journey_is_hunted_once(band):
    band.join("Ann", "Ranger", "On the Hoof")
    band.outfit("Ann", "supplies")
    journey = band.do("travel", days=2)
    hunted = band.press(journey, "On the Hoof: barren · Ann", dice=[6, 2, 1, 5])
    assert [event.count for event in band.noted(Gained)] == [2 + 1]
    assert hunted.fresh and hunted.controls == []
    with pytest.raises(Refusal):
        band.press(journey, "On the Hoof · Ann")
    band.do("undo")
    band.press(journey, "On the Hoof · Ann", dice=[6, 2])
    assert inventory.uses(band["Ann"], "Provisions") == 6 + 2


def test_a_gm_convalesces_everyone_in_one_entry(village):
    village.set("Rhianna", hp=1)
    village.set("Caradoc", hp=2)
    village.press(village.do("home"), "Convalesce", by=GM)
    assert (village["Rhianna"].hp, village["Caradoc"].hp) == (18, 20)
    assert "HP 1 → 18" in village.played.record.text and "HP 2 → 20" in village.played.record.text
