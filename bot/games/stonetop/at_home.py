"""The Convalesce, Refill and Level Up buttons of a homecoming's card.

Each button acts for the characters of whoever presses it. A GM who has no character there presses Convalesce
and Refill for everyone.
"""

from bot.core.card import Card, Tone
from bot.core.documents import AWAY
from bot.core.refusal import Refusal
from bot.core.text import bold, code
from bot.core.turn import Turn
from bot.games.stonetop.characters import finishing
from bot.games.stonetop.characters.playbooks.questions import LEVEL
from bot.games.stonetop.effects import using
from bot.games.stonetop.expedition.next_steps import CONVALESCE, LEVEL_UP, needs_convalescence, needs_refill
from bot.games.stonetop.members import on_the_road
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.advancement import level_up
from bot.games.stonetop.moves.recover import convalesce_together
from bot.games.stonetop.results import in_one_line
from bot.games.stonetop.state import Follower, Hero, Sheet


def press(turn: Turn, argument: str) -> Card:
    """A button's argument is its step, a colon, and the id of a sheet that came home."""
    step, _, sheet_id = argument.partition(":")
    group = _group_that_came_home(turn, sheet_id)
    heroes = [hero for hero in turn.own(Hero) if hero.group == group]
    if not heroes:  # The actor has no character there, so only a GM may go on, and acts for the whole group.
        if step == LEVEL_UP or not turn.is_gm:
            raise Refusal(f"That is for those who came home. For someone else, name them in {code('/move')}.")
        heroes = turn.members(Hero, group)
    if any(on_the_road(turn, hero) for hero in heroes):
        raise Refusal(f"That homecoming is over. {code('/move')} makes the move, wherever they are.")

    if step == LEVEL_UP:
        return _level_up(turn, heroes)
    if step == CONVALESCE:
        return _convalesce(turn, heroes)
    return _refill(turn, heroes)


def _group_that_came_home(turn: Turn, sheet_id: str) -> str:
    """The present group of the characters who came home along with a sheet.

    That sheet may since have left the others, or have been erased, so the actor's own character counts first.
    """
    named_sheet = turn.campaign.find(Sheet, sheet_id)
    returned = [hero for hero in turn.in_play(Hero) if hero.came_home and hero.group != AWAY]
    if named_sheet:
        # `came_home` is the time of a homecoming, so everyone who came home together has the same value.
        returned = [hero for hero in returned if hero.came_home == named_sheet.came_home]

    for hero in turn.own(Hero):
        if hero in returned:
            return hero.group
    if returned:
        return returned[0].group
    if named_sheet:
        return named_sheet.group
    raise Refusal(f"Nobody is left of that homecoming. {code('/party')} shows who is here.")


def _level_up(turn: Turn, heroes: list[Hero]) -> Card:
    """A second press shows the menu of moves again, and takes no second level."""
    hero = _first_to_level_up(heroes)
    if not hero.moves_due:
        return level_up(turn, hero, MoveOptions())
    other_questions = [question_id for question_id in finishing.dues(turn, hero) if question_id != LEVEL]
    heading = finishing.AtLevel(level=hero.level)
    return finishing.start_asking(turn, hero, "level", [heading], later=other_questions)


def _first_to_level_up(heroes: list[Hero]) -> Hero:
    """The first character who has the XP, or else simply the first character."""
    for hero in heroes:
        if hero.can_level_up:
            return hero
    return heroes[0]


def _convalesce(turn: Turn, heroes: list[Hero]) -> Card:
    in_need = []
    for hero in heroes:
        if any(needs_convalescence(turn, who) for who in _resting_with(turn, hero)):
            in_need.append(hero)
    if not in_need:
        raise Refusal(f"There is nothing of yours to mend. {code('/party')} shows how everyone is.")
    return convalesce_together(turn, in_need)


def _resting_with(turn: Turn, hero: Hero) -> list[Sheet]:
    """A character, that character's followers, and the followers of the whole party."""
    followers = turn.members(Follower, hero.group)
    return [hero, *(follower for follower in followers if follower.leader in (hero.id, None))]


def _refill(turn: Turn, heroes: list[Hero]) -> Card:
    lines = []
    for hero in heroes:
        if needs_refill(turn, hero):
            refilled = using.at_moment(turn, hero, "home")
            lines.append(f"{bold(hero.name)}: {in_one_line(turn, refilled)}")
    if not lines:
        raise Refusal(f"There is nothing of yours to refill. {code('/sheet')} shows your counters.")
    return Card("Refill", lines, hint="Refilling takes a few days' rest on familiar ground.", tone=Tone.GOOD)
