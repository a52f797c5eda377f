"""The followers that a playbook brings, and the moves that improve them."""

import re

from bot.core import limits, names
from bot.core.text import bold, change, clip, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Statblock, Training
from bot.games.stonetop.content.playbook import crew
from bot.games.stonetop.members import hp_figure, roster
from bot.games.stonetop.state import Body, Follower, Hero, Member, Sheet

CREW, COMPANION, NO_INSERT = "crew", "animal-companion", "none"
_DAMAGE = re.compile(r"d(\d+)(?: ?([+-]\d+))?", re.IGNORECASE)


def their(turn: Turn, hero: Sheet, origin: str) -> Follower | None:
    """Their crew or companion. Of those added by hand, a group is a crew, and a lone one a beast."""
    led = turn.followers(Follower, hero)
    by_hand = [one for one in led if not one.origin and bool(one.members) == (origin == CREW)]
    return next((one for one in led if one.origin == origin), next(iter(by_hand), None))


def _entered_by_hand(turn: Turn, hero: Hero, block: Statblock) -> Follower | None:
    """A follower of theirs that the table has added under that very name."""
    led = turn.followers(Follower, hero)
    return next((one for one in led if not one.origin and names.same(one.name, block.name)), None)


def give(turn: Turn, hero: Hero, block: Statblock) -> str:
    origin = block.origin or id_of(block.name)
    for earlier in turn.followers(Follower, hero):
        if earlier.origin == origin:  # it stayed when its move went, and the moves now mean the new one
            earlier.origin = NO_INSERT
    if known := _entered_by_hand(turn, hero, block):
        known.origin = origin
        turn.subjects.add(known.id)
        return f"{bold(known.name)}: on {hero.name}'s sheet already, and left as entered."
    return bring(turn, hero, block)[1]


def bring(turn: Turn, hero: Hero, block: Statblock) -> tuple[Follower, str]:
    taken = {names.fold(who.name) for who in turn.campaign.all(Sheet)}
    spellings = [block.name, *(f"{block.name} {number}" for number in range(2, limits.SHEETS + 2))]
    spellings.insert(1, clip(f"{block.name} of {hero.name}", limits.NAME))
    members = range(1, block.members + 1) if block.members > 1 else ()
    follower = Follower(
        **block.model_dump(exclude={"name", "members", "origin"}),
        name=next(name for name in spellings if names.fold(name) not in taken),
        origin=block.origin or id_of(block.name),
        max_hp=block.hp,
        members=[Member(number=number, name=f"#{number}", hp=block.hp) for number in members],
        owner=hero.owner,
        leader=hero.id,
        group=hero.group,
        afield=bool(hero.days_out),
        days_out=hero.days_out,
    )
    turn.enlist(follower)
    return follower, dotted(
        f"{bold(follower.name)} {'follow' if members else 'follows'} {hero.name}",
        f"a group of {block.members}" if members else "",
        hp_figure(follower),
        f"Armor {follower.armor}" if follower.armor else "",
        f"Damage {follower.damage}",
    )


def would_tell(turn: Turn, hero: Hero, training: Training) -> bool:
    if (follower := their(turn, hero, training.of)) is None:
        return training.of == CREW
    return bool(_train(follower.model_copy(deep=True), training, 1) or training.instinct or training.cost)


def train(turn: Turn, hero: Hero, training: Training, way: int = 1) -> list[str]:
    """With `way` -1, take it back. A Marshal's crew forms when the first thing is said of it."""
    follower, lines = their(turn, hero, training.of), []
    if follower is None and training.of == CREW and way > 0:
        follower, formed = bring(turn, hero, crew())
        lines.append(formed)
    if follower and (changes := _train(follower, training, way)):
        lines.append(f"{follower.name}: {dotted(*changes)}")
    return lines


def _train(follower: Follower, training: Training, way: int) -> list[str]:
    was = follower.model_copy(deep=True)
    follower.max_hp = max(follower.max_hp + way * training.hp, 1)
    bodies: list[Body] = [follower, *roster(follower)]
    for body in bodies:
        body.hp = min(body.hp + (training.hp if way > 0 and body.hp else 0), follower.max_hp)
    follower.armor = max(follower.armor + way * training.armor, 0)
    follower.damage = _damage(follower.damage, training, way)
    follower.exceptional = way > 0 if training.exceptional else follower.exceptional
    if way > 0:
        follower.instinct, follower.cost = training.instinct or was.instinct, training.cost or was.cost
    tagged = []
    for held, tags in ((follower.tags, training.tags), (follower.damage_tags, training.damage_tags)):
        news = [tag for tag in tags if (tag in held) != (way > 0)]
        held[:] = [*held, *news] if way > 0 else [tag for tag in held if tag not in news]
        tagged += news
    figures = {"Max HP": "max_hp", "Armor": "armor", "Damage": "damage"}
    return [
        *(
            change(label, getattr(was, key), getattr(follower, key))
            for label, key in figures.items()
            if getattr(was, key) != getattr(follower, key)
        ),
        *(tag if way > 0 else f"no longer {tag}" for tag in tagged),
        *(
            ["exceptional" if way > 0 else "no longer exceptional"]
            * (was.exceptional != follower.exceptional)
        ),
        *([f"their instinct is {follower.instinct}"] * (was.instinct != follower.instinct)),
        *([f"their cost is {follower.cost}"] * (was.cost != follower.cost)),
    ]


def _damage(damage: str, training: Training, way: int) -> str:
    """Damage that is more than a die and a bonus was set by hand, and is left to its player."""
    if not (training.die or training.damage) or not (found := _DAMAGE.fullmatch(damage)):
        return damage
    sides, bonus = int(found[1]), int(found[2] or 0) + way * training.damage
    if training.die and (sides < training.die if way > 0 else sides > 4):
        sides += 2 * way
    return f"d{sides}{bonus:+d}" if bonus else f"d{sides}"
