"""Which foes strike which targets, and the damage that each blow asks for. No die is rolled here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from bot.common.fights import ganging_up
from bot.common.fights.kinds import FoeDamage, parse_damage
from bot.common.fights.state import Fight, Foe
from bot.core.dice import notation
from bot.core.documents import Character
from bot.core.game_parts import Fights
from bot.core.requests import Attacker, Harm
from bot.core.turn import Turn


@dataclass(frozen=True)
class Target:
    """A character whom foes attack."""

    victim: Character
    member: str | None = None  # which members of a group follower, as the `member` option would name them


@dataclass(frozen=True)
class Pairing:
    """A target, and the foes that face the target."""

    target: Target
    foes: list[Foe]
    gangs: list[list[Foe]]  # the foes on each member who is hit; one gang for anyone who is not a group


def share_out(turn: Turn, foes: Sequence[Foe], targets: Sequence[Target]) -> list[Pairing]:
    """Share the foes out evenly among the targets, in order. Each member of a group counts as a target."""
    heads_hit = turn.game.part(Fights).heads_hit
    head_counts = [heads_hit(turn, target.victim, target.member) for target in targets]
    all_gangs = iter(_gangs(foes, sum(head_counts)))

    pairings = []
    for target, head_count in zip(targets, head_counts, strict=True):
        gangs = list(islice(all_gangs, head_count))
        facing_target = [foe for foe in foes if any(foe in gang for gang in gangs)]
        pairings.append(Pairing(target, facing_target, gangs))
    return pairings


def harm_requests(turn: Turn, pairing: Pairing) -> list[Harm]:
    """The blows on one target: one blow from all the foes if foes gang up, or else a blow from each foe."""
    member = pairing.target.member
    if not turn.game.part(Fights).gang_up:
        return [replace(_harm_from(turn, [foe]), member=member) for foe in pairing.foes]
    member_by_member = [_harm_from(turn, gang) for gang in pairing.gangs]
    return [replace(_harm_from(turn, pairing.foes), member=member, member_by_member=member_by_member)]


def as_attackers(turn: Turn, foes: Sequence[Foe]) -> list[Attacker]:
    """The foes in a form that a prompt can store."""
    fight = turn.campaign.one(Fight)
    return [Attacker(foe=foe.id, name=fight.label(foe)) for foe in foes]


def _gangs(foes: Sequence[Foe], target_count: int) -> list[list[Foe]]:
    """The foes that strike each target, in order. A foe whose attack covers an area strikes every target."""
    area_foes = [foe for foe in foes if foe.damage and parse_damage(foe.damage).is_area]
    other_foes = [foe for foe in foes if foe not in area_foes]
    waiting = cycle(other_foes)
    gangs = []
    for share in ganging_up.shares(len(other_foes), target_count):
        gangs.append([*islice(waiting, share), *area_foes])
    return gangs


def _harm_from(turn: Turn, foes: list[Foe]) -> Harm:
    """One roll: the best of the foes' dice, +1 for each further foe, with the best tags among the foes."""
    damages = [parse_damage(foe.damage) for foe in foes]
    dice = max(damages, key=_middle_of_range).dice
    if len(foes) > 1:
        dice += f" +{len(foes) - 1}"
    return Harm(
        amount=dice,
        piercing=max(damage.piercing for damage in damages),
        ignores_armor=any(damage.ignores_armor for damage in damages),
        attackers=as_attackers(turn, foes),
    )


def _middle_of_range(damage: FoeDamage) -> float:
    roll = notation.read(damage.dice)[0]
    lowest, highest = notation.bounds(roll.expression)
    return (lowest + highest) / 2
