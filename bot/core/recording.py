"""Running a rule, and deciding what of its turn is recorded and can be undone. No I/O happens here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from pydantic import ValidationError

from bot.core.campaign import Change
from bot.core.card import Card, Reply
from bot.core.counter_limits import store_cut_values
from bot.core.documents import Character, Setup
from bot.core.erased_user import person_key
from bot.core.events import Event
from bot.core.journal import JournalEntry
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import italic
from bot.core.turn import Rule, Turn
from bot.core.validation_messages import over_limit

T = TypeVar("T")


class BrokenRule(Exception):
    """A rule did something that could not be recorded. That is a bug, and nothing of the turn is kept."""


@dataclass(frozen=True)
class Record:
    """What the store writes to the history for one turn. Rules later read it back as a `JournalEntry`."""

    number: int
    title: str
    text: str
    dice: Sequence[tuple[int, int]]  # each die's sides and face
    events: Sequence[Event]
    about: Mapping[str, str]  # the names of the characters concerned, by id
    secret: bool  # Only GMs see the entry.
    guarded: bool  # Only GMs undo the entry.
    undoable: bool
    # What the turn changed. A redo cannot be undone, but its changes are kept, as they may block an undo.
    images: Sequence[Change] | None
    reverts: int | None  # the number of the entry that the turn undid
    answers: str | None  # the id of the prompt that the turn answered
    marks: Mapping[int, bool]  # whether each of some earlier entries is now undone, by the entry's number


@dataclass(frozen=True)
class Played:
    """The result of running a rule: the reply, what to save, and what is needed to deliver the reply."""

    reply: Reply
    campaign_id: str = ""
    changes: Sequence[Change] = ()
    record: Record | None = None  # None if the turn makes no entry in the history
    setup: Setup | None = None  # says where announcements go
    prompts: frozenset[str] = frozenset()  # the ids of the prompts that were opened, changed or closed
    still_open: Card | None = None  # the card of the answered prompt, if that prompt is still open
    earlier: Sequence["Played"] = ()  # the turns that were committed together with this turn
    erased: bool = False  # A campaign or a person was erased, which the history does not show.
    upgraded: Sequence[Change] = ()  # outdated sheets, which are saved in today's form with no entry

    @property
    def to_save(self) -> list[Change]:
        """The documents to write: the rule's changes, and the upgraded sheets that the rule left alone."""
        changed = {change.key for change in self.changes}
        only_upgraded = [change for change in self.upgraded if change.key not in changed]
        return [*self.changes, *only_upgraded]

    @property
    def undo(self) -> Literal["Undo", "Redo"] | None:
        """The label of the button that takes this turn back, or None if the reply gets no such button."""
        if self.record is None or self.record.images is None:
            return None
        is_an_undo = bool(self.record.reverts) and self.record.undoable  # a redo reverts, but is not undoable
        if is_an_undo:
            return "Redo"
        return "Undo"


def play(turn: Turn, rule: Rule) -> Played:
    """Run a rule that may change the campaign, and work out what to save and what to record."""
    campaign = turn.campaign
    campaign.require_readable()
    upgraded = campaign.upgrade_sheets()
    try:
        reply = rule(turn)
    except ValidationError as error:
        raise over_limit(error) from error
    changes = campaign.changes()
    if store_cut_values(turn, changes):
        changes = campaign.changes()
    changed_prompts = [change.key for change in changes if issubclass(campaign.kinds[change.kind], Prompt)]
    return Played(
        reply=_with_campaign_named(turn, _with_notices(turn, reply)),
        campaign_id=campaign.id,
        changes=changes,
        record=_make_record(turn, reply, changes),
        setup=campaign.setup,
        prompts=frozenset(changed_prompts),
        still_open=_card_of_answered_prompt(turn),
        upgraded=upgraded,
    )


def show(turn: Turn, rule: Rule) -> Played:
    """Run a rule that only shows something. Nothing is saved or recorded."""
    reply = _with_campaign_named(turn, rule(turn))
    return Played(reply, turn.campaign.id, setup=turn.campaign.setup)


def read_only(turn: Turn, question: Callable[[Turn], T]) -> T:
    """Call a function of the turn, and raise `BrokenRule` if the function rolled or changed anything."""
    turn.campaign.require_readable()
    answer = question(turn)
    if turn.dice.rolled or turn.events or turn.campaign.changes():
        raise BrokenRule("A rule that only shows something rolled dice or changed the campaign.")
    return answer


def _make_record(turn: Turn, reply: Reply, changes: Sequence[Change]) -> Record | None:
    """The turn's entry for the history, or None if the turn only edited drafts or let prompts lapse."""
    lasting_changes = [change for change in changes if change.key not in turn.lapsed]
    only_drafts_changed = all(_is_draft(turn, change) for change in lasting_changes)
    if only_drafts_changed and not (turn.dice.rolled or turn.events or turn.reverting):
        return None
    if not isinstance(reply, Card):
        raise BrokenRule("A rule that opens a form has no card to record, so it may change only drafts.")

    changed_a_secret = any(turn.campaign.kinds[change.kind].secret for change in lasting_changes)
    images = None
    if reply.undoable or turn.reverting:
        images = lasting_changes
    reverts = None
    marks = {}
    if turn.reverting:
        reverts = turn.reverting.number
        marks = _undo_marks(turn.reverting)
    return Record(
        number=turn.campaign.clock,
        title=reply.title,
        text="\n".join(reply.record()),
        dice=turn.dice.rolled,
        events=turn.events,
        about=_names_concerned(turn, lasting_changes),
        secret=reply.secret,
        guarded=reply.secret or changed_a_secret or turn.touches_secrets or turn.needed_gm,
        undoable=reply.undoable,
        images=images,
        reverts=reverts,
        answers=turn.answering,
        marks=marks,
    )


def _is_draft(turn: Turn, change: Change) -> bool:
    model = turn.campaign.kinds[change.kind]
    return issubclass(model, Prompt) and model.draft


def _undo_marks(reverted: JournalEntry) -> dict[int, bool]:
    """Return whether each entry that an undo affects is now undone, by the entry's number.

    The reverted entry is now undone. If that entry was itself an undo, the change that it undid stands again.
    """
    marks = {reverted.number: True}
    if reverted.reverts:
        marks[reverted.reverts] = False
    return marks


def _names_concerned(turn: Turn, changes: Sequence[Change]) -> dict[str, str]:
    """The names of the characters that the turn is about, by id.

    A sheet that is unfinished or removed is also listed under its player's key, so that erasure finds it.
    """
    names = {}
    for key in _subject_ids(turn):
        character = turn.campaign.find(Character, key)
        if character:
            names[key] = character.name
    for change in changes:
        document = turn.campaign.opened(change.key)
        if isinstance(document, Character):
            names[document.id] = document.name
        if document.owned_by and not document.secret:
            is_a_present_sheet = turn.campaign.find(Character, document.id) is not None
            if not is_a_present_sheet:
                names[person_key(document.owned_by)] = document.heading
    return names


def _subject_ids(turn: Turn) -> set[str]:
    """The ids of the characters whom the rule, its events or the answered prompt name."""
    ids = set(turn.subjects)
    for event in turn.events:
        ids.update(event.characters)
    if turn.answering:
        answered = turn.campaign.opened(turn.answering)
        if isinstance(answered, Prompt):
            ids.update(answered.subjects)
    return ids


def _with_notices(turn: Turn, reply: Reply) -> Reply:
    """Add the turn's notices to the reply's first card."""
    if not turn.notices or not isinstance(reply, Card):
        return reply
    return replace(reply, lines=[*reply.lines, *turn.notices])


def _with_campaign_named(turn: Turn, reply: Reply) -> Reply:
    """Add a line that names the campaign, if the reply goes to a channel that has no campaign of its own."""
    setup = turn.campaign.setup
    if not turn.outside_campaign_channels or not isinstance(reply, Card):
        return reply
    if reply.announce and setup.announce_channel:
        return reply

    notice = italic(f"In the campaign {setup.name}, as this channel has none.")
    further_cards = list(reply.then)
    if reply.private:  # The table cannot see this card, so the first public card carries the notice too.
        for index, card in enumerate(further_cards):
            if not card.private:
                further_cards[index] = replace(card, lines=[*card.lines, notice])
                break
    return replace(reply, lines=[*reply.lines, notice], then=further_cards)


def _card_of_answered_prompt(turn: Turn) -> Card | None:
    """The present card of the prompt that this turn answered. None if the prompt is closed or cannot show."""
    if not turn.answering:
        return None
    prompt = turn.campaign.find(Prompt, turn.answering)
    if prompt is None:
        return None
    try:
        return prompt.show(turn)
    except Refusal:
        return None
