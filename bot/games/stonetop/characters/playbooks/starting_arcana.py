"""The arcana that a playbook starts with: a Seeker's, and the Storm Markings of a Heavy."""

from bot.core.card import Shortcut
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.arcana_state import Progress
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.playbooks import answers
from bot.games.stonetop.content.arcanum import Arcanum, printed_arcanum
from bot.games.stonetop.content.playbook import playbook_called, with_options
from bot.games.stonetop.gear import arcanum_items
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero, Sheet

DRAW = "draw-arcana"  # the shortcut whose argument is a Seeker's id
LIST = "arcana"  # the shortcut that lists a sheet's arcana

_MINOR_ARCANA = "minor-arcana"  # the id under which a sheet notes that the draw is settled


def give(hero: Hero, arcanum_id: str) -> list[Result]:
    """Make the item that a background has just given into the arcanum that the item is named for."""
    arcanum = printed_arcanum(arcanum_id)
    item = arcanum_items.bare_item(hero, arcanum)
    if item is None or _has(hero, arcanum_id):
        return []
    begin(arcanum_items.make_real(item, arcanum, arcanum.item), arcanum)
    return [ArcanumBegun(has_steps=bool(arcanum.steps))]


def begin(progress: Progress, arcanum: Arcanum) -> None:
    """A starting arcanum has one box marked. If its boxes are steps, the player ticks whichever they like."""
    progress.back_is_shown = True
    progress.marks = min(arcanum.marks, 1)


class ArcanumBegun(Result):
    kind = "arcanum begun"

    has_steps: bool

    def words(self, turn: Turn) -> str:
        if self.has_steps:
            return f"Tick one of its steps, on {code('/arcanum show')}."
        return f"It has 1 mark. See {code('/arcanum show')}."


def _has(who: Sheet, arcanum_id: str) -> bool:
    return any(item.arcanum and item.arcanum.arcanum_id == arcanum_id for item in who.all_items)


def bare_starting_arcana(who: Sheet) -> list[tuple[Item, Arcanum]]:
    """The plain items on a sheet that are named for an arcanum that the sheet's playbook can start with.

    A character starts with only one of those arcana, so a sheet that has one is offered no other.
    """
    if not isinstance(who, Hero):
        return []
    book = playbook_called(who.playbook)
    if book is None:
        return []
    entries = [entry for entry in with_options(book.entries("backgrounds")) if entry.gift.arcanum]
    if any(_has(who, entry.gift.arcanum) for entry in entries):
        return []
    bare = []
    for entry in entries:
        item = arcanum_items.plain_item_named(who, [gift_item.name for gift_item in entry.gift.items])
        if item:
            bare.append((item, printed_arcanum(entry.gift.arcanum)))
    return bare


def has_still_to_draw(hero: Hero) -> bool:
    return counts.plays(hero, "Seeker") and not answers.settled_count(hero, _MINOR_ARCANA)


def note_drawn(hero: Hero) -> None:
    answers.settle(hero, _MINOR_ARCANA, 1)


def draw_button(hero: Hero) -> Shortcut:
    return Shortcut("Draw arcana", DRAW, hero.id, style="primary")


def list_button(who: Sheet) -> Shortcut:
    return Shortcut("Arcana", LIST, f"{who.id}:0")


def sheet_buttons(who: Sheet) -> list[Shortcut]:
    """The buttons that a sheet's card has for its arcana."""
    buttons = []
    if isinstance(who, Hero) and who.in_play and has_still_to_draw(who):
        buttons.append(draw_button(who))
    if any(item.arcanum for item in who.all_items) or bare_starting_arcana(who):
        buttons.append(list_button(who))
    return buttons
