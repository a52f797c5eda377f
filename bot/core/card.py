"""What a rule reports: plain data, which the renderer turns into a Discord message."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from hashlib import sha256
from typing import Literal

MENU_SIZE = 25  # Discord allows no more options in one menu
MOST_MESSAGES = 3  # for one command; the rest pages

Style = Literal["primary", "secondary", "success", "danger"]


class Tone(Enum):
    """A card's colour. It goes beside the words, never instead of them."""

    PLAIN = 0x8D7B68
    GOOD = 0x3BA55D
    MIXED = 0xE0A030
    BAD = 0xD0453E
    WARM = 0xF2C14E
    COLD = 0x8EC5E8
    SECRET = 0x6B4FA0


@dataclass(frozen=True)
class Button:
    """Answers an open prompt. Made by `Prompt.button`."""

    prompt: str
    action: str
    label: str
    style: Style = "primary"
    spare: bool = False  # always there, so it is no reason to show the card again


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    """A drop-down of at most `MENU_SIZE` options that answers an open prompt. Made by `Prompt.menu`."""

    prompt: str
    action: str
    placeholder: str
    options: list[Option]
    least: int = 1
    most: int = 1


@dataclass(frozen=True)
class Shortcut:
    """A button that needs no prompt: it runs the named shortcut for whoever presses it.

    Nothing stops a second press, so a shortcut checks for itself who may press it, and is safe to repeat.
    One that changes something names the state that it was made for in `argument`, and refuses any other.
    """

    label: str
    name: str
    argument: str = ""
    in_place: bool = False  # replace the card that it is on, as when turning a page
    style: Style = "secondary"


Control = Button | Menu | Shortcut

GM_NOTES = Shortcut("GM notes", "notes")


@dataclass
class Section:
    title: str
    lines: list[str]
    inline: bool = False


@dataclass(frozen=True)
class Attachment:
    """A file to send with a card. `make` runs off the event loop, after the commit."""

    filename: str
    make: Callable[[], bytes]
    alt: str = ""


@dataclass
class Card:
    """Empty lines and sections are left out. The runner adds Undo, and pages what is too long."""

    title: str
    lines: list[str] = field(default_factory=list)
    _: KW_ONLY
    sections: list[Section] = field(default_factory=list)
    footer: str = ""
    tone: Tone = Tone.PLAIN
    controls: list[Control] = field(default_factory=list)  # five rows, each of five buttons or one menu
    attachment: Attachment | None = None
    private: bool = False  # only the caller sees it
    secret: bool = False  # private, and only GMs find it in the history
    announce: bool = False  # goes to the announcement channel, with its role pinged
    discreet: bool = False  # public, but posted apart from its command, whose options hold a secret
    live: str = ""  # the name under which its message is kept up to date, in place of any earlier one
    fresh: bool = False  # answers a click with a new message, where it would replace the card clicked
    undoable: bool = True
    logged: list[str] | None = None  # what the history keeps, when that is less than the whole card
    then: list["Card"] = field(default_factory=list)  # further messages

    def __post_init__(self) -> None:
        self.private = self.private or self.secret

    @property
    def has_choices(self) -> bool:
        return any(
            isinstance(one, Menu) or (isinstance(one, Button) and not one.spare) for one in self.controls
        )

    @property
    def digest(self) -> str:
        """The same for two cards that look the same."""
        looks = self.title, self.lines, self.sections, self.footer, self.tone, self.controls
        return sha256(repr(looks).encode()).hexdigest()

    def record(self) -> list[str]:
        """The lines that the history keeps."""
        if self.logged is not None:
            return self.logged
        sections = [
            f"{part.title}: {'; '.join(filter(None, part.lines))}"
            for part in self.sections
            if any(part.lines)
        ]
        return [line for line in self.lines + sections if line]


@dataclass(frozen=True)
class Blank:
    """One box of a form."""

    key: str
    label: str
    value: str = ""
    hint: str = ""
    required: bool = False
    long: bool = False
    most: int = 1000


@dataclass(frozen=True)
class Form:
    """A pop-up of at most five blanks, which comes back as an answer to its prompt. Made by `Prompt.form`."""

    prompt: str
    action: str
    title: str
    blanks: list[Blank]


Reply = Card | Form


def options_of(labels: Mapping[str, str], chosen: Collection[str] = ()) -> list[Option]:
    """The options for labels by value, as many as one menu holds."""
    return [Option(value, label, chosen=value in chosen) for value, label in labels.items()][:MENU_SIZE]
