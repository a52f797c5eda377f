"""The arcana that a sheet has, and which of their moves and consequences the sheet has gained."""

from typing import NamedTuple

from bot.core import names
from bot.core.turn import Turn
from bot.games.stonetop.arcana_state import OwnArcanum, Progress
from bot.games.stonetop.content.arcanum import (
    Arcanum,
    ArcanumEntry,
    ArcanumFollower,
    ArcanumMove,
    Consequence,
    FollowersEntry,
    Step,
    find_entry,
    is_printed,
    printed_arcanum,
)
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.state import Follower, Sheet

_UNWRITTEN_OUTCOME = "The GM says what happens."
_CONSEQUENCES_FOR_A_CHOICE = 2


class HeldArcanum(NamedTuple):
    """One arcanum on one sheet."""

    bearer: Sheet
    item: Item
    progress: Progress
    arcanum: Arcanum

    @property
    def is_unlocked(self) -> bool:
        return self.progress.unlocks > 0

    @property
    def players_may_read_the_back(self) -> bool:
        """The GM hands the back over (Book I, p. 440). Whoever must choose from the back reads it too."""
        has_earned_a_choice = choices_earned(self.arcanum, self.progress) > 0
        return self.progress.back_is_shown or self.is_unlocked or has_earned_a_choice


def held_arcana(turn: Turn, who: Sheet) -> list[HeldArcanum]:
    """Every arcanum on a sheet, carried or not."""
    held = []
    for item in who.all_items:
        if item.arcanum:
            held.append(HeldArcanum(who, item, item.arcanum, _text_of(turn, item, item.arcanum)))
    return held


def arcana_in_play(turn: Turn) -> list[HeldArcanum]:
    """Every arcanum on any sheet. Only the sheets whose stored text has an arcanum's progress are loaded."""
    held = []
    for sheet in turn.campaign.mentioning(Sheet, ["arcanum_id"]):
        held += held_arcana(turn, sheet)
    return held


def _text_of(turn: Turn, item: Item, progress: Progress) -> Arcanum:
    if is_printed(progress.arcanum_id):
        return printed_arcanum(progress.arcanum_id)
    own = turn.campaign.find(OwnArcanum, progress.arcanum_id)
    if own:
        return as_arcanum(own)
    return Arcanum(id=progress.arcanum_id, name=item.name, about="This campaign no longer has its text.")


# The table's own arcana


def as_arcanum(own: OwnArcanum) -> Arcanum:
    """One of the table's own arcana, in the shape that the book's have."""
    steps = [Step(id=str(number), text=text) for number, text in enumerate(own.steps, start=1)]
    consequences = []
    for number, text in enumerate(own.consequences, start=1):
        consequences.append(Consequence(arcanum_id=own.id, name=f"No. {number}", about=text, passing=True))
    move = ArcanumMove(arcanum_id=own.id, **_move_of(own).model_dump())
    return Arcanum(
        id=own.id,
        is_major=bool(consequences),
        name=own.name,
        about=own.about,
        marks=own.marks,
        steps=steps,
        moves=[move],
        consequences=consequences,
    )


def _move_of(own: OwnArcanum) -> Move:
    return Move(
        name=own.move_name,
        about=own.move_about,
        stat=own.stat,
        strong=own.strong or _UNWRITTEN_OUTCOME,
        weak=own.weak or _UNWRITTEN_OUTCOME,
        miss=own.miss or _UNWRITTEN_OUTCOME,
    )


def unlocked_own_moves(turn: Turn, who: Sheet | None = None) -> list[Move]:
    """The moves of the table's own arcana that a sheet has unlocked, or with no sheet, that anybody has."""
    if not turn.campaign.ids(OwnArcanum):
        return []
    if who:
        candidates = held_arcana(turn, who)
    else:
        candidates = arcana_in_play(turn)
    moves = []
    for held in candidates:
        own = turn.campaign.find(OwnArcanum, held.arcanum.id)
        if own and held.is_unlocked:
            moves.append(_move_of(own))
    return moves


# What has been earned


def steps_done(arcanum: Arcanum, progress: Progress) -> int:
    """How many requirements are met. The steps that stand for each other are one requirement."""
    done = [step for step in arcanum.steps if progress.steps.count(step.id) >= step.boxes]
    return _count_requirements(done)


def steps_needed(arcanum: Arcanum) -> int:
    return arcanum.steps_needed or _count_requirements(arcanum.steps)


def _count_requirements(steps: list[Step]) -> int:
    single_steps = [step for step in steps if not step.either]
    groups = {step.either for step in steps if step.either}
    return len(single_steps) + len(groups)


def can_unlock(arcanum: Arcanum, progress: Progress) -> bool:
    if progress.unlocks and not arcanum.repeats:
        return False
    return progress.marks >= arcanum.marks and steps_done(arcanum, progress) >= steps_needed(arcanum)


def progress_figure(arcanum: Arcanum, progress: Progress) -> str:
    """Such as `Marks 1/3`, `Steps 2/4` or `unlocked`."""
    if progress.unlocks:
        return "unlocked"
    if arcanum.marks:
        return f"Marks {progress.marks}/{arcanum.marks}"
    return f"Steps {steps_done(arcanum, progress)}/{steps_needed(arcanum)}"


def choices_earned(arcanum: Arcanum, progress: Progress) -> int:
    """How many moves the bearer may have chosen from the back by now.

    The arcanum's `choose_on` lists the occasions that each earn one choice.
    """
    earned_by_occasion = {"mark": progress.marks}
    if progress.unlocks:
        earned_by_occasion |= {
            "unlock": progress.unlocks,
            "later unlock": progress.unlocks - 1,
            "extra mark": progress.extra_marks,
            "extra step": max(steps_done(arcanum, progress) - steps_needed(arcanum), 0),
            "second consequence": len(progress.consequences) // _CONSEQUENCES_FOR_A_CHOICE,
        }
    return sum(earned_by_occasion.get(occasion, 0) for occasion in arcanum.choose_on)


def open_choices(arcanum: Arcanum, progress: Progress) -> list[ArcanumMove]:
    """The moves to choose among now. Empty while no choice is due."""
    if len(progress.chosen) >= choices_earned(arcanum, progress):
        return []
    chosen_names = {move.name for move in arcanum.moves if move.key in progress.chosen}
    options = []
    for move in arcanum.moves:
        if move.gained == "choice" and move.name not in chosen_names and chosen_names.issuperset(move.needs):
            options.append(move)
    return options


def gained_moves(arcanum: Arcanum, progress: Progress) -> list[ArcanumMove]:
    return [move for move in arcanum.moves if _is_gained(move, progress)]


def _is_gained(move: ArcanumMove, progress: Progress) -> bool:
    is_unlocked = progress.unlocks > 0
    match move.gained:
        case "front":
            return not (move.until_unlocked and is_unlocked)
        case "unlock":
            return is_unlocked
        case "choice":
            return move.key in progress.chosen
        case "consequences":
            return is_unlocked and len(progress.consequences) >= move.consequences
        case "made":  # Such a move comes with the item that was made, and not with the arcanum.
            return False


def marked_consequences(arcanum: Arcanum, progress: Progress) -> list[Consequence]:
    return [consequence for consequence in arcanum.consequences if consequence.key in progress.consequences]


# The entries that a sheet holds


class EntryIds(NamedTuple):
    """The ids of the entries that a sheet has from the book's arcana."""

    at_hand: tuple[str, ...] = ()
    stored: tuple[str, ...] = ()  # of the arcana that are owned and not carried


def entry_ids(who: Sheet) -> EntryIds:
    at_hand: list[str] = []
    stored: list[str] = []
    for item in who.kit:
        if item.arcanum or item.made_as:
            at_hand += _entry_ids_of(item)
    for item in who.possessions:
        if item.arcanum and not item.immobile:
            stored += _entry_ids_of(item)
        elif item.arcanum or item.made_as:
            at_hand += _entry_ids_of(item)
    at_hand += [entry.id for entry in lasting_entries(who)]
    if isinstance(who, Follower) and find_entry(who.origin):
        at_hand.append(who.origin)
    only_stored = [entry_id for entry_id in stored if entry_id not in at_hand]
    return EntryIds(tuple(dict.fromkeys(at_hand)), tuple(dict.fromkeys(only_stored)))


def _entry_ids_of(item: Item) -> list[str]:
    if item.made_as:
        return [move.id for move in moves_of_made_item(item.made_as)]
    progress = item.arcanum
    if progress is None or not is_printed(progress.arcanum_id):
        return []
    arcanum = printed_arcanum(progress.arcanum_id)
    entries: list[ArcanumEntry] = [*gained_moves(arcanum, progress)]
    entries += [marked for marked in marked_consequences(arcanum, progress) if marked.on_arcanum]
    return [entry.id for entry in entries]


def moves_of_made_item(made_as: str) -> list[ArcanumMove]:
    """The moves that come with an item that an arcanum made. `made_as` is that field of the item."""
    arcanum_id, _, made = made_as.partition(".")
    if not is_printed(arcanum_id):
        return []
    return [move for move in printed_arcanum(arcanum_id).moves if move.made == made]


def lasting_entries(who: Sheet) -> list[ArcanumEntry]:
    """What arcana have left on a person: consequences, and some moves for as long as their counters last."""
    entries = []
    for entry_id in who.left_by_arcana:
        entry = find_entry(entry_id)
        if entry and (isinstance(entry, Consequence) or _holds_a_counter_of(who, entry)):
            entries.append(entry)
    return entries


def leave_move_on(who: Sheet, move: ArcanumMove) -> None:
    """Let a person keep a move for as long as they hold any of its counters, whoever has the arcanum."""
    if move.counters and move.id not in who.left_by_arcana:
        who.left_by_arcana.append(move.id)


def consequences_on(who: Sheet) -> list[Consequence]:
    """The consequences that stay with a person, whoever has their arcana now."""
    return [entry for entry in lasting_entries(who) if isinstance(entry, Consequence)]


def consequence_that_bars_recover(who: Sheet) -> Consequence | None:
    for consequence in consequences_on(who):
        if consequence.bars_recover:
            return consequence
    return None


def forced_fates(who: Sheet) -> dict[str, Consequence]:
    """What a miss at Death's Door must make of a person, such as `ghost`, and the consequence that does."""
    fates: dict[str, Consequence] = {}
    for consequence in consequences_on(who):
        if consequence.after_death:
            fates[consequence.after_death] = consequence
    return fates


def _holds_a_counter_of(who: Sheet, entry: ArcanumEntry) -> bool:
    for counter in who.counters:
        if counter.value > 0 and any(names.same(counter.name, name) for name in entry.counters):
            return True
    return False


# Followers that come from arcana


def printed_follower(who: Sheet) -> ArcanumFollower | None:
    """The stat block in an arcanum's file, if the sheet is a follower that came from an arcanum."""
    if not isinstance(who, Follower):
        return None
    entry = find_entry(who.origin)
    if not isinstance(entry, FollowersEntry):
        return None
    return printed_arcanum(entry.arcanum_id).followers.get(entry.follower_id)


def needs_repairs(who: Sheet) -> bool:
    """Whether the sheet is a made thing, which rest and supplies do not heal."""
    printed = printed_follower(who)
    return printed is not None and printed.needs_repairs


def can_gain_loyalty(follower: Follower) -> bool:
    printed = printed_follower(follower)
    return printed is None or printed.gains_loyalty
