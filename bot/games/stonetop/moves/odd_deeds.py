"""The few deeds that data cannot describe. Each is named by a deed's `rule`."""

from collections.abc import Callable

from bot.core.dice.notation import roll_amount
from bot.core.text import code, dotted, plural
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.playbooks import companions, taking
from bot.games.stonetop.characters.playbooks.requirements import GREATNESS, STAT_MARKS, needs
from bot.games.stonetop.content.entries import Deed
from bot.games.stonetop.content.feature import Feature, Statblock
from bot.games.stonetop.content.playbook import asks
from bot.games.stonetop.members import set_hp
from bot.games.stonetop.moves.bearing import Situation
from bot.games.stonetop.state import MAX_LOYALTY, MAX_MEMBERS, STATS, Hero, Pick, Sheet

_RAPPORT = "Rapport"
_MARKS = {"a greater stat": "", "greater HP": "+4 HP", "greater damage": "d8"}  # by their options' names


def _mark(deed: Deed, hero: Hero, now: Situation) -> Feature | None:
    """The option of Potential for Greatness that a deed marks, if that is still open."""
    name = _MARKS[deed.rule] or now.stat
    made = [pick.name for pick in hero.picks if pick.of == GREATNESS]
    full = sum(one in STATS for one in made) >= STAT_MARKS if name in STATS else name in made
    option = next((one for one in asks()[GREATNESS].options if one.name == name), None)
    if option is None or full or needs(option, hero):
        return None
    counted = option.gift.hp and hero.max_hp == taking.by_the_book(hero) + option.gift.hp
    return None if counted or option.gift.damage == hero.damage else option


def _lend_strength(turn: Turn, hero: Hero) -> list[str]:
    beast, rolled = companions.their(turn, hero, companions.COMPANION), roll_amount("d6", turn.dice)
    assert beast
    given = min(rolled.total, hero.hp)
    return [
        dotted(rolled.working, set_hp(turn, hero, hero, hero.hp - given)),
        f"{beast.name}: {set_hp(turn, beast, beast, beast.hp + given)}",
    ]


def _share_a_soul(turn: Turn, hero: Hero) -> list[str]:
    beast, _ = companions.bring(turn, hero, Statblock(name=counts.MARKED_BEAST, eats=False))
    beast.loyalty = MAX_LOYALTY
    return [
        f"{beast.name} follows, with Loyalty {beast.loyalty}. {code('/character set')} gives it its figures"
    ]


def _join_the_crew(turn: Turn, hero: Hero) -> list[str]:
    crew = companions.their(turn, hero, companions.CREW)
    assert crew
    if crew.heads >= MAX_MEMBERS:
        return [f"{crew.name} has no room for more than {MAX_MEMBERS}"]
    crew.add_member()
    return [f"{crew.name} has {plural(crew.heads, 'member')}"]


def _open_up(turn: Turn, hero: Hero) -> list[str]:
    """Their own side of Up With People; the deed gives the other's."""
    held = counts.amount(turn, hero, _RAPPORT)
    return [counts.put(turn, hero, _RAPPORT, 2)] if held < 2 else []


_RULES: dict[str, Callable[[Turn, Hero], list[str]]] = {
    "lend strength": _lend_strength,
    "share a soul": _share_a_soul,
    "join the crew": _join_the_crew,
    "open up": _open_up,
}
RULES = {*_RULES, *_MARKS}


def is_open(turn: Turn, deed: Deed, who: Sheet, now: Situation) -> bool:
    return isinstance(who, Hero) and (deed.rule not in _MARKS or _mark(deed, who, now) is not None)


def do(turn: Turn, deed: Deed, who: Sheet, now: Situation) -> list[str]:
    assert isinstance(who, Hero)
    if deed.rule not in _MARKS:
        return _RULES[deed.rule](turn, who)
    option = _mark(deed, who, now)
    assert option
    who.picks.append(Pick(of=GREATNESS, name=option.name))
    return taking.give(turn, who, option.gift)
