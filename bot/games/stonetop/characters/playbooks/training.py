"""The moves and picks that improve a crew or an animal companion.

A `Training` is the change that such a move or pick makes. Its `of` says which of the two followers is meant.
"""

import re

from bot.core.documents import Model
from bot.core.text import change, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.characters.playbooks.companions import CREW, INSERTS, FollowerJoined, Insert
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Training
from bot.games.stonetop.content.playbook import crew, features
from bot.games.stonetop.members import roster
from bot.games.stonetop.results import Result, name_of
from bot.games.stonetop.state import Body, Follower, Hero

_SIMPLE_DAMAGE = re.compile(r"d(?P<sides>\d+)(?: ?(?P<bonus>[+-]\d+))?", re.IGNORECASE)
_SMALLEST_DIE = 4
_DIE_STEP = 2  # sides, from one size of die to the next


class FollowerFigures(Model):
    """All that training can change."""

    max_hp: int
    armor: int
    damage: str
    tags: list[str]
    damage_tags: list[str]
    exceptional: bool
    instinct: str
    cost: str

    @classmethod
    def of(cls, follower: Follower) -> "FollowerFigures":
        return cls.model_validate(follower.model_dump(include=set(cls.model_fields)))


def would_change_anything(turn: Turn, hero: Hero, training: Training) -> bool:
    follower = companions.find_companion(turn, hero, training.of)
    if follower is None:
        # The training would form a first crew. A crew that is lost is replaced only when the player asks.
        return training.of == CREW and not companions.is_lost(turn, hero, CREW)
    if training.instinct or training.cost:  # Keeping the present instinct or cost is an answer too.
        return True
    changes_to_a_copy = _improve(follower.model_copy(deep=True), training)
    return bool(changes_to_a_copy)


def train(turn: Turn, hero: Hero, training: Training) -> list[Result]:
    """Improve the crew or the companion. A crew is formed by the first training that it gets."""
    follower = companions.find_companion(turn, hero, training.of)
    if follower:
        return _improve(follower, training)
    if companions.awaits_naming(turn, hero, training.of):
        return [TrainingWaits(insert=training.of, tags=training.tags)]
    if training.of != CREW or companions.gone_followers(turn, hero, CREW):
        return []

    other_groups = [group.id for group in companions.candidates(turn, hero, CREW)]
    new_crew = companions.bring(turn, hero, crew())
    results: list[Result] = [FollowerJoined.of(new_crew, hero)]
    if other_groups:
        turn.subjects.update(other_groups)
        results.append(MayHaveBeenTheCrew(groups=other_groups))
    return [*results, *give_backgrounds_tags(hero, new_crew, CREW), *_improve(new_crew, training)]


def give_backgrounds_tags(hero: Hero, follower: Follower, insert: str) -> list[Result]:
    """Give a new crew the tags that come of its leader's background, which may have been chosen earlier."""
    background = features("backgrounds").get(id_of(hero.background))
    if background is None:
        return []
    training = background.gift.trains
    if training is None or training.of != insert:
        return []
    return _improve(follower, Training(of=insert, tags=training.tags))


def untrain(turn: Turn, hero: Hero, training: Training) -> list[Result]:
    """Take back a training. An instinct or a cost that the training gave stays."""
    follower = companions.find_companion(turn, hero, training.of)
    if follower is None:
        return []
    before = FollowerFigures.of(follower)
    follower.max_hp = max(follower.max_hp - training.hp, 1)
    for body in _every_body(follower):
        body.hp = min(body.hp, follower.max_hp)
    follower.armor = max(follower.armor - training.armor, 0)
    follower.damage = _lowered_damage(follower.damage, training)
    follower.tags = [tag for tag in follower.tags if tag not in training.tags]
    follower.damage_tags = [tag for tag in follower.damage_tags if tag not in training.damage_tags]
    if training.exceptional:
        follower.exceptional = False
    return _changes(follower, before)


def _improve(follower: Follower, training: Training) -> list[Result]:
    before = FollowerFigures.of(follower)
    follower.max_hp += training.hp
    for body in _every_body(follower):
        if body.hp:  # More HP does not raise anyone who is down.
            body.hp = min(body.hp + training.hp, follower.max_hp)
    follower.armor += training.armor
    follower.damage = _raised_damage(follower.damage, training)
    follower.tags += [tag for tag in training.tags if tag not in follower.tags]
    follower.damage_tags += [tag for tag in training.damage_tags if tag not in follower.damage_tags]
    if training.exceptional:
        follower.exceptional = True
    if training.instinct:
        follower.instinct = training.instinct
    if training.cost:
        follower.cost = training.cost
    return _changes(follower, before)


def _every_body(follower: Follower) -> list[Body]:
    return [follower, *roster(follower)]


def _changes(follower: Follower, before: FollowerFigures) -> list[Result]:
    after = FollowerFigures.of(follower)
    if after == before:
        return []
    return [FollowerTrained(who=follower.id, before=before, after=after)]


def _raised_damage(damage: str, training: Training) -> str:
    """Damage that is more than one die and a bonus, such as `2d6`, is left for its player to change."""
    parts = _SIMPLE_DAMAGE.fullmatch(damage)
    if parts is None or not (training.die or training.damage):
        return damage
    sides = int(parts["sides"])
    if sides < training.die:  # `training.die` is the largest die that the training can lead to
        sides += _DIE_STEP
    return _damage_of(sides, int(parts["bonus"] or 0) + training.damage)


def _lowered_damage(damage: str, training: Training) -> str:
    parts = _SIMPLE_DAMAGE.fullmatch(damage)
    if parts is None or not (training.die or training.damage):
        return damage
    sides = int(parts["sides"])
    if training.die and sides > _SMALLEST_DIE:
        sides -= _DIE_STEP
    return _damage_of(sides, int(parts["bonus"] or 0) - training.damage)


def _damage_of(sides: int, bonus: int) -> str:
    if bonus:
        return f"d{sides}{bonus:+d}"
    return f"d{sides}"


class FollowerTrained(Result):
    kind = "follower trained"

    who: str
    before: FollowerFigures
    after: FollowerFigures

    def words(self, turn: Turn) -> str:
        before, after = self.before, self.after
        parts = []
        if before.max_hp != after.max_hp:
            parts.append(change("Max HP", before.max_hp, after.max_hp))
        if before.armor != after.armor:
            parts.append(change("Armor", before.armor, after.armor))
        if before.damage != after.damage:
            parts.append(change("Damage", before.damage, after.damage))
        parts += _tag_changes(before.tags, after.tags)
        parts += _tag_changes(before.damage_tags, after.damage_tags)
        if after.exceptional and not before.exceptional:
            parts.append("exceptional")
        if before.exceptional and not after.exceptional:
            parts.append("no longer exceptional")
        if before.instinct != after.instinct:
            parts.append(f"their instinct is {after.instinct}")
        if before.cost != after.cost:
            parts.append(f"their cost is {after.cost}")
        return f"{name_of(turn, self.who)}: {dotted(*parts)}"


def _tag_changes(before: list[str], after: list[str]) -> list[str]:
    gained = [tag for tag in after if tag not in before]
    lost = [f"no longer {tag}" for tag in before if tag not in after]
    return [*gained, *lost]


class TrainingWaits(Result):
    """Tags for a crew or companion that the player has still to name."""

    kind = "training waits"

    insert: Insert
    tags: list[str]

    def words(self, turn: Turn) -> str:
        return f"For the {INSERTS[self.insert]}, once you name it: {listing(self.tags)}."


class MayHaveBeenTheCrew(Result):
    """The groups that followed a character before a new crew was formed."""

    kind = "may have been the crew"

    groups: list[str]

    def words(self, turn: Turn) -> str:
        either = listing((name_of(turn, group) for group in self.groups), "or")
        return f"If {either} was the crew already, use {companions.naming_command(CREW)} on that sheet."
