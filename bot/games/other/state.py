"""What a plain sheet holds, and the GM's settings for all the sheets."""

from pydantic import Field

from bot.core import limits, names
from bot.core.documents import Count, Document, Model, Name
from bot.core.items import CARRIED, Carrier
from bot.games.other.item import PlainItem

MOST_STATS = 20

# A sheet also keeps its values for the stats that the GM has since dropped.
_MOST_STORED_STATS = 5 * MOST_STATS
# A full inventory takes no new line, but each stack may still split into unused, part-used and empty items.
_MOST_LINES = 3 * limits.ITEMS
# What the usual abbreviations of stats stand for.
_STATS_IN_FULL = {
    "str": ["Strength"],
    "dex": ["Dexterity"],
    "con": ["Constitution"],
    "int": ["Intelligence"],
    "wis": ["Wisdom"],
    "cha": ["Charisma"],
    "wil": ["Will", "Willpower"],
}


class HouseRules(Document):
    """The GM's settings, which `/game set` changes."""

    kind = "other.rules"

    stats: list[Name] = Field(default=[], max_length=MOST_STATS)
    slots: Count = 0  # for each character; with 0, slots are not counted
    rolls_under: bool = False  # Players roll at or under a stat, as in `d20<=STR`, and do not add the stat.


class Score(Model):
    """HP, or a stat: its present `value`, and its maximum, `most`."""

    name: Name
    value: int = Field(default=0, ge=-limits.NUMBER, le=limits.NUMBER)
    most: int = Field(default=0, ge=-limits.NUMBER, le=limits.NUMBER)

    @property
    def identity(self) -> str:
        return self.name

    @property
    def full_names(self) -> list[str]:
        """The words that the score's name is short for, such as Strength for STR."""
        return _STATS_IN_FULL.get(names.fold(self.name), [])

    @property
    def figure(self) -> str:
        """`12`, or `9/12` while the score is below its maximum."""
        if self.value == self.most:
            return str(self.value)
        return f"{self.value}/{self.most}"


class Adventurer(Carrier):
    """A character's plain sheet."""

    kind = "other.adventurer"
    version = 3

    archetype: Name
    hp: Score = Score(name="HP")
    armor: Count = 0
    stats: list[Score] = Field(default=[], max_length=_MOST_STORED_STATS)
    slots: Count | None = None  # with None, the number in the house rules applies
    conditions: list[Name] = Field(default=[], max_length=limits.ITEMS)
    items: list[PlainItem] = Field(default=[], max_length=_MOST_LINES)

    @property
    def item_lists(self) -> dict[str, list[PlainItem]]:
        return {CARRIED: self.items}

    @property
    def has_hp_set(self) -> bool:
        """Whether anybody has given the character HP. A sheet that is made without HP has a maximum of 0."""
        return self.hp.most != 0

    @property
    def weapons(self) -> list[PlainItem]:
        return [item for item in self.items if item.damage]

    @property
    def slots_filled(self) -> int:
        return sum(item.slots * item.count for item in self.items)

    def stats_in_use(self, rules: HouseRules) -> list[Score]:
        """The stats that the GM has named or, if the GM has named none, the sheet's own stats.

        A named stat that the sheet lacks is given as 0, and is not stored.
        """
        if not rules.stats:
            return self.stats
        stored = {names.fold(stat.name): stat for stat in self.stats}
        return [stored.get(names.fold(name), Score(name=name)) for name in rules.stats]

    def slot_limit(self, rules: HouseRules) -> int:
        """How many slots of gear the character can carry. 0 means that slots are not counted."""
        if self.slots is None:
            return rules.slots
        return self.slots
