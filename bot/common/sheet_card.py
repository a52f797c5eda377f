"""/sheet: a character's figures, with buttons for the character's moves, inventory and PDF."""

from dataclasses import replace

from bot.common import sheet_download, sheet_moves, text_pages
from bot.core.card import Card, Control, Shortcut
from bot.core.documents import Character
from bot.core.game_parts import Sheets, lacks
from bot.core.turn import Turn

TURN_PAGE = "sheet-page"  # a shortcut, whose argument is a character's id and a page's index


def show(turn: Turn, name: str | None) -> Card:
    """The sheet of the named character, or of the actor's active character."""
    return sheet_of(turn, turn.any_character(Character, name))


def show_by_id(turn: Turn, character_id: str) -> Card:
    return sheet_of(turn, turn.campaign.get(Character, character_id))


def turn_page(turn: Turn, argument: str) -> Card:
    character_id, _, index = argument.partition(":")
    page = sheet_of(turn, turn.campaign.get(Character, character_id), int(index))
    return replace(page, private=True)


def sheet_of(turn: Turn, character: Character, page_index: int = 0) -> Card:
    """A page of a character's sheet. If the game draws no sheet, the card has a summary and the notes."""
    sheets = turn.game.part(Sheets)
    if sheets.sheet:
        card = sheets.sheet(turn, character)
    else:
        card = Card(character.name, [sheets.glance(turn, character), character.notes])
    card.controls = [*buttons_for(turn, character), *card.controls]
    return text_pages.paged(card, page_index, TURN_PAGE, f"{character.id}:")


def as_new_sheet(turn: Turn, character: Character, card: Card) -> Card:
    """The card of a sheet that has just been made or finished, with a sheet's buttons, and cut to fit.

    Such a card has other buttons and hints than /sheet has, so its pages would not match the pages of /sheet.
    """
    card.controls = [*card.controls, *buttons_for(turn, character)]
    return text_pages.cut_to_one_page(card, Shortcut("Whole sheet", "sheet", character.id))


def buttons_for(turn: Turn, character: Character) -> list[Control]:
    """Moves, Inventory and Download, as far as the game has them."""
    sheets = turn.game.part(Sheets)
    buttons: list[Control] = []
    if sheets.moves:
        buttons.append(Shortcut("Moves", sheet_moves.SHOW, f"{character.id}:0"))
    if not lacks(turn.game, "inventory"):
        buttons.append(Shortcut("Inventory", "inventory", character.id))
    if sheets.printed:
        buttons.append(Shortcut("Download", sheet_download.DOWNLOAD, character.id))
    return buttons
