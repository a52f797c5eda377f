"""The homecoming card's buttons. Each is for whoever presses it; a GM with no character presses for all."""

from bot.core.card import Card, Tone
from bot.core.documents import AWAY
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters import finishing
from bot.games.stonetop.characters.playbooks.questions import LEVEL
from bot.games.stonetop.effects import using
from bot.games.stonetop.expedition.homecoming import CONVALESCE, LEVEL_UP, ails, runs_low
from bot.games.stonetop.members import on_the_road
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.advancement import level_up
from bot.games.stonetop.moves.recover import convalesce
from bot.games.stonetop.results import in_one_line
from bot.games.stonetop.state import Follower, Hero, Sheet


def press(turn: Turn, argument: str) -> Card:
    label, _, key = argument.partition(":")
    group = _group_of(turn, key)
    own = [hero for hero in turn.own(Hero) if hero.group == group]
    if not own and (label == LEVEL_UP or not turn.is_gm):
        raise Refusal(f"That is for those who came home. For someone else, name them in {code('/move')}.")
    heroes = own or turn.members(Hero, group)
    if any(on_the_road(turn, hero) for hero in heroes):
        raise Refusal(f"That homecoming is over. {code('/move')} makes the move, wherever they are.")
    if label == LEVEL_UP:
        return _level_up(turn, next((hero for hero in own if hero.can_level_up), own[0]))
    return _convalesce(turn, heroes) if label == CONVALESCE else _refill(turn, heroes)


def _group_of(turn: Turn, key: str) -> str:
    """The sheet that the button names may since have left those who came home, or have been erased."""
    named = turn.campaign.find(Sheet, key)
    returned = [hero for hero in turn.in_play(Hero) if hero.came_home and hero.group != AWAY]
    along = [hero for hero in returned if named is None or hero.came_home == named.came_home]
    if first := next((hero for hero in turn.own(Hero) if hero in along), next(iter(along), named)):
        return first.group
    raise Refusal(f"Nobody is left of that homecoming. {code('/party')} shows who is here.")


def _level_up(turn: Turn, hero: Hero) -> Card:
    """A second press shows the menu again, and takes no second level."""
    if not hero.moves_due:
        return level_up(turn, hero, MoveOptions())
    later = [key for key in finishing.dues(turn, hero) if key != LEVEL]
    return finishing.ask(turn, hero, LEVEL_UP, [bold(f"Level {hero.level}")], later)


def _convalesce(turn: Turn, heroes: list[Hero]) -> Card:
    cards = []
    for hero in heroes:
        theirs = [one for one in turn.members(Follower, hero.group) if one.leader in (hero.id, None)]
        cards += (
            [convalesce(turn, hero, MoveOptions())] if any(ails(turn, one) for one in (hero, *theirs)) else []
        )
    if not cards:
        raise Refusal(f"There is nothing of yours to mend. {code('/party')} shows how everyone is.")
    lines = [line for card in cards for line in card.lines]
    return cards[0] if len(cards) == 1 else Card(CONVALESCE, lines, footer=cards[0].footer, tone=Tone.GOOD)


def _refill(turn: Turn, heroes: list[Hero]) -> Card:
    lines = [
        dotted(hero.name, in_one_line(turn, using.at_moment(turn, hero, "home")))
        for hero in heroes
        if runs_low(turn, hero)
    ]
    if not lines:
        raise Refusal(f"There is nothing of yours to refill. {code('/sheet')} shows your counters.")
    return Card("Refill", lines, footer="It takes a few days' rest on familiar ground.", tone=Tone.GOOD)
