"""Plans, and Pulling Together on any checklist."""

import pytest

from bot.core.card import Button, Menu
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.games.stonetop.checklists.steps import Work
from bot.games.stonetop.steading.projects import Project
from tests.support.paper import FRIEND, GM, labels, words

STRONG, WEAK, MISS = [5, 5], [3, 4], [1, 1]
LOGGING = "Wait for summer; Talk to the leaders; Pull Together, costing 1 season, 1 Surplus, and 1 Fortunes"


def plan(village, steps="A site; Pull Together twice: a season and 1 Surplus", surplus=3):
    village.set_steading(surplus=surplus)
    return village.do("plan make", goal="A bridge", steps=steps, who=GM)


def work(village):
    return village.turn().campaign.all(Project)[-1].steps[-1]


def test_make_a_plan_is_a_checklist_that_the_gm_writes_and_anyone_ticks(village):
    card = village.fill(village.do("move", name="Make a Plan"), {"0": "Ward the Ringwall"})
    with pytest.raises(Refusal):
        village.press(card, "Write the list")
    form = village.press(card, "Write the list", by=GM)
    card = village.fill(form, {"steps": "Two dozen stones\nA month OR a helper"}, by=GM)
    card = village.pick(card, "Tick off", "Two dozen stones", "a helper", by=FRIEND)
    village.do("undo", who=FRIEND)
    card = village.pick(village.do("plan show"), "Tick off", "Two dozen stones", "A month")
    village.press(card, "Accomplished", by=GM)
    with pytest.raises(Refusal, match="/plan make"):
        village.do("plan show")


@pytest.mark.parametrize(
    ("typed", "times", "cost"),
    [
        ("The steading must Pull Together 3 times, each requiring 2 Surplus", 3, Work(surplus=2)),
        ("pulling together twice (one Surplus)", 2, Work(surplus=1)),
        ("Pull Together x4", 4, Work()),
        ("Pull Together, with a surplus of timber", 1, Work()),
        ("Pull Together 2x, Surplus 2, Fortunes -1", 2, Work(surplus=2, fortunes=1)),
        ("Pull together for 3 seasons, a Surplus each", 3, Work(surplus=1)),
        ("Pull Together: timber (Value 2), Surplus 1", 1, Work(surplus=1)),
        ("Pull Together ×2, and reduce Fortunes by 1", 2, Work(fortunes=1)),
        ("Pull Together: 2 seasons and 3 Surplus in all", 1, Work(surplus=3)),
        ("It will cost 2 Surplus, 3 times", 1, None),
    ],
)
def test_a_typed_step_says_how_often_to_pull_together_and_at_what_cost(village, typed, times, cost):
    plan(village, typed)
    assert (work(village).times, work(village).work) == (times, cost)


def test_the_books_logging_camp(village):
    """It costs 1 Surplus and 1 Fortunes, and is a 5 even with Tor's blessing and Logistics."""
    village.set("Rhianna", moves="+Logistics")
    village.set_steading(tors_blessing="yes")
    card = village.press(plan(village, LOGGING), "Pull Together", dice=[1, 2, 2])
    assert "+1 Tor's blessing = 5" in words(card) and "advantage: Logistics" in words(card)
    assert (village.steading.surplus, village.steading.fortunes, village["Rhianna"].xp) == (2, 0, 1)
    assert not work(village).ticked and "Pull Together" in labels(card.then[0])


def test_a_strong_hit_pays_and_ticks_and_the_same_button_cannot_pay_twice(village):
    first = plan(village)
    [second] = village.press(first, "Pull Together", dice=STRONG).then
    with pytest.raises(Refusal):
        village.press(first, "Pull Together", by=FRIEND)
    assert (village.steading.surplus, work(village).count, work(village).ticked) == (2, 1, False)
    [done] = village.press(second, "Pull Together", dice=STRONG, by=GM).then
    assert work(village).ticked and "Pull Together" not in labels(done)


@pytest.mark.parametrize(("pick", "fortunes"), [("Fortunes -1", 0), ("Crude work", 1), ("A consequence", 1)])
def test_a_weak_hit_ticks_once_its_cost_is_picked(village, pick, fortunes):
    card = village.press(plan(village), "Pull Together", dice=WEAK)
    assert work(village).count == 0
    village.press(card, pick)
    assert (work(village).count, village.steading.fortunes) == (1, fortunes)


def test_an_extra_requirement_holds_the_tick_back_until_it_is_met(village):
    card = village.press(village.press(plan(village), "Pull Together", dice=WEAK), "An extra requirement")
    village.do("season", who=GM, dice=[*MISS, 1])
    assert work(village).count == 0
    assert not any(isinstance(one, Button) for one in village.press(card, "Requirement met").controls)
    assert work(village).count == 1


def test_a_plus_one_that_makes_a_strong_hit_ticks(village):
    village.set("Rhianna", preparation=1)
    village.press(village.press(plan(village), "Pull Together", dice=[4, 5]), "Preparation")
    assert work(village).count == 1


def test_work_that_cannot_be_paid_for_is_refused(village):
    card = plan(village, surplus=0)
    with pytest.raises(Refusal, match="costs 1 Surplus"):
        village.press(card, "Pull Together", dice=STRONG)


def test_a_roll_made_with_move_can_be_put_toward_the_work_once(village):
    plan(village)
    card = village.move("Pull Together", STRONG)
    village.pick(card, "Put it toward", "A bridge")
    assert (village.steading.surplus, work(village).count) == (2, 1)
    with pytest.raises(Refusal):
        village.pick(card, "Put it toward", "A bridge")


def test_undoing_the_roll_gives_back_the_surplus_and_the_tick(village):
    village.press(plan(village), "Pull Together", dice=STRONG)
    village.do("undo")
    assert (village.steading.surplus, work(village).count) == (3, 0)


def test_rewriting_the_list_keeps_the_work_done(village):
    [card] = village.press(plan(village), "Pull Together", dice=STRONG).then
    form = village.press(card, "Edit the list", by=GM)
    village.fill(form, {"steps": f"A mason\n{form.blanks[0].value}"}, by=GM)
    assert (work(village).count, work(village).times) == (1, 2)


def test_horses_halve_the_cost_and_the_odd_half_carries_over(village):
    assert "Use the horses" not in labels(plan(village, "Pull Together 3 times, 1 Surplus"))
    village.do("improvement add", name="Herd of Horses", who=GM)
    card, left = village.press(village.do("plan show"), "Use the horses"), []
    for _ in range(3):
        [card] = village.press(card, "Pull Together", dice=STRONG).then
        left.append(village.steading.surplus)
    assert left == [2, 2, 1]


def rewrite(village, card, steps):
    return village.fill(village.press(card, "Edit the list", by=GM), {"steps": steps}, by=GM)


def ticks(village):
    return [step.ticked for step in village.turn().campaign.all(Project)[-1].steps]


def test_an_old_menu_cannot_tick_a_new_step_that_starts_with_the_same_words(village):
    card = plan(village, "Find somebody who knows the road; A site")
    rewrite(village, card, "Find somebody who knows masonry; A site")
    with pytest.raises(Refusal):
        village.pick(card, "Tick off", "Find somebody who knows the road")
    assert ticks(village) == [False, False]


def test_an_old_menu_ticks_a_step_that_has_only_moved(village):
    card = plan(village, "Timber; A site")
    rewrite(village, card, "A mason; Timber; A site")
    village.pick(card, "Tick off", "Timber")
    assert ticks(village) == [False, True, False]


def test_a_roll_counts_toward_its_own_step_among_steps_with_the_same_words(village):
    plan(village, "Pull Together; A site; Pull Together")
    roll = village.move("Pull Together", STRONG)
    [menu] = [control for control in roll.controls if isinstance(control, Menu)]
    answer = Answer(menu.action, [menu.options[1].value])
    village.play(lambda turn: turn.campaign.get(Prompt, menu.prompt).take(turn, answer, button=False))
    assert ticks(village) == [False, False, True]
