"""Reading the damage, slots and uses that a player types beside an item's name."""

import re
from dataclasses import dataclass

from bot.common.health import damage_dice, weapon_in
from bot.core import fields
from bot.core.text import plain_commas, split_list, unstopped
from bot.games.other.item import PlainItem

_NAME_AND_BRACKETS = re.compile(r"(?P<name>[^(]+?) ?\((?P<inside>[^()]+)\)(?P<rest>[^()]*)")
_USES = re.compile(r"(?:(?P<left>\d{1,4})/)?(?P<uses>\d{1,4}) uses?(?: each)?", re.IGNORECASE)
_SLOTS = re.compile(r"(?P<slots>\d{1,4}|no) slots?", re.IGNORECASE)
_DAMAGE = re.compile(r"(?P<dice>\d*d\d[\dd+ -]*?)(?: damage)?", re.IGNORECASE)
# Uses or slots at the end of the text. Slots need a comma, because `Backpack with 6 slots` says what the
# backpack holds.
_TRAILING_FIGURE = re.compile(
    r"(?:[,;] ?|(?::| [-–—]| with)? (?=\d+ use))(?P<figure>\d{1,4} uses?|(?:\d{1,4}|no) slots?)$",
    re.IGNORECASE,
)


@dataclass
class TypedFigures:
    """The figures of a single item. A figure that the player did not type is None."""

    damage: str | None = None
    slots: int | None = None
    uses: int | None = None
    uses_left: int | None = None

    def read(self, phrase: str) -> bool:
        """Record a phrase such as `2 slots`. Returns False if the phrase gives no new figure."""
        damage = _DAMAGE.fullmatch(phrase)
        if damage and self.damage is None:
            self.damage = damage_dice(damage["dice"])
            return True

        slots = _SLOTS.fullmatch(phrase)
        if slots and self.slots is None:
            if slots["slots"].isdecimal():
                self.slots = int(slots["slots"])
            else:  # `no slots`
                self.slots = 0
            return True

        uses = _USES.fullmatch(phrase)
        if uses and self.uses is None:
            self.uses = int(uses["uses"])
            if uses["left"]:
                self.uses_left = int(uses["left"])
            return True
        return False

    def agree_with(self, item: PlainItem) -> bool:
        """Whether the item has every figure that was typed."""
        return (
            self.damage in (None, item.damage)
            and self.slots in (None, item.slots)
            and self.uses in (None, item.uses)
            and self.uses_left in (None, item.uses_left)
        )

    def apply_to(self, item: PlainItem) -> None:
        if self.damage is not None:
            item.damage = self.damage
        if self.slots is not None:
            item.slots = self.slots
        if self.uses is not None:
            item.uses = self.uses
        if self.uses_left is not None:
            fields.check_out_of("Uses", self.uses_left, item.uses)
            item.used = item.uses - self.uses_left


def split_name_and_figures(typed: str) -> tuple[str, TypedFigures]:
    """Read `Halberd (d10, 2 slots, rusty)` or `Oil, 6 uses`. Words that are no figure stay in the name."""
    figures = TypedFigures()
    text = _read_trailing_figures(typed, figures)

    bracketed = _NAME_AND_BRACKETS.fullmatch(text)
    if bracketed is None:
        name, dice = weapon_in(text)
        if dice:
            figures.damage = dice
        return name, figures

    other_phrases = []
    for phrase in split_list(bracketed["inside"]):
        if not figures.read(phrase):
            other_phrases.append(phrase)
    name = bracketed["name"]
    if other_phrases:
        name += f" ({', '.join(other_phrases)})"
    return name + bracketed["rest"], figures


def _read_trailing_figures(text: str, figures: TypedFigures) -> str:
    """Record the uses and slots at the end of the text, and return the text that comes before them."""
    while True:
        trailing = _TRAILING_FIGURE.search(plain_commas(unstopped(text)))
        if trailing is None or trailing.start() == 0:  # A figure at the very start would leave no name.
            return text
        if not figures.read(trailing["figure"]):
            return text
        text = text[: trailing.start()]
