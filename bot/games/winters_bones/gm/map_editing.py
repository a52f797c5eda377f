"""The GM's changes to the map, one hex at a time."""

from dataclasses import dataclass

from bot.common.party import group_name
from bot.core import fields, limits, names
from bot.core.card import Card, Tone
from bot.core.documents import MAIN
from bot.core.refusal import Refusal
from bot.core.text import change, code, split_list, tidy, unstopped
from bot.core.turn import Turn
from bot.games.winters_bones.gm import map_secrets
from bot.games.winters_bones.map.map_card import GM_MAP, MAP
from bot.games.winters_bones.road.gifts import scatter_gifts
from bot.games.winters_bones.road.groups import arrive, take_off_the_map
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.world import (
    BUILDING_SLOTS,
    DIFFICULT_TERRAINS,
    MOST_GIFTS,
    SIZES,
    TERRAINS,
    Calendar,
    Gift,
    Hex,
    Land,
    Size,
    Terrain,
    WorldMap,
    at_random,
    present_groups,
    whereabouts,
)
from bot.games.winters_bones.tables import resources

SIZES_WITH_BUILDINGS = ("town", "citadel")

_TERRAINS_BY_NAME: dict[str, Terrain] = {terrain: terrain for terrain in TERRAINS}
_TERRAINS_BY_SYNONYM: dict[str, Terrain] = {
    "plains": "meadow",
    "grassland": "meadow",
    "woods": "forest",
    "swamp": "marsh",
    "marshland": "marsh",
    "river": "water",
    "lake": "water",
    "deep snow": "snow",
}


@dataclass(frozen=True)
class HexEdit:
    """The options of `/map set`. None leaves a value as it is, and the word `none` removes the value."""

    terrain: str | None = None
    difficult: bool | None = None
    name: str | None = None
    settlement: str | None = None
    buildings: str | None = None
    mousepower: int | None = None
    site: str | None = None
    echo: bool | None = None
    gift: str | None = None
    revealed: bool | None = None  # whether the players know of the hex's adventure site and Echo
    party: bool | None = None  # True puts the main group in the hex
    group: str | None = None  # a group to put in the hex, in place of the main group

    @property
    def about_secrets(self) -> bool:
        return self.site is not None or self.echo is not None or self.revealed is not None

    @property
    def has_secret_card(self) -> bool:
        """Whether the card that reports this edit is secret.

        The answer depends only on the command's options, and never on what was hidden in the hex.
        """
        return self.about_secrets and not self.revealed


def set_hex(turn: Turn, typed_hex: str, edit: HexEdit) -> Card:
    turn.require_gm("change the map")
    no_option_is_given = edit == HexEdit()
    if no_option_is_given:
        raise Refusal(f"Say what to change in that hex, such as its {code('terrain')} or {code('name')}.")
    world = turn.campaign.one(WorldMap)
    lines = []
    if not world.hexes:
        world.hexes = {hex_name: Hex() for hex_name in world.grid.names}
        place_gifts_and_horrors(turn)
        lines.append("A blank map of meadow is begun.")

    # Renaming needs a place's full name: typed again, a part of the name could mean another place.
    is_renaming = edit.name is not None or edit.site is not None
    hex_name = world.named(typed_hex, in_full=is_renaming)
    lines.append(_edit_public_features(world.hexes[hex_name], edit))
    if edit.gift is not None:
        lines += _set_gift(turn, hex_name, edit.gift)
    if edit.party is not None or edit.group is not None:
        lines.append(_place_group(turn, hex_name, edit))
    if edit.about_secrets:
        _edit_site(turn, hex_name, edit)
        _edit_echo(turn, hex_name, edit)
        lines += _describe_site_and_echo(turn, hex_name, with_hidden=edit.has_secret_card)

    title = f"Map · {hex_name}"
    if edit.has_secret_card:
        return Card(title, lines, tone=Tone.SECRET, controls=[GM_MAP], secret=True, discreet=True)
    return Card(title, lines, controls=[MAP], discreet=edit.about_secrets)


def place_gifts_and_horrors(turn: Turn) -> None:
    """Find hexes on a new map for the Gifts and Horrors that have no hex."""
    scatter_gifts(turn)
    turn.touches_secrets = True  # even with no Horror, or a player could learn of Horrors by trying to undo
    hex_names = turn.campaign.one(WorldMap).grid.names
    for horror in turn.campaign.one(Secrets).horrors:
        if horror.hex is None:
            horror.hex = at_random(turn.dice, hex_names)


def _name_or_none(typed: str) -> str | None:
    if fields.means_nothing(typed):
        return None
    return tidy(unstopped(typed))


def _edit_public_features(map_hex: Hex, edit: HexEdit) -> str:
    """Change what everybody can see of a hex, and describe the change."""
    before = map_hex.model_copy()
    if edit.terrain is not None:
        map_hex.terrain = _terrain_meant(edit.terrain)
        map_hex.difficult = map_hex.terrain in DIFFICULT_TERRAINS
    if edit.difficult is not None:
        map_hex.difficult = edit.difficult
    if edit.name is not None:
        map_hex.name = _name_or_none(edit.name)
    if edit.settlement is not None:
        _set_settlement(map_hex, edit.settlement)
    if edit.buildings is not None:
        _set_buildings(map_hex, edit.buildings)
    if edit.mousepower is not None:
        _set_mousepower(map_hex, edit.mousepower)

    if map_hex.summary != before.summary:
        return f"{before.summary} → {map_hex.summary}"
    if edit.terrain:  # the summary of a settlement does not show its terrain
        return change("Terrain", before.terrain, map_hex.terrain)
    return map_hex.summary


def _terrain_meant(typed: str) -> Terrain:
    """Synonyms count only when no terrain's own name fits, so that `mar` means marsh and not marshland."""
    if names.matches(typed, _TERRAINS_BY_NAME):
        return names.resolve(typed, _TERRAINS_BY_NAME, "terrain")
    return names.resolve(typed, _TERRAINS_BY_NAME | _TERRAINS_BY_SYNONYM, "terrain")


def _set_settlement(map_hex: Hex, typed: str) -> None:
    sizes: dict[str, Size | None] = {size: size for size in SIZES}
    sizes["none"] = None
    map_hex.settlement = names.resolve(typed, sizes, "size of settlement")
    if map_hex.settlement not in SIZES_WITH_BUILDINGS:
        map_hex.buildings = []
    if map_hex.settlement is None:
        map_hex.mousepower = 0


def _set_buildings(map_hex: Hex, typed: str) -> None:
    buildings = []
    for part in split_list(typed):
        name = _name_or_none(part)
        if name:
            buildings.append(name)
    slots = 0
    if map_hex.settlement in SIZES_WITH_BUILDINGS:
        slots = BUILDING_SLOTS
    if len(buildings) > slots:
        raise Refusal(f"Only towns and citadels have building slots, {BUILDING_SLOTS} each.")
    map_hex.buildings = buildings


def _set_mousepower(map_hex: Hex, mousepower: int) -> None:
    if map_hex.settlement is None or not 0 <= mousepower <= limits.NUMBER:
        raise Refusal(
            f"Mousepower runs from 0 to {limits.NUMBER}, and needs a {code('settlement')} to live in."
        )
    map_hex.mousepower = mousepower


def _set_gift(turn: Turn, hex_name: str, typed: str) -> list[str]:
    land = turn.campaign.one(Land)
    old_gifts = [gift for gift in land.gifts if gift.hex == hex_name]
    old_name = "none"
    if old_gifts:
        old_name = old_gifts[0].name
    land.gifts = [gift for gift in land.gifts if gift.hex != hex_name]

    name = _name_or_none(typed)
    if name is None:
        return [change("Gift", old_name, "none")]
    if len(land.gifts) >= MOST_GIFTS:
        raise Refusal(f"The map holds {MOST_GIFTS} Gifts at most. Remove one with {code('gift:none')}.")
    name = names.in_full(name, resources(turn)) or name
    land.gifts.append(Gift(name=name, hex=hex_name))

    lines = [change("Gift", old_name, name)]
    if turn.campaign.one(Calendar).season == "winter":
        lines.append("Gifts cannot be gathered in winter.")
    return lines


def _place_group(turn: Turn, hex_name: str, edit: HexEdit) -> str:
    group = names.choose(edit.group or MAIN, [MAIN, *present_groups(turn)], "group")
    if edit.party is False:
        raise Refusal(f"A group is always somewhere. Use {code('party:True')} on the hex where it is.")
    # The group is taken off the map first, so that `arrive` does not count the old hex as visited.
    old_hex = whereabouts(turn, group) or "off the map"
    take_off_the_map(turn, group)
    arrive(turn, group, hex_name)
    return change(f"{group_name(group)}:", old_hex, hex_name)


def _edit_site(turn: Turn, hex_name: str, edit: HexEdit) -> None:
    """Unless `revealed` says otherwise, a new site is hidden, and an old site stays known or hidden."""
    is_only_about_echo = edit.echo is not None and edit.site is None
    if is_only_about_echo:
        return
    site = map_secrets.site_in(turn, hex_name)
    if edit.site is not None:
        site = _name_or_none(edit.site)
    known = turn.campaign.one(WorldMap).hexes[hex_name].site is not None
    if edit.revealed is not None:
        known = edit.revealed
    map_secrets.put_site(turn, hex_name, site, known=known)


def _edit_echo(turn: Turn, hex_name: str, edit: HexEdit) -> None:
    """Unless `revealed` says otherwise, a new Echo is hidden, and an old Echo stays known or hidden."""
    is_only_about_site = edit.site is not None and edit.echo is None
    if is_only_about_site:
        return
    present = map_secrets.has_echo(turn, hex_name)
    if edit.echo is not None:
        present = edit.echo
    known = turn.campaign.one(WorldMap).hexes[hex_name].echo
    if edit.revealed is not None:
        known = edit.revealed
    map_secrets.put_echo(turn, hex_name, present=present, known=known)


def _describe_site_and_echo(turn: Turn, hex_name: str, *, with_hidden: bool) -> list[str]:
    map_hex = turn.campaign.one(WorldMap).hexes[hex_name]
    secrets = turn.campaign.one(Secrets)
    lines = []
    if map_hex.site:
        lines.append(f"Adventure site: {map_hex.site}")
    if map_hex.echo:
        lines.append("An Echo of the Deep")
    if with_hidden and hex_name in secrets.sites:
        lines.append(f"Unfound site: {secrets.sites[hex_name]}")
    if with_hidden and hex_name in secrets.echoes:
        lines.append("A hidden Echo")
    return lines or ["No adventure site or Echo is known here."]
