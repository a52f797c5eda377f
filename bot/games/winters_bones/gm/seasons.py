"""The turn of the seasons. The card is for reading aloud; what is secret waits in the GM notes."""

from bot.core import names
from bot.core.card import GM_NOTES, Card, Control, Section, Tone
from bot.core.events import SeasonBegan
from bot.core.text import bold, clip, code, listing
from bot.core.turn import Turn
from bot.games.winters_bones.characters.deep import Ageing
from bot.games.winters_bones.gm.horrors import awaken
from bot.games.winters_bones.map.chart import chart_of
from bot.games.winters_bones.map.map_card import picture_of
from bot.games.winters_bones.road.encounters import Encounters
from bot.games.winters_bones.road.gifts import how_to_place, scatter_gifts
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import MOST_HORRORS, Secrets
from bot.games.winters_bones.state.world import SEASONS, Calendar, Gift, Land, WorldMap
from bot.games.winters_bones.tables import gifts_in, horrors_in, kept_text, roll_on, source

AGEING_BUTTONS = 15  # any more mice find theirs on their sheets


def change_season(turn: Turn, to: str | None = None) -> Card:
    calendar = turn.campaign.one(Calendar)
    if to is None:
        to = "winter" if calendar.season == "summer" and calendar.rolled else "summer"
    turn.touches_secrets = True
    card = _summer(turn) if names.choose(to, SEASONS, "season") == "summer" else _winter(turn)
    calendar.rolled, calendar.behind = True, {}
    for mouse in turn.in_play(Mouse):  # a season begins with a new morning, though the count of days goes on
        mouse.knack_day = mouse.coup_day = mouse.camp_day = None
    turn.note(SeasonBegan(season=calendar.season, year=calendar.year))
    turn.campaign.one(Encounters).latest = []
    card.controls.append(GM_NOTES)
    card.announce = True
    if turn.campaign.one(WorldMap).hexes:
        card.attachment = picture_of(chart_of(turn))
    return card


def _summer(turn: Turn) -> Card:
    calendar, land = turn.campaign.one(Calendar), turn.campaign.one(Land)
    thaw, ageing = _end_winter(turn) if calendar.season == "winter" else ([], [])
    calendar.season = "summer"

    outlook = roll_on(turn, "summer")
    land.gifts = [Gift(name=name) for name in gifts_in(outlook.row)]
    scatter_gifts(turn)
    if land.gifts:
        gifts = [listing(gift.label for gift in land.gifts), f"Each takes a day to {code('/gather')}."]
    elif "gifts" in outlook.row.extra:
        gifts = ["None this year."]
    else:
        gifts = [f"The GM places any with {how_to_place(turn)}."]
    return Card(
        f"Summer comes · Year {calendar.year}",
        [bold(outlook.text)],
        sections=[
            Section("Summer's Gifts", gifts),
            Section("The thaw", thaw),
            Section("Rolled", [f"Summer {source(outlook.working, outlook.starter)}"]),
        ],
        tone=Tone.WARM,
        controls=ageing,
    )


def _end_winter(turn: Turn) -> tuple[list[str], list[Control]]:
    calendar, secrets = turn.campaign.one(Calendar), turn.campaign.one(Secrets)
    calendar.year += 1
    calendar.omen = ""
    secrets.horrors = [horror for horror in secrets.horrors if horror.surfaced]
    for horror in secrets.horrors:
        horror.lingering = True

    _renew_echoes(turn)
    mice = turn.in_play(Mouse)
    for debt in turn.campaign.all(Ageing):
        if all(mouse.id not in debt.characters for mouse in mice):
            debt.close(turn)
    buttons: list[Control] = []
    for mouse in mice:
        mouse.winters += 1
        debt = Ageing(characters=[mouse.id], year=calendar.year - 1).open(turn)
        buttons.append(debt.button(clip(f"Age {mouse.name}", 40), "age"))
    lines = [
        "The Omen lifts, and the Echoes close.",
        "Every mouse is a winter older, and rolls each skill again, keeping the lower." if mice else "",
        f"The button for that is also on each {code('/sheet')}." if len(mice) > AGEING_BUTTONS else "",
    ]
    return lines, buttons[:AGEING_BUTTONS]


def _renew_echoes(turn: Turn) -> None:
    """Done at both ends of a winter, as the GM may set either season without rolling it."""
    for mouse in turn.campaign.all(Mouse):
        mouse.echoes_faced = []


def _winter(turn: Turn) -> Card:
    calendar, land, secrets = turn.campaign.one(Calendar), turn.campaign.one(Land), turn.campaign.one(Secrets)
    if calendar.season == "winter":  # rolled afresh, so the Horrors that the last roll promised never come
        secrets.horrors = [horror for horror in secrets.horrors if horror.surfaced]
    else:
        _renew_echoes(turn)
    for horror in secrets.horrors:
        horror.lingering = False
    lost, land.gifts = land.gifts, []
    calendar.season = "winter"

    outlook, omen = roll_on(turn, "winter"), roll_on(turn, "omens")
    calendar.omen = kept_text(omen)
    for name in horrors_in(outlook.row)[: MOST_HORRORS - len(secrets.horrors)]:
        awaken(turn, name)
    rolled = [f"Winter {outlook.working}", f"Omen {omen.working}"]
    return Card(
        f"Winter falls · Year {calendar.year}",
        [bold(outlook.text)],
        sections=[
            Section("The Omen", [omen.text]),
            Section(
                "Under the snow",
                [
                    f"Gifts lost: {listing(gift.label for gift in lost)}." if lost else "",
                    "The Echoes of the Deep are open. Watch for harbingers.",
                ],
            ),
            Section("Rolled", [source(rolled[0], outlook.starter), source(rolled[1], omen.starter)]),
        ],
        tone=Tone.COLD,
    )
