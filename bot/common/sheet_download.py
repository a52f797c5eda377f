"""The Download button of a sheet: a PDF of the whole sheet, with the sheets of the character's followers."""

import re
from collections.abc import Callable

from bot.core import names
from bot.core.card import Attachment, Card
from bot.core.documents import Character
from bot.core.game_parts import Sheets
from bot.core.not_understood import NotUnderstood
from bot.core.printed_sheet import Printout
from bot.core.text import dotted, listing
from bot.core.turn import Turn

DOWNLOAD = "download"  # a shortcut, whose argument is a character's id


def download(turn: Turn, character_id: str, draw: Callable[[Printout], bytes]) -> Card:
    """A private card with the PDF. `draw` makes the file, and is called only after the turn has ended."""
    character = turn.campaign.get(Character, character_id)
    printout = printout_of(turn, character)
    line = "The whole sheet, to print or to keep."
    if printout.followers:
        line += f" It includes {listing(follower.name for follower in printout.followers)}."
    file = Attachment(_filename(character), lambda: draw(printout))
    return Card(dotted("Download", character.name), [line], attachment=file, private=True)


def printout_of(turn: Turn, character: Character) -> Printout:
    printed = turn.game.part(Sheets).printed
    if printed is None:
        raise NotUnderstood  # A game that prints no sheet never offers the Download button.
    return Printout(
        game=turn.game.title,
        campaign=turn.campaign.setup.name,
        character=printed(turn, character),
        followers=[printed(turn, follower) for follower in turn.followers(Character, character)],
    )


def _filename(character: Character) -> str:
    """A name of plain letters, because Discord alters other characters, and the card then loses its file."""
    stem = re.sub(r"[^a-z0-9]+", "-", names.fold(character.name)).strip("-")
    return f"{stem or 'sheet'}.pdf"
