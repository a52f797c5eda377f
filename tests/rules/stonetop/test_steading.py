import pytest

from bot.common import party, prompts
from bot.core.refusal import Refusal
from bot.games.stonetop.checklists.steps import all_met
from bot.games.stonetop.checklists.typed_steps import read_steps
from bot.games.stonetop.expedition.homecoming import come_home
from bot.games.stonetop.expedition.requisition import requisition
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.steading.seasons import seasons_change
from bot.games.stonetop.steading.stats import meet_with_disaster
from bot.games.stonetop.steading.trade import trade
from tests.support.paper import GM, labels, words

STRONG, WEAK, MISS = [5, 5], [3, 4], [1, 1]  # at +0 or +1


def season(village, to, dice):
    return village.play(seasons_change, to, by=GM, dice=dice)


def borrow(village, asset, dice, surplus=0):
    return village.act(requisition, "Rhianna", MoveOptions(), asset, surplus, dice=dice)


@pytest.mark.parametrize(
    ("to", "dice", "gains", "threat"),
    [
        ("spring", STRONG, 1, ""),
        ("spring", WEAK, 1, "A threat"),
        ("spring", MISS, 0, "Threats abound"),
        ("summer", [*STRONG, 1], 2, ""),
        ("summer", [*WEAK, 1], 1, ""),
        ("summer", [*MISS, 1], 0, "A threat"),
        ("fall", STRONG, 1, ""),
        ("autumn", WEAK, 1, "A threat"),
        ("autumn", MISS, 0, "Threats abound"),
        ("winter", [1, *STRONG], 0, ""),
        ("winter", [1, *WEAK], 0, ""),
        ("winter", [1, *MISS], 0, "Threats abound"),
    ],
)
def test_seasons_change(village, to, dice, gains, threat):
    village.set_steading(fortunes=0)
    card = season(village, to, dice)
    assert threat in words(card) if threat else "threat" not in words(card).lower()
    assert card.announce and village.steading.fortunes == 1 and village["Rhianna"].xp == 0
    for gain in ["Interesting news", "Valuable insight"][:gains]:
        card = village.press(card, gain)
    assert labels(card) == ["GM notes"]


def test_summer_yields_on_any_result_and_gains_change_the_steading(village):
    village.set_steading(population=3, summer_yield=1)
    card = season(village, None, [*STRONG, 3])
    village.press(village.press(card, "Unexpected bounty"), "Population boom")
    assert (village.steading.surplus, village.steading.population) == (1 + 2 + 1 + 1, 3)


def test_tors_blessing_and_a_muster_last_one_season(village):
    village.press(season(village, "spring", STRONG), "Tor's blessing")
    assert "+1 Tor's blessing = 7" in words(village.move("Pull Together", [3, 3]))
    village.press(village.move("Muster", WEAK), "Defenses +1")
    assert (village.steading.fortunes, village.steading.stat("Defenses")) == (0, 1)
    season(village, None, [*MISS, 1])
    assert (village.steading.blessed, village.steading.stat("Defenses")) == (False, 0)


def test_the_harvest_waits_for_the_gm_who_can_adjust_it_and_is_warned_of_it(village):
    [harvest] = season(village, "autumn", MISS).then
    with pytest.raises(Refusal):
        village.press(harvest, "Bring in the harvest")
    assert "Still owed: the harvest" in words(season(village, "spring", MISS))
    village.fill(village.press(harvest, "Adjust and roll", by=GM), {"by": "+2"}, by=GM, dice=[3])
    assert (village.steading.surplus, village.steading.year) == (6, 2)


@pytest.mark.parametrize(
    ("size", "population", "dice", "eaten"),
    [
        ("hamlet", 1, [2], 3),
        ("village", -1, [1], 0),
        ("village", 2, [4], 6),
        ("town", 0, [6, 5], 11),
        ("city", 3, [], 0),
    ],
)
def test_winter_eats_by_size(village, size, population, dice, eaten):
    village.set_steading(size=size, population=population, surplus=11)
    assert season(village, "winter", [*dice, *STRONG]).then == []
    assert village.steading.surplus == 11 - eaten


def test_a_shortfall_costs_fortunes_before_the_roll_and_again_at_the_second_consumption(village):
    card = season(village, "winter", [2, 4, 5])
    assert "+0 Fortunes = 9" in words(card)
    shortfall, second = card.then
    village.press(shortfall, "Population -1")
    assert (village.steading.surplus, village.steading.population, village.steading.fortunes) == (0, -1, 1)
    again = village.press(second, "Consume Surplus", by=GM, dice=[2])
    assert village.steading.fortunes == 0 and "A key NPC dies" in labels(again.then[0])


def test_a_rollers_burn_can_make_the_winter_mild(village):
    village.set("Rhianna", xp=8)
    village.set_steading(season="autumn")
    village.press(village.move("Seasons Change", [1, 4, 4]), "Burn Brightly")
    assert "Nothing is waiting" in words(village.play(prompts.pending, by=GM))


def test_malcontent_resets_fortunes_to_zero_even_when_winter_itself_brings_it(village):
    village.set_steading(fortunes=-1)
    village.press(season(village, "winter", [4, 6, 6]).then[1], "Malcontent", by=GM)
    assert village.steading.fortunes == 0
    village.set_steading(fortunes=3)
    season(village, None, MISS)
    assert village.steading.fortunes == 0


LOSSES = {
    "disaster": lambda village: village.play(meet_with_disaster, by=GM),
    "muster": lambda village: village.move("Muster", MISS),
    "pull together": lambda village: village.press(village.move("Pull Together", WEAK), "Fortunes -1"),
    "requisition": lambda village: village.press(borrow(village, "wagon", MISS), "Take it anyway"),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_any_loss_below_minus_one_becomes_the_gms_pick(village, loss):
    village.set_steading(fortunes=0, lacking="yes")
    village.play(meet_with_disaster, by=GM)
    card = LOSSES[loss](village)
    pick = [card, *card.then][-1]
    assert labels(pick) == ["Diminished", "Malcontent", "Population -1"]
    with pytest.raises(Refusal):
        village.press(pick, "Diminished")
    village.press(pick, "Population -1", by=GM)
    assert (village.steading.fortunes, village.steading.population) == (-1, -1)


@pytest.mark.parametrize("fortunes", [1, -1])
def test_a_muster_can_cost_nothing(village, fortunes):
    village.set_steading(fortunes=fortunes)
    village.press(village.move("Muster", WEAK), "No Fortunes lost")
    assert village.steading.fortunes == fortunes
    assert "Nothing is waiting" in words(village.play(prompts.pending, by=GM))


@pytest.mark.parametrize(
    ("steading", "move", "cause"),
    [
        ({"diminished": "yes"}, "Deploy", "disadvantage: diminished"),
        ({"diminished": "yes"}, "Muster", "disadvantage: diminished"),
        ({"size": "hamlet"}, "Pull Together", "disadvantage: hamlet"),
        ({"size": "city"}, "Muster", "\nadvantage: city"),
    ],
)
def test_the_steading_bears_on_its_own_moves(village, steading, move, cause):
    village.set_steading(**steading)
    assert cause in words(village.move(move, [3, 3, 3]))


def test_requisition(village):
    borrow(village, "the horses and a cart", STRONG, surplus=1)
    assert list(map(str, village.steading.loans)) == ["Draft horse ×2", "Cart"]
    assert (village.steading.surplus, village.steading.stashes) == (0, {"main": 1})
    village.press(borrow(village, "plow", WEAK), "Convinced: take it")
    village.press(borrow(village, "wagon", MISS), "Leave it")
    assert (len(village.steading.loans), village.steading.fortunes, village["Rhianna"].xp) == (3, 1, 0)
    for asset, surplus, why in [
        ("horse", 0, "0 at home"),
        ("wagn", 0, "Did you mean"),
        ("wagon", 1, "Surplus 0"),
    ]:
        with pytest.raises(Refusal, match=why):
            borrow(village, asset, [], surplus)


def test_assets_follow_the_party_and_one_that_is_lost_offers_the_disaster(village):
    borrow(village, "horses", STRONG, surplus=1)
    village.play(party.regroup, "Rhianna, Caradoc", "scouts", by=GM)
    assert village.steading.stashes == {"scouts": 1}
    home = village.play(come_home, "scouts")
    card = village.press(home, "Lost: Draft horse")
    with pytest.raises(Refusal):
        village.press(home, "Lost: Draft horse")
    village.press(village.press(card, "All came back"), "Meet with Disaster", by=GM)
    steading = village.steading
    assert (steading.assets["Draft horse"], steading.loans, steading.stashes, steading.fortunes) == (
        1,
        [],
        {},
        0,
    )


def test_a_triumph_clears_a_debility_or_else_raises_fortunes(village):
    village.set_steading(debilities="lacking, malcontent", fortunes=2)
    village.press(village.play(come_home, "main", True), "Clear malcontent")
    assert village.steading.debilities == ["lacking"]
    for fortunes in (2, 3, 3):
        village.do("travel")
        village.move("Return Triumphant")
        assert (village.steading.debilities, village.steading.fortunes) == ([], fortunes)


def test_assets_are_counted_as_they_are_edited(village):
    village.set_steading(assets="+2 mules, -cart, -wagon, +iron plows")
    assert village.steading.assets == {"Draft horse": 2, "Iron plow": 3, "Cart": 1, "mules": 2}


@pytest.mark.parametrize(
    ("item", "how", "options", "dice", "working"),
    [
        ("hauberk", MoveOptions(), {}, [5, 5], "+1 Prosperity -2 Value = 9"),
        ("lantern", MoveOptions(), {}, [5, 4], "+1 Prosperity = 10"),
        ("silk", MoveOptions(), {"value": 1, "exotic": True}, [1, 1], "-2 Value (exotic) = 1"),
        (
            "sword",
            MoveOptions(prosperity=2, size="town"),
            {"value": 2},
            [1, 5, 5],
            "+2 Prosperity -2 Value = 10",
        ),
        ("rope", MoveOptions(), {}, [], "no roll"),
    ],
)
def test_trade_and_barter(village, item, how, options, dice, working):
    village.set_steading(prosperity=1)
    assert working in words(village.act(trade, "Rhianna", how, item, **options, dice=dice))
    assert village["Rhianna"].xp == 0


def test_a_deal_changes_hands_and_winter_hinders_it(village):
    village.press(village.act(trade, "Rhianna", MoveOptions(), "sword", dice=[6, 6]), "Buy it")
    assert [item.name for item in village["Rhianna"].possessions] == ["Sword"]
    village.set_steading(season="winter")
    offer = village.act(trade, "Rhianna", MoveOptions(), "sword", selling=True, dice=[6, 4, 4])
    assert "less than it is worth" in words(offer)
    village.press(offer, "Sell it")
    village.press(village.act(trade, "Rhianna", MoveOptions(), "surplus", dice=[6, 6, 6]), "Buy it")
    assert (village["Rhianna"].possessions, village.steading.surplus) == ([], 2)


@pytest.mark.parametrize(
    ("ticked", "arrived"),
    [
        ("clothes", False),
        ("clothes, ford", True),
        ("grueling, guide", False),
        ("grueling, guide, swim", True),
        ("guide, raft", False),
    ],
)
@pytest.mark.parametrize(
    "typed",
    [
        "clothes OR grueling; ford; > guide; > raft; > or swim",
        "- clothes\n- or grueling\n- and ford\n    - guide\n    - raft OR swim",
    ],
)
def test_a_course_is_met_by_its_ands_ors_and_legs(typed, ticked, arrived):
    steps = read_steps(typed)
    for step in steps:
        step.ticked = step.text in ticked
    assert all_met(steps) == arrived
