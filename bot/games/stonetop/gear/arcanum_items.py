"""The item that an arcanum is: making it, and changing its figures when it is unlocked."""

from bot.core import items, names
from bot.core.documents import Counter
from bot.core.text import change
from bot.core.turn import Turn
from bot.games.stonetop.arcana_state import OwnArcanum, Progress
from bot.games.stonetop.content.arcanum import Arcanum, is_printed, printed_arcanum
from bot.games.stonetop.content.entries import Table
from bot.games.stonetop.gear import item_names
from bot.games.stonetop.gear.new_items import make_item
from bot.games.stonetop.held_arcana import gained_moves
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.state import Sheet

# The fields of an item that are not its figures.
_NOT_FIGURES = {"id", "name", "count", "tracks", "arcanum", "made_as", "loot", "unowned"}


def figures_of_front(turn: Turn, arcanum: Arcanum) -> Table:
    own = turn.campaign.find(OwnArcanum, arcanum.id)
    if own:
        return read_figures(turn, own.figures)
    return arcanum.item


def read_figures(turn: Turn, typed: str) -> Table:
    """The figures in text such as `1 load, close, +1 damage`, which is read as `/item add` reads brackets."""
    if not typed:
        return {}
    mark = item_names.read_mark(f"Arcanum ({typed})", None, None, 1, owned=[])
    figures = make_item(turn, mark).model_dump(exclude=_NOT_FIGURES, exclude_defaults=True)
    if mark.uses is not None:
        figures["uses"] = mark.uses
    return figures


def set_figures(item: Item, figures: Table) -> None:
    """Replace all of an item's figures. The item keeps its kind unless the figures have another."""
    pattern = Item(**{"name": item.name, "kind": item.kind, **figures})
    for field_name in Item.model_fields:
        if field_name not in _NOT_FIGURES:
            setattr(item, field_name, getattr(pattern, field_name))


def make_real(item: Item, arcanum: Arcanum, figures: Table) -> Progress:
    """Turn a plain item into an arcanum on which nothing is marked."""
    set_figures(item, figures)
    item.unowned = False
    item.arcanum = Progress(arcanum_id=arcanum.id)
    add_tracks(item, arcanum)
    return item.arcanum


def add_tracks(item: Item, arcanum: Arcanum) -> None:
    """Give the item its tracks once it has a move. Until then, a track's name would give away the back."""
    if item.arcanum is None or not gained_moves(arcanum, item.arcanum):
        return
    tracks = [Counter(name=name, most=most) for name, most in arcanum.tracks.items()]
    tracks += [Counter(name=name, value=most, most=most) for name, most in arcanum.full_tracks.items()]
    present_names = {track.name for track in item.tracks}
    item.tracks = [*item.tracks, *(track for track in tracks if track.name not in present_names)]


def put_away_if_immobile(who: Sheet, item: Item) -> None:
    """An item that has become immobile leaves the pack, and is listed under Other things."""
    place = who.list_holding(item)
    if item.immobile and place is not who.possessions:
        items.remove_line(place, item)
        item.loot = False
        who.stow(who.possessions, item)


def bare_item(who: Sheet, arcanum: Arcanum) -> Item | None:
    """An ordinary item that only has an arcanum's name, as a sheet that was kept by hand may list it."""
    return plain_item_named(who, [arcanum.name, arcanum.back.name])


def plain_item_named(who: Sheet, any_of: list[str]) -> Item | None:
    wanted_names = {without_article(name) for name in any_of if name}
    for item in (*who.gear, *who.possessions):
        if item.arcanum is None and item.count == 1 and without_article(item.name) in wanted_names:
            return item
    return None


def without_article(name: str) -> str:
    folded = names.fold(name)
    for article in ("the ", "a ", "an "):
        folded = folded.removeprefix(article)
    return folded


def empty_tracks_on_giving(item: Item) -> list[str]:
    """Empty the tracks that an arcanum loses when it changes hands. Returns a line for each emptied track."""
    if item.arcanum is None or not is_printed(item.arcanum.arcanum_id):
        return []
    lines = []
    for track in item.tracks:
        if track.value and track.name in printed_arcanum(item.arcanum.arcanum_id).emptied_when_given:
            lines.append(f"{item.name} has a new wearer: {change(track.name, track.value, 0)}")
            track.value = 0
    return lines
