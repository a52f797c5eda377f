"""What Stonetop's rules note beside their cards."""

from bot.core.events import (
    Gained,
    Gave,
    Harmed,
    Healed,
    Left,
    LevelledUp,
    MarkedXp,
    Rolled,
    RolledDamage,
    SeasonBegan,
    Spent,
    Travelled,
)
from tests.support.paper import FRIEND, GM


def test_a_miss_is_a_roll_and_a_mark_of_xp(village):
    village.do("forage", dice=[1, 2])
    her = village["Rhianna"].id
    assert village.played.record.events == [
        Rolled(who=her, what="Forage", total=5, outcome="Miss", margin=-2),
        MarkedXp(who=her, amount=1),
    ]


def test_damage_carries_its_total_and_piercing(village):
    village.outfit("Caradoc", "warhammer")
    village.do("damage", item="warhammer", bonus=1, who=FRIEND, dice=[6])
    assert village.noted(RolledDamage) == [RolledDamage(who=village["Caradoc"].id, amount=7, piercing=2)]


def test_harm_counts_what_got_through_and_healing_what_was_missing(village):
    her = village["Rhianna"].id
    village.outfit("Rhianna", "thick hides, supplies")
    village.do("harm", amount="4")
    assert village.noted(Harmed) == [Harmed(who=her, amount=3, left=15)]
    village.do("recover")
    assert village.played.record.events == [Spent(who=her, thing="Supplies"), Healed(who=her, amount=3)]


def test_finds_gifts_and_meals(village):
    her, him = village["Rhianna"].id, village["Caradoc"].id
    village.press(village.do("forage", dice=[4, 4, 5]), "Provisions: 5 uses", dice=[1])
    assert village.noted(Gained) == [Gained(who=her, thing="Provisions", count=5)]
    village.do("item give", item="provisions", to="Caradoc", uses=1)
    assert village.noted(Gave) == [Gave(who=her, to=him, thing="Provisions")]
    village.do("travel", days=2)
    assert village.played.record.events == [
        Travelled(group="main", days=2),
        Spent(who=her, thing="Provisions", count=3),
        Spent(who=him, thing="Provisions", count=1),
    ]


def test_levels_seasons_and_deaths(village):
    her = village["Rhianna"].id
    village.do("season", who=GM, dice=[3, 3, 2])
    assert village.noted(SeasonBegan) == [SeasonBegan(season="summer", year=1)]
    village.set("Caradoc", xp=8)
    village.do("move", name="Level Up", who=FRIEND)
    assert village.noted(LevelledUp) == [LevelledUp(who=village["Caradoc"].id, level=2)]
    village.do("character retire", name="Rhianna", dead=True)
    assert village.noted(Left) == [Left(who=her, dead=True)]
