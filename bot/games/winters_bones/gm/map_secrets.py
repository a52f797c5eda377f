"""Adventure sites and Echoes. Each is among the GM's secrets until it is revealed, and then on the map."""

from bot.core.card import Card, Tone
from bot.core.events import EchoFound, SiteFound
from bot.core.turn import Turn
from bot.games.winters_bones.characters.deep import echo_button
from bot.games.winters_bones.map.map_card import MAP
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.world import Calendar, WorldMap


def site_in(turn: Turn, hex_name: str) -> str | None:
    """The name of a hex's adventure site, whether the site is known or hidden."""
    known_site = turn.campaign.one(WorldMap).hexes[hex_name].site
    return known_site or turn.campaign.one(Secrets).sites.get(hex_name)


def has_echo(turn: Turn, hex_name: str) -> bool:
    """Whether a hex has an Echo, known or hidden."""
    return turn.campaign.one(WorldMap).hexes[hex_name].echo or hex_name in turn.campaign.one(Secrets).echoes


def put_site(turn: Turn, hex_name: str, site: str | None, *, known: bool) -> None:
    """Replace a hex's adventure site. With None, the hex is left without a site."""
    turn.touches_secrets = True
    map_hex = turn.campaign.one(WorldMap).hexes[hex_name]
    secrets = turn.campaign.one(Secrets)
    if site and known and not map_hex.site:
        turn.note(SiteFound(name=site, hex=hex_name))
    map_hex.site = None
    secrets.sites.pop(hex_name, None)
    if site and known:
        map_hex.site = site
    elif site:
        secrets.sites[hex_name] = site


def put_echo(turn: Turn, hex_name: str, *, present: bool, known: bool) -> None:
    turn.touches_secrets = True
    map_hex = turn.campaign.one(WorldMap).hexes[hex_name]
    if present and known and not map_hex.echo:
        turn.note(EchoFound(hex=hex_name))
    map_hex.echo = present and known
    secrets = turn.campaign.one(Secrets)
    hidden_echoes = set(secrets.echoes)
    if present and not known:
        hidden_echoes.add(hex_name)
    else:
        hidden_echoes.discard(hex_name)
    secrets.echoes = sorted(hidden_echoes)


def reveal_echo(turn: Turn, hex_name: str) -> Card:
    put_echo(turn, hex_name, present=True, known=True)
    card = Card(f"An Echo of the Deep · {hex_name}", ["The Deep Still is very near here."], tone=Tone.SECRET)
    if turn.campaign.one(Calendar).season == "winter":
        card.controls.append(echo_button(hex_name))
    else:
        card.lines.append("A mouse may face it in winter.")
    return card


def reveal_site(turn: Turn, hex_name: str) -> Card:
    site = turn.campaign.one(Secrets).sites[hex_name]
    put_site(turn, hex_name, site, known=True)
    return Card(
        f"An adventure site · {hex_name}",
        ["It is now on the map."],
        outcome=site,
        tone=Tone.GOOD,
        controls=[MAP],
    )
