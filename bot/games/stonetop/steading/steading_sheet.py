"""Every value of the steading that a GM can correct, for `/steading set` and the campaign's settings."""

from bot.core import fields, limits
from bot.core.card import Card
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters.debilities import listed_flag
from bot.games.stonetop.state import HIGHEST, LOWEST, HouseRules
from bot.games.stonetop.steading.asset_fields import asset_fields
from bot.games.stonetop.steading.calendar import season_named
from bot.games.stonetop.steading_state import (
    AUROCHS,
    FIGURES_SET_BY_HAND,
    FORTIFICATIONS,
    HERD,
    HOUSING,
    INN,
    MILITIA,
    MILL,
    RESOURCES,
    SEASONS,
    SIZES,
    STEADING_DEBILITIES,
    STEADING_STATS,
    TACTICS,
    TREASURY,
    Steading,
)

MOST_SET_BY_HAND = 99
# Without its alias, `fort` would be as near to Fortifications as to Fortunes.
_STAT_ALIASES = {"Defenses": ["defences"], "Fortunes": ["fort"]}


def set_steading(turn: Turn, field: str, value: str | None, by: int | None) -> Card:
    turn.require_gm("change the steading")
    line = fields.set_field(steading_fields(turn), field, value, by)
    return Card(dotted("Steading", turn.campaign.one(Steading).name), [line])


def steading_fields(turn: Turn) -> list[Field]:
    steading = turn.campaign.one(Steading)
    return [
        *(_stat_field(steading, stat) for stat in STEADING_STATS),
        fields.number("Surplus", steading, "surplus"),
        fields.choice("Size", steading, "size", SIZES),
        fields.words("Debilities", steading, "debilities", STEADING_DEBILITIES, only=True),
        *(listed_flag(name, steading.debilities) for name in STEADING_DEBILITIES),
        *asset_fields(turn),
        fields.words("Resources", steading, "resources", list(RESOURCES)),
        fields.words("Fortifications", steading, "fortifications", list(FORTIFICATIONS)),
        _mill_field(steading),
        *improvement_fields(steading),
        fields.flag("Mustered", steading, "mustered"),
        fields.flag("Tor's blessing", steading, "blessed"),
        *(
            fields.number(name, steading, key, -MOST_SET_BY_HAND, MOST_SET_BY_HAND, sign=True)
            for name, key in FIGURES_SET_BY_HAND.items()
        ),
        *(fields.number(name, steading.treasury, name) for name in TREASURY),
        fields.text("Name", steading, "name", limits.NAME, required=True),
        *_calendar_fields(steading),
    ]


def improvement_fields(steading: Steading) -> list[Field]:
    """The fields that exist only while a certain improvement stands."""
    all_fields = []
    if steading.has(HOUSING):
        all_fields.append(fields.flag("Built on the fields", steading, "built_on_fields"))
    if steading.has(MILITIA):
        all_fields.append(fields.words("Tactics", steading, "tactics", TACTICS, only=True))
    if steading.has(HERD):
        all_fields.append(fields.flag("Half a Surplus over", steading, "half_paid"))
    if steading.has(AUROCHS):
        all_fields.append(fields.number("Year to spare the aurochs", steading, "spare_the_aurochs"))
    if steading.has(INN) or steading.has(AUROCHS):
        all_fields.append(fields.words("Made this season", steading, "made"))
    return all_fields


def settings(turn: Turn) -> list[Field]:
    """Stonetop's part of the campaign's settings."""
    return [
        *_calendar_fields(turn.campaign.one(Steading)),
        fields.flag("Count advantage", turn.campaign.one(HouseRules), "count_advantage"),
    ]


def _stat_field(steading: Steading, stat: str) -> Field:
    aliases = _STAT_ALIASES.get(stat, ())
    return fields.number(stat, steading, stat.lower(), LOWEST, HIGHEST, sign=True, aliases=aliases)


def _mill_field(steading: Steading) -> Field:
    """Sets a mill that is not recorded as an improvement. A recorded Mill shows here, but cannot be unset."""

    def shown() -> str:
        if steading.mill or steading.has(MILL):
            return "yes"
        return "no"

    def put(typed: str) -> None:
        wants_a_mill = fields.yes_or_no(typed, "Mill")
        if not steading.has(MILL):
            steading.mill = wants_a_mill
        elif not wants_a_mill:
            raise Refusal(
                f"The Mill is a recorded improvement. {code('/improvement remove')} strikes it off."
            )

    return Field("Mill", shown, put, values=("yes", "no"))


def _calendar_fields(steading: Steading) -> list[Field]:
    def put_season(typed: str) -> None:
        steading.season = season_named(typed)

    return [
        Field("Season", lambda: steading.season, put_season, values=SEASONS),
        fields.number("Year", steading, "year", 1),
    ]
