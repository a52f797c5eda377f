"""The card of `/inventory`. Nothing is stored for the card, so its controls read the sheet afresh."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.common.list_pages import ListPage
from bot.common.text_pages import CONTROL_ROW_HEIGHT, height_of
from bot.core.belongings import Belonging, Inventory, Shelf
from bot.core.card import MENU_SIZE, Card, Control, Option, Section, Shortcut, ShortcutMenu
from bot.core.documents import Character
from bot.core.game_parts import Gear
from bot.core.items import Item
from bot.core.shortcuts import ID, NUMBER
from bot.core.text import clip, code, dotted
from bot.core.turn import Turn

SHOW = "inventory"  # the name of the shortcut that runs `show`
CHOOSE = "inventory-item"  # the name of the shortcut that opens the card of one belonging
EDIT = "inventory-edit"  # the name of the shortcut that opens that card at its menu of fields

# A `View` as a button's argument. `SHOW` also takes a character's id alone.
VIEW_ARGUMENT = f"{ID}:({NUMBER})?:{NUMBER}"
SHOW_ARGUMENT = f"{ID}|{VIEW_ARGUMENT}"

_LINES_ON_A_PAGE = 20  # of a phone's screen, besides the title and a row of buttons
_LONGEST_ENTRY = 90  # characters; the belonging's own card has its whole text


@dataclass(frozen=True)
class View:
    """One page of somebody's inventory."""

    character_id: str
    member: str = ""  # the number of one member of a group follower, or empty for the whole sheet
    page: int = 0

    @classmethod
    def read(cls, argument: str) -> "View":
        if ":" not in argument:
            return cls(argument)
        character_id, member, page = argument.split(":")
        return cls(character_id, member, int(page))

    @property
    def argument(self) -> str:
        return f"{self.character_id}:{self.member}:{self.page}"


def inventory(turn: Turn, character_name: str | None, member: str | None) -> Card:
    """`/inventory`. Anybody may look at any sheet's inventory."""
    who = turn.any_character(Character, character_name)
    member_number = ""
    if member is not None:
        member_number = turn.game.part(Gear).member_number(turn, who, member)
    return _card(turn, View(who.id, member_number))


def show(turn: Turn, argument: str) -> Card:
    """The Inventory button, and every control that leads to a page of an inventory."""
    return _card(turn, View.read(argument))


def item_button(label: str, who: Character, item: Item) -> Shortcut:
    """A button that privately opens an item's card, as choosing the item in an inventory does."""
    return Shortcut(label, CHOOSE, f"{View(who.id).argument}:{item.id}")


def edit_button(who: Character, item: Item) -> Shortcut:
    """A button that privately offers the fields of an item."""
    return Shortcut("Edit", EDIT, f"{View(who.id).argument}:{item.id}")


def inventory_in(turn: Turn, view: View) -> Inventory:
    who = turn.campaign.get(Character, view.character_id)
    return turn.game.part(Gear).inventory(turn, who, view.member or None)


def _card(turn: Turn, view: View) -> Card:
    held = inventory_in(turn, view)
    member_menus = _member_menus(turn, view)
    lines_left = _LINES_ON_A_PAGE - CONTROL_ROW_HEIGHT * (1 + len(member_menus))
    lines_left -= height_of(held.summary)
    pages = _in_pages(held.shelves, lines_left)
    index = min(view.page, len(pages) - 1)  # The inventory may have shrunk since the button was posted.
    page = ListPage(pages[index], index, len(pages))

    card = Card(dotted("Inventory", held.holder_name), list(held.summary), footer=page.position, private=True)
    card.sections = [_section(shelf) for shelf in page.items]
    if page.items:
        card.controls.append(_item_menu(View(view.character_id, view.member, index), page.items))
    else:
        card.lines.append(f"Nothing is carried. {code('/item add')} picks something up.")
    card.controls += member_menus
    card.controls += page.buttons(SHOW, f"{view.character_id}:{view.member}:")
    if view.member:
        card.controls.append(Shortcut("Whole group", SHOW, view.character_id, in_place=True))
    return card


def _entry(belonging: Belonging) -> str:
    return clip(belonging.text, _LONGEST_ENTRY)


def _section(shelf: Shelf) -> Section:
    entries = [_entry(belonging) for belonging in shelf.belongings]
    if shelf.runs_on:
        return Section(shelf.title, [dotted(*entries)])
    return Section(shelf.title, entries)


def _item_menu(view: View, shelves: Sequence[Shelf]) -> Control:
    options = []
    for shelf in shelves:
        for belonging in shelf.belongings:
            value = f"{view.argument}:{belonging.keys[0]}"
            options.append(Option(value, belonging.name, _description(shelf, belonging)))
    return ShortcutMenu("Choose an item…", CHOOSE, options, in_place=True)


def _description(shelf: Shelf, belonging: Belonging) -> str:
    """The small line of a menu's option, which tells two things of one name apart."""
    if belonging.text == belonging.name:
        return shelf.title
    return dotted(belonging.text, shelf.title)


def _member_menus(turn: Turn, view: View) -> list[Control]:
    """A menu of a group follower's members. Anybody who is not a group has no such menu."""
    who = turn.campaign.get(Character, view.character_id)
    members = turn.game.part(Gear).members(turn, who)
    living_first = sorted(members, key=lambda member: not member.in_play)
    options = [Option(View(who.id, member.number).argument, member.name) for member in living_first]
    if not options:
        return []
    return [ShortcutMenu("One member's pack…", SHOW, options[:MENU_SIZE], in_place=True)]


def _in_pages(shelves: Sequence[Shelf], lines_on_a_page: int) -> list[list[Shelf]]:
    """Divide shelves into pages that fit on a phone. A shelf that is cut has its heading on both pages."""
    pages: list[list[Shelf]] = [[]]
    for shelf in shelves:
        for belonging in shelf.belongings:
            fuller_page = _with_belonging(pages[-1], shelf, belonging)
            if pages[-1] and not _fits(fuller_page, lines_on_a_page):
                pages.append(_with_belonging([], shelf, belonging))
            else:
                pages[-1] = fuller_page
    return pages


def _with_belonging(page: list[Shelf], shelf: Shelf, belonging: Belonging) -> list[Shelf]:
    """A copy of a page, with one more belonging of a shelf at its end."""
    if page and page[-1].title == shelf.title:
        return [*page[:-1], Shelf(shelf.title, [*page[-1].belongings, belonging], shelf.runs_on)]
    return [*page, Shelf(shelf.title, [belonging], shelf.runs_on)]


def _fits(page: list[Shelf], lines_on_a_page: int) -> bool:
    lines = 0
    for shelf in page:
        lines += height_of([shelf.title, *_section(shelf).lines])
    option_count = sum(len(shelf.belongings) for shelf in page)
    return lines <= lines_on_a_page and option_count <= MENU_SIZE
