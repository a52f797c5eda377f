"""Taking one change out of a list whose entries are not models."""

import pytest

from bot.common.undo.reverting import Conflict, reverted

A, B, C = ("a", 1), ("b", 2), ("c", 3)


@pytest.mark.parametrize(
    ("before", "after", "now", "expected"),
    [
        ([], [A], [A, B], [B]),
        ([A], [], [B], [A, B]),
        ([A, A], [A, A, B], [A, A, B, C], [A, A, C]),
        ([A], [A, A], [A, A, B], [A, B]),
        ([], [A], [A, ()], [()]),
        (["a", "a"], ["a"], ["a", "b"], ["a", "a", "b"]),
    ],
)
def test_a_tuple_in_a_list_stays_one_entry(before, after, now, expected):
    assert reverted(before, after, now) == expected


def test_a_list_of_tuples_that_hold_lists_is_reverted_whole_or_not_at_all():
    first, second = ("a", [1]), ("b", [2])
    assert reverted([], [first], [first]) == []
    with pytest.raises(Conflict):
        reverted([], [first], [first, second])
