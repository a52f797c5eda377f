"""Foes of one kind who fight as one. The code calls them a band, as a `group` is a part of the party."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.common.fights.state import Fight, Foe
from bot.core import names
from bot.core.card import Card
from bot.core.documents import Character
from bot.core.game_parts import Part
from bot.core.turn import Turn

ENGAGED = "engaged"  # the condition of a foe that is busy with a character, and so is not part of its band


@dataclass(frozen=True, kw_only=True)
class BandRules(Part):
    """The part of a game in which a band of foes can attack a group follower with one roll."""

    # Is given the band, whose foes have only the attack that they use. None in a game with no such rule.
    attack: Callable[[Turn, Sequence[Foe], Character], Card] | None = None


def band_of(fight: Fight, foe: Foe) -> list[Foe]:
    """The standing foes of this foe's kind in its fight, without those that are engaged."""
    band = []
    for other in fight.standing_against(foe.group).values():
        is_engaged = any(names.same(condition, ENGAGED) for condition in other.conditions)
        if other.name == foe.name and not is_engaged:
            band.append(other)
    return band
