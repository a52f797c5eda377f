"""Reading the figures that a player types beside a new item's name, as in `Needle (d6, 2 slots)`."""

import re

from bot.common.health import damage_dice, weapon_in
from bot.core.documents import Count, Model, Name
from bot.core.quantities.words import QUOTED
from bot.core.refusal import Refusal
from bot.core.text import clip, code, dotted, plural, split_list
from bot.games.winters_bones.state.item import MOST_SLOTS, Item

# A name in quotes is matched too, so that any brackets inside the quotes are passed over.
_QUOTED_OR_BRACKETED = re.compile(rf"{QUOTED.pattern}| ?\((?P<inside>[^()]+)\)")
_DAMAGE = re.compile(r"(?P<dice>\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,2})?)(?: damage)?")
_NUMBER_THEN_SLOTS = re.compile(r"(?P<slots>\d{1,4}) slots?(?: each)?")
_SLOTS_THEN_NUMBER = re.compile(r"slots? (?P<slots>\d{1,4})")  # as an item's label has the slots


class TypedFigures(Model):
    """The figures that were typed for an item. A figure that the player did not type is None."""

    damage: Name | None = None
    slots: Count | None = None
    broken: bool | None = None
    treasure: bool | None = None

    def read(self, phrase: str) -> bool:
        """Record a phrase such as `2 slots`. Returns False if the phrase is not a figure."""
        phrase = phrase.strip().lower()
        damage = _DAMAGE.fullmatch(phrase)
        slots = _NUMBER_THEN_SLOTS.fullmatch(phrase) or _SLOTS_THEN_NUMBER.fullmatch(phrase)
        if damage:
            _require_first_mention(self.damage, "damage")
            self.damage = damage_dice(damage["dice"])
        elif slots:
            self._record_slots(int(slots["slots"]))
        elif phrase in ("no slot", "no slots"):
            self._record_slots(0)
        elif phrase in ("broken", "unbroken", "whole"):
            _require_first_mention(self.broken, "state")
            self.broken = phrase == "broken"
        elif phrase in ("treasure", "not treasure"):
            _require_first_mention(self.treasure, "treasure mark")
            self.treasure = phrase == "treasure"
        else:
            return False
        return True

    def _record_slots(self, slots: int) -> None:
        _require_first_mention(self.slots, "slots")
        if slots > MOST_SLOTS:
            raise Refusal(f"An item takes at most {MOST_SLOTS} slots, so it cannot take {slots}.")
        self.slots = slots

    def apply_to(self, item: Item) -> None:
        if self.damage is not None:
            item.damage = self.damage
        if self.slots is not None:
            item.slots = self.slots
        if self.broken is not None:
            item.broken = self.broken
        if self.treasure:
            item.treasure = True
        elif self.treasure is False and (item.is_unidentified or item.treasure):
            item.treasure = False  # listed gear needs no such mark, and would no longer stack

    def refuse_treasure(self) -> None:
        """Refuse the mark of treasure on an item that is being bought or crafted."""
        if self.treasure:
            raise Refusal(
                f"Treasure is found, and not bought or crafted, so leave out {code('treasure')}. "
                f"If the GM rules otherwise, {code('/item edit')} marks the item afterwards."
            )

    @property
    def line(self) -> str:
        """`Damage d6 · 2 slots each`. The line is empty if no figure was typed."""
        parts = []
        if self.damage:
            parts.append(f"Damage {self.damage}")
        if self.slots is not None:
            parts.append(f"{plural(self.slots, 'slot')} each")
        if self.broken is True:
            parts.append("Broken")
        if self.broken is False:
            parts.append("Whole")
        if self.treasure is True:
            parts.append("Treasure")
        if self.treasure is False:
            parts.append("Not treasure")
        return dotted(*parts)


def _require_first_mention(earlier_value: object, figure: str) -> None:
    if earlier_value is not None:
        raise Refusal(f"That name gives the item's {figure} twice. Give each figure once.")


def split_name_and_figures(typed: str) -> tuple[str, TypedFigures]:
    """Take the figures out of typed text. A count, and any words that are not figures, stay in the name."""
    figures = TypedFigures()
    name = _QUOTED_OR_BRACKETED.sub(lambda match: _read_brackets(match, figures), typed).strip()
    name = _read_after_commas(name, figures)
    if figures.damage is None:
        name, bare_dice = weapon_in(name)  # `Needle d6`
        if bare_dice:
            figures.damage = bare_dice
    if not name:
        raise Refusal(f"“{clip(typed, 80)}” needs a name before it, as in {code('Needle (d6, 2 slots)')}.")
    return name, figures


def _read_brackets(match: re.Match[str], figures: TypedFigures) -> str:
    """Record the figures in one pair of brackets, and return the text that is to stay in their place."""
    if match["inside"] is None:  # the match is a name in quotes
        return match[0]
    phrases = split_list(match["inside"])
    other_phrases = []
    for phrase in phrases:
        if not figures.read(phrase):
            other_phrases.append(phrase)
    if other_phrases == phrases:
        return match[0]
    if other_phrases:
        return f" ({', '.join(other_phrases)})"
    return ""


def _read_after_commas(text: str, figures: TypedFigures) -> str:
    """Record the figures at the end of `Needle, d6, 2 slots`, and return the text before the figures."""
    while "," in text:
        start, _, last_phrase = text.rpartition(",")
        if not figures.read(last_phrase):
            break
        text = start.strip()
    return text
