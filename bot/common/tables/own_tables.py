"""/table: rolling on the GM's tables, and showing, exporting and resetting them.

Anyone may roll on a table that is not secret. Only a GM sees a table whole, or sees its further columns,
which are any columns besides the roll and the result. A starter table comes with the game, and serves until
the GM imports a table of the same name.
"""

import re

from bot.common.dice.roll_cards import reveal_button
from bot.common.tables.lookup import HOW_TO_ADD, exact_name, find_table, is_secret, secret_names, table_names
from bot.common.text_pages import page_of_lines
from bot.core import names
from bot.core.card import Attachment, Card, Control, Section, Shortcut, Tone
from bot.core.events import RolledDice
from bot.core.refusal import Refusal
from bot.core.tables.drawing import draw
from bot.core.tables.formats import write_table
from bot.core.tables.table import STARTER, Row, Table
from bot.core.text import bold, clip, code, dotted, plural
from bot.core.turn import Turn

_LINES_DOWN = 15  # of a page of rows, on a phone
_LONGEST_REVEALED = 1600  # characters in a result, as Reveal posts only one message


def known(turn: Turn, *_: object) -> list[str]:
    """Name the tables that the actor may know of."""
    if turn.is_gm:
        return table_names(turn)
    secret = secret_names(turn)
    return [name for name in table_names(turn) if name not in secret]


def imported(turn: Turn, *_: object) -> list[str]:
    """Name the tables that the actor may reset."""
    if not turn.is_gm:
        return []
    return list(turn.campaign.names(Table))


def roll(turn: Turn, name: str, secret: bool | None = None) -> Card:
    """Roll on a table. Unless `secret` says otherwise, the roll is secret if the table is secret."""
    table = _find_known(turn, name)
    table_is_secret = is_secret(turn, table)
    if secret is None:
        secret = table_is_secret
    drawn = draw(turn.dice, table)
    turn.note(RolledDice(what=table.name, total=drawn.total))

    subject = dotted(f"on {table.name}", turn.actor.name)
    controls: list[Control] = [Shortcut("Roll again", "table-again", table.name)]
    if secret:
        title, tone = f"Secret roll {subject}", Tone.SECRET
        if len(drawn.text) <= _LONGEST_REVEALED:
            controls.insert(0, reveal_button(subject))
    else:
        title, tone = f"Roll {subject}", Tone.PLAIN

    cards_for_gm = []
    further_cells = _further_cells(drawn.row)
    if turn.is_gm and further_cells:
        cards_for_gm.append(Card("The rest of that row", further_cells, tone=Tone.SECRET, private=True))

    return Card(
        title,
        [drawn.text],
        working=[clip(drawn.working, 400)],
        footer=_starter_note(table),
        tone=tone,
        controls=controls,
        secret=secret,
        discreet=table_is_secret,  # Posted apart from the command, whose options anyone could read.
        undoable=False,
        then=cards_for_gm,
    )


def reset(turn: Turn, name: str) -> Card:
    """Remove one of the GM's tables, which brings back any starter table of the same name."""
    turn.require_gm("reset a table")
    known_names = known(turn)
    by_name = {known_name: known_name for known_name in known_names}
    table = find_table(turn, names.exactly(exact_name(turn, name, known_names), by_name, "table"))
    if not table.id:  # a starter table is not stored in the campaign
        raise Refusal(f"{table.name} is already the starter table. {code('/table import')} replaces it.")
    turn.campaign.remove(table)
    outcome = "It had no starter table behind it, so it is gone."
    if table.name in table_names(turn):
        outcome = "The starter table is back."
    return Card(f"Table reset · {table.name}", [outcome], secret=True)


def export(turn: Turn, name: str) -> Card:
    turn.require_gm("export a table")
    table = _find_known(turn, name)
    filename = re.sub(r"[^a-z0-9]+", "-", names.fold(table.name)).strip("-") or "table"
    return Card(
        f"Table · {table.name}",
        [summary(table), f"Edit it in any spreadsheet, and bring it back with {code('/table import')}."],
        attachment=Attachment(f"{filename}.csv", lambda: write_table(table)),
        private=True,
    )


def show(turn: Turn, name: str | None, page: int = 0) -> Card:
    """Show one page of a table, counted from 0. With no name, list all the tables."""
    turn.require_gm("see a whole table")
    if name is None:
        return _overview(turn)
    table = _find_known(turn, name)
    shown = page_of_lines([row_line(table, row) for row in table.rows], page, _LINES_DOWN)

    controls: list[Control] = []
    if shown.index > 0:
        controls.append(page_button("Previous", table, shown.index - 1, in_place=True))
    if shown.index + 1 < shown.page_count:
        controls.append(page_button("Next", table, shown.index + 1, in_place=True))
    footer = dotted(_starter_note(table), shown.position)
    lines = [summary(table), *shown.items]
    return Card(f"Table · {table.name}", lines, footer=footer, controls=controls, private=True)


def page_button(label: str, table: Table, page: int, *, in_place: bool = False) -> Shortcut:
    return Shortcut(label, "table", f"{page}:{table.name}", in_place=in_place)


def turn_page(turn: Turn, argument: str) -> Card:
    """Answer a press of a `page_button`."""
    page, _, name = argument.partition(":")
    return show(turn, name, int(page))


def summary(table: Table) -> str:
    """Say how many rows a table has, which dice it takes, and what further columns it has."""
    text = f"{plural(len(table.rows), 'row')}, rolled with {table.rolled_with}."
    further_headings = list(table.rows[0].extra)
    if further_headings:
        text += f" Further columns: {', '.join(further_headings)}."
    return text


def row_line(table: Table, row: Row) -> str:
    return dotted(f"{bold(table.roll_for(row))} {row.result}", *_further_cells(row))


def _find_known(turn: Turn, typed: str) -> Table:
    """Find a table among the tables that the actor may know of, so that no refusal names a secret table."""
    known_names = known(turn)
    name = names.choose(exact_name(turn, typed, known_names), known_names, "table", HOW_TO_ADD)
    return find_table(turn, name)


def _overview(turn: Turn) -> Card:
    own = turn.campaign.names(Table)
    secret = secret_names(turn)
    groups = {
        "Yours": [name for name in own if name not in secret],
        "Yours, secret": [name for name in own if name in secret],
        "Starter tables": [name for name in table_names(turn) if name not in own and name not in secret],
        "Starter tables, secret": [name for name in secret if name not in own],
    }
    return Card(
        "Tables",
        [f"{code('/table import')} adds one, from a file or pasted in."],
        sections=[Section(title, [", ".join(group)]) for title, group in groups.items()],
        private=True,
    )


def _starter_note(table: Table) -> str:
    if table.starter:
        return STARTER
    return ""


def _further_cells(row: Row) -> list[str]:
    return [f"{heading}: {cell}" for heading, cell in row.extra.items() if cell]
