import pytest

from bot.core.events import RolledDamage
from bot.core.refusal import Refusal
from bot.core.requests import Harm, Healing
from bot.games.stonetop import autocomplete
from bot.games.stonetop.characters.followers import pay, spend
from bot.games.stonetop.combat.harm import harm
from bot.games.stonetop.combat.health import heal
from bot.games.stonetop.expedition.struggle import struggle
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.recover import recover
from tests.support.paper import FRIEND, GM, labels, menus, words


@pytest.mark.parametrize(
    ("exceptional", "how", "dice", "total"),
    [
        (False, {}, [3, 4], 7),
        (False, {"fits": "brave"}, [3, 4], 8),
        (False, {"fits": "sniff"}, [3, 4], 8),
        (False, {"fits": "brave, sniff"}, [3, 4], 8),
        (True, {"fits": "exceptional, brave; sniff"}, [3, 4], 9),
        (False, {"hindered": "noisy, brave"}, [3, 6, 4], 7),
        (True, {}, [3, 4], 7),
        (True, {"fits": "brave"}, [3, 4], 9),
        (False, {"hindered": "noisy"}, [3, 6, 4], 7),
        (True, {"fits": "brave", "hindered": "noisy"}, [3, 6, 4], 9),
    ],
)
def test_order_followers(village, exceptional, how, dice, total):
    village.recruit("Dog", tags="brave, noisy", moves="Sniff out trouble", exceptional=exceptional)
    assert village.order("Dog", "Defy Danger", dice, **how).outcome == f"Weak hit · {total}"


@pytest.mark.parametrize("fits", ["stealthy", "exceptional", "brave, stealthy", ","])
def test_only_a_tag_that_they_have_can_fit(village, fits):
    village.recruit("Dog", tags="brave, exceptional")
    with pytest.raises(Refusal):
        village.order("Dog", "Clash", fits=fits)


def test_a_second_tag_autocompletes_after_the_first(village):
    village.recruit("Dog", kind="none", tags="brave, noisy, fast")
    offered = autocomplete.fitting(village.turn(), {"follower": "Dog", "fits": "brave, f"})
    assert offered == ["brave, noisy", "brave, fast"]


@pytest.mark.parametrize(
    ("typed", "die", "tags", "notes"),
    [
        ("d8 (hand, grabby)", "d8", ["hand", "grabby"], ""),
        ("Damage d6+3 (hand, close, forceful)", "d6+3", ["hand", "close", "forceful"], ""),
        ("bronze knife 1d4 (hand)", "1d4", ["bronze knife", "hand"], ""),
        ("d8+2 w/advantage (close or reach)", "d8+2", ["advantage", "close or reach"], ""),
        ("knife d6 (hand) or bow d6 (near)", "d6", ["knife", "hand"], "Also attacks with bow d6 (near)"),
        ("8", "d8", [], ""),
    ],
)
def test_damage_is_taken_as_the_book_prints_it(village, typed, die, tags, notes):
    village.do("follower add", name="Dog", kind="none", damage=typed)
    assert (village["Dog"].damage, village["Dog"].damage_tags, village["Dog"].notes) == (die, tags, notes)


def test_a_followers_own_tags_count_until_it_takes_up_a_weapon(village):
    card = village.do("follower add", name="Ape", damage="d8 w/advantage (hand, grabby, 2 piercing)")
    assert "Damage d8 (advantage, hand, grabby, 2 piercing)" in words(card)
    assert "grabby" in words(village.do("damage", character="Ape", dice=[3, 7]))
    assert [(one.amount, one.piercing) for one in village.noted(RolledDamage)] == [(7, 2)]
    village.do("damage", character="Ape", mode="disadvantage", dice=[3])
    village.add("Ape", "staff")
    village.do("damage", character="Ape", item="staff", dice=[3])
    assert [(one.amount, one.piercing) for one in village.noted(RolledDamage)] == [(3, 0)]
    village.set("Ape", damage="d6 (hand)")
    village.set("Ape", damage="+1")
    assert (village["Ape"].damage, village["Ape"].damage_tags) == ("d6+1", ["hand"])


def test_a_followers_own_move_fits_itself(village):
    village.recruit("Dog", moves="Sniff out trouble")
    assert "+1 Sniff out trouble = 7" in words(village.order("Dog", "sniff", [3, 3]))


def test_a_follower_has_none_of_its_leaders_luck_but_gives_them_the_xp(village):
    village.recruit("Dog")
    village.set("Rhianna", dazed="yes", advantage="yes", moves="Survivalist, Raised by Wolves", xp=10)
    assert labels(village.order("Dog", "Forage", [3, 3], by=GM)) == ["Take back XP"]
    assert (village["Rhianna"].xp, len(village["Rhianna"].advantage)) == (11, 1)


def test_an_ordered_forage_fills_the_followers_pack_and_feels_the_winter(village):
    village.recruit("Dog", tags="keen-nosed")
    village.set_steading(season="winter")
    village.press(village.order("Dog", "Forage", [3, 3, 6, 5], fits="keen"), "Provisions: 5 uses")
    assert inv.uses(village["Dog"], "Provisions") == 5


def test_whoever_orders_a_party_follower_marks_the_xp(village):
    village.recruit("Dog", party=True)
    village.order("Dog", "Clash", [1, 1], by=FRIEND)
    village.order("Dog", "Clash", [1, 1], by=GM, leader="Caradoc")
    village.order("Dog", "Clash", [1, 1], by=GM)
    assert (village["Rhianna"].xp, village["Caradoc"].xp) == (0, 2)


def test_loyalty_runs_from_zero_to_three_and_paying_twice_asks_first(village):
    village.recruit("Dog", cost="praise")
    with pytest.raises(Refusal, match="Loyalty 0/3"):
        village.act(spend, "Dog")
    village.act(pay, "Dog")
    asked = village.act(pay, "Dog")
    assert asked.private and village["Dog"].loyalty == 1
    village.press(asked, "Pay again")
    village.do("home")
    village.act(pay, "Dog")
    with pytest.raises(Refusal, match="Loyalty 3/3"):
        village.act(pay, "Dog")
    assert "Resist their instinct" in words(village.act(spend, "Dog", "instinct"))
    assert village["Dog"].loyalty == 2


def test_a_group_takes_harm_and_recovers_member_by_member(village):
    village.recruit("Crew", members=4)
    village.outfit("Crew", "supplies, hides")
    with pytest.raises(Refusal, match="own HP"):
        village.act(harm, "Crew", Harm("3"))
    village.act(harm, "Crew", Harm("d8", member="all"), dice=[1, 6, 8, 3])
    assert [member.hp for member in village["Crew"].members] == [6, 1, 0, 4]
    village.act(recover, "Crew")
    assert [member.hp for member in village["Crew"].members] == [6, 5, 4, 6]
    assert inv.uses(village["Crew"], "Supplies") == 16 - 3


def test_a_member_can_have_a_name_and_a_tag_of_their_own(village):
    village.recruit("Crew", members=6)
    village.set("Crew", member="2", name="Lowri", tags="sharp-eyed")
    card = village.order("Crew", "Let Fly", [5, 4], member="lowri", fits="sharp")
    assert card.title == "Let Fly · Crew (Lowri)"
    assert "= 4 damage" in words(village.press(card, "Deal damage", dice=[4]))
    with pytest.raises(Refusal):
        village.order("Crew", "Let Fly", fits="sharp")
    assert "= 9 damage" in words(
        village.press(village.order("Crew", "Clash", [4, 4]), "Deal damage", dice=[4])
    )


def test_a_follower_takes_a_debility_as_a_tag(village):
    village.recruit("Dog")
    village.act(harm, "Dog", Harm(condition="lame"))
    assert village["Dog"].tags == ["keen-nosed", "lame"]
    village.act(heal, "Dog", Healing(condition="lame"))
    assert village["Dog"].tags == ["keen-nosed"]


def test_each_strong_hit_in_a_struggle_rescues_one_miss_and_only_the_rest_mark_xp(village):
    village.recruit("Dog")
    panel = village.play(struggle, "main", MoveOptions())
    village.press(panel, "WIS", dice=[4, 4])
    village.press(panel, "STR", dice=[1, 1], by=FRIEND)
    panel = village.order("Dog", "Struggle as One", [1, 1])
    with pytest.raises(Refusal, match="10\\+ of your own"):
        village.pick(panel, "out of a spot", "Caradoc", by=FRIEND)
    village.pick(panel, "out of a spot", "Caradoc")
    with pytest.raises(Refusal, match="10\\+ of your own"):
        village.pick(panel, "out of a spot", "Dog")
    assert (village["Rhianna"].xp, village["Caradoc"].xp) == (1, 0)
    assert "rescued by events" in words(village.pick(panel, "out of a spot", "Dog", by=GM))
    assert village["Rhianna"].xp == 0


def test_a_struggle_rolls_each_once_and_can_be_burned_through(village):
    village.set("Rhianna", xp=8, miserable="yes")
    panel = village.press(village.play(struggle, "main", MoveOptions(stat="CON")), "CON", dice=[6, 2, 3])
    with pytest.raises(Refusal, match="rolled already"):
        village.press(panel, "STR")
    with pytest.raises(Refusal, match="not yours"):
        village.pick(panel, "Improve", "Burn Brightly: Rhianna", by=FRIEND)
    assert "= 7 · Weak hit" in words(village.pick(panel, "Improve", "Burn Brightly: Rhianna"))
    assert village["Rhianna"].xp == 6


def test_a_used_rescue_is_no_longer_offered_and_the_gms_is_credited_to_nobody(village):
    village.recruit("Dog")
    panel = village.press(village.do("struggle"), "WIS", dice=[4, 4])
    village.press(panel, "STR", dice=[1, 1], by=FRIEND)
    offered = village.order("Dog", "Struggle as One", [1, 1])
    panel = village.pick(offered, "Get someone", "Dog", by=GM)
    assert "rescued by Rhianna" not in words(panel) and "can rescue someone" in words(panel)
    village.do("undo", who=GM)
    panel = village.pick(offered, "Get someone", "Caradoc")
    assert "rescued Caradoc" in words(panel) and "can rescue someone" not in words(panel)
    assert [menu.placeholder[:3] for menu in menus(panel)] == ["GM:", "Imp"]


def test_the_camp_bill_says_who_feeds_the_dog(village):
    village.recruit("Dog", party=True)
    village.outfit("Rhianna", "supplies")
    village.outfit("Caradoc", "supplies x2")
    camp = village.do("camp")
    assert "Caradoc feeds Dog." in words(camp) and "Rhianna feeds" not in words(camp)
    assert "Caradoc feeds Dog." in words(village.press(camp, "Rest"))


def test_a_follower_is_on_the_road_when_its_group_is(village):
    village.recruit("Dog")
    assert "At home" in words(village.do("sheet", character="Dog"))
    village.outfit("Rhianna", "supplies")
    assert "At home" not in words(village.do("sheet", character="Dog"))
    village.do("travel")
    village.recruit("Guide")
    assert "At home" not in words(village.do("sheet", character="Guide"))


def test_a_party_follower_goes_with_the_last_character_to_change_group(village):
    village.recruit("Mule", party=True)
    for who, group, mule in [
        ("Rhianna", "scouts", "main"),
        ("Caradoc", "scouts", "scouts"),
        ("Rhianna, Caradoc", "main", "main"),
        ("Rhianna, Caradoc", "away", "main"),
    ]:
        village.regroup(who, group)
        assert village["Mule"].group == mule
