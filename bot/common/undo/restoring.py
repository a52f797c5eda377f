"""Whether an entry can be undone now, and putting its documents back.

When a later entry stands in the way, the refusal names that entry and says who can undo it first.

An "image" is an entry's `Change` to one document, and its "sides" are that document before and after.
"""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.common import history, invariants
from bot.common.undo.entries import actor_may_undo, change_behind
from bot.common.undo.reverting import Conflict, Path, piece_at, reverted
from bot.common.undo.room import Room
from bot.core import limits, names
from bot.core.campaign import Change
from bot.core.documents import Character, Document, Named
from bot.core.journal import JournalEntry
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, code
from bot.core.turn import Turn

_USE_SET = f"Any value can be corrected with a {code('set')} command"


def undoable_changes(turn: Turn, entry: JournalEntry) -> Sequence[Change]:
    """The changes that an entry made. Refuses unless the entry can be undone, and the actor may undo it."""
    if entry.reverts:
        verb, participle = "redo", "redone"
    else:
        verb, participle = "undo", "undone"

    if entry.guarded and not turn.is_gm:
        raise Refusal(
            f"Only a GM can {verb} that, as it touched the GM's side of the game. "
            f"Ask them to use {code('/undo change')}."
        )
    if entry.undone:
        raise Refusal(f"That is already {participle}. See {code('/history')}.")
    changes = None
    if entry.undoable:
        changes = turn.journal.changes(entry)
    if changes is None:
        problem = f"cannot be {participle}"
        if entry.undoable and datetime.now(UTC) - entry.at > limits.UNDO_LASTS:
            problem = f"is too old to {verb}"
        raise Refusal(
            f"{bold(entry.title)} {problem}. "
            f"{_USE_SET}, and {code('/undo change')} lists what can still be undone."
        )
    if not actor_may_undo(turn, entry):
        raise Refusal(f"That is not yours to {verb}: only whoever did it, those it affected or a GM can.")
    _require_no_later_answer(turn, entry, changes)
    return changes


def could_undo(turn: Turn, entry: JournalEntry) -> bool:
    """Whether the actor may undo an entry, and no later change stands in the way. Changes nothing."""
    try:
        for image in undoable_changes(turn, entry):
            _document_without(turn, entry, image)  # called only to see whether it refuses
    except Refusal:
        return False
    return True


def restore(turn: Turn, entry: JournalEntry, changes: Sequence[Change]) -> None:
    """Take an entry's changes back out of the campaign. Refuses if the result would be inconsistent."""
    campaign = turn.campaign
    room = Room(turn)
    for image in changes:
        restored = _document_without(turn, entry, image)
        if restored is not None:
            campaign.add(restored)
            continue
        created = campaign.find(Document, image.key)
        if created is not None:
            campaign.remove(created)
    for image in changes:
        if _gave_up_a_name(turn, image):
            _require_name_still_free(turn, entry, image.key)
    room.require_within_limits()
    room.lapse_surplus_prompts(restored_ids={image.key for image in changes})
    invariants.check(turn)


def _document_without(turn: Turn, entry: JournalEntry, image: Change) -> Document | None:
    """A document as it would be now without one change. None if the document would not exist."""
    before, after = turn.campaign.sides(image)
    now = turn.campaign.find(Document, image.key)
    if now == after:  # Nothing has changed the document since.
        return before

    document = now or before or after
    heading = "Something that it touched"
    if document and not document.secret:
        heading = document.heading
    if _can_keep_later_changes(before, after, now):
        try:
            restored: Document = reverted(before, after, now)
        except Conflict as conflict:
            blocker = _later_change(turn, entry, image.key, conflict.path)
            raise _blocked(turn, f"{heading} has changed", blocker) from conflict
        return restored

    blocker = _later_change(turn, entry, image.key)
    if not isinstance(document, Prompt):
        raise _blocked(turn, f"{heading} has changed", blocker)
    if blocker:
        raise _blocked(turn, "That choice has changed", blocker)
    # The prompt changed with no entry, so a draft was edited or an offer lapsed. Neither blocks an undo.
    return before


def _can_keep_later_changes(before: Document | None, after: Document | None, now: Document | None) -> bool:
    """Whether a document existed all along, and can lose one change while it keeps later changes."""
    if before is None or after is None or now is None:
        return False
    return now.can_revert(before, after)


def _require_no_later_answer(turn: Turn, entry: JournalEntry, changes: Sequence[Change]) -> None:
    """Refuse if a prompt that the entry opened or changed has since had an answer that builds on it."""
    prompt_ids = []
    for image in changes:
        if not issubclass(turn.campaign.model(image.kind, image.version), Prompt):
            continue
        before, after = turn.campaign.sides(image)
        if not _can_keep_later_changes(before, after, turn.campaign.find(Document, image.key)):
            prompt_ids.append(image.key)
    if not prompt_ids:
        return
    answer = turn.journal.answer_after(entry, prompt_ids)
    if answer is None:
        return
    problem = "A choice was made on that since"
    if turn.is_gm or not answer.secret:
        problem += f", by {bold(history.label(answer))}"
    raise Refusal(f"{problem}. {_how_to_unblock(turn, 'undo the choice', answer)}")


def _gave_up_a_name(turn: Turn, image: Change) -> bool:
    """Whether a change removed or renamed a named document, and so left the name free for another."""
    before, after = turn.campaign.sides(image)
    if not isinstance(before, Named):
        return False
    return not isinstance(after, Named) or after.name != before.name


def _require_name_still_free(turn: Turn, entry: JournalEntry, key: str) -> None:
    """Refuse to give a document, such as a note, its old name if a newer document has taken the name."""
    campaign = turn.campaign
    returned = campaign.find(Named, key)
    # `invariants.check` covers the names of characters, and the name of a prompt need not be unique.
    if returned is None or isinstance(returned, Character | Prompt):
        return
    for other_key in campaign.ids(Named):
        if other_key == key or names.fold(campaign.name(other_key)) != names.fold(returned.name):
            continue
        # A name need be unique only within its family, so a note and a clock may share a name.
        if campaign.get(Named, other_key).family == returned.family:
            blocker = _later_change(turn, entry, other_key)
            problem = f"The name {returned.name} has been taken"
            raise _blocked(turn, problem, blocker, alternative="The new one can be removed.")


def _later_change(turn: Turn, entry: JournalEntry, key: str, path: Path = ()) -> JournalEntry | None:
    """The newest entry after `entry` that still counts, and that changed a document's piece at `path`."""
    for later in turn.journal.touching_after(entry, key):
        if not _still_counts(turn, later, since=entry):
            continue
        for image in turn.journal.changes(later) or ():
            if image.key != key:
                continue
            before, after = turn.campaign.sides(image)
            if piece_at(before, path) != piece_at(after, path):
                return later
    return None


def _still_counts(turn: Turn, later: JournalEntry, since: JournalEntry) -> bool:
    """Whether a later entry adds to what has changed since the entry `since`."""
    if later.undone:
        return False
    if later.reverts and later.reverts > since.number:  # The entry only cancels another later entry.
        return False
    is_redo_of_change_undone_again = later.is_redo and change_behind(turn, later).undone
    return not is_redo_of_change_undone_again


def _blocked(
    turn: Turn, problem: str, blocker: JournalEntry | None, alternative: str = f"{_USE_SET}."
) -> Refusal:
    """The refusal for an undo that a later entry blocks. A secret entry is named only to a GM."""
    if blocker is None or (blocker.secret and not turn.is_gm):
        return Refusal(f"{problem} since. {alternative}")
    remedy = "undo that"
    if blocker.reverts and not blocker.is_redo:
        remedy = "redo that"
    blocker = change_behind(turn, blocker)
    advice = _how_to_unblock(turn, remedy, blocker)
    return Refusal(f"{problem} since, by {bold(history.label(blocker))}. {advice} {alternative}")


def _how_to_unblock(turn: Turn, remedy: str, blocker: JournalEntry) -> str:
    """A sentence such as `Undo that first`, which says whom to ask if the actor may not undo the blocker."""
    if actor_may_undo(turn, blocker):
        advice = remedy.capitalize()
    elif blocker.guarded:
        advice = f"Ask a GM to {remedy}"
    else:
        advice = f"Ask them or a GM to {remedy}"
    return f"{advice} first, with {code('/undo change')}."
