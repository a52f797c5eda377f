"""Which assets count toward the Herd of Horses."""

import json

import pytest

from bot.core.campaign import Stored
from bot.games.stonetop.steading_state import Steading
from tests.support.paper import GM

STRONG, MISS = [5, 5], [1, 1]


def gain_the_herd(village):
    village.do("improvement add", name="Herd of Horses", who=GM)


def winters_feed(village):
    """The Surplus that the herd eats as winter begins, besides the 1 that the people eat."""
    village.set_steading(surplus=20)
    village.do("season", to="winter", who=GM, dice=[1, *STRONG])
    return 20 - 1 - village.steading.surplus


def store_as_version_2(village, assets):
    body = {
        "id": Steading.kind,
        "name": "Stonetop",
        "assets": assets,
        "improvements": [{"name": "Herd of Horses"}],
    }
    village.stored[Steading.kind] = Stored(Steading.kind, Steading.kind, "Stonetop", 2, json.dumps(body))


@pytest.mark.parametrize(
    ("asset", "feed"), [("Saw horse", 2), ("Horse harness", 2), ("draft horses", 3), ("Yearlings", 3)]
)
def test_only_a_whole_listed_name_counts(village, asset, feed):
    gain_the_herd(village)
    village.set_steading(assets=f"+6 {asset}")
    assert winters_feed(village) == feed


def test_the_gm_lists_another_name_and_can_undo_that(village):
    gain_the_herd(village)
    village.set_steading(assets="+6 Hill ponies", counted_as_horses="+hill pony")
    assert winters_feed(village) == 3
    for _ in ("the season", "the Surplus", "the name"):
        village.do("undo", who=GM)
    assert winters_feed(village) == 2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("2 Draft horse", {"Horse": 12}),
        ("2 Draft horse, 3 Horse, 1 Saw horse", {"Horse": 12, "Saw horse": 1}),
        ("15 Horse", {"Horse": 15}),
        ("none", {"Horse": 12}),
    ],
)
def test_a_new_herd_has_at_least_a_dozen_horses(village, before, after):
    village.set_steading(assets=before)
    gain_the_herd(village)
    assert village.steading.assets == after


def test_a_steading_from_0_2_0_feeds_the_same_herd_as_before(village):
    store_as_version_2(
        village, {"Herd of horses": 9, "Draft horse": 2, "Wild yearlings": 7, "Horse harness": 6}
    )
    assert village.steading.counted_as_horses == ["Herd of horses"]
    assert winters_feed(village) == (9 + 2 + 7) // 6


def test_a_steading_from_0_2_0_breeds_the_same_herd_as_before(village):
    store_as_version_2(village, {"Herd of horses": 9, "Wild yearlings": 7, "Spring foals": 4})
    village.do("season", to="summer", who=GM, dice=[*MISS, 1, 2])
    assert village.steading.assets == {"Herd of horses": 16, "Wild yearlings": 4, "Spring foals": 3}
