"""What Winter's Bones adds to `/gm`."""

from bot.core.card import Row, Shortcut
from bot.core.text import plural
from bot.core.turn import Turn
from bot.games.winters_bones.gm import horror_list
from bot.games.winters_bones.map.map_card import GM_MAP
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.world import Calendar, WorldMap

# The topics in the screen's menu
REFERENCE_TOPICS = [
    *("Saves", "Upper Hand", "Opposed saves", "Initiative", "Conditions", "Touched by the Deep"),
    *("Difficult terrain", "Camping", "Encounters", "Settlements", "Adventure sites"),
    *("Seasons", "Omens", "Horrors", "Harbingers", "Echoes"),
]


def rows(turn: Turn) -> list[Row]:
    horror_count = len(turn.campaign.one(Secrets).horrors)
    screen_rows = [Row(plural(horror_count, "Horror"), [Shortcut("Horrors", horror_list.TURN_PAGE, "0")])]
    if turn.campaign.one(WorldMap).hexes:
        screen_rows.append(Row(turn.campaign.one(Calendar).date, [GM_MAP]))
    return screen_rows


def secret_names(turn: Turn) -> list[str]:
    """The names of the Horrors that the players do not know of yet."""
    return [horror.name for horror in turn.campaign.one(Secrets).horrors if not horror.revealed]
