"""The books' creatures as followers: which of them a person may name, and the sheet that each starts with."""

from collections.abc import Iterable

from bot.core import limits, names
from bot.core.text import clip
from bot.core.turn import Turn
from bot.games.stonetop.content.creature import Creature, CreatureAttack, all_creatures
from bot.games.stonetop.state import Follower


def _by_name(creatures: Iterable[Creature]) -> dict[str, Creature]:
    by_name = {}
    for creature in creatures:
        for name in [creature.name, *creature.also]:
            by_name[name] = creature
    return by_name


def suggested_creatures(turn: Turn) -> dict[str, Creature]:
    """The creatures that can be followers, by name. A player is shown only the common ones."""
    creatures = []
    for creature in all_creatures().values():
        if creature.follower and (creature.follower.common or turn.is_gm):
            creatures.append(creature)
    return _by_name(creatures)


def creature_called(turn: Turn, typed: str) -> Creature | None:
    """The creature whose whole name was typed, if the actor may take it on as a follower.

    A player who has learnt the name of a creature that is for sale may use that name too.
    """
    for_sale = [creature for creature in all_creatures().values() if value_of(creature) is not None]
    creatures = _by_name(for_sale) | suggested_creatures(turn)
    name = names.in_full(typed, creatures)
    if name is None:
        return None
    return creatures[name]


def creature_of_kind(turn: Turn, typed: str) -> Creature:
    """The creature that the `kind` option names, in full or in part. Refuses any other name."""
    return creature_called(turn, typed) or names.resolve(typed, suggested_creatures(turn), "kind of follower")


def value_of(creature: Creature) -> int | None:
    """A creature's Value, or None if the books do not sell it."""
    if creature.follower is None:
        return None
    return creature.follower.value


def sheet_of(creature: Creature) -> Follower:
    """One follower of this kind. Whatever a follower's sheet has no field for goes in the sheet's notes."""
    assert creature.follower
    follower = Follower(
        name=creature.name,
        # A creature's `solitary`, `group` or `horde` says how it fights in the wild, and not how it follows.
        tags=[tag for tag in creature.tags if tag not in ("solitary", "group", "horde", "exceptional")],
        exceptional="exceptional" in creature.tags,
        moves=[clip(move, limits.NAME) for move in creature.moves],
        armor=creature.armor,
        damage="0",
        instinct=creature.instinct,
        cost=creature.follower.cost,
        loyalty=creature.follower.loyalty,
        eats=creature.follower.eats,
    )
    if creature.hp is not None:
        follower.hp = creature.hp
        follower.max_hp = creature.hp

    other_attacks = list(creature.attacks)
    if other_attacks and other_attacks[0].dice:
        usual_attack = other_attacks.pop(0)
        follower.damage = usual_attack.dice
        follower.damage_tags = usual_attack.all_tags
        if usual_attack.mode:
            follower.damage_tags.append(usual_attack.mode)

    notes = [f"Also attacks with {_described(attack)}" for attack in other_attacks]
    notes += [f"Armor {exception.armor} {exception.when}" for exception in creature.armor_exceptions]
    notes += [move for move in creature.moves if len(move) > limits.NAME]
    notes += [*creature.qualities, creature.note, creature.source]
    follower.notes = clip(" ".join(f"{note.rstrip('.')}." for note in notes if note), limits.NOTE)
    return follower


def _described(attack: CreatureAttack) -> str:
    if not attack.dice:
        return f"{attack.name}: {attack.effect}"
    return f"{attack.name} {attack.written_damage}"
