"""More, on an arcanum's card: marking a consequence that no roll brought, and taking any mark back."""

from bot.core.card import MENU_SIZE, Card, Control, Option, Shortcut, ShortcutMenu
from bot.core.refusal import Refusal
from bot.core.text import clip, code
from bot.core.turn import Turn
from bot.games.stonetop import held_arcana
from bot.games.stonetop.arcana import finding
from bot.games.stonetop.arcana import progress as rules
from bot.games.stonetop.arcana.card import LONGEST_OPTION, PRESS, argument_for, title_of
from bot.games.stonetop.arcana.consequences import open_consequences
from bot.games.stonetop.held_arcana import HeldArcanum


def more(turn: Turn, item_id: str) -> Card:
    held = finding.get_by_item(turn, item_id)
    finding.require_control(turn, held)
    lines = []
    controls: list[Control] = []

    options = []
    for correction, label in _corrections(turn, held).items():
        options.append(Option(argument_for(held, "correct", correction), clip(label, LONGEST_OPTION)))
    if options:
        lines.append("A correction changes only the boxes. HP, an instinct and the like stay as they are.")
        controls.append(ShortcutMenu("Correct it", PRESS, options[:MENU_SIZE]))
    if held.arcanum.is_major and options:
        lines.append("A new bearer usually starts afresh (Book I, p. 442).")
    if open_consequences(held) and (held.players_may_read_the_back or turn.is_gm):
        controls.append(Shortcut("Mark a consequence", PRESS, argument_for(held, "consequence")))
    if not controls:
        lines.append("Nothing is marked yet, so there is nothing to correct.")
    return Card(title_of(held), lines, controls=controls, private=True)


def _corrections(turn: Turn, held: HeldArcanum) -> dict[str, str]:
    """The label of each correction that can be made now. A correction is a verb, a slash and any target."""
    arcanum, progress = held.arcanum, held.progress
    labels = {}
    if progress.marks or progress.extra_marks:
        labels["erase/"] = "Erase a mark"
    for step in arcanum.steps:
        if step.id in progress.steps:
            labels[f"untick/{step.id}"] = f"Untick: {step.text}"
    for move in arcanum.moves:
        if move.key in progress.chosen:
            labels[f"forget/{move.key}"] = f"Give up: {move.name}"
    for consequence in held_arcana.marked_consequences(arcanum, progress):
        labels[f"unmark/{consequence.key}"] = f"Unmark: {consequence.name}"
    if held.is_unlocked:
        labels["lock/"] = "Lock it again"
    if labels:
        labels["afresh/"] = "Start afresh"
    if turn.is_gm and not held.is_unlocked:
        labels["fill/"] = "Fill every box"
    return labels


def correct(turn: Turn, held: HeldArcanum, correction: str) -> str:
    """Make a correction, and return a line that says which."""
    labels = _corrections(turn, held)
    if correction not in labels:
        raise Refusal(f"That needs no correcting now. {code('/arcanum show')} has {held.item.name} as it is.")
    verb, _, target = correction.partition("/")
    progress = held.progress
    match verb:
        case "erase":
            _erase_a_mark(held)
        case "untick":
            progress.steps.remove(target)
        case "forget":
            progress.chosen.remove(target)
        case "unmark":
            _unmark(held, target)
        case "lock":
            rules.lock_again(turn, held)
        case "afresh":
            _start_afresh(turn, held)
        case "fill":
            fill_every_box(held)
    return f"Corrected · {labels[correction]}"


def _erase_a_mark(held: HeldArcanum) -> None:
    if held.progress.extra_marks:
        held.progress.extra_marks -= 1
    else:
        held.progress.marks -= 1


def _unmark(held: HeldArcanum, key: str) -> None:
    held.progress.consequences.remove(key)
    entry_id = f"{held.arcanum.id}.{key}"
    if key not in held.progress.consequences and entry_id in held.bearer.left_by_arcana:
        held.bearer.left_by_arcana.remove(entry_id)


def _start_afresh(turn: Turn, held: HeldArcanum) -> None:
    """Clear all that a bearer has marked. A consequence that changed the arcanum itself stays."""
    progress = held.progress
    progress.back_is_shown = held.players_may_read_the_back
    while held.is_unlocked:
        rules.lock_again(turn, held)
    on_the_arcanum = {consequence.key for consequence in held.arcanum.consequences if consequence.on_arcanum}
    progress.consequences = [key for key in progress.consequences if key in on_the_arcanum]
    progress.marks, progress.extra_marks = 0, 0
    progress.steps, progress.chosen = [], []


def fill_every_box(held: HeldArcanum) -> None:
    """Make all the marks and tick all the steps, with none of the steps' effects."""
    held.progress.marks = held.arcanum.marks
    held.progress.steps = []
    for step in held.arcanum.steps:
        held.progress.steps += [step.id] * step.boxes
