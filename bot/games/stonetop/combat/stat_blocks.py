"""Stonetop's creatures, in the form that a fight takes them."""

from functools import cache

from bot.common.fights.creatures import StatBlock
from bot.common.fights.state import ArmorException, FoeAttack
from bot.games.stonetop.content.creature import CreatureAttack, all_creatures


@cache
def ids_by_name() -> dict[str, str]:
    """Each creature's id, by the creature's name and by its other names."""
    ids = {}
    for creature in all_creatures().values():
        for name in [creature.name, *creature.also]:
            ids[name] = creature.id
    return ids


def stat_block(creature_id: str) -> StatBlock | None:
    creature = all_creatures().get(creature_id)
    if creature is None:
        return None
    return StatBlock(
        id=creature.id,
        name=creature.name,
        hp=creature.hp,
        armor=creature.armor,
        armor_from=creature.armor_from,
        armor_exceptions=[
            ArmorException(when=exception.when, armor=exception.armor, at_hp=exception.at_hp)
            for exception in creature.armor_exceptions
        ],
        attacks=[_foe_attack(attack) for attack in creature.attacks],
        tags=creature.tags,
        qualities=creature.qualities,
        instinct=creature.instinct,
        moves=creature.moves,
        note=creature.note,
        source=creature.source,
    )


def _foe_attack(attack: CreatureAttack) -> FoeAttack:
    if attack.dice:
        return FoeAttack(
            name=attack.name, damage=attack.written_damage, effect=attack.effect, at_hp=attack.at_hp
        )
    effect = attack.effect
    if attack.tags:
        effect = f"({', '.join(attack.tags)}) {effect}"
    return FoeAttack(name=attack.name, effect=effect, at_hp=attack.at_hp)
