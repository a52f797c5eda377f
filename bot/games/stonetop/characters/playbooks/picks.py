"""Entering by hand the answers that show nowhere else on a sheet: Invocations, topics, marks and the like.

Any other answer is a stat, an item or a follower's figure, which has a field of its own.
"""

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.text import code, listing
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters.playbooks import questions
from bot.games.stonetop.characters.playbooks.requirements import GREATNESS, STAT_MARKS
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Ask, Feature
from bot.games.stonetop.content.playbook import asks, listable_options, on_sheets
from bot.games.stonetop.state import STAT_NAMES, STATS, Hero, Pick

_ONLY_RECORDED = "Marks are only recorded here: stats, max HP and damage stay as they were."
_SPELLINGS = {
    **dict.fromkeys(["4 HP", "HP", "max HP"], "+4 HP"),
    **dict.fromkeys(["damage", "damage d8", "d8 damage"], "d8"),
    **{long: short for short, long in STAT_NAMES.items()},
}


def editable(hero: Hero) -> list[Ask]:
    taken = questions.takings(hero)
    theirs = (ask for key, ask in asks().items() if key in taken)
    return [ask for ask in theirs if ask.options and (ask.id == GREATNESS or not ask.gives)]


def marks(hero: Hero) -> list[Ask]:
    """Potential for Greatness, if they have it."""
    return [ask for ask in editable(hero) if ask.id == GREATNESS]


def made(hero: Hero, among: list[Ask]) -> list[str]:
    """By name, with those that are listed among their moves."""
    return [name for ask in among for name in (*features.picked(hero, ask), *features.written(hero, ask))]


def spellings(hero: Hero) -> dict[str, str]:
    """The name of each option that they could enter, by every way to type it."""
    own = {one.name: one.name for ask in editable(hero) for one in ask.options}
    others = {typed: name for typed, name in _SPELLINGS.items() if name in own}
    return {one.name: one.name for one in listable_options().values()} | own | others


def called(hero: Hero, typed: str) -> str | None:
    known = spellings(hero)
    return known.get(names.in_full(typed, known) or names.in_full(f"the {typed}", known) or "")


def asking(hero: Hero, name: str) -> list[Ask]:
    return [ask for ask in editable(hero) if any(one.name == name for one in ask.options)]


def _room(turn: Turn, hero: Hero, ask: Ask) -> int:
    entry, times = questions.takings(hero)[ask.id]
    return questions.allowance(turn, hero, entry, ask, times) - len(made(hero, [ask]))


def add(turn: Turn, hero: Hero, name: str) -> list[str]:
    """It takes the place of an answer that was left to the table. A mark brings no gift."""
    among = asking(hero, name)
    if name not in STATS and name in (*made(hero, among), *(one.name for one in features.listed(hero.moves))):
        return [f"{hero.name} has {name} already."]
    if not among:
        hero.moves.append(name)
        return unsupported(hero, listable_options()[id_of(name)])
    ask = next((one for one in among if _room(turn, hero, one) > 0), among[0])
    if name in STATS and sum(one in STATS for one in made(hero, [ask])) >= STAT_MARKS:
        raise Refusal(f"Only {STAT_MARKS} marks raise a stat. Take one off first, as in {code('-STR')}.")
    if Pick(of=ask.id) in hero.picks:
        hero.picks.remove(Pick(of=ask.id))
    hero.picks.append(Pick(of=ask.id, name=name))
    if ask.id == GREATNESS:
        return [_ONLY_RECORDED]
    too_many = f"{name} is more than {questions.takings(hero)[ask.id][0].name} gives, so it is the GM's call."
    return [too_many] if _room(turn, hero, ask) < 0 else []


def unsupported(hero: Hero, option: Feature) -> list[str]:
    """A warning, if they lack the entry that it is an option of."""
    if asking(hero, option.name):
        return []
    needed = [
        entry.name for entry in on_sheets().values() if any(option in ask.options for ask in entry.asks)
    ]
    return [f"{option.name} needs {listing(needed, 'or')}, so it is the GM's call."]


def remove(hero: Hero, name: str) -> list[str]:
    among = {ask.id for ask in asking(hero, name)}
    places = [at for at, pick in enumerate(hero.picks) if pick.of in among and pick.name == name]
    if id_of(name) in listable_options():
        hero.moves[:] = [word for word in hero.moves if id_of(word) != id_of(name)]
    gone = hero.picks.pop(places[-1]) if places else None
    return [_ONLY_RECORDED] if gone and gone.of == GREATNESS else []
