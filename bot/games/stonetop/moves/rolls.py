"""The terms of a move's roll: what it adds, and every cause of advantage or of a better outcome."""

from enum import IntEnum
from typing import Any, Literal

from bot.core import names
from bot.core.card import Tone
from bot.core.documents import Model
from bot.core.refusal import Refusal
from bot.core.text import code, signed, split_list
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts, edges
from bot.games.stonetop.characters.stats import stat_named
from bot.games.stonetop.content.entries import Band, Effect, Move
from bot.games.stonetop.members import one_body
from bot.games.stonetop.moves import deeds
from bot.games.stonetop.moves.bearing import Situation, on_roll
from bot.games.stonetop.state import (
    DEBILITIES,
    HIGHEST,
    LOWEST,
    Follower,
    Hero,
    HouseRules,
    Member,
    Sheet,
)
from bot.games.stonetop.steading_state import STEADING_STATS, Size, Steading

Mode = Literal["advantage", "disadvantage"]
MAX_BONUS = 99


class Tier(IntEnum):
    MISS, WEAK, STRONG = range(3)

    @classmethod
    def of(cls, band: Band) -> "Tier":
        return {"6-": cls.MISS, "7-9": cls.WEAK}.get(band, cls.STRONG)

    @property
    def words(self) -> str:
        return ("Miss", "Weak hit", "Strong hit")[self]

    @property
    def tone(self) -> Tone:
        return (Tone.BAD, Tone.MIXED, Tone.GOOD)[self]

    def says(self, move: Move) -> str:
        return (move.miss, move.weak, move.strong)[self]


class How(Model):
    """What the player said about a move, beyond who makes it."""

    stat: str | None = None  # one of STATS, in place of the move's own
    mode: Mode | None = None
    bonus: int = 0
    fits: str | None = None  # a follower's tags or moves
    hindered: str | None = None
    member: str | None = None
    leader: str | None = None  # the character who gives a party follower its order
    prosperity: int | None = None  # of another town
    size: Size | None = None


def how_told(mode: Mode | None, bonus: int, *, stat: str | None = None, **more: Any) -> How:
    """A command's options, checked."""
    how = How(mode=mode, bonus=bonus, stat=None if stat is None else stat_named(stat), **more)
    if abs(bonus) > MAX_BONUS:
        raise Refusal(f"{code('bonus')} runs from -{MAX_BONUS} to +{MAX_BONUS}.")
    if not LOWEST - 1 <= (how.prosperity or 0) <= HIGHEST:
        raise Refusal(f"Prosperity runs from {signed(LOWEST - 1)}, when lacking, to {signed(HIGHEST)}.")
    return how


class Terms(Model):
    """What a roll adds, and every cause of advantage, of disadvantage and of a better outcome."""

    stat: str = ""
    parts: list[tuple[str, int]] = []
    advantages: list[str] = []
    disadvantages: list[str] = []
    treats: list[tuple[str, dict[Band, Band]]] = []
    notes: list[str] = []  # why the stat is another, or a debility does not count

    def take(self, turn: Turn, who: Sheet | None, effect: Effect) -> None:
        amount = effect.add - (counts.amount(turn, who, effect.less) if who and effect.less else 0)
        self.parts += [(effect.cause, amount)] if amount else []
        self.advantages += [effect.cause] if effect.advantage else []
        self.disadvantages += [effect.cause] if effect.disadvantage else []
        self.treats += [(effect.cause, effect.treat)] if effect.treat else []
        if isinstance(who, Hero) and effect.stat:
            self.parts = [part for part in self.parts if part[0] != self.stat]
            self.disadvantages = [cause for cause in self.disadvantages if cause not in DEBILITIES]
            self.use_stat(who, effect.stat)
            self.notes.append(f"{effect.stat}: {effect.cause}")
        if effect.shrugs and (debility := self.debility):
            self.disadvantages.remove(debility)
            self.notes.append(f"{debility} ignored: {effect.cause}")

    def use_stat(self, hero: Hero, stat: str) -> None:
        self.stat = stat
        self.parts.insert(0, (stat, hero.stats[stat]))
        self.add_mode("disadvantage", debility_on(hero, stat))

    @property
    def debility(self) -> str:
        return next((cause for cause in self.disadvantages if cause in DEBILITIES), "")

    def gains_by(self, hero: Hero, stat: str) -> tuple[int, int]:
        """What another stat would add to the roll, and how many debilities fewer it would have."""
        fewer = bool(self.debility) - bool(debility_on(hero, stat))
        return hero.stats[stat] - hero.stats.get(self.stat, 0), fewer

    def add_mode(self, mode: Mode | None, cause: str) -> None:
        if mode and cause:
            (self.advantages if mode == "advantage" else self.disadvantages).append(cause)

    def edge(self, turn: Turn) -> int:
        """1 for advantage, -1 for disadvantage, and 0 for neither or both."""
        good, bad = len(self.advantages), len(self.disadvantages)
        if turn.campaign.one(HouseRules).count_advantage:
            return (good > bad) - (good < bad)
        return bool(good) - bool(bad)

    def edge_causes(self, turn: Turn) -> list[str]:
        sides = {"advantage": self.advantages, "disadvantage": self.disadvantages}
        causes = [f"{side}: {', '.join(why)}" for side, why in sides.items() if why]
        return [*self.notes, *causes, *(["they cancel"] if causes and not self.edge(turn) else [])]


def debility_on(hero: Hero, stat: str) -> str:
    return next((name for name in hero.debilities if stat in DEBILITIES.get(name, ())), "")


def terms(turn: Turn, who: Sheet | None, move: Move, how: How) -> Terms:
    """Everything that bears on a roll. It changes nothing."""
    stat = move.stat if move.stat in STEADING_STATS else how.stat or move.stat
    steading, found = turn.campaign.one(Steading), Terms(stat=stat)
    if move.stat in STEADING_STATS:
        found.parts.append(
            (move.stat, steading.stat(move.stat) if how.prosperity is None else how.prosperity)
        )
    elif isinstance(who, Hero) and stat in who.stats:
        found.use_stat(who, stat)
    elif isinstance(who, Hero) and stat not in ("", "any", "none"):
        found.parts.append((stat, counts.amount(turn, who, stat)))
    elif isinstance(who, Follower) and move.stat != "none":
        found.stat = ""
        found.parts.append(_aptitude(who, how))

    if isinstance(who, Follower) and how.hindered:
        found.disadvantages.append(_trait(who, how, how.hindered))
    if who:
        found.advantages += edges.causes(turn, who.advantage)
        found.disadvantages += edges.causes(turn, who.disadvantage)
    for one in on_roll(turn, move.id, Situation(who, found.stat), buttons=False):
        if one.effect.when or deeds.obstacle_to(turn, one):
            continue
        if not one.effect.stat or (not how.stat and _plainly_better(found, who, one.effect.stat)):
            found.take(turn, who, one.effect)
    if move.hard_in_winter and steading.season == "winter":
        found.disadvantages.append("winter")
    if move.hard_if in steading.debilities:
        found.disadvantages.append(move.hard_if)
    if move.sized and (size := how.size or steading.size) != "village":
        found.add_mode("disadvantage" if size == "hamlet" else "advantage", size)

    found.add_mode(how.mode, "called for")
    if how.bonus:
        found.parts.append(("bonus", how.bonus))
    return found


def _plainly_better(found: Terms, who: Sheet | None, stat: str) -> bool:
    """Where a stat is better in one way and worse in another, the choice is a button."""
    gains = found.gains_by(who, stat) if isinstance(who, Hero) else (0, 0)
    return min(gains) >= 0 and max(gains) > 0


def _aptitude(follower: Follower, how: How) -> tuple[str, int]:
    """Order Followers: +1 however many tags fit, and +2 only if the follower is exceptional as well."""
    if not how.fits:
        return "no tag fits", 0
    trait = _trait(follower, how, how.fits)
    return (f"{trait}, exceptional", 2) if follower.exceptional else (trait, 1)


def _trait(follower: Follower, how: How, typed: str) -> str:
    """One or several of their tags and moves, as the sheet spells them."""
    if not (parts := [part for part in split_list(typed) or [typed] if not names.same(part, "exceptional")]):
        raise Refusal("Being exceptional counts only beside another tag or move that fits. Name that one.")
    body = one_body(follower, how.member)
    own = body.tags if isinstance(body, Member) else []
    hint = f"{follower.name}'s tags are changed with {code('/character set')}."
    known = [*follower.tags, *follower.moves, *own]
    return ", ".join(dict.fromkeys(names.choose(part, known, "tag or move", hint) for part in parts))


def patron(turn: Turn, who: Sheet | None, how: How) -> Hero | None:
    """The character behind a move: the roller, a follower's leader, or whoever orders a party follower."""
    if not isinstance(who, Follower):
        return who if isinstance(who, Hero) else None
    if who.leader:
        return turn.campaign.find(Hero, who.leader)
    return turn.controlled_character(Hero, how.leader) if how.leader or turn.own(Hero) else None
