from collections import Counter
from itertools import product

import pytest

from bot.core.refusal import Refusal
from bot.core.requests import NewCharacter
from bot.games.winters_bones.characters.creation import Creation, create, read_ratings
from bot.games.winters_bones.characters.deep import age
from bot.games.winters_bones.characters.powers import coup, knack
from bot.games.winters_bones.road.days import pass_days
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.skills import SKILLS
from tests.support.dice import ScriptedDice
from tests.support.paper import GM, PLAYER, words

TEN = [3, 3, 4]
THREE_D6 = list(product(range(1, 7), repeat=3))
WAYS = dict(zip(range(3, 19), [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1], strict=True))


def test_every_3d6_at_creation(paper):
    totals, touched = Counter(), []
    for faces in THREE_D6:
        turn = paper.turn(dice=ScriptedDice(*faces, 7))
        create(turn, NewCharacter("Pip", "Palefur", PLAYER))
        [panel] = turn.campaign.all(Creation)
        totals[panel.waiting.total] += 1
        touched += [faces] * len(panel.touched)
    assert totals == WAYS
    assert touched == [(face,) * 3 for face in range(1, 7)]


def test_every_3d6_in_ageing(paper):
    paper.born("Pip", stats="11 3 3 3 3 3 3 3 3")
    strengths, touches = Counter(), 0
    for faces in THREE_D6:
        turn = paper.turn(dice=ScriptedDice(*faces, *[5] * (len(set(faces)) == 1), *TEN * 8))
        [pip] = turn.in_play(Mouse)
        age(turn, pip)
        strengths[pip.strength] += 1
        touches += len(pip.touched)
        assert (pip.max_resolve, pip.dexterity, pip.slots) == (11, 3, -(-pip.strength // 2))
    assert strengths == {**{total: WAYS[total] for total in range(3, 11)}, 11: 108}
    assert touches == 6


@pytest.mark.parametrize(
    ("calling", "skill"),
    {
        "Twitchtail": "Intelligence",
        "Wire Runner": "Dexterity",
        "Entomancer": "Tracking",
        "Whiskersmith": "Handicraft",
        "Palefur": "Dexterity",
        "Beast Talker": "Flora & Fauna",
        "Deepsinger": "Savoir Faire",
        "Ashen One": "Strength",
    }.items(),
)
def test_the_calling_adds_one_before_anything_is_derived(paper, calling, skill):
    panel = paper.play(create, NewCharacter("Pip", calling, PLAYER), dice=TEN)
    panel = paper.press(panel, "Fill the rest in order", dice=TEN * 8)
    keep = "Keep 11" if skill == "Strength" else "Keep 10"
    paper.fill(paper.press(panel, "Finish"), {"resolve": keep}, dice=[8, 1])
    pip = paper.mouse("Pip")
    assert {name: pip.rating(name) for name in SKILLS} == dict.fromkeys(SKILLS, 10) | {skill: 11}
    assert (pip.max_resolve, pip.slots) == ((11, 6) if skill == "Strength" else (10, 5))
    assert (pip.movement, pip.waxbits, pip.slots_used) == (6 if skill == "Dexterity" else 5, 9, 0)
    assert [item.name for item in pip.items] == [
        "Light Weapons",
        *["Emberlantern"] * (calling == "Ashen One"),
    ]


def test_the_bonus_stops_at_18_and_a_bad_gamble_stands(paper):
    panel = paper.play(create, NewCharacter("Pip", "Ashen One", PLAYER), dice=[6, 6, 6, 10])
    panel = paper.press(panel, "Fill the rest in order", dice=TEN * 8)
    paper.fill(paper.press(panel, "Finish"), {"resolve": "Roll 4d6"}, dice=[1, 1, 1, 1, 1, 1])
    pip = paper.mouse("Pip")
    assert (pip.strength, pip.max_resolve, pip.touched) == (
        18,
        4,
        ["Small flames go out when you hush them."],
    )


def test_ratings_are_read_in_order_or_by_name():
    wanted = dict(zip(SKILLS, range(3, 12), strict=True))
    assert read_ratings("3,4, 5 6/7 8 9 10 11") == wanted
    assert (
        read_ratings(
            "flora and fauna 11, STR 3, dex: 4, int=5, handi 6, barter 7, savoir 8, track 9, path 10"
        )
        == wanted
    )


@pytest.mark.parametrize(
    "typed",
    ["", "9 " * 8, "9 " * 10, "19 " + "9 " * 8, "2 " + "9 " * 8, "-9 " + "9 " * 8, "str 9 " * 9, "9" * 5000],
)
def test_other_ratings_are_refused(typed):
    with pytest.raises(Refusal):
        read_ratings(typed)


@pytest.mark.parametrize(
    ("calling", "sides"),
    {
        "Twitchtail": [12],
        "Wire Runner": [12, 6],
        "Entomancer": [12],
        "Ashen One": [6],
        "Deepsinger": [],
        "Palefur": [],
        "Whiskersmith": [],
        "Beast Talker": [],
    }.items(),
)
def test_each_coup_rolls_its_die_once_a_day(paper, calling, sides):
    paper.born("Pip", calling)
    for _ in range(2):
        card = paper.act("Pip", coup, dice=sides)
        assert all(f"d{die} [{die}]" in words(card) for die in sides)
        with pytest.raises(Refusal, match="once a day"):
            paper.act("Pip", coup)
        paper.play(pass_days, by=GM)


@pytest.mark.parametrize(("deed", "dice"), [("Attack", [12]), ("Pin a foe", []), ("Carry me away", [])])
def test_an_animal_companion_only_rolls_to_attack(paper, deed, dice):
    paper.born("Pip", "Beast Talker")
    assert ("12 damage" in words(paper.press(paper.act("Pip", coup), deed, dice=dice))) == bool(dice)


def test_vanish_attacks_with_the_upper_hand(pair):
    card = pair.pick(pair.act("Xavier", coup), "Upper Hand", "Dexterity 12", dice=[15, 11])
    assert "Success" in words(card)


@pytest.mark.parametrize(
    "calling",
    [
        "Twitchtail",
        "Wire Runner",
        "Entomancer",
        "Whiskersmith",
        "Palefur",
        "Beast Talker",
        "Deepsinger",
        "Ashen One",
    ],
)
def test_only_two_knacks_are_once_a_day(paper, calling):
    paper.born("Pip", calling)
    first = paper.act("Pip", knack)
    if calling in ("Entomancer", "Whiskersmith"):
        with pytest.raises(Refusal, match="once a day"):
            paper.act("Pip", knack)
    else:
        assert words(paper.act("Pip", knack)) == words(first)
