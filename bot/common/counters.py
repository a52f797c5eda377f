"""Counters: any named count on a sheet.

The game's rules give some counters, such as a playbook's. A sheet stores a given counter only once the value
has changed, and stores its maximum only if somebody has set the maximum. Otherwise the maximum comes from the
rules each time, and so follows the character's level.

Any other counter is the player's own. A player's own counter with no maximum may go below 0.
"""

from bot.core import limits, names
from bot.core.documents import Character, Counter
from bot.core.game_parts import Sheets
from bot.core.printed_sheet import Figure
from bot.core.refusal import Refusal
from bot.core.text import change, code, dotted
from bot.core.turn import Turn

_FIGURES_OF_EVERY_SHEET = ("Name", "Notes", "Status", "Group", "Player")


def held(turn: Turn, who: Character) -> dict[str, Counter]:
    """Copies of all of a sheet's counters as they stand, by name. Use `put` or `shift` to change a value."""
    given_counters = given_by_rules(turn, who)
    counters = {name: given.model_copy() for name, given in given_counters.items()}
    for stored in who.counters:
        most = stored.most
        if most is None and stored.name in counters:
            most = counters[stored.name].most
        value = stored.value
        if most is not None:
            value = min(value, most)
        if stored.name in given_counters:  # The player may have started the counter before the rules gave it.
            value = max(value, 0)
        counters[stored.name] = Counter(name=stored.name, value=value, most=most)
    return counters


def value_of(turn: Turn, who: Character, name: str) -> int:
    """A counter's value, which is 0 for a counter that the sheet does not have."""
    return _held_or_zero(turn, who, name).value


def players_own(turn: Turn, who: Character) -> list[Counter]:
    """Copies of the counters on a sheet that the game's rules do not give."""
    given_counters = given_by_rules(turn, who)
    return [current for name, current in held(turn, who).items() if name not in given_counters]


def figure_named(turn: Turn, who: Character, typed: str) -> str | None:
    """The sheet's own name for a figure, such as HP or a stat, if `typed` is any name of such a figure."""
    sheets = turn.game.part(Sheets)
    for field in sheets.fields(turn, who):
        if names.in_full(typed, [field.name, *field.aliases]):
            return field.name
    return names.in_full(typed, [*_FIGURES_OF_EVERY_SHEET, *sheets.derived_figures])


def figures(turn: Turn, who: Character) -> str:
    """All of a sheet's counters on one line: `Stock 2/3 · Luck 1`."""
    return dotted(*(f"{name} {current.figure}" for name, current in held(turn, who).items()))


def printed_figures(turn: Turn, who: Character) -> list[Figure]:
    """All of a sheet's counters, for the sheet's PDF."""
    return [Figure(name, current.figure) for name, current in held(turn, who).items()]


def put(turn: Turn, who: Character, name: str, value: int) -> str:
    """Set a counter, as far as its maximum allows. Returns a line such as `Stock 3 → 2/3`."""
    before = _held_or_zero(turn, who, name)
    ceiling = limits.NUMBER
    if before.most is not None:
        ceiling = before.most
    _stored(who, name).value = max(lowest_value(turn, who, name), min(value, ceiling))

    after = held(turn, who)[name]
    line = change(name, before.value, after.value)
    if after.most is not None:
        line += f"/{after.most}"
    if value > after.value:
        line += ", as high as it goes"
    return line


def shift(turn: Turn, who: Character, name: str, by: int) -> str:
    """Add to a counter or spend from it, and return a line as `put` does. Refuses to overspend."""
    value = _held_or_zero(turn, who, name).value
    if value + by < lowest_value(turn, who, name):
        raise Refusal(f"{who.name} has {name} {value}, and that takes {-by}. {code('/counter')} corrects it.")
    return put(turn, who, name, value + by)


def given_by_rules(turn: Turn, who: Character) -> dict[str, Counter]:
    """The counters that the game's rules give a character, at their starting values, by name."""
    return {given.name: given for given in turn.game.part(Sheets).counters(turn, who)}


def _held_or_zero(turn: Turn, who: Character, name: str) -> Counter:
    return held(turn, who).get(name) or Counter(name=name)


def lowest_value(turn: Turn, who: Character, name: str) -> int:
    """How low a counter can go: 0, unless the counter is the player's own and has no maximum."""
    has_maximum = _held_or_zero(turn, who, name).most is not None
    if has_maximum or name in given_by_rules(turn, who):
        return 0
    return -limits.NUMBER


def set_maximum(turn: Turn, who: Character, name: str, most: int) -> None:
    """Change a counter's maximum, and store the value that the sheet then shows.

    A stored value that was left above the maximum would come back when the maximum was next raised.
    """
    value_shown_before = _held_or_zero(turn, who, name).value
    stored = _stored(who, name)
    stored.most = most or None  # The option's 0 is stored as no maximum.
    put(turn, who, name, value_shown_before)  # `put` stops at the new maximum.


def _stored(who: Character, name: str) -> Counter:
    """The counter that the sheet itself stores under a name. A counter is added if the sheet has none."""
    for stored in who.counters:
        if stored.name == name:
            return stored
    added = Counter(name=name)
    who.counters.append(added)
    return added
