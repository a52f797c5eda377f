"""The passing of days.

The groups of a split party play through the same days, one group after another. If the scouts travel for
three days, the calendar moves on by three, and the main group is three days behind until it has played them.
"""

from bot.core.card import GM_NOTES, Card
from bot.core.documents import AWAY
from bot.core.events import Spent
from bot.core.refusal import Refusal
from bot.core.text import change, code, dotted, plural
from bot.core.turn import Turn
from bot.games.winters_bones.cards import lines_by_change
from bot.games.winters_bones.gear.item_names import SUPPLIES
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import Calendar, day_of_season, present_groups, today

LONGEST_WAIT = 365  # days in one command
MOST_SUPPLIES_A_DAY = 365


def _set_day(turn: Turn, group: str, day: int) -> None:
    """Put a group on a day. The calendar follows whichever group is furthest on."""
    days = {other: today(turn, other) for other in present_groups(turn)}
    days[group] = day
    calendar = turn.campaign.one(Calendar)
    calendar.day = max(calendar.day, *days.values())
    calendar.behind = {}
    for other, others_day in days.items():
        if others_day < calendar.day:
            calendar.behind[other] = calendar.day - others_day


def spend_days(turn: Turn, group: str, count: int = 1) -> int:
    """Move a group on by some days, and return the group's new day."""
    _set_day(turn, group, today(turn, group) + count)
    return today(turn, group)


def meet_on_later_day(turn: Turn, mouse: Mouse, joined_group: str) -> None:
    """When a mouse joins a group, the mouse and the group meet on the later of their two days."""
    if joined_group == AWAY:
        return
    days = [today(turn, group) for group in (mouse.group, joined_group) if group in present_groups(turn)]
    _set_day(turn, joined_group, max(days, default=today(turn)))


def behind_calendar_footer(turn: Turn, group: str) -> str:
    """The footer of a card about a group that is behind the calendar."""
    if today(turn, group) == today(turn):
        return ""
    advice = f"If this group waited, the GM passes its days with {code('/day group')}."
    return f"The calendar is at day {day_of_season(turn, today(turn))}. {advice}"


def pass_days(turn: Turn, count: int = 1, supplies: int = 0, group: str | None = None) -> Card:
    """Days without travel, for one group or for everyone. `supplies` is what each mouse eats in a day."""
    turn.require_gm("let days pass")
    if not (1 <= count <= LONGEST_WAIT and 0 <= supplies <= MOST_SUPPLIES_A_DAY):
        raise Refusal(f"{code('count')} runs from 1 to {LONGEST_WAIT}, and {code('supplies')} from 0.")

    if group:
        group = turn.group(group)
        first_day = today(turn, group)
        spend_days(turn, group, count)
        mice = turn.members(Mouse, group)
    else:
        calendar = turn.campaign.one(Calendar)
        first_day = calendar.day
        calendar.day += count
        calendar.behind = {}  # every group starts the new day together
        mice = [mouse for mouse in turn.in_play(Mouse) if mouse.group != AWAY]

    return Card(
        plural(count, "day passes", "days pass"),
        lines_by_change((mouse.name, _eat(turn, mouse, count * supplies)) for mouse in mice),
        outcome=change("Day", day_of_season(turn, first_day), day_of_season(turn, first_day + count)),
        hint="Once-a-day powers are ready again.",
        controls=[GM_NOTES],
    )


def _eat(turn: Turn, mouse: Mouse, needed: int) -> str:
    """Take a mouse's supplies for days without travel, and describe the change.

    The rules deal damage only for travelling without supplies, so the cost of going short is left to the GM.
    """
    if not needed:
        return ""
    turn.subjects.add(mouse.id)
    before = mouse.supplies
    eaten = min(needed, before)
    mouse.supplies -= eaten
    if eaten:
        turn.note(Spent(who=mouse.id, thing=SUPPLIES, count=eaten))
    parts = [change(SUPPLIES, before, mouse.supplies)]
    if eaten < needed:
        parts.append(f"{needed - eaten} short: the GM says what that costs")
    return dotted(*parts)
