"""`/horror list`: a line for each Horror, with a button that opens all that is known about the Horror."""

from bot.common.list_pages import page_of
from bot.common.tables.lookup import find_table
from bot.core.card import Card, Row, Shortcut, Tone
from bot.core.refusal import Refusal
from bot.core.tables.table import STARTER
from bot.core.text import code, plural
from bot.core.turn import Turn
from bot.games.winters_bones.gm import horror_dossier
from bot.games.winters_bones.gm.actions import horror_actions
from bot.games.winters_bones.gm.horrors import gm_secrets
from bot.games.winters_bones.state.secrets import Horror

# The names of the two shortcuts
TURN_PAGE = "horrors"  # carries the index of a page
OPEN = "horror"  # carries a Horror's number

_HORRORS_ON_A_PAGE = 4


def list_horrors(turn: Turn, page_index: int = 0) -> Card:
    horrors = gm_secrets(turn).horrors
    page = page_of(horrors, page_index, _HORRORS_ON_A_PAGE)
    card = Card(
        "Horrors", footer=page.position, controls=page.buttons(TURN_PAGE), tone=Tone.SECRET, secret=True
    )
    for horror in page.items:
        open_button = Shortcut("Read", OPEN, str(horror.number), in_place=True)
        card.rows.append(Row(horror_dossier.summary(turn, horror), [open_button]))
    if not horrors:
        card.lines.append(f"None. Winter brings them, or {code('/horror add')} does.")
    if find_table(turn, "horrors").starter:
        card.hint = f"The list of Horrors is a {STARTER}."
    return card


def show_horror(turn: Turn, number: int) -> Card:
    for position, horror in enumerate(gm_secrets(turn).horrors):
        if horror.number == number:
            return _dossier_card(turn, horror, page_index=position // _HORRORS_ON_A_PAGE)
    raise Refusal(f"That Horror is gone. {code('/horror list')} has the rest.")


def _dossier_card(turn: Turn, horror: Horror, page_index: int) -> Card:
    card = Card(
        horror_dossier.heading(turn, horror),
        horror_dossier.dossier(turn, horror),
        tone=Tone.SECRET,
        secret=True,
    )
    if not horror.surfaced:
        card.footer = f"Its harbingers come {plural(horror.interval, 'day')} apart."
    card.controls = [action.button for action in horror_actions(turn, horror)]
    card.controls.append(Shortcut("All Horrors", TURN_PAGE, str(page_index), in_place=True))
    return card
