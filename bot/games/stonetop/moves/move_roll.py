"""A move's roll once it is made: its dice, its XP, and all that can still change it."""

from typing import Any, get_args

from pydantic import model_validator

from bot.core.card import Card
from bot.core.dice.source import roll_dice
from bot.core.erased_user import ErasedUser
from bot.core.events import Rolled
from bot.core.text import bold, dotted, faces, signed
from bot.core.turn import Turn
from bot.games.stonetop.characters.counts import STOCK
from bot.games.stonetop.characters.xp import boosts_for, gain_xp, pay_for
from bot.games.stonetop.content.entries import Band, Effect, Move
from bot.games.stonetop.content.playbook import makeable
from bot.games.stonetop.moves import deeds, pressing
from bot.games.stonetop.moves.bearing import Bearing, Situation, band_of, bearing, on_roll, treated
from bot.games.stonetop.moves.pressing import ADJUSTED
from bot.games.stonetop.moves.rolls import How, Terms, Tier, patron, terms
from bot.games.stonetop.state import Hero, HouseRules, Sheet

_RULED: tuple[Band, ...] = ("10+", "7-9", "6-")


class MoveRoll(Terms):
    earner: str | None  # the character who marks XP for a miss, if the move gives any
    spender: str | None  # whose own roll it is
    dice: list[int]
    dropped: list[int]
    causes: list[str]
    marked: bool = False  # XP for this miss is on the sheet
    givers: list[str] = []  # those whom `causes` name, or who have lent it something
    move: str = ""  # its id; the first release kept none, so those rolls have no effects to offer
    who: str = ""
    name: str = ""  # the move's, for its events
    used: list[str] = []  # the effects that were pressed, by key
    rewarded: bool = False  # an effect that only a hit allows has changed the sheets

    @model_validator(mode="before")
    @classmethod
    def _read_causes(cls, facts: dict[str, Any]) -> dict[str, Any]:
        """The first release kept the causes of advantage only as the card said them."""
        said = (cause.partition(": ") for cause in facts.get("causes", []))
        return {f"{side}s": [why] for side, _, why in said if side in pressing.EDGES} | facts

    @property
    def subjects(self) -> list[str]:
        """Whom its lines name, besides the roller."""
        return [*self.givers, *([self.earner] if self.earner and self.tier is Tier.MISS else [])]

    def forget(self, erased_user: ErasedUser) -> None:
        self.who = "" if self.who in erased_user.sheets else self.who
        self.used = [key for key in self.used if not erased_user.is_in(key)]
        if any(key in erased_user.sheets for key in self.givers):
            self.causes = erased_user.all_unnamed(self.causes)
            self.advantages = erased_user.all_unnamed(self.advantages)
            self.disadvantages = erased_user.all_unnamed(self.disadvantages)
            self.givers = [key for key in self.givers if key not in erased_user.sheets]

    @property
    def total(self) -> int:
        kept = sum(face for at, face in enumerate(self.dice) if at not in self.dropped)
        return kept + sum(amount for _, amount in self.parts)

    @property
    def band(self) -> Band:
        return treated(self.total, self.treats)

    @property
    def tier(self) -> Tier:
        return Tier.of(self.band)

    def throw(self, turn: Turn) -> None:
        """Roll what is missing. Dice once rolled stand, and with no edge either way the first two count."""
        edge = self.edge(turn)
        self.dice += roll_dice(turn.dice, (3 if edge else 2) - len(self.dice), 6)
        worst = self.dice.index(min(self.dice) if edge > 0 else max(self.dice))
        self.dropped = [worst] if edge else list(range(2, len(self.dice)))
        self.causes = self.edge_causes(turn)

    def working(self) -> str:
        added = "".join(f" {signed(amount)} {cause}" for cause, amount in self.parts)
        shown = f"{len(self.dice)}d6 {faces(self.dice, self.dropped)}{added} = {bold(self.total)}"
        if self.band != band_of(self.total):
            shown += f", counted as {self.band} ({', '.join(cause for cause, _ in self.treats)})"
        return dotted(shown, bold(self.tier.words))

    def note(self, turn: Turn, *, amends: bool = False) -> None:
        if self.name:
            margin, outcome = self.total - 7, self.tier.words
            turn.note(
                Rolled(
                    who=self.who,
                    what=self.name,
                    total=self.total,
                    outcome=outcome,
                    margin=margin,
                    amends=amends,
                )
            )

    # Effects

    def _bearing(self, turn: Turn, band: Band | None = None, *, buttons: bool = True) -> list[Bearing]:
        now = Situation(turn.campaign.find(Sheet, self.who), self.stat, band or self.band)
        cost = makeable()[self.move].cost if self.move in makeable() else None
        refunds = bearing(turn, ["pay.stock"], now) if cost and cost.spend == STOCK else []
        return [*on_roll(turn, self.move, now, buttons=buttons), *refunds] if self.move else []

    def applying(self, turn: Turn) -> list[Effect]:
        """The effects that need no asking, and those that were pressed."""
        found = self._bearing(turn, buttons=bool(self.used))
        return [one.effect for one in found if not one.effect.when or one.key in self.used]

    def follow_through(self, turn: Turn, then: list[Card]) -> list[str]:
        """Do, once each, the deeds of the effects that need no asking."""
        due = [one for one in self._bearing(turn, buttons=False) if one.effect.deed and not one.effect.when]
        due = [one for one in due if one.key not in self.used]
        self._note_used(due)
        return deeds.unasked(turn, due, then)

    def _note_used(self, pressed: list[Bearing]) -> None:
        self.used += [one.key for one in pressed]
        self.givers += [one.lender.id for one in pressed if one.lender]
        self.rewarded |= any(one.effect.deed and one.effect.result not in (None, "6-") for one in pressed)

    def note_names(self, turn: Turn) -> None:
        """Whomever this turn has touched may be named in its lines, which must let go of them if they ask."""
        self.givers += sorted(turn.subjects - {*self.givers, self.who, self.earner})

    def offers(self, turn: Turn) -> dict[str, Bearing]:
        found = self._bearing(turn)
        if any(one.effect.unrolled and one.effect.cause in dict(self.treats) for one in found):
            found = [one for one in found if not (one.effect.result and "roll.stat" in one.effect.on)]
        open_ = pressing.offers_among(turn, found, self.used)
        return pressing.by_action([one for one in open_ if self._would_tell(turn, one)])

    def _would_tell(self, turn: Turn, one: Bearing) -> bool:
        effect, who = one.effect, one.now.who
        if effect.stat:
            return isinstance(who, Hero) and max(self.gains_by(who, effect.stat)) > 0
        if effect.treat:
            to = effect.treat.get(self.band, self.band)
            return to != self.band and (to != "12+" or self._twelve_matters(turn))
        if effect.add > 0 or (effect.advantage and not effect.add_on_hit):
            if self.tier is Tier.STRONG and (self.band == "12+" or not self._twelve_matters(turn)):
                return False
            if effect.advantage and self.advantages:
                return turn.campaign.one(HouseRules).count_advantage and self.edge(turn) < 1
        return bool(self.debility) if effect.shrugs else self.marked or not effect.no_xp

    def _twelve_matters(self, turn: Turn) -> bool:
        return any(one.effect.result == "12+" for one in self._bearing(turn, "12+", buttons=False))

    # XP

    def mark_xp(self, turn: Turn) -> str:
        hero = turn.campaign.find(Hero, self.earner or "")
        if hero is None or self.tier is not Tier.MISS:
            return ""
        self.marked = True
        return gain_xp(turn, hero, 1)

    def unmark_xp(self, turn: Turn) -> str:
        hero = turn.campaign.find(Hero, self.earner or "")
        marked, self.marked = self.marked, False
        return gain_xp(turn, hero, -1) if hero and marked else ""

    def _follow_xp(self, turn: Turn, was: Tier) -> str:
        if self.tier is Tier.MISS:
            return "" if was is Tier.MISS else self.mark_xp(turn)
        return f"No longer a miss. {taken_back}" if (taken_back := self.unmark_xp(turn)) else ""

    # Changing it

    def boosts(self, turn: Turn) -> dict[str, str]:
        """The labels of the ways still open to improve it. The XP for this very miss cannot pay for one."""
        spender = turn.campaign.find(Sheet, self.spender or "")
        used = [cause for cause, _ in self.parts]
        bought = {boost: boost for boost in boosts_for(spender, self.marked) if boost not in used}
        return {action: one.label for action, one in self.offers(turn).items()} | bought

    def boost(self, turn: Turn, action: str, then: list[Card]) -> list[str]:
        was, lines = self.tier, []
        if pressed := self.offers(turn).get(action):
            lines.append(pressing.press(turn, pressed, then))
            self._note_used([pressed])
            self.take(turn, pressed.now.who, pressed.effect)
            self.throw(turn)
            lines += [self.unmark_xp(turn)] if pressed.effect.no_xp else []
        else:
            self.parts.append((action, 1))
            lines.append(pay_for(turn, turn.campaign.get(Sheet, self.spender or ""), action))
        self.note(turn, amends=True)
        return [line for line in (*lines, self._follow_xp(turn, was)) if line]

    def ways(self) -> dict[str, str]:
        """To adjust it."""
        sides = {"advantage": self.advantages, "disadvantage": self.disadvantages}
        return {
            **pressing.NUDGES,
            **{way: label for way, label in pressing.EDGES.items() if ADJUSTED not in sides[way]},
            **{band: f"Count it as {band}" for band in _RULED if Tier.of(band) is not self.tier},
        }

    def adjust(self, turn: Turn, way: str) -> list[str]:
        was = self.tier
        if way in pressing.NUDGES:
            self.parts = pressing.nudged(self.parts, int(way))
        elif way in pressing.EDGES:
            self.add_mode("advantage" if way == "advantage" else "disadvantage", ADJUSTED)
            self.throw(turn)
        else:
            ruled = next(band for band in _RULED if band == way)
            kept = [treat for treat in self.treats if treat[0] != ADJUSTED]
            self.treats = [*kept, (ADJUSTED, dict.fromkeys(get_args(Band), ruled))]
        self.note(turn, amends=True)
        return [line] if (line := self._follow_xp(turn, was)) else []


def roll_move(turn: Turn, who: Sheet | None, move: Move, how: How, *extra: tuple[str, int]) -> MoveRoll:
    """Roll, spending whatever advantage or disadvantage was held."""
    found = terms(turn, who, move, how)
    found.parts += extra
    held = [*who.advantage, *who.disadvantage] if who else []
    if who:
        who.advantage, who.disadvantage = [], []
    earner = patron(turn, who, how) if move.xp else None
    roll = MoveRoll(
        **dict(found),
        earner=earner.id if earner else None,
        spender=who.id if who else None,
        dice=[],
        dropped=[],
        causes=[],
        move=move.id,
        name=move.name,
        who=who.id if who else "",
        givers=[one.giver for one in held if one.giver],
    )
    roll.throw(turn)
    turn.subjects.update(roll.subjects)
    roll.note(turn)
    return roll
