"""Finding a table by name: the GM's own table, or else the game's starter table."""

from bot.core import names
from bot.core.game_parts import Rolls
from bot.core.tables.table import SecretTable, Table
from bot.core.text import code
from bot.core.turn import Turn

HOW_TO_ADD = f"A GM adds one with {code('/table import')}."


def table_names(turn: Turn) -> list[str]:
    """Name the GM's tables, and the starter tables that the GM has not replaced."""
    all_names = list(turn.campaign.names(Table))
    replaced = {names.fold(name) for name in all_names}
    for table in turn.game.part(Rolls).starter_tables():
        if names.fold(table.name) not in replaced:
            all_names.append(table.name)
    return all_names


def exact_name(turn: Turn, typed: str, candidates: list[str]) -> str:
    """Return the candidate whose whole name was typed, or whose name in the game's book was typed.

    If there is no such candidate, the typed text is returned as it is.
    """
    for name in candidates:
        if names.fold(name) == names.fold(typed):
            return name
    for name_in_book, name in turn.game.part(Rolls).table_aliases.items():
        if name in candidates and _key_words(name_in_book) == _key_words(typed):
            return name
    return typed


def _key_words(name: str) -> set[str]:
    """A name's words in any order, so that `The Weather Table` and `weather` compare as equal."""
    return set(names.fold(name).split()) - {"the", "table"}


def find_table(turn: Turn, name: str) -> Table:
    """Return the GM's table of that name, or else the game's starter table. An unknown name is refused."""
    full_name = names.choose(name, table_names(turn), "table", HOW_TO_ADD)
    table_id = turn.campaign.names(Table).get(full_name)
    if table_id:
        return turn.campaign.get(Table, table_id)
    starter_tables = {table.name: table for table in turn.game.part(Rolls).starter_tables()}
    return starter_tables[full_name]


def is_secret(turn: Turn, table: Table) -> bool:
    """Whether a table is hidden from players, by the GM's choice or by the game's rules."""
    if table.secret:
        return True
    return table.name in turn.game.part(Rolls).gm_tables and not table.shared


def secret_names(turn: Turn) -> list[str]:
    """Name the tables that are hidden from players."""
    secret = list(turn.campaign.names(SecretTable))
    for name in turn.game.part(Rolls).gm_tables:
        if name not in secret and is_secret(turn, find_table(turn, name)):
            secret.append(name)
    return secret
