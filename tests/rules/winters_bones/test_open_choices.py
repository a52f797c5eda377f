"""A choice lapses with its scene, or says what is owed. None is lost."""

import pytest

from bot.common import help
from bot.common.undo import undo
from bot.core.refusal import Refusal
from tests.rules.winters_bones.packs import gear
from tests.support.dice import SeededDice
from tests.support.paper import FRIEND, GM, PLAYER, labels, menus, words

QUIET = 20  # on the encounters table
HIGH = [6, 6, 5] * 9  # ages nobody


def a_price(paper):
    deal = paper.do("buy", item="Rope", barter=True, dice=[5])
    return lambda: paper.press(deal, "Pay 3")


def a_buyer(paper):
    paper.write("Xavier", items=gear("Tent", whole=1, broken=1))
    asked = paper.do("sell", item="Tent", price=2)
    return lambda: paper.press(asked, "Sell 1 whole")


def a_doubtful_treasure(paper):
    paper.do("item add", name="Amber")
    asked = paper.do("sell", item="Amber")
    return lambda: paper.press(asked, "It is treasure", dice=[3, 4])


def a_challenge(paper):
    paper.write("Casper", banked=True)
    challenge = paper.do("opposed", skill="Strength", against="Casper")
    return lambda: paper.press(challenge, "Spend it", by=FRIEND)


def a_vanishing(paper):
    offer = paper.do("calling coup")
    return lambda: paper.pick(offer, "Upper Hand", "Strength 11", dice=[5, 6])


def a_sneak(paper):
    offer = paper.do("calling knack")
    return lambda: paper.press(offer, "Roll stealth with the Upper Hand", dice=[5, 6])


def a_flame(paper):
    coup = paper.do("calling coup", who=FRIEND)
    return lambda: paper.press(coup, "Set it alight", by=FRIEND)


def a_camp(paper):
    panel = paper.pick(paper.do("camp"), "everyone", "Hospitality")
    return lambda: paper.press(panel, "Rest", dice=[1, 1])


def a_campfire(paper):
    fire = a_camp(paper)()
    return lambda: paper.pick(fire, "Craft", "Rope", dice=[2])


def a_hungry_road(paper):
    paper.write("Casper", supplies=2)
    asked = paper.do("travel", to="C6, C7, C8")
    return lambda: paper.press(asked, "Share and go", dice=[QUIET] * 3)


OFFERS = [
    a_price,
    a_buyer,
    a_doubtful_treasure,
    a_challenge,
    a_vanishing,
    a_sneak,
    a_flame,
    a_camp,
    a_campfire,
    a_hungry_road,
]
PASSINGS = {
    "travel": {"to": "C4", "dice": [QUIET]},
    "day": {},
    "map set": {"hex": "A1", "party": True},
    "season": {"to": "winter", "dice": SeededDice(1)},
}


@pytest.mark.parametrize("passing", PASSINGS)
@pytest.mark.parametrize("offer", OFFERS)
def test_an_offer_lapses_with_its_scene_and_returns_if_that_is_undone(village, offer, passing):
    take_it = offer(village)
    village.do(passing, who=GM, **PASSINGS[passing])
    with pytest.raises(Refusal, match=r"on day 1 at C5|in the summer of year 1 at C5|behind you"):
        take_it()
    for player in (PLAYER, FRIEND):
        assert village.do("pending", who=player).title in ("Pending", "Where next? · The party")
    village.do("undo", who=GM)
    take_it()


def test_another_groups_journey_leaves_a_price_standing(village):
    village.do("party", group="scouts", who=FRIEND)
    pay = a_price(village)
    village.do("travel", to="C4, C3", who=FRIEND, dice=[QUIET, QUIET])
    pay()
    assert village.pack("Xavier") == ["Rope"]


def test_a_second_camp_shows_the_open_one_and_its_caller_may_rest(village):
    first = village.do("camp")
    village.pick(village.press(first, "My line", by=FRIEND), "night", "Hospitality", by=FRIEND)
    second = village.do("camp", who=FRIEND)
    assert "Hospitality · d8 Resolve\nCasper" in words(second) and "Start afresh" in labels(second)
    for by in (PLAYER, FRIEND):
        village.press(first, "Rest", by=by, dice=[6, 8])
        village.do("undo", who=by)
    assert "Casper: Hospitality" not in words(village.press(second, "Start afresh", by=FRIEND))


def test_a_camp_that_was_left_behind_gives_way_to_a_new_one(village):
    a_camp(village)
    village.do("travel", to="C4", dice=[QUIET])
    panel = village.do("camp")
    assert "Hospitality" not in words(panel) and "Start afresh" not in labels(panel)


def test_a_challenged_mouse_cannot_spend_what_it_has_spent_since(village):
    village.write("Casper", banked=True)
    challenge = village.do("opposed", skill="Strength", against="Casper")
    village.do("save", skill="Barter", banked=True, who=FRIEND)
    with pytest.raises(Refusal, match="Keep it"):
        village.press(challenge, "Spend it", by=FRIEND)
    assert "Xavier wins" in words(village.press(challenge, "Keep it", by=FRIEND, dice=[3, 4]))


def test_ageing_from_different_years_says_which(pair):
    pair.do("season", to="winter", who=GM, dice=SeededDice(1))
    pair.do("season", who=GM, dice=[1])
    for _ in range(2):  # the first winter's ageing is still owed, so each season asks first
        pair.press(pair.do("season", who=GM), "Go ahead", by=GM, dice=SeededDice(1))
    newer = pair.do("pending")
    assert "winter of year 2" in words(newer) and "winter of year 1" in words(newer.then[0])
    sheet = pair.do("sheet")
    assert "the winter of year 1 and the winter of year 2" in words(sheet)
    assert "winter of year 1" in words(pair.press(sheet, "Age", dice=HIGH))
    assert "winter of year 2" in words(pair.press(newer, "Waive (GM)", by=GM))


def test_an_echos_reroll_stays_owed_and_says_for_what(village):
    village.do("map set", hex="C5", echo=True, revealed=True, who=GM)
    village.do("season", to="winter", who=GM, dice=SeededDice(1))
    assert "Owed" not in words(village.do("echo", dice=[2, 1]))
    village.do("travel", to="C4", dice=[QUIET])
    owed = village.do("pending")
    assert "Owed from the Echo at C5, in the winter of year 1" in words(owed)
    village.pick(owed, "Reroll", "Barter", dice=[6, 6, 5])
    assert village.mouse("Xavier").barter == 17


def test_a_new_season_restores_daily_powers(pair):
    for _ in range(3):
        pair.do("calling knack", who=FRIEND)
        pair.do("calling coup", who=FRIEND)
        assert "once a day" in pair.refusal("calling coup", who=FRIEND)
        pair.do("season", who=GM, dice=SeededDice(1))


def unfinished(paper):
    panel = paper.do("character create", name="Pip", archetype="Palefur", dice=[3, 3, 4])
    return paper.press(panel, "Fill the rest in order", dice=[3, 3, 4] * 8)


def finish(paper, panel, answers):
    return paper.fill(paper.press(panel, "Finish"), {"resolve": "Keep 10"} | answers, dice=[1, 1])


def test_a_mouse_finished_without_its_gear_is_warned_and_chooses_later(paper):
    born = finish(paper, unfinished(paper), {})
    assert "yet to choose 2 free pieces" in words(born) and "free gear" in words(paper.play(help.next_step))
    with pytest.raises(Refusal, match="not yours"):
        paper.pick(born, "free gear", "Rope", by=FRIEND)
    assert "yet to choose 1 free piece" in words(paper.pick(paper.do("pending"), "free gear", "Rope"))
    with pytest.raises(Refusal, match="Only 1 piece"):
        paper.pick(born, "free gear", "Tent", "Chalk")
    paper.pick(paper.do("sheet"), "free gear", "Rope")
    assert paper.pack("Pip") == ["Rope ×2"] and not paper.do("sheet").has_choices
    with pytest.raises(Refusal):
        paper.pick(born, "free gear", "Tent")


@pytest.mark.parametrize(("chosen", "warned"), [([], True), (["Tent"], False)])
def test_only_what_was_left_unchosen_is_owed(paper, chosen, warned):
    born = finish(paper, unfinished(paper), {"first-gear": "Rope", "second-gear": chosen})
    assert ("yet to choose 1 free piece" in words(born), bool(menus(born))) == (warned, warned)


def test_free_gear_beyond_the_menu_can_be_typed(paper):
    paper.import_table("gear", "name,price\n" + "\n".join(f"Tool {chr(65 + n % 26)}{n},1" for n in range(40)))
    born = finish(paper, unfinished(paper), {})
    paper.fill(paper.press(born, "Choose free gear"), {"gear": "tool n39, Tool A0"})
    assert paper.pack("Pip") == ["Tool N39", "Tool A0"]


def test_a_name_taken_meanwhile_is_mended_in_the_form(paper):
    panel = unfinished(paper)
    paper.born("Pip", owner=FRIEND)
    with pytest.raises(Refusal, match="Choose another name"):
        finish(paper, panel, {})
    finish(paper, panel, {"name": "Pipkin"})
    assert paper.mouse("Pipkin").waxbits == 2


def test_an_offer_to_a_mouse_that_was_undone_troubles_nobody(paper):
    paper.born("Pip", "Palefur")
    offer = paper.do("calling knack")
    paper.play(undo.undo_number, paper.journal.last_change().number)
    assert paper.do("pending", who=GM).title == "Pending" and paper.play(help.next_step)
    with pytest.raises(Refusal):
        paper.press(offer, "Roll stealth with the Upper Hand")
