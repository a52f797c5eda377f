"""Conditions: what must be so for an effect to apply."""

from typing import Annotated, Literal

from pydantic import AfterValidator, field_validator

from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.playbooks.requirements import has
from bot.games.stonetop.content.playbook import NAMES, on_sheets
from bot.games.stonetop.effects.effect import ApplicableEffect, Condition, Effect
from bot.games.stonetop.effects.triggers import RANGES, Known, find_trigger
from bot.games.stonetop.gear import kinds, load
from bot.games.stonetop.outcomes import Band
from bot.games.stonetop.state import STATS, Hero, Sheet
from bot.games.stonetop.steading_state import STEADING_STATS, Steading

_BANDS_OF_RESULT: dict[str, tuple[Band, ...]] = {
    "6-": ("6-",),
    "7-9": ("7-9",),
    "7+": ("7-9", "10+", "12+"),
    "10+": ("10+", "12+"),
    "12+": ("12+",),
}
_LOADS_UP_TO = {"light": ("light",), "normal": ("light", "normal")}


def _checked_kind(kind: str) -> str:
    if not kinds.is_known_kind(kind):
        raise ValueError(f"{kind} is not a kind of gear")
    return kind


KindOfGear = Annotated[str, AfterValidator(_checked_kind)]


class ResultIs(Condition):
    """The roll has this result. `7+` is any hit, and `10+` takes in a 12+."""

    needs = Known.RESULT

    result: Literal["6-", "7-9", "7+", "10+", "12+"]

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return applicable.situation.band in _BANDS_OF_RESULT[self.result]


class RolledWith(Condition):
    """The roll adds this stat."""

    needs = Known.STAT

    rolled: str

    @field_validator("rolled")
    @classmethod
    def _is_a_stat(cls, stat: str) -> str:
        if stat not in (*STATS, *STEADING_STATS):
            raise ValueError(f"{stat} is not a stat")
        return stat

    def why_meaningless(self, effect: Effect, trigger_name: str) -> str:
        if trigger_name == "roll.stat" and self.rolled not in STATS:
            return "names a stat of the steading's, and the trigger is for a character's"
        return ""

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return applicable.situation.stat == self.rolled


class UnlessMove(Condition):
    """The roll is for none of these moves."""

    needs = Known.MOVE

    unless_move: list[str]

    @field_validator("unless_move")
    @classmethod
    def _are_moves(cls, moves: list[str]) -> list[str]:
        for move in moves:
            if find_trigger(f"roll.{move}") is None:
                raise ValueError(f"{move} is not a move that rolls")
        return moves

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return applicable.situation.move not in self.unless_move


class WeaponIs(Condition):
    """The weapon has one of these ranges, or is of one of these kinds. No weapon at all is `hand`."""

    needs = Known.WEAPON

    weapon: list[str]

    @field_validator("weapon")
    @classmethod
    def _are_ranges_or_kinds(cls, words: list[str]) -> list[str]:
        for word in words:
            if word not in RANGES and not kinds.is_known_kind(word):
                raise ValueError(f"{word} is neither a range nor a kind of gear")
        return words

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        weapon = applicable.situation.weapon
        if weapon is None:
            return "hand" in self.weapon
        return any(word in weapon.tags or kinds.is_a(weapon, word) for word in self.weapon)


class Carrying(Condition):
    """The effect's holder carries an item of this kind."""

    carrying: KindOfGear

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        if not isinstance(applicable.holder, Sheet):
            return False
        return any(kinds.is_a(item, self.carrying) for item in applicable.holder.kit)


class Unarmored(Condition):
    """No armor is worn. A shield does not count as armor."""

    unarmored: Literal[True]

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        who = applicable.subject
        return who is not None and not any(item.armor for item in who.kit)


class LoadAtMost(Condition):
    needs = Known.LOAD

    load: Literal["light", "normal"]

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        who = applicable.subject
        return who is not None and load.band(turn, who) in _LOADS_UP_TO[self.load]


class HpAtMost(Condition):
    """The HP is at most this. For harm, the HP before the harm is what counts."""

    hp: int

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        if applicable.situation.hp is not None:
            return applicable.situation.hp <= self.hp
        return applicable.subject is not None and applicable.subject.hp <= self.hp


class Holding(Condition):
    """At least 1 of this counter is held."""

    needs = Known.COUNTERS

    holding: str

    def counters(self) -> list[str]:
        return [self.holding]

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return applicable.subject is not None and counts.amount(turn, applicable.subject, self.holding) > 0


class RoomIn(Condition):
    """The limit of this counter is above 0, so that something else can take the room of 1 of the counter."""

    needs = Known.COUNTERS

    room_in: str

    def counters(self) -> list[str]:
        return [self.room_in]

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        limit = counts.counter(turn, applicable.sheet, self.room_in).most
        return limit is None or limit > 0


class HasMove(Condition):
    """The effect's holder has this move too."""

    with_move: str  # the move's id

    @field_validator("with_move")
    @classmethod
    def _is_a_move(cls, move_id: str) -> str:
        if move_id not in on_sheets():
            raise ValueError(f"no entry has the id {move_id}")
        return move_id

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return isinstance(applicable.holder, Hero) and has(applicable.holder, self.with_move)


class Plays(Condition):
    """The character has this playbook."""

    playbook: str

    @field_validator("playbook")
    @classmethod
    def _is_a_playbook(cls, name: str) -> str:
        if name not in NAMES:
            raise ValueError(f"{name} is not a playbook")
        return name

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return applicable.subject is not None and counts.plays(applicable.subject, self.playbook)


class PopulationAtLeast(Condition):
    population: int

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return turn.campaign.one(Steading).population >= self.population
