"""The steading's cards that sum things up, turn pages, or act from a menu."""

import pytest

from bot.core.refusal import Refusal
from bot.core.text import plain
from bot.games.stonetop.steading.projects import Project
from tests.support.paper import FRIEND, GM, PLAYER, labels, words

STRONG = [5, 5]
LONG_LIST = [f"Find stone number {number}" for number in range(1, 26)]


def long_plan(village):
    return village.do("plan make", goal="A cairn", steps="\n".join(LONG_LIST), who=GM)


def test_a_busy_season_shows_the_net_surplus_and_keeps_each_entry_in_the_history(village):
    for name in ("Standing Watch", "Market", "Raincatching"):
        village.do("improvement add", name=name, who=GM)
    village.set_steading(population=1)
    card = village.season("summer", [*STRONG, 4])

    assert village.steading.surplus == 1 + (4 - 1) + 1 + 1 - 1
    assert [plain(line) for line in card.lines if "Surplus" in line] == ["Surplus 1 → 5"]
    for cause in ("1d4 [4]", "Market", "Raincatching", "Standing Watch"):
        assert cause in village.played.record.text


def test_a_yield_that_a_late_bonus_earns_is_not_summed_with_the_first_yields(village):
    village.do("improvement add", name="Raincatching", who=GM)
    village.set("Rhianna", preparation=1)
    card = village.season("summer", [2, 3, 4])
    village.set_steading(surplus=0)
    shown = words(village.press(card, "Preparation"))
    assert "Surplus 1 → 4" in shown and "Surplus 0 → 1" in shown


def test_a_long_checklist_turns_its_pages_and_the_history_keeps_them_all(village):
    pages = [long_plan(village)]
    assert all(step in village.played.record.text for step in LONG_LIST)
    while "Next" in labels(pages[-1]):
        pages.append(village.press(pages[-1], "Next", by=FRIEND))
        assert village.played.record is None
    shown = " ".join(words(page) for page in pages)
    assert len(pages) > 1 and all(step in shown for step in LONG_LIST)


def test_a_tick_turns_to_its_step_and_is_recorded_alone(village):
    card = village.pick(long_plan(village), "Tick off", LONG_LIST[-1])
    assert f"☑ and {LONG_LIST[-1]}" in words(card)
    assert village.played.record.text.count("Find stone") == 1


def test_a_closed_checklist_has_no_pages(village):
    card = long_plan(village)
    village.press(card, "Close", by=GM)
    with pytest.raises(Refusal, match="closed"):
        village.press(card, "Next")


def test_two_people_who_choose_the_same_job_at_once_pay_once(village):
    village.set_steading(surplus=3)
    card = village.do("improvement start", name="Well-trained Militia")
    village.pick(card, "Pull Together", "Archery", dice=[1, 1])
    with pytest.raises(Refusal):
        village.pick(card, "Pull Together", "Archery", by=FRIEND)
    assert village.steading.surplus == 2


def test_an_improvement_is_chosen_from_the_list_and_started_once(village):
    not_begun = village.pick(village.do("improvement show"), "Look at", "Mill")
    village.press(not_begun, "Start")
    village.press(not_begun, "Start", by=FRIEND)
    assert [project.name for project in village.turn().campaign.all(Project)] == ["Mill"]


@pytest.mark.parametrize("name", ["Bees: the first hives", "🐝", "???"])
def test_the_gms_own_improvement_is_chosen_from_the_list(village, name):
    village.do("improvement add", name=name, summary="Honey.", who=GM)
    assert "Honey." in words(village.pick(village.do("improvement show"), "Look at", name))


def waited_for(panel):
    waiting = [line for line in panel.lines if line.startswith("Waiting")]
    return [name for name in ("Rhianna", "Caradoc") if name in "".join(waiting)]


def test_end_of_session_waits_for_each_character(village):
    panel = village.do("move", name="End of Session", who=GM)
    assert waited_for(panel) == ["Rhianna", "Caradoc"]
    assert waited_for(village.pick(panel, "instinct", "Rhianna", by=PLAYER)) == ["Caradoc"]
    with pytest.raises(Refusal):
        village.press(panel, "Neither for me", by=PLAYER)
    assert waited_for(village.press(panel, "Neither for me", by=FRIEND)) == []
    village.press(panel, "Mark XP", by=GM)
    assert (village["Rhianna"].xp, village["Caradoc"].xp) == (1, 0)


def test_end_of_session_offers_level_up_to_whoever_has_the_xp(village):
    village.set("Rhianna", xp=7)
    panel = village.pick(village.do("move", name="End of Session"), "instinct", "Rhianna")
    marked = village.press(panel, "Mark XP")
    with pytest.raises(Refusal, match="XP"):
        village.press(marked, "Level Up", by=FRIEND)
    village.press(marked, "Level Up")
    village.press(marked, "Level Up")
    assert (village["Rhianna"].level, village["Rhianna"].xp) == (2, 0)
