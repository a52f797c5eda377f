"""The card of `/steading show`, whose buttons turn between the figures, assets, Resources and residents."""

from dataclasses import replace

from bot.common.text_pages import height_of
from bot.core.card import Card, Section, Shortcut
from bot.core.text import bold, dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop.people import residents
from bot.games.stonetop.steading.asset_fields import describe_assets
from bot.games.stonetop.steading.assets import loan_lines
from bot.games.stonetop.steading.projects import Project
from bot.games.stonetop.steading.stats import DEBILITY_EFFECTS
from bot.games.stonetop.steading_state import (
    AUROCHS,
    FORTIFICATIONS,
    HOUSING,
    MILITIA,
    RESOURCES,
    Built,
    Steading,
)

# The pages of the card. Each name is the label and the argument of the page's button.
_FIGURES = "Figures"
_ASSETS = "Assets"
_RESOURCES = "Resources"
_RESIDENTS = "Residents"
PAGES = (_FIGURES, _ASSETS, _RESOURCES, _RESIDENTS)

_MOST_HEIGHT = 22  # lines on a phone


def show_steading(turn: Turn, page: str = _FIGURES, residents_page_index: int = 0) -> Card:
    steading = turn.campaign.one(Steading)
    card = Card(dotted(steading.name, steading.size))
    if page == _FIGURES:
        card.lines = _figure_lines(steading)
        card.sections = [Section("Improvements", _improvement_lines(turn, steading))]
        _add_assets_if_they_fit(card, steading)
    elif page == _ASSETS:
        fortifications = Section("Fortifications", _with_details(steading.fortifications, FORTIFICATIONS))
        card.sections = [*_asset_sections(steading), fortifications]
    elif page == _RESIDENTS:
        residents.draw_on(turn, card, residents_page_index)
    else:
        card.sections = [Section("Resources", _with_details(steading.resources, RESOURCES) or ["none"])]

    for other_page in PAGES:
        if other_page != page:
            card.controls.append(Shortcut(other_page, "steading", other_page, in_place=True))
    return card


def turn_residents_page(turn: Turn, page_index: str) -> Card:
    """Previous or Next, among the residents."""
    return show_steading(turn, _RESIDENTS, int(page_index))


def _asset_sections(steading: Steading) -> list[Section]:
    coins = [f"{name} {count}" for name, count in steading.treasury.items() if count]
    return [
        Section("Assets", [describe_assets(steading), *loan_lines(steading)]),
        Section("Treasury", [dotted(*coins)]),
    ]


def _add_assets_if_they_fit(card: Card, steading: Steading) -> None:
    with_assets = replace(card, sections=[*card.sections, *_asset_sections(steading)])
    if height_of(with_assets.texts()) <= _MOST_HEIGHT:
        card.sections = with_assets.sections


def _figure_lines(steading: Steading) -> list[str]:
    lines = [
        str(steading.date),
        dotted(bold(_describe_stat(steading, "Fortunes")), bold(f"Surplus {steading.surplus}")),
        dotted(*(_describe_stat(steading, stat) for stat in ("Population", "Prosperity", "Defenses"))),
    ]
    for debility in steading.debilities:
        lines.append(f"{bold(debility.capitalize())}: {DEBILITY_EFFECTS.get(debility, '')}")
    return lines + _circumstances(steading)


def _describe_stat(steading: Steading, stat: str) -> str:
    """Such as `Defenses +0 (counts as +1)`."""
    written = getattr(steading, stat.lower())
    counts_as = steading.stat(stat)
    if counts_as == written:
        return f"{stat} {signed(written)}"
    return f"{stat} {signed(written)} (counts as {signed(counts_as)})"


def _circumstances(steading: Steading) -> list[str]:
    """A line for each thing, besides a debility or an improvement, that bears on the steading's figures."""
    lines = []
    if steading.mustered:
        lines.append("Mustered: Defenses +1 this season")
    if steading.blessed:
        lines.append("Tor's blessing: +1 to Pull Together this season")
    if steading.has_unrecorded_mill:
        lines.append("A mill: +1 use in each diamond of supplies")
    if steading.has(AUROCHS) and steading.spare_the_aurochs >= steading.year:
        lines.append(f"A hunt in year {steading.spare_the_aurochs} would wipe out the aurochs")
    for name, amount in steading.figures_set_by_hand.items():
        lines.append(f"{name} {signed(amount)}")
    return lines


def _improvement_lines(turn: Turn, steading: Steading) -> list[str]:
    standing = [_with_detail(built.name, _detail_of(steading, built)) for built in steading.improvements]
    lines = [dotted(*standing)]
    under_way = [project.name for project in turn.campaign.all(Project)]
    if under_way:
        lines.append(f"Under way: {', '.join(under_way)}")
    return lines


def _detail_of(steading: Steading, built: Built) -> str:
    if built.id == MILITIA:
        return ", ".join(steading.tactics)
    if built.id == HOUSING and steading.built_on_fields:
        return "on the fields"
    return ""


def _with_details(entries: list[str], details: dict[str, str]) -> list[str]:
    return [_with_detail(name, details.get(name, "")) for name in entries]


def _with_detail(name: str, detail: str) -> str:
    if detail:
        return f"{name} ({detail})"
    return name
