"""A whole sheet as plain data, which a game fills in and `bot/ui/pdf` draws.

The drawing knows nothing of any game. To print something new, a game adds a `Figure` or a `Block`. Any text
may hold `bold` words. Other emphasis is left out of the PDF.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Figure:
    """A value in a box, above its label."""

    label: str  # such as "HP"
    value: str  # such as "9/18"


@dataclass(frozen=True)
class Paragraph:
    """One thing in a block: a name in bold, and text after the name. Either may be empty."""

    name: str = ""
    text: str = ""  # may have several lines


@dataclass(frozen=True)
class Block:
    """Paragraphs under a heading. A block with no paragraphs is left out."""

    title: str
    paragraphs: list[Paragraph]


@dataclass(frozen=True)
class PrintedSheet:
    """The sheet of one character or follower."""

    name: str
    subtitle: str  # such as "The Marshal · Level 8"
    figure_rows: list[list[Figure]] = field(default_factory=list)  # an empty row is left out
    blocks: list[Block] = field(default_factory=list)


@dataclass(frozen=True)
class Printout:
    """All that one PDF holds."""

    game: str  # the game's title
    campaign: str  # the campaign's name
    character: PrintedSheet
    followers: list[PrintedSheet]


def filled_in(texts_by_name: dict[str, str]) -> list[Paragraph]:
    """A paragraph for each name whose text is not empty."""
    return [Paragraph(name, text) for name, text in texts_by_name.items() if text]
