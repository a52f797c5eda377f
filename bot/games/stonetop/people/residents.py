"""The residents of the steading: the people in the public notes whose home is the steading."""

from bot.common.story import notes
from bot.common.story.notes import NOTES, StoryNote
from bot.common.text_pages import page_of_lines
from bot.core import names
from bot.core.card import Card, Section
from bot.core.text import bold, clip, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.steading_state import Steading

TURN_PAGE = "residents"  # a shortcut, whose argument is a page's index
# The home that the bot writes on a resident's note, even where the table has renamed the steading.
STONETOP = "Stonetop"

_PAGE_HEIGHT = 14  # lines on a phone
_LONGEST_DESCRIPTION = 70  # characters


def is_the_steading(turn: Turn, home: str) -> bool:
    steading = turn.campaign.one(Steading)
    return names.fold(home) in (names.fold(STONETOP), names.fold(steading.name))


def residents(turn: Turn) -> list[StoryNote]:
    """The residents' notes, in order of name. Secret notes are left out, even for a GM."""
    public_notes = [turn.campaign.get(StoryNote, key) for key in NOTES.public_ids(turn).values()]
    living_here = [note for note in public_notes if note.home and is_the_steading(turn, note.home)]
    return sorted(living_here, key=lambda note: names.fold(note.name))


def draw_on(turn: Turn, card: Card, page_index: int) -> None:
    """Add one page of the residents to the steading's card, with a menu that opens their notes."""
    notes_by_line = {_line(turn, note): note for note in residents(turn)}
    if not notes_by_line:
        nobody = f"Nobody is written down yet. {code('/npc')} makes someone up."
        card.sections.append(Section("Residents", [nobody]))
        return
    page = page_of_lines(list(notes_by_line), page_index, _PAGE_HEIGHT)
    card.sections.append(Section("Residents", list(page.items)))
    card.footer = page.position
    ids_by_name = {notes_by_line[line].name: notes_by_line[line].id for line in page.items}
    card.controls += [notes.menu_of(list(ids_by_name), ids_by_name), *page.buttons(TURN_PAGE)]


def _line(turn: Turn, note: StoryNote) -> str:
    description = dotted(*notes.ties_to(turn, note), *note.paragraphs)
    return dotted(bold(note.name), clip(description, _LONGEST_DESCRIPTION))
