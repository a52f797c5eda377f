import pytest

from bot.common.dice import rolls
from bot.common.dice.macros import Macro
from bot.core.events import RolledDice
from bot.core.refusal import Refusal


@pytest.fixture
def lucky(barrow):
    for name, value in (
        ("Luck", 1),
        ("Luck Points", 10),
        ("Gran's Favour", 100),
        ("Luck 2", 50),
        ("Curse", -2),
    ):
        barrow.do("counter", name=name, value=value)
    return barrow


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("d6+Luck Points", 13),
        ("d6 + luck points + 2", 15),
        ("d6+Luck Points+Luck at the gate", 14),
        ("d6+Luck", 4),
        ("d6+Luck at the gate", 4),
        ("d6+Luck-2", 2),
        ("d6+Luck 2", 53),
        ("d6+Gran's Favour", 103),
        ("max(d6, Luck Points)", 10),
        ("d6 # +Luck Points", 3),
        ("d6+Curse", 1),
        ("sling+Luck Points", 14),
        ("charm+1", 14),
    ],
)
def test_the_longest_name_is_the_one_that_is_added(lucky, typed, total):
    macros = [Macro("sling", "d6+Luck"), Macro("charm", "d6+Luck Points")]
    lucky.play(rolls.roll, typed, saved=macros, dice=[3])
    assert [event.total for event in lucky.noted(RolledDice)] == [total]


@pytest.mark.parametrize("typed", ["d6+Luck Poin", "d6+Luck Point"])
def test_part_of_the_longer_name_is_not_taken_for_a_label(lucky, typed):
    with pytest.raises(Refusal, match="Luck or Luck Points"):
        lucky.play(rolls.roll, typed)
