"""XP, and the +1 after a roll that XP or Preparation can buy."""

from bot.core.events import MarkedXp
from bot.core.text import change, dotted
from bot.core.turn import Turn
from bot.games.stonetop.results import OnSheet, Result
from bot.games.stonetop.state import Follower, Hero, Sheet
from bot.games.stonetop.sums import total_bonus

BURN = "Burn Brightly"
PREPARE = "Preparation"
BURN_COST = 2


class XpChanged(Result):
    kind = "xp changed"

    before: int
    after: int
    reached_level_cost: bool = False

    def words(self, turn: Turn) -> str:
        figures = change("XP", self.before, self.after)
        if self.reached_level_cost:
            return dotted(figures, "enough to Level Up")
        return figures


def gain_xp(turn: Turn, hero: Hero, amount: int, *, spent: bool = False) -> XpChanged:
    """Mark XP, or with a negative amount take it back. `spent` says that the XP paid for something."""
    before = hero.xp
    hero.xp = max(before + amount, 0)
    if hero.xp != before:
        turn.note(MarkedXp(who=hero.id, amount=hero.xp - before, spent=spent))
    return XpChanged(before=before, after=hero.xp, reached_level_cost=before < hero.level_cost <= hero.xp)


def xp_recipient(turn: Turn, roller: Sheet | None, named_leader: str | None) -> Hero | None:
    """Who marks XP for a miss: the roller, a follower's leader, or whoever orders a party follower."""
    if isinstance(roller, Hero):
        return roller
    if not isinstance(roller, Follower):
        return None
    if roller.leader:
        return turn.campaign.find(Hero, roller.leader)
    if named_leader or turn.own(Hero):
        return turn.controlled_character(Hero, named_leader)
    return None


def boosts_for(turn: Turn, who: Sheet | None, unearned_xp: int = 0) -> list[str]:
    """The ways to buy +1 that a sheet can afford.

    `unearned_xp` is on the sheet but cannot pay, such as the XP for the very miss that the +1 would change.
    """
    boosts = []
    if isinstance(who, Hero) and _can_burn(turn, who, who.xp - unearned_xp):
        boosts.append(BURN)
    if who and who.preparation:
        boosts.append(PREPARE)
    return boosts


def _can_burn(turn: Turn, hero: Hero, xp: int) -> bool:
    """Burn Brightly takes having the XP for a level. With the Driven background, its own cost is enough."""
    if xp < BURN_COST:
        return False
    readiness_to_burn = total_bonus(turn, "burn.anytime", hero)
    if readiness_to_burn < 0:  # An arcanum's consequence has barred the move.
        return False
    return readiness_to_burn > 0 or xp >= hero.level_cost


def pay_for_boost(turn: Turn, who: Sheet, boost: str) -> Result:
    if boost == BURN and isinstance(who, Hero):
        return BurnedBrightly(xp=OnSheet(who=who.id, results=[gain_xp(turn, who, -BURN_COST, spent=True)]))
    who.preparation -= 1
    return OnSheet(who=who.id, results=[PreparationSpent(left=who.preparation)])


class BurnedBrightly(Result):
    kind = "burned brightly"

    xp: OnSheet

    def words(self, turn: Turn) -> str:
        return f"{BURN}. {self.xp.words(turn)}"


class PreparationSpent(Result):
    kind = "preparation spent"

    left: int

    def words(self, turn: Turn) -> str:
        return change(PREPARE, self.left + 1, self.left)
