"""Which effects bear on a roll, on damage or on anything else, and whose they are."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from bot.core.documents import AWAY
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.stonetop import effects
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.content.entries import Band, Effect, Result
from bot.games.stonetop.content.playbook import everything
from bot.games.stonetop.gear import load
from bot.games.stonetop.gear.kinds import is_a
from bot.games.stonetop.state import STATS, Hero, Item, Sheet
from bot.games.stonetop.steading_state import Steading

USE = "use/"  # starts the action of an effect's button
_ORIGINS = (companions.CREW, companions.COMPANION)
_LOADS = {"light": ("light",), "normal": ("light", "normal")}
_BANDS_OF: dict[Result, tuple[Band, ...]] = {"7+": ("7-9", "10+", "12+"), "10+": ("10+", "12+")}


class Situation(NamedTuple):
    """What an effect's conditions are checked against."""

    who: Sheet | None
    stat: str = ""
    band: Band | None = None  # once the dice are rolled
    weapon: Item | None = None
    hp: int | None = None  # as it was, if it has changed since


class Bearing(NamedTuple):
    """An effect as it reaches a situation. Its holder presses it, and pays for it."""

    effect: Effect
    holder: effects.Holder
    now: Situation

    @property
    def lender(self) -> Sheet | None:
        """Its holder, if that is somebody else."""
        own = self.now.who and self.now.who.id == self.holder.id
        return self.holder if isinstance(self.holder, Sheet) and not own else None

    @property
    def key(self) -> str:
        return self.effect.key + (f"/{self.lender.id}" if self.lender else "")

    @property
    def action(self) -> str:
        return USE + self.key

    @property
    def label(self) -> str:
        return dotted(self.effect.title, self.lender.name if self.lender else "")


def band_of(total: int) -> Band:
    return "12+" if total >= 12 else "10+" if total >= 10 else "7-9" if total >= 7 else "6-"


def treated(total: int, treats: Iterable[tuple[str, dict[Band, Band]]]) -> Band:
    band = band_of(total)
    for _, treat in treats:
        band = treat.get(band, band)
    return band


def holds(effect: Effect, now: Situation) -> bool:
    """Its conditions on the roll."""
    if effect.result and now.band not in _BANDS_OF.get(effect.result, (effect.result,)):
        return False
    if effect.weapon and not _is_any_of(now.weapon, effect.weapon):
        return False
    return effect.rolled in ("", now.stat)


def _is_any_of(weapon: Item | None, words: list[str]) -> bool:
    """Whether a weapon has one of these tags or kinds. With nothing in hand, the weapon is a hand."""
    if weapon is None:
        return "hand" in words
    return any(word in weapon.tags or is_a(weapon, word) for word in words)


def _fits(turn: Turn, effect: Effect, holder: effects.Holder, now: Situation) -> bool:
    """Its conditions on the sheets."""
    if not (isinstance(holder, Sheet) and (who := now.who or holder)):
        return True
    return not (
        (effect.holding and not counts.amount(turn, who, effect.holding))
        or (effect.hp is not None and (who.hp if now.hp is None else now.hp) > effect.hp)
        or (effect.load and load.band(turn, who) not in _LOADS[effect.load])
        or (effect.unarmored and any(item.armor for item in who.kit))
        or (effect.carrying and not any(is_a(item, effect.carrying) for item in holder.kit))
    )


def _reaches(turn: Turn, effect: Effect, holder: Sheet, who: Sheet | None) -> bool:
    if "anyone" in effect.whose:
        return holder.group != AWAY or bool(who and who.group == AWAY)
    if who is None or who.id == holder.id:
        return who is not None and "own" in effect.whose
    leads = who.leader == holder.id
    kinds = (
        companions.their(turn, holder, origin) for origin in effect.whose if leads and origin in _ORIGINS
    )
    return (
        ("allies" in effect.whose and who.group == holder.group)
        or ("followers" in effect.whose and leads)
        or any(one and one.id == who.id for one in kinds)
    )


@cache
def _lent(target: str) -> list[tuple[Effect, str]]:
    """Each with the longest word of its entry's name, which is on a sheet however that name was typed."""
    found = (effect for entry in everything() for effect in entry.effects if target in effect.on)
    return [
        (one, max(re.findall(r"\w+", one.cause.lower()), key=len)) for one in found if one.whose != ["own"]
    ]


def _lenders(turn: Turn, targets: Sequence[str], now: Situation, buttons: bool) -> list[Hero]:
    """The other characters whose sheets may name an entry that could reach here. The rest go unread."""
    led = bool(now.who and now.who.follower)
    words = {
        word
        for target in targets
        for effect, word in _lent(target)
        if (buttons or not effect.when)
        and (led or {"allies", "anyone"} & {*effect.whose})
        and holds(effect, now)
    }
    likely = turn.campaign.mentioning(Hero, words) if words else []
    return [hero for hero in likely if hero.in_play and not (now.who and now.who.id == hero.id)]


def bearing(turn: Turn, targets: Sequence[str], now: Situation, *, buttons: bool = True) -> list[Bearing]:
    """Their own effects, the other characters' and the steading's, as far as the conditions hold.

    Without `buttons`, the others' that have to be pressed may be left out.
    """
    others = _lenders(turn, targets, now, buttons)
    holders: list[effects.Holder] = [*([now.who] if now.who else []), *others, turn.campaign.one(Steading)]
    return [
        Bearing(effect, holder, now)
        for holder in holders
        for effect in effects.on_any(targets, holder)
        if (isinstance(holder, Steading) or _reaches(turn, effect, holder, now.who))
        and holds(effect, now)
        and _fits(turn, effect, holder, now)
    ]


def on_roll(turn: Turn, move: str, now: Situation, *, buttons: bool = True) -> list[Bearing]:
    targets = [f"roll.{move}", "roll.any", *(["roll.stat"] if now.stat in STATS else [])]
    return bearing(turn, targets, now, buttons=buttons)
