"""The passing of days. The groups of a split party live the same days, each when its turn comes."""

from bot.core.card import GM_NOTES, Card
from bot.core.documents import AWAY
from bot.core.events import Spent
from bot.core.refusal import Refusal
from bot.core.text import change, code, dotted, plural
from bot.core.turn import Turn
from bot.games.winters_bones.gear.item_names import SUPPLIES
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import Calendar, present_groups, today

LONGEST_WAIT = 365


def _set_days(turn: Turn, days: dict[str, int]) -> None:
    """Put these groups on these days. The calendar follows whoever is furthest on."""
    calendar = turn.campaign.one(Calendar)
    days = {group: today(turn, group) for group in present_groups(turn)} | days
    calendar.day = max(calendar.day, *days.values())
    calendar.behind = {group: calendar.day - day for group, day in days.items() if day < calendar.day}


def spend_days(turn: Turn, group: str, count: int = 1) -> int:
    """Returns the group's new day."""
    _set_days(turn, {group: today(turn, group) + count})
    return today(turn, group)


def keep_time(turn: Turn, mouse: Mouse, group: str) -> None:
    """A mouse is joining a group. They meet on the later of their two days."""
    if group != AWAY:
        met = [one for one in (mouse.group, group) if one in present_groups(turn)]
        _set_days(turn, {group: max((today(turn, one) for one in met), default=today(turn))})


def catching_up(turn: Turn, group: str) -> str:
    """For a card about a group that has days yet to play."""
    if today(turn, group) == today(turn):
        return ""
    return (
        f"The calendar is at day {today(turn)}. If this group waited, the GM passes its days with /day group."
    )


def pass_days(turn: Turn, count: int = 1, supplies: int = 0, group: str | None = None) -> Card:
    """Days without travel. Only moving without supplies does damage, so going short is left to the GM."""
    turn.require_gm("let days pass")
    if not (1 <= count <= LONGEST_WAIT and 0 <= supplies <= LONGEST_WAIT):
        raise Refusal(f"{code('count')} runs from 1 to {LONGEST_WAIT}, and {code('supplies')} from 0.")
    group = turn.group(group) if group else None
    start = today(turn, group)
    if group:
        spend_days(turn, group, count)
    else:  # everyone starts the new day together
        calendar = turn.campaign.one(Calendar)
        calendar.day, calendar.behind = start + count, {}
    lines = [change("Day", start, start + count), "Once-a-day powers are ready again."]
    for mouse in turn.in_play(Mouse) if supplies else []:
        if mouse.group != AWAY and group in (None, mouse.group):
            turn.subjects.add(mouse.id)
            before, mouse.supplies = mouse.supplies, max(0, mouse.supplies - count * supplies)
            if before:
                turn.note(Spent(who=mouse.id, thing=SUPPLIES, count=before - mouse.supplies))
            short = count * supplies - before
            lack = f"{short} short: the GM says what that costs" if short > 0 else ""
            lines.append(f"{mouse.name}: {dotted(change(SUPPLIES, before, mouse.supplies), lack)}")
    return Card(plural(count, "day passes", "days pass"), lines, controls=[GM_NOTES])
