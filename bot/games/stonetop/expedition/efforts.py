"""The rule of Struggle as One. Everyone rolls, each 10+ can rescue one miss, and a rescued miss marks no XP.

An effort is one sheet's roll. A roller who has missed is “in a spot” until rescued. `struggle.py` is the
panel that holds the efforts.
"""

from bot.common.panels import waiting_line
from bot.core.card import MENU_SIZE, Card
from bot.core.documents import Model
from bot.core.refusal import Refusal
from bot.core.text import bold, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.effects import using
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.move_roll import MoveRoll, NoLongerAMiss, XpTakenBack, roll_move
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import OnSheet, Result, in_lines, name_of
from bot.games.stonetop.state import STATS, Follower, Hero, Sheet

MOVE = MOVES["Struggle as One"]
BY_EVENTS = "scene"  # stands for the rescuer when the GM says that events save someone

_OUTCOMES = {Tier.STRONG: "can rescue someone", Tier.WEAK: "pulls their weight", Tier.MISS: "in a spot"}


class Effort(Model):
    """One sheet's part in a struggle."""

    roll: MoveRoll
    rescuer: str = ""  # a sheet's id or `BY_EVENTS`, once a miss has been rescued


Efforts = dict[str, Effort]  # by the roller's id


# Rolling


def ways_to_roll(who: Sheet) -> dict[str, dict[str, str]]:
    """The options of the Roll with menu, each with the fields of `MoveOptions` that it sets."""
    if not isinstance(who, Follower):
        return {stat: {"stat": stat} for stat in STATS}
    traits = [*who.tags, *who.moves][: MENU_SIZE // 2]  # each trait takes two options
    ways: dict[str, dict[str, str]] = {"No tag fits": {}}
    for trait in traits:
        ways[f"Fits: {trait}"] = {"fits": trait}
    for trait in traits:
        ways[f"Hinders: {trait}"] = {"hindered": trait}
    return ways


def roll_effort(turn: Turn, who: Sheet, options: MoveOptions, follow_ups: list[Card]) -> Effort:
    roll = roll_move(turn, who, MOVE, options, follow_ups)
    roll.follow_through(turn, follow_ups)
    roll.note_names(turn)
    return Effort(roll=roll)


def reconsider(turn: Turn, efforts: Efforts, roller_id: str, earlier: Tier, follow_ups: list[Card]) -> None:
    """Follow up a change to a roll, whose outcome was `earlier`.

    Refuses if the change would take away a 10+ that has rescued somebody.
    """
    roll = efforts[roller_id].roll
    roll.require_no_worse_than(earlier, has_given=bool(rescued_by(efforts, roller_id)))
    roll.follow_through(turn, follow_ups)
    roll.note_names(turn)


# Rescuing


def in_a_spot(efforts: Efforts) -> list[str]:
    """The ids of the rollers who have missed, and have not been rescued."""
    missed = [roller_id for roller_id, effort in efforts.items() if effort.roll.tier is Tier.MISS]
    return [roller_id for roller_id in missed if not efforts[roller_id].rescuer]


def free_rescuers(efforts: Efforts) -> list[str]:
    """The ids of the rollers who have a 10+, and have not yet rescued anyone."""
    strong = [roller_id for roller_id, effort in efforts.items() if effort.roll.tier is Tier.STRONG]
    return [roller_id for roller_id in strong if not rescued_by(efforts, roller_id)]


def rescued_by(efforts: Efforts, rescuer_id: str) -> str:
    """The id of whomever a roller has rescued, or nothing."""
    for roller_id, effort in efforts.items():
        if effort.rescuer == rescuer_id:
            return roller_id
    return ""


def rescue(turn: Turn, efforts: Efforts, roller_id: str) -> None:
    """The actor gets a roller out of a spot, which takes back the XP for the miss."""
    if roller_id not in in_a_spot(efforts):
        raise Refusal("They are no longer in a spot.")
    effort = efforts[roller_id]
    effort.rescuer = _actors_rescuer(turn, efforts)
    effort.roll.decline_xp(turn)

    rescuer = turn.campaign.find(Hero, effort.rescuer)
    rescued = turn.campaign.find(Hero, roller_id)
    if rescuer and rescued:  # In Over Your Head counts only a rescue by another player character
        effort.roll.record(*using.at_moment(turn, rescued, "rescue"))


def _actors_rescuer(turn: Turn, efforts: Efforts) -> str:
    """Whose 10+ the actor spends. A GM may act for anyone, but a GM's say-so spends no player's 10+."""
    candidates = [turn.campaign.get(Sheet, roller_id) for roller_id in free_rescuers(efforts)]
    if turn.is_gm:
        for who in candidates:
            if who.owner == turn.actor.id:
                return who.id
        return BY_EVENTS
    for who in candidates:
        if turn.may_act_for(who):
            return who.id
    raise Refusal("A rescue takes a 10+ of your own that has not rescued anyone yet, or the GM's say-so.")


# Words


def headline(turn: Turn, efforts: Efforts) -> str:
    """How the struggle stands once everyone has rolled, in a few words."""
    names = [name_of(turn, roller_id) for roller_id in in_a_spot(efforts)]
    if not names:
        return "Everyone gets through"
    if len(names) == 1:
        return f"{names[0]} is in a spot"
    return f"{len(names)} are in a spot"


def waiting_for_rescue(turn: Turn, efforts: Efforts) -> str:
    """The line that says who must act while anyone is in a spot."""
    if not in_a_spot(efforts):
        return ""
    rescuers = [name_of(turn, roller_id) for roller_id in free_rescuers(efforts)]
    if rescuers:
        return waiting_line(rescuers, "rescue someone", joiner="or")
    return waiting_line(["the GM"], "say what happens")


def effort_line(turn: Turn, efforts: Efforts, roller_id: str) -> str:
    """A roller's line on the panel: the total, the outcome, and whatever else came of the roll."""
    effort = efforts[roller_id]
    roll = effort.roll
    results = []
    for result in roll.log:
        if effort.rescuer and _is_xp_for_the_miss(result):
            continue  # the XP was marked and taken back, which comes to nothing
        if isinstance(result, OnSheet) and result.who == roller_id:
            results += result.results  # the line has the roller's name already
        else:
            results.append(result)
    return dotted(
        f"{bold(name_of(turn, roller_id))}: {roll.total}, {_outcome(turn, efforts, roller_id)}",
        *roll.reminders(turn),
        *in_lines(turn, results),
    )


def effort_working(turn: Turn, efforts: Efforts, roller_id: str) -> str:
    """A roller's dice, with each modifier and its cause."""
    roll = efforts[roller_id].roll
    return dotted(f"{name_of(turn, roller_id)}: {roll.working()}", *roll.modifiers.describe_causes(turn))


def _is_xp_for_the_miss(result: Result) -> bool:
    """A roll logs the XP for its miss as a bare `OnSheet`. XP from an effect is inside an `EffectUsed`."""
    return isinstance(result, OnSheet | XpTakenBack | NoLongerAMiss)


def _outcome(turn: Turn, efforts: Efforts, roller_id: str) -> str:
    effort = efforts[roller_id]
    if effort.rescuer == BY_EVENTS:
        return "rescued by events, so no XP"
    if effort.rescuer:
        return f"rescued by {name_of(turn, effort.rescuer)}, so no XP"
    rescued_id = rescued_by(efforts, roller_id)
    if rescued_id:
        return f"rescued {name_of(turn, rescued_id)}"
    return _OUTCOMES[effort.roll.tier]
