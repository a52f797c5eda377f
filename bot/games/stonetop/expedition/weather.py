"""The weather: the Die of Fate on the season's table, and twice under Tor's blessing."""

from dataclasses import dataclass
from functools import cache

from bot.common.tables.lookup import find_table, table_names
from bot.core import names
from bot.core.card import Card, Control, Shortcut, Tone
from bot.core.events import RolledDice
from bot.core.fields import means_nothing
from bot.core.refusal import Refusal
from bot.core.tables.drawing import Draw, draw
from bot.core.tables.table import Row, Table
from bot.core.text import bold, clip, code, dotted, italic, strike
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import read_toml
from bot.games.stonetop.state import Hero
from bot.games.stonetop.steading_state import Steading

WEATHER = Shortcut("Weather", "weather")
ALL_YEAR = "weather"  # a GM's table of this name stands in for every starter table
LATER = "later"  # the column that marks weather which is about to turn

# Where a season's beginning or end shares a table with the neighbouring season, the name of that table.
SEASON_ENDS = {
    "spring": {"Early spring": "early spring"},
    "summer": {"Early summer": "spring", "Late summer": "early autumn"},
    "autumn": {"Early autumn": "early autumn"},
    "winter": {"Late winter": "early spring"},
}

_LONGEST_WORKING = 200  # characters; a GM's table may roll any dice


@cache
def starter_tables() -> list[Table]:
    tables = []
    for name, cells_by_span in read_toml("weather").items():
        rows = [_starter_row(span, **cells) for span, cells in cells_by_span.items()]
        tables.append(Table(name=name, starter=True, rows=rows))
    return tables


def _starter_row(span: str, result: str, later: str = "") -> Row:
    """`span` is one face of a d6, such as `3`, or a range of faces, such as `4-5`."""
    return Row(low=int(span[0]), high=int(span[-1]), result=result, extra={LATER: later})


@dataclass(frozen=True)
class WeatherRoll:
    draws: list[Draw]  # two with disadvantage, and otherwise one

    @property
    def kept(self) -> Draw:
        return min(self.draws, key=lambda drawn: drawn.total)

    @property
    def is_turning(self) -> bool:
        """Whether the row says to roll again later."""
        cell = self.kept.row.extra.get(LATER)
        if not cell or means_nothing(cell):
            return False
        return names.fold(cell) != "no"

    def words(self) -> str:
        if self.is_turning:
            return f"{self.kept.text} {italic('Roll again later, with disadvantage.')}"
        return self.kept.text

    def working(self) -> str:
        workings = []
        for drawn in self.draws:
            working = clip(drawn.working, _LONGEST_WORKING)
            if drawn is not self.kept:
                working = strike(working)
            workings.append(working)

        parts = [", ".join(workings)]
        if len(self.draws) > 1:
            parts.append("disadvantage")
        return dotted(*parts)


def roll_weather(turn: Turn, argument: str = "") -> Card:
    """Roll the weather, for a press of a Weather button.

    The argument names an end of the season, such as `Late winter`, and is empty for the heart of the season.
    `:later` is added when the weather is turning, which gives the roll disadvantage.
    """
    if not turn.is_gm:
        turn.any_character(Hero, None)  # refuses anyone who has no character
    steading = turn.campaign.one(Steading)
    season_end, _, later = argument.partition(":")
    season_ends = SEASON_ENDS[steading.season]
    if season_end not in season_ends:  # the season may have changed since the button was posted
        season_end = ""
    table = _weather_table(turn, f"{season_ends.get(season_end, steading.season)} weather")

    rolls = [_roll(turn, table, disadvantage=bool(later))]
    if steading.blessed:
        rolls.append(_roll(turn, table, disadvantage=bool(later)))
        lines = [f"{bold('Rolled twice')} for Tor's blessing. Take your pick:"]
        lines += [f"• {roll.words()}" for roll in rolls]
    else:
        lines = [rolls[0].words()]

    controls: list[Control] = []
    if any(roll.is_turning for roll in rolls):
        controls.append(Shortcut("Weather later", "weather", f"{season_end}:{LATER}"))
    controls += [Shortcut(other, "weather", other) for other in season_ends if other != season_end]

    title = dotted("Weather", season_end or steading.season.capitalize())
    card = Card(title, lines, controls=controls, secret=table.secret, undoable=False)
    card.working = [roll.working() for roll in rolls]
    if table.starter and turn.is_gm:
        card.hint = f"A GM replaces this table with {code(f'/table import name:{table.name}')}."
    if table.secret:
        card.tone = Tone.SECRET
    return card


def _weather_table(turn: Turn, name: str) -> Table:
    """The GM's table for the season, or else the GM's table for all year, or else the starter table."""
    table = find_table(turn, name)
    if table.starter:
        all_year = names.in_full(ALL_YEAR, table_names(turn))
        if all_year:
            table = find_table(turn, all_year)
    if table.secret and not turn.is_gm:
        raise Refusal("The weather is for the GM to roll in this campaign.")
    return table


def _roll(turn: Turn, table: Table, *, disadvantage: bool) -> WeatherRoll:
    draws = [draw(turn.dice, table)]
    if disadvantage:
        draws.append(draw(turn.dice, table))
    roll = WeatherRoll(draws)
    turn.note(RolledDice(what="Weather", total=roll.kept.total))
    return roll
