"""Checklists among several people: second tries, ticks at the same time, and who may close a checklist."""

import pytest

from bot.common import erasure
from bot.core.erased_user import ErasedUser
from bot.core.refusal import Refusal
from bot.games.stonetop.checklists.checklist import Checklist
from tests.support.paper import FRIEND, GM, PLAYER, labels

STRONG, MISS = [5, 5], [1, 1]
NEAR_MISS = [3, 3]


def checklists(village):
    return village.turn().campaign.all(Checklist)


def work(village):
    return checklists(village)[-1].steps[-1]


@pytest.fixture
def plan(village):
    village.set_steading(surplus=5)
    steps = "Pull Together 3 times: a season and 1 Surplus"
    return village.do("plan make", goal="A bridge", steps=steps, who=GM)


def pull(village, dice, by=PLAYER):
    return village.press(village.do("plan show"), "Pull Together", dice=dice, by=by)


# Second tries


def test_one_payment_lasts_until_the_work_is_done(village, plan):
    for dice in (MISS, MISS, STRONG):
        pull(village, dice)
        assert village.steading.surplus == 4
    pull(village, STRONG)
    assert (village.steading.surplus, work(village).count) == (3, 2)


def test_a_second_try_needs_no_surplus_and_can_be_rolled_with_move(village, plan):
    pull(village, MISS)
    village.set_steading(surplus=0)
    village.pick(village.move("Pull Together", STRONG), "Put it toward", "A bridge")
    assert work(village).count == 1


def test_only_the_gm_says_that_the_work_is_lost(village, plan):
    [checklist] = pull(village, MISS).then
    with pytest.raises(Refusal, match="Only a GM"):
        village.press(checklist, "Work is lost")
    village.press(checklist, "Work is lost", by=GM)
    pull(village, STRONG)
    assert village.steading.surplus == 3


def test_a_miss_that_becomes_a_hit_leaves_no_free_try(village, plan):
    village.set("Rhianna", preparation=1)
    village.press(village.press(pull(village, NEAR_MISS), "Preparation"), "Crude work")
    pull(village, STRONG)
    assert (village.steading.surplus, work(village).count) == (3, 2)


def test_a_miss_stands_once_somebody_has_tried_again(village, plan):
    village.set("Rhianna", preparation=1)
    miss = pull(village, NEAR_MISS)
    pull(village, STRONG, by=FRIEND)
    with pytest.raises(Refusal):
        village.press(miss, "Preparation")
    assert (village.steading.surplus, work(village).count) == (4, 1)


def test_ticking_the_missed_work_by_hand_uses_its_payment(village, plan):
    [checklist] = pull(village, MISS).then
    village.pick(checklist, "Tick off", work(village).text, by=GM)
    pull(village, STRONG)
    assert (village.steading.surplus, work(village).count) == (3, 2)


def test_undoing_the_miss_takes_back_the_free_try(village, plan):
    pull(village, MISS)
    village.do("undo")
    pull(village, STRONG)
    assert village.steading.surplus == 4


# Ticks at the same time


def test_two_people_who_tick_the_same_season_count_it_once(village, plan):
    text = work(village).text
    for menu, count in [("Tick off", 1), ("Tick off", 2), ("Untick", 1)]:
        card = village.do("plan show")
        village.pick(card, menu, text, by=PLAYER)
        with pytest.raises(Refusal):
            village.pick(card, menu, text, by=FRIEND)
        assert work(village).count == count


def test_two_people_tick_different_steps(village):
    card = village.do("plan make", goal="A well", steps="Dig; Line it", who=GM)
    village.pick(card, "Tick off", "Dig", by=PLAYER)
    assert "Accomplished" in labels(village.pick(card, "Tick off", "Dig", "Line it", by=FRIEND))


# Closing


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("course chart", {"destination": "Marshedge"}),
        ("plan make", {"goal": "A bridge"}),
        ("improvement start", {"name": "A bathhouse"}),
        ("improvement start", {"name": "Palisade"}),
    ],
)
def test_a_player_closes_their_own_untouched_checklist(village, command, options):
    card = village.do(command, **options)
    with pytest.raises(Refusal, match="Only a GM"):
        village.press(card, "Close", by=FRIEND)
    village.press(card, "Close")
    assert checklists(village) == []
    village.do("undo")
    assert len(checklists(village)) == 1


TOUCHES = {
    "ticked": lambda village, card: village.pick(card, "Tick off", "A competent engineer or foreman"),
    "paid for": lambda village, card: village.press(card, "Pull Together", dice=MISS),
    "rewritten": lambda village, card: village.do("improvement start", name="Palisade", steps="Logs", who=GM),
}


@pytest.mark.parametrize("touch", TOUCHES)
def test_only_a_gm_closes_a_checklist_that_has_work_in_it(village, touch):
    card = village.do("improvement start", name="Palisade")
    TOUCHES[touch](village, card)
    with pytest.raises(Refusal, match="Only a GM"):
        village.press(card, "Close")


def test_the_tables_checklists_outlast_the_player_who_opened_them(village):
    village.do("course chart", destination="Marshedge")
    village.do("plan make", goal="A bridge")
    village.play(erasure.forget, ErasedUser(PLAYER, sheets={village["Rhianna"].id}))
    assert [checklist.author for checklist in checklists(village)] == [None, None]
