"""The data files of moves and of rules in brief. `listed_gear.py` has the gear."""

from bot.games.stonetop.content.entries import BookEntry, Move, Scope, entries_of, read_toml

MOVES = {name: Move(name=name, **facts) for name, facts in read_toml("moves").items()}

_RULES = read_toml("rules")
STEADING_STATES = entries_of(BookEntry, _RULES["steading"])
SCOPES = {scope_id: Scope(**table) for scope_id, table in _RULES["scopes"].items()}
VALUES: list[str] = _RULES["values"]
TOPICS: dict[str, str] = _RULES["topics"]
BUTTONS: dict[str, list[str]] = read_toml("buttons")
