"""The card of `/steading show`."""

from bot.core.card import Card, Section
from bot.core.text import bold, dotted, signed
from bot.core.turn import Turn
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


def show_steading(turn: Turn) -> Card:
    steading = turn.campaign.one(Steading)
    lines = [
        str(steading.date),
        dotted(bold(_describe_stat(steading, "Fortunes")), bold(f"Surplus {steading.surplus}")),
        dotted(*(_describe_stat(steading, stat) for stat in ("Population", "Prosperity", "Defenses"))),
    ]
    for debility in steading.debilities:
        lines.append(f"{bold(debility.capitalize())}: {DEBILITY_EFFECTS.get(debility, '')}")
    lines += _circumstances(steading)

    coins = [f"{name} {count}" for name, count in steading.treasury.items() if count]
    sections = [
        Section("Improvements", _improvement_lines(turn, steading)),
        Section("Resources", [_describe_list(steading.resources, RESOURCES)]),
        Section("Fortifications", [_describe_list(steading.fortifications, FORTIFICATIONS)]),
        Section("Assets", [describe_assets(steading), *loan_lines(steading)]),
        Section("Treasury", [dotted(*coins)]),
    ]
    return Card(dotted(steading.name, steading.size), lines, sections=sections)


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


def _describe_list(entries: list[str], details: dict[str, str]) -> str:
    return dotted(*(_with_detail(name, details.get(name, "")) for name in entries))


def _with_detail(name: str, detail: str) -> str:
    if detail:
        return f"{name} ({detail})"
    return name
