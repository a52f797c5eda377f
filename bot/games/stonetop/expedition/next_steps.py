"""The next steps at home, which a homecoming's card offers. `at_home.py` answers their buttons."""

from bot.core.turn import Turn
from bot.games.stonetop.content.entries import Moment
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.healing import is_unliving
from bot.games.stonetop.members import is_hurt
from bot.games.stonetop.state import Hero, Sheet

# The steps. Posted buttons carry these names, so they never change.
CONVALESCE = "Convalesce"
REFILL = "Refill"
LEVEL_UP = "Level Up"


def next_steps(turn: Turn, everyone: list[Sheet]) -> dict[str, list[Sheet]]:
    """Who could take each step. A step that is of no use to anybody is left out."""
    takers = {
        CONVALESCE: [who for who in everyone if needs_convalescence(turn, who)],
        REFILL: [who for who in everyone if needs_refill(turn, who)],
        LEVEL_UP: [who for who in everyone if _can_level_up(who)],
    }
    return {step: sheets for step, sheets in takers.items() if sheets}


def needs_convalescence(turn: Turn, who: Sheet) -> bool:
    if is_unliving(who):
        return False
    has_debility = isinstance(who, Hero) and bool(who.debilities)
    return is_hurt(who) or has_debility or _gains_from(turn, who, "convalesce")


def needs_refill(turn: Turn, who: Sheet) -> bool:
    """Whether a counter that refills at home, such as Stock, has run low."""
    return _gains_from(turn, who, "home")


def _can_level_up(who: Sheet) -> bool:
    return isinstance(who, Hero) and who.can_level_up


def _gains_from(turn: Turn, who: Sheet, moment: Moment) -> bool:
    """Whether any of a sheet's moves would do something at this moment."""
    effects = applicable_effects(turn, [f"at.{moment}"], Situation(who))
    return any(using.can_use(turn, applicable) for applicable in effects)
