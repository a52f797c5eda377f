"""XP, and the +1 after a roll that XP or Preparation buys."""

from bot.core.events import MarkedXp
from bot.core.text import change, dotted
from bot.core.turn import Turn
from bot.games.stonetop import effects
from bot.games.stonetop.state import Hero, Sheet

BURN, PREPARE = "Burn Brightly", "Preparation"
BURN_COST = 2


def gain_xp(turn: Turn, hero: Hero, amount: int, *, spent: bool = False) -> str:
    before, hero.xp = hero.xp, max(hero.xp + amount, 0)
    if hero.xp != before:
        turn.note(MarkedXp(who=hero.id, amount=hero.xp - before, spent=spent))
    ready = "enough to Level Up" if before < hero.level_cost <= hero.xp else ""
    return dotted(f"{hero.name}: {change('XP', before, hero.xp)}", ready)


def boosts_for(who: Sheet | None, unearned_xp: int = 0) -> list[str]:
    burns = isinstance(who, Hero) and who.xp - unearned_xp >= (
        BURN_COST if effects.on("burn.anytime", who) else who.level_cost
    )
    return [BURN] * burns + [PREPARE] * bool(who and who.preparation)


def pay_for(turn: Turn, who: Sheet, boost: str) -> str:
    if boost == BURN and isinstance(who, Hero):
        return f"{BURN}. {gain_xp(turn, who, -BURN_COST, spent=True)}"
    who.preparation -= 1
    return f"{who.name}: {change(PREPARE, who.preparation + 1, who.preparation)}"
