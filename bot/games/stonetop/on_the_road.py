"""Answers to the controls that carry a journey on, such as Forage and What next?

`expedition/onward.py` makes the controls. Each does what its command would do for whoever uses the control.

A control carries a day stamp, which is the campaign's clock when the group's present day began. A control
whose stamp no longer matches any group comes from an earlier day, and is refused.
"""

from bot.core.card import Reply
from bot.core.documents import AWAY
from bot.core.refusal import Refusal
from bot.core.requests import Journey
from bot.core.shortcuts import NUMBER
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.expedition import onward
from bot.games.stonetop.expedition.forage import Forage, forage
from bot.games.stonetop.expedition.homecoming import come_home
from bot.games.stonetop.expedition.struggle import struggle
from bot.games.stonetop.expedition.travel import travel
from bot.games.stonetop.gear.outfit_panel import open_panel
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.end_of_session import end_of_session
from bot.games.stonetop.state import Hero

# The command that takes each step, for a refusal to name.
_COMMANDS = {
    onward.OUTFIT: "/outfit",
    onward.TRAVEL: "/travel",
    onward.FORAGE: "/forage",
    onward.STRUGGLE: "/struggle",
    onward.HOME: "/home",
    onward.TRIUMPH: "/move name:Return Triumphant",
    onward.END_SESSION: "/move name:End of Session",
}

_STEPS_WITHOUT_DAYS = "|".join(step for step in _COMMANDS if step != onward.TRAVEL)
# A control's argument is a day stamp and a step. Travel also has its number of days.
ARGUMENT = f"{NUMBER}:({_STEPS_WITHOUT_DAYS}|{onward.TRAVEL}:[1-9][0-9]?)"


def take_step(turn: Turn, argument: str) -> Reply:
    stamp, step, *days = argument.split(":")
    group = _group_at(turn, int(stamp), step)
    if step == onward.OUTFIT:
        return open_panel(turn, _own_hero(turn, group, step))
    if step == onward.TRAVEL:
        return travel(turn, group, Journey(days=int(days[0])))
    if step == onward.FORAGE:
        return _forage_once(turn, _own_hero(turn, group, step), int(stamp))
    if step == onward.STRUGGLE:
        return struggle(turn, group, MoveOptions())
    if step == onward.END_SESSION:
        return end_of_session(turn)
    return come_home(turn, group, triumphant=step == onward.TRIUMPH)


def _group_at(turn: Turn, stamp: int, step: str) -> str:
    """The actor's group that is still on the day of a stamp. A GM with no character may act for any group."""
    command = code(_COMMANDS[step])
    groups = [group for group in turn.groups() if group != AWAY and onward.day_stamp(turn, group) == stamp]
    if not groups:
        raise Refusal(f"The party has moved on since that card. Use the newest card, or {command}.")

    own_groups = [hero.group for hero in turn.own(Hero) if hero.group != AWAY]
    for group in own_groups:
        if group in groups:
            return group
    if own_groups or not turn.is_gm:
        raise Refusal(f"You have no character with that card's group. Use {command}.")
    if len(groups) > 1:
        raise Refusal(f"The party has split up. Use {command}, and say who is meant.")
    return groups[0]


def _own_hero(turn: Turn, group: str, step: str) -> Hero:
    for hero in turn.own(Hero):
        if hero.group == group:
            return hero
    raise Refusal(
        f"That button is for your own character. For someone else, name them in {code(_COMMANDS[step])}."
    )


def _forage_once(turn: Turn, hero: Hero, stamp: int) -> Reply:
    """A second press rolls nothing while the first roll's card is open, so a double click marks no XP."""
    for earlier_roll in turn.campaign.having(Forage, "who", hero.id):
        # The stamp and `opened_at` are both readings of the campaign's clock.
        if earlier_roll.opened_at > stamp:
            raise Refusal(f"{hero.name} has Foraged today. To Forage again, use {code('/forage')}.")
    return forage(turn, hero, MoveOptions())
