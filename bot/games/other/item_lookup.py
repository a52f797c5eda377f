"""Finding the items on a sheet that typed text means."""

from bot.common import counters
from bot.common.just_gone import refuse_if_just_gone
from bot.core import item_labels, names, quantities
from bot.core.items import with_ids
from bot.core.quantities import Quantity
from bot.core.refusal import Refusal
from bot.core.requests import Portion
from bot.core.text import code, listing
from bot.core.turn import Turn
from bot.games.other.item import PlainItem
from bot.games.other.state import Adventurer
from bot.games.other.typed_figures import TypedFigures, split_name_and_figures


def item_names(turn: Turn, who: Adventurer) -> list[str]:
    return [item.name for item in who.items]


def find_portion(turn: Turn, who: Adventurer, portion: Portion) -> tuple[list[PlainItem], Quantity]:
    """The lines that were chosen on a card, or else the lines that the portion's typed text means."""
    if portion.item_ids:
        lines = with_ids(who.items, portion.item_ids)
        return lines, Quantity(lines[0].name)
    return find_items(turn, who, portion.item)


def find_items(turn: Turn, who: Adventurer, typed: str) -> tuple[list[PlainItem], Quantity]:
    """Find the inventory lines that typed text means, and return the lines with any count in the text.

    The lines differ only in their uses left. The text may be a name, a label, or the name and figures with
    which the item was added. A label is a name with whatever tells the item from its namesakes, such as `Pike
    (d8)`.
    """
    labelled = item_labels.by_label(who.items)
    held_names = item_names(turn, who)
    counter_names = list(counters.held(turn, who))
    known = [*labelled, *held_names, *counter_names]

    quantity = quantities.to_lose(typed, known)
    figures = TypedFigures()
    is_label_or_name = names.in_full(quantity.name, labelled) or names.matches(quantity.name, held_names)
    if not is_label_or_name:  # The text may have figures after the name, as in `Halberd (d10, 2 slots)`.
        name, figures = split_name_and_figures(" ".join(typed.split()))
        quantity = quantities.to_lose(name, known)
    refuse_if_just_gone(turn, who, quantity.name, item_names)

    what = f"item on {who.name}'s sheet"
    labels = item_labels.matching_labels(quantity.name, labelled)
    if not labels:  # `names.choose` makes a last attempt, and otherwise refuses with the nearest labels.
        labels = [names.choose(quantity.name, labelled, what, _counter_hint(quantity.name, counter_names))]

    lines_with_typed_figures = {}
    for label in labels:
        lines = [line for line in labelled[label] if figures.agree_with(line)]
        if lines:
            lines_with_typed_figures[label] = lines
    if not lines_with_typed_figures:
        held = listing(labelled[label][0].describe() for label in labels)
        raise Refusal(
            f"{who.name} has {held}, which differs. Give only its name, with any number in {code('count')}."
        )
    label_meant = item_labels.only_label(quantity.name, list(lines_with_typed_figures), what)
    return lines_with_typed_figures[label_meant], quantity


def _counter_hint(typed: str, counter_names: list[str]) -> str:
    """Advice for a player who takes a counter, such as Gold, for an item."""
    meant = names.matches(typed, counter_names)
    if not meant:
        return ""
    return f"{meant[0]} is a counter, which {code('/counter')} changes on each sheet."
