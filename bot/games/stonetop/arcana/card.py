"""The card of one arcanum: how far it is unlocked, and a button for whatever comes next.

The card's buttons are shortcuts, so they keep working for as long as anybody has the arcanum. A button that
changes something carries a stamp of the progress that it was drawn for, so a second press changes nothing.
"""

from zlib import crc32

from bot.common.text_pages import height_of
from bot.core.card import MENU_SIZE, Card, Control, Option, Shortcut, ShortcutMenu
from bot.core.shortcuts import ID
from bot.core.text import bold, clip, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop import held_arcana
from bot.games.stonetop.arcana import progress as rules
from bot.games.stonetop.arcana import reading
from bot.games.stonetop.content.arcanum import ArcanumEntry, is_printed
from bot.games.stonetop.held_arcana import HeldArcanum

PRESS = "arcanum"
PRESS_ARGUMENT = f"{ID}:[0-9a-f]{{4}}:[a-z]+:[^:]*"  # an item's id, a stamp, a verb, and what the verb is for
OPEN = "open-arcanum"  # its argument is an item's id
CORRECTIONS = "correct-arcanum"  # its argument is an item's id

LONGEST_OPTION = 100  # of a menu option's label or description
_MOST_HEIGHT = 13  # of the card's text, in lines on a phone; its menus and buttons take the rest


def stamp(held: HeldArcanum) -> str:
    """Four characters that change whenever a box is marked or cleared on the arcanum."""
    marked = held.progress.model_dump_json(exclude={"back_is_shown"})
    return f"{crc32(marked.encode()):08x}"[:4]


def argument_for(held: HeldArcanum, verb: str, target: str = "") -> str:
    return f"{held.item.id}:{stamp(held)}:{verb}:{target}"


def title_of(held: HeldArcanum) -> str:
    return dotted(held.item.name, held.bearer.name)


def arcanum_card(turn: Turn, held: HeldArcanum, news: list[str] | None = None) -> Card:
    """`news` says what has just happened, and stands first."""
    lines = [*(news or []), *_state_lines(held)]
    # The description and the figures are also behind Its front, so a full card or any news leaves them out.
    if not news:
        for optional_line in (reading.figures_line(held.item), _description(held)):
            if height_of([optional_line, *lines]) <= _MOST_HEIGHT:
                lines.insert(0, optional_line)
    return Card(
        title_of(held),
        [line for line in lines if line],
        footer=reading.source_line(held.arcanum),
        controls=[*_menus(held), *_buttons(held)],
        logged=news,
    )


def _description(held: HeldArcanum) -> str:
    if held.is_unlocked and not held.arcanum.is_major:
        return held.arcanum.back.about
    return held.arcanum.about


def _state_lines(held: HeldArcanum) -> list[str]:
    arcanum = held.arcanum
    lines = []
    if held.is_unlocked:
        lines.append(reading.UNLOCKED)
    has_boxes_left = rules.takes_a_mark(held) or rules.open_steps(held)
    if has_boxes_left or not held.is_unlocked:
        lines += _requirement_lines(held)
    move_names = [move.name for move in held_arcana.gained_moves(arcanum, held.progress)]
    if move_names:
        lines.append(f"{bold('Moves')}: {', '.join(move_names)}")
    if move_names and not is_printed(arcanum.id):
        lines.append(f"Make it with {code(f'/move name:{move_names[0]}')}.")
    lines.append(reading.marked_line(held))
    return lines


def _requirement_lines(held: HeldArcanum) -> list[str]:
    """Steps that would overfill the card are only counted. The menu and Its front still list them."""
    lines = reading.requirement_lines(held.arcanum, held.progress)
    if held.arcanum.steps and (held.is_unlocked or height_of(lines) > _MOST_HEIGHT):
        return lines[: -len(held.arcanum.steps)]
    return lines


def _menus(held: HeldArcanum) -> list[Control]:
    menus: list[Control] = []
    steps = []
    for step in rules.open_steps(held):
        steps.append(Option(argument_for(held, "tick", step.id), clip(step.text, LONGEST_OPTION)))
    if steps:
        menus.append(ShortcutMenu("Tick a step", PRESS, steps, in_place=True))

    choices = []
    for move in held_arcana.open_choices(held.arcanum, held.progress):
        choices.append(option_for(move, argument_for(held, "choose", move.key)))
    if choices:
        menus.append(ShortcutMenu("Choose a new move", PRESS, choices, in_place=True, number=1))

    moves = []
    for move in held_arcana.gained_moves(held.arcanum, held.progress):
        if move.can_be_made and is_printed(held.arcanum.id):
            moves.append(option_for(move, f"{held.bearer.id}:{move.id}"))
    if moves:
        menus.append(ShortcutMenu("Make a move", "move", moves[:MENU_SIZE]))
    return menus


def option_for(entry: ArcanumEntry, value: str) -> Option:
    return Option(value, entry.name, clip(entry.about, LONGEST_OPTION))


def _buttons(held: HeldArcanum) -> list[Control]:
    buttons: list[Control] = []
    if held_arcana.can_unlock(held.arcanum, held.progress):
        buttons.append(
            Shortcut("Unlock", PRESS, argument_for(held, "unlock"), in_place=True, style="success")
        )
    elif rules.takes_a_mark(held):
        buttons.append(Shortcut("Mark", PRESS, argument_for(held, "mark"), in_place=True, style="primary"))
    buttons += reading.read_buttons(held)
    buttons.append(Shortcut("More", CORRECTIONS, held.item.id))
    return buttons


def front_cards(turn: Turn, held: HeldArcanum) -> Card:
    """The whole front, for when the arcanum is found. A long front takes a second card for its boxes."""
    card = arcanum_card(turn, held)
    description = [held.arcanum.about, reading.figures_line(held.item)]
    if all(line in card.lines for line in description if line):
        return card
    card.lines = [line for line in card.lines if line not in description]
    return Card(title_of(held), description, then=[card])
