"""Dealing damage, with a weapon or with any dice."""

from bot.common.dice.odds import looks_like_dice
from bot.common.fights import wounds
from bot.common.health import damage_dice
from bot.core import item_labels, names
from bot.core.card import Card
from bot.core.refusal import Refusal
from bot.core.requests import Strike
from bot.core.text import code, listing, signed
from bot.core.turn import Turn
from bot.games.other.state import Adventurer


def weapons(turn: Turn, who: Adventurer) -> list[str]:
    """The labels of the items that have damage dice."""
    return list(item_labels.by_label(who.weapons))


def strike(turn: Turn, who: Adventurer, asked: Strike) -> Card:
    weapon, dice = _weapon_and_dice(turn, who, asked.item)
    if asked.bonus:
        dice += signed(asked.bonus)
    return wounds.roll_damage(turn, who, dice, weapon, asked.target)


def _weapon_and_dice(turn: Turn, who: Adventurer, typed: str | None) -> tuple[str, str]:
    """The label and the dice of the weapon that was typed. Dice may be typed instead, and have no label."""
    hint = f"Dice will do too, as in {code('item:d4')}, and {code('/item edit')} gives an item its damage."
    if typed is None:
        labels = weapons(turn, who)
        if len(labels) != 1:
            choices = listing(labels or ["a weapon"], "or")
            raise Refusal(f"Give {choices} as the {code('item')}. {hint}")
        typed = labels[0]

    if looks_like_dice(typed) and not _mentions_a_weapon(who, typed):
        return "", damage_dice(typed)
    matching_lines = item_labels.find(typed, who.weapons, "weapon", hint)
    weapon = matching_lines[0]  # The lines differ only in their uses left, and so have the same damage.
    return item_labels.label_of(weapon, who.weapons), weapon.damage


def _mentions_a_weapon(who: Adventurer, typed: str) -> bool:
    """Whether the text is a part of a weapon's name or, like `Needle (d12)`, contains a weapon's name."""
    weapon_names = [weapon.name for weapon in who.weapons]
    if names.matches(typed, weapon_names):
        return True
    return any(names.place_in(typed, name) >= 0 for name in weapon_names)  # -1 means that the name is absent.
