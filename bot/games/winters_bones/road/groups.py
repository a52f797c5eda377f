"""Where each group of the party is on the map, and the trail by which the group came."""

from bot.core.documents import AWAY, MAIN
from bot.core.turn import Turn
from bot.games.winters_bones.road.days import meet_on_later_day
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import LONGEST_TRAIL, Land


def arrive(turn: Turn, group: str, hex_name: str) -> None:
    """Put a group in a hex. Its mice have then visited both that hex and the hex that they left."""
    land = turn.campaign.one(Land)
    hex_left = land.camps.get(group)
    for mouse in turn.members(Mouse, group):
        if hex_left:
            mouse.visit(hex_left)
        mouse.visit(hex_name)
    if hex_left:
        trail = [*land.trails.get(group, []), hex_left]
        land.trails[group] = trail[-LONGEST_TRAIL:]
    land.camps[group] = hex_name


def take_off_the_map(turn: Turn, group: str) -> None:
    land = turn.campaign.one(Land)
    land.camps.pop(group, None)
    land.trails.pop(group, None)


def regroup(turn: Turn, mouse: Mouse, joined_group: str) -> None:
    """Get a group ready for a mouse that is joining. A new group starts where its first mouse stands."""
    meet_on_later_day(turn, mouse, joined_group)
    land = turn.campaign.one(Land)
    start = None
    trail = []
    for group in (mouse.group, joined_group, MAIN):
        if group in land.camps:
            start = land.camps[group]
            trail = list(land.trails.get(group, []))
            break

    # Take groups that have no sheets off the map. A dead mouse still has a sheet, so its group keeps its hex,
    # and an heir can start where the mouse fell.
    groups_with_a_sheet = {other.group for other in turn.campaign.all(Mouse)}
    for group in list(land.camps):
        if group != MAIN and group not in groups_with_a_sheet:
            take_off_the_map(turn, group)

    is_on_the_map = joined_group in land.camps and len(turn.members(Mouse, joined_group)) > 0
    if start and joined_group != AWAY and not is_on_the_map:
        take_off_the_map(turn, joined_group)
        land.camps[joined_group] = start
        if trail:
            land.trails[joined_group] = trail
