"""Building and losing improvements. What each does while it stands is in test_improvement_effects.py."""

import pytest

from bot.core.card import Menu
from bot.core.events import Improved
from bot.core.refusal import Refusal
from bot.games.stonetop.content.improvement import improvements
from bot.games.stonetop.gear import inventory as inv
from tests.support.paper import FRIEND, GM, labels, offered, words

STRONG, MISS = [5, 5], [1, 1]

# From the steading playbook: the fewest ticks that meet it, how many of those are Pulling Together, the
# Surplus that they cost, and what finishing changes.
BOOK = {
    "Additional Housing": (6, 5, 5, {"fortunes": 2}),
    "Aurochs Hunting": (3, 0, 0, {"resources": "Aurochs hunting"}),
    "Expanded Trades": (4, 0, 0, {"prosperity": 1}),
    "Greater Harvest": (1, 0, 0, {"fortunes": 2}),
    "Harnessing the Stream": (1, 0, 0, {"fortunes": 2, "resources": "Harnessing the Stream"}),
    "Herd of Horses": (8, 2, 1, {"fortunes": 2, "assets": "Horse"}),
    "Heroic Reputation": (3, 0, 0, {}),
    "Inn": (6, 2, 2, {"fortunes": 2, "resources": "Inn"}),
    "Market": (7, 0, 0, {"prosperity": 1}),
    "Mill": (6, 2, 2, {"fortunes": 2, "resources": "Mill"}),
    "Palisade": (4, 1, 1, {"fortunes": 2, "fortifications": "Palisade"}),
    "Raincatching": (5, 3, 3, {"fortunes": 2, "resources": "Raincatching"}),
    "Standing Watch": (3, 0, 0, {"fortifications": "Standing Watch"}),
    "Stone Wall": (7, 4, 4, {"fortifications": "Stone Wall"}),
    "Township": (8, 0, 0, {"size": "town"}),
    "Weapons of War": (3, 1, 1, {"defenses": 1, "fortifications": "Weapons of War"}),
    "Well-trained Militia": (2, 1, 1, {"tactics": "Archery"}),
}


def start(village, name, **options):
    return village.do("improvement start", name=name, **options)


def add(village, *names, **options):
    return [village.do("improvement add", name=name, who=GM, **options) for name in names][-1]


def tick(village, card, *starts):
    [menu] = [one for one in card.controls if isinstance(one, Menu) and one.action == "tick"]
    chosen = [next(one.label for one in menu.options if one.label.startswith(start)) for start in starts]
    return village.pick(card, "Tick off", *chosen)


def finish(village, name):
    """Tick everything."""
    card = start(village, name)
    while "Finish" not in labels(card):
        card = village.pick(card, "Tick off", *(one.label for one in card.controls[0].options))
    return village.press(card, "Finish")


def harvest(village, *dice):
    [due] = village.season("autumn", MISS).then
    before = village.steading.surplus
    village.press(due, "Bring in the harvest", by=GM, dice=dice)
    return village.steading.surplus - before


def test_the_book_has_these_seventeen():
    assert [one.name for one in improvements().values()] == list(BOOK)


def shortest_way(steps):
    """The first of any alternatives, and the first few of `any 3 of these`."""
    wanted = 0
    for step in steps:
        if step.depth == 0:
            wanted = step.any_of
        if not (step.alternative or step.any_of) and (step.depth == 0 or (wanted := wanted - 1) >= 0):
            yield from [step] * step.times


@pytest.mark.parametrize("entry", improvements().values(), ids=lambda entry: entry.id)
def test_each_is_built_as_the_book_says_and_can_be_lost(village, entry):
    ticks, pulls, cost, changes = BOOK[entry.name]
    village.set_steading(surplus=9)
    before, card, way = (
        village.steading.model_dump(),
        start(village, entry.name),
        [*shortest_way(entry.steps)],
    )
    for step in way:
        assert "Finish" not in labels(card)
        if step.work and "Pull Together" in labels(card):
            [card] = village.press(card, "Pull Together", dice=STRONG).then
        elif step.work:
            [card] = village.pick(card, "Pull Together", offered(card)[0], dice=STRONG).then
        else:
            card = tick(village, card, step.text[:90])
    assert (len(way), sum(bool(step.work) for step in way)) == (ticks, pulls)

    village.press(card, "Finish", by=FRIEND)
    assert village.noted(Improved) == [Improved(name=entry.name)]
    after = village.steading.model_dump()
    assert after["surplus"] == 9 - cost
    assert {key for key in after if after[key] != before[key]} - {"surplus"} == {*changes, "improvements"}
    for key, value in changes.items():
        assert value in after[key] if isinstance(value, str) else after[key] == value

    assert entry.name in words(village.do("steading show"))
    village.do("improvement remove", name=entry.name, who=GM)
    after = village.steading.model_dump()
    assert {key for key in after if after[key] != before[key]} <= {"surplus", "fortunes", "assets"}


def test_finishing_the_mill_gives_fortunes_once_and_then_a_harvest_die_of_2_gives_3(village):
    card = start(village, "mill")
    card = tick(village, tick(village, card, "Pull"), "Pull", "An exc", "Steady", "A site", "A miller")
    village.press(card, "Finish")
    for again in (lambda: village.press(card, "Finish"), lambda: start(village, "Mill")):
        with pytest.raises(Refusal):
            again()
    assert village.steading.fortunes == 2 and harvest(village, 2) == 3


def test_starting_twice_shows_the_same_checklist(village):
    tick(village, start(village, "Palisade"), "Some 20")
    assert "☑ Some 20" in words(start(village, "palisade", who=FRIEND))
    assert "Palisade: 1 of 4 requirements met" in words(village.do("improvement show"))


def test_working_out_of_order_warns(village):
    assert "in order" in words(village.press(start(village, "Palisade"), "Pull Together", dice=STRONG))
    village.set_steading(surplus=1)
    assert "in order" not in words(village.press(start(village, "Mill"), "Pull Together", dice=STRONG))


def test_a_requirement_that_is_an_improvement_ticks_itself(village):
    card = start(village, "Township")
    for _ in range(4):
        card = tick(village, card, "Seasons")
    tick(village, card, "Some kind")
    add(village, "Additional Housing", "Raincatching", "Harnessing the Stream", "Mill", "Inn")
    assert "Finish" not in labels(start(village, "Township"))
    add(village, "Bathhouse")
    village.set_steading(population=3)
    village.press(start(village, "Township"), "Finish")
    assert (village.steading.size, village.steading.population) == ("town", 0)


def test_weapons_of_war_can_be_forged_instead(village):
    card = tick(village, start(village, "Weapons of War"), "A smith", "A cart", "A veteran", "Pull")
    for _ in range(4):
        assert "Finish" not in labels(card)
        card = tick(village, card, "Seasons")
    assert "Finish" in labels(card)


def test_a_stone_wall_takes_the_place_of_the_palisade(village):
    add(village, "Palisade")
    finish(village, "Stone Wall")
    assert [one.name for one in village.steading.improvements] == ["Stone Wall"]
    assert "Palisade" not in village.steading.fortifications


def test_building_on_the_fields_costs_each_harvest(village):
    card = tick(village, start(village, "Additional Housing"), "Give up")
    for _ in range(5):
        card = tick(village, card, "Pull")
    village.press(card, "Finish")
    assert harvest(village, 3) == 2


def test_the_militias_second_tactic_raises_defenses_and_its_third_does_not(village):
    defenses = []
    for tactic in ("Readiness", "Archery", "Formations"):
        village.set_steading(surplus=1)
        card = start(village, "militia")
        assert "Cavalry" not in offered(card)
        card = card if defenses else tick(village, card, "A veteran")
        village.press(village.pick(card, "Pull Together", tactic, dice=STRONG).then[0], "Finish")
        defenses.append(village.steading.defenses)
    assert defenses == [0, 1, 1]
    add(village, "Herd of Horses")
    assert "Cavalry" in offered(start(village, "militia"))


def test_recording_gives_no_reward_and_is_the_gms(village):
    start(village, "Market")
    with pytest.raises(Refusal, match="Only a GM"):
        village.do("improvement add", name="Market")
    add(village, "Market", "Mill", "Weapons of War")
    assert (village.steading.fortunes, village.steading.prosperity, village.steading.defenses) == (1, 0, 0)
    assert "Close" not in labels(village.do("improvement show", name="Market"))
    with pytest.raises(Refusal, match="already"):
        add(village, "Mill")


@pytest.mark.parametrize("build", [add, finish, lambda *_: None])
def test_a_mill_that_was_set_by_hand_adds_its_use_once(village, build):
    village.set_steading(mill="yes")
    build(village, "Mill")
    village.set_steading(mill="yes")
    village.outfit("Rhianna", "supplies")
    assert inv.uses(village["Rhianna"], "Supplies") == 5


@pytest.mark.parametrize("build", [add, finish])
def test_figures_set_by_hand_stay_and_the_card_says_how_to_clear_each(village, build):
    village.set_steading(harvest_yield=3, winter_need=-2)
    said = words(build(village, "Mill"))
    assert (village.steading.harvest_yield, village.steading.winter_need) == (3, -2)
    assert "Harvest yield +3: /steading set field:harvest yield value:0" in said
    assert "Winter need -2: /steading set field:winter need value:0" in said
    assert "Summer yield" not in said
    assert harvest(village, 2) == 2 + 3 + 1

    village.do("steading set", field="harvest yield", value="0", who=GM)
    assert harvest(village, 2) == 2 + 1


def test_with_no_figure_set_by_hand_there_is_no_warning(village):
    assert "by hand" not in words(add(village, "Mill"))


def test_what_was_listed_by_hand_is_not_listed_twice(village):
    village.set_steading(resources="+mill, -Cistern", assets="-2 Draft horses, +15 Horses")
    add(village, "Mill", "Herd of Horses")
    assert village.steading.resources[-2:] == ["Trade with Marshedge", "mill"]
    assert village.steading.assets["Horses"] == 15 and "Horse" not in village.steading.assets


def test_undo_says_which_improvement_goes_and_none_of_its_details(village):
    add(village, "Well-trained Militia")
    village.set_steading(tactics="archery")
    assert "Tactics Archery → none" in words(village.do("undo", who=GM))
    assert words(village.do("undo", who=GM)).endswith("Stonetop: Improvements −Well-trained Militia")


def test_the_gms_own(village):
    card = start(village, "Granary")
    form = village.press(card, "Write the list", by=GM)
    terms = {
        "reward": "+1 Prosperity, surplus 2",
        "effects": "harvest yield +2, advantage to Muster, resource",
    }
    card = village.fill(form, {"steps": "Pull Together: 1 Surplus", "summary": "Dry stores.", **terms}, by=GM)
    village.press(village.press(card, "Pull Together", dice=STRONG).then[0], "Finish")
    assert (village.steading.prosperity, village.steading.surplus) == (1, 2)
    assert village.steading.resources[-1] == "Granary" and harvest(village, 1) == 3
    assert "advantage: Granary" in words(village.move("Muster", [1, 1, 1]))
    add(village, "Granary", effects="upkeep 2")
    village.do("season", to="spring", who=GM, dice=MISS)
    assert (village.steading.surplus, village.steading.prosperity) == (3, 1)
    assert "Dry stores." in words(village.do("improvement show", name="gran"))


def test_one_of_the_gms_own_has_nothing_of_a_move_with_its_name(village):
    add(village, "Logistics")
    village.move("Muster", STRONG)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"name": "Palisde"}, "Did you mean Palisade"),
        ({"name": "Mill", "effects": "upkeep 1"}, "the book's"),
        ({"name": "Well", "effects": "luck +1"}, "/help topic:Your own improvements"),
        ({"name": "Well", "effects": "harvest yield"}, "needs a number"),
        ({"name": "Well", "effects": "upkeep -1"}, "1 or more"),
    ],
)
def test_refusals(village, options, advice):
    with pytest.raises(Refusal, match=advice):
        start(village, who=GM, **options)


def test_losing_the_last_thing_that_the_trades_need_says_so(village):
    for name in ("Mill", "Raincatching", "Expanded Trades"):
        village.do("improvement add", name=name, who=GM)
    assert "Expanded Trades" not in words(village.do("improvement remove", name="Mill", who=GM))
    assert "Expanded Trades needed it" in words(village.do("improvement remove", name="Raincatching", who=GM))
