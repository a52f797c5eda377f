"""The names and the order of the seasons."""

from bot.core import names
from bot.games.stonetop.steading_state import SEASONS, Season, Steading


def season_named(typed: str) -> Season:
    if names.fold(typed) == "fall":
        return "autumn"
    return names.resolve(typed, {season: season for season in SEASONS}, "season")


def season_after(season: Season) -> Season:
    return SEASONS[(SEASONS.index(season) + 1) % len(SEASONS)]


def move_on_to(steading: Steading, season: Season) -> None:
    """Set the season. A season that comes earlier in the year than the present season is next year's."""
    if SEASONS.index(season) < SEASONS.index(steading.season):
        steading.year += 1
    steading.season = season
