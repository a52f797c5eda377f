"""A night in camp (Book I, p. 335): the Die of Fate, for a GM who is unsure whether anything comes."""

from functools import cache

from bot.common.dice.roll_cards import reveal_button
from bot.common.tables.lookup import find_table
from bot.core.card import Card, Control, Shortcut, Tone
from bot.core.events import RolledDice
from bot.core.tables.drawing import draw
from bot.core.tables.table import Row, Table
from bot.core.text import clip, code, dotted, strike
from bot.core.turn import Turn
from bot.games.stonetop.content.gm_lists import gm_lists

TABLE_NAME = "night in camp"
SHORTCUT = "night"  # carries a mode, or nothing for the card that asks for the mode
_LABELS_BY_MODE = {"plain": "Roll the night", "advantage": "Well prepared", "disadvantage": "Ill prepared"}
ARGUMENT = f"({'|'.join(_LABELS_BY_MODE)})?"

_TITLE = "A night in camp"
_LONGEST_WORKING = 200  # characters; a GM's table may roll any dice
_LONGEST_REVEALED = 1600  # characters in a result, as Reveal posts only one message


@cache
def starter_table() -> Table:
    rows = []
    for faces, result in gm_lists().night.items():  # `faces` is one face of a d6, or a range such as `4-5`
        lowest, _, highest = faces.partition("-")
        rows.append(Row(low=int(lowest), high=int(highest or lowest), result=result))
    return Table(name=TABLE_NAME, starter=True, rows=rows)


def press(turn: Turn, mode: str) -> Card:
    """The Night in camp button asks how well the camp is prepared. Each answer's button then rolls."""
    turn.require_gm("roll the night in secret")
    if mode:
        return _roll(turn, mode)
    lines = [
        "Roll only if you are unsure whether the night is disturbed.",
        "A well prepared camp gives advantage, and an ill prepared camp gives disadvantage.",
    ]
    buttons: list[Control] = [Shortcut(label, SHORTCUT, mode) for mode, label in _LABELS_BY_MODE.items()]
    return Card(_TITLE, lines, tone=Tone.SECRET, controls=buttons, secret=True)


def _roll(turn: Turn, mode: str) -> Card:
    """Roll on the GM's own table, or else on the starter table. A high roll is the better night."""
    table = find_table(turn, TABLE_NAME)
    draws = [draw(turn.dice, table)]
    if mode != "plain":
        draws.append(draw(turn.dice, table))
    if mode == "disadvantage":
        kept = min(draws, key=lambda drawn: drawn.total)
    else:
        kept = max(draws, key=lambda drawn: drawn.total)
    turn.note(RolledDice(what=table.name, total=kept.total))

    workings = []
    for drawn in draws:
        working = clip(drawn.working, _LONGEST_WORKING)
        if drawn is not kept:
            working = strike(working)
        workings.append(working)
    working_line = ", ".join(workings)
    if mode != "plain":
        working_line = dotted(working_line, mode)

    subject = dotted(f"on {table.name}", turn.actor.name)
    card = Card(f"Secret roll {subject}", [kept.text], tone=Tone.SECRET, secret=True, undoable=False)
    card.working = [working_line]
    if len(kept.text) <= _LONGEST_REVEALED:
        card.controls.append(reveal_button(subject))
    if table.starter:
        card.footer = f"From the starter table, which {code('/table import')} replaces."
    return card
