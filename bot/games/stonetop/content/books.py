"""The data files of moves and of rules in brief. `listed_gear.py` has the gear."""

from bot.games.stonetop.content.entries import BookEntry, Move, Scope, entries_of, read_toml

MOVES = {name: Move(name=name, **table) for name, table in read_toml("moves").items()}

_RULES = read_toml("rules")
STEADING_STATES = entries_of(BookEntry, _RULES["steading"])  # such as Tor's blessing, by id
SCOPES = {scope_id: Scope(**table) for scope_id, table in _RULES["scopes"].items()}  # of held advantage
VALUES: list[str] = _RULES["values"]  # what each Value is worth, from 0 up
TOPICS: dict[str, str] = _RULES["topics"]  # the text of each ruling in `/help`, by its name

BUTTONS: dict[str, list[str]] = read_toml("buttons")  # buttons' labels, by the topic that explains them
