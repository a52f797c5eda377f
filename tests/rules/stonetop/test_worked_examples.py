"""Book I's worked examples and its notes on the rules, played with its figures. Each names its page."""

import pytest

from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, GM, labels, offered, words


def marshal(band, *moves):
    """Rhianna, whose crew are stealthy archers."""
    band.join("Rhianna", "Marshal", *moves, background="Luminary")
    band.set("Crew", tags="archers, stealthy")


# Damage, halving and armor


def test_advantage_on_damage_doubles_only_the_main_die(band):
    """Page 230: a Heavy who strikes hard keeps the better d10, and adds one d6."""
    band.join("Ann", "Heavy")
    card = band.press(band.move("Clash", [5, 5], who="Ann"), "Damage +1d6", dice=[3, 9, 2])
    assert "= 11 damage" in words(card)


def test_two_advantages_are_one_die_and_one_disadvantage_cancels_both(band):
    """Page 230."""
    marshal(band)
    assert "Weak hit · 9" in words(band.move("Muster", [1, 4, 5], mode="advantage"))
    band.set_steading(debilities="diminished")
    assert "Miss · 5" in words(band.move("Pull Together", [1, 4], mode="advantage"))


def test_an_attack_is_halved_upward_and_before_armor(band):
    """Page 217: Caradoc holds a doorway with a shield, and 5 damage costs him 2 HP."""
    band.join("Caradoc", "Would-be Hero")
    band.outfit("Caradoc", "shield, spear")
    defend = band.move("Defend", [5, 5], who="Caradoc")
    assert band["Caradoc"].readiness == 4
    band.press(band.move("Clash", [2, 2], who="Caradoc"), "Still defending")
    band.press(band.do("harm", amount="d6+1", dice=[4]), "Halve an attack · Caradoc")
    struck = band.press(defend, "Strike back", dice=[6, 2])
    assert "= 2 damage" in words(struck)
    assert (band["Caradoc"].hp, band["Caradoc"].readiness) == (14, 2)


def test_a_playbooks_halving_comes_before_armor_too(band):
    """Page 216: 9 is halved to 5, and a hauberk leaves 3."""
    band.join("Ann", "Would-be Hero", "I Get Knocked Down")
    band.outfit("Ann", "hauberk")
    band.press(band.do("harm", amount="9"), "I Get Knocked Down")
    assert band["Ann"].hp == 13


def test_armor_softens_damage_taken_but_not_hp_lost(band):
    """Page 239: a Vessel loses 2d4, where an Impetuous Youth takes it as damage."""
    band.join("Ann", "Blessed", background="Vessel")
    band.join("Bob", "Would-be Hero", background="Impetuous Youth", by=FRIEND)
    for name in ("Ann", "Bob"):
        band.outfit(name, "hauberk")
    band.do("counter", name="Stock", value=0)
    band.press(band.move("Vessel", who="Ann"), "2d4 HP for 1 Stock", dice=[2, 3])
    band.press(band.move("Clash", [1, 1], who="Bob"), "Impetuous Youth: get hurt", dice=[2, 3], by=FRIEND)
    assert (band["Ann"].hp, band["Bob"].hp) == (18 - 5, 16 - 3)


def test_with_every_debility_marked_there_is_no_breaking_free(band):
    """Page 241."""
    band.join("Ann", "Heavy", "Unfettered", debilities="weakened, dazed")
    assert labels(band.move("Unfettered", who="Ann")) == ["Break free"]
    band.set("Ann", miserable="yes")
    assert labels(band.move("Unfettered", who="Ann")) == []


def test_caradoc_in_the_alley(band):
    """Pages 409 to 411: a 4 becomes a weak hit for the loss of his knife, and his anger acts twice."""
    band.join("Caradoc", "Would-be Hero", background="Impetuous Youth")
    band.do("foe add", name="Thug", hp=6, who=GM)
    card = band.press(band.move("Clash", [2, 2], who="Caradoc"), "Impetuous Youth: lose something")
    assert "counted as 7-9" in words(card) and band["Caradoc"].xp == 0
    assert "= 3 damage" in words(band.press(card, "Deal damage", dice=[3]))
    card = band.press(band.move("Anger is a Gift", who="Caradoc"), "Blaze with anger")
    for left in ("1", "0"):
        card = band.press(card, "Act suddenly")
        assert band.counter("Caradoc", "Resolve") == left
    assert labels(card) == ["Blaze with anger"]


# "Any roll" takes in damage (pages 231 and 525)


def test_diligence_adds_to_a_friends_damage(band):
    band.join("Ann", "Judge")
    band.join("Bob", "Fox", by=FRIEND)
    band.do("counter", name="Diligence", value=1)
    card = band.press(band.do("damage", who=FRIEND, dice=[4]), "Chronicler of Stonetop: Diligence · Ann")
    assert "= 5 damage" in words(card) and band.counter("Ann", "Diligence") == "0/3"


def test_nagging_doubts_spoil_damage_too(band):
    marshal(band, "We Happy Few")
    band.move("We Happy Few", [1, 1])
    assert "= 2 damage" in words(band.do("damage", dice=[8, 2]))


def test_an_easy_shot_can_blot_out_the_sun(band):
    """Page 222: a shot that needs no roll is still Let Fly."""
    band.join("Ann", "Ranger", "Blot Out the Sun")
    band.outfit("Ann", "composite bow")
    card = band.do("damage", item="composite bow", dice=[2])
    card = band.press(card, "Blot Out the Sun: advantage", dice=[7])
    assert "= 8 damage" in words(card) and "low ammo" in words(card)


# Followers


def test_a_follower_has_none_of_their_leaders_moves(band):
    """Page 463."""
    band.join("Ann", "Ranger", "Big Game Hunter")
    band.recruit("Wolf")
    assert labels(band.do("damage", character="Ann", dice=[4])) == ["Big Game Hunter"]
    assert labels(band.do("damage", character="Wolf", dice=[4])) == []
    band.join("Bob", "Marshal", "We Happy Few", background="Penitent", by=FRIEND)
    with pytest.raises(Refusal):
        band.order("Crew", "We Happy Few", by=FRIEND)


def test_two_of_the_crew_shoot_at_the_hagr(band):
    """Page 463: archers make it a 7, and the second bow makes a 4 into 5."""
    marshal(band)
    band.outfit("Crew", "bow")
    card = band.order("Crew", "Let Fly", [3, 3], fits="archers", member="1, 2")
    assert "Weak hit · 7" in words(card)
    card = band.press(card, "Deplete ammo", dice=[4])
    assert "= 5 damage" in words(card) and "low ammo" in words(card)


def test_a_swarm_harms_each_of_a_veteran_crew_apart(band):
    """Pages 470 and 472: 8 HP each, in thick hides."""
    marshal(band)
    band.answer(band.change("Rhianna", "moves", "+Veteran Crew"), "2 more HP each")
    band.outfit("Crew", "bow, hatchet, thick hides")
    band.do("harm", character="Crew", member="all", amount="d8", dice=[1, 4, 5, 5, 6, 8])
    assert [one.hp for one in band["Crew"].members] == [8, 5, 4, 4, 3, 1]


def test_a_crew_grows_in_each_way_only_once(band):
    """Page 126 has one box for each."""
    marshal(band)
    band.answer(band.change("Rhianna", "moves", "+Veteran Crew"), "2 more HP each")
    assert offered(band.change("Rhianna", "moves", "+Veteran Crew")) == ["Two more tags", "Damage d8"]


@pytest.mark.parametrize(
    ("kind", "tag", "picks"),
    [
        ("Bird", "tiny", 4),
        ("Critter", "tiny", 5),
        ("Brute", "tough", 3),
        ("Predator", "fierce", 3),
        ("Steed", "large", 4),
    ],
)
def test_each_kind_of_companion_has_one_tag_before_its_picks(band, kind, tag, picks):
    """Page 143."""
    band.join("Ann", "Ranger")
    panel = band.answer(band.change("Ann", "moves", "+Animal Companion"), kind)
    assert tag in band["Companion"].tags and tag not in offered(panel)
    assert panel.controls[0].most == picks


# The road


def test_read_the_land_before_the_mudslide(band):
    """Page 323: Rhianna's advantage makes a 10+, which saves one of the two who missed."""
    band.join("Rhianna", "Marshal", "Read the Land")
    band.join("Vahid", "Seeker", by=FRIEND)
    band.join("Caradoc", "Would-be Hero", by=GM)
    band.press(band.move("Read the Land"), "Act on it")
    panel = band.press(band.do("struggle"), "DEX", dice=[1, 5])
    panel = band.press(panel, "Read the Land: advantage: Rhianna", dice=[5])
    panel = band.press(band.press(panel, "DEX", dice=[2, 3], by=FRIEND), "DEX", dice=[1, 3], by=GM)
    assert "advantage: Read the Land" in words(panel)
    band.pick(panel, "out of a spot", "Vahid")
    assert [band[name].xp for name in ("Rhianna", "Vahid", "Caradoc")] == [0, 0, 1]


def test_forage_finds_no_more_stock_than_the_pouch_holds(band):
    """Page 108."""
    band.join("Blodwen", "Blessed", background="Raised by Wolves")
    band.do("counter", name="Stock", value=1)
    band.press(band.do("forage", dice=[1, 4, 4, 6]), "Stock: 2")
    assert band.counter("Blodwen", "Stock") == "3/3" and band.gear("Blodwen") == []


# At home


def test_a_weeks_rite_prepares_the_crew_as_one(band):
    """Page 525: the crew holds 1 Preparation between them, which is good on damage too."""
    marshal(band)
    band.press(band.move("Bolster", who="Crew"), "A week")
    assert band["Crew"].preparation == 1
    card = band.press(band.do("damage", character="Crew", dice=[4]), "Preparation")
    assert "= 5 damage" in words(card) and band["Crew"].preparation == 0


def test_vahid_walks_through_the_fire(band):
    """Page 525: Preparation makes his 6 a 7."""
    band.join("Vahid", "Seeker")
    band.press(band.move("Bolster", who="Vahid"), "A week")
    card = band.press(band.move("Defy Danger", [3, 3], who="Vahid", stat="CON"), "Preparation")
    assert "Weak hit · 7" in words(card) and (band["Vahid"].preparation, band["Vahid"].xp) == (0, 0)


def test_rhianna_bellows_to_deploy(band):
    """Page 527."""
    marshal(band, "Stentorian")
    band.press(band.move("Stentorian"), "Into battle")
    card = band.press(band.move("Deploy", [1, 4]), "Stentorian", dice=[4])
    assert "Weak hit · 8" in words(card) and band.counter("Rhianna", "Command") == "1/2"


def test_rhianna_musters_with_logistics(band):
    """Pages 533 and 535: an 8 buys +1 Defenses, and Fortunes fall to +0."""
    marshal(band)
    card = band.move("Muster", [1, 4, 4])
    assert "Weak hit · 8" in words(card) and "advantage: Logistics" in words(card)
    band.press(card, "Defenses +1")
    assert band.steading.fortunes == 0
    assert "+1 Defenses = 9" in words(band.move("Deploy", [4, 4]))


def test_blodwen_reaches_level_six(band):
    """Page 529: 19 XP leaves 3, a move of the new level is open, and the pouch holds 6."""
    band.join("Blodwen", "Blessed", "Healer's Arts", level=5, xp=19)
    band.answer(band.move("Level Up", who="Blodwen"), "Suck the Poison Out")
    blodwen = band["Blodwen"]
    assert (blodwen.level, blodwen.xp, band.counter("Blodwen", "Stock")) == (6, 3, "6/6")
    assert "Suck the Poison Out" in blodwen.moves


def test_a_seekers_pouch_grows_at_even_levels_and_is_plain_until_big_magic(band):
    """Page 528 gives the Stock to anyone with a sacred pouch."""
    band.join("Vahid", "Seeker", xp=8 + 10 + 12)
    done = band.answer(band.move("Level Up", who="Vahid"), "Initiate of the Secret Arts", "Veil")
    assert band.counter("Vahid", "Stock") == "4/4" and done.controls == []
    band.answer(band.move("Level Up", who="Vahid"), "Attuned")
    panel = band.answer(band.move("Level Up", who="Vahid"), "Initiate of the Secret Arts", "Big Magic")
    assert band.counter("Vahid", "Stock") == "7/7"
    assert band.answer(panel, "Sealed").controls == []


def test_a_move_that_is_replaced_takes_its_benefits_with_it(band):
    """Pages 55 and 529: a Trailblazer's miss on a journey is a miss."""
    band.join("Ann", "Ranger", "Trailblazer", level=6)
    assert labels(band.move("Defy Danger", [2, 3], who="Ann", stat="CON")) == ["Take back XP"]
    assert labels(band.move("Defy Danger", [5, 5], who="Ann", stat="CON")) == ["Trailblazer"]
