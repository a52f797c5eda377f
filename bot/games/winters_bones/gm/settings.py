"""The values that `/game set` corrects."""

from dataclasses import replace
from typing import NamedTuple

from bot.core import fields, names, quantities
from bot.core.card import Card
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import split_list, tidy
from bot.core.turn import Turn
from bot.games.winters_bones.road.gifts import replace_gifts
from bot.games.winters_bones.state.omens import read_terrains, read_topics
from bot.games.winters_bones.state.world import (
    LAST_DAY,
    MOST_GIFTS,
    OMEN_TOPICS,
    SEASONS,
    TERRAINS,
    Calendar,
    HouseRules,
    Land,
    OmenEffects,
)
from bot.games.winters_bones.tables import resources


def settings(turn: Turn) -> list[Field]:
    calendar = turn.campaign.one(Calendar)
    rules = turn.campaign.one(HouseRules)
    return [
        _season_field(calendar),
        fields.number("Year", calendar, "year", 1),
        _day_field(calendar),
        *_renumbering_fields(calendar),
        _omen_field(calendar),
        *_omen_effect_fields(calendar),
        _gifts_field(turn),
        fields.flag("Equal succeeds", rules, "equal_succeeds"),
        fields.choice("Camp cost", rules, "camp_cost", ["each", "party"]),
        fields.number("Lodging price", rules, "lodging_price"),
        _companies_field(turn.campaign.one(Land).companies),
    ]


def _season_field(calendar: Calendar) -> Field:
    """Setting the season rolls nothing, but the season counts as rolled."""

    def set_season(typed: str) -> None:
        calendar.turn_to(names.resolve(typed, {season: season for season in SEASONS}, "season"))
        if calendar.season == "summer":
            calendar.lift_omen()

    return Field("Season", lambda: calendar.season, set_season, values=SEASONS)


def _day_field(calendar: Calendar) -> Field:
    """The day of the season. Setting the day puts every group of a split party on that day."""
    typed = {"day": calendar.day_of_season(calendar.day)}

    def set_day() -> None:
        calendar.day = calendar.stored_day(typed["day"])
        calendar.behind.clear()

    return fields.number("Day", typed, "day", 1, LAST_DAY, then=set_day)


def _renumbering_fields(calendar: Calendar) -> list[Field]:
    """The field that gives today another number in its season. No time passes, so no harbinger moves."""
    if calendar.day == 1:  # no season began before the campaign's first day
        return []
    typed = {"day": calendar.day_of_season(calendar.day)}

    def move_start_of_season() -> None:
        calendar.season_began = calendar.day - typed["day"] + 1

    return [fields.number("Renumber today", typed, "day", 1, calendar.day, then=move_start_of_season)]


def _omen_field(calendar: Calendar) -> Field:
    """The Omen's words. Changing the words makes a new Omen, so the old Omen's effects are cleared."""
    words_field = fields.text("Omen", calendar, "omen")
    old_words = calendar.omen
    had_effects = bool(calendar.omen_effects.eases or calendar.omen_effects.hinders)

    def set_omen(typed: str) -> None:
        words_field.put(typed)
        if calendar.omen != old_words:
            calendar.omen_effects = OmenEffects()

    def add_consequences(card: Card) -> None:
        if had_effects and calendar.omen != old_words:
            card.lines.append("The earlier Omen no longer eases or hinders any terrain.")

    return replace(words_field, put=set_omen, add_consequences=add_consequences)


def _omen_effect_fields(calendar: Calendar) -> list[Field]:
    if not calendar.omen:
        return []
    effects = calendar.omen_effects

    def set_eases(typed: str) -> None:
        effects.eases = read_terrains(typed)

    def set_hinders(typed: str) -> None:
        effects.hinders = read_terrains(typed)

    def set_touches(typed: str) -> None:
        effects.touches = read_topics(typed)

    return [
        Field("Omen eases", lambda: ", ".join(effects.eases) or "none", set_eases, values=TERRAINS),
        Field("Omen hinders", lambda: ", ".join(effects.hinders) or "none", set_hinders, values=TERRAINS),
        Field("Omen touches", lambda: ", ".join(effects.touches) or "none", set_touches, values=OMEN_TOPICS),
    ]


def _gifts_field(turn: Turn) -> Field:
    def shown() -> str:
        return "; ".join(_gift_names(turn)) or "none"

    return Field("Gifts", shown, lambda typed: _set_gifts(turn, typed))


def _gift_names(turn: Turn) -> list[str]:
    return [gift.name for gift in turn.campaign.one(Land).gifts]


def _set_gifts(turn: Turn, typed: str) -> None:
    """`Seeds x2; Wax` replaces the Gifts, and `+Seeds` or `-Wax` adds or removes a Gift."""
    gift_names, edits = fields.list_edits(typed, _gift_names(turn))
    known_spelling = names.speller(resources(turn))
    for is_removal, entry in edits:
        quantity = quantities.read(entry, known_spelling)
        name = known_spelling(quantity.name) or tidy(quantity.name)
        for _ in range(quantity.total()):
            if is_removal:
                gift_names.remove(names.exactly(name, {listed: listed for listed in gift_names}, "Gift"))
            elif len(gift_names) < MOST_GIFTS:
                gift_names.append(name)
            else:
                raise Refusal(f"There can be at most {MOST_GIFTS} Gifts.")
    replace_gifts(turn, gift_names)


def _companies_field(companies: dict[str, int]) -> Field:
    def shown() -> str:
        return ", ".join(f"{name} {mousepower}" for name, mousepower in companies.items()) or "none"

    return Field("Companies", shown, lambda typed: _set_companies(companies, typed))


def _set_companies(companies: dict[str, int], typed: str) -> None:
    """`Thorn Guard 12, Diggers 5` replaces the list, and `Diggers +2` changes one company."""
    entries = _read_companies(typed)
    old_companies = dict(companies)
    replaces_the_list = not any(fields.is_change(entry.mousepower) for entry in entries)
    if replaces_the_list:
        companies.clear()
    for typed_name, mousepower in entries:
        name = _company_meant(typed_name, old_companies)
        companies[name] = old_companies.get(name, 0)
        # A field reads both `12`, which sets `companies[name]`, and `+2`, which changes the figure.
        mousepower_field = fields.number(name, companies, name)
        fields.set_field([mousepower_field], name, mousepower, by=None)


class _TypedCompany(NamedTuple):
    name: str
    mousepower: str  # a figure such as `12`, or a change such as `+2`


def _read_companies(typed: str) -> list[_TypedCompany]:
    if fields.means_nothing(typed):
        return []
    entries = []
    for part in split_list(typed):
        name, _, mousepower = part.rpartition(" ")
        entries.append(_TypedCompany(name, mousepower))
    return entries


def _company_meant(typed: str, companies: dict[str, int]) -> str:
    """The name of a company that exists, in the spelling that it has, or else the name of a new company."""
    name = tidy(typed, "A company's name, before its Mousepower,")
    for existing in companies:
        if names.same(existing, name):
            return existing
    return name
