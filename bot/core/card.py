"""What a rule reports: plain data, which the renderer turns into a Discord message."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from hashlib import sha256
from typing import Literal

MENU_SIZE = 25  # Discord allows no more options in one menu
FORM_SIZE = 5  # Discord allows no more fields in one form
MOST_MESSAGES = 3  # posted for one command; whatever does not fit goes on further pages

Style = Literal["primary", "secondary", "success", "danger"]


class Tone(Enum):
    """A card's colour. The card's words must still say whatever the colour suggests."""

    PLAIN = 0x8D7B68
    GOOD = 0x3BA55D
    MIXED = 0xE0A030
    BAD = 0xD0453E
    WARM = 0xF2C14E
    COLD = 0x8EC5E8
    SECRET = 0x6B4FA0


@dataclass(frozen=True)
class Button:
    """A button that answers an open prompt. Made by `Prompt.button`."""

    prompt: str  # the prompt's id
    action: str  # comes back as `Answer.action`
    label: str
    style: Style = "primary"
    spare: bool = False  # A spare button, such as Adjust, is always there, and is not a waiting choice.


@dataclass(frozen=True)
class Option:
    """One line of a menu."""

    value: str  # comes back in `Answer.values`
    label: str
    description: str = ""
    chosen: bool = False  # already selected when the menu is shown


@dataclass(frozen=True)
class Menu:
    """A drop-down of at most `MENU_SIZE` options that answers an open prompt. Made by `Prompt.menu`."""

    prompt: str  # the prompt's id
    action: str  # comes back as `Answer.action`
    placeholder: str
    options: list[Option]
    least: int = 1  # how many options must be selected
    most: int = 1  # how many options may be selected


@dataclass(frozen=True)
class Shortcut:
    """A button that needs no prompt. Whoever presses the button runs the rule registered under `name`.

    Nothing stops a second press, so the rule must check who is pressing, and be safe to repeat. If the rule
    changes anything, `argument` names the state that the button was made for, and any other state is refused.
    """

    label: str
    name: str
    argument: str = ""
    in_place: bool = False  # The reply replaces the button's card, as when turning a page.
    style: Style = "secondary"


@dataclass(frozen=True)
class ShortcutMenu:
    """A drop-down that needs no prompt. Choosing an option is like pressing a `Shortcut` called `name`.

    The value of the chosen option is the shortcut's argument.
    """

    placeholder: str
    name: str
    options: list[Option]
    in_place: bool = False
    number: int = 0  # tells apart the menus of one card that have the same `name`


Control = Button | Menu | Shortcut | ShortcutMenu

GM_NOTES = Shortcut("GM notes", name="notes")
GM_SCREEN = Shortcut("GM screen", name="gm")


@dataclass
class Section:
    """A titled block of lines on a card."""

    title: str
    lines: list[str]


@dataclass
class Row:
    """A line with controls of its own. One button stands beside the line, and more controls stand beneath.

    A message has 40 components. A row takes two, and one for each of its controls.
    """

    text: str
    controls: list[Control] = field(default_factory=list)


@dataclass(frozen=True)
class Attachment:
    """A file to send with a card. `make` runs off the event loop, after the commit."""

    filename: str
    make: Callable[[], bytes]
    alt: str = ""  # describes a picture for people who cannot see it


@dataclass
class Card:
    """One message from the bot, which should fit on a phone's screen.

    From the top, a card shows its outcome, title, picture, lines, rows, sections, working, footer, hint and
    controls. Whatever is empty is left out. The runner adds the Details and Undo buttons, and splits a card
    that is too long for one message into pages.
    """

    title: str
    lines: list[str] = field(default_factory=list)
    _: KW_ONLY
    outcome: str = ""  # a few words in the largest type, such as "Strong hit · 10"
    rows: list[Row] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    working: list[str] = field(default_factory=list)  # the dice and their modifiers, in small type
    details: list[str] = field(default_factory=list)  # longer working, which the Details button shows
    footer: str = ""  # in small type, and not kept in the history
    hint: str = ""  # like the footer, but left out if the sitting has already seen the same words
    tone: Tone = Tone.PLAIN
    controls: list[Control] = field(default_factory=list)  # five rows, each of five buttons or one menu
    attachment: Attachment | None = None
    private: bool = False  # Only the actor sees the card.
    secret: bool = False  # The card is private, and only GMs find it in the history.
    announce: bool = False  # The card goes to the announcement channel, and pings the announcement role.
    # Public cards are posted apart from the command, because the command's options or its user are secret.
    discreet: bool = False
    # The name of an entry in `common/live.py`. The posted message is then redrawn as the campaign changes, in
    # place of any earlier message with that name.
    live: str = ""
    fresh: bool = False  # A click is answered with a new message, and the clicked card stays.
    # With `fresh`: the public card that was clicked, drawn again because this turn changed what it shows.
    redrawn_panel: "Card | None" = None
    undoable: bool = True  # False for a turn that is recorded but cannot be undone, such as a free roll
    logged: list[str] | None = None  # the lines for the history, if the history should not keep them all
    then: list["Card"] = field(default_factory=list)  # further messages, sent after this card

    def __post_init__(self) -> None:
        if self.secret:
            self.private = True

    @property
    def all_controls(self) -> list[Control]:
        """The controls of the card's rows, and then the controls beneath the card."""
        controls = []
        for row in self.rows:
            controls += row.controls
        return controls + self.controls

    @property
    def has_choices(self) -> bool:
        """Whether the card has a menu, or a prompt's button that is not a spare."""
        for control in self.all_controls:
            if isinstance(control, Menu):
                return True
            if isinstance(control, Button) and not control.spare:
                return True
        return False

    @property
    def digest(self) -> str:
        """A hash that is equal for two cards that look the same."""
        appearance = self.texts(), self.tone, self.all_controls
        return sha256(repr(appearance).encode()).hexdigest()

    def texts(self) -> list[str]:
        """Everything that the card says, in order, with its details last. Empty lines are left out."""
        texts = [self.outcome, self.title, *self.lines]
        texts += [row.text for row in self.rows]
        for section in self.sections:
            texts += [section.title, *section.lines]
        texts += [*self.working, self.footer, self.hint, *self.details]
        return [text for text in texts if text]

    def record(self) -> list[str]:
        """The lines that the history keeps for this card. Each section becomes one line."""
        if self.logged is not None:
            return self.logged
        lines = [self.outcome, *self.lines]
        lines += [row.text for row in self.rows]
        for section in self.sections:
            section_lines = [line for line in section.lines if line]
            if section_lines:
                lines.append(f"{section.title}: {'; '.join(section_lines)}")
        lines += [*self.working, *self.details]
        return [line for line in lines if line]


@dataclass(frozen=True)
class Blank:
    """One text box of a form."""

    key: str  # what was typed comes back under this key in `Answer.typed`
    label: str
    value: str = ""  # the text that the box starts with
    hint: str = ""
    required: bool = False
    long: bool = False  # has room for several lines
    most: int = 1000  # characters


@dataclass(frozen=True)
class Choice:
    """One question of a form, which is answered by choosing among at most `MENU_SIZE` options.

    A short list is drawn as radio buttons or checkboxes, and a long list is drawn as a menu.
    """

    key: str  # the values of the chosen options come back under this key in `Answer.chosen`
    label: str
    options: list[Option]
    least: int = 1  # how many options must be chosen
    most: int = 1  # how many options may be chosen
    hint: str = ""
    as_menu: bool = False  # Draw a menu even for a short list, as a closed menu takes less room.

    @property
    def preselected(self) -> list[str]:
        """The values of the options that are already chosen when the form opens."""
        return [option.value for option in self.options if option.chosen]


FormField = Blank | Choice


@dataclass(frozen=True)
class Form:
    """A pop-up of at most `FORM_SIZE` fields, which comes back as an answer. Made by `Prompt.form`."""

    prompt: str  # the prompt's id
    action: str  # comes back as `Answer.action`
    title: str
    fields: list[FormField]

    @property
    def blanks(self) -> list[Blank]:
        return [blank for blank in self.fields if isinstance(blank, Blank)]

    @property
    def choices(self) -> list[Choice]:
        return [choice for choice in self.fields if isinstance(choice, Choice)]


Reply = Card | Form


def options_of(labels: Mapping[str, str], chosen: Collection[str] = ()) -> list[Option]:
    """Make a menu's options from a mapping of values to labels. Options past `MENU_SIZE` are dropped."""
    options = [Option(value, label, chosen=value in chosen) for value, label in labels.items()]
    return options[:MENU_SIZE]
