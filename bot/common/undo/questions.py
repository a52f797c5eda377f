"""The questions that a plain `/undo` asks before it takes back a change that may not be the one meant.

The Undo button and `/undo change` name their change, and so ask nothing.
"""

from bot.common import history
from bot.common.undo.restoring import undoable_changes
from bot.core.card import Card, Shortcut, Tone
from bot.core.documents import Character
from bot.core.events import ChangedMacros
from bot.core.journal import JournalEntry
from bot.core.text import bold, code, listing
from bot.core.turn import Turn


def ask_if_in_doubt(turn: Turn, change: JournalEntry, newest: JournalEntry) -> Card | None:
    """The question to ask before undoing `change`, or None if there is no doubt.

    `newest` is the entry that `/undo` found: the change itself, or a redo of the change.
    """
    doubts = []
    if last_action_changed_macros(turn):
        doubts.append(
            f"A macro cannot be undone. {code('/macro save')} replaces a macro, "
            f"and {code('/macro remove')} takes a macro away."
        )
    removed_sheets = sheets_removed_by_undoing(turn, change)
    if removed_sheets and turn.journal.rolled_after(newest, turn.actor.id):
        doubts.append("A roll cannot be undone.")

    removes_a_players_character = any(not sheet.follower for sheet in removed_sheets)
    if doubts or removes_a_players_character:
        return _question(turn, change, doubts)
    return None


def ask_to_pass_over(turn: Turn, lost_change: JournalEntry, earlier_change: JournalEntry) -> Card:
    """Offer to undo an earlier change, because the history no longer keeps what the last change did."""
    return _question(turn, earlier_change, [f"{bold(lost_change.title)} cannot be undone."])


def last_action_changed_macros(turn: Turn) -> bool:
    """Whether the last thing that the actor did, free rolls aside, was to save or remove a macro."""
    last_action = turn.journal.last_action(turn.actor.id)
    if last_action is None:
        return False
    return any(isinstance(event, ChangedMacros) for event in last_action.events)


def sheets_removed_by_undoing(turn: Turn, change: JournalEntry) -> list[Character]:
    """The sheets that a change created. Refuses if the actor cannot undo the change."""
    sheets = []
    for image in undoable_changes(turn, change):
        if image.before is None:
            sheet = turn.campaign.find(Character, image.key)
            if sheet:
                sheets.append(sheet)
    return sheets


def _question(turn: Turn, change: JournalEntry, doubts: list[str]) -> Card:
    title = "Undo an earlier change?"
    button_label = "Undo it"
    lines = [*doubts, f"The last change that can be undone is {bold(history.label(change))}."]
    removed_names = [sheet.name for sheet in sheets_removed_by_undoing(turn, change)]
    if removed_names:
        title = f"Remove {listing(removed_names)}?"
        button_label = "Remove"
        lines.append(f"Undoing that change removes {listing(removed_names)} from the campaign.")
    return Card(
        title,
        lines,
        tone=Tone.MIXED,
        controls=[
            Shortcut(button_label, "undo", str(change.number), style="danger"),
            Shortcut("Cancel", "cancel", in_place=True),
        ],
        private=True,
    )
