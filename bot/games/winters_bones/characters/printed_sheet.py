"""The whole of a mouse's sheet, for its PDF."""

from bot.common import counters
from bot.core.printed_sheet import Block, Figure, Paragraph, PrintedSheet, filled_in
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.winters_bones.characters.sheet import reminders, states
from bot.games.winters_bones.gear.pack import describe_pack
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.skills import SKILLS


def printed_sheet(turn: Turn, mouse: Mouse) -> PrintedSheet:
    subtitle = mouse.calling
    if not mouse.in_play:
        subtitle = dotted(subtitle, mouse.status)

    skills = [Figure(skill, str(mouse.rating(skill))) for skill in SKILLS]
    figures = [
        Figure("Resolve", f"{mouse.resolve}/{mouse.max_resolve}"),
        Figure("Movement", str(mouse.movement)),
        Figure("Slots", f"{mouse.slots_used}/{mouse.slots}"),
        Figure("Supplies", str(mouse.supplies)),
        Figure("Waxbits", str(mouse.waxbits)),
        Figure("Winters", str(mouse.winters)),
        *counters.printed_figures(turn, mouse),
    ]

    about = filled_in({"Description": mouse.description, "At present": dotted(*states(mouse))})
    about += [Paragraph(text=reminder) for reminder in reminders(turn, mouse)]
    blocks = [
        Block("About", about),
        Block("Calling", _calling(mouse)),
        Block("Carrying", [Paragraph(text=item) for item in describe_pack(mouse)]),
        Block("Touched by the Deep", [Paragraph(text=mark) for mark in mouse.touched]),
    ]
    if mouse.notes:
        blocks.append(Block("Notes", [Paragraph(text=mouse.notes)]))
    return PrintedSheet(mouse.name, subtitle, [figures, skills], blocks)


def _calling(mouse: Mouse) -> list[Paragraph]:
    calling = mouse.calling_rules
    return [
        Paragraph(calling.name, calling.about),
        Paragraph(f"Knack: {calling.knack.name}", calling.knack.text),
        Paragraph(f"Coup De Grâce: {calling.coup.name}", f"Once a day. {calling.coup.text}"),
    ]
