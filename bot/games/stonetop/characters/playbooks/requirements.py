"""Who qualifies for which of the playbooks' entries."""

from bot.core.text import listing, signed
from bot.games.stonetop import features
from bot.games.stonetop.characters.counts import plays
from bot.games.stonetop.content.feature import Feature, Requires
from bot.games.stonetop.content.playbook import on_sheets, playbook_called
from bot.games.stonetop.state import Hero

GREATNESS = "greatness"  # the id of the question under which Potential for Greatness keeps its marks
STAT_MARKS = 4  # how many marks of Potential for Greatness raise a stat


def has(hero: Hero, entry_id: str) -> bool:
    """Whether a character has an entry, or has the move that replaced the entry."""
    if features.times_held(hero, on_sheets()[entry_id]):
        return True
    return any(entry.replaces == entry_id for entry in features.held(hero))


def is_full(hero: Hero, entry: Feature) -> bool:
    """Whether a character has taken a move that repeats as often as the move can be taken."""
    if entry.boxes == 0:  # `boxes` is how often the move can be taken, and 0 sets no such limit.
        return False
    return features.times_held(hero, entry) >= entry.boxes


def needs(entry: Feature, hero: Hero | None = None) -> list[str]:
    """An entry's requirements in words. Given a character, only the requirements that are not met."""
    if hero is None:
        return in_words(_with_replaced_move(entry, entry.requires))
    return in_words(unmet(entry, hero))


def unmet(entry: Feature, hero: Hero) -> Requires:
    """The part of an entry's requirements that a character does not meet.

    A requirement that is met gets the value that asks for nothing: level 1, no playbook, and so on.
    """
    required = _required_of(hero, entry)
    level = 1
    if hero.level < required.level:
        level = required.level
    playbook = ""
    if not plays(hero, required.playbook):
        playbook = required.playbook
    any_move = []
    if not any(has(hero, move_id) for move_id in required.any_move):
        any_move = required.any_move
    marks = 0
    if sum(pick.of == GREATNESS for pick in hero.picks) < required.marks:
        marks = required.marks
    return Requires(
        level=level,
        playbook=playbook,
        moves=[move_id for move_id in required.moves if not has(hero, move_id)],
        any_move=any_move,
        stats={stat: least for stat, least in required.stats.items() if hero.stats[stat] < least},
        below={stat: limit for stat, limit in required.below.items() if hero.stats[stat] >= limit},
        marks=marks,
    )


def in_words(required: Requires) -> list[str]:
    """A phrase for each requirement, such as `level 6` or `STR +2`."""
    phrases = []
    if required.level > 1:
        phrases.append(f"level {required.level}")
    if required.playbook:
        phrases.append(f"the {required.playbook}'s playbook")
    for move_id in required.moves:
        phrases.append(entry_name(move_id))
    if required.any_move:
        phrases.append(listing(map(entry_name, required.any_move), "or"))
    for stat, least in required.stats.items():
        phrases.append(f"{stat} {signed(least)}")
    for stat, limit in required.below.items():
        phrases.append(f"{stat} below {signed(limit)}")
    if required.marks:
        phrases.append(f"all {required.marks} marks of Potential for Greatness")
    return phrases


def entry_name(entry_id: str) -> str:
    """The name of a move, a background or a possession. An unknown id stands for itself."""
    entry = on_sheets().get(entry_id)
    if entry is None:
        return entry_id
    return entry.name


def _required_of(hero: Hero, entry: Feature) -> Requires:
    """A playbook can print a shared move with requirements of its own."""
    required = entry.requires
    book = playbook_called(hero.playbook)
    if book and entry.id in book.requirements:
        required = book.requirements[entry.id]
    return _with_replaced_move(entry, required)


def _with_replaced_move(entry: Feature, required: Requires) -> Requires:
    """A move that replaces another move requires that move too."""
    if not entry.replaces:
        return required
    return required.model_copy(update={"moves": [*required.moves, entry.replaces]})
