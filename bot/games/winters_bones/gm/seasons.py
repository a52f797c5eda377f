"""The turn of the seasons. The card is for reading aloud, and the secrets wait in the GM notes."""

from dataclasses import dataclass

from bot.common.ask_first import AskFirst
from bot.core import names
from bot.core.card import GM_NOTES, Attachment, Card, Control, Tone
from bot.core.events import SeasonBegan
from bot.core.tables.drawing import Draw
from bot.core.tables.table import STARTER
from bot.core.text import bold, clip, code, dotted, listing, plural
from bot.core.turn import Turn
from bot.games.winters_bones.characters.deep import Ageing, EchoReward
from bot.games.winters_bones.gm.horrors import awaken
from bot.games.winters_bones.map.chart import chart_of
from bot.games.winters_bones.map.map_card import picture_of
from bot.games.winters_bones.map.store_lines import stores_cards
from bot.games.winters_bones.road.encounters import Encounters
from bot.games.winters_bones.road.gifts import how_to_place, scatter_gifts
from bot.games.winters_bones.state.mouse import Mouse, MouseChoice
from bot.games.winters_bones.state.omens import effects_in
from bot.games.winters_bones.state.secrets import MOST_HORRORS, Secrets
from bot.games.winters_bones.state.world import SEASONS, Calendar, Gift, Land, Season, WorldMap
from bot.games.winters_bones.tables import gifts_in, horrors_in, roll_on, text_to_store

_AGEING_BUTTONS_IN_A_ROW = 2  # the announcement has room for one row
_MOST_AGEING_BUTTONS = 15  # any further mouse finds its button on its sheet
_ROLLED_WITH = {"summer": "its Gifts", "winter": "its Omen, and the Horrors that have not surfaced"}


@dataclass(frozen=True)
class NewSummer:
    outlook: Draw  # from the summer table
    ended_a_winter: bool  # False for the first summer, and for a summer that is rolled afresh
    ageings: list[Ageing]  # for each mouse that has lived through the winter, the prompt to age it


@dataclass(frozen=True)
class NewWinter:
    outlook: Draw  # from the winter table
    omen: Draw
    lost_gifts: list[Gift]


def change_season(turn: Turn, to: str | None = None) -> Card:
    """Roll the named season or, by default, the next season. Asks first if that may be a slip."""
    calendar = turn.campaign.one(Calendar)
    season = _next_season(calendar)
    if to is not None:
        season = names.resolve(to, {name: name for name in SEASONS}, "season")
    question = SeasonQuestion(to=season, asked_in=calendar.season, year=calendar.year)
    return question.ask_or_go_ahead(turn)


class SeasonQuestion(AskFirst):
    """Asks before the present season is rolled again, or left while a mouse still owes a roll."""

    kind = "winters-bones.season-question"
    title = "Roll the season?"

    to: Season
    asked_in: Season
    year: int

    def obstacle(self, turn: Turn) -> str:
        calendar = turn.campaign.one(Calendar)
        if (calendar.season, calendar.year) != (self.asked_in, self.year):
            return f"The season has changed since that was asked. Use {code('/season')} again."
        return ""

    def doubts(self, turn: Turn) -> list[str]:
        calendar = turn.campaign.one(Calendar)
        if self.to == calendar.season:
            if not calendar.rolled:
                return []
            return [f"It is {self.to} already. Rolling it again replaces {_ROLLED_WITH[self.to]}."]

        doubts = []
        yet_to_age = _names_of_mice_that_owe(turn, Ageing)
        if yet_to_age:
            doubts.append(f"Yet to age for an earlier winter: {listing(yet_to_age)}.")
        yet_to_reroll = _names_of_mice_that_owe(turn, EchoReward)
        if yet_to_reroll:
            doubts.append(f"Yet to take the reroll from an Echo: {listing(yet_to_reroll)}.")
        if doubts:
            doubts.append(f"Those rolls stay owed in {self.to}, and {code('/pending')} has them.")
        return doubts

    def go_ahead(self, turn: Turn) -> Card:
        turn.touches_secrets = True  # a season may change the Horrors, so only a GM may ever undo a season
        if self.to == "summer":
            return _summer_card(turn, _begin_summer(turn))
        return _winter_card(turn, _begin_winter(turn))


def _names_of_mice_that_owe(turn: Turn, choice: type[MouseChoice]) -> list[str]:
    return [mouse.name for mouse in turn.in_play(Mouse) if choice.owed_to(turn, mouse)]


def _next_season(calendar: Calendar) -> Season:
    """A campaign starts in a summer that has yet to be rolled, so that summer comes first."""
    if calendar.season == "summer" and calendar.rolled:
        return "winter"
    return "summer"


# The rules


def _begin_summer(turn: Turn) -> NewSummer:
    ends_a_winter = turn.campaign.one(Calendar).season == "winter"
    ageings = []
    if ends_a_winter:
        ageings = _age_the_mice(turn)
        _thaw(turn)

    _enter_season(turn, "summer")
    turn.note(SeasonBegan(season="summer", year=turn.campaign.one(Calendar).year))
    outlook = roll_on(turn, "summer")
    turn.campaign.one(Land).gifts = [Gift(name=name) for name in gifts_in(outlook.row)]
    scatter_gifts(turn)
    return NewSummer(outlook, ends_a_winter, ageings)


def _age_the_mice(turn: Turn) -> list[Ageing]:
    """Make each mouse in play a winter older, and open the prompt that rolls its skills again."""
    mice = turn.in_play(Mouse)
    # A mouse that has died or retired no longer owes the ageing of an earlier winter.
    for ageing in turn.campaign.all(Ageing):
        is_owed_by_mouse_in_play = any(mouse.id in ageing.characters for mouse in mice)
        if not is_owed_by_mouse_in_play:
            ageing.close(turn)

    year = turn.campaign.one(Calendar).year
    ageings = []
    for mouse in mice:
        mouse.winters += 1
        ageings.append(Ageing(characters=[mouse.id], year=year).open(turn))
    return ageings


def _thaw(turn: Turn) -> None:
    """End the year. The GM has yet to say whether each surfaced Horror stays."""
    calendar = turn.campaign.one(Calendar)
    calendar.year += 1
    calendar.lift_omen()
    secrets = turn.campaign.one(Secrets)
    _drop_unsurfaced_horrors(secrets)
    for horror in secrets.horrors:
        horror.lingering = True
    _renew_echoes(turn)


def _begin_winter(turn: Turn) -> NewWinter:
    calendar = turn.campaign.one(Calendar)
    secrets = turn.campaign.one(Secrets)
    if calendar.season == "winter":
        # This winter is rolled afresh, so the Horrors that the last roll promised never come.
        _drop_unsurfaced_horrors(secrets)
    else:
        _renew_echoes(turn)
    for horror in secrets.horrors:
        horror.lingering = False  # winter is back, so the GM need not say whether the Horror stays
    land = turn.campaign.one(Land)
    lost_gifts = land.gifts
    land.gifts = []

    _enter_season(turn, "winter")
    outlook = roll_on(turn, "winter")
    omen = roll_on(turn, "omens")
    calendar.omen = text_to_store(omen)
    calendar.omen_effects = effects_in(omen.row)
    turn.note(SeasonBegan(season="winter", year=calendar.year, omen=calendar.omen))
    room_for_horrors = MOST_HORRORS - len(secrets.horrors)
    for name in horrors_in(outlook.row)[:room_for_horrors]:
        awaken(turn, name)
    return NewWinter(outlook, omen, lost_gifts)


def _enter_season(turn: Turn, season: Season) -> None:
    """A season begins with a new morning for every group."""
    calendar = turn.campaign.one(Calendar)
    calendar.turn_to(season)
    calendar.behind = {}
    for mouse in turn.in_play(Mouse):
        mouse.knack_day = None
        mouse.coup_day = None
        mouse.camp_day = None
        mouse.rest_day = None
        mouse.craft_day = None
    turn.campaign.one(Encounters).latest = []


def _drop_unsurfaced_horrors(secrets: Secrets) -> None:
    secrets.horrors = [horror for horror in secrets.horrors if horror.surfaced]


def _renew_echoes(turn: Turn) -> None:
    """Let every mouse face each Echo again.

    This is done at both ends of a winter, because the GM may set either season without rolling it.
    """
    for mouse in turn.campaign.all(Mouse):
        mouse.echoes_faced = []


# The cards


def _summer_card(turn: Turn, summer: NewSummer) -> Card:
    small_print = _working({"Summer": summer.outlook})
    if summer.ended_a_winter:
        small_print = dotted(small_print, "The Omen lifts.")
    card = Card(
        f"Summer comes · Year {turn.campaign.one(Calendar).year}",
        [summer.outlook.text, _gifts_line(turn, summer)],
        working=[small_print],
        tone=Tone.WARM,
        controls=[GM_NOTES],
        attachment=_map_picture(turn),
        announce=True,
    )

    ageing_buttons: list[Control] = []
    for ageing in summer.ageings[:_MOST_AGEING_BUTTONS]:
        ageing_buttons.append(ageing.button(clip(f"Age {ageing.mouse(turn).name}", 40), "age"))
    if len(ageing_buttons) <= _AGEING_BUTTONS_IN_A_ROW:
        card.controls = [*ageing_buttons, GM_NOTES]
    else:
        lines = ["Every mouse rolls each skill again, and keeps the lower rating."]
        if len(summer.ageings) > _MOST_AGEING_BUTTONS:
            lines.append(f"The button for that is also on each {code('/sheet')}.")
        card.then.append(Card("A winter older", lines, tone=Tone.COLD, controls=ageing_buttons))
    return card


def _gifts_line(turn: Turn, summer: NewSummer) -> str:
    gifts = turn.campaign.one(Land).gifts
    table_has_gifts_column = "gifts" in summer.outlook.row.extra
    if gifts:
        return f"{bold('Gifts')}: {_list_gifts(gifts)}"
    if table_has_gifts_column:
        return f"{bold('Gifts')}: None this year."
    return f"{bold('Gifts')}: The GM places any with {how_to_place(turn)}."


def _list_gifts(gifts: list[Gift]) -> str:
    """`Seeds at B5 and C2; Wax at D1` or, with no map, `Seeds and Wax`."""
    hexes_by_name: dict[str, list[str]] = {}
    for gift in gifts:
        if gift.hex is None:
            return listing(gift.label for gift in gifts)
        hexes_by_name.setdefault(gift.name, []).append(gift.hex)
    return "; ".join(f"{name} at {listing(hexes)}" for name, hexes in hexes_by_name.items())


def _winter_card(turn: Turn, winter: NewWinter) -> Card:
    card = Card(
        f"Winter falls · Year {turn.campaign.one(Calendar).year}",
        [winter.outlook.text, f"{bold('The Omen')}: {winter.omen.text}"],
        working=[_working({"Winter": winter.outlook, "Omen": winter.omen})],
        footer="The Echoes of the Deep are open.",
        tone=Tone.COLD,
        controls=[GM_NOTES],
        attachment=_map_picture(turn),
        announce=True,
    )
    card.then += stores_cards(turn, "Laid by for the winter")
    if winter.lost_gifts:
        card.footer = f"{plural(len(winter.lost_gifts), 'Gift is', 'Gifts are')} lost, and the Echoes open."
        card.details.append(f"Gifts lost: {_list_gifts(winter.lost_gifts)}.")
    return card


def _working(draws_by_table: dict[str, Draw]) -> str:
    """The dice of each table on one line, with one remark about whichever tables are starter tables."""
    working = dotted(*(f"{table} {drawn.working}" for table, drawn in draws_by_table.items()))
    starter_tables = [table for table, drawn in draws_by_table.items() if drawn.starter]
    if len(starter_tables) == len(draws_by_table):
        return f"{working} ({STARTER})"
    if starter_tables:
        return f"{working} ({listing(starter_tables)}: {STARTER})"
    return working


def _map_picture(turn: Turn) -> Attachment | None:
    if not turn.campaign.one(WorldMap).hexes:
        return None
    return picture_of(chart_of(turn), with_key=False)
