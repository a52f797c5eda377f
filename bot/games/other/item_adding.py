"""`/item add`. A figure that the player leaves out is copied from an item of that name in the party."""

import re
from dataclasses import replace

from bot.common.inventory.listing import edit_button
from bot.core import limits, names, quantities
from bot.core.card import Card
from bot.core.events import Gained
from bot.core.refusal import Refusal
from bot.core.requests import NewItem
from bot.core.text import code, dotted, listing, tidy
from bot.core.turn import Turn
from bot.games.other.gear import receive
from bot.games.other.item import PlainItem
from bot.games.other.item_lookup import item_names
from bot.games.other.sheet import slots_line
from bot.games.other.state import Adventurer
from bot.games.other.typed_figures import TypedFigures, split_name_and_figures

_MENTIONS_ARMOR = re.compile(r"\d armou?r|armou?r \+?\d", re.IGNORECASE)
_MENTIONS_USES = re.compile(r"\b(uses?|charges|doses)\b", re.IGNORECASE)


def catalog(turn: Turn) -> list[str]:
    """The names to suggest for a new item."""
    return [item.name for item in _party_items(turn)]


def add(turn: Turn, who: Adventurer, new: NewItem) -> Card:
    held_names = item_names(turn, who)
    typed_name, figures = _read_request(new, held_names)
    quantity = quantities.to_gain(typed_name, listed=[], held=held_names)
    item = _new_item(turn, who, quantity.name, figures)
    item.count = quantity.total(new.count)
    turn.note(Gained(who=who.id, thing=item.name, count=item.count))

    card = Card(dotted(f"Add {item.name}", who.name))
    assumptions = _assumptions(turn, who, item, quantity.name, figures)
    card.lines = [receive(who, [item]), slots_line(turn, who)]
    if assumptions:
        card.footer = " ".join(assumptions)
        line = next(line for line in who.items if line.stacks_with(item))
        card.controls.append(edit_button(who, line))
    if _MENTIONS_ARMOR.search(quantity.name):
        card.lines.append(f"Armor is a figure of its own, which {code('/character set')} changes.")
    return card


def _read_request(new: NewItem, held_names: list[str]) -> tuple[str, TypedFigures]:
    """The typed name, with any count still in it, and the figures. An option overrides a typed figure."""
    typed = tidy(new.name, "An item's name", 2 * limits.NAME)
    # The whole name of a held item is taken as it stands, even if the name ends in something like a figure.
    if names.in_full(typed, held_names) and "(" not in typed:
        name, figures = typed, TypedFigures()
    else:
        name, figures = split_name_and_figures(typed)
    if new.load is not None:
        figures.slots = new.load
    if new.uses is not None:
        figures.uses = new.uses
    return name, figures


def _party_items(turn: Turn) -> list[PlainItem]:
    items = []
    for who in turn.in_play(Adventurer):
        items += who.items
    return items


def _namesakes(typed_name: str, items: list[PlainItem]) -> list[PlainItem]:
    name = names.in_full(typed_name, [item.name for item in items])
    if name is None:
        return []
    return [item for item in items if names.fold(item.name) == names.fold(name)]


def _new_item(turn: Turn, who: Adventurer, typed_name: str, figures: TypedFigures) -> PlainItem:
    """A single new item. Namesakes on the character's own sheet count before those on other sheets."""
    own_namesakes = _namesakes(typed_name, who.items)
    namesakes = own_namesakes or _namesakes(typed_name, _party_items(turn))
    if namesakes:
        as_typed = PlainItem(name=namesakes[0].name)
    else:
        as_typed = PlainItem(name=tidy(typed_name, "An item's name"))
    figures.apply_to(as_typed)

    # Figures that were not typed are copied from the namesakes, and by preference from the namesakes that
    # have the typed figures. The uses left are not compared, because a namesake may be partly used.
    lasting_figures = replace(figures, uses_left=None)
    agreeing = [item for item in namesakes if lasting_figures.agree_with(item)]
    copies = _distinct_copies(agreeing or namesakes, as_typed.name, figures)
    if len(copies) == 1:
        return copies[0]

    # There is no namesake, or the namesakes differ. The player is asked only about items on their own sheet.
    is_complete_as_typed = any(copy.stacks_with(as_typed) for copy in copies)
    if own_namesakes and agreeing and not is_complete_as_typed:
        choices = listing((copy.describe() for copy in copies), "or")
        raise Refusal(f"{as_typed.name} could be {choices}. Which do you mean to add?")
    return as_typed


def _distinct_copies(originals: list[PlainItem], name: str, figures: TypedFigures) -> list[PlainItem]:
    """New items like the originals, with the typed figures. Wear, notes and tracks are not copied."""
    copies: list[PlainItem] = []
    for original in originals:
        copy = PlainItem(name=name, slots=original.slots, uses=original.uses, damage=original.damage)
        figures.apply_to(copy)
        if not any(copy.stacks_with(earlier) for earlier in copies):
            copies.append(copy)
    return copies


def _assumptions(
    turn: Turn, who: Adventurer, item: PlainItem, typed_name: str, figures: TypedFigures
) -> list[str]:
    """A sentence for each figure that the item got by default, where the player may have meant another."""
    assumptions = []
    if not item.uses and _MENTIONS_USES.search(typed_name):
        assumptions.append("It has no uses to spend.")

    counts_slots = bool(slots_line(turn, who))
    has_default_slots = item.slots == 1 and figures.slots is None
    if counts_slots and has_default_slots and (item.count > 1 or "(" in typed_name):
        assumptions.append("One slot each.")
    return assumptions
