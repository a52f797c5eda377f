"""The starter tables, and how the rules read the columns of a starter table or of a GM's table.

A starter table is a table of our own, which a campaign uses until its GM imports a table of the same name.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.resources import files

from bot.common.fights.kinds import kind_in_row
from bot.common.fights.state import FoeKind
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
from bot.games.winters_bones.state.omens import effects_in
from bot.games.winters_bones.state.secrets import MOST_HARBINGERS, MOST_HORRORS
from bot.games.winters_bones.state.world import MOST_GIFTS, Land
from bot.games.winters_bones.wares import RULEBOOK_GEAR, Ware, kind_in, kind_named, rulebook_ware, ware_in

NAMES = ("summer", "winter", "omens", "touched", "encounters", "horrors", "gear", "treasure", "buildings")
# The name of each table, by the title that the rulebook gives the table.
BOOK_NAMES = {
    "Seasons Table (summer)": "summer",
    "Seasons Table (winter)": "winter",
    "Omens table": "omens",
    "Touched by the Deep": "touched",
    "Random Encounters": "encounters",
    "What Winter Brings": "horrors",
    "Adventuring Gear": "gear",
    "Treasure Table": "treasure",
}

# To learn the names of the resources, only this many different entries of the summer table's `gifts` column
# are read. A resource that comes later in the column becomes known when its Gift is placed.
MOST_GIFT_ENTRIES = 500
_DIGIT = re.compile(r"\d")
_SEMICOLON = re.compile("[;；؛]")  # Latin, full-width and Arabic


@cache
def starter_tables() -> list[Table]:
    folder = files(__package__) / "starter"
    tables = [read_table(name, (folder / f"{name}.csv").read_bytes()) for name in NAMES]
    return [table.model_copy(update={"starter": True}) for table in tables]


def starter_table(name: str) -> Table:
    return next(table for table in starter_tables() if table.name == name)


def is_public(turn: Turn, name: str) -> bool:
    return not is_secret(turn, find_table(turn, name))


def _rows_known_to_actor(turn: Turn, name: str) -> list[Row]:
    if turn.is_gm or is_public(turn, name):
        return find_table(turn, name).rows
    return []


# Rolling


def roll_on(turn: Turn, name: str) -> Draw:
    return draw(turn.dice, find_table(turn, name))


def describe_working(working: str, starter: bool) -> str:
    """The dice of a roll on a table, such as `d20 [7]`, with a remark if the table is a starter table."""
    if starter:
        return f"{working} {italic(f'({STARTER})')}"
    return working


def text_to_store(drawn: Draw) -> str:
    """A table's result, cut to the length that a sheet or the calendar can hold."""
    return clip(drawn.text, limits.NOTE)


# Gifts, Horrors and harbingers


def names_in_cell(cell: str, most: int) -> list[str]:
    """A name for each thing in a cell: `Seeds x2; Mousepower` is Seeds, Seeds and Mousepower."""
    if means_nothing(cell):
        return []
    things: list[str] = []
    for entry in split_list(cell):
        quantity = Quantity(entry)
        if _DIGIT.search(entry):  # a number in words is not a count: Three Blind Mice may be one Horror
            quantity = quantities.read(entry)
        count = quantity.count
        if count is None:
            count = 1
        if len(things) + count > most:
            raise Refusal(f"It places more than {most}, which is the limit.")
        name = tidy(unstopped(quantity.name))
        things += [name] * count
    return things


def gifts_in(row: Row) -> list[str]:
    return names_in_cell(row.extra.get("gifts", ""), MOST_GIFTS)


def horrors_in(row: Row) -> list[str]:
    return names_in_cell(row.extra.get("horrors", ""), MOST_HORRORS)


def harbingers_in(cell: str) -> list[str]:
    """A Horror's warning signs. Each is a sentence and may hold commas, so only semicolons part them.

    A bare number, such as `3`, gives that many harbingers, whose words are left to the GM.
    """
    if re.fullmatch(r"\d{1,2}", unstopped(cell)):
        harbingers = ["Something is wrong. The GM says what."] * int(unstopped(cell))
    elif means_nothing(cell):
        harbingers = []
    else:
        harbingers = [part for part in _SEMICOLON.split(cell) if part.strip()]
    if len(harbingers) > MOST_HARBINGERS:
        raise Refusal(f"A Horror can have at most {MOST_HARBINGERS} harbingers.")
    return [tidy(harbinger, "A harbinger", limits.NOTE) for harbinger in harbingers]


def horror_figures_in(row: Row) -> FoeKind | None:
    """What a Horror fights with. None if the Horror's row leaves its Resolve to the GM."""
    resolve = row.extra.get("resolve", "").strip()
    if not resolve or means_nothing(resolve):
        return None
    return kind_in_row(row).model_copy(update={"notes": "", "armor": 0, "armor_exceptions": []})


def horror_figures(turn: Turn, name: str) -> FoeKind | None:
    """The figures that the horrors table gives to the Horror with this name, if the table gives any."""
    for row in find_table(turn, "horrors").rows:
        if names.same(row.result, name):
            with suppress(Refusal):  # a table that an earlier release imported may have any text there
                return horror_figures_in(row)
    return None


def resources(turn: Turn) -> list[str]:
    """The Gifts that the actor knows a summer can bring, and any Gift that has been placed or gathered."""
    gift_names = _gifts_named_in(_rows_known_to_actor(turn, "summer"))
    gift_names += [gift.name for gift in turn.campaign.one(Land).gifts]
    for mouse in turn.in_play(Mouse):
        gift_names += [item.resource for item in mouse.items if item.resource]
    return list(dict.fromkeys(gift_names))


def _gifts_named_in(rows: list[Row]) -> list[str]:
    """Most tables repeat a few entries many times, so each different entry is read only once."""
    whole_column = ";".join(row.extra.get("gifts", "") for row in rows)
    entries = list(dict.fromkeys(re.split("[;,]", whole_column)))
    gift_names: list[str] = []
    for entry in entries[:MOST_GIFT_ENTRIES]:
        with suppress(Refusal):  # an entry that cannot be read is refused when its row is rolled
            gift_names += names_in_cell(entry, MOST_GIFTS)[:1]  # `Seeds x3` needs its name only once
    return gift_names


# The gear list


def ware_names(turn: Turn) -> list[str]:
    """The names on the gear list, if the actor may know the list."""
    return [tidy(row.result) for row in _rows_known_to_actor(turn, "gear")]


def listed_ware(turn: Turn, name: str) -> Ware | None:
    """The gear that has this whole name, if the actor may know the gear list."""
    return _ware_among(_rows_known_to_actor(turn, "gear"), name)


def ware_even_if_secret(turn: Turn, name: str) -> Ware | None:
    """The gear that has this whole name, even on a secret list. A card must not show the gear's price."""
    return _ware_among(find_table(turn, "gear").rows, name) or rulebook_ware(name)


def _ware_among(rows: list[Row], name: str) -> Ware | None:
    rows_by_name = {row.result: row for row in rows}
    listed_name = names.in_full(name, rows_by_name)
    if listed_name is None:
        return None
    return ware_in(rows_by_name[listed_name])


def public_wares(turn: Turn) -> list[Ware]:
    """The gear list for a card that anyone may see. A secret list is empty here, even for a GM."""
    if not is_public(turn, "gear"):
        return []
    return [ware_in(row) for row in find_table(turn, "gear").rows]


def gear_kinds(turn: Turn) -> dict[str, str]:
    """The kinds of gear that the actor may know of, by name.

    Gear that counts as other gear comes last, so a search by kind finds the Tent before a Pavilion.
    """
    kinds = {}
    counting_as_other_gear = {}
    for row in _rows_known_to_actor(turn, "gear"):
        name = tidy(row.result)
        kind = kind_in(row)
        if kind == kind_named(name):
            kinds[name] = kind
        else:
            counting_as_other_gear[name] = kind
    for ware in RULEBOOK_GEAR.values():
        kinds.setdefault(ware.name, ware.kind)
    return kinds | counting_as_other_gear


# Treasure


def is_listed_treasure(turn: Turn, name: str) -> bool:
    """Whether the treasure table has this whole name. A secret table gives away none of its names."""
    if not is_public(turn, "treasure"):
        return False
    return names.in_full(name, [row.result for row in find_table(turn, "treasure").rows]) is not None


# Checking a GM's table


def _read_horror(row: Row) -> tuple[str, list[str], FoeKind | None]:
    return tidy(row.result), harbingers_in(row.extra.get("harbingers", "")), horror_figures_in(row)


_ROW_READERS: dict[str, Callable[[Row], object]] = {
    "summer": gifts_in,
    "winter": horrors_in,
    "omens": effects_in,
    "gear": ware_in,
    "horrors": _read_horror,
}


def check_table(turn: Turn, table: Table) -> None:
    """Read every row as the rules will later read the row, so that no roll can fail on a bad row."""
    for name, read_row in _ROW_READERS.items():
        if not names.same(name, table.name):
            continue
        for row in table.rows:
            try:
                read_row(row)
            except Refusal as refusal:
                raise Refusal(f"The row “{clip(row.result, 40)}” cannot be used. {refusal}") from refusal
