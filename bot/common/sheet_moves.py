"""The Moves button of a sheet: every move's text, a few moves to a page, with a button to make each move."""

from dataclasses import dataclass, field, replace
from hashlib import sha256

from bot.common.list_pages import ListPage
from bot.common.text_pages import CONTROL_ROW_HEIGHT, cut_to_height, height_of_text
from bot.core.card import MENU_SIZE, Card, Control, Option, Reply, Row, Shortcut, ShortcutMenu
from bot.core.documents import Character
from bot.core.game_parts import Sheets
from bot.core.listed_move import ListedMove
from bot.core.not_understood import NotUnderstood
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn

SHOW = "moves"  # a shortcut, whose argument is a character's id and a page's index
MAKE = "make-move"  # a shortcut, whose argument is a character's id and a move's key

_ROOM = 19  # lines for moves on a page; the rest is for the title, the footer, the menu and Next
_BESIDE_A_NAME = 3  # lines that a button adds to a move's name, on a screen too narrow to hold both
_HALF_A_ROW = 16  # characters in the label of a button that can share its row with another
_MOST_PAGES_WITHOUT_MENU = 2


@dataclass
class _Page:
    group: str
    move_names: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    buttons: list[Control] = field(default_factory=list)  # for the moves that have no text
    height: int = 0


def show(turn: Turn, argument: str) -> Card:
    """A page of a character's moves. Only somebody who may act for the character gets the moves' buttons."""
    character_id, _, typed_index = argument.partition(":")
    character = turn.campaign.get(Character, character_id)
    pages = _pages(turn, character)
    index = min(int(typed_index), len(pages) - 1)
    page = pages[index]

    card = Card(dotted(page.group, character.name), rows=page.rows, controls=page.buttons, private=True)
    # Next runs on from one group into the following group, but the footer counts only this group's pages.
    indexes_of_group = [other for other in range(len(pages)) if pages[other].group == page.group]
    card.footer = ListPage(page.rows, indexes_of_group.index(index), len(indexes_of_group)).position
    if len(pages) > _MOST_PAGES_WITHOUT_MENU:
        card.controls.append(_contents_menu(character, pages, index))
    card.controls += ListPage(page.rows, index, len(pages)).buttons(SHOW, f"{character.id}:")
    return card


def make(turn: Turn, argument: str) -> Reply:
    """Make a move, as the move's command would. Each press is a new roll, from the sheet as it stands."""
    character_id, _, key = argument.partition(":")
    character = turn.campaign.get(Character, character_id)
    turn.require_control(character)
    if not character.in_play:
        raise Refusal(f"{character.name} is {character.status}, and so makes no more moves.")
    for move in _moves_of(turn, character):
        if move.make and _key_of(move) == key:
            return move.make()
    raise Refusal(f"{character.name} no longer has that move, or has used it up. See {code('/sheet')}.")


def _moves_of(turn: Turn, character: Character) -> list[ListedMove]:
    list_moves = turn.game.part(Sheets).moves
    if list_moves is None:
        raise NotUnderstood
    return list(list_moves(turn, character))


def _key_of(move: ListedMove) -> str:
    """A short stand-in for a move's name, because a long name would not fit in a button's id."""
    return sha256(move.name.encode()).hexdigest()[:12]


def _pages(turn: Turn, character: Character) -> list[_Page]:
    """Share the moves out among pages. Each group starts a page, and only a very long move is cut."""
    can_act = character.in_play and turn.may_act_for(character)
    pages: list[_Page] = []
    for move in _moves_of(turn, character):
        button = None
        if can_act and move.make:
            button = Shortcut(move.button, MAKE, f"{character.id}:{_key_of(move)}")
        if button and not move.text:
            _add_as_a_button(pages, move, button)
        else:
            _add_with_text(pages, move, button)
    return pages


def _add_as_a_button(pages: list[_Page], move: ListedMove, button: Shortcut) -> None:
    """A move with no text, such as a save, needs only a button with the move's name."""
    height = CONTROL_ROW_HEIGHT
    if len(move.heading) <= _HALF_A_ROW:
        height = CONTROL_ROW_HEIGHT // 2
    page = _make_room(pages, move, height)
    page.move_names.append(move.name)
    page.buttons.append(replace(button, label=move.heading))


def _add_with_text(pages: list[_Page], move: ListedMove, button: Shortcut | None) -> None:
    heading = Row(bold(move.heading))
    heading_height = height_of_text(heading.text)
    if button:
        heading.controls.append(button)
        heading_height += _BESIDE_A_NAME
    first_piece, *further_pieces = cut_to_height(move.text, _ROOM - heading_height)
    page = _make_room(pages, move, heading_height + height_of_text(first_piece))
    page.move_names.append(move.name)
    page.rows += [heading, Row(first_piece)]

    for piece in further_pieces:
        continued = f"{bold(move.name)}, continued\n{piece}"
        page = _make_room(pages, move, height_of_text(continued))
        page.move_names.append(f"{move.name} (continued)")
        page.rows.append(Row(continued))


def _make_room(pages: list[_Page], move: ListedMove, height: int) -> _Page:
    """Book some lines for a move on the last page, or else on a new page, and return that page."""
    if not pages or pages[-1].group != move.group or pages[-1].height + height > _ROOM:
        pages.append(_Page(move.group))
    page = pages[-1]
    page.height += height
    return page


def _contents_menu(character: Character, pages: list[_Page], index: int) -> ShortcutMenu:
    """A menu that names the moves on each page. If there are too many pages, the menu has those nearby."""
    options = []
    for page_index, page in enumerate(pages):
        options.append(Option(f"{character.id}:{page_index}", ", ".join(page.move_names), page.group))
    start = max(min(index - MENU_SIZE // 2, len(options) - MENU_SIZE), 0)
    nearby = options[start : start + MENU_SIZE]
    if start > 0:
        nearby[0] = Option(nearby[0].value, "Earlier moves…")
    if start + MENU_SIZE < len(options):
        nearby[-1] = Option(nearby[-1].value, "Later moves…")
    return ShortcutMenu("Go to…", SHOW, nearby, in_place=True)
