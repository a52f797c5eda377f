"""The starter tables, and how the rules read the columns of any table, ours or the GM's."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from itertools import islice

from bot.common.tables.lookup import find_table, is_secret
from bot.core import limits, names, quantities
from bot.core.fields import means_nothing
from bot.core.quantities import Quantity
from bot.core.refusal import Refusal
from bot.core.tables.drawing import Draw, draw
from bot.core.tables.formats import read_table
from bot.core.tables.table import STARTER, Row, Table
from bot.core.text import clip, italic, split_list, tidy, unstopped
from bot.core.turn import Turn
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import MOST_HARBINGERS, MOST_HORRORS
from bot.games.winters_bones.state.world import MOST_GIFTS, Land
from bot.games.winters_bones.wares import RULEBOOK_GEAR, Ware, kind_in, kind_named, rulebook_ware, ware_in

NAMES = ("summer", "winter", "omens", "touched", "encounters", "horrors", "gear")
BOOK_NAMES = {
    "Seasons Table (summer)": "summer",
    "Seasons Table (winter)": "winter",
    "Omens table": "omens",
    "Touched by the Deep": "touched",
    "Random Encounters": "encounters",
    "What Winter Brings": "horrors",
    "Adventuring Gear": "gear",
}
MOST_KINDS = 500  # ways of writing a Gift that are read from a table ahead; any other is known once placed

_DIGIT = re.compile(r"\d")


@cache
def starter_tables() -> list[Table]:
    folder = files(__package__) / "starter"
    tables = [read_table(name, (folder / f"{name}.csv").read_bytes()) for name in NAMES]
    return [table.model_copy(update={"starter": True}) for table in tables]


def starter_table(name: str) -> Table:
    return next(table for table in starter_tables() if table.name == name)


def roll_on(turn: Turn, name: str) -> Draw:
    return draw(turn.dice, find_table(turn, name))


def source(working: str, starter: bool) -> str:
    """A table roll's working, marked when the table is ours."""
    return f"{working} {italic(f'({STARTER})')}" if starter else working


def kept_text(drawn: Draw) -> str:
    """A result, cut to what a sheet or the calendar can hold."""
    return clip(drawn.text, limits.NOTE)


def counted(cell: str, most: int) -> list[str]:
    """`Seeds x2; Mousepower` as Seeds, Seeds and Mousepower."""
    things: list[str] = []
    for part in [] if means_nothing(cell) else split_list(cell):
        # Only digits count in a table, where Three Blind Mice may be one Horror.
        found = quantities.read(part) if _DIGIT.search(part) else Quantity(part)
        count = 1 if found.count is None else found.count
        if len(things) + count > most:
            raise Refusal(f"It places more than {most}, which is the limit.")
        things += [tidy(unstopped(found.name))] * count
    return things


def gifts_in(row: Row) -> list[str]:
    return counted(row.extra.get("gifts", ""), MOST_GIFTS)


def horrors_in(row: Row) -> list[str]:
    return counted(row.extra.get("horrors", ""), MOST_HORRORS)


def harbingers_in(cell: str) -> list[str]:
    """Harbingers are sentences, so only semicolons part them. A bare number leaves the words to the GM."""
    parts = [] if means_nothing(cell) else [part for part in re.split("[;；؛]", cell) if part.strip()]
    if re.fullmatch(r"\d{1,2}", unstopped(cell)):
        parts = ["Something is wrong. The GM says what."] * int(unstopped(cell))
    if len(parts) > MOST_HARBINGERS:
        raise Refusal(f"A Horror can have at most {MOST_HARBINGERS} harbingers.")
    return [tidy(part, "A harbinger", limits.NOTE) for part in parts]


def is_public(turn: Turn, name: str) -> bool:
    return not is_secret(turn, find_table(turn, name))


def _open_rows(turn: Turn, name: str) -> list[Row]:
    """A table's rows, or none if it is a secret from whoever is acting."""
    return find_table(turn, name).rows if turn.is_gm or is_public(turn, name) else []


def ware_names(turn: Turn) -> list[str]:
    """The gear list as the actor may know it."""
    return [tidy(row.result) for row in _open_rows(turn, "gear")]


def listed_ware(turn: Turn, name: str) -> Ware | None:
    """One line of the gear list as the actor may know it."""
    return _ware_among(_open_rows(turn, "gear"), name)


def nature_of(turn: Turn, name: str) -> Ware | None:
    """The listed gear that has this whole name, even on a secret list. A card must not show its price."""
    return _ware_among(find_table(turn, "gear").rows, name) or rulebook_ware(name)


def gear_kinds(turn: Turn) -> dict[str, str]:
    """The kinds of gear that the actor may know of, by name. Gear that counts as other gear comes last."""
    kinds = {}
    counting_as_other_gear = {}
    for row in _open_rows(turn, "gear"):
        name = tidy(row.result)
        if kind_in(row) == kind_named(name):
            kinds[name] = kind_in(row)
        else:
            counting_as_other_gear[name] = kind_in(row)
    for ware in RULEBOOK_GEAR.values():
        kinds.setdefault(ware.name, ware.kind)
    return kinds | counting_as_other_gear


def _ware_among(rows: list[Row], name: str) -> Ware | None:
    by_name = {row.result: row for row in rows}
    found = names.in_full(name, by_name)
    return ware_in(by_name[found]) if found else None


def public_wares(turn: Turn) -> list[Ware]:
    """The gear list for a card that anyone may see, whoever asked for it."""
    return [ware_in(row) for row in find_table(turn, "gear").rows] if is_public(turn, "gear") else []


def resources(turn: Turn) -> list[str]:
    """What a summer can bring, as the actor may know it, and whatever has been placed or gathered."""
    placed = [gift.name for gift in turn.campaign.one(Land).gifts]
    gathered = [item.resource for mouse in turn.in_play(Mouse) for item in mouse.items if item.resource]
    return list(dict.fromkeys([*_kinds_of_gift(_open_rows(turn, "summer")), *placed, *gathered]))


def _kinds_of_gift(rows: list[Row]) -> list[str]:
    """The same few fill most tables, so each is read once."""
    parts = dict.fromkeys(re.split("[;,]", ";".join(row.extra.get("gifts", "") for row in rows)))
    kinds: list[str] = []
    for part in islice(parts, MOST_KINDS):
        with suppress(Refusal):  # a row that an earlier release read otherwise is refused when it is rolled
            kinds += counted(part, MOST_GIFTS)[:1]
    return kinds


def check_table(turn: Turn, table: Table) -> None:
    """Read every row now as the rules will later, so that no roll can fail on one."""
    readers: dict[str, Callable[[Row], object]] = {
        "summer": gifts_in,
        "winter": horrors_in,
        "gear": ware_in,
        "horrors": lambda row: (tidy(row.result), harbingers_in(row.extra.get("harbingers", ""))),
    }
    for name, read in readers.items():
        for row in table.rows if names.same(name, table.name) else ():
            try:
                read(row)
            except Refusal as refusal:
                raise Refusal(f"The row “{clip(row.result, 40)}” cannot be used. {refusal}") from refusal
