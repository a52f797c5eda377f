"""Who qualifies for what."""

from bot.core.text import listing, signed
from bot.games.stonetop import features
from bot.games.stonetop.characters.counts import plays
from bot.games.stonetop.content.feature import Feature, Requires
from bot.games.stonetop.content.playbook import on_sheets, playbook_called
from bot.games.stonetop.state import Hero

GREATNESS = "greatness"  # the ask under which Potential for Greatness keeps its marks
STAT_MARKS = 4  # of those, how many raise a stat


def has(hero: Hero, key: str) -> bool:
    """Whether they have a move, or the one that replaced it."""
    return bool(features.times(hero, key)) or any(one.replaces == key for one in features.held(hero))


def is_full(hero: Hero, entry: Feature) -> bool:
    """Whether they have taken a move that repeats as often as it can be."""
    return 0 < entry.boxes <= features.times(hero, entry.id)


def needs(entry: Feature, hero: Hero | None = None) -> list[str]:
    """Its requirements in words; for a character, only those that they do not meet."""
    book = playbook_called(hero.playbook) if hero else None
    wanted: Requires = book.requirements.get(entry.id, entry.requires) if book else entry.requires
    found = []
    if wanted.level > (hero.level if hero else 1):
        found.append(f"level {wanted.level}")
    if wanted.playbook and not (hero and plays(hero, wanted.playbook)):
        found.append(f"the {wanted.playbook}'s playbook")
    for key in filter(None, [*wanted.moves, entry.replaces]):
        if not (hero and has(hero, key)):
            found.append(on_sheets()[key].name)
    if wanted.any_move and not (hero and any(has(hero, key) for key in wanted.any_move)):
        found.append(listing((on_sheets()[key].name for key in wanted.any_move), "or"))
    for stat, least in wanted.stats.items():
        if not hero or hero.stats[stat] < least:
            found.append(f"{stat} {signed(least)}")
    for stat, most in wanted.below.items():
        if not hero or hero.stats[stat] >= most:
            found.append(f"{stat} below {signed(most)}")
    if wanted.marks > (sum(pick.of == GREATNESS for pick in hero.picks) if hero else 0):
        found.append(f"all {wanted.marks} marks of Potential for Greatness")
    return found
