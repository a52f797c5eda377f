"""The map as one viewer may see it. The picture, its alt text and its card are made only from a chart."""

from dataclasses import dataclass, field
from typing import Literal

from bot.common.party import group_name
from bot.core.documents import MAIN
from bot.core.turn import Turn
from bot.games.winters_bones.state.hexes import Grid
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.omens import map_under_omen
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.world import (
    Calendar,
    Hex,
    Land,
    Season,
    WorldMap,
    present_groups,
    require_map,
)

MarkerKind = Literal["party", "horror", "buried", "gift", "site", "echo", "grave"]


@dataclass(frozen=True)
class Marker:
    """Something that is in a hex, besides the terrain and any settlement."""

    kind: MarkerKind
    hex: str
    name: str
    secret: bool = False


@dataclass(frozen=True)
class Chart:
    season: Season
    date: str
    grid: Grid
    hexes: dict[str, Hex]
    markers: list[Marker]
    trails: list[list[str]]  # for each group that has travelled, its latest hexes up to the hex that it is in
    for_gm: bool
    route: list[str] = field(default_factory=list)  # a way that a group may take, from the hex that it is in


def chart_of(turn: Turn, *, for_gm: bool = False) -> Chart:
    world = require_map(turn)
    calendar = turn.campaign.one(Calendar)
    markers = _public_markers(turn, world)
    secrets = turn.campaign.one(Secrets)
    if for_gm:
        markers += _secret_markers(secrets)
        markers += _horrors_as_the_gm_knows_them(secrets)
    else:
        markers += _revealed_horrors(secrets)
    # The picture is drawn after the turn has ended, so the chart keeps its own copy of each hex.
    hexes = map_under_omen(turn).model_copy(deep=True).hexes
    return Chart(calendar.season, calendar.date, world.grid, hexes, markers, _trails(turn), for_gm)


def _trails(turn: Turn) -> list[list[str]]:
    land = turn.campaign.one(Land)
    trails = []
    for group in present_groups(turn):
        if group in land.camps and land.trails.get(group):
            trails.append([*land.trails[group], land.camps[group]])
    return trails


def _public_markers(turn: Turn, world: WorldMap) -> list[Marker]:
    markers = []
    travelling_groups = present_groups(turn) or [MAIN]  # before there are mice, show where they will start
    for group, hex_name in turn.campaign.one(Land).camps.items():
        if group in travelling_groups:
            markers.append(Marker("party", hex_name, group_name(group)))
    for gift in turn.campaign.one(Land).gifts:
        if gift.hex:
            markers.append(Marker("gift", gift.hex, gift.name))
    for hex_name, map_hex in world.hexes.items():
        if map_hex.site:
            markers.append(Marker("site", hex_name, map_hex.site))
        if map_hex.echo:
            markers.append(Marker("echo", hex_name, "Echo"))
    for mouse in turn.campaign.all(Mouse):
        if mouse.status == "dead" and mouse.grave and mouse.grave in world.hexes:
            markers.append(Marker("grave", mouse.grave, mouse.name))
    return markers


def _revealed_horrors(secrets: Secrets) -> list[Marker]:
    """The players are not shown whether a Horror has surfaced, as its timing is the GM's secret."""
    markers = []
    for horror in secrets.horrors:
        if horror.hex and horror.revealed:
            markers.append(Marker("horror", horror.hex, horror.name))
    return markers


def _secret_markers(secrets: Secrets) -> list[Marker]:
    markers = []
    for hex_name, site in secrets.sites.items():
        markers.append(Marker("site", hex_name, site, secret=True))
    for hex_name in secrets.echoes:
        markers.append(Marker("echo", hex_name, "Echo", secret=True))
    return markers


def _horrors_as_the_gm_knows_them(secrets: Secrets) -> list[Marker]:
    markers = []
    for horror in secrets.horrors:
        if horror.hex is None:
            continue
        kind: MarkerKind = "buried"
        if horror.surfaced:
            kind = "horror"
        markers.append(Marker(kind, horror.hex, secrets.label(horror), secret=not horror.revealed))
    return markers
