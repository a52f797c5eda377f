"""The weather: the Die of Fate on the season's table, and twice under Tor's blessing."""

from functools import cache

from bot.common.tables.lookup import find_table, table_names
from bot.core import names
from bot.core.card import Card, Control, Shortcut, Tone
from bot.core.events import RolledDice
from bot.core.fields import means_nothing
from bot.core.refusal import Refusal
from bot.core.tables.drawing import Draw, draw
from bot.core.tables.table import Row, Table
from bot.core.text import bold, clip, dotted, italic, strike
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import read_toml
from bot.games.stonetop.state import Hero
from bot.games.stonetop.steading_state import Steading

WEATHER = Shortcut("Weather", "weather")
ALL_YEAR = "weather"  # a GM's table of this name stands in for every starter table
LATER = "later"  # the column that marks weather on the turn

# The ends of each season, and the table that each shares with its neighbour.
ENDS = {
    "spring": {"Early spring": "early spring"},
    "summer": {"Early summer": "spring", "Late summer": "early autumn"},
    "autumn": {"Early autumn": "early autumn"},
    "winter": {"Late winter": "early spring"},
}


@cache
def starter_tables() -> list[Table]:
    return [
        Table(name=name, starter=True, rows=[_row(span, **cells) for span, cells in rows.items()])
        for name, rows in read_toml("weather").items()
    ]


def _row(span: str, result: str, later: str = "") -> Row:
    return Row(low=int(span[0]), high=int(span[-1]), result=result, extra={LATER: later})


def roll_weather(turn: Turn, argument: str = "") -> Card:
    """A button's argument is `Late winter`, `Late winter:later` or, for the heart of the season, empty."""
    if not turn.is_gm:
        turn.any_character(Hero, None)
    steading, (end, _, later) = turn.campaign.one(Steading), argument.partition(":")
    ends = ENDS[steading.season]
    end = end if end in ends else ""  # the season has changed since the button was posted
    table = _table(turn, f"{ends.get(end, steading.season)} weather")
    rolls = [_roll(turn, table, worse_of_two=bool(later)) for _ in range(1 + steading.blessed)]
    turning = any(_is_turning(drawn.row) for drawn, _ in rolls)
    controls: list[Control] = [Shortcut("Weather later", "weather", f"{end}:{LATER}")] if turning else []
    controls += [Shortcut(other, "weather", other) for other in ends if other != end]
    return Card(
        dotted("Weather", end or steading.season.capitalize()),
        [
            f"{bold('Rolled twice')} for Tor's blessing. Take your pick." if steading.blessed else "",
            *(line for _, line in rolls),
        ],
        footer=f"A GM replaces this table with /table import name:{table.name}" if table.starter else "",
        tone=Tone.SECRET if table.secret else Tone.PLAIN,
        controls=controls,
        secret=table.secret,
        undoable=False,
    )


def _table(turn: Turn, name: str) -> Table:
    table = find_table(turn, name)
    if table.starter and (own := names.in_full(ALL_YEAR, table_names(turn))):
        table = find_table(turn, own)
    if table.secret and not turn.is_gm:
        raise Refusal("The weather is for the GM to roll in this campaign.")
    return table


def _is_turning(row: Row) -> bool:
    return not means_nothing(cell := row.extra.get(LATER) or "-") and names.fold(cell) != "no"


def _roll(turn: Turn, table: Table, *, worse_of_two: bool) -> tuple[Draw, str]:
    draws = [draw(turn.dice, table) for _ in range(1 + worse_of_two)]
    kept = min(draws, key=lambda one: one.total)
    turn.note(RolledDice(what="Weather", total=kept.total))
    workings = [clip(one.working, 200) if one is kept else strike(clip(one.working, 200)) for one in draws]
    turning = f" {italic('Roll again later, with disadvantage.')}" if _is_turning(kept.row) else ""
    return kept, dotted(", ".join(workings), "disadvantage" * worse_of_two, kept.text + turning)
