"""Take the hit: a defender suffers an attack in place of their ward, after the damage has been rolled."""

from dataclasses import dataclass

from bot.core.text import bold
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.combat import health
from bot.games.stonetop.combat.health import ConditionMarked
from bot.games.stonetop.combat.incoming_harm import IncomingHarm
from bot.games.stonetop.combat.readiness import HALVE_AN_ATTACK, TAKE_THE_HIT, set_readiness
from bot.games.stonetop.combat.wound import Wound
from bot.games.stonetop.effects.tallies import ADJUSTED, DamageReduction
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.members import body_name, member_name, member_sheet, number_of, party
from bot.games.stonetop.results import AnyResult, Result, in_one_line, name_of
from bot.games.stonetop.state import DEBILITIES, Body, Sheet

TAKE = "take"  # the verb in the action of every Take the hit button, and of the menu

_STEADFAST_GUARDIAN = "steadfast-guardian"  # takes a hit at no cost, while any Readiness is held
_PRESENCE = "Presence"  # a Front Line Leader spends Presence as Readiness, in defense of their crew


@dataclass(frozen=True)
class Offer:
    """One body that could suffer one of an attack's wounds."""

    defender: Sheet
    body: Body  # the defender, or one member of a group that is defending
    ward: Body
    wound: Wound

    @property
    def action(self) -> str:
        """What the offer's button, or its option in the menu, carries."""
        return f"{TAKE}:{self.defender.id}:{number_of(self.body)}:{self.wound.member}"

    @property
    def label(self) -> str:
        """Such as `Caradoc`, or `Caradoc for Lowri` if the ward is one member of a group."""
        name = body_name(self.defender, self.body)
        if member_name(self.ward):
            return f"{name} for {member_name(self.ward)}"
        return name


def offers(turn: Turn, harm: IncomingHarm) -> list[Offer]:
    """Every way in which somebody nearby could take this attack. An attack changes hands only once."""
    if harm.is_in_a_wards_place:
        return []
    victim = harm.victim(turn)
    found = []
    for wound in harm.wounds:
        ward = wound.body(victim)
        does_something = wound.damage(harm.reduction) > 0 or _new_conditions(harm)
        if ward is None or wound.is_taken or not does_something:
            continue
        for defender in party(turn, victim.group):
            if _can_pay(turn, defender, victim):
                found += [Offer(defender, body, ward, wound) for body in _free_bodies(defender, harm)]
    return found


def _free_bodies(defender: Sheet, harm: IncomingHarm) -> list[Body]:
    """A defender's bodies that are on their feet, and that this attack has not hit."""
    standing = [body for body in defender.bodies if body.hp > 0]
    if defender.id != harm.who:
        return standing
    members_hit = [wound.member for wound in harm.wounds]
    return [body for body in standing if number_of(body) not in members_hit]


def _can_pay(turn: Turn, defender: Sheet, victim: Sheet) -> bool:
    if defender.readiness:
        return True
    if not counts.stored_amount(defender, _PRESENCE):
        return False
    return companions.find_companion(turn, defender, companions.CREW) is victim


def takes_hits_for_free(defender: Sheet) -> bool:
    """Whether somebody who holds Readiness spends none of it to take a hit."""
    return any(entry.id == _STEADFAST_GUARDIAN for entry in features.held(defender))


def _pay(turn: Turn, defender: Sheet) -> list[Result]:
    if not defender.readiness:
        return counts.shift(turn, defender, _PRESENCE, -1)
    if takes_hits_for_free(defender):
        return []
    return [set_readiness(defender, defender.readiness - 1)]


def take(turn: Turn, harm: IncomingHarm, offer: Offer) -> IncomingHarm:
    """Give the ward back what the attack took. Returns the defender's harm, which has yet to land.

    The dice stand, and meet the defender's own armor and moves.
    """
    wearer = member_sheet(offer.defender, offer.body)
    wound = offer.wound.model_copy(deep=True)
    wound.member = number_of(offer.body)
    wound.hp_before = offer.body.hp
    wound.had_recovered = offer.body.recovered
    wound.armor = inventory.armor(turn, wearer)
    wound.extra_armor = inventory.extra_armor(turn, wearer)
    defenders_harm = IncomingHarm(
        who=offer.defender.id,
        wounds=[wound],
        reduction=_reduction_of_the_attack(turn, harm),
        is_in_a_wards_place=True,
    )
    _move_conditions(harm, defenders_harm, offer)

    offer.wound.is_taken = True
    harm.refresh(turn)
    turn.subjects.add(offer.defender.id)
    price = _pay(turn, offer.defender)
    harm.record(HitTaken(defender=offer.defender.id, member=member_name(offer.body), price=price))
    return defenders_harm


def _reduction_of_the_attack(turn: Turn, harm: IncomingHarm) -> DamageReduction:
    """What has weakened the attack itself, without the armor and the moves that guard only the ward."""
    causes = {HALVE_AN_ATTACK, ADJUSTED}
    for applicable in harm.applicable(turn):
        if applicable.effect.whose != ("own",):
            causes.add(applicable.effect.cause)

    so_far = harm.reduction
    reduction = DamageReduction(
        parts=[(cause, amount) for cause, amount in so_far.parts if cause == ADJUSTED],
        disadvantages=[cause for cause in so_far.disadvantages if cause.name in causes],
    )
    if so_far.halved_by in causes:
        reduction.halved_by = so_far.halved_by
    return reduction


def _new_conditions(harm: IncomingHarm) -> list[ConditionMarked]:
    """The conditions that the attack put on a lone victim."""
    if len(harm.wounds) > 1:
        return []
    return [result for result in harm.log if isinstance(result, ConditionMarked) and result.is_new]


def _move_conditions(harm: IncomingHarm, defenders_harm: IncomingHarm, offer: Offer) -> None:
    """The attack's effects go with its damage. A character can mark a debility, but not a follower's tag."""
    for marked in _new_conditions(harm):
        health.unmark(offer.ward, marked.condition)
        harm.log.remove(marked)
        if offer.defender.follower or marked.condition in DEBILITIES:
            defenders_harm.record(health.afflict(offer.defender, offer.body, marked.condition))


class HitTaken(Result):
    kind = "hit taken"

    defender: str
    member: str = ""  # by name, if the defender is a group
    price: list[AnyResult] = []

    def words(self, turn: Turn) -> str:
        words = f"{bold(TAKE_THE_HIT)}: {self.member or name_of(turn, self.defender)}"
        if self.price:
            return f"{words}, {in_one_line(turn, self.price)}"
        return words
