"""The cards of threats: one threat's write-up, and the list of threats. Every card here is secret."""

from collections.abc import Sequence
from zlib import crc32

from bot.common import text_pages
from bot.common.list_pages import ListPage, page_of
from bot.core.card import Card, Row, Section, Shortcut, ShortcutMenu, Tone, options_of
from bot.core.text import bold, clip, code, dotted, italic
from bot.core.turn import Turn
from bot.games.stonetop.gm.threat import Milestone, Threat

# The names of the shortcuts, and what each carries
SHOW = "threat"  # a threat's id, a colon, and a page's index
LIST = "threats"  # a page's index
ADVANCE = "threat-advance"  # a threat's id, a colon, and its `progress_key`
REVISE = "threat-revise"  # a threat's id

HOW_TO_ADD = f"{code('/threat add')} writes up a threat."

_LONGEST_NEXT_STEP = 70  # characters of a portent, in a list of threats
_LIST_HEIGHT = 18  # lines on a phone, for the rows of one page


def progress_key(threat: Threat) -> str:
    """A checksum of the portents and the doom, with their ticks. An advance changes the checksum."""
    milestones = "".join(milestone.model_dump_json() for milestone in threat.milestones)
    return f"{crc32(milestones.encode()):08x}"


def advance_button(threat: Threat) -> Shortcut:
    return Shortcut("Advance", ADVANCE, f"{threat.id}:{progress_key(threat)}", style="primary")


def show_button(threat: Threat) -> Shortcut:
    return Shortcut("Write-up", SHOW, f"{threat.id}:0")


# One threat


def threat_card(threat: Threat, heading: str = "Threat", page_index: int = 0) -> Card:
    """A page of a threat's write-up, which ends with the moves of the threat's type."""
    card = Card(dotted(heading, threat.name), tone=Tone.SECRET, secret=True)
    if threat.type_name:
        card.lines.append(italic(threat.type_name))
    if threat.instinct:
        card.lines.append(f"{bold('Instinct:')} {threat.instinct}")
    if not card.lines:
        card.lines.append(f"{bold('Revise')} gives it a type and an instinct.")

    if threat.portents:
        portent_lines = [f"{_box(portent)} {portent.text}" for portent in threat.portents]
        card.sections.append(Section(f"Grim portents {threat.progress}", portent_lines))
    if threat.doom:
        card.sections.append(Section("Impending doom", [f"{_box(threat.doom)} {threat.doom.text}"]))
    if threat.notes:
        card.sections.append(Section("Notes", [threat.notes]))
    card.logged = card.record()  # The history keeps the whole write-up, and not the type's moves.
    if threat.threat_type:
        moves = [f"• {move}" for move in threat.threat_type.moves]
        card.sections.append(Section(f"{threat.type_name} moves", moves))

    if threat.next_milestone:
        card.controls.append(advance_button(threat))
    card.controls.append(Shortcut("Revise", REVISE, threat.id))
    return text_pages.paged(card, page_index, SHOW, f"{threat.id}:")


def _box(milestone: Milestone) -> str:
    if milestone.passed:
        return "☑"
    return "☐"


def what_comes_next(threat: Threat) -> str:
    """A line such as `Next: More children go missing`, which says what advancing the threat would do."""
    milestone = threat.next_milestone
    if milestone is None:
        if threat.doom:
            return "Its doom has come to pass."
        if threat.portents:
            return "Every portent has come to pass, and it has no doom."
        return "It has no portents."
    text = clip(milestone.text, _LONGEST_NEXT_STEP)
    if milestone is threat.doom:
        return f"Next, its doom: {text}"
    return f"Next: {text}"


# Lists of threats


def threat_row(threat: Threat, remark: str = "") -> Row:
    """A threat's name and next step, beside Advance. A threat that cannot advance has Write-up instead."""
    heading = bold(threat.name)
    if threat.portents:
        heading += f" {threat.progress}"
    lines = [heading, what_comes_next(threat)]
    if remark:
        lines.append(italic(remark))
    if threat.next_milestone:
        return Row("\n".join(lines), [advance_button(threat)])
    return Row("\n".join(lines), [show_button(threat)])


def page_of_rows(rows: Sequence[Row], page_index: int, most_height: int) -> ListPage[Row]:
    """The page at `page_index` of rows that differ in height. A page takes `most_height` lines of a phone."""
    pages: list[list[Row]] = [[]]
    height_left = most_height
    for row in rows:
        height = _height_of(row)
        if pages[-1] and height > height_left:
            pages.append([])
            height_left = most_height
        pages[-1].append(row)
        height_left -= height
    page = page_of(pages, page_index, size=1)
    return ListPage(page.items[0], page.index, page.page_count)


def _height_of(row: Row) -> int:
    height = text_pages.height_of_text(row.text)
    if row.controls:
        height += text_pages.CONTROL_ROW_HEIGHT
    return height


def list_card(turn: Turn, page_index: int = 0) -> Card:
    """A page of the campaign's threats, with a menu that opens the write-up of any threat on the page."""
    card = Card("Threats", tone=Tone.SECRET, secret=True)
    threats = turn.campaign.all(Threat)
    if not threats:
        card.lines.append(f"There is no threat yet. {HOW_TO_ADD}")
        return card

    rows = [threat_row(threat) for threat in threats]
    page = page_of_rows(rows, page_index, _LIST_HEIGHT)
    names_by_argument = {}
    for threat, row in zip(threats, rows, strict=True):
        if row in page.items:
            names_by_argument[f"{threat.id}:0"] = threat.name
    card.rows = list(page.items)
    card.footer = page.position
    card.controls = [
        ShortcutMenu("Read a write-up", SHOW, options_of(names_by_argument)),
        *page.buttons(LIST),
    ]
    return card
