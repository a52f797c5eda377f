"""What keeps somebody from resting in camp, such as the dreams that an arcanum has brought."""

from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects, tally_of
from bot.games.stonetop.effects.tallies import Sleep
from bot.games.stonetop.state import Sheet


def rest_ruined_by(turn: Turn, who: Sheet) -> str:
    """The name of whatever denies a sheet its rest tonight, or nothing if the sheet can rest."""
    return tally_of(turn, applicable_effects(turn, ["sleep"], Situation(who)), Sleep()).ruined_by


def sleep_notes(turn: Turn, who: Sheet) -> list[str]:
    """Lines for the camp panel: why a sheet gets no rest, or else what its player must do before Rest."""
    cause = rest_ruined_by(turn, who)
    if cause:
        return [dotted(who.name, f"{cause}: no rest tonight")]
    notes = []
    for reminder in applicable_effects(turn, ["sleep"], Situation(who)):
        if reminder.effect.says:
            notes.append(dotted(who.name, f"{reminder.effect.cause}: {reminder.effect.says}"))
    return notes
