"""Laying a card out on pages. Each page is one message, within Discord's limits for Components V2."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.core.card import Card
from bot.core.text import bold, clip
from bot.ui.render import controls
from bot.ui.render.controls import AnyControl
from bot.ui.render.markdown import longest_sent_length, markdown, with_figures_unbroken

LONGEST_NOTE = 400  # characters of markdown above a card, such as the mark of an undone card

# Discord allows a message 4,000 characters and 40 components. A page leaves room for what is added later:
# a note, a ping, and a last line such as "Page 2 of 3". The frame around the card is a component too.
_MOST_CHARACTERS = 4000 - LONGEST_NOTE - 100
_MOST_COMPONENTS = 40 - 4

_LONGEST_HEADING = 200
_LONGEST_LINE = 2800  # A longer line is cut into pieces, so that every piece fits on a page with a heading.


@dataclass
class Block:
    """Some lines of markdown. One button stands beside the lines, and any other controls stand beneath."""

    text: str
    controls: list[AnyControl] = field(default_factory=list)

    @property
    def component_count(self) -> int:
        return 1 + controls.component_count(self.controls)


@dataclass
class Page:
    """What one message shows: blocks in a coloured frame, and controls beneath the frame."""

    colour: int
    blocks: list[Block] = field(default_factory=list)
    controls: list[AnyControl] = field(default_factory=list)

    @property
    def has_controls(self) -> bool:
        return bool(self.controls) or any(block.controls for block in self.blocks)

    def add_small_print(self, text: str) -> None:
        """End the page with one short line. Every page has room for one such line."""
        self.blocks.append(Block(_small(markdown(text))))


def lay_out(card: Card, last_buttons: list[AnyControl]) -> list[Page]:
    """Lay a card out. The first page has the card's controls, as a click can replace only that message.

    `last_buttons` are buttons such as Undo, which follow the card's own controls.
    """
    first_page = Page(card.tone.value, controls=[*controls.those_that_fit(card.controls), *last_buttons])
    writer = _PageWriter(first_page, has_file=card.attachment is not None)

    heading = _heading(card)
    if heading:
        writer.start_block(heading)
    # The card's picture goes after the first block, so the lines of such a card start a block of their own.
    writer.write_lines(_in_markdown(card.lines), in_new_block=card.attachment is not None)
    for row in card.rows:
        writer.write_row(_in_markdown([row.text]), list(row.controls))
    for section in card.sections:
        lines = _in_markdown(section.lines)
        if lines and section.title:
            lines[0] = f"{markdown(bold(_on_one_line(section.title)))}\n{lines[0]}"
        writer.write_lines(lines, in_new_block=True)
    small_print = _in_markdown([*card.working, card.footer, card.hint], small=True)
    writer.write_lines(small_print, in_new_block=True)
    return writer.pages


class _PageWriter:
    """Adds text to the last page, and starts another page whenever the last page is full."""

    def __init__(self, first_page: Page, *, has_file: bool) -> None:
        self.pages = [first_page]
        self._characters_left = _MOST_CHARACTERS
        # A page with no controls may be shown by a pager, which adds its own buttons.
        taken_by_controls = controls.component_count(first_page.controls) or controls.PAGER_COMPONENTS
        self._components_left = _MOST_COMPONENTS - taken_by_controls
        if has_file:
            self._components_left -= 1

    def write_lines(self, lines: list[str], *, in_new_block: bool = False) -> None:
        """Write lines. They join the last block if the page has no component to spare for a new block."""
        for position, line in enumerate(lines):
            wants_new_block = in_new_block and position == 0 and self._components_left > 0
            if not wants_new_block and self._fits_last_block(line):
                self.pages[-1].blocks[-1].text += f"\n{line}"
                self._characters_left -= longest_sent_length(line) + len("\n")
            else:
                self.start_block(line)

    def write_row(self, lines: list[str], row_controls: list[AnyControl]) -> None:
        """Write a row's text, with the row's controls at the last of its lines."""
        if not row_controls:
            self.write_lines(lines)
            return
        self.write_lines(lines[:-1])
        self.start_block(lines[-1], row_controls)

    def start_block(self, text: str, block_controls: list[AnyControl] | None = None) -> None:
        block = Block(text, block_controls or [])
        length = longest_sent_length(text)
        if length > self._characters_left or block.component_count > self._components_left:
            self._start_page()
        self.pages[-1].blocks.append(block)
        self._characters_left -= length
        self._components_left -= block.component_count

    def _start_page(self) -> None:
        self.pages.append(Page(self.pages[0].colour))
        self._characters_left = _MOST_CHARACTERS
        self._components_left = _MOST_COMPONENTS - controls.PAGER_COMPONENTS

    def _fits_last_block(self, line: str) -> bool:
        blocks = self.pages[-1].blocks
        if not blocks or blocks[-1].controls:
            return False
        return longest_sent_length(line) + len("\n") <= self._characters_left


def _heading(card: Card) -> str:
    """The outcome in the largest type, with the title beneath. With no outcome, the title leads."""
    title = _on_one_line(card.title)
    if card.outcome:
        outcome = with_figures_unbroken(markdown(_on_one_line(card.outcome)))
        return f"## {outcome}\n{markdown(bold(title))}"
    if title:
        return f"### {markdown(title)}"
    return ""


def _on_one_line(text: str) -> str:
    return clip(" ".join(text.split()), _LONGEST_HEADING)


def _in_markdown(lines: list[str], *, small: bool = False) -> list[str]:
    """Turn the lines that are not blank into markdown. A line that is too long becomes several."""
    pieces: list[str] = []
    for line in lines:
        pieces += _pieces(line, small=small)
    return pieces


def _pieces(line: str, *, small: bool) -> Iterator[str]:
    """Turn a line into markdown, halving the line until each piece fits."""
    if not line.strip():
        return
    text = with_figures_unbroken(markdown(line))
    if small:
        text = _small(text)
    if longest_sent_length(text) <= _LONGEST_LINE:
        yield text
        return
    cut = _where_to_halve(line)
    yield from _pieces(line[:cut], small=small)
    yield from _pieces(line[cut:].lstrip(), small=small)


def _where_to_halve(line: str) -> int:
    """Find a line break shortly before the middle of the text, or else a space, or else the middle."""
    middle = len(line) // 2
    for separator in ("\n", " "):
        position = line.rfind(separator, middle // 2, middle)
        if position > 0:
            return position
    return middle


def _small(text: str) -> str:
    """Set markdown in small type, which Discord wants to be told at the start of every line."""
    return "\n".join(f"-# {line.strip()}" for line in text.split("\n") if line.strip())
