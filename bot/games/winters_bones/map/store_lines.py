"""What cards say of the settlements' stores and Mousepower.

A store holds the goods that the party has left in a settlement. Mousepower is a count that the settlement's
hex keeps, and is shown on the same line as the goods.
"""

from bot.core.card import Card
from bot.core.text import bold, dotted
from bot.core.turn import Turn
from bot.games.winters_bones.state.stores import Stores
from bot.games.winters_bones.state.world import MOUSEPOWER, WorldMap

_MOST_THINGS_SHOWN = 4  # in one store; Details has the rest
_MOST_STORES_SHOWN = 6
_MOST_THINGS_ON_THE_MAP = 2
_MOST_STORES_ON_THE_MAP = 3
_MOST_STORES_ON_THE_GMS_MAP = 2


def add_store_at(turn: Turn, card: Card, hex_name: str) -> None:
    """Add the store and the Mousepower of one hex to a card about that hex."""
    summary = _describe(turn, hex_name, _MOST_THINGS_SHOWN)
    in_full = _describe(turn, hex_name)
    if summary:
        card.lines.append(f"{bold('Store')}: {summary}")
    if in_full != summary:
        card.details.append(f"{bold('Store')}: {in_full}")


def add_stores_to_map(turn: Turn, card: Card) -> None:
    """Add the stores in small type, as the picture leaves little room."""
    most_stores = _MOST_STORES_ON_THE_MAP
    if card.secret:  # the GM's map also lists the hidden Horrors
        most_stores = _MOST_STORES_ON_THE_GMS_MAP
    card.working += _fit_stores(turn, card, most_stores, _MOST_THINGS_ON_THE_MAP)


def stores_cards(turn: Turn, title: str) -> list[Card]:
    """A card that lists the stores, to follow a card that has no room for them. With no store, no card."""
    card = Card(title)
    card.lines = _fit_stores(turn, card, _MOST_STORES_SHOWN, _MOST_THINGS_SHOWN)
    if not card.lines:
        return []
    return [card]


def _fit_stores(turn: Turn, card: Card, most_stores: int, most_things: int) -> list[str]:
    """The lines for a card to show. If they leave anything out, every store goes in the card's details."""
    summaries = _store_lines(turn, most_things)
    in_full = _store_lines(turn)
    shown = summaries[:most_stores]
    if in_full != shown:
        card.details += in_full
    if len(summaries) > len(shown):
        shown.append(f"{bold('Details')} has every store.")
    return shown


def _store_lines(turn: Turn, most_things: int | None = None) -> list[str]:
    """A line for each place that has goods or Mousepower."""
    stocked_hexes = turn.campaign.one(Stores).hexes
    lines = []
    for hex_name, map_hex in turn.campaign.one(WorldMap).hexes.items():
        if hex_name in stocked_hexes or map_hex.mousepower:
            lines.append(f"{bold(map_hex.name or hex_name)}: {_describe(turn, hex_name, most_things)}")
    return lines


def _describe(turn: Turn, hex_name: str, most_things: int | None = None) -> str:
    """`Timber 26, Supplies 8 · Mousepower 12`. The text is empty for a hex with no goods or Mousepower."""
    things = [f"{label} {count}" for label, count in turn.campaign.one(Stores).contents(hex_name).items()]
    shown = things[:most_things]
    if len(things) > len(shown):
        shown.append(f"{len(things) - len(shown)} more")
    parts = [", ".join(shown)]
    mousepower = turn.campaign.one(WorldMap).hexes[hex_name].mousepower
    if mousepower:
        parts.append(f"{MOUSEPOWER} {mousepower}")
    return dotted(*parts)
