"""What the major arcana do to other rules: rest, healing, death, harm and the seasons."""

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.content.arcanum import NO_PRINTED_HP, arcanum_ids, printed_arcanum
from tests.rules.stonetop.test_arcana import SWORD, give, mark_consequence, progress, unlock
from tests.support.paper import FRIEND, GM, labels, offered, words

SPHERE = "Noruba's Ice Sphere"
EFFIGY = "Redwood Effigy"
MAW = "Hungering Maw of Hlad"
STORM = "Storm Markings"


def suffer(village, name, *consequences):
    give(village, name, back=True)
    for consequence in consequences:
        mark_consequence(village, name, consequence)


def counter(village, name):
    return sum(held.value for held in village["Rhianna"].counters if held.name == name)


def rest(village):
    return village.press(village.do("camp"), "Rest")


# Costs that cannot be dodged


def test_a_miss_costs_a_consequence_even_if_its_fury_is_held_already(village):
    village.press(unlock(village, STORM), "Mark")
    card = village.move("Storm's Fury")
    [roll] = [label for label in labels(card) if label.startswith("Roll")]
    [choice] = village.press(card, roll, dice=[1, 1]).then
    assert "Arcing" in offered(choice) and counter(village, "Fury") == 3


def test_the_azure_hand_burns_somebody_who_has_every_debility(village):
    give(village, "Azure Hand", back=True)
    village.set("Rhianna", debilities="weakened, dazed, miserable")
    mark_consequence(village, "Azure Hand", "Scorched", dice=[2, 3])
    assert village["Rhianna"].hp == 18 - 5


def test_the_ring_vanishes_from_somebody_at_0_hp(village):
    give(village, MAW, back=True)
    village.set("Rhianna", hp=0)
    mark_consequence(village, MAW, "A Hole in the World")
    assert village["Rhianna"].all_items == [] and len(village["Rhianna"].debilities) == 3


def test_a_fourth_harm_costs_a_consequence_even_if_unlock_was_never_pressed(village):
    card = give(village, EFFIGY)
    for _ in range(3):
        card = village.press(card, "Mark")
    village.press(village.move("Surrogate Suffering"), "Perform the rite")
    diverted = village.press(village.do("harm", amount="5"), "Surrogate Suffering")
    assert village["Rhianna"].hp == 18 and progress(village, "Rhianna", EFFIGY).unlocks == 1
    assert "Tinder" in offered(diverted.then[0])


def test_a_weak_hit_calls_the_herd_only_for_a_consequence(village):
    unlock(village, "Shield of the Wisent Witch")
    card = village.move("Spirits of the Herd", [3, 3])
    assert "Might" not in labels(card)
    [choice] = village.press(card, "Might, for a consequence").then
    assert "Musk" in offered(choice) and counter(village, "Might") == 3


@pytest.mark.parametrize(("dice", "may_lash_out"), [([6, 6], False), ([4, 4], True)])
def test_only_a_weak_hit_lets_the_inflamed_lash_out(village, dice, may_lash_out):
    give(village, "Red Scepter")
    village.press(village.move("Charge the Scepter"), "Wet the crystal")
    assert ("They lash out" in labels(village.move("Inflame", dice))) == may_lash_out


def test_the_mighty_servants_fists_have_disadvantage(village):
    unlock(village, "Mindgem")
    assert village.do("damage", character="Mighty Servant", dice=[9, 2]).outcome == "3 damage"


# Rest


@pytest.mark.parametrize(
    ("name", "dreams"), [("Whispering Rocks", "Dark Dreams"), ("Twisted Spear", "Buried Dreams")]
)
def test_a_missed_dream_takes_one_nights_rest(village, name, dreams):
    village.outfit("Rhianna", "supplies x2")
    suffer(village, name, dreams)
    village.set("Rhianna", hp=2)
    assert dreams in words(village.do("camp"))
    village.move(dreams, [1, 1])
    rest(village)
    assert village["Rhianna"].hp == 2
    rest(village)
    assert village["Rhianna"].hp == 2 + 9


def test_nobody_rests_without_the_sword_that_they_cannot_part_with(village):
    village.outfit("Rhianna", "supplies x2")
    suffer(village, SWORD, "Never Out of Reach")
    village.set("Rhianna", hp=2)
    village.do("item give", item=SWORD, to="Caradoc")
    assert "Never Out of Reach" in words(village.do("camp"))
    rest(village)
    assert village["Rhianna"].hp == 2
    village.do("item give", item=SWORD, to="Rhianna", who=FRIEND)
    rest(village)
    assert village["Rhianna"].hp == 2 + 9


# Healing


def test_magic_passes_over_a_body_that_is_still_as_death_and_sleep_does_not(village):
    village.outfit("Rhianna", "supplies")
    suffer(village, "Hec'tumel Codex", "Cold-blooded", "Still as Death")
    village.pick(unlock(village, "Ineffable Words"), "Choose", "Word: Empower")
    village.set("Rhianna", hp=2)
    village.set("Caradoc", hp=2)
    village.press(village.move("Word: Empower"), "Forwards: heal", dice=[5])
    assert (village["Rhianna"].hp, village["Caradoc"].hp) == (2, 7)
    rest(village)
    assert village["Rhianna"].hp == 2 + 9


# Death's Door


def miss_at_deaths_door(village):
    village.set("Rhianna", hp=0)
    return village.move("Death's Door", [1, 1])


@pytest.mark.parametrize(
    ("name", "consequence", "insert", "tether"),
    [(SPHERE, "Tethered", "Ghost", SPHERE), (EFFIGY, "Rooted in the World", "Revenant", "")],
)
def test_a_consequence_chooses_the_insert(village, name, consequence, insert, tether):
    suffer(village, name, consequence)
    card = miss_at_deaths_door(village)
    assert "Dead" not in labels(card)
    [which] = village.press(card, "Lingers on").then
    assert labels(which) == [insert]
    village.press(which, insert)
    undeath = village["Rhianna"].undeath
    assert (undeath.insert, undeath.tether) == (insert.lower(), tether)


def test_a_wounded_soul_cannot_linger(village):
    suffer(village, MAW, "A Wounded Soul")
    card = miss_at_deaths_door(village)
    assert "Dead" in labels(card) and "Lingers on" not in labels(card)


# Fire


@pytest.mark.parametrize(("second_die", "damage"), [(7, 7), (1, 3)])
def test_fire_rolls_twice_against_ice_and_keeps_the_higher(village, second_die, damage):
    suffer(village, SPHERE, "Ice in the Flesh", "Quick to Melt")
    harm = village.do("harm", amount="d8", dice=[3])
    harm = village.press(harm, "Quick to Melt: fire", dice=[second_die])
    assert village["Rhianna"].hp == 18 - damage
    assert "Quick to Melt: fire" not in labels(harm)


def test_tinder_adds_a_die_before_armor_and_can_fell_its_bearer(village):
    suffer(village, EFFIGY, "Tinder")
    village.set("Rhianna", armor=3, hp=4)
    harm = village.press(village.do("harm", amount="2"), "Tinder: heat", dice=[5])
    assert village["Rhianna"].hp == 0 and "Death's Door" in words(harm) + str(labels(harm))


# The weather


def change_season(village, to, dice, **roller):
    card = village.do("season", to=to, who=GM, dice=dice, **roller)
    return card.outcome


@pytest.mark.parametrize("roller", [{}, {"character": "Caradoc"}, {"character": "Rhianna"}])
def test_wild_weather_spoils_one_season_whoever_rolls(village, roller):
    suffer(village, STORM, "A Storm Gathers", "A Ruinous Storm", "Months of Wild Weather")
    assert change_season(village, "spring", [6, 6], **roller) == "Miss"
    assert counter(village, "Spoiled season") == 0


def test_kind_weather_helps_another_roller_while_the_staff_is_at_home(village):
    card = unlock(village, "Azure Hand")
    for move in ("Battery", "Eye of the Storm"):
        card = village.pick(card, "Choose", move)
        for label in ("Mark", "Mark", "Mark", "Mark", "Unlock"):
            card = village.press(card, label)
    village.pick(card, "Choose", "Resonance")
    village.press(village.move("Resonance"), "Kind weather comes")
    village.outfit("Rhianna", "supplies")
    assert change_season(village, "spring", [1, 6, 6], character="Caradoc").startswith("Strong hit")
    assert counter(village, "Kind weather") == 0


# The bot's own figures


def test_a_follower_with_no_printed_hp_says_so_on_its_sheet(village):
    unlock(village, "Ring of Daagon")
    assert NO_PRINTED_HP in village["The Ring"].notes
    unlock(village, "Mindgem")
    assert NO_PRINTED_HP not in village["Mighty Servant"].notes


# A Seeker's starting arcana


def test_two_seekers_never_draw_the_same_arcanum(band):
    band.join("Vahid", "Seeker")
    band.join("Wenna", "Seeker", by=FRIEND)
    band.press(band.press(band.do("sheet"), "Draw arcana"), "Draw three", dice=[1, 1, 1])
    second = band.press(band.do("sheet", who=FRIEND), "Draw arcana", by=FRIEND)
    second = band.press(second, "Draw three", by=FRIEND, dice=[1, 1, 1])
    assert offered(second) == [printed_arcanum(arcanum_id).name for arcanum_id in arcanum_ids("minor")[3:6]]


def test_a_seeker_cannot_write_in_a_second_major_arcanum_to_read_its_back(band):
    band.join("Vahid", "Seeker")
    band.add("Vahid", "The Mindgem")
    band.add("Vahid", "The Red Scepter")
    offers = band.do("arcanum show")
    band.press(offers, "Make it real", beside="Mindgem")
    with pytest.raises(Refusal):
        band.press(offers, "Make it real", beside="Red Scepter")
    assert progress(band, "Vahid", "The Red Scepter") is None
