"""Questions about an entry in the history: which change the entry stands for, and who may undo it.

An undo is an entry whose `reverts` is the number of a change. A redo is an entry that reverts an undo.
"""

from collections.abc import Iterator

from bot.core.campaign import CLOCK_DIGITS
from bot.core.documents import Character
from bot.core.journal import JournalEntry
from bot.core.prompt import Personal
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn


def require_found(entry: JournalEntry | None) -> JournalEntry:
    """Refuse if a search of the history found no entry."""
    if entry is None:
        raise Refusal(f"That change is not in this campaign's {code('/history')}.")
    return entry


def reverted_by(turn: Turn, entry: JournalEntry) -> JournalEntry | None:
    """The entry that `entry` undid, or None if `entry` is neither an undo nor a redo."""
    if not entry.reverts:
        return None
    return turn.journal.entry(entry.reverts)


def change_behind(turn: Turn, entry: JournalEntry) -> JournalEntry:
    """For a redo, the change that the redo brought back. Any other entry stands for itself."""
    if not entry.is_redo:
        return entry
    undo_entry = reverted_by(turn, entry)
    if undo_entry is None or not undo_entry.reverts:
        return entry
    return require_found(reverted_by(turn, undo_entry))


def actor_may_undo(turn: Turn, entry: JournalEntry) -> bool:
    """Whether the actor is among the people who may undo an entry.

    A GM may undo any entry, and only a GM may undo a `guarded` entry, which needed a GM or touched a secret.
    A player may undo any other entry that the player made, that undid the player's change, or that affected
    a character whom the player may act for.
    """
    if turn.is_gm:
        return True
    if entry.guarded:
        return False
    if entry.actor_id == turn.actor.id:
        return True
    undone_entry = reverted_by(turn, entry)
    if undone_entry and undone_entry.actor_id == turn.actor.id:
        return True
    return any(turn.may_act_for(character) for character in _affected_characters(turn, entry))


def _affected_characters(turn: Turn, entry: JournalEntry) -> Iterator[Character]:
    """The characters whose sheets or personal prompts an entry changed. A removed sheet counts too."""
    for image in turn.journal.changes(entry) or ():
        for document in turn.campaign.sides(image):
            if isinstance(document, Character):
                yield turn.campaign.find(Character, document.id) or document
            elif isinstance(document, Personal):
                for key in document.subjects:
                    subject = turn.campaign.find(Character, key)
                    if subject:
                        yield subject


def change_name(turn: Turn, entry: JournalEntry) -> str:
    """What to call an entry's change, when the change is undone or redone.

    An answer on a card, such as a season's pick, has the same title as the entry that posted the card. The
    title alone would then say that the whole season, or the whole roll, was undone.
    """
    if entry.answers is None:
        return entry.title
    opened_at = entry.answers[
        :CLOCK_DIGITS
    ]  # A prompt's id starts with the number of the entry that opened it.
    if opened_at.isdecimal():
        opening_entry = turn.journal.entry(int(opened_at))
        if opening_entry and opening_entry.title == entry.title:
            return f"a choice on {entry.title}"
    return entry.title
