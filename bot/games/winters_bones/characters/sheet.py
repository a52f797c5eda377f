"""A mouse's sheet as a card, and the party at a glance."""

from bot.common import counters
from bot.common.party import group_name
from bot.core.card import Card, Control, Section, Tone
from bot.core.documents import AWAY
from bot.core.text import bold, code, dotted, listing, plural
from bot.core.turn import Turn
from bot.games.winters_bones.characters.deep import Ageing
from bot.games.winters_bones.characters.resolve import no_resolve_warning
from bot.games.winters_bones.gear.pack import describe_pack, slots_line
from bot.games.winters_bones.gear.starting_gear import FreeGear
from bot.games.winters_bones.map.map_card import MAP
from bot.games.winters_bones.state.callings import Power
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.skills import SKILLS
from bot.games.winters_bones.state.world import Calendar, Land, WorldMap, day_of_season, today, whereabouts

_SEASON_TONES = {"summer": Tone.WARM, "winter": Tone.COLD}


def glance(turn: Turn, mouse: Mouse) -> str:
    figures = [
        f"Resolve {mouse.resolve}/{mouse.max_resolve}",
        f"Supplies {mouse.supplies}",
        f"Waxbits {mouse.waxbits}",
        slots_line(mouse),
        counters.figures(turn, mouse),
    ]
    return dotted(*figures, *states(mouse))


def states(mouse: Mouse) -> list[str]:
    """A mouse's conditions, and whatever else comes and goes in play."""
    parts = [", ".join(mouse.conditions)]
    if mouse.banked:
        parts.append("Banked success")
    if mouse.has_tool:
        parts.append("Tool ready")
    return [*parts, no_resolve_warning(mouse)]


def sheet(turn: Turn, mouse: Mouse) -> Card:
    return Card(
        sheet_title(mouse),
        sheet_lines(turn, mouse),
        sections=sheet_sections(turn, mouse),
        controls=sheet_controls(turn, mouse),
    )


def sheet_title(mouse: Mouse) -> str:
    if mouse.in_play:
        return dotted(mouse.name, mouse.calling)
    return dotted(mouse.name, mouse.calling, mouse.status)


def sheet_lines(turn: Turn, mouse: Mouse) -> list[str]:
    return [
        glance(turn, mouse),
        dotted(f"Movement {mouse.movement}", f"Winters {mouse.winters}"),
        *reminders(turn, mouse),
    ]


def reminders(turn: Turn, mouse: Mouse) -> list[str]:
    """A line for each thing that a mouse is still owed."""
    lines = []
    winters_owed = [ageing.winter for ageing in Ageing.owed_to(turn, mouse)]
    if winters_owed:
        lines.append(f"Has yet to age for {listing(winters_owed)}.")
    lines += [free_gear.reminder for free_gear in FreeGear.owed_to(turn, mouse)]
    return lines


def sheet_sections(turn: Turn, mouse: Mouse) -> list[Section]:
    calling = mouse.calling_rules
    day = today(turn, mouse.group)
    ratings = [f"{skill} {mouse.rating(skill)}" for skill in SKILLS]
    powers = [
        _power_line("Knack", calling.knack, used_today=mouse.knack_day == day),
        _power_line("Coup De Grâce", calling.coup, used_today=mouse.coup_day == day),
    ]
    marks = [f"{number}. {mark}" for number, mark in enumerate(mouse.touched, start=1)]
    # Two ratings fit on one line of a phone.
    rating_lines = [dotted(*ratings[start : start + 2]) for start in range(0, len(ratings), 2)]
    return [
        Section("", rating_lines),
        Section("", powers),
        Section("Carrying", [", ".join(describe_pack(mouse)) or "Nothing"]),
        Section("Description", [mouse.description]),
        Section("Touched by the Deep", marks),
        Section("Notes", [mouse.notes]),
    ]


def _power_line(heading: str, power: Power, *, used_today: bool) -> str:
    """The power's name. The sheet's Moves button has the power's text."""
    line = f"{heading}: {bold(power.name)}"
    if used_today:
        line += " (used today)"
    return line


def sheet_controls(turn: Turn, mouse: Mouse) -> list[Control]:
    """The controls for what a mouse is still owed: its oldest ageing, and its free gear."""
    controls: list[Control] = []
    ageings = Ageing.owed_to(turn, mouse)
    if ageings:
        controls.append(ageings[0].button("Age", "age"))
    free_gear = FreeGear.owed_to(turn, mouse)
    if free_gear:
        controls += free_gear[0].controls(turn)
    return controls


def party(turn: Turn) -> Card:
    calendar = turn.campaign.one(Calendar)
    lines = [calendar.date]
    if calendar.omen:
        lines.append(f"Omen: {calendar.omen}")
    if not turn.groups():
        lines.append(f"No mice yet. Make one with {code('/character create')}.")

    sections = [_group_section(turn, group) for group in turn.groups()]
    companies = turn.campaign.one(Land).companies
    sections.append(Section("Companies", [f"{name}: Mousepower {mice}" for name, mice in companies.items()]))

    controls: list[Control] = []
    if turn.campaign.one(WorldMap).hexes:
        controls.append(MAP)
    return Card(
        f"Party · {turn.campaign.setup.name}",
        lines,
        sections=sections,
        tone=_SEASON_TONES[calendar.season],
        controls=controls,
    )


def _group_section(turn: Turn, group: str) -> Section:
    heading = [group_name(group)]
    here = whereabouts(turn, group)
    if here:
        heading.append(turn.campaign.one(WorldMap).label(here))
    if group in turn.campaign.one(Calendar).behind:
        heading.append(f"still on day {day_of_season(turn, today(turn, group))}")

    mice = turn.members(Mouse, group)
    lines = [f"{bold(mouse.name)}: {glance(turn, mouse)}" for mouse in mice]
    if group != AWAY:
        days = sum(mouse.supplies for mouse in mice) // len(mice)  # each mouse eats one supply a day
        lines.append(f"Supplies for {plural(days, 'day')} of travel, if shared.")
    return Section(dotted(*heading), lines)
