"""A command changes the thing that was meant, even when it is typed twice, and says what it did."""

import pytest

from bot.common import campaigns
from bot.common.characters import fields
from bot.common.gear import editable_fields
from bot.core.events import Gave, Spent
from bot.core.fields import set_field
from bot.core.refusal import Refusal
from bot.games.winters_bones.gm.horrors import horror_fields
from bot.games.winters_bones.road.gifts import takers
from bot.games.winters_bones.state.item import Item
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.world import HouseRules, Land, WorldMap
from tests.rules.winters_bones.packs import gear
from tests.support.paper import FRIEND, GM, labels, words

QUIET = 20  # on the encounters table


def configure(paper, setting, value, **how):
    nobody = campaigns.Directory({})
    return paper.play(campaigns.configure, setting, value, None, nobody, nobody, by=GM, **how)


# Names


@pytest.mark.parametrize(
    ("typed", "listed"), {"Walnut": "Walnut Coracle", "Tin": "Tinker's Tools", "Wax": "Waxbits"}.items()
)
def test_the_start_of_a_listed_name_is_a_thing_of_its_own(village, typed, listed):
    assert listed in village.do("item add", name=typed).footer
    assert not village.do("item add", name=typed).footer
    village.do("buy", item=typed, price=1, who=FRIEND)
    assert (village.pack("Xavier"), village.pack("Casper")) == ([f"{typed} ×2"], [typed])


def test_a_listed_name_in_any_spelling_is_the_listed_thing_and_a_shop_needs_only_its_start(village):
    for typed in ("snow shoes", "SADDLEBAG", "tinkers tool"):
        village.do("item add", name=typed)
    village.do("buy", item="flint")
    assert village.pack("Xavier") == [
        "Snowshoes",
        "Saddle Bags (adds 4 slots)",
        "Tinker's Tools",
        "Flint and Tinder",
    ]


@pytest.mark.parametrize(
    ("command", "options"),
    {
        "item drop": {},
        "item use": {},
        "item give": {"to": "Casper"},
        "sell": {"price": 1},
        "item edit": {"field": "name", "value": "Pebble"},
    }.items(),
)
def test_typed_twice_it_does_not_take_a_second_thing(pair, command, options):
    pair.write("Xavier", items=[Item(name=name, consumed=True) for name in ("Gem", "Gem crown")])
    pair.do(command, item="gem", **options)
    pair.do("harm", amount="1")
    assert "no longer has Gem. If you mean Gem crown" in pair.refusal(command, item="gem", **options)
    pair.do("item drop", item="crown")
    assert "Gem crown" not in [item.name for item in pair.mouse("Xavier").items]


def test_nor_a_second_condition_gift_place_or_mouse(village):
    village.write("Xavier", conditions=["Sick", "Sick at heart"])
    for at, name in {"C4": "Homestead", "C3": "Old Mill"}.items():
        village.do("map set", hex=at, name=name, who=GM)
    village.born("Cas")
    for command, options in {
        "heal": {"condition": "sick", "character": "Xavier"},
        "map set": {"hex": "Home", "name": "none"},
        "character retire": {"name": "Cas"},
    }.items():
        village.do(command, who=GM, **options)
        village.refusal(command, who=GM, **options)


def test_nor_a_second_gift(pair):
    configure(pair, "gifts", "Stone; Stone fruit")
    pair.do("gather", gift="stone", dice=[1])
    assert "no Gift of Stone" in pair.refusal("gather", gift="stone")


def test_a_horror_is_removed_only_by_its_whole_name(pair):
    for name in ("Wyrm", "Wyrmling", "Owl of Ash", "Owl of Ash"):
        pair.do("horror add", name=name, who=GM, dice=[1])
    for name in ("wyrm", "Owl of Ash #3"):
        pair.do("horror remove", horror=name, who=GM)
        pair.refusal("horror remove", horror=name, who=GM)
    pair.do("horror remove", horror="Owl of Ash #4", who=GM)
    assert [horror.name for horror in pair.one(Secrets).horrors] == ["Wyrmling"]


# Whole and broken


@pytest.fixture
def tents(village):
    village.write("Xavier", items=[Item(name="Light Weapons"), *gear("Tent", whole=1, broken=1)])
    return village


@pytest.mark.parametrize(("state", "left"), [("whole", "Tent (broken)"), ("broken", "Tent")])
def test_sell_asks_which_of_a_whole_and_a_broken_tent(tents, state, left):
    asked = tents.do("sell", item="tent", price=2)
    assert labels(asked) == ["Sell 1 whole", "Sell 1 broken", "Walk away"] and not tents.played.record
    assert f"Tent 2 → 1 ({state})" in words(tents.press(asked, f"Sell 1 {state}"))
    assert (tents.pack("Xavier"), tents.mouse("Xavier").waxbits) == ([left], 22)


@pytest.mark.parametrize(
    ("command", "options", "left"),
    [
        ("sell", {"item": "broken tent", "price": 1}, ["Tent"]),
        ("sell", {"item": "Tent (whole)", "price": 1}, ["Tent (broken)"]),
        ("sell", {"item": "tent", "price": 1, "count": 2}, []),
        ("item give", {"item": "broken tent", "to": "Casper"}, ["Tent"]),
        ("item give", {"item": "tent", "to": "Casper"}, ["Tent (broken)"]),
        ("item drop", {"item": "whole tent"}, ["Tent (broken)"]),
        ("item drop", {"item": "tent"}, ["Tent"]),
    ],
)
def test_which_one_can_be_typed(tents, command, options, left):
    tents.do(command, **options)
    assert tents.pack("Xavier") == left


def test_a_price_for_a_whole_tent_does_not_sell_a_broken_one(tents):
    deal = tents.press(tents.do("sell", item="tent", price=4, barter=True), "Sell 1 whole", dice=[2])
    tents.do("item use", item="tent", dice=[1])
    with pytest.raises(Refusal, match="as it was offered"):
        tents.press(deal, "Take 4")


# Figures


def test_plus_two_adds_two_to_every_figure(pair):
    pair.write("Xavier", resolve=3, items=gear("Rope", whole=4, broken=1))
    pair.do("horror add", name="Wyrm", harbingers="5", who=GM, dice=[1])
    editors = [
        lambda turn: fields(turn, turn.any_character(Mouse, "Xavier")),
        lambda turn: editable_fields(turn, turn.any_character(Mouse, "Xavier"), "Rope"),
        lambda turn: editable_fields(turn, turn.any_character(Mouse, "Xavier"), "Supplies"),
        lambda turn: horror_fields(turn, turn.campaign.one(Secrets).horrors[0]),
        campaigns.settings,
    ]
    for editor in editors:
        figures = {one.name: int(one.shown()) for one in editor(pair.turn()) if one.shown().isdecimal()}
        assert figures
        for name, figure in figures.items():
            assert set_field(editor(pair.turn()), name, "+2", None) == f"{name} {figure} → {figure + 2}"


def test_and_to_a_company_a_price_and_a_list(village):
    configure(village, "companies", "Thorn Guard 12, Diggers 5")
    configure(village, "companies", "diggers +2")
    assert village.one(Land).companies == {"Thorn Guard": 12, "Diggers": 7}

    configure(village, "gifts", "Seeds; Nuts", dice=[1, 1])
    configure(village, "gifts", "+Stone x2, -nuts", dice=[1, 1])
    assert [gift.name for gift in village.one(Land).gifts] == ["Seeds", "Stone", "Stone"]

    village.do("character set", field="hexes visited", value="+A1, +A2, -C5")
    assert village.mouse("Xavier").trodden == ["A1", "A2"]

    deal = village.do("buy", item="Rope", barter=True, dice=[19])
    form = village.press(deal, "Name the price (GM)", by=GM)
    assert "Pay 5" in labels(village.fill(form, {"price": "+2"}, by=GM))


def test_house_rules_are_shown_in_words_and_still_answer_to_their_keys(pair):
    for setting, value in {"equal_succeeds": "on", "camp_cost": "party"}.items():
        assert "_" not in words(configure(pair, setting, value))
    assert pair.one(HouseRules) == HouseRules(id=HouseRules.kind, equal_succeeds=True, camp_cost="party")
    assert "Equal succeeds: yes" in words(pair.play(campaigns.show))


# Saves


@pytest.mark.parametrize(
    ("dice", "why", "winner"),
    [
        ([9, 4], "the lower roll takes it: 4 against 9", "Casper"),
        ([10, 8], "a success beats a failure", "Xavier"),
        ([], "A banked success beats any roll", "Xavier"),
    ],
)
def test_an_opposed_save_says_why_its_winner_won(pair, dice, why, winner):
    pair.write("Xavier", banked=True)
    card = pair.do("opposed", skill="Strength", against="Casper", banked=not dice, dice=dice)
    assert why in words(card) and card.outcome == f"{winner} wins"


def test_a_rating_that_overrides_a_real_mouse_is_remarked_on(pair):
    remark = "not Casper's sheet"
    assert remark in words(pair.do("opposed", skill="Strength", against="cas", rating=15, dice=[9, 12]))
    assert remark in words(pair.do("save", skill="Strength", character="Casper", rating=15, dice=[12]))
    assert "⚠" not in words(pair.do("opposed", skill="Strength", against="Rat", rating=15, dice=[9, 12]))


# The road


@pytest.mark.parametrize(
    ("supplies", "days", "difficult", "dice", "left", "hurt"),
    [
        ((10, 0), 2, False, [QUIET] * 2, (6, 0), 0),
        ((3, 0), 2, False, [QUIET, 4, QUIET], (0, 0), 4),  # a friend keeps enough for its own way
        ((9, 1), 1, True, [2, QUIET], (8, 0), 0),  # the save passed, so nothing need be shared
        ((9, 1), 1, True, [19, QUIET], (6, 0), 0),
        ((3, 0), 1, True, [19, 4, QUIET], (1, 0), 4),  # one spare supply would not have paid for the hex
    ],
)
def test_friends_are_asked_before_a_mouse_goes_short(pair, supplies, days, difficult, dice, left, hurt):
    for name, held in zip(("Xavier", "Casper"), supplies, strict=True):
        pair.write(name, supplies=held)
    asked = pair.do("travel", days=days, difficult=difficult)
    assert f"Casper: Supplies {supplies[1]}" in words(asked) and not pair.played.record
    pair.press(asked, "Share and go", dice=dice)
    xavier, casper = pair.mouse("Xavier"), pair.mouse("Casper")
    assert (xavier.supplies, casper.supplies, xavier.resolve, casper.resolve) == (*left, 11, 8 - hurt)
    given, eaten = (sum(event.count for event in pair.noted(kind)) for kind in (Gave, Spent))
    assert eaten == sum(supplies) - sum(left) and given <= eaten


@pytest.mark.parametrize(("supplies", "dice"), [((1, 1), [QUIET]), ((1, 0), [3, QUIET])])
def test_nobody_is_asked_when_sharing_could_not_help(pair, supplies, dice):
    for name, held in zip(("Xavier", "Casper"), supplies, strict=True):
        pair.write(name, supplies=held)
    assert pair.do("travel", dice=dice).title.startswith("Travel")


def test_gather_suggests_what_the_gift_can_go_to(village):
    village.do("map set", hex="C5", gift="Seeds", who=GM)
    assert takers(village.turn(), None, None) == ["Xavier", "Casper"]
    village.do("map set", hex="C5", gift="Mousepower", who=GM)
    assert takers(village.turn(), None, None) == ["Home (C5)"]
    for typed, why in {"casper": "one mouse", "C4": "no settlement", "Homme": "Did you mean Home"}.items():
        assert why in village.refusal("gather", to=typed)


@pytest.mark.parametrize("typed", ["Home", "hom", "Home (C5)", "c5"])
def test_a_town_is_not_ambiguous_with_itself(village, typed):
    village.do("map set", hex="C5", gift="Mousepower", who=GM)
    village.do("gather", to=typed, dice=[12])
    assert (village.one(WorldMap).hexes["C5"].mousepower, village.one(Land).companies) == (12, {})


def test_what_was_passed_on_a_route_can_be_revealed(village):
    village.do("map set", hex="C4", site="The Old Boot", echo=True, who=GM)
    village.do("travel", to="C4, C3", dice=[QUIET, QUIET])
    village.press_note("Reveal", beside="The Old Boot")
    village.press_note("Reveal", beside="Echo")
    assert village.one(WorldMap).hexes["C4"].echo
    assert village.one(WorldMap).hexes["C4"].site == "The Old Boot"
