"""A dead mouse's epitaph, and its grave on the map."""

from bot.core.text import clip, italic, plural
from bot.core.turn import Turn
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import Calendar, WorldMap, whereabouts

_MOST_MARKS_QUOTED = 3  # the sheet has them all
_LONGEST_MARK = 80  # characters


def bury(turn: Turn, mouse: Mouse) -> list[str]:
    """Dig a grave in the hex of a dead mouse's group, and return the lines of the epitaph."""
    mouse.grave = whereabouts(turn, mouse.group)
    calendar = turn.campaign.one(Calendar)
    lines = [
        italic(
            f"Here lies {mouse.name} the {mouse.calling}, who {_describe_winters(mouse)} "
            f"and died in the {calendar.season} of year {calendar.year}."
        )
    ]
    lines += _describe_marks(mouse)
    if mouse.grave:
        place = turn.campaign.one(WorldMap).hexes[mouse.grave].name
        if place:
            lines.append(f"The grave is at {place} ({mouse.grave}).")
        else:
            lines.append(f"The grave is at {mouse.grave}.")
    return lines


def _describe_winters(mouse: Mouse) -> str:
    if not mouse.winters:
        return "never saw a thaw"
    return f"outlived {plural(mouse.winters, 'winter')}"


def _describe_marks(mouse: Mouse) -> list[str]:
    if not mouse.touched:
        return ["The Deep left no mark."]
    lines = [f"The Deep left {plural(len(mouse.touched), 'mark')}:"]
    lines += [f"• {clip(mark, _LONGEST_MARK)}" for mark in mouse.touched[:_MOST_MARKS_QUOTED]]
    unquoted = len(mouse.touched) - _MOST_MARKS_QUOTED
    if unquoted > 0:
        lines.append(f"• and {unquoted} more, on the sheet")
    return lines
