"""What a plain sheet holds, and what the GM has said about all of them."""

from pydantic import Field

from bot.core import limits, names
from bot.core.documents import Count, Document, Model, Name
from bot.core.items import CARRIED, Carrier
from bot.games.other.item import PlainItem

MOST_STATS = 20

# A full inventory takes no new line, but each stack may still split into unused, part-used and empty items.
_MOST_LINES = 3 * limits.ITEMS


class HouseRules(Document):
    kind = "other.rules"

    stats: list[Name] = Field(default=[], max_length=MOST_STATS)
    slots: Count = 0  # none are counted
    rolls_under: bool = False


class Score(Model):
    """HP, or a stat."""

    name: Name
    value: int = Field(default=0, ge=-limits.NUMBER, le=limits.NUMBER)
    most: int = Field(default=0, ge=-limits.NUMBER, le=limits.NUMBER)

    @property
    def identity(self) -> str:
        return self.name

    @property
    def figure(self) -> str:
        return str(self.value) if self.value == self.most else f"{self.value}/{self.most}"


class Adventurer(Carrier):
    kind = "other.adventurer"
    version = 3

    archetype: Name
    hp: Score = Score(name="HP")
    armor: Count = 0
    stats: list[Score] = Field(
        default=[], max_length=5 * MOST_STATS
    )  # with any that the GM has since dropped
    slots: Count | None = None  # by default, the campaign's
    conditions: list[Name] = Field(default=[], max_length=limits.ITEMS)
    items: list[PlainItem] = Field(default=[], max_length=_MOST_LINES)

    @property
    def item_lists(self) -> dict[str, list[PlainItem]]:
        return {CARRIED: self.items}

    @property
    def weapons(self) -> list[PlainItem]:
        return [item for item in self.items if item.damage]

    def scores(self, rules: HouseRules) -> list[Score]:
        """The stats that the GM has named, or else its own. One that it lacks is 0, and is not stored."""
        held = {names.fold(stat.name): stat for stat in self.stats}
        return [held.get(names.fold(name)) or Score(name=name) for name in rules.stats] or self.stats

    def room(self, rules: HouseRules) -> int:
        return rules.slots if self.slots is None else self.slots
