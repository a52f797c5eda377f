"""What the winter's Omen does to travel and trade.

An Omen is a row of a table, and the row's optional columns give the Omen's effects. `eases` lists the
terrains that stop being difficult, and `hinders` lists the terrains that become difficult. `touches` lists
the topics, such as travel, whose cards remind the players of the Omen.
"""

from bot.core import fields, names
from bot.core.tables.table import Row
from bot.core.text import clip, split_list
from bot.core.turn import Turn
from bot.games.winters_bones.state.world import (
    OMEN_TOPICS,
    TERRAINS,
    Calendar,
    OmenEffects,
    OmenTopic,
    Terrain,
    WorldMap,
)

_LONGEST_REMINDER = 160  # characters; `/party` has the whole Omen


def effects_in(row: Row) -> OmenEffects:
    """Read the columns `eases`, `hinders` and `touches`, each of which a table may lack."""
    effects = OmenEffects(
        eases=read_terrains(row.extra.get("eases", "")), hinders=read_terrains(row.extra.get("hinders", ""))
    )
    if "touches" in row.extra:
        effects.touches = read_topics(row.extra["touches"])
    return effects


def read_terrains(typed: str) -> list[Terrain]:
    """Read a list of terrains, such as `water; marsh`, `all` or `none`."""
    if fields.means_nothing(typed):
        return []
    if names.same(typed, "all"):
        return list(TERRAINS)
    terrains_by_name: dict[str, Terrain] = {terrain: terrain for terrain in TERRAINS}
    terrains = [names.resolve(name, terrains_by_name, "terrain") for name in split_list(typed)]
    return list(dict.fromkeys(terrains))


def read_topics(typed: str) -> list[OmenTopic]:
    """Read a list of topics, such as `travel; trade` or `none`."""
    if fields.means_nothing(typed):
        return []
    topics_by_name: dict[str, OmenTopic] = {topic: topic for topic in OMEN_TOPICS}
    topics = [names.resolve(name, topics_by_name, "thing for an Omen to touch") for name in split_list(typed)]
    return list(dict.fromkeys(topics))


def map_under_omen(turn: Turn) -> WorldMap:
    """The map, with each hex as difficult as the Omen makes it. The result is only for reading."""
    world = turn.campaign.one(WorldMap)
    effects = turn.campaign.one(Calendar).omen_effects
    if not effects.eases and not effects.hinders:
        return world
    hexes = dict(world.hexes)
    for hex_name, map_hex in world.hexes.items():
        if map_hex.terrain in effects.eases:
            hexes[hex_name] = map_hex.model_copy(update={"difficult": False})
        elif map_hex.terrain in effects.hinders:
            hexes[hex_name] = map_hex.model_copy(update={"difficult": True})
    return world.model_copy(update={"hexes": hexes})


def omen_reminder(turn: Turn, topic: OmenTopic) -> str:
    """The Omen's words, for a card about travel or trade. Empty unless the Omen touches that topic."""
    calendar = turn.campaign.one(Calendar)
    if not calendar.omen or topic not in calendar.omen_effects.touches:
        return ""
    return f"The Omen: {clip(calendar.omen, _LONGEST_REMINDER)}"
