"""/undo, and the Undo and Redo buttons.

An undo puts back the values that an entry changed, provided that those values are still as the entry left
them. An undo is itself an entry, and undoing an undo is a redo, by the same rule.
"""

from collections.abc import Callable
from dataclasses import replace

from bot.common import history, prompts
from bot.common.text_pages import page_of_lines
from bot.common.undo import questions
from bot.common.undo.differences import differences, take_snapshots
from bot.common.undo.entries import change_behind, change_name, require_found, reverted_by
from bot.common.undo.restoring import could_undo, restore, undoable_changes
from bot.core.card import Card, Shortcut
from bot.core.journal import JournalEntry
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, code
from bot.core.turn import Turn

_LINES_DOWN = 14  # of an undo's card, on a phone


def undo_last(turn: Turn, which: str | None) -> Card:
    """`/undo`: undo the change named `which`, or else the actor's newest change, or for a GM anyone's."""
    if which is not None:
        return undo(turn, history.named_change(turn, which))
    newest = _newest_change_in_reach(turn)
    if newest is None:
        raise Refusal(f"You have nothing to undo. {code('/history')} shows what has happened.")
    entry = change_behind(turn, newest)

    if not entry.kept:
        earlier = _newest_change_in_reach(turn, kept=True)
        if earlier is not None:
            return questions.ask_to_pass_over(turn, entry, change_behind(turn, earlier))
    question = questions.ask_if_in_doubt(turn, entry, newest)
    if question is not None:
        return question

    gms_own_change = None
    if turn.is_gm and newest.actor_id != turn.actor.id:
        gms_own_change = _own_change_to_offer(turn, instead_of=entry)
    card = undo(turn, entry)
    if gms_own_change:
        undo_entry_number = turn.campaign.clock  # This turn's entry will be numbered by the clock.
        argument = f"{undo_entry_number}:{gms_own_change.number}"
        card.controls.append(Shortcut("Undo mine instead", "undo-instead", argument))
    return card


def undo_interaction(turn: Turn, interaction_id: int) -> Card:
    """The Undo or Redo button of a card, which carries the id of the interaction that made the card."""
    entry = require_found(turn.journal.by_interaction(interaction_id))
    return undo(turn, change_behind(turn, entry))


def undo_number(turn: Turn, number: int) -> Card:
    """Undo the entry with this number."""
    return undo(turn, require_found(turn.journal.entry(number)))


def undo_mine_instead(argument: str) -> list[Callable[[Turn], Card]]:
    """The Undo mine instead button, as rules for two turns.

    The first rule redoes the other person's change, which the GM's `/undo` took back. The second rule undoes
    the GM's own change.
    """
    undo_entry_number, own_change_number = map(int, argument.split(":"))

    def redo_other_persons_change(turn: Turn) -> Card:
        undo_entry = require_found(turn.journal.entry(undo_entry_number))
        if undo_entry.actor_id != turn.actor.id:
            raise Refusal(
                f"That is for the GM who used {code('/undo')}. {bold('Redo')} brings the change back."
            )
        return undo(turn, undo_entry)

    def undo_own_change(turn: Turn) -> Card:
        return undo_number(turn, own_change_number)

    return [redo_other_persons_change, undo_own_change]


def undo(turn: Turn, entry: JournalEntry) -> Card:
    """Undo an entry, and say what was put back. Any choices that open again follow on their own cards."""
    changes = undoable_changes(turn, entry)
    keys = [image.key for image in changes]
    was = take_snapshots(turn, keys, secrets=entry.secret)
    restore(turn, entry, changes)
    now = take_snapshots(turn, keys, secrets=entry.secret)

    turn.reverting = entry
    turn.touches_secrets = entry.guarded  # If only a GM could undo the entry, only a GM can redo it.
    turn.subjects.update(turn.journal.about(entry))

    card = _report(turn, entry, differences(was, now))
    card.then = _cards_of_open_prompts(turn, keys)
    return card


def _newest_change_in_reach(turn: Turn, *, kept: bool = False) -> JournalEntry | None:
    if turn.is_gm:
        return turn.journal.last_change(kept=kept)
    return turn.journal.last_change(turn.actor.id, kept=kept)


def _report(turn: Turn, entry: JournalEntry, lines: list[str]) -> Card:
    """The card for the undo of `entry`, with the lines that say what was put back."""
    redone = reverted_by(turn, entry)
    if redone:
        if not lines:
            lines = ["It stands again."]
        card = Card(f"Redone: {change_name(turn, redone)}", secret=entry.secret, undoable=False)
        return _with_lines(card, lines)

    if not lines:
        lines = ["It no longer counts. Any dice stay in the history."]
    card = _with_lines(Card(f"Undone: {change_name(turn, entry)}", secret=entry.secret), lines)
    if entry.actor_id and entry.actor_id != turn.actor.id:
        card.lines.append(f"That was {entry.actor_name}'s change.")
    return card


def _with_lines(card: Card, lines: list[str]) -> Card:
    """The card with the lines that fit on a phone. If some do not fit, Details has all the lines."""
    shown = list(page_of_lines(lines, 0, _LINES_DOWN).items)
    if len(shown) == len(lines):
        return replace(card, lines=shown, logged=lines)
    shown.append(f"And {len(lines) - len(shown)} more.")
    return replace(card, lines=shown, details=lines, logged=lines)


def _cards_of_open_prompts(turn: Turn, keys: list[str]) -> list[Card]:
    open_prompts = []
    for key in keys:
        prompt = turn.campaign.find(Prompt, key)
        if prompt:
            open_prompts.append(prompt)
    return prompts.shown(turn, open_prompts)


def _own_change_to_offer(turn: Turn, instead_of: JournalEntry) -> JournalEntry | None:
    """The GM's own last change, if that change can be undone while the entry `instead_of` stands."""
    newest = turn.journal.last_change(turn.actor.id)
    if newest is None:
        return None
    own_change = change_behind(turn, newest)
    if own_change.number == instead_of.number or not could_undo(turn, own_change):
        return None
    if questions.sheets_removed_by_undoing(turn, own_change):  # The button would not ask first.
        return None
    return own_change
