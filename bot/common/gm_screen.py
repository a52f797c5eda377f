"""/gm: the GM's private screen. Each line sums up one thing, and a button opens that thing in private."""

from contextlib import suppress

from bot.common import prompts, text_pages
from bot.common.fights import buttons
from bot.common.fights.state import Fight
from bot.common.help.topic_cards import topics_menu
from bot.common.list_pages import page_of
from bot.common.story import clocks, notes
from bot.common.story.clocks import Clock
from bot.common.story.notes import SecretNote
from bot.core.card import GM_NOTES, Card, Row, Section, Shortcut, ShortcutMenu, Tone, options_of
from bot.core.game_parts import Guide
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, plural
from bot.core.turn import Turn

# The names of the shortcuts that open a part of the screen. Each carries the index of a page.
OWED = "gm-owed"
CLOCKS = "gm-clocks"
SECRET_NOTES = "gm-secret-notes"

_CLOCKS_ON_A_PAGE = 6
_NOTES_ON_A_PAGE = 10


def screen(turn: Turn) -> Card:
    turn.require_gm("open the GM's screen")
    guide = turn.game.part(Guide)
    card = Card(dotted("GM screen", turn.campaign.setup.name), tone=Tone.SECRET, secret=True)
    rows = [_owed_row(turn), _fight_row(turn), *guide.screen_rows(turn), _clocks_row(turn), _notes_row(turn)]

    reference_topics = guide.reference_topics()
    if reference_topics:
        card.controls.append(topics_menu("Look up", reference_topics))
    # A phone draws a row's button on a line of its own, so the buttons are gathered beneath the lines.
    for row in rows:
        card.lines.append(row.text)
        card.controls += row.controls
    if guide.notes(turn) is not None:
        card.controls.append(GM_NOTES)
    if turn.campaign.one(Fight).standing:
        card.controls.append(buttons.FOE_ATTACKS)
    return card


def _fight_row(turn: Turn) -> Row:
    fight = turn.campaign.one(Fight)
    if fight.standing:
        summary = f"{plural(len(fight.standing), 'foe')} standing"
    elif fight.foes:
        summary = "Every foe is down"
    else:
        summary = "No fight"
    return Row(summary, [Shortcut("Foes", "foes")])


# What is owed. A debt is an open choice about a cost or a due, which the table must not forget.


def _owed_row(turn: Turn) -> Row:
    debts, other_choices = _titles_of_open_choices(turn)
    parts = []
    if debts:
        parts.append(f"{len(debts)} owed")
    if other_choices:
        parts.append(plural(len(other_choices), "open choice"))
    return Row(dotted(*parts) or "Nothing is owed", [Shortcut("Owed", OWED, "0")])


def owed(turn: Turn, page_index: str) -> Card:
    """Name the debts, and the other choices that the table has left open, without posting their cards."""
    turn.require_gm("open the GM's screen")
    debts, other_choices = _titles_of_open_choices(turn)
    card = Card("What is owed", tone=Tone.SECRET, secret=True)
    if not debts and not other_choices:
        card.lines.append("Nothing is owed, and no choice is waiting.")
        return card
    card.sections = [
        Section("Debts", [f"• {title}" for title in debts]),
        Section("Still to choose", [f"• {title}" for title in other_choices]),
    ]
    card.footer = "Pending posts their cards to the table."
    # The button's argument is how many of the open choices to skip.
    card.controls = [Shortcut("Pending", "pending", "0")]
    return text_pages.paged(card, int(page_index), OWED)


def _titles_of_open_choices(turn: Turn) -> tuple[list[str], list[str]]:
    """The titles of the debts, and the titles of the other choices that somebody is waiting on."""
    debts = []
    other_choices = []
    for prompt in turn.campaign.all(Prompt):
        with suppress(Refusal):  # Something that the prompt refers to is gone.
            if prompt.optional or not prompt.holds_a_choice(turn):
                continue
            titles = [card.title for card in prompts.shown(turn, [prompt]) if card.title]
            if prompt.is_debt:
                debts += titles
            else:
                other_choices += titles
    return debts, other_choices


# Clocks and secret notes


def _clocks_row(turn: Turn) -> Row:
    return Row(plural(len(turn.campaign.ids(Clock)), "clock"), [Shortcut("Clocks", CLOCKS, "0")])


def _notes_row(turn: Turn) -> Row:
    note_count = len(turn.campaign.ids(SecretNote))
    return Row(plural(note_count, "secret note"), [Shortcut("Notes", SECRET_NOTES, "0")])


def all_clocks(turn: Turn, page_index: str) -> Card:
    """The public and the secret clocks on one private card. Ticking a public clock is still public."""
    turn.require_gm("see the secret clocks")
    page = page_of(turn.campaign.all(Clock), int(page_index), _CLOCKS_ON_A_PAGE)
    card = Card("Clocks", footer=page.position, tone=Tone.SECRET, secret=True)
    if not page.items:
        card.lines.append(f"None is running. {code('/clock add')} starts one.")
    card.sections = [
        Section("Public", [clock.line for clock in page.items if not clock.secret]),
        Section("Secret", [clock.line for clock in page.items if clock.secret]),
    ]

    labels = {}
    for clock in page.items:
        if clock.is_full:
            continue
        label = clock.name
        if clock.secret:
            label += " (secret)"
        labels[clocks.tick_argument(clock)] = label
    if labels:
        card.controls.append(ShortcutMenu("Tick a clock", "clock", options_of(labels)))
    card.controls += page.buttons(CLOCKS)
    return card


def secret_notes(turn: Turn, page_index: str) -> Card:
    turn.require_gm("see the secret notes")
    ids_by_name = turn.campaign.names(SecretNote)
    page = page_of(list(ids_by_name), int(page_index), _NOTES_ON_A_PAGE)
    card = Card("Secret notes", list(page.items), footer=page.position, tone=Tone.SECRET, secret=True)
    if not ids_by_name:
        card.lines.append(f"There are none yet. {code('/note add')} with {code('secret')} starts one.")
        return card
    # An option's value is a note's id, and then the index of the note's first page.
    labels = {f"{ids_by_name[name]}:0": name for name in page.items}
    menu = ShortcutMenu("Read a note", notes.READ_PRIVATELY, options_of(labels))
    card.controls = [menu, *page.buttons(SECRET_NOTES)]
    return card
