"""Triggers: what an effect can bear on, which is the `on` key of its table."""

from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from typing import get_args

from bot.games.stonetop.content.arcanum import find_entry
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.entries import Moment, id_of
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.improvement import improvements
from bot.games.stonetop.content.insert import insert_entries
from bot.games.stonetop.content.playbook import everything, makeable
from bot.games.stonetop.effects import tallies
from bot.games.stonetop.effects.tallies import Tally

RANGES = ("hand", "close", "reach", "thrown", "near", "far")  # the tags that say how far a weapon strikes
SEASONS_CHANGE = "roll.seasons-change"


class Known(Enum):
    """What a trigger's rule can tell a condition, besides what any sheet says."""

    MOVE = "the move"
    STAT = "the stat"
    RESULT = "the result of a roll"
    WEAPON = "a weapon"
    COUNTERS = "counters"
    LOAD = "the load"


@dataclass(frozen=True)
class Trigger:
    """What the rule behind a trigger does with the effects that it finds."""

    tallies: tuple[type[Tally], ...] = ()  # the tallies that the rule reads
    knows: frozenset[Known] = frozenset({Known.COUNTERS, Known.LOAD})
    applies_unasked: bool = True  # the rule applies the effects that have no `when`
    offers_buttons: bool = False  # the rule offers the effects that have a `when`
    runs_actions: bool = False  # the rule carries out actions and gives benefits
    has_room_for_cards: bool = True  # the rule posts any further card that an action opens
    shows_words: bool = False  # the rule's card has what an effect `says`

    def knowing(self, *more: Known) -> "Trigger":
        """A copy of this trigger whose rule can tell conditions these things too."""
        return replace(self, knows=self.knows | set(more))

    def reading(self, *more: type[Tally]) -> "Trigger":
        """A copy of this trigger whose rule reads these tallies too."""
        return replace(self, tallies=(*self.tallies, *more))


_SUM = Trigger(tallies=(tallies.Sum,))
_CARD = Trigger(offers_buttons=True, runs_actions=True, shows_words=True)
_BUTTON = replace(_CARD, applies_unasked=False)
_REMINDER = Trigger(shows_words=True)
_MOMENT = Trigger(runs_actions=True, has_room_for_cards=False)

_ROLL = _CARD.reading(tallies.RollModifiers).knowing(Known.MOVE, Known.STAT, Known.RESULT)
_DAMAGE = _CARD.reading(tallies.DamageModifiers).knowing(Known.WEAPON)
# A sum cannot depend on the very thing that it is part of.
_LIMIT_OF_A_COUNTER = replace(_SUM, knows=frozenset({Known.LOAD}))
_PART_OF_THE_LOAD = replace(_SUM, knows=frozenset({Known.COUNTERS}))

# The buttons, picks and outcomes of an entry's own card are effects too, but have no `on`.
ON_ITS_OWN_CARD = Trigger(runs_actions=True, shows_words=True)
PICK_FOR_AN_ATTACK = ON_ITS_OWN_CARD.reading(tallies.AttackPicks)

_FIXED = {
    "roll.any": _ROLL,
    "roll.stat": _ROLL,  # any roll of a character's own stat
    "roll.half-the-herd": _ROLL,  # Requisition, for no more than half of the horses
    "damage.any": _DAMAGE,
    "damage.own": _DAMAGE,  # damage with the playbook's die
    "damage.item": _DAMAGE,  # damage with an item's own die, such as naphtha's
    "damage.unrolled": _DAMAGE,  # damage with no move rolled for it
    "damage.strike-back": _DAMAGE,
    "die-of-fate": _BUTTON.reading(tallies.Sum),
    # More ranges for a thing that is carried:
    "weapon": Trigger(tallies=(tallies.Tags,)).knowing(Known.WEAPON),
    "harm": _CARD.reading(tallies.DamageReduction),  # damage that somebody takes
    "healing": _REMINDER,
    "down": _REMINDER,  # at 0 HP
    "readiness": _BUTTON.reading(tallies.Halving),  # another way to spend Readiness
    "debility.any": _BUTTON,  # a counter to spend in place of any debility
    "debility.move": _BUTTON,  # the same, but only where a move costs the debility
    "consequence": _BUTTON,  # something to pay in place of a major arcanum's consequence
    "pay.stock": _BUTTON,  # another way to pay Stock
    "recover": _BUTTON.reading(tallies.Sum),
    "camp": _BUTTON.reading(tallies.Yield),
    "sleep": _REMINDER.reading(tallies.Sleep),  # one sheet's own night in camp
    "travel": Trigger(tallies=(tallies.Hunt,), applies_unasked=False, offers_buttons=True),
    "meal": _MOMENT,  # the holder has eaten from the party's packs, in camp or on a day of travel
    "nights-on-the-road": _MOMENT,  # once for each `/travel`, however many days pass
    "armor": _SUM,
    "burn.anytime": _SUM,  # above 0, Burn Brightly needs only the XP that it costs; below 0, it is barred
    "companion.options": _SUM,  # how many options are picked for an animal companion
    "most.pouch-traits": _SUM,  # how many traits are picked for a sacred pouch
    "load.limit": _PART_OF_THE_LOAD,  # the limits of a light, a normal and a heavy load
    "load.shield": _PART_OF_THE_LOAD,  # the load that a shield takes
    "load.cumbersome": _PART_OF_THE_LOAD,  # below 0, no armor is cumbersome
    "supplies.uses": _SUM,  # the uses in a diamond of supplies
    "forage.provisions": _SUM,  # the uses of provisions that Forage gives
    "yield.spring": _SUM.knowing(Known.RESULT),  # of Surplus; the result is that of Seasons Change
    "yield.summer": _SUM.knowing(Known.RESULT),
    "yield.autumn": _SUM.knowing(Known.RESULT),
    "yield.harvest": Trigger(tallies=(tallies.Yield,)),
    "winter.need": Trigger(tallies=(tallies.Yield,)),  # each time that the steading eats
    "winter.first": Trigger(tallies=(tallies.Yield,)),  # only as winter begins
}

# The basic moves whose rules read more than the roll, such as how many picks the player gets.
_MOVES_WITH_MORE_TALLIES = {
    "defend": _ROLL.reading(tallies.Picks, tallies.ShieldReadiness),
    "forage": _ROLL.reading(tallies.Picks, tallies.ForageOptions),
    "seek-insight": _ROLL.reading(tallies.Picks, tallies.Questions),
}

# Names that `on` may give in place of several triggers.
SHORTHANDS = {"roll.persuade": ["roll.persuade-an-npc", "roll.persuade-a-pc"]}


@cache
def triggers() -> dict[str, Trigger]:
    """Every trigger, by the name that `on` gives it."""
    known = dict(_FIXED)
    for moment in get_args(Moment):
        known[f"at.{moment}"] = _MOMENT

    moves = list(MOVES.values())
    for improvement in improvements().values():
        moves += improvement.moves
    for move in moves:
        if move.stat:
            known[f"roll.{move.id}"] = _MOVES_WITH_MORE_TALLIES.get(move.id, _ROLL)
    known["damage.clash"] = _DAMAGE
    known["damage.let-fly"] = _DAMAGE

    for entry in makeable().values():
        known.update(_triggers_of_move(entry))

    for entry in everything():
        for counter in entry.counters | entry.uses:  # `most.stock` is the limit of the counter Stock
            known[f"most.{id_of(counter)}"] = _LIMIT_OF_A_COUNTER
    return known


def _triggers_of_move(entry: Feature) -> dict[str, Trigger]:
    of_move = {f"damage.{entry.id}": _DAMAGE}
    if entry.stat and entry.options:
        of_move[f"roll.{entry.id}"] = _ROLL.reading(tallies.Picks)
    elif entry.stat:
        of_move[f"roll.{entry.id}"] = _ROLL
    return of_move


def find_trigger(name: str) -> Trigger | None:
    """Any of `triggers`, or a trigger that only an arcanum or an insert has."""
    of_an_arcanum = find_entry(name.partition(".")[2])
    if of_an_arcanum:
        return _triggers_of_move(of_an_arcanum).get(name)
    return triggers().get(name) or _triggers_of_inserts().get(name)


@cache
def _triggers_of_inserts() -> dict[str, Trigger]:
    known = {}
    for entry in insert_entries().values():
        known.update(_triggers_of_move(entry))
        for counter in entry.counters:
            known[f"most.{id_of(counter)}"] = _LIMIT_OF_A_COUNTER
    return known
