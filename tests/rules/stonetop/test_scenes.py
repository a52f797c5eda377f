"""A choice lapses with its scene, or says what is owed."""

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.moves.social import Aid
from tests.support.paper import FRIEND, GM, labels, words

STRONG, WEAK, MISS = [5, 5], [3, 4], [1, 1]  # at +0 or +1


def season(village, to, *dice):
    return village.season(to, dice)


def pending(village):
    first = village.do("pending", who=GM)
    return [card.title for card in (first, *first.then) if card.controls]


ENDINGS = {
    "day": lambda village: village.do("travel"),
    "expedition": lambda village: village.do("home"),
    "season": lambda village: season(village, "spring", *MISS),
}
# How each choice is opened, a button of it, and the scene that it lasts.
CHOICES = {
    "camp": (lambda village: village.do("camp"), "Peaceful", "day"),
    "struggle": (lambda village: village.do("struggle"), "Done", "day"),
    "requisition": (lambda village: village.do("requisition", asset="cart", dice=WEAK), "Leave it", "day"),
    "trade": (lambda village: village.do("trade", item="sword", dice=STRONG), "Buy it", "day"),
    "forage": (lambda village: village.do("forage", dice=[*WEAK, 1]), "Discovery", "expedition"),
    "muster": (lambda village: village.move("Muster", WEAK), "Defenses +1", "season"),
    "gain": (lambda village: season(village, "summer", *STRONG, 1), "Tor's blessing", "season"),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("choice", CHOICES)
def test_a_choice_lasts_its_scene_and_the_card_that_ends_it_says_so(village, choice, ending):
    open_it, label, lasts = CHOICES[choice]
    card = open_it(village)
    ended = words(ENDINGS[ending](village))
    if list(ENDINGS).index(ending) >= list(ENDINGS).index(lasts):
        assert f"Lapsed unanswered: {card.title}." in ended and card.title not in pending(village)
        with pytest.raises(Refusal, match="lapsed"):
            village.press(card, label)
        village.do("undo", who=GM)
    else:
        assert "Lapsed" not in ended
    village.press(card, label)


@pytest.mark.parametrize(
    ("command", "options", "dice", "label"),
    [
        ("move", {"name": "Clash"}, WEAK, "Deal damage"),
        ("move", {"name": "Know Things"}, WEAK, "Burn Brightly"),
        ("damage", {}, [3], "Burn Brightly"),
        ("have", {"item": "rope"}, [], "Veto"),
    ],
)
def test_an_offer_lasts_the_day(village, command, options, dice, label):
    village.set("Rhianna", xp=8, undefined=1, supplies=2)
    card = village.do(command, dice=dice, **options)
    village.do("travel")
    with pytest.raises(Refusal, match="lapsed"):
        village.press(card, label)


def test_a_veto_cannot_reach_the_next_outfit(village):
    village.outfit("Rhianna", "1 undefined")
    had = village.do("have", item="rope")
    village.outfit("Rhianna", "rope")
    with pytest.raises(Refusal):
        village.press(had, "Veto")


def test_setting_out_again_does_not_revive_a_choice_nor_does_another_group_end_one(village):
    foraged = village.do("forage", dice=[*WEAK, 1])
    village.do("home")
    camp = village.do("camp")
    village.outfit("Rhianna", "supplies")
    with pytest.raises(Refusal, match="homecoming"):
        village.press(foraged, "Discovery")
    village.regroup("Caradoc", "scouts")
    village.do("travel", who=FRIEND)
    village.press(camp, "Peaceful")


def test_a_lapsed_panel_gives_way_to_a_new_one(village):
    village.do("struggle")
    village.do("travel")
    assert "Start afresh" not in labels(village.do("struggle"))


def test_a_gain_lapses_if_the_season_is_set_by_hand_or_comes_round_again(village):
    autumn = season(village, "autumn", *STRONG)
    village.set_steading(season="winter")
    with pytest.raises(Refusal, match="for autumn"):
        village.press(autumn, "Unexpected bounty")
    season(village, "autumn", *MISS)
    with pytest.raises(Refusal, match="lapsed"):
        village.press(autumn, "Unexpected bounty")


def test_one_asset_cannot_be_requisitioned_twice(village):
    hers = village.do("requisition", asset="wagon", dice=WEAK)
    his = village.do("requisition", who=FRIEND, asset="wagon", dice=MISS)
    assert "Lapsed unanswered: Requisition · Caradoc" in words(village.press(hers, "Convinced: take it"))
    with pytest.raises(Refusal, match="0 at home"):
        village.press(his, "Take it anyway", by=FRIEND)
    assert pending(village) == []
    for _ in range(2):
        village.do("requisition", asset="cart", dice=STRONG)
    assert labels(village.do("home")) == [
        "All came back",
        "Lost: Wagon",
        "Lost: Cart",
        "End of Session",
        "GM notes",
    ]


def test_a_second_home_keeps_the_first_ones_questions_and_neither_asks_about_a_later_loan(village):
    village.do("requisition", asset="horses", dice=STRONG)
    first = village.press(village.do("home"), "Lost: Draft horse")
    assert labels(village.do("home", who=FRIEND)) == labels(first)
    village.do("requisition", asset="wagon", dice=STRONG)
    village.press(first, "All came back")
    assert list(map(str, village.steading.loans)) == ["Wagon"] and len(pending(village)) == 1


def test_a_second_triumph_for_one_homecoming_asks_first(village):
    village.do("travel")
    village.do("home")
    village.do("home", triumphant=True)
    village.outfit("Rhianna", "spear")
    asked = [village.do("home", who=FRIEND, triumphant=True), village.do("move", name="Return Triumphant")]
    assert all(card.private for card in asked)
    assert (village.steading.fortunes, village.gear("Rhianna")) == (2, ["Spear"])
    village.press(asked[0], "Another triumph", by=FRIEND)
    with pytest.raises(Refusal, match="lapsed"):
        village.press(asked[1], "Another triumph")
    assert village.steading.fortunes == 3


def test_a_triumph_is_not_lost_when_its_debilities_clear_some_other_way(village):
    village.set_steading(debilities="lacking, malcontent")
    village.do("home", triumphant=True)
    village.set_steading(debilities="none")
    village.press(village.do("pending"), "Fortunes +1")
    assert village.steading.fortunes == 2


def test_costs_stay_owed_and_say_from_when(village):
    deployed = village.move("Deploy", WEAK)
    assert "Spring, year 1" in deployed.footer
    season(village, "autumn", *MISS)
    season(village, "spring", *MISS)
    assert "the harvest (autumn, year 1)" in words(season(village, "autumn", *MISS))
    assert pending(village)[:2] == ["The harvest · Autumn, year 2", "The harvest · Autumn, year 1"]
    village.press(deployed, "Diminished")


def test_last_winters_malcontent_does_not_lower_this_seasons_fortunes(village):
    village.set_steading(fortunes=-1)
    shortfall, disaster = season(village, "winter", 4, 6, 6).then
    assert disaster.title.endswith("Winter, year 1") and shortfall.title.endswith("Winter, year 1")
    season(village, "spring", *MISS)
    village.press(disaster, "Malcontent", by=GM)
    assert village.steading.fortunes == 1


def test_no_cost_is_offered_that_costs_nothing(village):
    village.set_steading(fortunes=-1, population=-1, diminished="yes")
    assert "Diminished" not in labels(village.move("Deploy", [4, 4, 4]))
    shortfall, disaster = season(village, "winter", 4, 6, 6).then
    assert labels(disaster) == ["Lacking", "Malcontent"] and "Population -1" not in labels(shortfall)
    village.set_steading(fortunes=-1, debilities="diminished, lacking, malcontent")
    assert labels(village.press(village.do("steading disaster", who=GM), "Another loss", by=GM)) == []


@pytest.fixture
def owed(village):
    """A long winter leaves 2 Surplus, and wants 3 more."""
    village.set_steading(surplus=3)
    [second] = season(village, "winter", 1, *WEAK).then
    return village.press(second, "Roll what is owed", by=GM, dice=[3])


def test_winters_second_consumption_is_rolled_and_then_paid_separately(village, owed):
    assert village.steading.surplus == 2 and labels(owed) == ["Consume Surplus", "Skip it"]
    village.set_steading(surplus="+2", population=2)
    assert village.press(owed, "Consume Surplus", by=GM).then == []
    assert (village.steading.surplus, village.steading.fortunes, pending(village)) == (1, 1, [])


def test_it_is_taken_as_winter_ends_and_a_shortfall_tells_on_springs_roll(village, owed):
    spring = season(village, None, *MISS)
    assert "1 Surplus short" in words(spring) and "+0 Fortunes = 2" in words(spring)
    assert (village.steading.surplus, pending(village)) == (0, ["Winter's shortfall · Winter, year 1"])


def test_a_new_season_restores_what_a_new_day_would(village):
    village.recruit("Dog")
    village.do("follower pay", follower="Dog")
    village.press(village.move("Defend", STRONG), "Halve an attack")
    season(village, "spring", *MISS)
    assert (village["Rhianna"].readiness, village["Rhianna"].halving, village["Dog"].paid) == (
        0,
        False,
        False,
    )


def test_at_the_limit_an_offer_lapses_before_a_choice_that_is_owed(village, monkeypatch):
    monkeypatch.setattr("bot.core.limits.OPEN_CHOICES", 2)
    owed = village.move("Forage", [4, 4, 1])
    offer = village.move("Know Things", [1, 1], who="Caradoc")
    village.do("harm", amount="1")
    assert "Discovery" in words(village.press(owed, "Discovery"))
    with pytest.raises(Refusal):
        village.press(offer, "Take back XP", by=GM)


def test_an_aid_that_lapses_is_listed_without_its_card_being_drawn(village, monkeypatch):
    village.move("Aid")
    monkeypatch.delattr(Aid, "show")
    assert "Lapsed unanswered: Aid · Rhianna." in words(village.do("travel"))
