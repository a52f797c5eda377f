"""The text of an arcanum's front and back, and who may read each."""

from bot.common.text_pages import page_of_lines
from bot.core.card import Card, Control, Shortcut
from bot.core.printed_sheet import Block, Paragraph
from bot.core.refusal import Refusal
from bot.core.shortcuts import ID, NUMBER
from bot.core.text import bold, dotted, italic, listing, plural
from bot.core.turn import Turn
from bot.games.stonetop import held_arcana
from bot.games.stonetop.arcana import finding
from bot.games.stonetop.arcana_state import OwnArcanum, Progress
from bot.games.stonetop.content.arcanum import (
    NO_PRINTED_HP,
    Arcanum,
    ArcanumEntry,
    ArcanumMove,
    Consequence,
    Step,
    find_entry,
    is_printed,
    printed_arcanum,
)
from bot.games.stonetop.content.entries import Table
from bot.games.stonetop.effects.actions import counters_spent_by
from bot.games.stonetop.effects.library import effects_of
from bot.games.stonetop.gear import arcanum_items, inventory
from bot.games.stonetop.held_arcana import HeldArcanum
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.moves.explaining import explain_move, follower_lines
from bot.games.stonetop.moves.explaining_picks import pick_lines
from bot.games.stonetop.state import Follower, Sheet

READ = "read-arcanum"
# A side or `consequences`, with an item's id; or `preview`, with an arcanum's id. Then a page index.
READ_ARGUMENT = f"(front|back|consequences|preview):{ID}:{NUMBER}"
HAND_OVER = "hand-over"  # the GM's shortcut that lets the players read the back
UNLOCKED = bold("Unlocked")

_GUESSED_BOXES = "The boxes and their order are the bot's reading. The book's card outranks them."
_PAGE_HEIGHT = 17  # in lines on a phone


def source_line(arcanum: Arcanum) -> str:
    if not arcanum.page:
        return "An arcanum of this table's own"
    if arcanum.is_major:
        return f"Major arcanum · Book II, p. {arcanum.page}"
    return f"Minor arcanum · Book II, p. {arcanum.page}"


def figures_line(item: Item) -> str:
    """Such as `◆ close, messy, +1 damage`."""
    traits = inventory.traits(item.model_copy(update={"arcanum": None}))
    words = f"{inventory.diamonds(item.load)} {', '.join(traits)}".strip()
    if not words:
        return ""
    return italic(words)


def _printed_figures_line(figures: Table) -> str:
    return figures_line(Item(name="Arcanum", **figures))


def requirement_lines(arcanum: Arcanum, progress: Progress) -> list[str]:
    """The marks and the steps that unlock the arcanum, as far as they have been made."""
    lines = []
    if arcanum.marks:
        circles = "●" * progress.marks + "○" * (arcanum.marks - progress.marks)
        lines.append(f"{bold(f'Marks {progress.marks}/{arcanum.marks}')} {circles}")
        if arcanum.mark_when:
            lines.append(f"Mark for {arcanum.mark_when}.")
    if arcanum.steps:
        lines.append(bold(steps_figure(arcanum, progress)))
    groups_begun = set()
    for step in arcanum.steps:
        lines.append(_step_line(step, progress, is_an_alternative=step.either in groups_begun))
        if step.either:
            groups_begun.add(step.either)
    return lines


def _boxes(ticked: int, in_all: int) -> str:
    return "■" * ticked + "□" * (in_all - ticked)


def steps_figure(arcanum: Arcanum, progress: Progress) -> str:
    return f"Steps {held_arcana.steps_done(arcanum, progress)}/{held_arcana.steps_needed(arcanum)}"


def _step_line(step: Step, progress: Progress, *, is_an_alternative: bool) -> str:
    boxes = _boxes(progress.steps.count(step.id), step.boxes)
    if is_an_alternative:
        return f"{italic('or')} {boxes} {step.text}"
    return f"{boxes} {step.text}"


# The two sides


def front_lines(turn: Turn, arcanum: Arcanum, progress: Progress) -> list[str]:
    lines = [_printed_figures_line(arcanum_items.figures_of_front(turn, arcanum)), arcanum.about]
    lines += requirement_lines(arcanum, progress)
    for move in arcanum.moves:
        if move.gained == "front":
            lines += _entry_lines(move, heading=bold(move.name))
    return [line for line in lines if line]


def back_lines(arcanum: Arcanum, progress: Progress) -> list[str]:
    back = arcanum.back
    lines = [back.about]
    if back.item is not None:
        lines.append(_printed_figures_line(back.item))
    for move in arcanum.moves:
        if move.gained != "front":
            lines += _entry_lines(move, heading=dotted(bold(move.name), _how_gained(move, progress)))
    for follower in arcanum.followers.values():
        lines += [f"{bold(follower.name)}, a follower", *follower_lines(follower)]
        if not follower.has_printed_hp:
            lines.append(NO_PRINTED_HP)
    lines += consequence_lines(arcanum, progress)
    return [line for line in lines if line]


def consequence_lines(arcanum: Arcanum, progress: Progress) -> list[str]:
    if not arcanum.consequences:
        return []
    lines = [bold("Consequences")]
    for consequence in arcanum.consequences:
        boxes = _boxes(progress.consequences.count(consequence.key), consequence.boxes)
        line = f"{boxes} {bold(consequence.name)}: {consequence.about}"
        if consequence.after:
            line += f" It comes after {consequence.after}."
        lines.append(line)
    if is_printed(arcanum.id):
        lines.append(italic(_GUESSED_BOXES))
    return lines


def _how_gained(move: ArcanumMove, progress: Progress) -> str:
    if move.gained == "consequences":
        return f"after {plural(move.consequences, 'consequence')}"
    if move.gained != "choice":
        return ""
    if move.key in progress.chosen:
        return "chosen"
    if move.needs:
        return f"to choose, after {listing(move.needs)}"
    return "to choose"


def _entry_lines(entry: ArcanumEntry, heading: str) -> list[str]:
    """The heading shares a line with the summary, so that a page never ends on a heading."""
    summary, *other_lines = entry_text(entry).split("\n")
    return [f"{heading}: {summary}", *other_lines]


def entry_text(entry: ArcanumEntry) -> str:
    return "\n".join([explain_move(entry), *pick_lines(entry)])


# The private pages behind Its front and Its back


def read_buttons(held: HeldArcanum) -> list[Control]:
    return [
        Shortcut("Its front", READ, f"front:{held.item.id}:0"),
        Shortcut("Its back", READ, f"back:{held.item.id}:0"),
    ]


def read(turn: Turn, argument: str) -> Card:
    side, key, page_index = argument.split(":")
    if side == "preview":
        return preview(turn, _any_arcanum(turn, key), int(page_index))
    held = finding.get_by_item(turn, key)
    arcanum = held.arcanum
    if side == "front":
        title = dotted(arcanum.name, "front")
        return _page(title, arcanum, front_lines(turn, arcanum, held.progress), argument)

    if not held.players_may_read_the_back and not turn.is_gm:
        raise Refusal(
            f"The back of {held.item.name} is still to be learned. The GM can hand it over, perhaps for a "
            "hit to Know Things (Book I, p. 440). Unlocking the arcanum shows the back too."
        )
    title = dotted(arcanum.back.name or arcanum.name, "back")
    lines = back_lines(arcanum, held.progress)
    if side == "consequences":
        lines = consequence_lines(arcanum, held.progress)
    card = _page(title, arcanum, lines, argument)
    if not held.players_may_read_the_back:
        card.secret = True
        card.controls.append(Shortcut("Hand it over", HAND_OVER, held.item.id, style="primary"))
    return card


def preview(turn: Turn, arcanum: Arcanum, page_index: int = 0) -> Card:
    """Both sides of any arcanum, for a GM."""
    card = both_sides(turn, arcanum, READ, f"preview:{arcanum.id}:{page_index}")
    card.secret = True
    return card


def both_sides(turn: Turn, arcanum: Arcanum, shortcut: str, argument: str) -> Card:
    """A page of an arcanum that nobody has. `shortcut` turns the pages, and `argument` ends with an index."""
    unmarked = Progress(arcanum_id=arcanum.id)
    lines = front_lines(turn, arcanum, unmarked)
    lines += [bold(dotted("The back", arcanum.back.name)), *back_lines(arcanum, unmarked)]
    return _page(arcanum.name, arcanum, lines, argument, shortcut)


def _any_arcanum(turn: Turn, arcanum_id: str) -> Arcanum:
    turn.require_gm("read an arcanum that is not in play")
    if is_printed(arcanum_id):
        return printed_arcanum(arcanum_id)
    return held_arcana.as_arcanum(turn.campaign.get(OwnArcanum, arcanum_id))


def _page(title: str, arcanum: Arcanum, lines: list[str], argument: str, shortcut: str = READ) -> Card:
    argument_start, _, page_index = argument.rpartition(":")
    page = page_of_lines(lines, int(page_index), _PAGE_HEIGHT)
    return Card(
        title,
        list(page.items),
        footer=dotted(source_line(arcanum), page.position),
        controls=page.buttons(shortcut, f"{argument_start}:"),
        private=True,
    )


# /help


def topics(turn: Turn) -> dict[str, str]:
    """What the players may read of the arcana in play, by name. No other arcanum is a topic."""
    explained: dict[str, str] = {}
    entries: list[ArcanumEntry] = []
    for held in held_arcana.arcana_in_play(turn):
        arcanum = held.arcanum
        explained[arcanum.name] = _with_source(front_lines(turn, arcanum, held.progress), arcanum)
        if held.players_may_read_the_back:
            entries += arcanum.moves
        else:
            entries += held_arcana.gained_moves(arcanum, held.progress)
        if held.players_may_read_the_back and arcanum.back.name:
            explained[arcanum.back.name] = _with_source(back_lines(arcanum, held.progress), arcanum)
        if is_printed(arcanum.id):
            entries += held_arcana.marked_consequences(arcanum, held.progress)
    entries += _entries_without_their_arcanum(turn)

    for entry in entries:
        if entry.name not in explained:
            explained[entry.name] = entry_text(entry)
        elif entry.about not in explained[entry.name]:  # The move has the name on its arcanum's front.
            explained[entry.name] += f"\n{entry_text(entry)}"
    for entry in entries:
        for word in _counters_and_labels(entry):
            explained.setdefault(word, f"{bold(entry.name)}\n{entry_text(entry)}")
    return explained


def _with_source(lines: list[str], arcanum: Arcanum) -> str:
    return "\n".join([*lines, source_line(arcanum)])


def _entries_without_their_arcanum(turn: Turn) -> list[ArcanumEntry]:
    """What arcana have left on people, their followers, and the moves of the items that arcana have made."""
    entries: list[ArcanumEntry] = []
    for sheet in turn.in_play(Sheet):
        entries += held_arcana.lasting_entries(sheet)
        if isinstance(sheet, Follower):
            entries += _entries_of_follower(sheet)
        for item in sheet.all_items:
            entries += held_arcana.moves_of_made_item(item.made_as)
    return entries


def _entries_of_follower(follower: Follower) -> list[ArcanumEntry]:
    entry = find_entry(follower.origin)
    if entry is None:
        return []
    return [entry]


def _counters_and_labels(entry: ArcanumEntry) -> list[str]:
    """The words that an entry puts on sheets and buttons. `Drink: regain HP` is `Drink`."""
    effects = effects_of(entry)
    words = [*entry.counter_names, *(f"Spend {counter}" for counter in counters_spent_by(effects.buttons))]
    words += [effect.label.partition(": ")[0] for effect in (*effects.buttons, *effects.picks)]
    return words


# The PDF


def printed_block(turn: Turn, who: Sheet) -> Block:
    """Each arcanum with its progress. The moves that the arcana give are printed among the sheet's moves."""
    paragraphs = []
    for held in held_arcana.held_arcana(turn, who):
        arcanum = held.arcanum
        lines = [source_line(arcanum), arcanum.about, *requirement_lines(arcanum, held.progress)]
        if held.is_unlocked:
            lines += ["Unlocked.", arcanum.back.about]
        lines.append(marked_line(held))
        paragraphs.append(Paragraph(held.item.name, "\n".join(line for line in lines if line)))
    return Block("Arcana", paragraphs)


def marked_line(held: HeldArcanum) -> str:
    """The consequences that are marked, by name. Empty if none is."""
    marked: list[Consequence] = held_arcana.marked_consequences(held.arcanum, held.progress)
    if not marked:
        return ""
    heading = bold(f"Consequences {len(held.progress.consequences)}")
    return f"{heading}: {', '.join(consequence.name for consequence in marked)}"
