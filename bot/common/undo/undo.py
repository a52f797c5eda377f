"""Undo puts back the values that an entry changed, provided that they still hold what it left.

An undo is itself an entry, and undoing that is a redo, by the same rule.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime

from bot.common import history, invariants, prompts
from bot.common.undo.differences import differences, glimpse
from bot.common.undo.reverting import Conflict, Path, piece_at, reverted
from bot.core import limits, names
from bot.core.campaign import Change
from bot.core.card import Card, Shortcut, Tone
from bot.core.documents import Character, Document, Named
from bot.core.journal import Entry
from bot.core.prompt import Personal, Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, code, listing
from bot.core.turn import Turn

_OTHERWISE = f"Any value can be corrected with a {code('set')} command"


# Which change is meant


def undo_last(turn: Turn, which: str | None) -> Card:
    """The actor's newest change, or for a GM anyone's."""
    if which is not None:
        return undo(turn, history.named_change(turn, which))
    newest = turn.journal.last_change(None if turn.is_gm else turn.actor.id)
    if newest is None:
        raise Refusal(f"You have nothing to undo. {code('/history')} shows what has happened.")
    entry = _change_behind(turn, newest)
    if turn.journal.rolled_after(newest, turn.actor.id) and (leaving := _would_remove(turn, entry)):
        return _ask_first(entry, leaving)
    own = _own_instead(turn, entry) if turn.is_gm and newest.actor_id != turn.actor.id else None
    card = undo(turn, entry)
    if own:
        card.controls.append(
            Shortcut("Undo mine instead", "undo-instead", f"{turn.campaign.clock}:{own.number}")
        )
    return card


def undo_interaction(turn: Turn, interaction_id: int) -> Card:
    """The Undo or Redo button of a card."""
    return undo(turn, _change_behind(turn, _found(turn.journal.by_interaction(interaction_id))))


def undo_number(turn: Turn, number: int) -> Card:
    return undo(turn, _found(turn.journal.entry(number)))


def instead(argument: str) -> list[Callable[[Turn], Card]]:
    """Two turns: redo what a GM's `/undo` took from somebody else, and undo the GM's own change."""
    taken, own = map(int, argument.split(":"))

    def redo_theirs(turn: Turn) -> Card:
        if _found(turn.journal.entry(taken)).actor_id != turn.actor.id:
            raise Refusal(
                f"That is for the GM who used {code('/undo')}. {bold('Redo')} brings the change back."
            )
        return undo_number(turn, taken)

    return [redo_theirs, lambda turn: undo_number(turn, own)]


def _found(entry: Entry | None) -> Entry:
    if entry is None:
        raise Refusal(f"That change is not in this campaign's {code('/history')}.")
    return entry


def _change_behind(turn: Turn, entry: Entry) -> Entry:
    """A redo stands for the change that it brought back."""
    if entry.is_redo and entry.reverts and (undone := turn.journal.entry(entry.reverts)) and undone.reverts:
        return _found(turn.journal.entry(undone.reverts))
    return entry


def _own_instead(turn: Turn, theirs: Entry) -> Entry | None:
    """The GM's own last change, if it can be undone while somebody else's stands."""
    newest = turn.journal.last_change(turn.actor.id)
    if newest is None or (own := _change_behind(turn, newest)).number == theirs.number:
        return None
    try:
        for image in _permitted_changes(turn, own):
            _without(turn, own, image)
    except Refusal:
        return None
    return own


def _would_remove(turn: Turn, entry: Entry) -> list[str]:
    made = [one.key for one in _permitted_changes(turn, entry) if one.before is None]
    return [who.name for key in made if (who := turn.campaign.find(Character, key))]


def _ask_first(entry: Entry, leaving: list[str]) -> Card:
    return Card(
        f"Remove {listing(leaving)}?",
        [
            f"A roll cannot be undone. The last change before it was {bold(entry.title)}, and undoing "
            "that removes the sheet."
        ],
        tone=Tone.MIXED,
        controls=[
            Shortcut("Remove", "undo", str(entry.number), style="danger"),
            Shortcut("Cancel", "cancel", in_place=True),
        ],
        private=True,
    )


# Undoing it


def undo(turn: Turn, entry: Entry) -> Card:
    changes = _permitted_changes(turn, entry)
    keys = [one.key for one in changes]
    was = glimpse(turn, keys, secrets=entry.secret)
    for image in changes:
        if restored := _without(turn, entry, image):
            turn.campaign.add(restored)
        elif made := turn.campaign.find(Document, image.key):
            turn.campaign.remove(made)
    _require_no_namesakes(turn, entry, [one.key for one in changes if one.after is None])
    invariants.check(turn)
    lines = differences(was, glimpse(turn, keys, secrets=entry.secret))
    turn.reverting, turn.touches_secrets = entry, entry.guarded
    turn.subjects.update(turn.journal.about(entry))
    reopened = prompts.shown(turn, [one for key in keys if (one := turn.campaign.find(Prompt, key))])
    if redone := entry.reverts and turn.journal.entry(entry.reverts):
        lines = lines or ["It stands again."]
        return Card(f"Redone: {redone.title}", lines, secret=entry.secret, undoable=False, then=reopened)
    lines = lines or ["It no longer counts. Any dice stay in the history."]
    whose = entry.actor_id and entry.actor_id != turn.actor.id
    return Card(
        f"Undone: {entry.title}",
        [*lines, f"That was {entry.actor_name}'s change." if whose else ""],
        secret=entry.secret,
        logged=lines,
        then=reopened,
    )


def _permitted_changes(turn: Turn, entry: Entry) -> Sequence[Change]:
    verb = "redo" if entry.reverts else "undo"
    if entry.guarded and not turn.is_gm:
        raise Refusal(
            f"Only a GM can {verb} that, as it touched the GM's side of the game. "
            f"Ask them to use {code('/undo change')}."
        )
    if entry.undone:
        raise Refusal(f"That is already {verb}ne. See {code('/history')}.")
    changes = turn.journal.changes(entry) if entry.undoable else None
    if changes is None:
        old = entry.undoable and datetime.now(UTC) - entry.at > limits.UNDO_LASTS
        raise Refusal(
            f"{bold(entry.title)} {f'is too old to {verb}' if old else f'cannot be {verb}ne'}. "
            f"{_OTHERWISE}, and {code('/undo change')} lists what can still be undone."
        )
    if not _is_theirs(turn, entry):
        raise Refusal(f"That is not yours to {verb}: only whoever did it, those it affected or a GM can.")
    opened = [
        one.key
        for one in changes
        if issubclass(turn.campaign.model(one.kind, one.version), Prompt) and not _stands_alone(turn, one)
    ]
    if opened and (answer := turn.journal.answer_after(entry, opened)):
        which = "" if answer.secret and not turn.is_gm else f", by {bold(history.label(answer))}"
        raise Refusal(f"A choice was made on that since{which}. {_how_to(turn, 'undo the choice', answer)}")
    return changes


def _is_theirs(turn: Turn, entry: Entry) -> bool:
    """Whether the actor is one of those who may undo it."""
    if turn.is_gm or entry.guarded:
        return turn.is_gm
    original = turn.journal.entry(entry.reverts) if entry.reverts else None
    did_it = turn.actor.id in (entry.actor_id, original and original.actor_id)
    return did_it or any(map(turn.may_act_for, _affected(turn, turn.journal.changes(entry) or ())))


def _affected(turn: Turn, changes: Sequence[Change]) -> Iterator[Character]:
    """As each is now, or, if they are gone, as they were."""
    for image in changes:
        for document in filter(None, turn.campaign.sides(image)):
            if isinstance(document, Character):
                yield turn.campaign.find(Character, document.id) or document
            elif isinstance(document, Personal):
                yield from filter(None, (turn.campaign.find(Character, key) for key in document.subjects))


def _stands_alone(turn: Turn, image: Change) -> bool:
    """Whether the document is still there, and can lose this change while it keeps later ones."""
    before, after = turn.campaign.sides(image)
    now = turn.campaign.find(Document, image.key)
    return bool(before and after and now and now.can_revert(before, after))


def _without(turn: Turn, entry: Entry, image: Change) -> Document | None:
    """A document as it would be now, but for one change."""
    before, after = turn.campaign.sides(image)
    now = turn.campaign.find(Document, image.key)
    if now == after:
        return before
    named = now or before or after
    what = named.heading if named and not named.secret else "Something that it touched"
    if before and after and now and now.can_revert(before, after):
        try:
            restored: Document = reverted(before, after, now)
        except Conflict as conflict:
            later = _later_change(turn, entry, image.key, conflict.path)
            raise _in_the_way(turn, f"{what} has changed", later) from conflict
        return restored
    later = _later_change(turn, entry, image.key, ())
    if not isinstance(named, Prompt):
        raise _in_the_way(turn, f"{what} has changed", later)
    if later:
        raise _in_the_way(turn, "That choice has changed", later)
    return before  # drafts are edited and offers lapse without an entry, and neither stands in the way


def _require_no_namesakes(turn: Turn, entry: Entry, back: Sequence[str]) -> None:
    """A note, say, that comes back must not hide behind one that has taken its name since."""
    campaign = turn.campaign
    for one in filter(None, (campaign.find(Named, key) for key in back)):
        if isinstance(one, Character | Prompt):  # `invariants` has the one, and the other needs no name
            continue
        alike = [key for key in campaign.ids(Named) if names.fold(campaign.name(key)) == names.fold(one.name)]
        for key in alike:
            if key != one.id and campaign.get(Named, key).family == one.family:
                taken = f"The name {one.name} has been taken"
                raise _in_the_way(
                    turn, taken, _later_change(turn, entry, key, ()), "The new one can be removed."
                )


def _later_change(turn: Turn, entry: Entry, key: str, path: Path) -> Entry | None:
    """The newest entry that changed that piece of a document afterwards, and still counts."""
    for later in turn.journal.touching_after(entry, key):
        taken_back = later.undone or (later.reverts or 0) > entry.number
        if taken_back or (later.is_redo and _change_behind(turn, later).undone):
            continue
        for image in turn.journal.changes(later) or ():
            if image.key == key:
                before, after = (piece_at(side, path) for side in turn.campaign.sides(image))
                if before != after:
                    return later
    return None


def _in_the_way(turn: Turn, what: str, later: Entry | None, otherwise: str = f"{_OTHERWISE}.") -> Refusal:
    if later is None or (later.secret and not turn.is_gm):
        return Refusal(f"{what} since. {otherwise}")
    verb = "redo" if later.reverts and not later.is_redo else "undo"
    later = _change_behind(turn, later)
    return Refusal(
        f"{what} since, by {bold(history.label(later))}. {_how_to(turn, f'{verb} that', later)} {otherwise}"
    )


def _how_to(turn: Turn, deed: str, later: Entry) -> str:
    """Clearing the way may be somebody else's to do."""
    if not _is_theirs(turn, later):
        deed = f"ask {'a GM' if later.guarded else 'them or a GM'} to {deed}"
    return f"{deed[0].upper()}{deed[1:]} first, with {code('/undo change')}."
