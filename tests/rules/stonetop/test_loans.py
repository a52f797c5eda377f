"""Correcting what is on loan with `/steading set`."""

import pytest

from bot.games.stonetop.steading_state import Loan, Steading

NORTHS_HORSE = ("Draft horse", 1, "north", True)
SOUTHS_HORSE = ("Draft horse", 1, "south", True)
SOUTHS_WAGON = ("Wagon", 1, "south", True)


def lend_to_two_groups(turn):
    turn.campaign.one(Steading).loans = [
        Loan(asset=asset, count=count, group=group, fresh=fresh)
        for asset, count, group, fresh in (NORTHS_HORSE, SOUTHS_HORSE, SOUTHS_WAGON)
    ]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("+cart", [NORTHS_HORSE, SOUTHS_HORSE, SOUTHS_WAGON, ("Cart", 1, "main", False)]),
        ("+wagon", [NORTHS_HORSE, SOUTHS_HORSE, ("Wagon", 2, "south", True)]),
        ("+draft horse", [NORTHS_HORSE, SOUTHS_HORSE, SOUTHS_WAGON, ("Draft horse", 1, "main", False)]),
        ("-draft horse", [NORTHS_HORSE, SOUTHS_WAGON]),
        ("2 draft horses", [NORTHS_HORSE, SOUTHS_HORSE]),
        ("none", []),
    ],
)
def test_an_edit_leaves_each_group_its_other_loans(village, typed, expected):
    village.play(lend_to_two_groups)
    village.set_steading(assets_out=typed)
    assert [(loan.asset, loan.count, loan.group, loan.fresh) for loan in village.steading.loans] == expected
