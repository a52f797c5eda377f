"""The bands that a total of 2d6 falls in, and the three outcomes of a move."""

from enum import IntEnum
from typing import Literal, get_args

from bot.core.card import Tone

Band = Literal["6-", "7-9", "10+", "12+"]  # as a band, 10+ stops at 11
BANDS: tuple[Band, ...] = get_args(Band)


def band_of(total: int) -> Band:
    if total >= 12:
        return "12+"
    if total >= 10:
        return "10+"
    if total >= 7:
        return "7-9"
    return "6-"


class Tier(IntEnum):
    """A move's outcome. A better outcome compares as greater."""

    MISS = 0
    WEAK = 1
    STRONG = 2

    @classmethod
    def of(cls, band: Band) -> "Tier":
        if band == "6-":
            return cls.MISS
        if band == "7-9":
            return cls.WEAK
        return cls.STRONG

    @property
    def key(self) -> str:
        """What the TOML files call this outcome: `strong`, `weak` or `miss`."""
        return self.name.lower()

    @property
    def words(self) -> str:
        return _WORDS[self]

    @property
    def tone(self) -> Tone:
        return _TONES[self]


_WORDS = {Tier.MISS: "Miss", Tier.WEAK: "Weak hit", Tier.STRONG: "Strong hit"}
_TONES = {Tier.MISS: Tone.BAD, Tier.WEAK: Tone.MIXED, Tier.STRONG: Tone.GOOD}
