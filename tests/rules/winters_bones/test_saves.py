from collections import Counter
from itertools import product

import pytest

from bot.core.refusal import Refusal
from bot.core.text import plain
from bot.games.winters_bones.characters.opposed import MOST_ROUNDS, opposed, side
from bot.games.winters_bones.saves import NO_EDGE, Edge, Npc, Save, checks, make_save, save
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import HouseRules
from tests.support.dice import ScriptedDice
from tests.support.paper import FRIEND, PLAYER, words

D20 = range(1, 21)


def outcomes(paper, rating, throws, edge=NO_EDGE):
    saves = (
        make_save(paper.turn(dice=ScriptedDice(*faces)), Npc("Shrew", rating), "Strength", edge)
        for faces in throws
    )
    return Counter(made.outcome.value for made in saves)


@pytest.mark.parametrize("equal_succeeds", [False, True])
def test_every_d20_against_every_rating(paper, equal_succeeds):
    paper.play(lambda turn: setattr(turn.campaign.one(HouseRules), "equal_succeeds", equal_succeeds))
    for rating in range(3, 19):
        assert outcomes(paper, rating, product(D20)) == {
            "Critical success": 1,
            "Success": rating - 2 + equal_succeeds,
            "Failure": 20 - rating - equal_succeeds,
            "Critical failure": 1,
        }


def test_1_and_20_override_the_rating(paper):
    paper.play(lambda turn: setattr(turn.campaign.one(HouseRules), "equal_succeeds", True))
    assert outcomes(paper, 1, [[1]]) == {"Critical success": 1}
    assert outcomes(paper, 20, [[20]]) == {"Critical failure": 1}


def test_every_pair_with_the_upper_hand(paper):
    # Against 11: 39 pairs hold a 1, 100 have both dice at 11 or more, and only one is two 20s.
    assert outcomes(paper, 11, product(D20, D20), Edge(upper_hand=True)) == {
        "Critical success": 39,
        "Success": 261,
        "Failure": 99,
        "Critical failure": 1,
    }


def test_only_one_success_is_ever_banked(pair):
    for _ in range(2):
        pair.act("Xavier", save, "Strength", dice=[1])
    assert "Success" in words(pair.act("Xavier", save, "Barter", Edge(banked=True)))
    with pytest.raises(Refusal, match="no banked success"):
        pair.act("Xavier", save, "Barter", Edge(banked=True))


@pytest.mark.parametrize(
    ("calling", "feat", "skill"),
    [
        ("Twitchtail", "Initiative", "Dexterity"),
        ("Palefur", "Stealth", "Dexterity"),
        ("Deepsinger", "Music", "Savoir Faire"),
    ],
)
def test_a_knack_gives_the_upper_hand_on_its_feat_and_does_not_stack(paper, calling, feat, skill):
    paper.born("Pip", calling)
    paper.born("Moss", "Ashen One")
    for edge in (NO_EDGE, Edge(upper_hand=True)):
        card = paper.act("Pip", save, feat, edge, dice=[20, 9])
        assert card.outcome == "Success · 9" and f"against {skill} 10" in words(card)
    assert "Failure" in words(paper.act("Pip", save, skill, dice=[10]))
    assert "Failure" in words(paper.act("Moss", save, feat, dice=[10]))
    offered = checks(paper.turn(), paper.mouse("Pip"))
    assert (offered[feat].expression, offered[skill].expression) == ("2d20kl1", "d20")
    assert [offered[skill].outcome(face) for face in (9, 10)] == ["Success", "Failure"]


def wrestle(pair, edge=NO_EDGE, **how):
    def rule(turn):
        xavier, casper = turn.in_play(Mouse)
        return opposed(turn, side(xavier, "Strength", edge), side(casper, "Strength"))

    return pair.play(rule, **how)


def test_every_first_round_of_an_opposed_save(pair):
    results = Counter()
    for faces in product(D20, D20):
        turn = pair.turn(dice=ScriptedDice(*faces, 2, 3))
        xavier, casper = turn.in_play(Mouse)
        card = opposed(turn, side(xavier, "Strength"), side(casper, "Strength"))
        if card.details:  # only an earlier round is kept behind Details
            results["again"] += 1
        else:
            results[card.outcome] += 1
    # Xavier succeeds on 1-10 and Casper on 1-7. Again: 10 × 13 double failures and 7 ties.
    # Casper wins with any higher die against him: 19 + 18 + … + 13.
    assert results == {"again": 137, "Casper wins": 112, "Xavier wins": 151}


def test_a_banked_success_wins_an_opposed_save_unrolled(pair):
    pair.write("Xavier", banked=True)
    assert "Xavier wins" in words(wrestle(pair, Edge(banked=True)))
    assert not pair.mouse("Xavier").banked


def test_two_banked_successes_cancel_and_only_its_owner_spends_one(pair):
    for name in ("Xavier", "Casper"):
        pair.write(name, banked=True)
    asked = wrestle(pair, Edge(banked=True))
    with pytest.raises(Refusal, match="not yours"):
        pair.press(asked, "Spend it", by=PLAYER)
    result = words(pair.press(asked, "Spend it", by=FRIEND, dice=[5, 4]))
    assert "cancel" in result and "Casper wins" in result
    assert not pair.mouse("Xavier").banked and not pair.mouse("Casper").banked


def test_a_challenged_mouse_may_keep_its_banked_success(pair):
    pair.write("Casper", banked=True)
    assert "Xavier wins" in words(pair.press(wrestle(pair), "Keep it", by=FRIEND, dice=[4, 5]))
    assert pair.mouse("Casper").banked


def test_an_endless_contest_goes_to_the_gm(pair):
    assert "the GM decides" in words(wrestle(pair, dice=[19] * 2 * MOST_ROUNDS))


@pytest.mark.parametrize(
    ("rating", "face", "equal_succeeds", "ending", "margin"),
    [
        (1, 1, False, "Critical success", 0),
        (2, 2, False, "Failure · equal is not under", -1),
        (20, 20, True, "Critical failure · the GM says how badly it goes", -1),
    ],
)
def test_the_remark_and_the_margin_agree_with_the_verdict(rating, face, equal_succeeds, ending, margin):
    made = Save(skill="Morale", rating=rating, dice=[face], equal_succeeds=equal_succeeds)
    assert plain(made.line).endswith(ending)
    assert made.margin == margin
