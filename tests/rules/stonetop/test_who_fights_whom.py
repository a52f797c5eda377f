"""Which foe is meant, how attackers are shared among targets, and each group's own fight."""

import pytest

from bot.common.fights import fight_card
from bot.common.fights.state import Fight
from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, GM, PLAYER, labels, words


def fight(village):
    return village.turn().campaign.one(Fight)


def hp(village):
    return [foe.hp_left for foe in fight(village).foes]


def add(village, name, count=1, **figures):
    return village.do(
        "foe add", who=GM, name=name, count=count, **{"hp": 12, "armor": 0, "damage": "d6", **figures}
    )


# Ganging up


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ({"member": "1, 2"}, [8, 9]),
        ({"attackers": 2}, [8, 9]),
        ({"member": "1, 2, 3"}, [7, 9]),
        ({"member": "all"}, [6, 7]),
        ({"member": "1"}, [8, 9]),
    ],
)
def test_only_attackers_on_the_same_foe_gang_up(village, options, left):
    village.recruit("Crew", members=6)
    add(village, "Wolf", 2)
    village.do("damage", character="Crew", target="Wolf 1-2", dice=[4, 3], **options)
    assert hp(village) == left


@pytest.mark.parametrize(
    ("picks", "more_dice", "left"), [(["Wolf 1"], [], [7, 12]), (["Wolf 1", "Wolf 2"], [3], [8, 9])]
)
def test_two_who_clash_strike_one_foe_together_or_one_each(village, picks, more_dice, left):
    village.recruit("Crew", members=6)
    add(village, "Wolf", 2)
    dealt = village.press(village.order("Crew", "Clash", [4, 4], member="1, 2"), "Deal damage", dice=[4])
    village.pick(dealt, "Apply to", *picks, dice=more_dice)
    assert hp(village) == left


def test_foes_are_shared_among_the_members_of_a_group(village):
    village.recruit("Crew", members=2)
    add(village, "Wolf", 3)
    village.do("foe attack", who=GM, foe="all", target="Crew", member="all", dice=[2, 2])
    assert [body.hp for body in village["Crew"].bodies] == [3, 4]


def test_foes_whose_attack_covers_an_area_all_strike_everyone(village):
    add(village, "Drake", 2, damage="d6 (near, area)")
    village.do("foe attack", who=GM, foe="all", target="everyone", dice=[2, 2])
    assert (village["Rhianna"].hp, village["Caradoc"].hp) == (15, 17)


# Foes that are down or gone


def test_a_range_leaves_out_foes_that_are_down_or_have_fled(village):
    add(village, "Crinwin", 6)
    village.do("harm", character="Crinwin 2", amount="12")
    village.do("foe remove", who=GM, foe="Crinwin 5")
    attack = village.do("foe attack", who=GM, foe="Crinwin 1-6", target="Rhianna", dice=[2])
    assert village["Rhianna"].hp == 18 - (2 + 3) and "Crinwin 2" in words(attack.then[-1])
    village.do("damage", target="Crinwin 1-3", dice=[1, 2])
    assert hp(village) == [11, 0, 10, 12, 12]
    for typed in ("Crinwin 5", "Crinwin 7-9"):
        with pytest.raises(Refusal):
            village.do("foe attack", who=GM, foe=typed, target="Rhianna")


# Names


@pytest.mark.parametrize("adders", [1, 2])
@pytest.mark.parametrize(
    ("typed", "ghouls"), [("A1", [9, 12]), ("ghoul a2", [12, 9]), ("A1-2", [9, 9]), ("a1, a2", [9, 9])]
)
def test_a_letter_and_number_in_a_name_is_no_abbreviation(village, adders, typed, ghouls):
    add(village, "Ghoul A1")
    add(village, "Ghoul A2")
    add(village, "Adder", adders)
    village.do("harm", character=typed, amount="3")
    assert hp(village) == ghouls + [12] * adders


@pytest.mark.parametrize(
    ("foe", "typed"),
    [("Adder", "A1"), ("Ghoul A2", "Ghoul A1"), ("Ghoul A12", "Ghoul A1"), ("Bandit 2", "Bandit 1")],
)
def test_the_name_of_a_foe_that_is_gone_hits_no_other_foe(village, foe, typed):
    add(village, foe)
    with pytest.raises(Refusal):
        village.do("harm", character=typed, amount="3")


def test_a_part_of_a_name_that_fits_a_sheet_and_a_foe_is_refused(village):
    add(village, "Carrion crow")
    with pytest.raises(Refusal):
        village.do("harm", who=GM, character="Car", amount="3")
    village.do("harm", who=GM, character="Carr", amount="3")
    assert (hp(village), village["Caradoc"].hp) == ([9], 20)


def test_all_is_everyone_beside_a_character_called_allan(village):
    village.set("Caradoc", name="Allan")
    add(village, "Wolf")
    village.do("foe attack", who=GM, foe="Wolf", target="all", dice=[1, 1])
    assert (village["Rhianna"].hp, village["Allan"].hp) == (17, 19)


@pytest.mark.parametrize(
    ("harm", "maximum", "left"), [(5, 8, 7), (5, 4, 4), (5, 20, 7), (12, 20, 0), (0, 8, 8), (0, 20, 20)]
)
def test_a_new_maximum_neither_harms_nor_heals_a_hurt_foe(village, harm, maximum, left):
    add(village, "Bear")
    village.do("foe set", who=GM, foe="Bear", field="hp", value=str(12 - harm))
    village.do("foe set", who=GM, foe="Bear", field="max hp", value=str(maximum))
    assert hp(village) == [left]


# A split party


@pytest.fixture
def split(village):
    """Caradoc fights Wolf 1 and Wolf 2. Rhianna is with the scouts, and fights Wolf 3 and Wolf 4."""
    village.regroup("Rhianna", "scouts")
    add(village, "Wolf", 2)
    add(village, "Wolf", 2, group="scouts")
    return village


def test_each_character_strikes_their_own_groups_foes(split):
    assert labels(split.do("damage", dice=[1])) == ["Apply to Wolf 3", "Apply to Wolf 4"]
    split.do("damage", target="all", who=FRIEND, dice=[1, 2])
    split.do("harm", character="wolves", amount="5")
    assert hp(split) == [11, 10, 7, 7]
    split.do("damage", target="Wolf 1", dice=[1])  # a whole name reaches any foe
    assert hp(split) == [10, 10, 7, 7]


def test_foes_attack_the_group_that_they_fight(split):
    split.do("foe attack", who=GM, foe="Wolf 3", target="everyone", dice=[4])
    split.do("foe attack", who=GM, foe="all", target="Caradoc", dice=[4])
    assert (split["Rhianna"].hp, split["Caradoc"].hp) == (14, 15)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("foe add", {"name": "Wolf"}),
        ("fight end", {}),
        ("foe remove", {"foe": "all"}),
        ("harm", {"character": "all wolves", "amount": "1"}),
        ("foe attack", {"foe": "Wolf", "target": "everyone"}),
        ("foe attack", {"foe": "Wolf 1-4", "target": "Rhianna"}),
    ],
)
def test_a_gm_must_say_which_fight(split, command, options):
    with pytest.raises(Refusal):
        split.do(command, who=GM, **options)


def test_one_fight_ends_and_the_other_goes_on(split):
    *_, end_main, _end_scouts = split.do("fight show").controls
    split.play(fight_card.end, end_main.argument, by=GM)
    assert list(fight(split).by_label) == ["Wolf 3", "Wolf 4"]
    with pytest.raises(Refusal):
        split.play(fight_card.end, end_main.argument, by=GM)
    split.do("damage", target="Wolf 3", dice=[2])
    split.do("undo", who=PLAYER)
    split.do("undo", who=GM)
    assert hp(split) == [12] * 4
    split.do("fight end", who=GM, group="scouts")
    assert list(fight(split).by_label) == ["Wolf 1", "Wolf 2"]


def test_a_foe_can_be_moved_and_foes_follow_a_group_that_rejoins(split):
    split.do("foe set", who=GM, foe="Wolf 1", field="group", value="scouts")
    assert list(fight(split).foes_of("main")) == ["Wolf 2"]
    split.regroup("Rhianna", "main")
    assert fight(split).groups == ["main"]
    split.do("undo", who=GM)
    assert list(fight(split).foes_of("main")) == ["Wolf 2"]
