"""The map as a card, with its picture and the picture's alt text."""

from bot.core.card import Attachment, Card, Shortcut, Tone
from bot.core.text import bold, clip, dotted, listing
from bot.core.turn import Turn
from bot.games.winters_bones.map.chart import Chart, MarkerKind, chart_of
from bot.games.winters_bones.map.store_lines import add_stores_to_map
from bot.games.winters_bones.state.world import Season

MAP = Shortcut("Map", "map")
GM_MAP = Shortcut("GM's map", "map", "gm")

SEASON_TONES: dict[Season, Tone] = {"summer": Tone.WARM, "winter": Tone.COLD}

# The party's markers have no heading, as they come before everything else.
_HEADINGS: dict[MarkerKind, str] = {
    "horror": "Horrors",
    "buried": "Horrors still below",
    "gift": "Gifts",
    "site": "Adventure sites",
    "echo": "Echoes",
    "grave": "Graves",
}
_LONGEST_ALT_TEXT = 1024  # Discord's limit


def show_map(turn: Turn, for_gm: bool = False) -> Card:
    if for_gm:
        turn.require_gm("see the GM's map")
    chart = chart_of(turn, for_gm=for_gm)
    if for_gm:
        title = "The GM's map"
        tone = Tone.SECRET
    else:
        title = "The map"
        tone = SEASON_TONES[chart.season]
    card = Card(
        title,
        map_lines(chart),
        details=map_details(chart),
        tone=tone,
        attachment=picture_of(chart),
        secret=for_gm,
    )
    add_stores_to_map(turn, card)
    return card


def map_lines(chart: Chart) -> list[str]:
    """Where each group is, and where the Horrors are. The picture has the date."""
    lines = [_list_markers(chart, "party")]
    horrors = _list_markers(chart, "horror")
    if horrors:
        lines.append(f"{bold('Horrors')}: {horrors}")
    buried_horrors = _list_markers(chart, "buried")
    if buried_horrors:
        lines.append(f"{bold('Still below')}: {buried_horrors}")
    return lines


def map_details(chart: Chart) -> list[str]:
    """The whole map in words: the date, the named places, and then each kind of marker."""
    details = [chart.date]
    for hex_name, map_hex in chart.hexes.items():
        if map_hex.settlement or map_hex.name:
            details.append(dotted(hex_name, map_hex.summary))
    for kind, heading in _HEADINGS.items():
        markers = _list_markers(chart, kind)
        if markers:
            details.append(f"{bold(heading)}: {markers}")
    for trail in chart.trails:
        details.append(f"{bold('Trail')}: {', '.join(trail)}")
    return details


def picture_of(chart: Chart, *, with_key: bool = True) -> Attachment:
    """The key is the date and the legend, which a card with much to say leaves out."""

    def draw() -> bytes:
        from bot.games.winters_bones.map.picture import draw_map  # Pillow is slow to import

        return draw_map(chart, with_key=with_key)

    return Attachment("map.png", draw, _alt_text(chart))


def _alt_text(chart: Chart) -> str:
    settlements = [
        f"{map_hex.label} at {hex_name}" for hex_name, map_hex in chart.hexes.items() if map_hex.settlement
    ]
    sentences = [
        f"A hex map in {chart.season}, from A1 to {chart.grid.names[-1]}",
        _list_markers(chart, "party"),
        listing(settlements),
    ]
    if chart.route:
        sentences.insert(1, f"The route: {', '.join(chart.route)}")
    for kind, heading in _HEADINGS.items():
        markers = _list_markers(chart, kind)
        if markers:
            sentences.append(f"{heading}: {markers}")
    text = " ".join(f"{sentence}." for sentence in sentences if sentence)
    return clip(text, _LONGEST_ALT_TEXT)


def _list_markers(chart: Chart, kind: MarkerKind) -> str:
    """`Seeds at B5 and Wax at C2`. The text is empty if the chart has no marker of that kind."""
    descriptions = []
    for marker in chart.markers:
        if marker.kind != kind:
            continue
        description = f"{marker.name} at {marker.hex}"
        if marker.secret:
            description += " (secret)"
        descriptions.append(description)
    return listing(descriptions)
