"""Whatever a refusal recommends works from there."""

import re

import pytest

from bot.games.winters_bones.gear.pack import describe_pack
from tests.rules.winters_bones.packs import gear
from tests.support.dice import SeededDice
from tests.support.paper import FRIEND, GM, labels

ANY = SeededDice(1)


class Lucky:
    """Every save passes, and nothing breaks."""

    def roll(self, sides):
        return 2


def carrying(*items, **sheet):
    return lambda paper: paper.write("Xavier", items=list(items), **sheet)


def typing(command, **options):
    return lambda paper: paper.do(command, dice=Lucky(), **options)


def resting(night=None):
    def follow(paper):
        panel = paper.do("camp")
        paper.press(paper.pick(panel, "everyone", night) if night else panel, "Rest", dice=Lucky())

    return follow


def starving(paper):
    for name in ("Xavier", "Casper"):
        paper.write(name, supplies=1)


TENT, TORN = gear("Tent", whole=1, broken=1)
[FRAYED] = gear("Rope", whole=0, broken=1)
MEND_ROPE, MEND_TENT = ("repair", {"item": "Rope"}), ("repair", {"item": "Tent"})
SCOUTING = [typing("party", group="scouts"), typing("map set", hex="A1", terrain="forest", who=GM)]

# How things stand, the command that is refused, what the refusal says to do, and doing that.
HINTS = [
    ([carrying(TORN)], MEND_TENT, "/camp first", [resting()]),
    ([carrying(TENT, FRAYED)], MEND_ROPE, "/camp first", [resting()]),
    (
        [carrying(TORN, FRAYED)],
        MEND_ROPE,
        "/repair that first",
        [resting(), typing("repair", item="Tent"), resting()],
    ),
    ([carrying(FRAYED)], MEND_ROPE, "no tent place.*Hospitality in /camp", [resting("Hospitality")]),
    (
        [carrying(TENT), starving],
        ("craft", {"item": "Rope"}),
        "too few supplies.*Hospitality",
        [resting("Hospitality")],
    ),
    (
        [carrying(TENT, FRAYED), typing("party", group="away")],
        MEND_ROPE,
        "/party group:main, and then /camp",
        [typing("party", group="main"), resting()],
    ),
    (
        [carrying(TENT, FRAYED)],
        ("item use", {"item": "Rope"}),
        "/repair in camp",
        [resting(), typing("repair", item="Rope")],
    ),
    (
        [carrying(waxbits=0)],
        ("buy", {"item": "Rope"}),
        "/item give",
        [typing("item give", item="Waxbits", to="Xavier", count=3, who=FRIEND)],
    ),
    ([typing("calling coup")], ("calling coup", {}), "/travel", [typing("travel", to="C4")]),
    ([typing("calling coup")], ("calling coup", {}), "/day", [typing("day", who=GM)]),
    (
        [
            typing("season", who=GM),
            typing("map set", hex="A2", gift="none", who=GM),
            typing("map set", hex="A3", gift="none", who=GM),
        ],
        ("gather", {}),
        "^[^/]*/map set gift.$",  # and not /season, which would bring winter
        [typing("map set", hex="C5", gift="Seeds", who=GM)],
    ),
    (
        [typing("horror add", name="Wyrm", hex="A1", who=GM)],
        ("horror move", {"horror": "Wyrm", "to": "C4", "who": GM}),
        "/horror set with the field hex",
        [typing("horror set", horror="Wyrm", field="hex", value="C3", who=GM)],
    ),
]
WITH_NO_MAP = [
    ([], ("gather", {"gift": "Timber"}), "/season", [typing("season", who=GM)]),
    ([], ("map show", {}), "/map generate", [lambda paper: paper.do("map generate", who=GM, dice=ANY)]),
    (
        SCOUTING[1:],
        ("travel", {}),
        "/map set hex party:True",
        [typing("map set", hex="A1", party=True, who=GM)],
    ),
    (
        SCOUTING,
        ("travel", {}),
        "/map set hex group:scouts",
        [typing("map set", hex="A1", group="scouts", who=GM)],
    ),
]


@pytest.mark.parametrize(
    ("table", "stage", "refused", "hint", "following"),
    [("village", *hint) for hint in HINTS] + [("pair", *hint) for hint in WITH_NO_MAP],
)
def test_following_a_refusal_leads_on(request, table, stage, refused, hint, following):
    paper, (command, options) = request.getfixturevalue(table), refused
    for step in stage:
        step(paper)
    assert re.search(hint, paper.refusal(command, **options))
    for step in following:
        step(paper)
    paper.do(command, dice=Lucky(), **options)


@pytest.mark.parametrize(
    ("command", "options", "hint", "mended"),
    [
        ("buy", {"item": "Glider"}, "give their price", {"price": 1}),
        ("buy", {"item": "Tiara"}, "give it as price", {"price": 1}),
        ("sell", {"item": "Supplies"}, "give it as price", {"price": 1}),
        ("opposed", {"skill": "Strength", "against": "Rat"}, "give its rating", {"rating": 1}),
        ("save", {"skill": "Barter", "banked": True}, "Leave out banked", {"banked": False}),
        ("travel", {"days": 2}, "leave out days", {"days": None, "to": "C4, C3"}),
    ],
)
def test_so_does_the_option_that_it_names(village, command, options, hint, mended):
    assert hint in village.refusal(command, **options)
    village.do(command, dice=Lucky(), **options | mended)


def test_no_friend_is_recommended_who_could_not_help(village):
    assert "/" not in village.refusal("buy", item="Rope", price=41)
    assert "/" not in village.refusal("item drop", item="Supplies", count=11)


def test_a_plain_rest_mends_a_tent_and_nothing_else_and_only_that_day(village):
    carrying(*gear("Tent", whole=0, broken=2), FRAYED)(village)
    night = village.press(village.do("camp"), "Rest", dice=[1, 1])
    [menu, _travel_on] = night.controls
    assert [option.label for option in menu.options] == ["Tent (Xavier)"] and not labels(night)
    village.refusal("repair", item="Rope")
    village.pick(night, "Repair", "Tent (Xavier)", by=FRIEND, dice=[14])
    assert describe_pack(village.mouse("Xavier"))[0] == "Tent ×2 (1 broken)"
    village.do("day", who=GM)
    village.refusal("repair", item="Tent")
